import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import Reglab from "../../dist/reglab.js";

const lab = await Reglab.load();
const data = [0, 0, 0, 1, 1, 0, 1, 1];
const x = [0, 2, 4, 6].map((first) => data.slice(first, first + 2));
const xor = { x, y: [0, 1, 1, 0], layers: [2, 9, 2] };

test("only the data and the layers are needed", () => {
  const network = lab.network(xor);
  network.train(5000);
  const classes = network.predict(x).map(([no, yes]) => Number(yes > no));
  assert.deepEqual(classes, xor.y);
});

test("the defaults are the documented ones", () => {
  const rows = { x: Array.from({ length: 50 }, (_, i) => [i / 50]), y: Array(50).fill(1), layers: [1, 5, 1] };
  const stated = { activation: "relu", loss: "mse", optimizer: "sgd", learningRate: 0.01, batchSize: 32, seed: 0 };
  assert.equal(lab.network(rows).train(9), lab.network({ ...rows, ...stated }).train(9));
});

test("typed arrays give the same run, and are copied", () => {
  const typed = { x: { data: Float32Array.from(data), rows: 4, columns: 2 }, y: Uint8Array.from(xor.y) };
  const network = lab.network({ ...typed, layers: Int32Array.from(xor.layers) });
  typed.x.data.fill(7);
  assert.equal(network.train(10), lab.network(xor).train(10));
});

test("the weight from input i to output j is at i * outputs + j, and predictions have dropout off", () => {
  const network = lab.network({ ...xor, layers: [2, 3], inputDropout: 0.5 });
  const parameters = [{ weights: [1, 2, 3, 10, 20, 30], biases: [0.5, 0, -1] }];
  network.setParameters(parameters);
  assert.deepEqual(network.predict([[1, 2]]), [[21.5, 42, 62]]);
  assert.deepEqual(network.predict([]), []);
  assert.deepEqual(network.getParameters(), parameters);
});

test("a bad option is named", () => {
  for (const [options, message] of [
    [{ x: undefined }, /x is missing/],
    [{ x: [], y: [] }, /x must have at least one row/],
    [{ x: x.with(2, [1]) }, /x: row 2/],
    [{ x: x.with(2, [1, NaN]) }, /x: row 2, column 1/],
    [{ x: x.with(3, [-Infinity, 0]) }, /x: row 3, column 0/],
    [{ x: x.with(1, [0, 1e12]) }, /x: row 1, column 1/],
    [{ y: [0, 1, 1] }, /y has 3 values, but x has 4 rows/],
    [{ y: [0, 1, 2, 0] }, /y: row 2 must be a class label from 0 to 1, not 2/],
    [{ y: [0, -1, 1, 0] }, /y: row 1/],
    [{ y: [0, 0.5, 1, 0] }, /y: row 1/],
    [{ y: [0, 1, 1, NaN], layers: [2, 1] }, /y: row 3/],
    [{ layers: undefined }, /layers is missing/],
    [{ layers: [] }, /layers must list from 2 to 16/],
    [{ layers: [2] }, /layers must list from 2 to 16/],
    [{ layers: Array(17).fill(2) }, /layers must list from 2 to 16/],
    [{ layers: [3, 2] }, /x has 2 columns, but layers\[0\] is 3/],
    [{ layers: [2, 0, 2] }, /layers\[1\]/],
    [{ layers: [2, 2.5, 2] }, /layers\[1\]/],
    [{ layers: [2, 1e10, 2] }, /layers\[1\] must be a whole number from 1 to 4096/],
    [{ layers: [2, 4096, 4096, 2] }, /layers makes \d+ weights, and the limit is 4000000/],
    [{ loss: "mse" }, /layers must end in 1/],
    [{ loss: "crossEntropy", layers: [2, 1] }, /layers must end in the number of classes/],
    [{ loss: "hinge" }, /loss/],
    [{ activation: "sigmoid" }, /activation/],
    [{ optimizer: "rmsprop" }, /optimizer/],
    [{ batchSize: 0 }, /batchSize/],
    [{ seed: -1 }, /seed/],
    [{ dropout: 1.5 }, /dropout must be from 0 to 1/],
    [{ inputDropout: 1.5 }, /inputDropout must be from 0 to 1/],
    [{ dropuot: 0.5 }, /dropuot is not an option/],
  ]) {
    assert.throws(() => lab.network({ ...xor, ...options }), message);
  }
  assert.throws(() => lab.network(), /x is missing/);
});

