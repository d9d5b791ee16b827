// At both ends of every slider, the code under Numbers and the exported scripts give the screen's weights. Each
// language starts once for a figure, since starting takes longer than all of its fits.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import Papa from "papaparse";
import { startEngine } from "../../../web/build/headless.ts";

const { call, settle, figures } = await startEngine();
const RUNNERS = {
  python: ["python", "tests/hosts/scripts/run_cases.py"],
  r: ["Rscript", "tests/hosts/scripts/run_cases.R"],
};

const rowsOf = (csv) => Papa.parse(csv.trim(), { dynamicTyping: true }).data.slice(1);
const slidersOf = (id) =>
  call("figure.layout", { id, width: 900, unfolded: true }).controls.filter(
    ({ widget, enabled }) => widget === "slider" && enabled,
  );

/** x and y, as a reader would make them from the CSV and "Columns of x". */
function dataOf(id, basis) {
  const rows = rowsOf(call("figure.csv", { id }));
  if (!basis) return { x: rows.map((row) => row.slice(0, -1)), y: rows.map((row) => row.at(-1)) };
  if (basis.startsWith("PolynomialFeatures")) {
    const powers = Array.from({ length: /\d+/.exec(basis)[0] }, (_, index) => index + 1);
    const products = ([a, b]) =>
      powers.flatMap((all) => Array.from({ length: all + 1 }, (_, k) => a ** (all - k) * b ** k));
    return { x: rows.map(products), y: rows.map((row) => row[2]) };
  }
  const degree = /^\(2x − 1\)\^k .* 1 to (\d+)$/.exec(basis)?.[1];
  const columns = (x) => (degree ? Array.from({ length: degree }, (_, k) => (2 * x - 1) ** (k + 1)) : [x, x * x]);
  return { x: rows.map(([x]) => columns(x)), y: rows.map(([, y]) => y) };
}

/** Each piece of code that the figure offers now, with the weights that it should give. */
function casesOf(id) {
  if (call("figure.scripts", { id }) === "none") return [];
  const title = JSON.stringify(call("figure.state", { id }));
  const { formulas } = call("figure.numbers", { id });
  const data = dataOf(id, new Map(formulas).get("Columns of x"));
  const weights = rowsOf(call("figure.fit", { id, form: "weights" }))
    .slice(1)
    .map(([, weight]) => weight);
  // Under so weak an L1 part, saga stops short of a logistic fit and warns, and glmnet rounds its surest probabilities.
  const weak = call("figure.state", { id }).lambda < 1e-4 && formulas.some(([, line]) => line.includes('"saga"'));
  const cases = Object.keys(RUNNERS).map((language) => ({
    language,
    title: `the script at ${title}`,
    script: call("figure.fit", { id, form: language }),
    weights,
    weak,
  }));
  for (const [index, [label, line]] of formulas.entries()) {
    const [, library, side] = /^(scikit-learn|glmnet|R)(?:, (L\d))?$/.exec(label) ?? [];
    if (!library || (weak && library === "scikit-learn")) continue;
    const usual = { "scikit-learn": "model.coef_", glmnet: "coef(model)[-1]", R: "model" }[library];
    const readouts = call("figure.readouts", { id });
    cases.push({
      ...data,
      language: library === "scikit-learn" ? "python" : "r",
      title: `${line} at ${title}`,
      line,
      weak,
      reading: formulas[index + 1]?.[0] === "Its weights" ? formulas[index + 1][1] : usual,
      weights: side ? [1, 2].map((number) => readouts[`${side.toLowerCase()}w${number}`]) : weights,
    });
  }
  return cases;
}

/** Under each penalty: each slider at each end, with λ at 0 and at both ends of the rest of its travel. */
function casesAtEnds(name, penalties) {
  const cases = [];
  const id = call("figure.open", { name });
  const slide = (key, position) => {
    call("figure.input", { id, key, position });
    settle(id);
  };
  for (const settings of penalties) {
    const reset = () => {
      call("figure.load", { id, settings });
      settle(id);
    };
    reset();
    for (const { key, travel } of slidersOf(id)) {
      for (const end of key === "lambda" ? [0] : travel.slice(0, 2)) {
        reset();
        slide(key, end);
        const lambda = slidersOf(id).find((slider) => slider.key === "lambda");
        if (!lambda) cases.push(...casesOf(id));
        for (const position of lambda ? [-1, 0, lambda.travel[1]] : []) {
          slide("lambda", position);
          cases.push(...casesOf(id));
        }
      }
    }
  }
  call("figure.close", { id });
  return cases;
}

for (const { name, parameters, asset } of figures) {
  if (asset) continue;
  const id = call("figure.open", { name });
  const hasPenalty = parameters.some(({ key }) => key === "penalty");
  settle(id);
  if (call("figure.scripts", { id }) === "none") continue;
  test(`${name}: the code that it offers gives its weights`, () => {
    const all = casesAtEnds(name, hasPenalty ? ["penalty=l1", "penalty=l2", "penalty=elastic"] : [""]);
    const misses = [];
    for (const [language, [program, file]] of Object.entries(RUNNERS)) {
      const cases = all.filter((entry) => entry.language === language);
      assert.ok(cases.some(({ line }) => line) && cases.some(({ script }) => script));
      const { stdout, stderr, status } = spawnSync(program, [file], { input: JSON.stringify(cases), encoding: "utf8" });
      assert.equal(status, 0, stderr);
      assert.doesNotMatch(stderr, /warning/i);
      const results = JSON.parse(stdout);
      for (const [index, { title, weights, script, weak }] of cases.entries()) {
        // A script's first column is the screen's: the intercept, and then the weights.
        const printed = script && [...results[index].matchAll(/^(?=[ \d.e+-]{20} {2}) *(\S+) {2}/gm)];
        const found = script ? printed.slice(1).map(([, weight]) => Number(weight)) : results[index];
        const miss = Math.max(...weights.map((weight, column) => Math.abs(found[column] - weight)));
        const said = script ? Number(/screen's weights: (\S+)/.exec(results[index])[1]) : 0;
        const allowed = (weak ? 1e-5 : 1e-6) * Math.max(1e-3, ...weights.map(Math.abs));
        if (!(miss < allowed && said < 1e3 * allowed)) misses.push(`${language}: ${title} is ${miss} away`);
      }
    }
    assert.deepEqual(misses, []);
  });
}
