// Cuts the typefaces down to the characters that we use.
import { readFile } from "node:fs/promises";
import subsetFont from "subset-font";

export const faces = {
  regular: "node_modules/source-sans/TTF/SourceSans3-Regular.ttf",
  bold: "node_modules/source-sans/TTF/SourceSans3-Semibold.ttf",
  italic: "node_modules/source-sans/TTF/SourceSans3-It.ttf",
  maths: "node_modules/@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2",
};

/** `features` lists the OpenType features to keep. Figures set text with none, so that both painters agree. */
export async function subset(
  path: string,
  text: string,
  targetFormat: "sfnt" | "woff2",
  features: string[] = [],
): Promise<Buffer> {
  return subsetFont(await readFile(path), text, { targetFormat, noHinting: true, keepFeatures: features });
}