test("a bad call is named, and changes nothing", () => {
  const network = lab.network(xor);
  for (const name of ["learningRate", "dropout", "inputDropout", "l1", "l2", "weightDecay"]) {
    for (const value of [-0.1, NaN, Infinity, 1e7, "0.1", null]) {
      assert.throws(() => lab.network({ ...xor, [name]: value }), new RegExp(`${name} must be`));
      assert.throws(() => network.setStrengths({ l2: 0.5, [name]: value }), new RegExp(`${name} must be`));
    }
  }
  assert.throws(() => network.setStrengths({ batchSize: 2 }), /batchSize is not an option/);
  assert.throws(() => network.setStrengths(0.5), /strengths/);
  for (const steps of [-1, 1.5, NaN, 1e7 + 1, 1e18, "3", undefined]) assert.throws(() => network.train(steps), /steps/);
  assert.throws(() => network.predict([[1, 2, 3]]), /x has 3 columns/);
  assert.throws(() => network.predict([[1, NaN]]), /row 0, column 1/);

  const [first, last] = lab.network({ ...xor, seed: 1 }).getParameters();
  for (const [parameters, message] of [
    [undefined, /parameters must be a list/],
    [[first], /parameters has 1 layers/],
    [[first, null], /parameters\[1\]\.weights is missing/],
    [[first, { ...last, weights: [1] }], /parameters\[1\]\.weights has 1 numbers, but the layer needs 18/],
    [[first, { ...last, biases: [0, 1e39] }], /parameters\[1\]\.biases\[1\] must be finite/],
  ]) {
    assert.throws(() => network.setParameters(parameters), message);
  }
  assert.equal(network.train(5), lab.network(xor).train(5));
});

test("a prediction that is too large, or overflows, is an error", () => {
  const wide = lab.network({ x: [[0]], y: [0], layers: [1, 4096] });
  assert.throws(() => wide.predict({ data: new Float32Array(1e5), rows: 1e5, columns: 1 }), /x has 100000 rows/);
  const network = lab.network({ x: [[0]], y: [0], layers: [1, 1, 1] });
  network.setParameters(Array(2).fill({ weights: [1e30], biases: [0] }));
  assert.throws(() => network.predict([[1]]), /overflow/);
});

test("a disposed network says so, and cannot reach the next one", () => {
  const old = lab.network(xor);
  old.dispose();
  const next = lab.network(xor);
  old.dispose();
  for (const use of [
    () => old.train(1),
    () => old.predict(x),
    () => old.getParameters(),
    () => old.setParameters([]),
  ]) {
    assert.throws(use, /after dispose\(\)/);
  }
  assert.equal(next.train(1), lab.network(xor).train(1));
});

test("memory comes back from networks that are disposed of or forgotten", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const { train } = lab.network(xor);
  const large = { x: [[0]], y: [0], layers: [1, 4096, 1, 4096, 1] }; // Over 10 MB.
  const sizes = [];
  const disposed = [];
  for (let round = 0; round < 15; round++) {
    disposed.push(lab.network(large));
    disposed.at(-1).dispose();
    lab.network(large);
    collect();
    await new Promise((resolve) => setTimeout(resolve, 1));
    sizes.push(process.memoryUsage.rss());
  }
  assert.ok(sizes.at(-1) - sizes[2] < 80e6, `${sizes}`);
  assert.equal(train(1), lab.network(xor).train(1));
});
