// A reader's tables as text for `history.state`, since the address must not hold them.
import { written } from "../element/files.ts";
import type { StateHistory } from "../element/history.ts";
import { prefixOf } from "../element/links.ts";
import type { Model } from "../element/model.ts";
import type { Feedback } from "../element/notice.ts";
import { holdsOwnTable } from "../element/table/data-file.ts";

/** The browser copies the whole state, in one task, at each change of address. This much takes it about 30 ms. */
const MOST_BYTES = 2_000_000;
const WILL_BE_LOST = "Your table is too large to survive a reload. To keep it, press Share and save a preset file.";
const WAS_LOST = "Your table was too large to survive leaving the page. Please open it again.";

/** By the prefix of each figure that holds a table: its preset file, which carries its version; or null if too large. */
export type Tables = Record<string, string | null>;

export interface TableHolder extends Feedback {
  readonly model: Model;
  readonly host: HTMLElement;
  readonly started: boolean;
  readonly history: Pick<StateHistory, "openPresetFile">;
}

export class KeptTables {
  /** What was last written for each figure, and for which table and state. */
  readonly #kept = new Map<TableHolder, { attached: number; revision: number; text: string | null }>();
  readonly #figures: TableHolder[];

  constructor(figures: TableHolder[]) {
    this.#figures = figures;
  }

  /** As of the last `update`. */
  get tables(): Tables {
    const holders = this.#figures.filter(({ model }) => holdsOwnTable(model.status));
    return Object.fromEntries(holders.map((figure) => [prefixOf(figure), this.#kept.get(figure)?.text ?? null]));
  }

  /** Writes, a part at a time, the preset of each figure that holds a table and has changed. */
  async update(): Promise<void> {
    for (const figure of this.#figures) await figure.attemptSlowly(() => this.#write(figure));
  }

  /** Gives the figure what an earlier `tables` held for it. */
  async restore(figure: TableHolder, text: string | null): Promise<void> {
    const holdsOne = holdsOwnTable(figure.model.status);
    if (holdsOne && (text === null || text === this.#kept.get(figure)?.text)) return;
    if (text === null) return figure.notice.show([WAS_LOST]);
    await figure.attemptSlowly(() => figure.model.start());
    if (figure.started) await figure.history.openPresetFile(new Blob([text]));
  }

  async #write(figure: TableHolder): Promise<void> {
    const { attached = 0, revision = 0 } = figure.model.status ?? {};
    const last = this.#kept.get(figure);
    if (!holdsOwnTable(figure.model.status)) return void this.#kept.delete(figure);
    if (attached === last?.attached && (revision === last.revision || last.text === null)) return;
    const file = await written(figure.model, "preset", MOST_BYTES);
    const text = file.size > MOST_BYTES ? null : await file.text();
    this.#kept.set(figure, { attached, revision, text });
    if (text === null) figure.notice.add([WILL_BE_LOST]);
  }
}
