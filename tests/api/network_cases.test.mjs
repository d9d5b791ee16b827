// Faults of other tools, as small problems whose answers are known by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import Reglab from "../../dist/reglab.js";

const lab = await Reglab.load();
const weightsOf = (network) => network.getParameters().flatMap((layer) => layer.weights);
const assertNear = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);

/** One weight, on data whose MSE is ½(w − best)². */
function oneWeight({ start, best, ...options }) {
  const x = [Math.SQRT1_2, -Math.SQRT1_2];
  const data = { x: x.map((value) => [value]), y: x.map((value) => best * value) };
  const network = lab.network({ ...data, layers: [1, 1], learningRate: 0.1, ...options });
  network.setParameters([{ weights: [start], biases: [0] }]);
  return network;
}

const wave = Array.from({ length: 40 }, (_, i) => i / 20 - 1);
const regression = { x: wave.map((x) => [x]), y: wave.map((x) => Math.sin(3 * x)), layers: [1, 15, 1], batchSize: 40 };

for (const optimizer of ["sgd", "adam"]) {
  test(`L1 reaches exactly zero under ${optimizer}`, () => {
    const network = oneWeight({ start: 1, best: 0.3, l1: 0.5, optimizer });
    network.train(500);
    assert.deepEqual(weightsOf(network), [0]);
  });

  test(`a weight passes through zero under ${optimizer}`, () => {
    const network = oneWeight({ start: -0.3, best: 1, l1: 0.5, optimizer });
    network.train(500);
    assertNear(weightsOf(network)[0], 0.5, 1e-4);
  });

  test(`zeros revive when L1 is lowered under ${optimizer}`, () => {
    const linear = oneWeight({ start: 1, best: 1, l1: 5, optimizer });
    linear.train(200);
    assert.deepEqual(weightsOf(linear), [0]);
    linear.setStrengths({ l1: 0.5 });
    linear.train(500);
    assertNear(weightsOf(linear)[0], 0.5, 1e-4);

    const learningRate = optimizer === "sgd" ? 0.1 : 0.02;
    const network = lab.network({ ...regression, activation: "tanh", optimizer, learningRate, l1: 0.05 });
    const zeros = () => weightsOf(network).filter((weight) => weight === 0).length;
    network.train(2000);
    const [sparse, loss] = [zeros(), network.train(0)];
    network.setStrengths({ l1: 0 });
    network.train(4000);
    assert.ok(sparse >= 20);
    assert.ok(network.train(0) < loss / 3, `${loss} fell only to ${network.train(0)}`);
  });

  test(`a network that L1 has emptied recovers when L1 is lowered under ${optimizer}`, () => {
    const network = lab.network({ ...regression, layers: [1, 15, 15, 1], optimizer, learningRate: 0.02, l1: 2 });
    network.train(1000);
    assert.deepEqual(new Set(weightsOf(network)), new Set([0]));
    network.setStrengths({ l1: 1e-4 });
    network.train(2000);
    assert.ok(network.train(0) < 0.01);
    const trained = weightsOf(network);
    network.setStrengths({ l1: 0 });
    assert.deepEqual(weightsOf(network), trained);
  });

  test(`learning rate 10 on a regression says what to lower under ${optimizer}`, () => {
    const network = lab.network({ ...regression, layers: [1, 64, 64, 1], optimizer, learningRate: 10 });
    assert.throws(() => network.train(100), /diverged at step \d+\. Lower the learning rate/);
    assert.throws(() => network.train(1), /diverged/);
    assert.ok(weightsOf(network).every(Number.isFinite));
  });
}

test("L2 is weight decay under SGD but not under Adam, and neither touches the bias", () => {
  for (const [options, expected] of [
    [{ optimizer: "sgd", l2: 0.005 }, 0.999],
    [{ optimizer: "adam", l2: 0.005 }, 0.9],
    [{ optimizer: "sgd", weightDecay: 0.01 }, 0.999],
    [{ optimizer: "adam", weightDecay: 0.01 }, 0.999],
    [{ optimizer: "sgd", l1: 0.5 }, 0.95],
  ]) {
    const network = lab.network({ x: [[0]], y: [3], layers: [1, 1], learningRate: 0.1, ...options });
    network.setParameters([{ weights: [1], biases: [3] }]);
    network.train(1);
    assertNear(weightsOf(network)[0], expected, 1e-6);
    assert.deepEqual(network.getParameters()[0].biases, [3]);
  }
});

test("at rate 1 only the output's bias learns", () => {
  const network = lab.network({ x: [[1, 2, 3]], y: [4], layers: [3, 5, 1], dropout: 1, learningRate: 0.25 });
  const before = weightsOf(network);
  assert.equal(network.train(1), 16);
  assert.deepEqual(weightsOf(network), before);
  assert.deepEqual(network.getParameters()[1].biases, [2]);
});

test("a change of strength keeps the starting weights, and a change of seed does not", () => {
  const start = (options) => lab.network({ ...regression, ...options }).getParameters();
  assert.deepEqual(start({ dropout: 0.3, inputDropout: 0.1, l1: 0.1, l2: 0.2, weightDecay: 1 }), start({}));
  assert.notDeepEqual(start({ seed: 1 }), start({}));
});

test("input dropout on a linear model is ridge with λ = rate / (1 − rate)", () => {
  const table = { x: { data: [-1, -1, -1, 1, 1, -1, 1, 1], rows: 4, columns: 2 }, y: [6, 8, 12, 14], layers: [2, 1] };
  for (const [inputDropout, ridge] of [
    [0.5, [1.5, 0.5]],
    [0.2, [2.4, 0.8]],
  ]) {
    const network = lab.network({ ...table, inputDropout });
    for (let stage = 0; stage < 12; stage++) {
      network.setStrengths({ learningRate: 0.05 / 2 ** stage });
      network.train(50 * 2 ** stage);
    }
    weightsOf(network).forEach((weight, i) => assertNear(weight, ridge[i], 0.015));
    assertNear(network.getParameters()[0].biases[0], 10, 0.015);
  }
});
