// All that the module works out for one card of the lesson: its pictures, its height and its answers.
import type { Definition } from "../bridge/types.ts";
import { heightAround, hiddenKeys, PRINT_WIDTH, WIDE_FROM } from "../element/metrics.ts";
import type { Shape } from "../element/still.ts";
import { posed } from "../page/card-data.ts";
import type { BuildEngine } from "./headless.ts";
import type { Card } from "./lesson-blocks.ts";
import { answerOf, openSetup, openSolved } from "./questions.ts";
import { drawStill, fontStyle, THEMES, WIDTHS, withStyle, type Still } from "./stills.ts";

/** Its still shows the figure as its first question does: veiled. */
export interface DrawnCard extends Still {
  /** For `stillPath` and `thumbnailPath`. */
  stillName: string;
  /** What the page adds beneath the module's drawing. */
  below: Record<Shape, number>;
  answers: string[];
  /** For a figure that cannot be made ready while the browser prints: it solved, and what that says. */
  paper?: { path: string; sentence: string };
}

export const thumbnailPath = (name: string, theme: string): string => `stills/${name}-small-${theme}.svg`;

/** Without its words, which would be too small to read, and with lines that are not too thin to see. */
function forSmallSize(svg: string): string {
  return svg
    .replace(/<text.*?<\/text>/gs, "")
    .replace(/stroke-width="([\d.]+)"/g, (_, width: string) => `stroke-width="${2 * Number(width)}"`);
}

/** `folded` cards get a thumbnail too. */
export async function drawCard(engine: BuildEngine, card: Card, folded: boolean): Promise<DrawnCard> {
  const { call } = engine;
  const questions = card.questions.map((question) => posed(question, card.seeds?.[0]));
  const first = questions[0] ?? card.whole;
  const stillName = `${card.id === first.name ? "lesson" : card.id}/${first.name}`;
  call("figure.close", { id: openSetup(engine, card.whole) });

  const id = openSetup(engine, first);
  const definition = engine.figures.find(({ name }) => name === first.name) as Definition;
  const below = (shape: Shape): number => heightAround(definition, WIDTHS[shape], first.attributes.hide);
  const drawn: DrawnCard = {
    ...(await drawStill(engine, id, stillName)),
    stillName,
    below: { wide: below("wide"), narrow: below("narrow") },
    answers: [],
  };
  const hidden = [...hiddenKeys(first.attributes.hide ?? ""), "readouts", "controls"];
  for (const theme of folded ? THEMES : []) {
    const svg = call("figure.svg", { id, width: WIDE_FROM, theme, font: false, hidden });
    drawn.images.set(thumbnailPath(stillName, theme), forSmallSize(svg));
  }
  call("figure.close", { id });

  // There is no time to train a network while the browser prints, and a test's answers are those of one seed.
  const needsPaper = card.seeds !== undefined || definition.parameters.some(({ key }) => key === "step");
  for (const question of questions) {
    const solved = openSolved(engine, question);
    drawn.answers.push(answerOf(engine, solved));
    if (needsPaper && !drawn.paper) {
      const look = { width: PRINT_WIDTH, theme: "light", font: false, reducedMotion: true } as const;
      const svg = call("figure.svg", { id: solved, ...look });
      drawn.paper = { path: `stills/${stillName}-paper.svg`, sentence: call("figure.sentence", { id: solved }) };
      drawn.images.set(drawn.paper.path, withStyle(svg, await fontStyle(svg)));
    }
    call("figure.close", { id: solved });
  }
  return drawn;
}
