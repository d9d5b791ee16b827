// An element over each point, switch or pen in a drawing. It lets keys work it.
// All of them together are one stop for Tab.
import { make, setAttribute } from "../dom.ts";
import { place } from "./native-controls.ts";
import type { FigureCalls } from "../../bridge/calls.ts";
import type { Handle, Layout } from "../../bridge/types.ts";

type Nudge = FigureCalls["figure.nudge"][0];

const DIRECTIONS: Record<string, [right: number, up: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

const FORMS: Record<Handle["form"], { role: string; name: string; help: string }> = {
  point: {
    role: "slider",
    name: "movable point",
    help: "Arrow keys move this point, further with Shift. Enter goes to the next point. Delete removes it, where it can go.",
  },
  switch: { role: "switch", name: "switch", help: "Space turns this on or off. Arrow keys go to the others." },
  pen: {
    role: "slider",
    name: "pen",
    help: "Space lowers or lifts the pen. Arrow keys move it, further with Shift. Delete removes the last stroke.",
  },
};

export class Handles {
  readonly element = make("div");
  readonly help = make("p", { id: "handle-help", className: "handle-help" });
  readonly #shown = new WeakMap<Element, string>();
  #handles: Handle[] = [];
  #current = 0;

  constructor(send: (nudge: Nudge) => void) {
    this.element.addEventListener("focusin", ({ target }) =>
      this.#choose(Number((target as HTMLElement).dataset.index)),
    );
    this.element.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const index = this.#current;
      const direction = DIRECTIONS[event.key];
      const count = this.element.childElementCount;
      const form = this.#handles[index]?.form;
      const pressed = event.key === "Enter" || event.key === " ";
      const move = (by: number): void => this.#at((index + by + count) % count)?.focus();
      if (pressed && form !== "point") {
        send({ index, toggle: true });
      } else if (direction && form === "switch") {
        move(direction[0] - direction[1]);
      } else if (direction) {
        const share = event.shiftKey ? 0.1 : 0.01;
        send({ index, right: share * direction[0], up: share * direction[1] });
      } else if (event.key === "Delete" || event.key === "Backspace") {
        send({ index, remove: true });
      } else if (pressed) {
        move(event.shiftKey ? -1 : 1);
      } else {
        return;
      }
      event.preventDefault();
      event.stopPropagation();
    });
  }

  update(layout: Layout): void {
    const { handles } = layout;
    this.#handles = handles;
    while (this.element.childElementCount > handles.length) {
      const last = this.element.lastElementChild as HTMLElement;
      if (last.matches(":focus")) this.#at(handles.length - 1)?.focus();
      last.remove();
    }
    handles.forEach((handle, index) => {
      const element = this.#at(index) ?? this.element.appendChild(this.#make(index));
      const shown = JSON.stringify([handle, layout.width, layout.height]);
      if (this.#shown.get(element) === shown) return;
      this.#shown.set(element, shown);
      place(element, handle.rect, layout);
      setAttribute(element, "aria-label", handle.label);
      element.role = FORMS[handle.form].role;
      setAttribute(element, "aria-roledescription", FORMS[handle.form].name);
      const isSwitch = handle.form === "switch";
      element.ariaChecked = isSwitch ? String(handle.on) : null;
      element.ariaValueNow = isSwitch ? null : String(handle.level);
      element.ariaValueText = isSwitch ? null : handle.text;
    });
    this.#choose(Math.max(0, Math.min(this.#current, handles.length - 1)));
  }

  #make(index: number): HTMLElement {
    return make("div", {
      className: "handle",
      tabIndex: -1,
      "aria-describedby": this.help.id,
      "aria-hidden": "true",
      "data-key": "handle",
      "data-index": String(index),
    });
  }

  #at(index: number): HTMLElement | undefined {
    return this.element.children[index] as HTMLElement | undefined;
  }

  #choose(index: number): void {
    for (const each of new Set([this.#current, index])) {
      const element = this.#at(each);
      if (!element) continue;
      setAttribute(element, "tabindex", each === index ? "0" : "-1");
      setAttribute(element, "aria-hidden", String(each !== index));
    }
    this.#current = index;
    const { help } = FORMS[this.#handles[index]?.form ?? "point"];
    if (this.help.textContent !== help) this.help.textContent = help;
  }
}
