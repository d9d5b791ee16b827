// Cuts the typefaces down to the characters that we use.
import { readFile } from "node:fs/promises";
import subsetFont from "subset-font";

export const faces = {
  regular: "node_modules/source-sans/TTF/SourceSans3-Regular.ttf",
  bold: "node_modules/source-sans/TTF/SourceSans3-Semibold.ttf",
  italic: "node_modules/source-sans/TTF/SourceSans3-It.ttf",
  maths: "node_modules/@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2",
};

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
export const FIGURE_CHARACTERS = ASCII + "£°±²³¹·×÷½äöüßéèàçñŷΣαβελμπρσ–—‘’“”•…⁰⁴⁵⁶⁷⁸⁹⁻₀₁₂₃₄₅₆₇₈₉←↑→↓−√∞≈≠≤≥";

/** Source Sans reserves its name for unaltered copies. The new name is as long, so nothing in the file moves. */
function renamed(font: Buffer): Buffer {
  const stored = (name: string): Buffer => Buffer.from(name, "utf16le").swap16();
  for (const name of ["Source Sans", "SourceSans"].map(stored)) {
    for (let at; (at = font.indexOf(name)) >= 0;) stored("Reglab").copy(font, at);
  }
  return font;
}

/** `features` lists the OpenType features to keep. Figures set text with none, so that both painters agree. */
export async function subset(
  path: string,
  text: string,
  targetFormat: "sfnt" | "woff2",
  features: string[] = [],
): Promise<Buffer> {
  return subsetFont(renamed(await readFile(path)), text, { targetFormat, noHinting: true, keepFeatures: features });
}
