// What is done with a table when the reader has chosen nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import Reglab from "../../dist/reglab.js";
import { withTable } from "../../web/bridge/table-reader.ts";
import { engine } from "./figures.mjs";

const lab = await Reglab.load();
const rowsOf = (count, cells) => Array.from({ length: count }, (_, row) => `${cells(row)}\n`).join("");
const median = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};

function figureWith(file, values = {}) {
  const id = engine.call("figure.open", { name: "own-data" });
  withTable(engine.call, file, {}, (table) => engine.call("figure.chooseTable", { id, values, table }));
  engine.settle(id);
  return id;
}

test("a gap takes the median of numbers, and is a level of a category", () => {
  const file = "a,c,y\n8,red,1\n,NA,2\n1,blue,3\n4,red,4\n2,blue,5\n100,red,\n";
  const { x, y, features, notes } = lab.readTable(file);
  assert.deepEqual(features, ["a", "c=red", "c=(missing)"]);
  assert.deepEqual(x.map(String), ["8,1,0", "3,0,1", "1,0,0", "4,1,0", "2,0,0"]);
  assert.deepEqual(y, [1, 2, 3, 4, 5]);
  assert.match(notes.join("\n"), /Dropped 1 row of 6 .* “y”[^]*would lose 1 of 5[^]*median in “a”[^]*own in “c”/);
  assert.deepEqual(lab.readTable(file, { gaps: "drop" }).y, [1, 3, 4, 5]);
});

test("rows are dropped only while that loses under a twentieth of those with a target", () => {
  const file = (rows) => `a,y\n,1\n${rowsOf(rows - 1, (row) => [row % 7, row % 5])}${"3,\n".repeat(9)}`;
  assert.equal(lab.readTable(file(20)).y.length, 20);
  assert.equal(lab.readTable(file(21)).y.length, 20);
  assert.equal(lab.readTable(file(21), { gaps: "fill" }).y.length, 21);
});

test("the median is right for any length, order and number of ties", () => {
  let seed = 5;
  const random = () => (seed = (seed * 48271) % 2147483647);
  for (const length of [1, 2, 7, 20_001, 70_000]) {
    for (const value of [random, () => random() % 3, (row) => 2 * row, (row) => -row % 101]) {
      const values = Array.from({ length }, (_, row) => value(row) + 0.5);
      const { x } = lab.readTable(`a,y\n,1\n${rowsOf(length, (row) => [values[row], 2])}`, { gaps: "fill" });
      assert.equal(x[0][0], median(values), `${length} rows of ${value}`);
    }
  }
});

test("the figure takes its median from the training rows alone", () => {
  const id = figureWith(`a,y\n${rowsOf(41, (row) => [row % 4 === 1 ? "" : row ** 2 + 0.5, row])}`);
  const rows = engine
    .call("figure.csv", { id })
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(",").map(Number));
  const given = rows.filter(([, row]) => row % 4 !== 1).map(([a]) => a);
  const filled = rows.filter(([, row]) => row % 4 === 1).map(([a]) => a);
  assert.deepEqual([rows.length, new Set(filled)], [33, new Set([median(given)])]);
  assert.notEqual(median(given), 400.5); // That of all the rows.
});

test("a category that is mostly gaps is kept, and ticks are 0 and 1 however few are empty", () => {
  const rare = lab.readTable(`pool,y\n${rowsOf(20, (row) => [["big", "big", "small", "small"][row] ?? "NA", row])}`);
  assert.deepEqual([rare.y.length, rare.features], [20, ["pool=small", "pool=(missing)"]]);
  for (const tick of ["yes", "x", "1"]) {
    const { x } = lab.readTable(`member,y\n${rowsOf(50, (row) => [row === 3 ? "" : tick, row % 7])}`);
    assert.deepEqual(
      x.flat(),
      Array.from({ length: 50 }, (_, row) => (row === 3 ? 0 : 1)),
    );
  }
});

test("words to treat as missing ignore case unless quoted, and one that matches nothing says so", () => {
  const file = "c,a,y\nUnknown,1,1\nred,ABSENT,2\nblue,3,3\nred,5,4\nblue,2,7\nred,1,1\nblue,1,3\n";
  const read = (missing) => lab.readTable(file, { missing, gaps: "drop" });
  const { y, notes } = read(["unknown", "absent", "nil", -1]);
  assert.deepEqual(y, [3, 4, 7, 1, 3]);
  assert.match(notes.join("\n"), /Treated “unknown” and “absent” as missing.\nNo cell .* matches “nil” and “-1”/);
  assert.equal(read(['"unknown"', "absent"]).y.length, 6);
});

