// What the lesson does so as to read well on paper.
import type { Controller } from "../element/controller.ts";

export function prepareForPrint(figures: Controller[]): void {
  // In place of a network that the reader has left alone, lesson-print.css shows the build's picture of it trained.
  for (const figure of figures) figure.prints = () => !figure.host.matches("[data-given]:has(+ .paper)");

  // Paper cannot be clicked, so print every section and every answer.
  addEventListener("beforeprint", () => {
    const closed = [...document.querySelectorAll<HTMLDetailsElement>("section details:not([open])")];
    for (const details of closed) details.open = true;
    addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)), { once: true });
  });
}
