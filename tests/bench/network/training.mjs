// Training samples a second on one thread. The argument is a Python that has PyTorch.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import Reglab from "../../../dist/reglab.js";
import { cases, describe } from "./cases.mjs";
import { convNet, tensorFlow, tunedProduct } from "./peers.mjs";
import { ROUND_SECONDS, ROUNDS, stepsPerSecond } from "./timing.mjs";

const lab = await Reglab.load();

function pyTorchStepsPerSecond(options) {
  const job = { ...options, x: [...options.x.data], y: [...options.y], rounds: ROUNDS, roundSeconds: ROUND_SECONDS };
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  const script = `${import.meta.dirname}/pytorch_peer.py`;
  return Number(execFileSync(process.argv[2], [script], { input: JSON.stringify(job), env }));
}

/** A tanh network without dropout has no zeros to skip but the blank pixels, so its flops can be counted. */
function describeLimit(options, ours, native) {
  const [inputs, ...widths] = options.layers;
  const inked = options.x.data.filter(Boolean).length / options.x.data.length;
  const later = widths.slice(1).reduce((sum, width, layer) => sum + width * widths[layer], 0);
  const flops = options.batchSize * (4 * inked * inputs * widths[0] + 6 * later);
  // A vector holds twice as many floats as doubles.
  const ceiling = 2 * JSON.parse(execFileSync("node", ["build/wasm/tests/linear_ceiling.cjs"])).ceiling;
  const [reached, needed, most] = [flops * ours, flops * 2 * native, ceiling].map((rate) => (rate / 1e9).toFixed(1));
  return (
    `\n${describe(options)}: Reglab's whole step runs at ${reached} GFLOP/s. Twice PyTorch would take ${needed}; ` +
    `wasm's ceiling (four floats a vector, no fused multiply-add) is ${most}.`
  );
}

const limits = [];
console.log(`\nTraining samples a second: best of ${ROUNDS} rounds, ${cpus()[0].model}, Node ${process.version}\n`);
console.log("TF.js is TensorFlow.js on wasm. Tuned, it has a gradient for matMul written for this benchmark.\n");
const peers = ["TF.js", "ConvNetJS", "TF.js tuned", "PyTorch"];
const headings = ["Reglab", ...peers, "× faster of TF.js and ConvNetJS", "× TF.js tuned", "× PyTorch"];
console.log(`| Network | ${headings.join(" | ")} |\n|---|${"--:|".repeat(headings.length)}`);
for (const options of cases) {
  const network = lab.network(options);
  const before = network.train(0);
  const ours = stepsPerSecond(network.train);
  if (!(network.train(0) < 0.8 * before)) throw new Error(`${describe(options)} did not learn`);
  network.dispose();
  const native = pyTorchStepsPerSecond(options);
  if (options.activation === "tanh" && options.layers[0] === 784) limits.push(describeLimit(options, ours, native));
  const browsers = [tensorFlow(options), convNet(options)].map((train) => (train ? stepsPerSecond(train) : 0));
  const tuned = stepsPerSecond(tensorFlow(options, tunedProduct));

  const speeds = [ours, ...browsers, tuned, native].map((steps) =>
    steps ? (steps * options.batchSize).toLocaleString("en", { maximumSignificantDigits: 3 }) : "–",
  );
  const ratios = [Math.max(...browsers), tuned, native].map((peer) => (ours / peer).toFixed(1));
  console.log(`| ${[describe(options), ...speeds, ...ratios].join(" | ")} |`);
}
console.log(limits.join("\n"));
