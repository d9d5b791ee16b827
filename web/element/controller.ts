// Joins one <reglab-figure> to the module: when it starts, when it is drawn, and what it says.
import { Trap } from "../bridge/bridge.ts";
import { readTableInSteps, type StepOptions, type TableHandle } from "../bridge/table-reader.ts";
import { setAttributes } from "./attributes.ts";
import { fire, make, messageOf, setAttribute } from "./dom.ts";
import { MissingAsset, type Engine } from "./engine.ts";
import { Exercise } from "./exercise/exercise.ts";
import { reportVisibility } from "./canvas/graphics.ts";
import { StateHistory } from "./history.ts";
import { heightAround, hiddenKeys, LEAST_WIDTH, WIDE_FROM } from "./metrics.ts";
import { Model } from "./model.ts";
import { Notice, type Feedback } from "./notice.ts";
import { FigureCanvas, type InputCall } from "./canvas/figure-canvas.ts";
import { forPaper } from "./print.ts";
import { Question } from "./question/question.ts";
import { StandIn } from "./stand-in.ts";
import { densityOf, reducedMotion, themeFor, watch, windowOf } from "./surroundings.ts";
import { TablePanel } from "./table/table-panel.ts";
import { Toolbar } from "./panels/toolbar.ts";
import type { Attributes, Theme } from "../bridge/types.ts";

const QUIET_MILLISECONDS = 300;
/** Redrawing a whole figure for its progress bar takes time from the work, so do it no oftener than this. */
const PROGRESS_MILLISECONDS = 200;
/** How long a moving figure may work within a frame. */
const FRAME_WORK_SECONDS = 0.002;

export class Controller implements Feedback {
  readonly host: HTMLElement;
  readonly root = make("div", { className: "figure", role: "group" });
  /** Gives the element a width where the page gives it none. See element.css. */
  readonly ruler = make("div", { className: "ruler" });
  readonly notice = new Notice();
  readonly history = new StateHistory(this);
  readonly canvas: FigureCanvas;
  readonly question: Question;
  model!: Model;
  theme: Theme = "light";
  unfolded = false;
  /** Our own pages learn a figure's name and state from the address, so the figure must wait for that. */
  configured: Promise<void> | undefined;
  readonly #exercise = new Exercise(this);
  /** False while the lesson prints a picture of its own in the figure's place. */
  prints = (): boolean => true;
  readonly #toolbar: Toolbar;
  #table: TablePanel | undefined;
  readonly #spoken = make("p", { className: "spoken", "aria-live": "polite" });
  readonly #standIn: StandIn;
  readonly #printed = make("div", { className: "printed" });
  #watching: AbortController | undefined;
  #near = false;
  #visible = false;
  #width = 0;
  #density = 0;
  #stale = false;
  #frame: { view: Window; id: number } | undefined;
  #updatedAt = 0;
  #quiet: ReturnType<typeof setTimeout> | undefined;
  #toBeSpoken = false;

