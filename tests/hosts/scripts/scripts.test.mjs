// Exported scripts for awkward tables, each run by itself. ends.test.mjs covers every figure.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import Papa from "papaparse";
import { readTableInSteps } from "../../../web/bridge/table-reader.ts";
import { startEngine } from "../../../web/build/headless.ts";
import { AWKWARD_NAMES, noisyTable } from "../../support/tables.mjs";

const { call, settle } = await startEngine();
const PENALTIES = ["l1", "l2", "elastic"];
const LANGUAGES = { python: ["python", "fit.py"], r: ["Rscript", "fit.R"] };

async function open(name, values, text) {
  const id = call("figure.open", { name });
  if (text) {
    const table = await readTableInSteps(call, text);
    call("figure.chooseTable", { id, table: table.id, values });
    table.release();
  } else {
    call("figure.set", { id, values });
  }
  settle(id);
  return id;
}

/** Runs both scripts as a reader would, each in a folder that holds only what they were told to save. */
async function check(context, name, values, text, { unit = 1, mayWarn = false } = {}) {
  const id = await open(name, values, text);
  const screen = Papa.parse(call("figure.fit", { id, form: "weights" }).trim()).data.slice(1);
  const outputs = [];
  for (const [form, [program, file]] of Object.entries(LANGUAGES)) {
    const cwd = mkdtempSync(join(tmpdir(), "reglab-"));
    context.after(() => rmSync(cwd, { recursive: true }));
    writeFileSync(join(cwd, file), call("figure.fit", { id, form }));
    if (call("figure.scripts", { id }) === "beside")
      writeFileSync(join(cwd, `${name}.csv`), call("figure.csv", { id }));
    const saved = readdirSync(cwd);
    const env = { ...process.env, LC_ALL: "C.UTF-8" };
    const { stdout, stderr, status } = spawnSync(program, [file], { cwd, env, encoding: "utf8" });
    assert.equal(status, 0, stderr);
    if (!mayWarn) assert.doesNotMatch(stderr, /warning/i);
    assert.deepEqual(readdirSync(cwd), saved);
    const found = [...stdout.matchAll(/^(?=[ \d.e+-]{20} {2}) *(\S+) {2}/gm)].map((match) => Number(match[1]));
    assert.equal(found.length, screen.length, stdout);
    const misses = found.map((weight, index) => Math.abs(weight - screen[index][1]));
    assert.ok(Math.max(...misses) < 1e-6 * unit, `${form} lands ${Math.max(...misses)} away`);
    assert.ok(Number(/Largest difference from the screen's weights: (\S+)/.exec(stdout)[1]) < 1e-6 * unit, stdout);
    outputs.push(stdout);
  }
  call("figure.close", { id });
  return outputs;
}

const withColumn = (text, name, cell) =>
  text.replace(/^.+$/gm, (line, offset) => `${offset === 0 ? name : cell(line)},${line}`);
const TABLES = {
  "a single column": noisyTable(30, 1),
  "a constant column": withColumn(noisyTable(37, 3), "same", () => 0.1),
  "only a constant column": "same,y\n0.1,1.5\n0.1,3\n0.1,2\n0.1,7\n",
  "a constant target": "a,b,y\n1,5,0.3\n4,2,0.3\n2,9,0.3\n8,3,0.3\n",
  "more columns than rows": noisyTable(10, 14),
};
for (const [title, text] of Object.entries(TABLES)) {
  for (const values of [...PENALTIES.map((penalty) => ({ penalty, lambda: 0.2 })), { lambda: 0 }]) {
    test(`${title}, ${values.penalty ?? "no penalty"}`, (context) => check(context, "own-data", values, text));
  }
}

test("a repeated column with no penalty shares its weight", (context) =>
  check(
    context,
    "own-data",
    { lambda: 0 },
    withColumn(noisyTable(30, 3), "copy", (line) => line.split(",")[0]),
  ));

for (const [title, rows] of Object.entries({ "inside the script": 20, "in the CSV file": 9000 })) {
  test(`names stay text with the data ${title}`, async (context) => {
    const text = noisyTable(rows, AWKWARD_NAMES.length - 1, AWKWARD_NAMES);
    const id = await open("own-data", {}, text);
    assert.equal(call("figure.scripts", { id }), rows > 20 ? "beside" : "inside");
    const { columns } = call("figure.describeTable", { id, values: {} });
    for (const output of await check(context, "own-data", { penalty: "elastic", lambda: 0.1 }, text)) {
      for (const { name } of columns.slice(0, -1)) assert.ok(output.includes(`  ${name}\n`), `${name} in ${output}`);
    }
  });
}

test("what was done about gaps is told in comments, which no name can leave", async (context) => {
  const name = '"coding: utf-7 +AAo-\rstop(1)\n1/0 é"';
  const rows = noisyTable(40, 2).trim().split("\n").slice(1);
  const text = [`${name},b,${name}`, ...rows.map((row, index) => (index % 4 ? row : row.replace(/^[^,]*/, "")))].join(
    "\n",
  );
  for (const gaps of ["fill", "drop"]) {
    const id = await open("own-data", { gaps }, text);
    for (const form of Object.keys(LANGUAGES)) {
      assert.match(
        call("figure.fit", { id, form }),
        gaps === "fill" ? /^# .*median.*stop\(1\)|^# .*stop\(1\).*median/m : /^# .*\b10 rows/m,
      );
    }
    await check(context, "own-data", { gaps }, text);
  }
});

test("a target in the billions", async (context) => {
  const text = noisyTable(60, 3).replace(/(\d)$/gm, "$1e9");
  // The elastic net's L1 part is then so slight that scikit-learn cannot prove that it has converged.
  for (const penalty of PENALTIES) {
    await check(context, "own-data", { penalty }, text, { unit: 1e9, mayWarn: penalty === "elastic" });
  }
});

const moons = { shape: "moons", noise: 0.3, count: 50, degree: 3, lambda: 0.003 };
const onOneLine = [0, 1, 0, 0, 1, 1].map((label, index) => [index / 4, index / 2, label]);
for (const [title, values] of Object.entries({
  ...Object.fromEntries(PENALTIES.map((penalty) => [`under ${penalty}`, { ...moons, penalty }])),
  "of dependent columns with no penalty": { points: onOneLine, lambda: 0 },
})) {
  // saga stops short of this lasso and warns, and the script then finishes the fit.
  const mayWarn = values.penalty === "l1";
  test(`a logistic regression ${title}`, (context) => check(context, "logistic", values, undefined, { mayWarn }));
}

const withClasses = (text) => text.replace(/-?[\d.]+$/gm, (_, offset) => (offset % 3 ? "no" : "yes"));
for (const [title, text, values] of [
  ["a constant column", TABLES["a constant column"], { penalty: "l1", lambda: 0.02 }],
  ["a constant column and no penalty", TABLES["a constant column"], { lambda: 0 }],
  ["more columns than rows", noisyTable(16, 20), { penalty: "l2", lambda: 0.02 }],
]) {
  test(`a logistic regression of a table with ${title}`, async (context) => {
    for (const output of await check(context, "own-data", { ...values, target: "y" }, withClasses(text)))
      assert.match(output, /Training error: 0\./);
  });
}

test("a script that lands elsewhere says so", async () => {
  const id = await open("l1-vs-l2", { penalty: "l1", lambda: 0.5 });
  const script = call("figure.fit", { id, form: "python" }).replace("alpha=0.25", "alpha=0.01");
  const output = execFileSync("python", ["-"], { input: script, encoding: "utf8" });
  assert.ok(Number(/screen's weights: (\S+)/.exec(output)[1]) > 0.01, output);
});
