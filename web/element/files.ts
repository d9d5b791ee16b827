// Saving and opening files, however large, without holding up the page.
import { list } from "../bridge/numbers.ts";
import { runInSlices, stepsOf, type Work } from "../bridge/work.ts";
import { make } from "./dom.ts";
import type { Engine } from "./engine.ts";
import type { Model } from "./model.ts";

export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A file of the figure as it is now. It stops short once it has over `most` bytes. */
export function written(model: Model, kind: "csv" | "preset", most = Infinity): Promise<Blob> {
  return writtenBy(model, model.call(`file.${kind}`), most);
}

/** Runs a job of the figure's, and keeps what it writes. */
export async function writtenBy(model: Model, job: number, most = Infinity): Promise<Blob> {
  const parts: Blob[] = [];
  let size = 0;
  const keep = (text: string): void => {
    const part = new Blob([text]);
    parts.push(part);
    size += part.size;
  };
  function* write(): Work {
    for (const share of stepsOf((model.engine as Engine).call, job, keep)) {
      if (size > most) return;
      yield share;
    }
  }
  await runInSlices(write());
  return new Blob(parts);
}

/** Reads a preset file, and has `load` give its state to the figure. */
export async function readPreset(model: Model, preset: Blob, load: (file: number) => void): Promise<void> {
  await model.start();
  const { call } = model.engine as Engine;
  const file = call("file.open", { size: preset.size });
  async function* read(): AsyncGenerator<number> {
    const parts = preset.stream().pipeThrough(new TextDecoderStream()).pipeThrough(new TextEncoderStream()).getReader();
    for (let part; (part = (await parts.read()).value); yield 0) {
      call("file.append", { file, bytes: list("bytes", part, Uint8Array) });
    }
    yield* stepsOf(call, call("file.read", { id: model.id, file }));
  }
  try {
    await runInSlices(read());
    load(file);
  } finally {
    call("file.close", { file });
  }
}
