// One figure in the module, as the page sees it: its state and its work, with no drawing and no DOM.
import { Trap } from "../bridge/bridge.ts";
import type { ArgumentList, ChangeName, FigureCalls } from "../bridge/calls.ts";
import { inNextTask } from "../bridge/next-task.ts";
import { awaitedFile } from "../bridge/table-file.ts";
import { SLICE_MILLISECONDS } from "../bridge/work.ts";
import { Engine } from "./engine.ts";
import { DataFile } from "./table/data-file.ts";
import type { Definition, Parameters, Source, Status } from "../bridge/types.ts";

export interface ModelListener {
  /** It has been made in the module, for the first time or again. */
  opened(): void;
  /** Something that the reader can see may be different. */
  updated(stateChanged: boolean): void;
  /** Work has moved on, but is not finished, and nothing else has changed. */
  progressed(): void;
  notify(sentences: string[]): void;
  /** It has stopped waiting for the file that its `data` names. */
  supplied(): void;
}

const MOST_TRAPS = 3;

/** Figures with work left. One task at a time runs a slice of each in turn, and the browser goes first between them. */
const working = new Set<Model>();

function runNext(): void {
  const [next] = working;
  if (!next) return;
  working.delete(next);
  if (working.size > 0) inNextTask(runNext);
  next.run(SLICE_MILLISECONDS / 1000);
}

function queue(model: Model): void {
  if (working.size === 0) inNextTask(runNext);
  working.add(model);
}

export class Model {
  readonly name: string;
  definition: Definition | undefined;
  status: Status | undefined;
  engine: Engine | undefined;
  id = 0;
  /** Changes each time that it is made in the module, which then knows only its state. */
  opening = Symbol();
  /** While it is open in the module. */
  file: DataFile | undefined;
  readonly #listener: ModelListener;
  /** What to open with, kept for when it must be made again. */
  #source: Source;
  #tableText: string | undefined;
  #starting: Promise<void> | undefined;
  #waiters: { resolve(): void; reject(error: unknown): void }[] = [];
  #visible = false;
  #lastRun = 0;
  #traps = 0;

  constructor(name: string, source: Source, listener: ModelListener) {
    this.name = name;
    this.#source = source;
    this.#listener = listener;
  }

  /** Work goes on only while the figure is on screen, or someone waits for it. */
  set visible(visible: boolean) {
    this.#visible = visible;
    this.#lastRun = performance.now();
    this.#continue();
  }

  get awaited(): boolean {
    return this.#waiters.length > 0 || this.#starting !== undefined || this.file?.arrival !== undefined;
  }

