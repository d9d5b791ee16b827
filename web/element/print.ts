// What a figure puts on paper.
import { parseSvg } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { PRINT_WIDTH } from "./metrics.ts";
import type { Model } from "./model.ts";
import type { Question } from "./question/question.ts";

/** How long an unfinished figure may hold up printing. */
const WORK_SECONDS = 3;

/** Its picture, beneath its question if it has one. A question that is still open is printed with its answer. */
export function forPaper(model: Model, question: Question): Element[] {
  const { call } = model.engine as Engine;
  const open = question.status && question.status.form !== "text" && !question.status.complete;
  if (!open && model.status?.busy) model.run(WORK_SECONDS);
  const id = open ? model.call("figure.solved") : model.id;
  try {
    const status = open ? call("figure.run", { id, elapsed: 0, budget: WORK_SECONDS }).question : question.status;
    const svg = call("figure.svg", { id, width: PRINT_WIDTH, theme: "light", font: false, reducedMotion: true });
    // The lesson prints all of a figure's questions itself.
    return [...(status && !question.ours ? [question.printed(status)] : []), parseSvg(svg)];
  } finally {
    if (open) call("figure.close", { id });
  }
}
