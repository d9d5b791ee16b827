// Saving files, however large, without holding up the page.
import { nextTask } from "../api/next-task.ts";
import { make } from "./dom.ts";
import type { Model } from "./model.ts";

export function download(name: string, parts: BlobPart[], type: string): void {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The file that `call`, of src/api/file_calls.cpp, writes from the figure as it is now. */
export async function written(model: Model, call: string): Promise<Blob[]> {
  const file = model.call<number>(call);
  const { engine } = model;
  const parts: Blob[] = [];
  for (let part; (part = engine?.call<string>("file.next", { file })); await nextTask()) parts.push(new Blob([part]));
  return parts;
}
