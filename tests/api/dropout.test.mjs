import assert from "node:assert/strict";
import { test } from "node:test";
import Reglab from "../../dist/reglab.js";

const lab = await Reglab.load();
const activations = new Float64Array(50).fill(10);
const distinct = (options) => new Set(lab.dropoutStep({ activations, rate: 0.2, ...options }).outputs);

test("scaling uses the keep probability, not the rate", () => {
  assert.deepEqual(distinct({ scaling: "classic" }), new Set([10, 0]));
  assert.deepEqual(distinct({ scaling: "classic", training: false }), new Set([8]));
  assert.deepEqual(distinct({}), new Set([12.5, 0]));
  assert.deepEqual(distinct({ training: false }), new Set([10]));
});

test("rate 1 gives zeros and rate 0 is the identity", () => {
  const at = (rate) => lab.dropoutStep({ activations: [1, -2, 3], rate });
  assert.deepEqual(at(1), { outputs: [0, 0, 0], kept: [false, false, false] });
  assert.deepEqual(at(0), { outputs: [1, -2, 3], kept: [true, true, true] });
  assert.deepEqual(lab.dropoutStep({ activations: [], rate: 0.3 }), { outputs: [], kept: [] });
});

test("the seed and the step pick the mask", () => {
  const kept = (seed, step) => lab.dropoutStep({ activations, rate: 0.3, seed, step }).kept;
  assert.deepEqual(kept(1, 5), kept(1, 5));
  assert.notDeepEqual(kept(1, 5), kept(1, 6));
  assert.notDeepEqual(kept(1, 5), kept(2, 5));
});

test("a network trains with the same masks, one for each sample", () => {
  // Sample s feeds only the hidden units from input s, so only those that it keeps can learn.
  const x = [Float32Array.of(1, 0), Float32Array.of(0, 1)];
  const network = lab.network({ x, y: [0, 0], layers: [2, 50, 1], activation: "tanh", dropout: 0.3, seed: 4 });
  for (let step = 0; step < 3; step++) {
    const before = network.getParameters()[0].weights;
    network.train(1);
    const moved = network.getParameters()[0].weights.map((weight, i) => weight !== before[i]);
    const masks = [0, 1].map((sample) => lab.dropoutStep({ activations, rate: 0.3, seed: 4, step, sample }).kept);
    assert.deepEqual(moved, masks.flat());
  }
});

test("a bad argument is named", () => {
  for (const [options, message] of [
    [{ rate: 1.5 }, /rate must be from 0 to 1, not 1\.5/],
    [{ rate: -0.1 }, /rate must be from 0 to 1, not -0\.1/],
    [{ rate: NaN }, /rate/],
    [{ rate: undefined }, /rate is missing/],
    [{ activations: [1, NaN] }, /activations\[1\]/],
    [{ activations: "12" }, /activations/],
    [{ step: -1 }, /step/],
    [{ seed: 0.5 }, /seed/],
    [{ scaling: "none" }, /scaling/],
    [{ training: 1 }, /training/],
    [{ keep: 0.8 }, /keep is not an option/],
  ]) {
    assert.throws(() => distinct(options), message);
  }
  assert.throws(() => lab.dropoutStep(), /activations is missing/);
});
