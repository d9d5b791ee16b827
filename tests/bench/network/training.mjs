// Training samples a second on one thread. The argument is a Python that has PyTorch.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import Reglab from "../../../dist/reglab.js";
import { cases, describe } from "./cases.mjs";
import { convNet, tensorFlow } from "./peers.mjs";
import { ROUND_SECONDS, ROUNDS, stepsPerSecond } from "./timing.mjs";

const lab = await Reglab.load();

function pyTorchStepsPerSecond(options) {
  const job = { ...options, x: [...options.x.data], y: [...options.y], rounds: ROUNDS, roundSeconds: ROUND_SECONDS };
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  const script = `${import.meta.dirname}/pytorch_peer.py`;
  return Number(execFileSync(process.argv[2], [script], { input: JSON.stringify(job), env }));
}

console.log(`\nTraining samples a second: best of ${ROUNDS} rounds, ${cpus()[0].model}, Node ${process.version}\n`);
console.log("| Network | Reglab | TensorFlow.js | ConvNetJS | PyTorch | × faster browser peer | × PyTorch |");
console.log("|---|--:|--:|--:|--:|--:|--:|");
for (const options of cases) {
  const network = lab.network(options);
  const before = network.train(0);
  const ours = stepsPerSecond(network.train);
  if (!(network.train(0) < 0.8 * before)) throw new Error(`${describe(options)} did not learn`);
  network.dispose();
  const native = pyTorchStepsPerSecond(options);
  const browsers = [tensorFlow(options), convNet(options)].map((train) => (train ? stepsPerSecond(train) : 0));

  const speeds = [ours, ...browsers, native].map((steps) =>
    steps ? (steps * options.batchSize).toLocaleString("en", { maximumSignificantDigits: 3 }) : "–",
  );
  const ratios = [Math.max(...browsers), native].map((peer) => (ours / peer).toFixed(1));
  console.log(`| ${[describe(options), ...speeds, ...ratios].join(" | ")} |`);
}
