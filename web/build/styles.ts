// The pages' style sheets: the written rules, plus the colours and sizes that the build knows.
import { readFile } from "node:fs/promises";
import { WIDE_FROM } from "../element/metrics.ts";
import type { Shape } from "../element/still.ts";
import type { DrawnCard } from "./card-pictures.ts";
import type { BuildEngine } from "./headless.ts";
import { minifyCss } from "./script.ts";
import { WIDTHS } from "./stills.ts";

function colors({ call }: BuildEngine): string {
  const properties = (theme: "light" | "dark"): string =>
    Object.entries(call("palette", { theme }))
      .map(([name, color]) => `--reglab-${name}:${color};`)
      .join("") + `color-scheme:${theme}`;
  return `:root{${properties("light")}}
    :root[data-theme=dark]{${properties("dark")}}
    @media screen and (prefers-color-scheme:dark){:root:not([data-theme=light]){${properties("dark")}}}`;
}

/** The colours, these files of web/ without their ".css", and `more`. */
async function sheet(engine: BuildEngine, files: string[], more = ""): Promise<string> {
  const written = await Promise.all(files.map((file) => readFile(`web/${file}.css`, "utf8")));
  return minifyCss(colors(engine) + written.join("") + more);
}

const AROUND_FIGURES = ["element/notice", "page/fallback"];

export function embedStyles(engine: BuildEngine): Promise<string> {
  return sheet(engine, [...AROUND_FIGURES, "page/embed"]);
}

export function guideStyles(engine: BuildEngine): Promise<string> {
  return sheet(engine, ["page/base", "page/prose", "page/guide"]);
}

export function markStyles(engine: BuildEngine): Promise<string> {
  return sheet(engine, ["page/base", "page/mark"]);
}

export function lessonStyles(engine: BuildEngine, cards: Map<string, DrawnCard>): Promise<string> {
  // Room for each live figure is kept from the start, so that nothing moves when it arrives.
  const sizes = (shape: Shape): string =>
    [...cards]
      .map(([id, { heights, below }]) => `#figure-${id}{--height:${heights[shape]}px;--below:${below[shape]}px}`)
      .join("");
  const room = `:root{--figure:${WIDTHS.wide}px}${sizes("narrow")}@container (width >= ${WIDE_FROM}px){${sizes("wide")}}`;
  const own = ["base", "prose", "lesson", "lesson-card", "lesson-aids", "lesson-print"].map((name) => `page/${name}`);
  return sheet(engine, [...AROUND_FIGURES, "element/question/question", ...own], room);
}
