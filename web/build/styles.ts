// The pages' style sheets: the written rules, plus the colours and sizes that the build knows.
import { readFile } from "node:fs/promises";
import { heightAround, WIDE_FROM } from "../element/metrics.ts";
import type { Shape } from "../element/still.ts";
import type { BuildEngine } from "./headless.ts";
import { minifyCss } from "./script.ts";
import { WIDTHS, type Still } from "./stills.ts";

export function colors({ call }: BuildEngine): string {
  const properties = (theme: "light" | "dark"): string =>
    Object.entries(call("palette", { theme }))
      .map(([name, color]) => `--reglab-${name}:${color};`)
      .join("") + `color-scheme:${theme}`;
  return `:root{${properties("light")}}
    :root[data-theme=dark]{${properties("dark")}}
    @media screen and (prefers-color-scheme:dark){:root:not([data-theme=light]){${properties("dark")}}}`;
}

async function written(page: string): Promise<string> {
  return (
    await Promise.all(
      ["web/element/notice.css", "web/page/fallback.css", `web/page/${page}.css`].map((path) => readFile(path, "utf8")),
    )
  ).join("");
}

export function embedStyles(engine: BuildEngine): Promise<string> {
  return written("embed").then((rules) => minifyCss(colors(engine) + rules));
}

export async function lessonStyles(engine: BuildEngine, stills: Map<string, Still>): Promise<string> {
  // Room for each live figure is kept from the start, so that nothing moves when it arrives.
  const heights = (shape: Shape): string =>
    engine.figures
      .map((figure) => {
        const height = (stills.get(figure.name) as Still).heights[shape] + heightAround(figure, WIDTHS[shape]);
        return `#figure-${figure.name}{--height:${height}px}`;
      })
      .join("");
  const room = `:root{--figure:${WIDTHS.wide}px}${heights("narrow")}@container (width >= ${WIDE_FROM}px){${heights("wide")}}`;
  return minifyCss(colors(engine) + (await written("lesson")) + room);
}
