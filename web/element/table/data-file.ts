// Brings a figure the file that its `data` names, whenever its state comes to wait for one.
import { Trap } from "../../bridge/bridge.ts";
import type { Call } from "../../bridge/calls.ts";
import { awaitedFile, namedFile } from "../../bridge/table-file.ts";
import { readTableInSteps, type TableHandle } from "../../bridge/table-reader.ts";
import type { Parameters, Status } from "../../bridge/types.ts";
import { messageOf } from "../dom.ts";
import { addressOf, fetchFile } from "./fetch-file.ts";

export interface DataFigure {
  readonly status: Status | undefined;
  change(name: "figure.supplyTable", args: { table: number; address: string }): Status;
  change(name: "figure.chooseTable", args: { table: number; values: Parameters }): Status;
  change(name: "figure.set", args: { values: Parameters }): Status;
}

/** Whether the figure's table is the reader's own, which no address on this site can bring back. */
export function holdsOwnTable(status: Status | undefined): boolean {
  return Boolean(status?.attached) && !namedFile(status).replace(origin, "").startsWith("/");
}

/** It lasts as long as its figure is open in one module. */
export class DataFile {
  /** Resolves once the file that the figure now waits for has been supplied, or the reader has been told why not. */
  arrival: Promise<void> | undefined;
  readonly #figure: DataFigure;
  readonly #call: Call;
  readonly #notify: (sentences: string[]) => void;
  #awaited = "";
  #loading = new AbortController();
  /** The last file, so that Reset and Back need no request. */
  #last: { address: string; table: TableHandle } | undefined;

  constructor(figure: DataFigure, call: Call, notify: (sentences: string[]) => void) {
    this.#figure = figure;
    this.#call = call;
    this.#notify = notify;
  }

  /** Takes in the figure's status. With `afresh`, a file that has failed to come is asked for again. */
  follow(afresh: boolean): void {
    const awaited = awaitedFile(this.#figure.status);
    if (awaited === this.#awaited && !(afresh && awaited)) return;
    this.#awaited = awaited;
    if (this.arrival) this.stop();
    if (!awaited) return;
    const arrival = this.#supply(awaited, this.#loading.signal).finally(() => {
      if (this.arrival === arrival) this.arrival = undefined;
    });
    this.arrival = arrival;
  }

  /** Sets parameters, of which `data` may be an address or the file itself. A file that fails changes nothing. */
  async set({ data, ...values }: Record<string, Parameters[string] | Blob>): Promise<void> {
    if (data instanceof Blob) {
      const table = await readTableInSteps(this.#call, data);
      try {
        this.#figure.change("figure.chooseTable", { table: table.id, values: values as Parameters });
      } finally {
        table.release();
      }
    } else {
      const address = addressOf(String(data));
      await this.#read(address, this.#loading.signal);
      this.#figure.change("figure.set", { values: { ...(values as Parameters), data: address } });
    }
  }

  release(): void {
    this.#last?.table.release();
  }

  stop(): void {
    this.#loading.abort();
    this.#loading = new AbortController();
    this.arrival = undefined;
  }

  async #supply(data: string, signal: AbortSignal): Promise<void> {
    try {
      const address = addressOf(data);
      const table = await this.#read(address, signal);
      if (!signal.aborted) this.#figure.change("figure.supplyTable", { table: table.id, address });
    } catch (error) {
      if (!signal.aborted && !(error instanceof Trap)) this.#notify([messageOf(error)]);
    }
  }

  async #read(address: string, signal: AbortSignal): Promise<TableHandle> {
    if (this.#last?.address === address) return this.#last.table;
    const table = await readTableInSteps(this.#call, await fetchFile(address, signal), { signal });
    this.#last?.table.release();
    this.#last = { address, table };
    return table;
  }
}
