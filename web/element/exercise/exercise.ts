// The student's side of a task, at the foot of the figure's card: their ID, "not yet" or "done", and handing in.
import { awaitedFile } from "../../bridge/table-file.ts";
import type { Attributes, Source } from "../../bridge/types.ts";
import { button, copy, copyField, fire, make, messageOf } from "../dom.ts";
import { embedLink, TABLE_TOO_LARGE, type LinkedFigure } from "../links.ts";
import type { Feedback } from "../notice.ts";
import { taskOf } from "./task.ts";

/** The verdict keeps up with a drag, but is spoken only once the figure has come to rest. */
const JUDGE_MILLISECONDS = 80;
const SPEAK_MILLISECONDS = 700;
/** Of the verdict's row, and of the ID's. See exercise.css. */
const ROW_HEIGHT = 52;

export interface ExerciseFigure extends LinkedFigure, Feedback {
  readonly started: boolean;
  readonly attributes: Attributes;
  readonly history: { readonly initial: Source };
  readonly question: LinkedFigure["question"] & { readonly extra: HTMLElement; readonly trialStart?: string };
  attributesChanged(): void;
}

export class Exercise {
  readonly #id = make("input", { type: "text", autocomplete: "off", spellcheck: false, maxLength: 60 });
  readonly #idRow = make("div", { className: "student" });
  readonly #verdict = make("p", { className: "verdict" });
  readonly #spoken = make("p", { className: "spoken", role: "status" });
  readonly #handIn = button("Hand in", () => this.#figure.attemptSlowly(() => this.#giveLink()));
  readonly #advice = make("p", { role: "status" });
  readonly #link = copyField("input", "Your link");
  readonly #handed = make("div", { className: "handed", hidden: true }, this.#advice, this.#link);
  readonly #element = make(
    "div",
    { className: "exercise" },
    this.#idRow,
    this.#verdict,
    this.#handIn,
    this.#handed,
    this.#spoken,
  );
  readonly #figure: ExerciseFigure;
  /** The seed as the student's ID last set it. */
  #seed: string | null = null;
  #judging: ReturnType<typeof setTimeout> | undefined;
  #speaking: ReturnType<typeof setTimeout> | undefined;

  constructor(figure: ExerciseFigure) {
    this.#figure = figure;
    const take = (): void => this.#takeId();
    this.#id.onchange = take;
    this.#id.onkeydown = ({ key }) => void (key === "Enter" && take());
    this.#idRow.append(make("label", {}, "Your student ID", this.#id), button("Use this ID", take));
  }

  /** Takes in the figure's attributes. */
  configure(): void {
    const figure = this.#figure;
    const { attributes, model, question } = figure;
    const wanted = Boolean(attributes.goal || attributes.personal || attributes.student);
    if (!figure.started || !(wanted || this.#element.parentNode)) return;
    const { goal, personal } = taskOf(attributes);
    this.#element.hidden = !goal && !personal;
    this.#idRow.hidden = !personal;
    this.#id.value = attributes.student ?? "";
    if (!wanted) this.#element.remove();
    else if (!this.#element.parentNode) question.extra.append(this.#element);
    this.#seed = null;
    figure.attempt(() => model.change("homework.take", { attributes }));
    if (attributes.student) this.#seed = this.#presentSeed();
    this.#handed.hidden = true;
    this.#judge();
  }

  /** The height that it would add to the card under these attributes, in the narrowest of wide layouts. */
  roomFor(attributes: Attributes): number {
    const { goal, personal } = taskOf(attributes);
    return this.#element.parentNode ? 0 : ROW_HEIGHT * (personal ? 2 : goal ? 1 : 0);
  }

  /** Takes in the figure's status. */
  update(stateChanged: boolean): void {
    if (!this.#element.parentNode) return;
    // Reset, Undo and a preset file may each bring back a seed that is not the student's.
    if (this.#seed !== null && this.#seed !== this.#presentSeed()) return this.configure();
    // The row stays, since the controls beneath it must not move in the middle of a drag.
    if (stateChanged && this.#link.value) {
      this.#link.value = "";
      this.#advice.textContent = "The figure has changed. Press Hand in again for a new link.";
    }
    if (this.#judging) return;
    this.#judging = setTimeout(() => {
      this.#judging = undefined;
      this.#judge();
    }, JUDGE_MILLISECONDS);
  }

  /** Whether the task is a teacher's draft, whose attributes are not the element's. */
  get #trying(): boolean {
    return this.#figure.question.trialStart !== undefined;
  }

  #presentSeed(): string | null {
    return new URLSearchParams(this.#figure.model.status?.settings).get("seed");
  }

  #takeId(): void {
    const figure = this.#figure;
    const student = this.#id.value.trim();
    if (student === (figure.attributes.student ?? "")) return;
    figure.notice.show([]);
    if (this.#trying) figure.attributes.student = student;
    else figure.host.setAttribute("student", student);
    figure.attributesChanged();
    fire(figure.host, "question");
  }

  #judge(): void {
    const { model, attributes, history, question, started } = this.#figure;
    const task = taskOf(attributes);
    const { student = "" } = attributes;
    if (!started) return;
    if (task.personal && !student) return this.#say("", "Type your ID to begin. Your work is marked under it.");
    if (!task.goal) return this.#say("", "");
    if (model.status?.busy || model.status?.playing || awaitedFile(model.status))
      return this.#say("Not yet.", "The figure is still working.");
    try {
      const start = question.trialStart ?? (history.initial as { settings: string }).settings;
      const { passed, allowed, reason } = model.call("homework.judge", {
        ...task,
        start,
        draft: this.#trying,
        student,
        forStudent: true,
      });
      this.#say(passed ? "Done." : "Not yet.", allowed ? reason : `${reason} Press Undo or Reset.`, passed);
    } catch (error) {
      this.#say("", messageOf(error));
    }
  }

  #say(verdict: string, reason: string, done = false): void {
    const whole = `${verdict} ${reason}`;
    if (this.#verdict.textContent === whole) return;
    const first = this.#verdict.textContent === "";
    this.#element.classList.toggle("done", done);
    this.#verdict.replaceChildren(make("b", {}, verdict), " ", reason);
    clearTimeout(this.#speaking);
    if (!first) this.#speaking = setTimeout(() => (this.#spoken.textContent = whole), SPEAK_MILLISECONDS);
  }

  async #giveLink(): Promise<void> {
    const figure = this.#figure;
    this.#takeId();
    const { attributes } = figure;
    const { goal, personal } = taskOf(attributes);
    if (personal && !attributes.student) return this.#id.focus();
    await figure.model.settled();
    const written = embedLink(figure, this.#trying ? { ...attributes, settings: undefined } : {});
    if (written.table === "too large") throw new Error(TABLE_TOO_LARGE);
    this.#judge();
    this.#link.value = written.link;
    const copied = await copy(written.link, this.#handIn);
    const warning = goal && !this.#element.classList.contains("done") ? "This link does not meet the goal yet. " : "";
    this.#handed.hidden = false;
    this.#advice.textContent =
      warning +
      (copied
        ? "Your link is copied. Paste it where your teacher asked for it."
        : "Copy this link, and paste it where your teacher asked for it.");
    if (!copied) this.#link.focus();
  }
}
