// A question's card: what is asked, the means to guess, and then the reply. It only shows what it is given.
import type { QuestionStatus } from "../../bridge/types.ts";
import { button, make } from "../dom.ts";
import { GuessInputs, type GuessInput } from "./guess-inputs.ts";

export interface CardListener {
  guess(input: GuessInput): boolean;
  /** `option` counts from 1. */
  reveal(option?: number): void;
  askAgain(): void;
  showPlot(): void;
}

/** The author's words may run from right to left. */
const words = (text: string): HTMLElement => make("span", { dir: "auto" }, text);

export class Card {
  readonly element = make("div", { className: "question", role: "group", ariaLabel: "Question" });
  /** Says whose words these are. */
  readonly source = make("p", { className: "question-source" });
  readonly steps = make("slot", { name: "steps" });
  readonly inputs: GuessInputs;
  readonly #ask = make("p", { className: "question-ask", dir: "auto", tabIndex: -1 });
  readonly #options = make("div", { className: "question-options" });
  readonly #words = make("p", { tabIndex: -1, "aria-live": "polite" });
  readonly #replay: HTMLButtonElement;
  readonly #actions = make("div", { className: "question-actions" });
  readonly #reply = make("div", { className: "question-reply" }, this.#words, this.#actions);
  readonly #body = make("div", { className: "question-body" });
  readonly #listener: CardListener | undefined;
  #said = "";

  /** With no listener it is only to be looked at. */
  constructor(listener?: CardListener) {
    this.#listener = listener;
    this.inputs = new GuessInputs(
      (input) => listener?.guess(input) ?? false,
      () => listener?.reveal(),
      () => listener?.showPlot(),
    );
    this.#replay = button("", () => listener?.reveal());
    const again = button("Ask again", () => listener?.askAgain());
    this.#actions.append(this.#replay, again, make("slot", { name: "next" }));
    this.#body.append(this.#options, this.inputs.element, this.#reply);
    this.element.append(make("div", { className: "question-head" }, this.steps, this.#ask, this.source), this.#body);
    // A reader who comes by keyboard must see what they are asked about.
    this.#body.addEventListener("focusin", ({ target }) => {
      if (this.#reply.hidden && (target as Element).matches(":focus-visible")) listener?.showPlot();
    });
    // The second press of a double click would land on whatever has taken the first one's place.
    this.#body.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
  }

  /** `waiting` is for a figure that has not started. */
  show(question: QuestionStatus | undefined, waiting = false): void {
    this.#ask.textContent = question?.ask ?? "";
    this.#body.hidden = !question || question.form === "text";
    if (!question) return;
    const asking = question.phase === "asking";
    // On a phone the options may be taller than the reply, and the drawing must not move up when they go.
    if (asking) this.#body.style.minHeight = "";
    else if (this.#reply.hidden) this.#body.style.minHeight = `${this.#body.offsetHeight}px`;
    this.#options.hidden = !asking || question.form !== "options";
    this.inputs.element.hidden = !asking || question.form === "options" || waiting;
    this.#reply.hidden = asking;
    const option = (text: string, index: number): HTMLElement =>
      Object.assign(
        button(text, () => this.#listener?.reveal(index + 1)),
        { dir: "auto", disabled: waiting },
      );
    this.#options.replaceChildren(...question.options.map(option));
    this.inputs.show(question);
    this.#showReply(question);
  }

  focusQuestion(): void {
    this.#ask.focus({ preventScroll: true });
  }

  /** Gives the focus to whatever has taken the place of the button that was pressed. */
  focus(): void {
    const first = this.#body.querySelector<HTMLElement>(
      ":scope > :not([hidden]) :is([tabindex], input, :not(p) > button):not([hidden], [hidden] *)",
    );
    first?.focus({ preventScroll: true });
  }

  #showReply({ phase, verdict, right, why, answer, complete, replayable }: QuestionStatus): void {
    this.#actions.style.visibility = phase === "answered" ? "" : "hidden";
    this.#replay.hidden = !replayable;
    this.#replay.textContent = complete ? "Replay" : "Show the answer";
    // Even the same words, written again, would be spoken again.
    const said = [verdict, why, answer].join();
    if (said === this.#said) return;
    this.#said = said;
    const mark = make("b", right === undefined ? {} : { "data-right": String(right) }, verdict);
    this.#words.replaceChildren(mark, " ", words(why), " ", words(answer));
  }
}
