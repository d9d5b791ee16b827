// The lesson's typefaces, cut to its characters and the figures', which then need add none of their own.
import { faces, FIGURE_CHARACTERS, subset } from "./fonts.ts";

const FACES = [
  { path: faces.regular, family: "Reglab Figure", weight: "400", style: "normal" },
  { path: faces.bold, family: "Reglab Figure", weight: "600", style: "normal" },
  { path: faces.italic, family: "Reglab Figure", weight: "400", style: "italic" },
  { path: faces.maths, family: "Reglab Maths", weight: "400", style: "normal" },
];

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

/**
 * The same fonts in three forms. A font file is asked for only after the first layout, so the text jumps when it comes; a
 * preload fails on file://, and a strict host refuses a data: address. A small script has none of these troubles, so
 * the style sheet is only for readers without JavaScript and for the offline file. `first` holds up the page, so
 * it has only the faces of the first screen, and `later` the rest.
 */
export async function pageFonts(html: string): Promise<Record<"first" | "later" | "css", string>> {
  const formulas = (html.match(/<math.*?<\/math>/gs) ?? []).join("").replace(/<[^>]*>/g, "");
  const forms = { first: "", later: "", css: "" };
  for (const { path, family, weight, style } of FACES) {
    const text = path === faces.maths ? `${formulas}${mathsItalics(formulas)}√\u0302` : FIGURE_CHARACTERS + html;
    const file = (await subset(path, [...new Set(text)].join(""), "woff2", ["kern", "mark", "ssty"])).toString(
      "base64",
    );
    const bytes = `Uint8Array.from(atob("${file}"),c=>c.charCodeAt())`;
    const script = path === faces.regular || path === faces.bold ? "first" : "later";
    forms[script] += `document.fonts.add(new FontFace("${family}",${bytes},${JSON.stringify({ weight, style })}));\n`;
    forms.css += `@font-face{font-family:"${family}";font-weight:${weight};font-style:${style};src:url(data:font/woff2;base64,${file})}`;
  }
  return forms;
}
