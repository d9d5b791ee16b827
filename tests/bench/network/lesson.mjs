// The processor time of jobs the size of the lesson's.
import Reglab from "../../../dist/reglab.js";
import { digits, quadrants } from "./data.mjs";
import { seconds, stepsPerSecond } from "./timing.mjs";

const lab = await Reglab.load();
const plane = { ...quadrants(200), layers: [2, 64, 64, 2], optimizer: "adam", learningRate: 0.003, batchSize: 200 };
const mnist = { ...digits(1000), layers: [784, 128, 128, 10], learningRate: 0.1, batchSize: 64 };
const report = (job, time) => console.log(`| ${job} | ${(1000 * time).toFixed(1)} |`);

console.log("\n| Job | Milliseconds |\n|---|--:|");
for (const [options, regularized, steps, { x }] of [
  [plane, { dropout: 0.5 }, 2000, quadrants(64 * 64)],
  [mnist, { dropout: 0.5, inputDropout: 0.2 }, 60 * 16, digits(2000)],
]) {
  const twins = [lab.network(options), lab.network({ ...options, ...regularized })];
  const name = options.layers.join("-");
  const training = seconds(() => twins.forEach((twin) => twin.train(steps)));
  report(`Train ${name} twins for ${steps} steps of ${options.batchSize}`, training);
  const predictions = stepsPerSecond((count) => {
    for (let i = 0; i < count; i++) twins[0].predict(x);
  });
  report(`Predict ${x.rows} rows with ${name}`, 1 / predictions);
}
