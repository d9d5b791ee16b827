// What the Export panel saves for PyTorch.
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stepsOf } from "../../web/bridge/work.ts";
import { engine } from "../api/figures.mjs";

export const ONE_THREAD = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };

/** Saves the CSV files of the figure with these settings in a new folder, and returns that and its script. */
export function exported(name, settings) {
  const { call } = engine;
  const id = call("figure.open", { name });
  call("figure.load", { id, settings });
  const folder = mkdtempSync(join(tmpdir(), "reglab-"));
  writeFileSync(join(folder, `${name}.csv`), call("figure.csv", { id }));
  for (const set of call("figure.heldOut", { id })) {
    const parts = [];
    Array.from(stepsOf(call, call("file.heldOut", { id, set }), (text) => parts.push(text)));
    writeFileSync(join(folder, `${name}-${set}.csv`), parts.join(""));
  }
  const script = call("figure.pytorch", { id });
  call("figure.close", { id });
  return { folder, script };
}
