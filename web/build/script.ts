import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build, transform, type Plugin } from "esbuild";

/** The other half of `unpack` in web/api/module.ts. Base64 of gzip survives a host's own gzip at almost no cost. */
export function pack(bytes: Uint8Array): string {
  // 4% smaller than zlib's best.
  return execFileSync("libdeflate-gzip", ["-12"], { input: bytes, maxBuffer: Infinity }).toString("base64");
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

export async function earlyScript(): Promise<string> {
  const options = { bundle: true, minify: true, format: "iife", target: "es2022", write: false } as const;
  return (await build({ entryPoints: ["web/page/early.ts"], ...options })).outputFiles[0]?.text ?? "";
}

/** Writes dist/reglab.js: one classic script, which Node can also require. */
export async function buildScript(): Promise<void> {
  await build({
    entryPoints: ["web/reglab.ts"],
    outfile: "dist/reglab.js",
    bundle: true,
    minify: true,
    format: "iife",
    globalName: "Reglab",
    target: "es2022",
    banner: { js: "/*! Reglab, MIT licence. LICENCES.txt has the notices of the libraries and the font inside. */" },
    // Spelled out so that Node finds the name for `import { load }`.
    footer: { js: 'typeof module=="object"&&(module.exports={load:Reglab.load});' },
    // Notebooks load RequireJS, and Papa Parse would hand itself to that and not to us.
    define: { define: "undefined" },
    plugins: [wasmModule],
  });
}
