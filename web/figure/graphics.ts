// The page's one WebGL context. Browsers allow only about 16, so every figure is drawn on this hidden canvas and copied
// to its own 2D canvas in the same task. The copies keep their pixels if the context is lost.
import type { Module } from "../api/module.ts";
import { nextTask } from "../api/next-task.ts";
import { takeContext } from "./context.ts";
import { framed, make } from "./dom.ts";
import { Engine } from "./engine.ts";
import type { Layout, Theme } from "./types.ts";

function drawGlyph(module: Module): Module["drawGlyph"] {
  return (character, em, width, height, baseline, address) => {
    const context = make("canvas", { width, height }).getContext("2d", { willReadFrequently: true });
    if (!context) return;
    context.font = `${em}px "Source Sans 3", sans-serif`;
    context.textAlign = "center";
    context.fillText(String.fromCodePoint(character), width / 2, baseline, width);
    const { data } = context.getImageData(0, 0, width, height);
    for (let pixel = 0; pixel < width * height; pixel++) module.HEAPU8[address + pixel] = data[4 * pixel + 3] as number;
  };
}

const onScreen = new Set<object>();
let releasing: ReturnType<typeof setTimeout> | undefined;

/** Frames share the browser's few contexts, so a frame whose figures are all out of sight gives its own up. */
export function reportVisibility(figure: object, visible: boolean): void {
  if (visible) onScreen.add(figure);
  else onScreen.delete(figure);
  clearTimeout(releasing);
  if (!framed() || onScreen.size > 0) return;
  releasing = setTimeout(() => Engine.current && Graphics.of(Engine.current).release(), 100);
}

export class Graphics {
  static readonly #shared = new WeakMap<Engine, Graphics>();

  static of(engine: Engine): Graphics {
    const graphics = Graphics.#shared.get(engine) ?? new Graphics(engine);
    Graphics.#shared.set(engine, graphics);
    return graphics;
  }

  readonly #engine: Engine;
  #gl: WebGL2RenderingContext | null = null;

  private constructor(engine: Engine) {
    this.#engine = engine;
    engine.module.drawGlyph = drawGlyph(engine.module);
    engine.onTrap.add(() => this.#lose());
  }

  /** Makes a context if there is none, or if it has been lost. False if the browser gives none. */
  acquire(): boolean {
    if (this.#gl && !this.#gl.isContextLost()) return true;
    this.release();
    this.#gl = takeContext();
    if (!this.#gl) return false;
    // SDL looks its canvas up by this selector, which must not find one of the page's own.
    const { module } = this.#engine;
    module.specialHTMLTargets["#canvas"] = module.canvas = this.#gl.canvas as HTMLCanvasElement;
    this.#engine.call("graphics.start");
    return true;
  }

  release(): void {
    if (this.#gl) this.#engine.call("graphics.stop");
    this.#lose();
  }

  /** Draws what the last "canvas.paint" laid out. */
  copyTo(target: HTMLCanvasElement, layout: Layout, ratio: number, theme: Theme): void {
    const { source, width, height } = this.#render(layout, ratio, theme);
    if (target.width !== width) target.width = width;
    if (target.height !== height) target.height = height;
    target.getContext("2d")?.drawImage(source, 0, source.height - height, width, height, 0, 0, width, height);
  }

  /** Draws what the last "canvas.picture" laid out. Copying it as above would make the page wait for the GPU later. */
  async picture(layout: Layout, ratio: number, theme: Theme): Promise<HTMLCanvasElement> {
    const gl = this.#gl as WebGL2RenderingContext;
    const { width, height } = this.#render(layout, ratio, theme);
    const upsideDown = new ImageData(width, height);
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, upsideDown.data.length, gl.STREAM_READ);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, 0);
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0) as WebGLSync;
    gl.flush();
    while (!gl.isContextLost() && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
      await new Promise((done) => setTimeout(done));
    }
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, upsideDown.data);
    gl.deleteBuffer(buffer);
    gl.deleteSync(fence);
    if (gl.isContextLost()) throw new Error("The browser took WebGL away before the PNG was drawn. Try again");
    await nextTask();
    const canvas = make("canvas", { width, height });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    for (let row = 0; row < height; row++) context?.putImageData(upsideDown, 0, height - 1 - 2 * row, 0, row, width, 1);
    await nextTask();
    return canvas;
  }

  /** Fills the bottom left of the hidden canvas. */
  #render(layout: Layout, ratio: number, theme: Theme): { source: HTMLCanvasElement; width: number; height: number } {
    const source = this.#engine.module.canvas as HTMLCanvasElement;
    const width = Math.round(layout.width * ratio);
    const height = Math.round(layout.height * ratio);
    // It only grows, because resizing is slow.
    if (source.width < width) source.width = width;
    if (source.height < height) source.height = height;
    this.#engine.call("graphics.render", { width, height, theme });
    return { source, width, height };
  }

  #lose(): void {
    this.#gl?.getExtension("WEBGL_lose_context")?.loseContext();
    this.#gl = null;
  }
}
