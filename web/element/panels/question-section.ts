// The part of Share in which a teacher writes a question, and tries it.
import type { Attributes } from "../attributes.ts";
import { button, make, row } from "../dom.ts";
import { GoalRows } from "../exercise/goal-rows.ts";
import { lookOf, lookWith, settingsBeyond, type LinkChanges, type LinkedFigure } from "../links.ts";
import type { Feedback } from "../notice.ts";
import { select, tickBoxes, type Option } from "./options-row.ts";
import type { Panel } from "./panel.ts";
import { attributesFrom, blankOption, BY_OPTION, draftOf, MOST_OPTIONS, type Draft } from "./question-draft.ts";

export interface AuthoredFigure extends LinkedFigure, Pick<Feedback, "attempt"> {
  readonly question: LinkedFigure["question"] & {
    readonly trying: boolean;
    tryOut(attributes: Attributes, stop: (byReader: boolean) => void): void;
    stopTrying(): void;
  };
}

/** A draft lasts as long as the panel's other choices do. */
const drafts = new WeakMap<LinkChanges, Draft>();

export class QuestionSection implements Panel {
  readonly element = make(
    "details",
    { className: "authoring" },
    make("summary", {}, "Ask a question, or set homework"),
  );
  readonly #figure: AuthoredFigure;
  readonly #choices: LinkChanges;
  readonly #refreshLinks: () => void;
  readonly #draft: Draft;
  readonly #options = make("div", { className: "option-list" });
  readonly #optionsRow = row("Options", this.#options);
  readonly #then = make("p", { "aria-live": "polite" });
  readonly #record = button("", () => this.#toggleRecording());
  readonly #try = button("", () => this.#toggleTrying());
  readonly #goalRows: GoalRows;
  readonly #guessRows = make("div", { className: "embedding" });
  readonly #problems = make("p", { className: "remark", role: "status" });

