// Answers each line of JSON on standard input with Reglab's fit, path or cross-validation, and the least time it took.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import Reglab from "../../../dist/reglab.js";

const lab = await Reglab.load();

for await (const line of createInterface({ input: process.stdin })) {
  const { file, rows, columns, seconds, ...options } = JSON.parse(line);
  const numbers = new Float64Array(new Uint8Array(readFileSync(file)).buffer);
  const request = { ...options, x: { data: numbers.subarray(0, -rows), rows, columns }, y: numbers.subarray(-rows) };
  const call = options.folds ? "crossValidate" : options.lambda ? "fit" : "path";
  let least = Infinity;
  let result;
  const end = performance.now() + 1000 * seconds;
  do {
    const start = performance.now();
    result = lab[call](request);
    least = Math.min(least, performance.now() - start);
  } while (performance.now() < end);
  console.log(JSON.stringify({ ...result, seconds: least / 1000 }));
}