  async start(): Promise<void> {
    if (this.engine) return;
    await (this.#starting ??= this.#prepare().finally(() => (this.#starting = undefined)));
  }

  /** Starts at once if nothing has to be loaded first, and says whether it is started. */
  startNow(): boolean {
    const engine = Engine.current;
    if (!this.engine && engine && (this.definition || !this.#define(engine).asset)) this.#open(engine);
    return this.engine !== undefined;
  }

  /** Frees its memory in the module. Starting it again brings its state back, but not the steps that led there. */
  close(): void {
    const { engine, id } = this;
    if (!engine) return;
    this.file?.release();
    this.#detach();
    this.#release();
    engine.call("canvas.close", { id });
    engine.call("figure.close", { id });
  }

  call<Name extends keyof FigureCalls>(name: Name, ...args: ArgumentList<FigureCalls[Name][0]>): FigureCalls[Name][1] {
    if (!this.startNow()) throw new Error("This figure has not started. Await its `ready` first");
    const call = (this.engine as Engine).call as (name: string, args: object) => FigureCalls[Name][1];
    return call(name, { ...args[0], id: this.id });
  }

  /** Every parameter. A reader's table may be large, so it is written out only once. */
  state(): Parameters {
    const state = this.call("figure.state", { withTable: this.#tableText === undefined });
    if (this.status?.attached) state.table = this.#tableText ??= state.table as string;
    return state;
  }

  /** Makes a call that returns a Status, and acts on that. */
  change<Name extends ChangeName>(name: Name, ...args: ArgumentList<FigureCalls[Name][0]>): Status {
    const before = this.status;
    let status: Status | undefined;
    try {
      return (status = this.call(name, ...args));
    } finally {
      // A call that fails may still have moved the figure back to its last good state.
      if (this.engine) {
        this.status = status ?? this.call("figure.view");
        if (this.status.attached !== before?.attached) this.#tableText = undefined;
        if (this.status.playing && !before?.playing) this.#lastRun = performance.now();
        if (this.status.notices.length > 0) this.#listener.notify(this.status.notices);
        const stateChanged = before !== undefined && before.revision !== this.status.revision;
        if (name === "figure.run" && this.status.busy && !stateChanged) this.#listener.progressed();
        else this.#listener.updated(stateChanged);
        this.#continue();
        // Work that fails or is cancelled goes back to waiting, and must not start again by itself.
        if (name !== "figure.run" && name !== "figure.cancel") this.file?.follow(name === "figure.load");
        if (awaitedFile(before) && !awaitedFile(this.status)) this.#listener.supplied();
      }
    }
  }

  /** Replaces the whole state. What is not valid becomes a notice. */
  load(source: Source): void {
    if ("file" in source) {
      if (this.engine) this.change("file.load", source);
    } else if (this.engine) {
      this.change("figure.load", source);
    } else {
      this.#source = source;
    }
  }

  /** Makes the present state the earliest that undo can reach. */
  clearHistory(): void {
    if (this.engine) this.change("figure.history", { action: "clear" });
  }

  /** Resolves when the readouts are current, or when it is closed and so never will be. */
  async settled(): Promise<void> {
    await this.start();
    while (this.file?.arrival) await this.file.arrival;
    if (!this.status?.busy) return;
    await new Promise<void>((resolve, reject) => {
      this.#waiters.push({ resolve, reject });
      this.#continue();
    });
  }

  /** Lets time pass, and works for about `budget` seconds. */
  run(budget: number): void {
    if (!this.engine) return;
    const now = performance.now();
    const elapsed = this.#visible ? Math.min(0.25, (now - this.#lastRun) / 1000) : 0;
    this.#lastRun = now;
    try {
      this.change("figure.run", { elapsed, budget });
    } catch (error) {
      this.#giveUp(error as Error);
    }
  }

  /** Tells the reader and whoever waits. After a trap the figure comes back by itself, so they go on waiting. */
  #giveUp(error: Error): void {
    if (error instanceof Trap) return;
    for (const waiter of this.#waiters.splice(0)) waiter.reject(error);
    this.#listener.notify([error.message]);
  }

  #release(): void {
    for (const waiter of this.#waiters.splice(0)) waiter.resolve();
  }

  #continue(): void {
    if (!this.engine || !this.status) return;
    if (!this.status.busy) {
      this.#release();
    } else if (this.#waiters.length > 0 || this.#visible) {
      queue(this);
    }
  }

  #define(engine: Engine): Definition {
    return engine.call("definition", { name: this.name });
  }

  async #prepare(): Promise<void> {
    const engine = await Engine.start();
    const { asset } = this.#define(engine);
    if (asset) await engine.provide(asset);
    if (engine !== Engine.current) return this.#prepare();
    if (!this.engine) this.#open(engine);
  }

  #open(engine: Engine): void {
    if (this.#traps > MOST_TRAPS) throw new Error("This figure keeps stopping. Reload the page to try again");
    this.definition = this.#define(engine);
    this.id = engine.call("figure.open", { name: this.name });
    this.engine = engine;
    this.opening = Symbol();
    if (this.definition.takesTable)
      this.file = new DataFile(this, engine.call, (notices) => this.#listener.notify(notices));
    engine.onTrap.add(this.#revive);
    this.load(this.#source);
    this.clearHistory();
    this.#listener.opened();
  }

  #detach(): void {
    const { engine, status, id } = this;
    engine?.onTrap.delete(this.#revive);
    this.file?.stop();
    this.engine = this.status = this.file = this.#tableText = undefined;
    if (!status) return;
    this.#source = { settings: status.settings };
    if (status.attached) this.#source = { preset: (engine as Engine).call("figure.preset", { id }) };
  }

  readonly #revive = (): void => {
    this.definition = undefined;
    try {
      this.#detach();
    } catch {
      this.#listener.notify(["Your table could not be kept when the figure restarted. Please load it again."]);
    }
    this.#traps++;
    setTimeout(() => this.#traps--, 5000);
    Promise.resolve(this.#starting)
      .catch(() => undefined)
      .then(() => this.start())
      .catch((error: Error) => this.#giveUp(error));
  };
}
