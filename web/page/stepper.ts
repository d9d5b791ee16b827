// The buttons in a figure's card that move between its questions.
import { make } from "../element/dom.ts";

/** A sketch is neither right nor wrong. */
export type Result = "right" | "wrong" | "answered";

export interface Steps {
  /** The question on show, if any. */
  at: number | null;
  results: (Result | undefined)[];
  isTest: boolean;
}

export class Stepper {
  readonly #numbers: HTMLButtonElement[];
  /** Leaves the questions, or returns to them. */
  readonly #toggle: HTMLButtonElement;
  /** The element shows this after an answer. */
  readonly #next = make("button", { type: "button", className: "next", slot: "next" });
  readonly #go: (at: number | null) => void;

  /** `go` is given the question to ask, or null to leave the questions. */
  constructor(host: HTMLElement, go: (at: number | null) => void) {
    // The build has written them once already, in the card that stands in for the figure.
    const buttons = [...host.querySelectorAll(".steps button")].map(({ textContent }) =>
      make("button", { type: "button", textContent }),
    );
    const steps = make("div", { className: "steps", slot: "steps", role: "group", ariaLabel: "Questions" }, ...buttons);
    host.append(steps, this.#next);
    this.#go = go;
    this.#numbers = buttons.slice(0, -1);
    this.#toggle = buttons.at(-1) as HTMLButtonElement;
    for (const [index, button] of this.#numbers.entries()) button.onclick = () => go(index);
  }

  show({ at, results, isTest }: Steps): void {
    for (const [index, button] of this.#numbers.entries()) {
      const result = results[index];
      button.ariaCurrent = index === at ? "step" : null;
      button.className = result ?? "";
      button.ariaLabel = result ? `Question ${index + 1}, ${result}` : `Question ${index + 1}`;
    }
    if (at === null) return this.#offer(this.#toggle, "Ask me", 0);
    this.#offer(this.#toggle, isTest ? "Start again" : "Skip and play", null);
    if (at + 1 < this.#numbers.length) this.#offer(this.#next, "Next question", at + 1);
    else this.#offer(this.#next, isTest ? "Try fresh data" : "Play freely", null);
  }

  focus(): void {
    this.#toggle.focus({ preventScroll: true });
  }

  #offer(button: HTMLButtonElement, label: string, at: number | null): void {
    button.textContent = label;
    button.onclick = () => this.#go(at);
  }
}
