// The teacher's side of a task, in Share: its goal, what students may change, and whether they can get there.
import type { Task } from "../../bridge/homework-calls.ts";
import { awaitedFile } from "../../bridge/table-file.ts";
import { runInSlices, stepsOf } from "../../bridge/work.ts";
import { make, messageOf, row } from "../dom.ts";
import { beside, scriptAddress, type Engine } from "../engine.ts";
import { embedLink, lookWith, type LinkChanges, type LinkedFigure } from "../links.ts";
import { listWith, optionsRow, select, type Option } from "../panels/options-row.ts";
import type { Panel } from "../panels/panel.ts";
import { taskOf } from "./task.ts";

const TYPING_MILLISECONDS = 400;

export class GoalRows implements Panel {
  readonly element = make("div", { className: "embedding" });
  readonly #figure: LinkedFigure;
  readonly #choices: LinkChanges;
  readonly #edited: () => void;
  readonly #goal = make("input", {
    type: "text",
    className: "goal",
    ariaLabel: "Goal",
    placeholder: "For homework, such as error<0.2",
    spellcheck: false,
  });
  readonly #open: HTMLElement;
  readonly #report = make("p", { className: "goal-report", role: "status" });
  readonly #progress = make("progress", { ariaLabel: "Searching for a way to the goal", hidden: true });
  readonly #marking = make("a", { target: "_blank" }, "Open the marking page");
  readonly #markingRow = row(
    "Afterwards",
    make("p", {}, this.#marking, ", and give it the links that students hand in."),
  );
  /** The keys of what is hidden as soon as there is a goal, since it could make the goal easy. */
  readonly #risky: string[];
  #searched = "";
  #search = new AbortController();

  /** `edited` is called after each change to `choices`. */
  constructor(figure: LinkedFigure, choices: LinkChanges, edited: () => void) {
    this.#figure = figure;
    this.#choices = choices;
    this.#edited = edited;
    const { model } = figure;
    const { main, folded } = model.call("homework.controls", { goal: "", hidden: [], personal: false });
    this.#risky = [...folded.map(([key]) => key), ...(model.definition?.takesTable ? ["table"] : [])];
    this.#goal.value = this.#task.goal;
    this.#goal.oninput = () => this.#setGoal();

    const numbers = model.call("figure.guessable").filter(([, , form]) => form === "value");
    const options = numbers.map(([key, label]): Option => [key, label]);
    const insert = select("Add a readout to the goal", [["", "Pick a readout…"], ...options], "", (key) => {
      const now =
        model.call("figure.readouts")[key] ?? Number(model.call("figure.state", { withTable: false })[key] ?? 0);
      this.#goal.value = [this.#goal.value, `${key}<${Number(now.toPrecision(2))}`].filter(Boolean).join(",");
      insert.value = "";
      this.#goal.focus();
      this.#setGoal();
    });

    const personal = optionsRow(
      "Student ID",
      "checkbox",
      [["true", "Each student gets their own data"]],
      [String(this.#task.personal)],
    );
    personal.onchange = ({ target }) => this.#choose({ personal: (target as HTMLInputElement).checked ? "true" : "" });
    // `step` is not offered, since students can train for as long as any of its buttons is shown.
    this.#open = optionsRow(
      "Can change",
      "checkbox",
      [...main, ...folded].filter(([key]) => key !== "step"),
      [],
    );
    this.#open.onchange = ({ target }) => {
      const { value, checked } = target as HTMLInputElement;
      this.#choose({ hide: listWith(this.#task.hidden, value, !checked) });
    };
    this.element.append(
      row("Goal", this.#goal, insert),
      personal,
      this.#open,
      this.#report,
      this.#progress,
      this.#markingRow,
    );
  }

  /** Nothing is searched while its section is closed, or while a draft is being tried. */
  refresh(): void {
    const task = this.#task;
    const { model } = this.#figure;
    const written = embedLink(this.#figure, this.#choices);
    this.#open.hidden = this.#report.hidden = !task.goal;
    // The offline lesson has no mark.html beside it.
    this.#markingRow.hidden = !task.goal || !scriptAddress || written.table === "too large";
    if ("link" in written) this.#marking.href = beside(`mark.html${new URL(written.link).hash}`);
    for (const box of this.#open.querySelectorAll("input")) box.checked = !task.hidden.includes(box.value);

    const searched = JSON.stringify([task, model.status?.settings, model.status?.attached]);
    if (searched === this.#searched || this.#choices.settings || !this.element.closest("[open]")) return;
    this.#searched = searched;
    this.#search.abort();
    const { signal } = (this.#search = new AbortController());
    this.#tell("", true);
    if (!task.goal || awaitedFile(model.status)) return;
    setTimeout(
      () => this.#searchFor(task, signal).catch((error) => signal.aborted || this.#tell(messageOf(error), false)),
      TYPING_MILLISECONDS,
    );
  }

  get #task(): Task {
    return taskOf(lookWith(this.#figure, this.#choices));
  }

  #choose(changes: LinkChanges): void {
    Object.assign(this.#choices, changes, { student: "" });
    this.#edited();
  }

  #setGoal(): void {
    const { goal, hidden } = this.#task;
    const typed = this.#goal.value.trim();
    const others = hidden.filter((key) => !this.#risky.includes(key));
    const hide = Boolean(goal) === Boolean(typed) ? hidden : typed ? [...others, ...this.#risky] : others;
    this.#choose({ goal: typed, hide: hide.join(",") });
  }

  async #searchFor(task: Task, signal: AbortSignal): Promise<void> {
    const { model } = this.#figure;
    await model.settled();
    if (signal.aborted || !this.element.isConnected) return;
    // This throws if the task is faulty, before any search begins.
    model.call("homework.controls", task);
    const onProgress = (share: number): void => {
      if (!this.element.isConnected) this.#search.abort();
      Object.assign(this.#progress, { hidden: signal.aborted, value: share });
    };
    let text = "";
    const search = stepsOf((model.engine as Engine).call, model.call("homework.reach", task), (part) => (text += part));
    await runInSlices(search, { onProgress, signal });
    const { report, fine } = JSON.parse(text) as { report: string; fine: boolean };
    if (!signal.aborted) this.#tell(report, fine);
  }

  #tell(report: string, fine: boolean): void {
    this.#progress.hidden = true;
    this.#report.textContent = report;
    this.#report.dataset.fine = String(fine);
  }
}
