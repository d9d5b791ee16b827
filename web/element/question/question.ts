// Joins a figure's question, which the module holds, to its card and to the page.
import type { FigureCalls } from "../../bridge/calls.ts";
import { awaitedFile } from "../../bridge/table-file.ts";
import type { Attributes, Layout, QuestionStatus, Rect } from "../../bridge/types.ts";
import { place } from "../access/native-controls.ts";
import { attributesOf, questionIn, splitBars } from "../attributes.ts";
import { button, fire, framed, keepKeys, make, returnFocusToHost } from "../dom.ts";
import type { Model } from "../model.ts";
import type { Feedback } from "../notice.ts";
import { reducedMotion, windowOf } from "../surroundings.ts";
import { Card } from "./card.ts";

export interface AskingFigure extends Feedback {
  readonly host: HTMLElement;
  readonly model: Model;
  readonly started: boolean;
  /** These take in a change of `Question.attributes`: of its `hide`, and of all of them. */
  hide(): void;
  attributesChanged(): void;
}

/** A teacher's draft, on show in place of the element's own question. */
interface Trial {
  attributes: Attributes;
  /** The figure's settings when it began. They leave out a table. */
  start: string;
  /** How far the element's own question had got. */
  resume: Attributes;
  stop(byReader: boolean): void;
}

/** On a phone the card stays in sight while the panels scroll past, if it takes no more of the screen than this. */
const MOST_PINNED = 0.5;

type Action = "figure.guess" | "figure.reveal" | "figure.askAgain";

const NO_REPLY = { verdict: "", why: "", answer: "", complete: false, replayable: false };

/** As much of a question as keeps its room until the module has read it. */
function outlineOf({ ask = "", options, guess, veil, then, answer }: Attributes): QuestionStatus | undefined {
  const form = options ? "options" : guess || veil || then || answer ? "reveal" : "text";
  if (!ask && form === "text") return undefined;
  const blank = { correct: 0, label: "", typed: "", guessed: "", ...NO_REPLY };
  return { ...blank, phase: "asking", form, ask, options: splitBars(options) };
}

