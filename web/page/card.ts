// One figure of the lesson with its questions: which is on show, what was guessed, and whether the reader has changed it.
import type { Controller } from "../element/controller.ts";
import { make } from "../element/dom.ts";
import { prefixOf } from "../element/links.ts";
import { joinSettings, posed, type CardData, type Setup } from "./card-data.ts";
import { Stepper, type Result } from "./stepper.ts";

/** What survives a reload. */
export interface Progress {
  /** The question on show, or null for the whole figure. */
  at: number | null;
  /** The reader's guess at each question. */
  guesses: (string | undefined)[];
  /** How each question went the first time. */
  results: (Result | undefined)[];
  /** Of this try at a test. */
  seed?: number;
}

export const withoutQuestion = (progress: Progress): Progress => ({ ...progress, at: null });

function resultOf(right: boolean | undefined): Result {
  if (right === undefined) return "answered";
  return right ? "right" : "wrong";
}

export class Card {
  readonly figure: Controller;
  /** What names it in a link. */
  readonly prefix: string;
  progress: Progress;
  /** Its settings in the link that the reader opened, if that named it. */
  opened: string | undefined;
  readonly #data: CardData;
  readonly #stepper: Stepper | undefined;
  readonly #score = make("p", { className: "score", slot: "foot", role: "status" });
  readonly #moved: () => void;
  /** Of the last state that the page gave the figure. */
  #givenRevision: number | undefined;
  #revealing = false;

  /** `moved` is called when the reader makes progress. */
  constructor(figure: Controller, moved: () => void) {
    const { host } = figure;
    this.figure = figure;
    this.prefix = prefixOf(figure);
    this.#moved = moved;
    this.#data = JSON.parse(host.parentElement?.querySelector("script")?.text ?? "") as CardData;
    this.progress = this.#fresh();
    figure.question.ours = true;
    if (this.#data.questions.length > 0) this.#stepper = new Stepper(host, (at) => void this.#go(at));
    if (this.isTest) host.append(this.#score);
    host.addEventListener("question", () => this.#noteGuess());
    host.addEventListener("change", () => {
      if (!this.#revealing && figure.model.status?.revision !== this.#givenRevision) this.markGiven(false);
    });
  }

  get isTest(): boolean {
    return this.#data.seeds !== undefined;
  }

  /** The state that the page gives the figure at this point. */
  get settings(): string {
    const { state, attributes } = this.#setup;
    return joinSettings(state, this.#guessed && attributes.then);
  }

  /** A link's settings, on top of those that make another appearance of a figure what it is. */
  fromLink(settings: string): string {
    const { name, state } = this.#data.whole;
    return this.prefix === name ? settings : joinSettings(state, settings);
  }

  /** Goes to this point. `load` may give the figure another state than the page would. */
  async show(progress: Progress, load = (): void | Promise<void> => this.#give()): Promise<void> {
    this.progress = progress;
    this.#revealing = false;
    const { figure } = this;
    const { name, state, attributes } = this.#setup;
    figure.history.opened = progress.at === null ? (this.opened ?? state) : state;
    figure.host.setAttribute("name", name);
    // A question makes sense only in its own state, so the last one goes first and this one comes last.
    figure.configure({ hide: attributes.hide });
    await load();
    figure.configure({ ...attributes, guessed: this.#guessed });
    this.#showProgress();
  }

  /** Takes any question out of the way, and leaves the state alone if the reader or a link has set it. */
  async showWhole(): Promise<void> {
    if (this.progress.at === null) return;
    await this.show(withoutQuestion(this.progress), "given" in this.figure.host.dataset ? undefined : () => undefined);
  }

  /** Says whether the present state is the page's. Links and the address carry only one that is not. */
  markGiven(given: boolean): void {
    this.#givenRevision = this.figure.model.status?.revision;
    this.figure.host.toggleAttribute("data-given", given);
  }

  get #guessed(): string | undefined {
    const { at, guesses } = this.progress;
    return at === null ? undefined : guesses[at];
  }

  get #setup(): Setup {
    const { at, seed } = this.progress;
    const question = at === null ? undefined : this.#data.questions[at];
    return question ? posed(question, seed) : this.#data.whole;
  }

  #fresh(): Progress {
    const { questions, seeds } = this.#data;
    const seed = seeds && seeds[0] + Math.floor(Math.random() * (seeds[1] - seeds[0] + 1));
    return { at: questions.length > 0 ? 0 : null, guesses: [], results: [], seed };
  }

  #give(): void {
    this.figure.history.load({ settings: this.settings });
    this.markGiven(true);
  }

  /** Goes to a question, as the reader left it. With none, the figure is shown whole, or a test starts again. */
  async #go(at: number | null): Promise<void> {
    const { figure } = this;
    if (at !== null) await this.show({ ...this.progress, at });
    else await (this.isTest ? this.show(this.#fresh()) : this.showWhole());
    await figure.start();
    figure.draw();
    figure.host.scrollIntoView({ block: "start" });
    if (this.progress.at === null) this.#stepper?.focus();
    else figure.question.focus();
    this.#moved();
  }

  #noteGuess(): void {
    const { status } = this.figure.question;
    const { at } = this.progress;
    if (at === null || !status) return;
    const guessed = status.guessed || undefined;
    // A reveal, and asking again, each bring a state of the page's own.
    if (this.#revealing || guessed !== this.#guessed) this.markGiven(true);
    this.#revealing = status.phase === "revealing";
    const [guesses, results] = [[...this.progress.guesses], [...this.progress.results]];
    guesses[at] = guessed;
    if (status.phase === "answered") results[at] ??= resultOf(status.right);
    this.progress = { ...this.progress, guesses, results };
    this.#showProgress();
    this.#moved();
  }

  #showProgress(): void {
    const { at, results } = this.progress;
    const count = this.#data.questions.length;
    this.#stepper?.show({ at, results, isTest: this.isTest });
    const done = results.filter(Boolean).length === count;
    const right = results.filter((result) => result === "right").length;
    this.#score.textContent = done ? `You got ${right} of ${count} right at the first try.` : "";
    const takeaway = this.figure.host.closest("section")?.querySelector<HTMLDetailsElement>(".takeaway");
    if (takeaway && (at === null || done)) takeaway.open = true;
  }
}
