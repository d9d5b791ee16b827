// What is hidden stays out of every call whose result a reader sees.
import assert from "node:assert/strict";
import { test } from "node:test";
import { engine } from "./figures.mjs";

/** A function that makes calls on this figure, with these keys hidden. */
function opened(t, name, ...hidden) {
  const id = engine.call("figure.open", { name });
  t.after(() => engine.call("figure.close", { id }));
  assert.deepEqual(engine.call("figure.view", { id, hidden }).notices, []);
  return (call, args) => engine.call(call, { id, ...args });
}

test("a hidden layer's number is not spoken, listed or pictured, but a program still reads it", (t) => {
  const [whole, hidden] = [opened(t, "overfitting"), opened(t, "overfitting", "test")];
  for (const name of ["figure.sentence", "figure.numbers", "figure.svg"]) {
    const said = (call) => JSON.stringify(call(name, { theme: "light", font: false }));
    assert.match(said(whole), /0\.393/, name);
    assert.doesNotMatch(said(hidden), /0\.393|test error/i, name);
  }
  assert.deepEqual(hidden("figure.readouts"), whole("figure.readouts"));
});

test("the table loses only the hidden columns, and goes when none is left", (t) => {
  const table = (...hidden) => opened(t, "overfitting", ...hidden)("figure.numbers").plotted;
  assert.deepEqual(
    table("testCurve"),
    table().map((row) => row.toSpliced(2, 1)),
  );
  assert.deepEqual(table("degrees", "weights").flat(), []);
});

test("files that hold the weights wait until every weight is on show", (t) => {
  for (const key of ["weights", "w2"]) {
    const call = opened(t, "l1-vs-l2", key);
    assert.equal(call("figure.scripts"), "none");
    for (const form of ["weights", "python", "r"]) assert.throws(() => call("figure.fit", { form }), /give away/);
  }
  assert.equal(opened(t, "l1-vs-l2", "paths", "test", "readouts")("figure.scripts"), "inside");
});

test("Share is offered the layers, and the readouts that are printed on the drawing", (t) => {
  const { layers, readouts } = opened(t, "l1-vs-l2")("figure.parts");
  assert.equal(new Map(layers).get("weights"), "The two weights");
  assert.equal(new Map(readouts).get("testError"), "Test error");
});
