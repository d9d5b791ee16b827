// What a figure tells those who read it somewhere other than its canvas.
import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "fontkit";
import { runAtOnce, stepsOf } from "../../web/bridge/work.ts";
import { engine } from "./figures.mjs";

function output(name, settings, call, args = {}) {
  const id = engine.call("figure.open", { name });
  assert.deepEqual(engine.call("figure.load", { id, settings }).notices, []);
  engine.settle(id);
  const result = engine.call(call, { id, ...args });
  engine.call("figure.close", { id });
  return result;
}

test("the Numbers panel gives no 0 for a number that is hidden or does not exist", () => {
  for (const [name, settings, label, text] of [
    ["cross-validation", "", "Test error", "hidden"],
    ["cross-validation", "preset=revealed", "Test error", "0.14911"],
    ["own-data", "heldOut=0", "Test error", "–"],
    ["dropout-scaling", "step=0", "Classic: mean in training", "–"],
    ["geometry", "", "w₂ under L1", "0"],
  ]) {
    assert.equal(new Map(output(name, settings, "figure.numbers").readouts).get(label), text, name);
  }
});

test("hide names a readout by one key, whether or not it has a number yet", () => {
  for (const [name, settings] of [
    ["cross-validation", ""],
    ["cross-validation", "preset=revealed"],
    ["own-data", "heldOut=0"],
  ]) {
    const svg = (...hidden) => output(name, settings, "figure.svg", { theme: "light", font: false, hidden });
    assert.match(svg(), />Test error</);
    assert.doesNotMatch(svg("testError"), />Test error</);
  }
});

const picture = (name) => output(name, "", "figure.svg", { theme: "light", font: false });

test("a picture of public data carries its credit", () => {
  for (const name of ["path", "dropout-is-ridge", "own-data"]) assert.match(picture(name), /Efron/, name);
  assert.match(picture("digits"), /LeCun/);
});

test("an error beyond the axis is written out", () => {
  assert.match(picture("digits"), />both start at \d/);
  assert.match(output("digits", "rate=1&step=20", "figure.svg", { theme: "light", font: false }), />dropout 8\d\.\d%/);
});

test("a script is told no number where the strip shows a dash", () => {
  for (const [name, settings, key] of [
    ["digits", "flipped=0", "plainMemorized"],
    ["dropout-scaling", "step=0", "classicMean"],
    ["dropout", "rate=1&step=1", "factor"],
  ]) {
    assert.ok(key in output(name, "", "figure.readouts"), key);
    assert.ok(!(key in output(name, settings, "figure.readouts")), key);
  }
});

test("the outline behind a weight's bar has a key", () => {
  assert.match(picture("path"), />no penalty</);
});

test("a CSV that is written in parts keeps to the data that it began with", () => {
  const id = engine.call("figure.open", { name: "digits" });
  const whole = engine.call("figure.csv", { id });
  const job = engine.call("file.csv", { id });
  const parts = [engine.call("job.step", { job }).text];
  engine.call("figure.set", { id, values: { seed: 7, count: 100 } });
  engine.call("figure.close", { id });
  runAtOnce(stepsOf(engine.call, job, (text) => parts.push(text)));
  assert.ok(parts.length > 10);
  assert.equal(whole.split("\n").length, 1002);
  assert.ok(parts.join("") === whole);
});

test("the cut-down font in a picture does not bear the name that Source Sans reserves", () => {
  const [, file] = output("path", "", "figure.svg", { theme: "light" }).match(/font\/ttf;base64,([^)]*)/);
  const font = create(Buffer.from(file, "base64"));
  assert.deepEqual([font.familyName, font.postscriptName], ["Reglab Sans 3", "ReglabSans3-Regular"]);
  assert.match(font.copyright, /Adobe.*Reserved Font Name ‘Source’/);
});
