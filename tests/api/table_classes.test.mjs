// A target of classes, in readTable and in the own-data figure.
import assert from "node:assert/strict";
import { test } from "node:test";
import Reglab from "../../dist/reglab.js";
import { withTable } from "../../web/bridge/table-reader.ts";
import { noisyTable } from "../support/tables.mjs";
import { engine } from "./figures.mjs";

const lab = await Reglab.load();
const near = (found, expected) => assert.ok(Math.abs(found - expected) < 1e-6, `${found}, not ${expected}`);

function figureWith(file, values = {}) {
  const id = engine.call("figure.open", { name: "own-data" });
  withTable(engine.call, file, {}, (table) => engine.call("figure.chooseTable", { id, values, table }));
  engine.settle(id);
  return id;
}

function reopened(source) {
  const id = engine.call("figure.open", { name: "own-data" });
  assert.deepEqual(engine.call("figure.load", { id, ...source }).notices, []);
  engine.settle(id);
  return id;
}

const readoutsOf = (id) => engine.call("figure.readouts", { id });

/** Without the treatment 2 of 10 recover, and with it 6 of 8. */
const trial = (no, yes) =>
  `treated,recovered\n${`0,${no}\n`.repeat(8)}${`0,${yes}\n`.repeat(2)}${`1,${no}\n`.repeat(2)}${`1,${yes}\n`.repeat(6)}`;
const KINDS = `size,kind\n${Array.from({ length: 30 }, (_, row) => `${(row * 7) % 11},${["ant", "bee", "bee", "cat"][row % 4]}`).join("\n")}`;

test("readTable gives a target of two words as 0 and 1, and one of numbers as it is", () => {
  const file = "a,y\n3,Yes\n1,no\n4,yes\n1,\n5,no\n9,Yes\n";
  assert.partialDeepStrictEqual(lab.readTable(file, { target: "y" }), { y: [1, 0, 1, 0, 1], classes: ["no", "Yes"] });
  const turned = lab.readTable(file, { target: "y", positive: "NO" });
  assert.deepEqual(
    [turned.y, turned.classes],
    [
      [0, 1, 0, 1, 0],
      ["Yes", "no"],
    ],
  );
  const numbers = lab.readTable("a,y\n3,2\n1,5\n4,2\n");
  assert.deepEqual([numbers.y, numbers.classes], [[2, 5, 2], undefined]);
});

test("readTable needs to be told which of three classes to predict", () => {
  assert.throws(() => lab.readTable(KINDS, { target: "kind" }), /3 classes. Name one as positive/);
  assert.throws(
    () => lab.readTable(KINDS, { target: "kind", positive: "dog" }),
    /no class “dog”.*“ant”, “bee” and “cat”/,
  );
  const { y, classes } = lab.readTable(KINDS, { target: "kind", positive: "cat" });
  assert.deepEqual(
    [y.slice(0, 5), classes],
    [
      [0, 0, 0, 1, 0],
      ["not cat", "cat"],
    ],
  );
});

test("two words or two numbers get the logistic model, whose weight is the log odds ratio", () => {
  for (const file of [trial("no", "yes"), trial(0, 1), trial(-1, 7)]) {
    const id = figureWith(file, { target: "recovered", lambda: 0, heldOut: 0 });
    const { intercept, error, errorRate } = readoutsOf(id);
    near(intercept, Math.log(2 / 8));
    near(Number(engine.call("figure.fit", { id, form: "weights" }).trim().split(",").at(-1)), Math.log(12));
    near(error, -(8 * Math.log(0.8) + 2 * Math.log(0.2) + 2 * Math.log(0.25) + 6 * Math.log(0.75)) / 18);
    near(errorRate, 4 / 18);
  }
});

test("every seed holds out each class in proportion, and the baseline guesses the commoner", () => {
  const file = `x,y\n${Array.from({ length: 50 }, (_, row) => `${(row * 7) % 13},${row % 5 === 0 ? "rare" : "usual"}`).join("\n")}`;
  for (let seed = 0; seed < 8; seed++) {
    const id = figureWith(file, { target: "y", positive: "rare", seed });
    assert.equal(engine.call("figure.csv", { id }).match(/,1\r?$/gm).length, 8);
    const { baselineErrorRate, baselineTestError } = readoutsOf(id);
    near(baselineErrorRate, 0.2);
    near(baselineTestError, -0.2 * Math.log(0.2) - 0.8 * Math.log(0.8));
    assert.match(engine.call("figure.sentence", { id }), /20.0% for always guessing “usual”/);
  }
});

test("classes that a weight can part have no fit without a penalty, and the figure says so", () => {
  const id = figureWith(
    `x,y\n${Array.from({ length: 30 }, (_, row) => `${row / 2},${row < 15 ? "low" : "high"}`).join("\n")}`,
    { target: "y" },
  );
  const readouts = readoutsOf(id);
  assert.ok(readouts.errorRate === 0 && !("unpenalizedTestError" in readouts));
  assert.match(engine.call("figure.sentence", { id }), /With no penalty there is no fit/);
});

test("a class of one row is refused by name", () => {
  assert.throws(() => figureWith(`${KINDS}\n5,dog`, { target: "kind", positive: "dog" }), /1 row of the class “dog”/);
});

test("a preset file names the family and the class, and opens with the same numbers", () => {
  const id = figureWith(KINDS, { target: "kind" });
  const preset = engine.call("figure.preset", { id });
  assert.partialDeepStrictEqual(JSON.parse(preset).state, { family: "binomial", positive: "bee" });
  assert.deepEqual(readoutsOf(reopened({ preset })), readoutsOf(id));
});

test("links and preset files that name no family keep their linear fit of a 0/1 target", () => {
  const { table } = engine.call("figure.state", { id: figureWith(trial(0, 1)), withTable: true });
  for (const target of ["", "recovered"]) {
    const state = { lambda: 0, heldOut: 0, target, table };
    const settings = String(new URLSearchParams(state));
    for (const v of [undefined, 1, 2]) {
      const fragment = v ? `v=${v}&figure=own-data&${settings}&end=1` : `figure=own-data&${settings}`;
      const preset = JSON.stringify({ v, figure: "own-data", state });
      for (const source of [{ settings: engine.call("link.read", { fragment }).settings }, { preset }]) {
        const id = reopened(source);
        // Least squares predicts each group's mean.
        near(readoutsOf(id).intercept, 0.2);
        assert.partialDeepStrictEqual(engine.call("figure.state", { id }), { family: "gaussian", search: "whole" });
      }
    }
  }
});

test("a table whose only numbers are IDs is still described", () => {
  const id = figureWith(noisyTable(9, 2));
  const file = "id,name\n1,Ann\n2,Bob\n3,Cy\n4,Di\n5,Ed\n";
  const { columns } = withTable(engine.call, file, {}, (table) =>
    engine.call("figure.describeTable", { id, values: {}, table }),
  );
  assert.deepEqual(
    columns.map(({ name }) => name),
    ["id", "name"],
  );
});

test("a file's fingerprint is the one that released links hold, however the file is saved", () => {
  for (const file of [KINDS, `\ufeff${KINDS.replaceAll(",", ";").replaceAll("\n", "\r\n")}`]) {
    const id = figureWith(file, { target: "kind" });
    const { link } = engine.call("link.write", { id, page: "", data: "kinds.csv", attributes: {} });
    assert.match(link, /&data=kinds.csv&fingerprint=2280136d&table=&/);
  }
});
