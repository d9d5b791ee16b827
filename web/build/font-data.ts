// Writes the figures' font and its advances as C++, for src/draw/font.cpp. CMake runs it with the file to write.
import { writeFile } from "node:fs/promises";
import { create, type Font } from "fontkit";
import { faces, FIGURE_CHARACTERS, subset } from "./fonts.ts";

const characters = [...new Set(FIGURE_CHARACTERS)].sort();

const files = await Promise.all([faces.regular, faces.bold].map((path) => subset(path, characters.join(""), "sfnt")));
const fonts = files.map((file) => create(file) as Font);
const { hhea, unitsPerEm } = fonts[0] as Font;

const glyphs = characters.map((character) => {
  const code = character.charCodeAt(0);
  if (!fonts.every((font) => font.hasGlyphForCodePoint(code))) throw new Error(`The font has no ${character}`);
  return `{${code}, {${fonts.map((font) => (1000 * font.glyphForCodePoint(code).advanceWidth) / font.unitsPerEm)}}}`;
});

await writeFile(
  String(process.argv[2]),
  `constexpr std::uint8_t kRegularFile[] = {${files[0]?.join()}};
constexpr std::uint8_t kBoldFile[] = {${files[1]?.join()}};
constexpr double kExtent = ${(hhea.ascent - hhea.descent) / unitsPerEm};
constexpr Glyph kGlyphs[] = {${glyphs}};
`,
);
