// <reglab-figure>. docs/embedding.md is its manual.
import type { Parameters } from "../bridge/types.ts";
import { ATTRIBUTE_KEYS } from "./attributes.ts";
import { Controller } from "./controller.ts";
import { svgOf } from "./panels/export-panel.ts";
import { ownLink, TABLE_TOO_LARGE } from "./links.ts";
import type { FigureElement } from "./public.ts";
import { styleSheetOf } from "./styles.ts";
import { windowOf } from "./surroundings.ts";

const MOST_CATCH_UP_SECONDS = 60;

const controllers = new WeakMap<Element, Controller>();

/** For our own two pages. */
export function controllerOf(element: Element): Controller {
  return controllers.get(element) as Controller;
}

export function defineElement(): void {
  // Made first, so that a browser too old for it is left with no element rather than a broken one.
  styleSheetOf(window);

  class Figure extends HTMLElement implements FigureElement {
    static observedAttributes = ["name", "state", "data", ...ATTRIBUTE_KEYS];
    readonly #controller = new Controller(this);
    readonly #shadow = this.attachShadow({ mode: "open" });
    #takingIn = false;

    constructor() {
      super();
      this.#shadow.append(this.#controller.ruler, this.#controller.root);
      controllers.set(this, this.#controller);
    }

    connectedCallback(): void {
      // A document with no window, such as a parser's, shows nothing.
      if (!this.ownerDocument.defaultView) return;
      this.#shadow.adoptedStyleSheets = [styleSheetOf(windowOf(this))];
      this.#controller.connect();
    }

    disconnectedCallback(): void {
      this.#controller.disconnect();
    }

    attributeChangedCallback(name: string, before: string | null, after: string | null): void {
      const controller = this.#controller;
      if (before === after) return;
      if (name === "name") controller.replace();
      else if (name === "state" || name === "data") controller.history.reset();
      else if (name === "hide" || name === "theme") controller.hide();
      else this.#takeInSoon();
    }

    /** A question's attributes come one by one, and make sense only together. */
    #takeInSoon(): void {
      if (this.#takingIn) return;
      this.#takingIn = true;
      queueMicrotask(() => {
        this.#takingIn = false;
        this.#controller.attributesChanged();
      });
    }

    get ready(): Promise<void> {
      const ready = this.#controller.settled().then(() => this.#controller.draw());
      ready.catch(() => undefined); // The figure shows the reason, so merely reading this must not log it too.
      return ready;
    }

    get state(): Parameters {
      return this.#startNow() ? this.#controller.model.state() : {};
    }

    /** React and Vue assign to a property, where there is one, what their users write as an attribute. */
    set state(settings: Parameters | string) {
      if (typeof settings !== "string") throw new Error("Change parameters with set(), or assign settings as text");
      this.setAttribute("state", settings);
    }

    get readouts(): Record<string, number> {
      const { model } = this.#controller;
      // One that was closed while out of the page has its work to do again.
      if (!this.#controller.started && this.#startNow() && model.status?.busy) model.run(MOST_CATCH_UP_SECONDS);
      return this.#startNow() ? model.call("figure.readouts") : {};
    }

    get question(): FigureElement["question"] {
      const { status } = this.#controller.question;
      return status && { phase: status.phase, guessed: status.guessed, right: status.right, answer: status.answer };
    }

    async set(values: Record<string, Parameters[string] | Blob>): Promise<void> {
      if (!this.#controller.started) await this.#controller.configured;
      const { model } = this.#controller;
      if (!this.#controller.started) await model.start();
      if (values?.data && !("table" in values) && model.file) await model.file.set(values);
      else model.change("figure.set", { values: values as Parameters });
      await model.settled();
      this.#controller.drawSoon();
    }

    link(): string {
      const written = ownLink(this.#controller);
      if (written.table === "too large") throw new Error(TABLE_TOO_LARGE);
      return written.link;
    }

    toSVG(): string {
      return svgOf(this.#controller);
    }

    toCSV(): string {
      return this.#controller.model.call("figure.csv");
    }

    #startNow(): boolean {
      return this.#controller.attempt(() => this.#controller.model.startNow()) ?? false;
    }
  }

  customElements.define("reglab-figure", Figure);
}
