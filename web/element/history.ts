// The states that a figure can be taken to as a whole.
import type { Source } from "../bridge/types.ts";
import { focusOnPress, watchGestures, watchUndoKeys, type Direction } from "./access/undo-input.ts";
import { readPreset } from "./files.ts";
import type { Model } from "./model.ts";
import type { Feedback } from "./notice.ts";

const MOST_PRESET_BYTES = 200e6;

export interface HistoryFigure extends Feedback {
  readonly model: Model;
  readonly host: HTMLElement;
  readonly started: boolean;
  readonly question: { readonly trialStart: string | undefined };
  /** Clears away what belonged to the last state. */
  clear(): void;
}

export class StateHistory {
  /** For our own two pages: the figure's settings in the link that the reader opened. */
  opened: string | undefined;
  readonly #figure: HistoryFigure;

  constructor(figure: HistoryFigure) {
    this.#figure = figure;
  }

  /** The state that the page's author or the link gave, to which "Reset" returns. */
  get initial(): Source {
    const { host } = this.#figure;
    const data = host.getAttribute("data");
    const settings = this.opened ?? host.getAttribute("state") ?? "";
    return { settings: data ? `data=${encodeURIComponent(data)}&${settings}` : settings };
  }

  /** Starts to follow the reader's keys anywhere in `root`, and their gestures on `canvas`. */
  listen(root: HTMLElement, canvas: HTMLElement): void {
    const figure = this.#figure;
    watchUndoKeys(root, (direction) => this.go(direction));
    focusOnPress(canvas);
    watchGestures(canvas, (begun) => {
      if (figure.started) figure.attempt(() => figure.model.call("figure.gesture", { begun }));
    });
  }

  can(direction: Direction): boolean {
    return this.#figure.model.status?.[direction === "undo" ? "canUndo" : "canRedo"] ?? false;
  }

  go(direction: Direction): void {
    if (!this.can(direction)) return;
    const figure = this.#figure;
    figure.clear();
    figure.attempt(() => figure.model.change("figure.history", { action: direction }));
    figure.speak();
  }

  reset(): void {
    this.load(this.initial);
  }

  /** What the Reset button does. A teacher who is trying a draft goes back to its start, and keeps their table. */
  startAgain(): void {
    const figure = this.#figure;
    const settings = figure.question.trialStart;
    if (settings === undefined) this.reset();
    else figure.attempt(() => figure.model.change("figure.restate", { settings }));
  }

  load(source: Source): void {
    const figure = this.#figure;
    figure.clear();
    figure.attempt(() => figure.model.load(source));
  }

  /** Loads the state in a preset file. If it cannot, the reader is told why; it never rejects. */
  async openPresetFile(file: Blob): Promise<void> {
    const figure = this.#figure;
    if (file.size > MOST_PRESET_BYTES) return figure.notice.show(["This file is over 200 MB, so it is not a preset."]);
    await figure.attemptSlowly(() => readPreset(figure.model, file, (read) => this.load({ file: read })));
    figure.speak();
  }
}
