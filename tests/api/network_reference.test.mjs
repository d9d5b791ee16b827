// Whole runs against PyTorch (tests/reference/network.py), from the seed's own weights, batches and masks.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import Reglab from "../../dist/reglab.js";

const lab = await Reglab.load();
const { runs } = JSON.parse(readFileSync(new URL("../reference/network.json", import.meta.url)));

function assertClose(actual, expected, what) {
  assert.equal(actual.length, expected.length, what);
  expected.forEach((value, i) => {
    const close = value === 0 ? actual[i] === 0 : Math.abs(actual[i] - value) <= 1e-5 * Math.max(1, Math.abs(value));
    assert.ok(close, `${what}[${i}] is ${actual[i]}, and PyTorch has ${value}`);
  });
}

for (const [name, { options, losses, parameters, predictions }] of Object.entries(runs)) {
  test(`a run agrees with PyTorch: ${name}`, () => {
    const network = lab.network(options);
    const ours = losses.map(() => network.train(1));
    assertClose(ours, losses, "losses");
    const trained = network.getParameters();
    parameters.forEach(({ weights, biases }, k) => {
      assertClose(trained[k].weights, weights, `weights of layer ${k}`);
      assertClose(trained[k].biases, biases, `biases of layer ${k}`);
    });
    assertClose(network.predict(options.x.slice(0, 3)).flat(), predictions.flat(), "predictions");

    const atOnce = lab.network(options);
    assertClose([atOnce.train(losses.length)], [losses.reduce((a, b) => a + b) / losses.length], "mean loss");
    assert.deepEqual(atOnce.getParameters(), trained);
  });
}
