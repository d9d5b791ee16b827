// Keeps a page's address, and its entry in the browser's history, in step with its figures.
import type { StateHistory } from "../element/history.ts";
import { pageAddress, prefixOf } from "../element/links.ts";
import { KeptTables, type TableHolder, type Tables } from "./kept-tables.ts";

/** Safari throws after 100 changes of address in 10 seconds. */
const WRITE_MILLISECONDS = 200;

export interface AddressedFigure extends TableHolder {
  readonly history: StateHistory;
  /** The figure waits for this before it starts. */
  configured: Promise<void> | undefined;
  start(): Promise<void>;
}

/** What `history.state` holds. */
export interface Entry {
  /** The link as the reader first opened it, from its "#". "Reset" returns to that. */
  opened: string;
  /** Entries that differ only in their place in the page share this. Going between them changes no figure. */
  stateId: number;
  tables: Tables;
  /** Whatever else the page wants back after a reload. */
  page?: unknown;
}

export function newEntry(opened: string): Entry {
  return { opened, stateId: Math.random(), tables: {} };
}

/** The present entry, unless the reader has only just come to this address. */
export function savedEntry(): Entry | undefined {
  const state = history.state as Entry | null;
  return typeof state?.opened === "string" ? state : undefined;
}

export class Address {
  entry = newEntry("");
  readonly #figures: AddressedFigure[];
  readonly #tables: KeptTables;
  readonly #fragment: () => string | undefined;
  readonly #page: (() => unknown) | undefined;
  #written: string | undefined;
  /** How many links are being opened. Until they have been, the figures do not yet say what the address should. */
  #opening = 0;
  #queue = Promise.resolve();
  /** How many writes have been asked for. */
  #requests = 0;
  #writing = false;

  /** `fragment` gives what should follow the "#", or nothing while that cannot be known. `page` is for the entry. */
  constructor(figures: AddressedFigure[], fragment: () => string | undefined, page?: () => unknown) {
    this.#figures = figures;
    this.#tables = new KeptTables(figures);
    this.#fragment = fragment;
    this.#page = page;
  }

  get opening(): boolean {
    return this.#opening > 0;
  }

  /** Calls `arrive` after Back, Forward, or a change to the address by hand. */
  watch(arrive: (saved: Entry | undefined) => void): void {
    // Enter in the address bar, with the address unchanged, wipes the entry.
    addEventListener("popstate", () =>
      arrive(savedEntry() ?? (location.href === this.#written ? this.entry : undefined)),
    );
  }

  /**
   * Runs `apply` after any link before it, while the figures wait. It returns those that it changed, and the address is
   * left alone until they have started.
   */
  async open(apply: () => Promise<AddressedFigure[]>): Promise<void> {
    this.#opening++;
    // If the module cannot start, each figure says why.
    const applied = this.#queue.then(apply).catch(() => []);
    this.#queue = applied.then(() => undefined);
    for (const figure of this.#figures) figure.configured = this.#queue;
    await Promise.all((await applied).map((figure) => figure.start()));
    this.#opening--;
  }

  /** Gives a figure the table that the entry keeps for it, or else these settings from the address. */
  async restore(figure: AddressedFigure, settings: string): Promise<void> {
    const table = this.entry.tables[prefixOf(figure)];
    if (table === undefined) figure.history.load({ settings });
    else await this.#tables.restore(figure, table);
  }

  /** Leaves the present entry for Back to return to, and carries on in a copy of it. */
  push(): void {
    this.#write();
    unlessSandboxed(() => history.pushState(this.entry, ""));
  }

  /** Writes at once, and then no oftener than the browser allows. */
  async writeSoon(): Promise<void> {
    this.#requests++;
    if (this.#writing) return;
    this.#writing = true;
    for (let served; served !== this.#requests; await this.#pause()) {
      served = this.#requests;
      await this.#tables.update();
      this.#write();
    }
    this.#writing = false;
  }

  /** With a table in the entry a write may take longer than a frame, so the next one waits for a drag or a run to end. */
  async #pause(): Promise<void> {
    const before = this.#requests;
    await new Promise((done) => setTimeout(done, WRITE_MILLISECONDS));
    if (this.#requests !== before && Object.values(this.entry.tables).some(Boolean)) await this.#pause();
  }

  #write(): void {
    const fragment = this.opening ? undefined : this.#fragment();
    if (fragment === undefined) return;
    this.entry = { ...this.entry, tables: this.#tables.tables, page: this.#page?.() };
    this.#written = pageAddress() + (fragment && `#${fragment}`);
    unlessSandboxed(() => history.replaceState(this.entry, "", this.#written));
  }
}

function unlessSandboxed(change: () => void): void {
  try {
    change();
  } catch {
    // A sandboxed page has no address to keep. "Copy link" still works there.
  }
}