test("the default target passes over years and codes, unless there is nothing else", () => {
  const last = (name, cell) =>
    lab.readTable(`a,b,${name}\n${rowsOf(5, (row) => [row % 2, row % 3, cell(row)])}`).target;
  assert.equal(
    last("built", (row) => 1990 + (row % 3)),
    "b",
  );
  assert.equal(
    last("Year", (row) => 70 + (row % 3)),
    "b",
  );
  assert.equal(
    last("ZIP code", (row) => 90210 + 7 * row),
    "b",
  );
  assert.equal(
    last("area", (row) => `0${1500 + 7 * row}`),
    "b",
  );
  assert.equal(
    last("price", (row) => 1900 + 70 * row),
    "price",
  );
  assert.equal(lab.readTable("born,died\n1900,1980\n1920,1975\n").target, "died");
  assert.throws(() => lab.readTable("a,b,y\n1,5,50%\n4,2,0.5\n"), /“y” cannot be the target.*same unit/);
});

test("a counter is left out even if a few of its rows were deleted", () => {
  const file = `day,a,y\n${rowsOf(30, (row) => [row + (row > 9 ? 2 : 1), row % 4, row % 7])}`;
  assert.deepEqual(lab.readTable(file).features, ["a"]);
  assert.deepEqual(lab.readTable(file, { columns: ["day"] }).features, ["day"]);
});

test("a last row is skipped for its numbers, and not for its label", () => {
  const people = "who,a,y\nAnn,1,40\nBo,4,44\nCy,2,50\n";
  for (const last of ["Max,4,42", "Min,9,40", "Total,3,41", "Mean,5,41", "Max,3,47\nTotal,10,181"]) {
    assert.equal(lab.readTable(`${people}${last}\n`).y.length, 4, last);
  }
  for (const last of [
    "Max,4,50",
    "Min,1,40",
    "Total,,134",
    "Mean,2.3,45",
    "Median,2,44",
    "SD,1.53,5.03",
    "Count,3,3",
  ]) {
    assert.deepEqual(lab.readTable(`${people}${last}\n`).y, [40, 44, 50], last);
  }
});

test("one number with the other decimal mark is not read a thousand times too large", () => {
  for (const file of ["a;y\n4,44;1\n7.125;2\n5,2;3\n", "a;y\n4;1,5\n7.125;2\n5;3\n", "a\ty\n4.44\t1\n7,125\t2\n"]) {
    assert.throws(() => lab.readTable(file), /Row 3, column “a”: “7.125” could be/);
  }
  assert.deepEqual(lab.readTable("a;y\n1.004,5;1\n7.125;2\n").x, [[1004.5], [7125]]);
  assert.deepEqual(lab.readTable("a;y\n4,44;1\n7.125;2\n", { decimal: "," }).x, [[4.44], [7125]]);
});

test("a target that is worked out from some features names them", () => {
  const notes = (y) =>
    lab.readTable(`a,b,c,y\n${rowsOf(900, (row) => [row % 7, row % 11, row % 13, y(row % 7, row % 13, row)])}`).notes;
  assert.match(notes((a, c) => a + c)[0], /“y” appears to be worked out from “a” and “c”:/);
  assert.match(notes((a) => 1.8 * a + 32)[0], /from “a”:/);
  assert.doesNotMatch(notes((a, c, row) => a + c + (row % 3) / 100).join(), /worked out/);
});

test("a copied link and a preset file name the target, the columns and the gaps", () => {
  const id = figureWith(
    `id,a,b,y,year\n${rowsOf(12, (row) => [row, row % 5 || "", row % 3, row % 7, 2000 + (row % 2)])}`,
  );
  const { link } = engine.call("link.write", { id, page: "", attributes: {} });
  assert.match(link, /^#v=2&.*&target=y&family=gaussian&positive=&columns=2,3,4,5&missing=&gaps=fill&/);
  const preset = engine.call("figure.preset", { id });
  assert.partialDeepStrictEqual(JSON.parse(preset), { v: 2, state: { target: "y", columns: "2,3,4,5", gaps: "fill" } });
  for (const source of [{ preset }, { settings: engine.call("link.read", { fragment: link }).settings }]) {
    const opened = engine.call("figure.open", { name: "own-data" });
    engine.call("figure.load", { id: opened, ...source });
    engine.settle(opened);
    assert.deepEqual(engine.call("figure.readouts", { id: opened }), engine.call("figure.readouts", { id }));
  }
});
