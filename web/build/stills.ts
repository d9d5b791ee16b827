// Each figure as an image: shown until the module is ready, and for good without JavaScript.
import { PRINT_WIDTH } from "../element/metrics.ts";
import { stillPath, type Shape } from "../element/still.ts";
import type { Definition } from "../bridge/types.ts";
import type { BuildEngine } from "./headless.ts";
import { faces, subset } from "./fonts.ts";

/** The lesson's figure width on a laptop, and on a phone. */
export const WIDTHS = { wide: 1040, narrow: 360 };

export interface Still {
  sentence: string;
  /** Of the module's drawing. */
  heights: Record<Shape, number>;
  /** By their paths in dist/. */
  images: Map<string, string>;
  /** For a figure that starts untrained: which of those shows it trained, and what that says. */
  trained?: { path: string; sentence: string };
}

/** An image cannot use the page's fonts, so it carries just the glyphs that it shows. */
async function fontStyle(svg: string): Promise<string> {
  const texts = [...svg.matchAll(/<text([^>]*)>([^<]*)</g)];
  const face = async (path: string, weight: number): Promise<string> => {
    const used = texts.filter(([, attributes]) => attributes?.includes("font-weight") === weight > 400);
    const file = await subset(path, `<>&" ${used.map(([, , text]) => text).join("")}`, "woff2");
    return `@font-face{font-family:'Reglab Figure';font-weight:${weight};src:url(data:font/woff2;base64,${file.toString("base64")})}`;
  };
  return `<style>${await face(faces.regular, 400)}${await face(faces.bold, 600)}</style>`;
}

const withStyle = (svg: string, style: string): string => svg.replace("</desc>", `</desc>${style}`);

export async function drawStill(
  { call, settle }: BuildEngine,
  { name, parameters, presets }: Definition,
): Promise<Still> {
  const id = call("figure.open", { name });
  settle(id);
  const still: Still = {
    sentence: call("figure.sentence", { id }),
    heights: { wide: 0, narrow: 0 },
    images: new Map(),
  };
  for (const shape of ["wide", "narrow"] as const) {
    const width = WIDTHS[shape];
    still.heights[shape] = call("figure.layout", { id, width }).height;
    let style: string | undefined;
    for (const theme of ["light", "dark"] as const) {
      const svg = call("figure.svg", { id, width, theme, controls: true, font: false });
      style ??= await fontStyle(svg);
      still.images.set(stillPath(name, shape, theme), withStyle(svg, style));
    }
  }
  // The printed lesson gives its answers, and there is no time to train a network while the browser prints.
  if (parameters.some(({ key, initial }) => key === "step" && initial === "0")) {
    call("figure.load", { id, settings: `preset=${presets[0]?.key}` });
    settle(id);
    const svg = call("figure.svg", {
      id,
      width: PRINT_WIDTH,
      theme: "light",
      font: false,
      reducedMotion: true,
    });
    still.trained = { path: `stills/${name}-trained.svg`, sentence: call("figure.sentence", { id }) };
    still.images.set(still.trained.path, withStyle(svg, await fontStyle(svg)));
  }
  call("figure.close", { id });
  return still;
}

/** The source of "reglab:sizes", which web/bridge/generated.d.ts describes. */
export function sizesModule({ figures }: BuildEngine, stills: Map<string, Still>): string {
  const sizes = figures.map(({ name, title, opensOnTable }) => [
    name,
    { title, opensOnTable, heights: stills.get(name)?.heights },
  ]);
  const wide = [...stills].map(([name, { images }]) => images.get(stillPath(name, "wide", "light"))).join("");
  const fontSizes = [...wide.matchAll(/font-size="([\d.]+)"/g)].map(([, size]) => Number(size));
  return `export const figures = new Map(${JSON.stringify(sizes)});
    export const smallestText = ${Math.min(...fontSizes)};`;
}
