// The processor time of a whole run of the figure `augmentation`, beside the script that it exports. The argument is a
// Python that has PyTorch.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { outcome } from "../../api/figures.mjs";
import { exported, ONE_THREAD } from "../../support/pytorch.mjs";
import { seconds } from "./timing.mjs";

const ROUNDS = 2;
const { folder, script } = exported("augmentation", "");
const peer = [`${import.meta.dirname}/augmentation_peer.py`];
let [ours, native] = [Infinity, Infinity];
for (let round = 0; round < ROUNDS; round++) {
  ours = Math.min(
    ours,
    seconds(() => outcome("augmentation", "preset=trained")),
  );
  native = Math.min(
    native,
    Number(execFileSync(process.argv[2], peer, { input: script, cwd: folder, env: ONE_THREAD })),
  );
}
rmSync(folder, { recursive: true });

console.log("\n| Job | Reglab, seconds | PyTorch, seconds | × PyTorch |\n|---|--:|--:|--:|");
const job = "Train a plain and an augmented twin for 1,200 steps, and score them every 20";
console.log(`| ${job} | ${ours.toFixed(2)} | ${native.toFixed(2)} | ${(native / ours).toFixed(1)} |`);
