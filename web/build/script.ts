import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build, transform, type Plugin } from "esbuild";
import { OLDEST_BROWSERS } from "../element/browsers.ts";

export const BROWSERS = Object.entries(OLDEST_BROWSERS).map(([name, version]) => name + version);

/**
 * The other half of `unpack` in web/bridge/module.ts. xz makes the module a sixth smaller than gzip does, and base64
 * survives a host's own gzip at almost no cost.
 */
export function pack(bytes: Uint8Array): string {
  // The page must find room for the dictionary. `lc` and `pb` are the best that were measured.
  const options = ["--check=crc32", "--lzma2=preset=9e,dict=2MiB,lc=4,pb=0"];
  return execFileSync("xz", options, { input: bytes, maxBuffer: Infinity }).toString("base64");
}

export async function minifyCss(css: string): Promise<string> {
  return (await transform(css, { loader: "css", minify: true })).code;
}

export const wasmModule: Plugin = {
  name: "reglab",
  setup(bundler) {
    bundler.onResolve({ filter: /^reglab:loader$/ }, () => ({ path: resolve("build/wasm/reglab.cjs") }));
    bundler.onResolve({ filter: /^reglab:wasm$/ }, ({ path }) => ({ path, namespace: "reglab" }));
    bundler.onLoad({ filter: /./, namespace: "reglab" }, async () => ({
      contents: pack(await readFile("build/wasm/reglab.wasm")),
      loader: "text",
    }));
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: await minifyCss(await readFile(path, "utf8")),
      loader: "text",
    }));
  },
};

function sizesPlugin(contents: string): Plugin {
  return {
    name: "sizes",
    setup(bundler) {
      bundler.onResolve({ filter: /^reglab:sizes$/ }, ({ path }) => ({ path, namespace: "sizes" }));
      bundler.onLoad({ filter: /./, namespace: "sizes" }, () => ({ contents }));
    },
  };
}

/** The text of fallback.js, which must run in browsers too old for reglab.js. */
export async function fallbackScript(): Promise<string> {
  const options = { bundle: true, minify: true, format: "iife", target: "es2015", write: false } as const;
  return (await build({ entryPoints: ["web/page/fallback.ts"], ...options })).outputFiles[0]?.text ?? "";
}

/** Writes dist/reglab.js: one classic script, which Node can also require. */
export async function buildScript(sizes: string): Promise<void> {
  await build({
    entryPoints: ["web/reglab.ts"],
    outfile: "dist/reglab.js",
    bundle: true,
    minify: true,
    format: "iife",
    globalName: "Reglab",
    target: BROWSERS,
    banner: { js: "/*! Reglab, MIT licence. LICENCES.txt has the notices of the libraries and the font inside. */" },
    // Spelled out so that Node finds the name for `import { load }`.
    footer: { js: 'typeof module=="object"&&(module.exports={load:Reglab.load});' },
    // Notebooks load RequireJS, and Papa Parse would hand itself to that and not to us.
    define: { define: "undefined" },
    plugins: [wasmModule, sizesPlugin(sizes)],
  });
}
