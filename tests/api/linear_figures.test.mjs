// The linear figures reach every λ that matters, and say only what is true of the state that they show.
import assert from "node:assert/strict";
import { test } from "node:test";
import Papa from "papaparse";
import Reglab from "../../dist/reglab.js";
import { readTableInSteps } from "../../web/bridge/table-reader.ts";
import { engine } from "./figures.mjs";

const { call, settle } = engine;
const lab = await Reglab.load();
const VERY_WIDE = [0, ...Array.from({ length: 361 }, (_, index) => 10 ** (index / 10 - 18))];

function open(context, name, values = {}) {
  const id = call("figure.open", { name });
  context.after(() => call("figure.close", { id }));
  call("figure.set", { id, values });
  settle(id);
  return id;
}

async function choose(id, header, rows, values = {}) {
  const table = await readTableInSteps(call, [header, ...rows].join("\n"));
  call("figure.chooseTable", { id, table: table.id, values });
  table.release();
}

/** Rows of a, b and scale · (6 + a + b + noise). */
const waves = (count, scale, noise) =>
  Array.from({ length: count }, (_, row) => {
    const [a, b] = [Math.sin(row), Math.cos(3 * row)];
    return [a, b, scale * (6 + a + b + noise * Math.sin(row * row))];
  });

const rowsOf = (csv) => Papa.parse(csv.trim(), { dynamicTyping: true }).data.slice(1);
const picture = (id) => call("figure.svg", { id, theme: "light", font: false });
const controlsOf = (id) => call("figure.layout", { id, width: 900, unfolded: true }).controls;
const sliderOf = (id) => controlsOf(id).find(({ key }) => key === "lambda");

/** Moves λ's slider, where 0 is the least λ above zero, and gives the readouts there. */
function slide(id, position) {
  call("figure.input", { id, key: "lambda", position });
  settle(id);
  return call("figure.readouts", { id });
}

test("own-data chooses as well as a very wide grid, in any units, with a slider that spans it", async (context) => {
  const id = open(context, "own-data");
  for (const scale of [1e-9, 1, 1e9, 1e13]) {
    for (const [penalty, mix, noise] of [
      ["l1", 1, 0.001],
      ["l2", 0, 0.001],
      ["elastic", 0.5, 0.1],
      ["elastic", 0.01, 3],
      ["elastic", 0.99, 0.001],
    ]) {
      await choose(id, "a,b,y", waves(60, scale, noise), { penalty, mix });
      settle(id);
      const rows = rowsOf(call("figure.csv", { id }));
      const data = { x: rows.map((row) => row.slice(0, 2)), y: rows.map((row) => row[2]), penalty, mix };
      const wanted = Math.min(...lab.crossValidate({ ...data, folds: 10, seed: 1, lambdas: VERY_WIDE }).meanError);
      const { validationError, baselineTestError, unpenalizedTestError } = call("figure.readouts", { id });
      const where = `${penalty} ${mix} at ${scale}`;
      assert.ok(validationError < 1.05 * wanted, where);
      const [, end] = sliderOf(id).travel;
      assert.ok(end <= 150, where);
      assert.ok(Math.abs(slide(id, end).testError / baselineTestError - 1) < 0.05, where);
      assert.ok(Math.abs(slide(id, 0).testError / unpenalizedTestError - 1) < 0.05, where);
    }
  }
});

test("own-data takes whatever λ its table needs", async (context) => {
  const id = open(context, "own-data");
  await choose(id, "a,b,y", waves(30, 1e60, 1));
  settle(id);
  const { lambda } = call("figure.readouts", { id });
  call("figure.input", { id, key: "choice", text: "manual" });
  assert.ok(lambda > 1e50);
  assert.equal(call("figure.state", { id }).lambda, lambda);
});

test("where the fit is best with no penalty, own-data says so", async (context) => {
  const id = open(context, "own-data");
  assert.doesNotMatch(picture(id), /(best|good) with no penalty/);
  await choose(id, "a,b,y", waves(30, 1, 0));
  settle(id);
  assert.equal(call("figure.readouts", { id }).lambda, 0);
  assert.match(picture(id), />10-fold CV: best with no penalty</);
  assert.match(call("figure.sentence", { id }), /is best with no penalty\./);
});

