// Feeds Pointer Events to the figure's ImGui context, without taking the page's scrolling or its keys.
import { framed, returnFocusToHost } from "../dom.ts";
import { isTouch, type Under, watchTouches } from "./touch.ts";

export interface PointerReport {
  /** Shares of the canvas's width and height; absent when the pointer has left. */
  at?: [number, number];
  down: boolean;
  touch: boolean;
  swipe: boolean;
}

const UNDER_CURSOR: Record<string, Under> = { grab: "point", cell: "pad", guess: "guess", "": "drawing" };

/** `send` returns the cursor for that place, as CSS names it, or "guess" where one can be made. */
export function forwardPointer(area: HTMLElement, send: (report: PointerReport) => string, ended: () => void): void {
  let pressed: { pointerId: number; swipe: boolean } | undefined;

  const report = (event: PointerEvent): Under => {
    const box = area.getBoundingClientRect();
    const at: [number, number] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    const cursor = send({ at, down: pressed !== undefined, touch: isTouch(event), swipe: pressed?.swipe ?? false });
    return UNDER_CURSOR[cursor] ?? "control";
  };
  const leave = (): void => {
    pressed = undefined;
    send({ down: false, touch: false, swipe: false });
  };
  const press = (event: PointerEvent, swipe = false): void => {
    pressed = { pointerId: event.pointerId, swipe };
    report(event);
  };
  const release = (event: PointerEvent): Under => {
    pressed = undefined;
    const under = report(event);
    ended();
    return under;
  };
  const tap = (event: PointerEvent): Under => {
    press(event);
    return release(event);
  };
  const inField = (event: Event): boolean => event.target instanceof HTMLInputElement;
  const onHandle = (event: Event): boolean => (event.target as Element).classList.contains("handle");

  watchTouches(area, { hover: report, tap, drag: press, leave });
  area.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0 || inField(event)) return;
    const focused = area.querySelector<HTMLElement>(":focus");
    focused?.blur();
    if (focused) returnFocusToHost();
    area.setPointerCapture(event.pointerId);
    if (!isTouch(event)) press(event);
  });
  area.addEventListener("pointermove", (event) => {
    if (pressed?.pointerId === event.pointerId) {
      event.stopPropagation(); // A slide deck would take the drag for a swipe.
      report(event);
    } else if (!pressed && !isTouch(event)) {
      report(event);
    }
  });
  area.addEventListener("pointerup", (event) => {
    if (pressed?.pointerId !== event.pointerId) return;
    release(event);
    if (isTouch(event)) leave();
  });
  area.addEventListener("pointercancel", leave);
  // What a finger tapped stays on show after it lifts.
  area.addEventListener("pointerleave", (event) => !pressed && !isTouch(event) && leave());
  // Focus stays where it is, so that Page Down still turns the slide around a framed figure.
  area.addEventListener("mousedown", (event) => {
    if (!inField(event) && (framed() || onHandle(event))) event.preventDefault();
  });
}
