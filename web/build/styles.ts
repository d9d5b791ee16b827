// The pages' style sheets: the written rules, plus the colours, fonts and heights that the build knows.
import { readFile } from "node:fs/promises";
import { WIDE_FROM } from "../figure/metrics.ts";
import type { BuildEngine } from "./engine.ts";
import { faces, subset } from "./fonts.ts";
import { minifyCss } from "./script.ts";
import type { Still } from "./stills.ts";

export const FONT_FILES = ["regular", "bold", "italic", "maths"] as const;

/** Browsers set a one-letter <mi> in the italic alphabets that Unicode has for mathematics. */
function mathsItalics(text: string): string {
  const alphabets = [
    ["A", "Z", 0x1d434],
    ["a", "z", 0x1d44e],
    ["α", "ω", 0x1d6fc],
  ] as const;
  return (
    [...text]
      .map((letter) => {
        const alphabet = alphabets.find(([first, last]) => letter >= first && letter <= last);
        return alphabet ? String.fromCodePoint(alphabet[2] + letter.charCodeAt(0) - alphabet[0].charCodeAt(0)) : "";
      })
      .join("") + "ℎ"
  );
}

/** Each face, cut to the characters of `html`. */
export async function pageFonts(html: string): Promise<Map<string, Buffer>> {
  const ascii = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
  const formulas = (html.match(/<math.*?<\/math>/gs) ?? []).join("").replace(/<[^>]*>/g, "");
  const files = new Map<string, Buffer>();
  for (const face of FONT_FILES) {
    const text = face === "maths" ? `${formulas}${mathsItalics(formulas)}√\u0302` : `${ascii}“”…${html}`;
    files.set(face, await subset(faces[face], [...new Set(text)].join(""), "woff2", ["kern", "mark", "ssty"]));
  }
  return files;
}

function fontFaces(address: (face: string) => string): string {
  const traits = { regular: "", bold: "font-weight:600;", italic: "font-style:italic;", maths: "" };
  return FONT_FILES.map(
    (face) =>
      `@font-face{font-family:"Reglab ${face === "maths" ? "Maths" : "Text"}";${traits[face]}src:url(${address(face)});font-display:fallback}`,
  ).join("");
}

function colors({ call }: BuildEngine): string {
  const properties = (theme: string): string =>
    Object.entries(call<Record<string, string>>("palette", { theme }))
      .map(([name, color]) => `--reglab-${name}:${color};`)
      .join("") + `color-scheme:${theme}`;
  return `:root{${properties("light")}}
    :root[data-theme=dark]{${properties("dark")}}
    @media screen and (prefers-color-scheme:dark){:root:not([data-theme=light]){${properties("dark")}}}`;
}

async function written(page: string): Promise<string> {
  return (
    await Promise.all(["web/figure/notice.css", `web/page/${page}.css`].map((path) => readFile(path, "utf8")))
  ).join("");
}

export function embedStyles(engine: BuildEngine): Promise<string> {
  return written("embed").then((rules) => minifyCss(colors(engine) + rules));
}

export async function lessonStyles(
  engine: BuildEngine,
  stills: Map<string, Still>,
  fontAddress: (face: string) => string,
): Promise<string> {
  // Room for each live figure is kept from the start, so that nothing moves when it arrives.
  const heights = (shape: "wide" | "narrow"): string =>
    [...stills].map(([name, still]) => `#figure-${name}{--height:${still.heights[shape]}px}`).join("");
  const room = `${heights("narrow")}@container (width >= ${WIDE_FROM}px){${heights("wide")}}`;
  return minifyCss(fontFaces(fontAddress) + colors(engine) + (await written("lesson")) + room);
}
