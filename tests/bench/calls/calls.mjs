import Reglab from "../../../dist/reglab.js";
import { printTable } from "../figures/stopwatch.mjs";

const lab = await Reglab.load();
const numbers = (count) => Array.from({ length: count }, () => Math.random() - 0.5);

function problem(rows, columns) {
  const x = Array.from({ length: rows }, () => numbers(columns));
  const y = x.map((row) => row[0] - 2 * row[1] + Math.random());
  const text = x.map((row, index) => [...row, y[index]].map((value) => value.toFixed(4)).join()).join("\n");
  const network = lab.network({ x, y, layers: [columns, 64, 1] });
  return { x, y, csv: new TextEncoder().encode(text), network, parameters: network.getParameters(), flat: x.flat() };
}

const calls = {
  "fit, l1": ({ x, y }) => lab.fit({ x, y, penalty: "l1", lambda: 0.01 }),
  "fit, l2": ({ x, y }) => lab.fit({ x, y, penalty: "l2", lambda: 0.01 }),
  "fit, elastic": ({ x, y }) => lab.fit({ x, y, penalty: "elastic", lambda: 0.01 }),
  "path, l1": ({ x, y }) => lab.path({ x, y, penalty: "l1" }),
  "crossValidate, l1": ({ x, y }) => lab.crossValidate({ x, y, penalty: "l1" }),
  "dropoutStep, on every cell": ({ flat }) => lab.dropoutStep({ activations: flat, rate: 0.2, seed: 1, step: 1 }),
  readTable: ({ csv }) => lab.readTable(csv),
  "network and dispose": ({ x, y }) => lab.network({ x, y, layers: [x[0].length, 64, 1] }).dispose(),
  "train(100)": ({ network }) => network.train(100),
  predict: ({ network, x }) => network.predict(x),
  getParameters: ({ network }) => network.getParameters(),
  setParameters: ({ network, parameters }) => network.setParameters(parameters),
};

/** The least of the runs that fit in a second. */
function best(run) {
  let least = Infinity;
  for (const end = performance.now() + 1000; performance.now() < end;) {
    const start = performance.now();
    run();
    least = Math.min(least, performance.now() - start);
  }
  return least.toPrecision(2).replace(/.*e\+.*/, (text) => Number(text));
}

const problems = [problem(47, 6), problem(20_011, 73)];
printTable("Each call, on arrays of rows, in milliseconds", [
  ["Call", "47 × 6", "20,011 × 73"],
  ...Object.entries(calls).map(([name, call]) => [name, ...problems.map((data) => best(() => call(data)))]),
]);