export class Question {
  /** At the foot of the card, for an exercise. */
  readonly extra = make("div", { className: "question-extra" });
  /** Lies over the part of the drawing that a reveal must have in sight. */
  readonly marker = make("div", { className: "marker" });
  readonly #card = new Card({
    guess: (input) => this.#act("figure.guess", input),
    reveal: (option) => this.#reveal(option),
    showPlot: () => this.#scrollTo(this.#focusOfReveal()),
    askAgain: () => this.#press("figure.askAgain", {}),
  });
  readonly element = this.#card.element;
  readonly #figure: AskingFigure;
  #ours = false;
  #layout: Layout | undefined;
  #trial: Trial | undefined;
  /** The question that `#status` is about, as text to compare. */
  #posed = "";
  #posedIn: symbol | undefined;
  /** The last that the module said. It outlasts the module's figure, so that a guess does too. */
  #status: QuestionStatus | undefined;

  constructor(figure: AskingFigure) {
    this.#figure = figure;
    this.element.append(this.extra, make("slot", { name: "foot" }));
    this.#card.steps.onslotchange = () => this.#show();
    new MutationObserver(() => this.#show()).observe(this.extra, { childList: true });
    new ResizeObserver(() => this.#pin()).observe(this.element);
    keepKeys(this.element);
    this.element.hidden = true;
  }

  /** Whether it is the lesson's own. Links then leave it out, and the page keeps its room until the figure is live. */
  get ours(): boolean {
    return this.#ours;
  }

  set ours(ours: boolean) {
    this.element.classList.toggle("ours", (this.#ours = ours));
    this.#show();
  }

  get status(): QuestionStatus | undefined {
    return this.#status;
  }

  get trying(): boolean {
    return this.#trial !== undefined;
  }

  /** The settings from which a draft that is being tried began. */
  get trialStart(): string | undefined {
    return this.#trial?.start;
  }

  /** The element's attributes, or those of a draft that is being tried. */
  get attributes(): Attributes {
    return this.#trial?.attributes ?? attributesOf(this.#figure.host);
  }

  /** What the reader has added to the element's question by guessing, or taken away by asking again. */
  get progress(): Attributes {
    return this.#trial?.resume ?? this.#progressSoFar;
  }

  get #progressSoFar(): Attributes {
    if (!this.#status || this.#posed !== JSON.stringify(questionIn(this.attributes))) return {};
    const { guessed, before } = this.#status;
    return before ? { guessed, before } : { guessed };
  }

  /** Asks the element's question anew, even if it is the same one, in place of any draft. */
  startAfresh(): void {
    this.#trial?.stop(false);
    this.#trial = undefined;
    this.#posed = "";
    this.#figure.attributesChanged();
  }

  /** Gives the module the question, unless it has it already. */
  pose(progress = this.#progressSoFar): void {
    const { model, started } = this.#figure;
    const attributes = { ...this.attributes, ...progress };
    const posed = JSON.stringify(questionIn(this.attributes));
    if (!started) {
      if (posed !== this.#posed) this.#status = undefined;
      return this.#show();
    }
    // There is nothing to guess at, or to answer from, until a figure has its file.
    if (awaitedFile(model.status)) return;
    if (posed === this.#posed && this.#posedIn === model.opening) return;
    this.#posed = posed;
    this.#posedIn = model.opening;
    this.#figure.attempt(() => model.change("figure.ask", { attributes }));
    this.#show();
  }

  /** Shows a teacher's draft as a student would get it. `stop` is called when that ends. */
  tryOut(attributes: Attributes, stop: Trial["stop"]): void {
    this.#switchTo({ attributes, stop, start: this.#figure.model.status?.settings ?? "", resume: this.progress }, {});
    this.element.scrollIntoView({ block: "nearest" });
    this.#card.focus();
  }

  stopTrying(): void {
    const trial = this.#trial;
    // Its student's ID must not set the seed of the state that comes back.
    this.#trial = undefined;
    trial?.stop(true);
    if (trial) this.#switchTo(undefined, trial.resume);
  }

  #switchTo(trial: Trial | undefined, progress: Attributes): void {
    this.#trial = trial;
    this.#posed = "";
    this.#figure.hide();
    this.pose(progress);
    this.#figure.attributesChanged();
  }

  /** Has a screen reader read the question, and Tab carry on from it. */
  focus(): void {
    this.#card.focusQuestion();
  }

  /** Takes in the figure's status. */
  update(): void {
    const [last, status] = [this.#status, this.#figure.model.status?.question];
    // A figure that has just been opened again has yet to be given its question.
    if (this.#posedIn !== this.#figure.model.opening || JSON.stringify(status) === JSON.stringify(last)) return;
    this.#status = status;
    this.#show();
    if (last?.phase === "revealing" && status?.phase === "answered") this.#keepInSight();
    if (!this.trying && (status?.phase !== last?.phase || status?.complete !== last?.complete)) {
      fire(this.#figure.host, "question");
    }
  }

  laidOut(layout: Layout): void {
    this.#layout = layout;
    this.#card.inputs.showSliders(layout.guessSliders);
  }

  /** The most that the card of this question needs at this width, with its options or its longest reply. */
  heightAt(width: number, attributes: Attributes): number {
    const { question } = this.#figure.model.call("figure.checkQuestion", {
      attributes: { ...attributes, guessed: "" },
    });
    if (!question) return this.extra.offsetHeight;
    const longest = (texts: string[]): string => texts.reduce((a, b) => (b.length > a.length ? b : a), "");
    const option = longest(question.options) || "0.000";
    const reply = {
      verdict: `Not quite. The answer is “${option}”, and you said “${option}”.`,
      why: longest(splitBars(attributes.why)),
      answer: attributes.answer ?? "",
    };
    const card = new Card();
    card.source.textContent = sourceOfWords();
    card.element.style.cssText = `position: absolute; visibility: hidden; width: ${width}px; padding-inline: clamp(14px, ${0.03 * width}px, 24px)`;
    this.element.after(card.element);
    card.show(question);
    card.show({ ...question, ...reply, phase: "answered", complete: true, replayable: true });
    // Rounded up, since a frame that is a fraction of a pixel short scrolls.
    const height = Math.ceil(parseFloat(getComputedStyle(card.element).height) || 0);
    card.element.remove();
    return height + this.extra.offsetHeight;
  }

  /** A card for paper, with both the options and the answer. */
  printed(question: QuestionStatus): HTMLElement {
    const card = new Card();
    card.source.textContent = sourceOfWords();
    card.show(question);
    if (question.form === "options") card.element.querySelector(".question-options")?.removeAttribute("hidden");
    return card.element;
  }

  #show(): void {
    const { started } = this.#figure;
    const question = started ? this.#status : (this.#status ?? outlineOf(this.attributes));
    const card = this.#card;
    card.show(question, !started);
    if (this.#trial) card.source.replaceChildren(button("Stop trying", () => this.stopTrying()));
    else card.source.textContent = this.#ours || !question ? "" : sourceOfWords();
    card.source.hidden = !card.source.hasChildNodes();
    card.steps.hidden = this.trying;
    this.element.hidden = !(
      question ||
      this.#trial ||
      this.extra.hasChildNodes() ||
      card.steps.assignedNodes().length > 0
    );
  }

  #pin(): void {
    const { element } = this;
    const pinned = this.#status !== undefined && element.offsetHeight <= MOST_PINNED * windowOf(element).innerHeight;
    element.classList.toggle("pinned", pinned);
    element.parentElement?.style.setProperty("--pinned", `${pinned ? element.offsetHeight : 0}px`);
  }

  #reveal(option?: number): void {
    // It depends on the veil, which is about to lift.
    const focus = this.#focusOfReveal();
    if (this.#press("figure.reveal", { option })) this.#scrollTo(focus);
  }

  #focusOfReveal(): Rect | undefined {
    return this.#figure.attempt(() => this.#figure.model.call("figure.revealFocus"));
  }

  #scrollTo(focus: Rect | undefined): void {
    if (!focus || !this.#layout) return;
    place(this.marker, focus, this.#layout);
    this.#scrollToMarker();
  }

  #scrollToMarker(): void {
    this.marker.scrollIntoView({ block: "nearest", behavior: reducedMotion() ? "instant" : "smooth" });
  }

  /** The reply may be taller than its room, and push down what it is about. A reader who has scrolled on is let be. */
  #keepInSight(): void {
    const { top, bottom } = this.marker.getBoundingClientRect();
    if (top < 0 || top === bottom || framed()) return;
    this.#pin();
    if (this.element.getBoundingClientRect().bottom < windowOf(this.element).innerHeight) this.#scrollToMarker();
  }

  #act<Name extends Action>(name: Name, args: FigureCalls[Name][0]): boolean {
    const figure = this.#figure;
    // A complaint about one guess must not outlast the next.
    figure.notice.show([]);
    return figure.attempt(() => figure.model.change<Action>(name, args)) !== undefined;
  }

  /** For a button that then goes away. */
  #press<Name extends Action>(name: Name, args: FigureCalls[Name][0]): boolean {
    const byKeyboard = this.element.querySelector(":focus-visible") !== null;
    if (!this.#act(name, args)) return false;
    if (framed() && !byKeyboard) returnFocusToHost();
    else this.#card.focus();
    return true;
  }
}

/** Our own pages get a question that is not ours only from a link. */
function sourceOfWords(): string {
  return document.documentElement.dataset.reglab
    ? "Written by the author of this link"
    : "Written by the author of this page";
}