  constructor(figure: AuthoredFigure, choices: LinkChanges, refreshLinks: () => void) {
    this.#figure = figure;
    this.#choices = choices;
    this.#refreshLinks = refreshLinks;
    const draft = (this.#draft = drafts.get(choices) ?? draftOf(lookOf(figure)));
    drafts.set(choices, draft);
    const parts = figure.model.call("figure.parts");
    const guesses = figure.model
      .call("figure.guessable")
      .map(([key, label, form]): Option => [key, form === "sketch" ? `Sketch: ${label}` : `Guess a value: ${label}`]);
    const ways: Option[] = [[BY_OPTION, "Choose an option"], ...guesses, ["", "Only think, and press “Reveal”"]];
    const veils = (title: string, options: Option[]): HTMLElement =>
      tickBoxes(
        title,
        options,
        () => draft.veil,
        (veil) => this.#edit({ veil }),
      );
    const answer = this.#field("textarea", "Answer", draft, "answer", "What students read afterwards");
    const insert = select("Insert a number", [["", "Insert a number…"], ...parts.readouts], "", (key) => {
      answer.setRangeText(`{${key}}`, answer.selectionStart ?? 0, answer.selectionEnd ?? 0, "end");
      insert.value = "";
      answer.focus();
      this.#edit({ answer: answer.value });
    });
    this.element.open = draft.open;
    this.element.ontoggle = () => {
      draft.open = this.element.open;
      this.#goalRows.refresh();
    };
    this.#goalRows = new GoalRows(figure, choices, () => this.#edit());
    this.#guessRows.append(
      row(
        "Students",
        select("How students answer", ways, draft.guess, (guess) => this.#edit({ guess })),
      ),
      this.#optionsRow,
      veils("Veil layers", parts.layers),
      veils("Veil readouts", parts.readouts),
      row("Then show", this.#record, this.#then),
      row("Answer", answer, insert),
    );
    this.element.append(
      make(
        "div",
        { className: "embedding" },
        row("Question", this.#field("textarea", "Question", draft, "ask", "It is asked about the figure as it is now")),
        this.#goalRows.element,
        this.#guessRows,
        this.#problems,
        row("Check it", this.#try),
      ),
    );
    this.#listOptions();
  }

  refresh(): void {
    const draft = this.#draft;
    const choices = this.#choices;
    const { model, question } = this.#figure;
    if (draft.recording) {
      draft.then = settingsBeyond(model.status?.settings ?? "", choices.settings?.split("&") ?? []);
      this.#publish();
    }
    this.#goalRows.refresh();
    const { goal, options, guess, veil, answer } = lookWith(this.#figure, choices);
    this.#guessRows.hidden = Boolean(goal) && !(options || guess || veil || answer || draft.then || draft.recording);
    this.#optionsRow.hidden = draft.guess !== BY_OPTION;
    this.#record.textContent = draft.recording ? "Reveal this state" : "Set the state to reveal";
    this.#try.textContent = question.trying ? "Stop trying" : "Try it as a student";
    const state = draft.then.replaceAll("&", ", ");
    const then = draft.recording
      ? "Move the figure to where the reveal should end. Then press this button again."
      : state
        ? `The figure moves to: ${state}`
        : "The figure stays as it is.";
    const { notices } = model.call("figure.checkQuestion", { attributes: attributesFrom(draft) });
    // Even the same words, written again, would be spoken again.
    for (const [line, text] of [[this.#then, then] as const, [this.#problems, notices.join(" ")] as const]) {
      if (line.textContent !== text) line.textContent = text;
    }
  }

  #field<Key extends string>(
    tag: "input" | "textarea",
    label: string,
    holder: Record<Key, string>,
    key: Key,
    placeholder = label,
  ): HTMLInputElement | HTMLTextAreaElement {
    const field = tag === "input" ? make(tag, { type: "text" }) : make(tag, { rows: 2 });
    field.oninput = () => {
      holder[key] = field.value;
      this.#edit();
    };
    return Object.assign(field, { ariaLabel: label, placeholder, value: holder[key], dir: "auto" });
  }

  #listOptions(): void {
    const { options } = this.#draft;
    const lines = options.map((option, at) => {
      const right = make("input", { type: "checkbox", checked: option.right, ariaLabel: `Option ${at + 1} is right` });
      // Tick boxes, and not radio buttons, so that a poll can have no right answer.
      right.onchange = () => {
        for (const each of options) each.right = each === option && right.checked;
        this.#options
          .querySelectorAll("label input")
          .forEach((box) => box !== right && Object.assign(box, { checked: false }));
        this.#edit();
      };
      const text = this.#field("input", `Option ${at + 1}`, option, "text");
      const why = this.#field("input", `Reply to option ${at + 1}`, option, "why", "Why it is right, or why it tempts");
      return make("div", {}, text, why, make("label", {}, right, "Right"));
    });
    const add = button("Add an option", () => {
      options.push(blankOption());
      this.#listOptions();
      this.#options.children[options.length - 1]?.querySelector("input")?.focus();
    });
    this.#options.replaceChildren(...lines, ...(options.length < MOST_OPTIONS ? [add] : []));
  }

  #edit(changes: Partial<Draft> = {}): void {
    Object.assign(this.#draft, changes);
    this.#takeOver();
    this.#refreshLinks();
  }

  /** Makes the draft what links say, and takes the figure out of any answer that it is showing. */
  #takeOver(): void {
    const { question, model } = this.#figure;
    question.stopTrying();
    if (lookOf(this.#figure).guessed) this.#figure.attempt(() => model.change("figure.askAgain"));
    this.#publish();
  }

  #publish(): void {
    const attributes = attributesFrom(this.#draft);
    // A question with a right answer is about one state, so its reveal undoes whatever a student changed meanwhile.
    Object.assign(this.#choices, attributes, { asked: attributes.correct || attributes.then || attributes.answer });
  }

  /** Keeps links at the present state while the figure goes elsewhere. */
  #pinStart(): void {
    this.#choices.settings = this.#figure.model.status?.settings;
  }

  #returnToStart(): void {
    const { settings } = this.#choices;
    delete this.#choices.settings;
    this.#draft.recording = false;
    if (settings) this.#figure.attempt(() => this.#figure.model.change("figure.restate", { settings }));
  }

  #toggleRecording(): void {
    this.refresh();
    if (this.#draft.recording) {
      this.#returnToStart();
    } else {
      this.#takeOver();
      this.#pinStart();
      this.#draft.recording = true;
    }
    this.#refreshLinks();
  }

  #toggleTrying(): void {
    const figure = this.#figure;
    if (figure.question.trying) return this.#edit();
    if (this.#draft.recording) this.#toggleRecording();
    this.#takeOver();
    this.#pinStart();
    figure.question.tryOut(lookWith(figure, this.#choices), (byReader) => {
      // Otherwise the page has given the figure something else to show.
      if (!byReader) return void delete this.#choices.settings;
      this.#returnToStart();
      if (!this.element.matches(":focus-within")) this.#try.focus();
    });
    this.#refreshLinks();
  }
}