test("cross-validation's minimum is the least error at any λ", (context) => {
  const found = new Set();
  for (let seed = 6; seed < 30; seed++) {
    const values = { seed, noise: [0, 0.05, 0.5][seed % 3], count: seed % 2 ? 10 : 40, degree: 2 + (seed % 14) };
    const id = open(context, "cross-validation", values);
    const rows = rowsOf(call("figure.csv", { id }));
    const { bestLambda } = call("figure.readouts", { id });
    const { meanError } = lab.crossValidate({
      x: rows.map(([x]) => Array.from({ length: values.degree }, (_, power) => (2 * x - 1) ** (power + 1))),
      y: rows.map(([, y]) => y),
      folds: rows.map(([, , fold]) => fold - 1),
      penalty: "l2",
      lambdas: [bestLambda, ...VERY_WIDE],
    });
    assert.ok(meanError[0] < 1.05 * Math.min(...meanError), `seed ${seed}`);
    assert.equal(/least with no penalty/.test(call("figure.sentence", { id })), bestLambda === 0);
    assert.equal(/>minimum: λ = 0</.test(picture(id)), bestLambda === 0);
    found.add(bestLambda === 0 ? "none" : bestLambda < 1e-6 ? "weak" : bestLambda > 10 ? "strong" : "usual");
  }
  assert.deepEqual([...found].sort(), ["none", "strong", "usual", "weak"]);
});

test("a slider's ends come near the unpenalised fit and the empty one", (context) => {
  const far = Array.from({ length: 9 }, (_, index) => [index - 4, 5 * (index - 4) ** 2]);
  for (const [name, values, key] of [
    ["overfitting", { degree: 15, count: 16 }, "largestWeight"],
    ["l1-vs-l2", { points: far }, "w2"],
    ["path", { penalty: "l2" }, "s1"],
    ["geometry", { correlation: 0.95, optimum1: 1, optimum2: -1 }, "l2w1"],
  ]) {
    const id = open(context, name, values);
    const unpenalized = slide(id, -1)[key];
    assert.ok(Math.abs(slide(id, 0)[key] / unpenalized - 1) < 0.15, name);
    assert.ok(Math.abs(slide(id, sliderOf(id).travel[1])[key] / unpenalized) < 0.15, name);
  }
});

test("while own-data computes, it gives no number of the table before", async (context) => {
  const id = open(context, "own-data");
  await choose(id, "a,b,y", waves(20_000, 1, 1));
  assert.deepEqual(call("figure.readouts", { id }), {});
  assert.equal(call("figure.sentence", { id }), "The table is being fitted.");
  assert.deepEqual(call("figure.numbers", { id }).formulas, []);
  assert.doesNotMatch(call("figure.csv", { id }), /bmi/);
  assert.equal(sliderOf(id).text, "–");
  assert.match(picture(id), />Fitting the table</);
  settle(id);
  assert.equal(call("figure.readouts", { id }).features, 2);
  assert.doesNotMatch(picture(id), /Fitting/);
});

test("own-data draws what tells long headings apart", async (context) => {
  const id = open(context, "own-data");
  const header = ["sleep", "work", "study"].map((verb) => `How many hours per week do you ${verb}`);
  await choose(id, header, waves(30, 1, 0.1));
  settle(id);
  for (const verb of ["sleep", "work"]) assert.equal(picture(id).split(`${verb}</text>`).length, 3);
});

test("path exports the screen's weights, and those in the data's units beside them", (context) => {
  const id = open(context, "path");
  const csv = call("figure.fit", { id, form: "weights" });
  assert.equal(csv.split("\n")[0], "feature,standardised weight,weight in the data's units");
  const [, standardised, raw] = rowsOf(csv).find(([name]) => name === "bmi");
  assert.equal(standardised, call("figure.readouts", { id }).bmi);
  // From scikit-learn's Lasso(alpha = 5), and the deviation of bmi.
  assert.deepEqual([standardised.toFixed(2), raw.toFixed(3)], ["24.22", "5.487"]);
});

test("a printed sum adds up at every position of λ", (context) => {
  for (const [name, values, labels] of [
    ["l1-vs-l2", { penalty: "l2" }, ["Training error", "Penalty λ·R", "Loss"]],
    ["bias-variance", {}, ["Bias²", "Variance", "Noise²", "Expected test error"]],
  ]) {
    const id = open(context, name, values);
    for (let position = sliderOf(id).travel[1], turn = 0; turn < 16; position -= 2, turn++) {
      slide(id, position);
      const texts = [...picture(id).matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text);
      const parts = labels.map((label) => Math.round(1000 * texts[texts.lastIndexOf(label) + 1]));
      assert.equal(parts.pop() - parts.reduce((sum, part) => sum + part), 0, name);
    }
  }
});

test("committing in cross-validation locks every slider until there are new test points", (context) => {
  const id = open(context, "cross-validation", { committed: true, revealed: true });
  const free = () =>
    controlsOf(id)
      .filter(({ enabled }) => enabled)
      .map(({ key }) => key);
  assert.deepEqual(free(), ["fold", "reseed"]);
  for (const values of [{ degree: 3 }, { count: 20 }, { noise: 0.1 }]) call("figure.set", { id, values });
  assert.deepEqual(free(), ["fold", "reseed"]);
  call("figure.input", { id, key: "reseed" });
  assert.ok(free().includes("lambda") && free().includes("degree"));
});