  constructor(host: HTMLElement) {
    this.host = host;
    this.canvas = new FigureCanvas(() => this.model, {
      act: (name, args) => {
        if (this.canvas.outdated) this.draw();
        // A complaint about one typed number must not outlast the next.
        if ("text" in args) this.notice.show([]);
        return this.attempt(() => this.model.change<InputCall>(name, args));
      },
      interacted: () => this.speak(),
      focusMoved: () => this.#invalidate(),
      laidOut: (layout) => this.question.laidOut(layout),
    });
    this.question = new Question(this);
    this.canvas.element.append(this.question.marker);
    this.#toolbar = new Toolbar(this);
    this.#standIn = new StandIn(host);
    this.root.append(
      this.#standIn.reason,
      this.question.element,
      this.#standIn.element,
      this.canvas.element,
      this.#printed,
    );
    // A notice comes last, so that it moves no control.
    this.root.append(this.#toolbar.element, this.notice.element, this.#spoken);
    this.history.listen(this.root, this.canvas.element);
    this.replace();
  }

  /** As it was last laid out. */
  get width(): number {
    return this.#width;
  }

  /** Whether the module has it open. */
  get started(): boolean {
    return this.model.engine !== undefined;
  }

  /** The element's, or those of a draft that a teacher is trying. */
  get attributes(): Attributes {
    return this.question.attributes;
  }

  /** Of the file that the reader last opened as a table, if any. */
  get fileName(): string {
    return this.#table?.fileName ?? "";
  }

  get hideList(): string {
    return this.attributes.hide ?? "";
  }

  /** Starts afresh with the figure that the `name` attribute names. */
  replace(): void {
    this.#toolbar.close();
    this.#table?.close();
    this.model?.close();
    this.root.classList.remove("live");
    // Until it has controls, the figure itself is a stop for Tab, which would otherwise run past it.
    this.root.tabIndex = 0;
    this.notice.show([]);
    const model = new Model(this.host.getAttribute("name") ?? "", this.history.initial, {
      opened: () => (this.model === model ? this.#opened() : model.close()),
      updated: (stateChanged) => this.#updated(stateChanged),
      progressed: () => {
        if (performance.now() - this.#updatedAt > PROGRESS_MILLISECONDS) this.#updated(false);
      },
      notify: (sentences) => this.notice.add(sentences),
      supplied: () => this.question.pose(),
    });
    this.model = model;
    model.visible = this.#visible;
    this.#standIn.clear();
    this.question.startAfresh();
    if (this.#near) void this.start();
  }

  connect(): void {
    this.#watching = new AbortController();
    const near = (value: boolean): void => {
      this.#near = value;
      if (value) void this.start().then(() => this.#schedule());
    };
    const visible = (value: boolean): void => {
      this.model.visible = this.#visible = value;
      reportVisibility(this, value);
      if (value) this.#invalidate();
    };
    const resized = (): void => {
      if (this.root.clientWidth !== this.#width) this.restyle();
    };
    const rescaled = (): void => {
      if (densityOf(this.host) !== this.#density) this.#invalidate();
    };
    const watcher = { near, visible, resized, rescaled, restyled: () => this.restyle(), print: () => this.#print() };
    watch(this.host, this.ruler, watcher, this.#watching.signal);
    this.model.engine?.addFonts(this.host.ownerDocument);
    this.#reserve();
  }

  disconnect(): void {
    this.#watching?.abort();
    // Its window may close before that frame comes.
    this.#frame?.view.cancelAnimationFrame(this.#frame.id);
    this.#frame = undefined;
    this.model.visible = this.#near = this.#visible = false;
    reportVisibility(this, false);
    this.#closeIfRemoved();
  }

  /** Shows any failure to the reader, and never rejects. */
  async start(): Promise<void> {
    await this.configured;
    const { model } = this;
    await model.start().catch((error) => model === this.model && this.#fail(error));
  }

  /** Resolves when the readouts are current, on screen or not. */
  async settled(): Promise<void> {
    try {
      await this.configured;
      // The `name` attribute may change meanwhile.
      for (let model; model !== this.model;) {
        model = this.model;
        await model.settled();
      }
    } catch (error) {
      this.#fail(error);
      throw error;
    }
  }

  attempt<Result>(action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      this.#fail(error);
      return undefined;
    }
  }

  attemptSlowly(action: () => Promise<void>): Promise<void> {
    return action().catch((error) => this.#fail(error));
  }

  readTable(source: File | string, options: StepOptions): Promise<TableHandle> {
    return readTableInSteps((this.model.engine as Engine).call, source, options);
  }

  /** Clears away what belonged to the last state: its notices, and a table that was being read or mended. */
  clear(): void {
    this.notice.show([]);
    this.#table?.close();
  }

  /** Takes in the element's width and attributes, and the reader's preferences. */
  restyle(): void {
    const { engine } = this.model;
    if (!engine) return;
    this.#width = this.root.clientWidth;
    this.theme = themeFor(this.root, this.host.getAttribute("theme"));
    const palette = engine.call("palette", { theme: this.theme });
    for (const [name, color] of Object.entries(palette)) this.root.style.setProperty(`--reglab-${name}`, color);
    this.root.style.colorScheme = typeof this.theme === "string" ? this.theme : "";
    this.root.classList.toggle("narrow", this.#width < WIDE_FROM);
    const width = Math.max(this.#width, LEAST_WIDTH);
    this.model.call("figure.view", { width, unfolded: this.unfolded, reducedMotion: reducedMotion() });
    // Its height may have changed, and the page must not wait to learn that until the figure is scrolled to.
    if (this.#width > 0) this.canvas.measure(this.#width);
    this.#toolbar.restyle();
    this.#table?.restyle(this.#width);
    this.#invalidate();
  }

  /** Replaces all of the element's attributes but its name and state, and asks any question among them afresh. */
  configure(attributes: Attributes): void {
    setAttributes(this.host, attributes);
    this.question.startAfresh();
  }

  /** Takes in the `hide` and `theme` attributes. */
  hide(): void {
    if (this.started) this.model.change("figure.view", { hidden: hiddenKeys(this.hideList) });
    this.restyle();
    this.#reserve();
  }

  /** Takes in all of them. */
  attributesChanged(): void {
    this.hide();
    this.#exercise.configure();
    this.question.pose();
  }

  /** How tall it would be at this width, with no panel open. */
  heightAt(width: number, attributes = this.attributes, unfolded = this.unfolded): number {
    const card = this.question.heightAt(width, attributes) + this.#exercise.roomFor(attributes);
    return card + this.#heightBelowCard(width, attributes.hide, unfolded);
  }

  #heightBelowCard(width: number, hide = "", unfolded = this.unfolded): number {
    const hidden = hiddenKeys(hide);
    const layout = this.model.call("figure.layout", { width: Math.max(width, LEAST_WIDTH), hidden, unfolded });
    return (
      Math.ceil((layout.height * width) / layout.width) +
      heightAround(this.model.definition, width, hide, this.#table?.needed(unfolded))
    );
  }

  /** Draws now, if anything has changed. */
  draw(): void {
    if (!this.#stale || !this.started || this.#width === 0) return;
    this.#stale = false;
    this.#density = densityOf(this.host);
    this.attempt(() => this.canvas.draw(this.#width, this.#density, this.theme));
    this.#standIn.say(this.canvas.whyStill);
    this.root.classList.add("live");
    if (this.root.matches(":focus")) this.root.tabIndex = -1;
    else this.root.removeAttribute("tabindex");
    reportVisibility(this, this.#visible);
  }

  /** Draws in the next frame even if it is off screen, because a script may be looking. */
  drawSoon(): void {
    if (!this.#near) requestAnimationFrame(() => this.draw());
  }

  speak(): void {
    this.#toBeSpoken = true;
    this.#awaitQuiet();
  }

  /** Keeps room for a figure that has not drawn yet. */
  #reserve(): void {
    if (this.root.classList.contains("live")) return;
    const { name, engine } = this.model;
    this.#standIn.reserve(name, this.hideList, engine && ((width) => this.#heightBelowCard(width, this.hideList)));
    // Only the module knows how much room its hidden parts free.
    if (!engine && name && this.hideList && this.host.isConnected && !this.question.ours) void this.start();
  }

  #opened(): void {
    this.#standIn.clear();
    this.model.engine?.addFonts(this.host.ownerDocument);
    setAttribute(this.root, "aria-label", this.model.definition?.title ?? "");
    if (this.model.definition?.takesTable)
      this.#toolbar.element.before((this.#table ??= new TablePanel(this, this.root)).element);
    this.attributesChanged();
    this.#describe();
    this.#closeIfRemoved();
  }

  #updated(stateChanged: boolean): void {
    this.#updatedAt = performance.now();
    this.#invalidate();
    this.#awaitQuiet();
    this.#table?.update();
    this.question.update();
    this.#exercise.update(stateChanged);
    this.#toolbar.update(stateChanged);
    if (stateChanged) fire(this.host, "change");
  }

  #invalidate(): void {
    this.#stale = true;
    this.#schedule();
  }

  /** There is no main loop: a frame is asked for only while something on screen has changed or is moving. */
  #schedule(): void {
    if (this.#frame || !this.#near || !this.#stale || !this.started) return;
    const view = windowOf(this.host);
    const id = view.requestAnimationFrame(() => {
      const moving = (): boolean => this.#visible && Boolean(this.model.status?.playing || this.model.status?.fading);
      if (moving()) this.model.run(FRAME_WORK_SECONDS);
      this.draw();
      this.#frame = undefined;
      if (moving()) this.#invalidate();
    });
    this.#frame = { view, id };
  }

  #awaitQuiet(): void {
    clearTimeout(this.#quiet);
    this.#quiet = setTimeout(() => {
      const { status } = this.model;
      if (!status || status.busy || status.playing) return;
      const sentence = this.#describe();
      if (this.#toBeSpoken) this.#spoken.textContent = sentence;
      this.#toBeSpoken = false;
      this.#toolbar.refresh();
    }, QUIET_MILLISECONDS);
  }

  #describe(): string {
    const sentence = this.model.call("figure.sentence");
    this.canvas.describe(sentence);
    return sentence;
  }

  #print(): void {
    this.attempt(() => {
      if (this.prints() && this.model.startNow()) this.#printed.replaceChildren(...forPaper(this.model, this.question));
    });
  }

  /** A figure that is only being moved within the page is back before this looks. */
  #closeIfRemoved(): void {
    if (this.host.isConnected) return;
    setTimeout(() => {
      if (this.host.isConnected) return;
      if (this.model.awaited) return void setTimeout(() => this.#closeIfRemoved(), 200);
      this.attempt(() => {
        this.#table?.close();
        this.model.close();
      });
    });
  }

  #fail(error: unknown): void {
    // After a trap the figure comes back by itself.
    if (error instanceof Trap) return;
    if (this.started) return this.notice.show([messageOf(error)]);
    const retry = (): void => {
      this.#standIn.say("");
      this.root.focus({ preventScroll: true });
      void this.start();
    };
    this.#standIn.explain(this.model.name, messageOf(error), error instanceof MissingAsset ? retry : undefined);
  }
}
