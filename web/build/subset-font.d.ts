// The package has no types, and the published ones lack these options.
declare module "subset-font" {
  export default function subsetFont(
    font: Buffer,
    text: string,
    options: { targetFormat: "sfnt" | "woff2"; noHinting: boolean; keepFeatures: string[] },
  ): Promise<Buffer>;
}
