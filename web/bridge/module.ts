import load from "reglab:loader";
import base64 from "reglab:wasm";
import { XzReadableStream } from "xz-decompress";
import { nextTask } from "./next-task.ts";

/** Emscripten's module object, with the exports of src/platform/bridge.cpp. */
export interface Module {
  HEAPU8: Uint8Array<ArrayBuffer>;
  _reglab_add_buffer(bytes: number): number;
  _reglab_call(): number;
  _reglab_reply_size(): number;
  _reglab_release(): void;
  /** These three are for web/element/canvas/graphics.ts. */
  canvas?: HTMLCanvasElement;
  specialHTMLTargets: Record<string, EventTarget>;
  /** See TextImage in src/ui/painter.h. `text` and `coverage` are addresses. */
  drawText?(
    image: Record<
      "text" | "length" | "em" | "bold" | "align" | "width" | "height" | "baseline" | "coverage" | "pitch",
      number
    >,
  ): void;
}

/** Of base64, to unpack in one task: about 10 ms of work. */
const SLICE_LENGTH = 4 * 2 ** 15;

/** The bytes that a build step compressed with xz and wrote in base64. */
export function unpack(packed: string, type = ""): Response {
  let start = 0;
  const compressed = new ReadableStream<Uint8Array>({
    async pull(stream) {
      await nextTask();
      const text = atob(packed.slice(start, (start += SLICE_LENGTH)));
      const bytes = new Uint8Array(text.length);
      for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
      stream.enqueue(bytes);
      if (start >= packed.length) stream.close();
    },
  });
  return new Response(new XzReadableStream(compressed), { headers: { "content-type": type } });
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** A fresh instance of the module, with its own memory. */
export async function instantiate(): Promise<Module> {
  const wasm = await (compiled ??= WebAssembly.compileStreaming(unpack(base64, "application/wasm")));
  return new Promise((resolve, reject) => {
    load({
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(wasm, imports).then(done).catch(reject);
        return {};
      },
    }).then((module) => resolve(module as Module), reject);
  });
}
