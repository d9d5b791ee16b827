// The picture that chats and forums show beside a link to the lesson. They take no SVG.
import { execFileSync } from "node:child_process";
import { hiddenKeys } from "../element/metrics.ts";
import type { Setup } from "../page/card-data.ts";
import { faces } from "./fonts.ts";
import type { BuildEngine } from "./headless.ts";
import { openSetup } from "./questions.ts";

/** A PNG of 1200 × 630: the title, over the opening figure half calmed. */
export function previewImage(engine: BuildEngine, opening: Setup): Buffer {
  const { call } = engine;
  const id = openSetup(engine, { ...opening, state: `${opening.state}&lambda=0.002` });
  engine.settle(id);
  const hidden = hiddenKeys(opening.attributes.hide ?? "");
  const figure = call("figure.svg", { id, width: 900, theme: "light", font: false, hidden });
  call("figure.close", { id });
  const { paper, ink, muted } = call("palette", { theme: "light" });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="630" font-family="Reglab Figure">
    <rect width="1200" height="630" fill="${paper}"/>
    <text x="600" text-anchor="middle" y="98" font-size="72" font-weight="600" fill="${ink}">Regularisation, by hand</text>
    <text x="600" text-anchor="middle" y="146" font-size="32" fill="${muted}">Guess first, then see: overfitting, L1, L2 and dropout</text>
    ${figure.replace(/<svg[^>]*>/, (tag) => tag.replace(/width="[^"]*" height="[^"]*"/, 'x="40" y="165" width="1120" height="455"'))}
  </svg>`;
  const fonts = ["--skip-system-fonts", "--use-font-file", faces.regular, "--use-font-file", faces.bold];
  const input = svg.replaceAll("Reglab Figure", "'Source Sans 3'").replaceAll("''", "'");
  return execFileSync("resvg", [...fonts, "--resources-dir", ".", "-", "-c"], { input });
}
