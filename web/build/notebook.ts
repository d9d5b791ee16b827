// Writes build/notebook/, the files that the Python wheel carries. scripts/package.sh runs it.
import { copyFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { ATTRIBUTE_KEYS as attributes } from "../element/attributes.ts";
import { startEngine } from "./headless.ts";
import { pack } from "./script.ts";

const FOLDER = "build/notebook";
/** In Python a table is a DataFrame, given to `show`. */
const TABLE_KEYS = ["table", "data", "fingerprint"];

await rm(FOLDER, { recursive: true, force: true });
await build({ entryPoints: ["web/notebook/widget.ts"], outdir: FOLDER, bundle: true, format: "esm" });
await copyFile("dist/reglab.js", `${FOLDER}/reglab.js`);

const { figures, assets } = await startEngine();
for (const [name, bytes] of assets) await writeFile(`${FOLDER}/${name}.txt`, pack(bytes));
const entries = figures.map(({ name, parameters, takesTable, asset }) => [
  name,
  { parameters: parameters.map(({ key }) => key).filter((key) => !TABLE_KEYS.includes(key)), takesTable, asset },
]);
await writeFile(`${FOLDER}/catalogue.json`, JSON.stringify({ figures: Object.fromEntries(entries), attributes }));
