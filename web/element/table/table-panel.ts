// Takes a reader's table by drop, pick or paste. What they ask for is a draft until it can be fitted, so the figure
// keeps its last good table while they mend a new one.
import type { StepOptions, TableHandle } from "../../bridge/table-reader.ts";
import { awaitedFile, namedFile } from "../../bridge/table-file.ts";
import { CHOICES, type Choices, type Understanding } from "../../bridge/table-types.ts";
import { button, make, messageOf } from "../dom.ts";
import type { StateHistory } from "../history.ts";
import { hiddenKeys, tablePanelHeight } from "../metrics.ts";
import type { Model } from "../model.ts";
import type { Feedback } from "../notice.ts";
import { holdsOwnTable } from "./data-file.ts";
import { FormatFields } from "./table-format.ts";
import { TableView } from "./table-view.ts";

/** Quicker work shows no progress, which would only flicker. */
const PATIENCE_MILLISECONDS = 150;
/** The share of the bar that reading takes, before fitting. */
const READING_SHARE = 0.6;
/** A longer paste would hold up the page if it were put in a text box. */
const MOST_EDITABLE_CHARACTERS = 100_000;

export interface TableFigure extends Feedback {
  readonly model: Pick<Model, "definition" | "status" | "call" | "change" | "settled">;
  readonly started: boolean;
  readonly hideList: string;
  readonly unfolded: boolean;
  readonly history: Pick<StateHistory, "openPresetFile">;
  readTable(source: File | string, options: StepOptions): Promise<TableHandle>;
}

interface Draft {
  values: Choices;
  table?: TableHandle;
}

function summaryOf(title: string, { rows, features, feature, targetName, positive }: Understanding): string {
  const [rowCount, featureCount] = [rows, features].map((count) => count.toLocaleString("en-GB"));
  if (feature !== undefined) return `${title}: ${rowCount} rows, ${targetName} against ${feature}`;
  const target = positive ? `${targetName} = ${positive}` : targetName;
  return `${title}: ${rowCount} ${rows === 1 ? "row" : "rows"}, ${featureCount} ${features === 1 ? "feature" : "features"}, target ${target}`;
}

