// mark.html has a script and a style sheet of its own, so that students never load them.
import { readFile } from "node:fs/promises";
import { build } from "esbuild";
import type { BuildEngine } from "./headless.ts";
import { BROWSERS } from "./script.ts";
import { markStyles } from "./styles.ts";

/** Its files in dist/, by name. */
export async function markPage(engine: BuildEngine): Promise<Record<string, string>> {
  const options = { bundle: true, minify: true, format: "iife", target: BROWSERS, write: false } as const;
  const { outputFiles } = await build({ entryPoints: ["web/page/mark/main.ts"], ...options });
  return {
    "mark.html": await readFile("web/page/mark.html", "utf8"),
    "mark.js": outputFiles[0]?.text ?? "",
    "mark.css": await markStyles(engine),
  };
}
