// Puts the lesson's questions to the module, with no page.
import { hiddenKeys } from "../element/metrics.ts";
import type { Setup } from "../page/card-data.ts";
import type { BuildEngine } from "./headless.ts";

/** Opens a figure as the reader first sees it, and returns its id. Anything that would draw a notice is an error. */
export function openSetup({ call }: BuildEngine, { name, state, attributes }: Setup): number {
  const id = call("figure.open", { name });
  const notices = [
    ...call("figure.load", { id, settings: state }).notices,
    ...call("figure.view", { id, hidden: hiddenKeys(attributes.hide ?? "") }).notices,
    ...call("figure.ask", { id, attributes }).notices,
  ];
  if (notices.length > 0) throw new Error(`In ${name}, “${attributes.ask ?? state}”: ${notices.join(" ")}`);
  return id;
}

/** Opens the figure of a question as its reveal leaves it, and returns its id. */
export function openSolved(engine: BuildEngine, question: Setup): number {
  const id = openSetup(engine, question);
  const solved = engine.call("figure.solved", { id });
  engine.call("figure.close", { id });
  engine.settle(solved);
  return solved;
}

/** The right option if there is one, and then the answer with its numbers. */
export function answerOf({ call }: BuildEngine, solved: number): string {
  const { verdict = "", answer = "" } = call("figure.view", { id: solved }).question ?? {};
  return `${verdict} ${answer}`.trim();
}
