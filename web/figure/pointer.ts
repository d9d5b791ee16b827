// Feeds Pointer Events to the figure's ImGui context, without taking the page's scrolling or its keys.
import { framed } from "./dom.ts";

/** A finger that has gone this far sideways means to drag, not to scroll. */
const SIDEWAYS_PIXELS = 8;

export interface PointerReport {
  /** Shares of the stage's width and height; absent when the pointer has left. */
  at?: [number, number];
  down: boolean;
  touch: boolean;
}

export function forwardPointer(stage: HTMLElement, send: (report: PointerReport) => void, ended: () => void): void {
  let pressed: number | undefined;
  /** A touch that may yet turn out to be a scroll. */
  let heldBack: PointerEvent | undefined;

  const report = (event: PointerEvent, down: boolean): void => {
    const box = stage.getBoundingClientRect();
    const at: [number, number] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    send({ at, down, touch: event.pointerType === "touch" });
  };
  const leave = (): void => send({ down: false, touch: false });
  const press = (event: PointerEvent): void => {
    heldBack = undefined;
    pressed = event.pointerId;
    report(event, true);
  };
  const inField = (event: Event): boolean => event.target instanceof HTMLInputElement;
  const onHandle = (event: Event): boolean => (event.target as Element).classList.contains("handle");

  stage.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0 || inField(event)) return;
    stage.querySelector<HTMLElement>(":focus")?.blur();
    stage.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch" && !onHandle(event)) heldBack = event;
    else press(event);
  });
  stage.addEventListener("pointermove", (event) => {
    if (heldBack?.pointerId === event.pointerId) {
      const across = Math.abs(event.clientX - heldBack.clientX);
      if (across >= SIDEWAYS_PIXELS && across > Math.abs(event.clientY - heldBack.clientY)) press(heldBack);
    }
    if (pressed === event.pointerId) {
      event.stopPropagation(); // A slide deck would take the drag for a swipe.
      report(event, true);
    } else if (pressed === undefined && event.pointerType !== "touch") {
      report(event, false);
    }
  });
  stage.addEventListener("pointerup", (event) => {
    if (heldBack?.pointerId === event.pointerId) {
      const moved = Math.abs(event.clientY - heldBack.clientY) > 2 * SIDEWAYS_PIXELS;
      if (moved) heldBack = undefined;
      else press(heldBack);
    }
    if (pressed !== event.pointerId) return;
    pressed = undefined;
    report(event, false);
    if (event.pointerType === "touch") leave();
    ended();
  });
  stage.addEventListener("pointercancel", () => {
    pressed = heldBack = undefined;
    leave();
  });
  stage.addEventListener("pointerleave", () => pressed === undefined && leave());
  // Focus stays where it is, so that Page Down still turns the slide around a framed figure.
  stage.addEventListener("mousedown", (event) => {
    if (!inField(event) && (framed() || onHandle(event))) event.preventDefault();
  });
}