export class TablePanel {
  readonly element = make("div", { className: "table-panel", role: "group", ariaLabel: "Table", hidden: true });
  readonly #figure: TableFigure;
  readonly #summary = make("strong");
  readonly #hint = make("span", {}, "Drop a CSV file here. It stays on your device.");
  readonly #progress = make("progress", { ariaLabel: "Reading and fitting", hidden: true });
  readonly #picker = make("input", { type: "file", hidden: true });
  readonly #open = button("Open file", () => (this.#progress.hidden ? this.#picker.click() : this.#cancel()));
  readonly #paste = button("Paste", () => this.#showBox(this.#box.hidden === true));
  readonly #columns = button("Columns", () => {
    this.#showView(this.#view.element.hidden === true);
    this.#view.ask();
  });
  readonly #text = make("textarea", { ariaLabel: "Paste a table here", placeholder: "Paste a table here", rows: 3 });
  readonly #box = make("div", { className: "row", hidden: true }, this.#text);
  readonly #problem = make("p", { className: "remark", role: "alert" });
  readonly #view = new TableView(
    (choices) => this.#choose(choices),
    () => this.#describe(),
  );
  readonly #format = new FormatFields(() => void this.#read(true));
  readonly #head: HTMLElement;
  #draft: Draft = { values: {} };
  /** The file or text that was last given, for as long as it is the draft or the figure's table. */
  #source: File | string | undefined;
  /** Whether a new table is yet to ask what to predict. */
  #asking = false;
  #reading: AbortController | undefined;
  #describing: ReturnType<typeof setTimeout> | undefined;
  #workingSince: number | undefined;
  /** How much of the bar the current work began with. */
  #headStart = 0;
  /** The figure's table and choices, when they were last shown. */
  #shown = "";
  #width = 0;

  /** It takes what is dropped or pasted anywhere in `root`. */
  constructor(figure: TableFigure, root: HTMLElement) {
    this.#figure = figure;
    const words = make("p", {}, this.#summary, this.#hint, this.#progress);
    this.#head = make("div", { className: "head" }, words, this.#open, this.#paste, this.#columns, this.#picker);
    this.#box.append(button("Read", () => this.#take(this.#text.value)));
    const body = make("div", { className: "panel" }, this.#box, this.#problem, this.#view.element);
    body.append(this.#format.element);
    this.element.append(this.#head, body);
    this.#paste.ariaExpanded = this.#columns.ariaExpanded = "false";
    this.#picker.onchange = () => {
      this.#take(this.#picker.files?.[0]);
      this.#picker.value = "";
    };
    this.element.onkeydown = (event) => void (event.key.startsWith("Page") || event.stopPropagation());
    // An input can overtake a timer, and must not act on ticks that are out of date.
    for (const type of ["keydown", "pointerdown"])
      this.element.addEventListener(type, () => this.#describing && this.#describe(), { capture: true });
    this.#listen(root);
  }

  get fileName(): string {
    return typeof this.#source === "object" ? this.#source.name : "";
  }

  /** Takes in which figure this is, its width and what it hides. */
  restyle(width: number): void {
    this.#width = width;
    this.update();
  }

  /** Whether a figure that does not open on a table has reason to show this panel, with or without its "More". */
  needed(unfolded: boolean): boolean {
    const { status } = this.#figure.model;
    return unfolded || Boolean(status?.attached || namedFile(status));
  }

  /** Takes in the figure's status. */
  update(): void {
    const { model, hideList, unfolded } = this.#figure;
    const { status } = model;
    const inUse = Boolean(this.#reading || this.#draft.table || this.#problem.textContent);
    const height = tablePanelHeight(model.definition, this.#width, hideList, inUse || this.needed(unfolded));
    this.element.hidden = height === 0;
    this.#head.style.height = `${height}px`;
    if (!status || !model.definition?.takesTable) return;
    if (!this.#reading)
      this.#showProgress(status.busy ? this.#headStart + (1 - this.#headStart) * status.progress : -1);
    const settings = new URLSearchParams(status.settings);
    const choices = [...CHOICES, "data"].map((name) => settings.get(name));
    const key = JSON.stringify([status.attached, ...choices]);
    if (key === this.#shown) return;
    this.#shown = key;
    this.#discard();
    this.#describeSoon();
  }

  /** Forgets a table that is being read or mended. */
  close(): void {
    this.#reading?.abort();
    this.#discard();
    this.#forgetSource();
    this.#shown = "";
  }

  /** The table came from elsewhere, so a change of format must not read the last file again. */
  #forgetSource(): void {
    this.#source = undefined;
    this.#format.element.hidden = true;
  }

  #listen(root: HTMLElement): void {
    const takes = (data: DataTransfer | null): data is DataTransfer => {
      const { model, hideList } = this.#figure;
      return Boolean(
        model.definition?.takesTable && !hiddenKeys(hideList).includes("table") && data?.types.includes("Files"),
      );
    };
    root.addEventListener("dragover", (event) => {
      if (!takes(event.dataTransfer)) return;
      event.preventDefault();
      root.classList.add("dropping");
    });
    root.addEventListener("dragleave", () => root.classList.remove("dropping"));
    root.addEventListener("drop", (event) => {
      if (!takes(event.dataTransfer)) return;
      event.preventDefault();
      // A host such as a notebook would upload the file.
      event.stopPropagation();
      root.classList.remove("dropping");
      const { files } = event.dataTransfer;
      if (files.length === 1) return this.#take(files[0]);
      this.#problem.textContent = "Drop one file at a time.";
      this.update();
    });
    root.addEventListener("paste", (event) => {
      const typing = event.target !== this.#text && (event.target as Element).matches("textarea, [type=text]");
      if (this.element.hidden || typing) return;
      event.preventDefault();
      event.stopPropagation();
      // A spreadsheet copies a picture of its cells as well as their text.
      this.#take(event.clipboardData?.getData("text/plain") || event.clipboardData?.files[0]);
    });
  }

  #take(source: File | string | undefined): void {
    if (source === undefined) return;
    if (typeof source !== "string" && /\.json$/i.test(source.name))
      return void this.#figure.history.openPresetFile(source);
    this.#source = source;
    this.#format.reset();
    void this.#read(false);
  }

  /** `sameFile` if it is being read again in another format. */
  async #read(sameFile: boolean): Promise<void> {
    const source = this.#source ?? "";
    this.#reading?.abort();
    const { signal } = (this.#reading = new AbortController());
    const onProgress = (share: number): void => this.#showProgress(READING_SHARE * share);
    this.#problem.textContent = "";
    this.#format.element.hidden = false;
    this.update();
    try {
      const table = await this.#figure.readTable(source, { ...this.#format.format, signal, onProgress });
      if (signal.aborted) return table.release();
      const values = this.#figure.model.call("figure.lastingChoices", {
        ...this.#draftArguments(),
        next: table.id,
        sameFile,
      });
      this.#discard();
      this.#draft = { values, table };
      this.#view.page = 0;
      this.#headStart = READING_SHARE;
      if (this.#box.matches(":focus-within")) this.#columns.focus();
      this.#showBox(false);
      this.#showView(true);
      this.#choose({});
      this.#asking = !sameFile;
    } catch (error) {
      if (signal.aborted) return;
      this.#refuse(error);
      this.#format.element.open = true;
      if (typeof source === "string" && source.length <= MOST_EDITABLE_CHARACTERS) {
        this.#text.value = source;
        this.#showBox(true);
      }
      this.#problem.scrollIntoView({ block: "nearest" });
    } finally {
      if (this.#reading?.signal === signal) this.#reading = undefined;
      this.update();
    }
  }

  #choose(choices: Choices): void {
    const { model } = this.#figure;
    Object.assign(this.#draft.values, choices);
    try {
      model.change("figure.chooseTable", this.#draftArguments());
    } catch (error) {
      this.#refuse(error);
      return this.#describeSoon();
    }
    this.#discard();
    this.#shown = "";
    this.update();
    this.#figure.notice.show([]);
    this.#figure.speak();
    // The work goes on even if the figure is scrolled away. The figure tells of a failure itself.
    model.settled().catch(() => undefined);
  }

  #draftArguments(): { values: Choices; table?: number } {
    return { values: this.#draft.values, table: this.#draft.table?.id };
  }

  #refuse(error: unknown): void {
    this.#problem.textContent = `${messageOf(error)} The figure is unchanged.`;
  }

  #cancel(): void {
    if (this.#reading) return this.#reading.abort();
    this.#forgetSource();
    this.#figure.attempt(() => this.#figure.model.change("figure.cancel"));
  }

  #discard(): void {
    const { table } = this.#draft;
    this.#draft = { values: {} };
    this.#problem.textContent = "";
    table?.release();
  }

  /** For a large table, describing it and the change behind that would make one long task. */
  #describeSoon(): void {
    clearTimeout(this.#describing);
    this.#describing = setTimeout(() => this.#describe());
  }

  #describe(): void {
    clearTimeout(this.#describing);
    this.#describing = undefined;
    const { model } = this.#figure;
    if (!this.#figure.started) return;
    const { values, table } = this.#draft;
    const { status, definition } = model;
    const described = Boolean(table || status?.attached || (definition?.opensOnTable && !awaitedFile(status)));
    this.#columns.hidden = !described;
    if (!described) {
      this.#summary.textContent = "No table is open";
      this.#view.element.hidden = true;
      this.#columns.ariaExpanded = "false";
      return;
    }
    const understood = this.#figure.attempt(() =>
      model.call("figure.describeTable", { ...this.#draftArguments(), page: this.#view.page }),
    );
    if (!understood) return;
    this.#view.show(understood);
    if (this.#asking) this.#view.ask();
    this.#asking = false;
    if (table || Object.keys(values).length > 0) return;
    const file = namedFile(status).replace(/\?.*/, "").replace(/.*\//, "").replaceAll("%20", " ");
    this.#summary.textContent = summaryOf(holdsOwnTable(status) ? "Your table" : file || "Diabetes study", understood);
  }

  /** A share below 0 means that the work is over. */
  #showProgress(share: number): void {
    const now = performance.now();
    this.#workingSince = share < 0 ? undefined : (this.#workingSince ?? now);
    if (share < 0) this.#headStart = 0;
    const showing = now - (this.#workingSince ?? now) > PATIENCE_MILLISECONDS;
    // Each change repaints the page, which takes time from the work.
    const shown = Math.floor(20 * share) / 20;
    if (showing && shown !== this.#progress.value) this.#progress.value = shown;
    if (showing === this.#hint.hidden) return;
    this.#hint.hidden = showing;
    this.#progress.hidden = !showing;
    this.#open.textContent = showing ? "Cancel" : "Open file";
  }

  #showBox(open: boolean): void {
    this.#box.hidden = !open;
    this.#paste.ariaExpanded = String(open);
    if (!open) return;
    this.#text.focus();
    this.#box.scrollIntoView({ block: "nearest" });
  }

  #showView(open: boolean): void {
    this.#view.element.hidden = !open;
    this.#columns.ariaExpanded = String(open);
    this.#format.element.hidden = !open || this.#source === undefined;
    if (open) return;
    // Closing it gives up a draft.
    this.#shown = "";
    this.update();
  }
}
