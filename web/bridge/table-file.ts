// The file that a figure's `data` names. Whoever can get at the file supplies it; nothing here needs a page.
import type { Call } from "./calls.ts";
import { readTableInSteps } from "./table-reader.ts";
import type { TableSource } from "./table-types.ts";
import type { Status } from "./types.ts";

/** The address of the figure's file, or "" if it has none. */
export function namedFile(status: Status | undefined): string {
  return new URLSearchParams(status?.settings).get("data") ?? "";
}

/** The same, for as long as the figure is waiting for that file. */
export function awaitedFile(status: Status | undefined): string {
  return status?.attached ? "" : namedFile(status);
}

/** Gives a waiting figure its file. The notices tell of a file that has changed, or that lacks a chosen column. */
export async function supplyFile(call: Call, id: number, source: TableSource | Blob): Promise<Status> {
  const table = await readTableInSteps(call, source);
  try {
    return call("figure.supplyTable", { id, table: table.id });
  } finally {
    table.release();
  }
}
