// What web/build/script.ts supplies when it bundles.

/** Emscripten's loader. */
declare module "reglab:loader" {
  export default function load(options: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
  }): Promise<unknown>;
}

/** The module, compressed with xz, in base64. */
declare module "reglab:wasm" {
  const base64: string;
  export default base64;
}

/** A style sheet, as minified text. */
declare module "*.css" {
  const text: string;
  export default text;
}

/** What the build measured, in CSS pixels, for use before the module has started. */
declare module "reglab:sizes" {
  /** By name. The heights are of the module's drawing alone. */
  export const figures: Map<
    string,
    { title: string; opensOnTable: boolean; heights: Record<"wide" | "narrow", number> }
  >;
  /** In any side-by-side layout. */
  export const smallestText: number;
}
