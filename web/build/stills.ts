// Each figure as an image: shown until the module is ready, and for good without JavaScript.
import { stillPath, type Shape } from "../element/still.ts";
import type { BuildEngine } from "./headless.ts";
import { faces, subset } from "./fonts.ts";

/** The lesson's figure width on a laptop, and on a phone. */
export const WIDTHS = { wide: 1040, narrow: 360 };
export const THEMES = ["light", "dark"] as const;

export interface Still {
  sentence: string;
  /** Of the module's drawing. */
  heights: Record<Shape, number>;
  /** By their paths in dist/. */
  images: Map<string, string>;
}

/** An image cannot use the page's fonts, so it carries just the glyphs that it shows. */
export async function fontStyle(svg: string): Promise<string> {
  const texts = [...svg.matchAll(/<text([^>]*)>([^<]*)</g)];
  const face = async (path: string, weight: number): Promise<string> => {
    const used = texts.filter(([, attributes]) => attributes?.includes("font-weight") === weight > 400);
    const file = await subset(path, `<>&" ${used.map(([, , text]) => text).join("")}`, "woff2");
    return `@font-face{font-family:'Reglab Figure';font-weight:${weight};src:url(data:font/woff2;base64,${file.toString("base64")})}`;
  };
  return `<style>${await face(faces.regular, 400)}${await face(faces.bold, 600)}</style>`;
}

export const withStyle = (svg: string, style: string): string => svg.replace("</desc>", `</desc>${style}`);

/** Draws the open figure `id` as it stands. `name` is for `stillPath`. */
export async function drawStill({ call, settle }: BuildEngine, id: number, name: string): Promise<Still> {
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
    for (const theme of THEMES) {
      const svg = call("figure.svg", { id, width, theme, controls: true, font: false });
      style ??= await fontStyle(svg);
      still.images.set(stillPath(name, shape, theme), withStyle(svg, style));
    }
  }
  return still;
}

/** Every figure with its default settings, by name. */
export async function drawDefaults(engine: BuildEngine): Promise<Map<string, Still>> {
  const stills = new Map<string, Still>();
  for (const { name } of engine.figures) {
    const id = engine.call("figure.open", { name });
    stills.set(name, await drawStill(engine, id, name));
    engine.call("figure.close", { id });
  }
  return stills;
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
