// What web/build/script.ts supplies when it bundles.

/** Emscripten's loader. */
declare module "reglab:loader" {
  export default function load(options: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
  }): Promise<unknown>;
}

/** The module, gzipped, in base64. */
declare module "reglab:wasm" {
  const base64: string;
  export default base64;
}

/** A style sheet, as minified text. */
declare module "*.css" {
  const text: string;
  export default text;
}
