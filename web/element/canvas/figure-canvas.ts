// The figure itself: its canvas, with the native controls over it.
import { keepKeys, make, parseSvg, setAttribute } from "../dom.ts";
import { Graphics } from "./graphics.ts";
import { Handles } from "../access/handles.ts";
import { LEAST_WIDTH, PICTURE_WIDTH } from "../metrics.ts";
import type { Model } from "../model.ts";
import { forwardPointer } from "./pointer.ts";
import { NativeControls } from "../access/native-controls.ts";
import type { FigureCalls } from "../../bridge/calls.ts";
import type { Layout, Status, Theme } from "../../bridge/types.ts";

/** Along either side of a drawing. */
const MOST_PIXELS = 4096;
const NO_WEBGL = "This figure does not move, because this browser has WebGL 2 turned off.";
const NO_SHADERS = "This figure does not move, because this computer’s graphics could not compile its shaders.";

export type InputCall = "figure.input" | "figure.nudge" | "canvas.pointer";

export interface CanvasListener {
  /** Makes a call that can change the figure, and shows any error to the reader. */
  act<Name extends InputCall>(name: Name, args: FigureCalls[Name][0]): Status | undefined;
  interacted(): void;
  focusMoved(): void;
  laidOut(layout: Layout): void;
}

export class FigureCanvas {
  readonly element = make("div", { className: "figure-canvas" });
  layout: Layout | undefined;
  /** Why WebGL cannot draw it, or "". It then shows a still of the current state. */
  whyStill = "";
  /** Whether it has been laid out afresh since it was drawn. ImGui still has the controls where it drew them. */
  outdated = false;
  readonly #canvas = make("canvas", { role: "img", width: 0, height: 0 });
  readonly #still = make("div", { className: "still" });
  readonly #controls: NativeControls;
  readonly #handles: Handles;
  readonly #model: () => Model;
  readonly #listener: CanvasListener;

  constructor(model: () => Model, listener: CanvasListener) {
    this.#model = model;
    this.#listener = listener;
    const input =
      <Name extends InputCall>(name: Name) =>
      (args: FigureCalls[Name][0]) => {
        listener.act(name, args);
        listener.interacted();
      };
    this.#controls = new NativeControls(input("figure.input"));
    this.#handles = new Handles(input("figure.nudge"));
    this.element.append(this.#canvas, this.#still, this.#handles.element, this.#handles.help, this.#controls.element);
    for (const type of ["focusin", "focusout"]) this.element.addEventListener(type, listener.focusMoved);
    keepKeys(this.#controls.element);
    forwardPointer(
      this.element,
      ({ at, ...buttons }) => {
        if (!this.layout || !this.moves || !model().engine) return "";
        const place = at && { x: at[0] * this.layout.width, y: at[1] * this.layout.height };
        const status = listener.act("canvas.pointer", { ...place, ...buttons, seconds: performance.now() / 1000 });
        this.element.style.cursor = status?.cursor ?? "";
        return status?.overGuess ? "guess" : this.element.style.cursor;
      },
      listener.interacted,
    );
  }

  get moves(): boolean {
    return this.whyStill === "";
  }

  /** For a screen reader. */
  describe(sentence: string): void {
    setAttribute(this.#canvas, "aria-label", sentence);
  }

  /** Sizes it and places its native controls without drawing, for a figure that is out of sight. */
  measure(width: number): void {
    this.#adopt(this.#model().call("figure.layout"), width);
    this.outdated = true;
  }

  /** `density` is in device pixels to each CSS pixel. */
  draw(width: number, density: number, theme: Theme): void {
    const model = this.#model();
    const graphics = model.engine && Graphics.of(model.engine);
    if (this.whyStill !== NO_SHADERS) {
      this.whyStill = graphics?.acquire() ? this.#paint(graphics, width, density, theme) : NO_WEBGL;
    }
    this.element.classList.toggle("static", !this.moves);
    if (this.moves) return this.#still.replaceChildren();
    this.#still.replaceChildren(parseSvg(model.call("figure.svg", { controls: true, font: false, theme })));
    this.measure(width);
  }

  /** Returns why it could not, or "". */
  #paint(graphics: Graphics, width: number, density: number, theme: Theme): string {
    const model = this.#model();
    const focused = this.element.querySelector<HTMLElement>(
      ".native-control:focus-visible, .handle:focus-visible",
    )?.dataset;
    const logical = Math.max(width, LEAST_WIDTH);
    const longest = Math.max(logical, this.layout?.height ?? 1000);
    // A whole number of device pixels across, so that the canvas is shown without resampling.
    const ratio = Math.min(Math.max(1, Math.round(density * width)) / logical, MOST_PIXELS / longest);
    const layout = model.call("canvas.paint", {
      ratio,
      theme,
      focus: focused?.key ?? "",
      focusIndex: Number(focused?.index ?? 0),
    });
    this.outdated = false;
    if (!graphics.copyTo(this.#canvas, layout, ratio, theme)) return NO_SHADERS;
    this.#adopt(layout, width);
    this.#canvas.style.height = `${(this.#canvas.height / this.#canvas.width) * width}px`;
    return "";
  }

  /** The picture for slides, at twice its size. */
  async picture(theme: Theme): Promise<Blob> {
    const model = this.#model();
    const graphics = model.engine && Graphics.of(model.engine);
    if (!graphics?.acquire())
      throw new Error("A PNG needs WebGL, which this browser has turned off. Save the SVG instead");
    const layout = model.call("canvas.picture", { width: PICTURE_WIDTH, ratio: 2, theme, reducedMotion: true });
    const canvas = await graphics.picture(layout, 2, theme);
    const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    if (!blob) throw new Error("The browser could not make the PNG. Save the SVG instead");
    return blob;
  }

  #adopt(layout: Layout, width: number): void {
    this.layout = layout;
    this.element.style.width = `${width}px`;
    this.element.style.height = `${(layout.height * width) / layout.width}px`;
    this.#controls.update(layout);
    this.#handles.update(layout);
    this.#listener.laidOut(layout);
  }
}
