// Tells a finger that means to work the figure from one that scrolls the page. A scroll is never passed on.

/** A finger that rests this long on a point picks it up. */
const HOLD_MILLISECONDS = 350;
/** A point that was tapped is put down again after this long. */
const PICKED_MILLISECONDS = 4000;
/** A finger that has gone this far is no longer resting. */
const MOVE_PIXELS = 8;
/** How near to its tap a finger must land to carry on with the same point. */
const REACH_PIXELS = 30;

/** What lies under a finger. A pad is there only while the reader has chosen to draw, so a finger draws on it at once. */
export type Under = "point" | "pad" | "guess" | "control" | "drawing";

export interface TouchListener {
  /** Shows what is at this place, and changes nothing. */
  hover(event: PointerEvent): Under;
  tap(event: PointerEvent): Under;
  /** Starts a drag from where the finger landed. A swipe can only move a slider, a timeline or a guess. */
  drag(start: PointerEvent, swipe: boolean): void;
  leave(): void;
}

/** A pen scrolls a page as a finger does. */
export function isTouch(event: PointerEvent): boolean {
  return event.pointerType !== "mouse";
}

export function watchTouches(area: HTMLElement, listener: TouchListener): void {
  /** Where the finger landed, for as long as it may yet be a tap, a drag or a scroll. */
  let start: PointerEvent | undefined;
  /** Where a point was last picked up. */
  let picked: PointerEvent | undefined;
  let dragging = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const putDown = (): void => {
    clearTimeout(timer);
    picked = undefined;
    listener.leave();
  };
  const pickUp = (event: PointerEvent): void => {
    clearTimeout(timer);
    picked = event;
    timer = setTimeout(putDown, PICKED_MILLISECONDS);
  };
  /** By the events' own clock, since a busy page may get to a timer before it gets to a swipe that came first. */
  const held = (from: PointerEvent, now: PointerEvent): boolean => now.timeStamp - from.timeStamp >= HOLD_MILLISECONDS;

  area.addEventListener("pointerdown", (event) => {
    clearTimeout(timer);
    start = isTouch(event) && event.isPrimary && !(event.target instanceof HTMLInputElement) ? event : undefined;
    if (!start) return;
    dragging = false;
    // On the screen, so that a point that has scrolled away since is no longer picked up.
    if (picked && Math.hypot(event.screenX - picked.screenX, event.screenY - picked.screenY) > REACH_PIXELS) putDown();
    timer = setTimeout(() => listener.hover(event), HOLD_MILLISECONDS);
  });

  // A touch that lands on a gliding page cannot be cancelled. It only stops the page.
  area.addEventListener(
    "touchstart",
    (event) => {
      if (event.cancelable) return;
      start = undefined;
      clearTimeout(timer);
    },
    { passive: false },
  );

  area.addEventListener("pointermove", (event) => {
    if (start?.pointerId !== event.pointerId) return;
    const across = Math.abs(event.clientX - start.clientX);
    const down = Math.abs(event.clientY - start.clientY);
    if (Math.hypot(across, down) < MOVE_PIXELS) return;
    clearTimeout(timer);
    const under = listener.hover(start);
    const carries = under === "pad" || (under === "point" && (picked !== undefined || held(start, event)));
    // A sketch may set off steeply, but a finger that goes straight up or down still scrolls.
    dragging = carries || across > (under === "guess" ? 0.4 : 1.5) * down;
    if (dragging) listener.drag(start, !carries);
    else listener.leave();
    start = picked = undefined;
  });

  // Once it is a drag, it must not turn into a scroll as well.
  area.addEventListener("touchmove", (event) => dragging && event.cancelable && event.preventDefault(), {
    passive: false,
  });

  area.addEventListener("pointerup", (event) => {
    dragging = false;
    if (start?.pointerId !== event.pointerId) return;
    clearTimeout(timer);
    if (held(start, event) && listener.hover(start) === "point") pickUp(start);
  });

  // The browser knows best what a tap is: it sends no click for one that stopped a fling, even a fling of the host page.
  area.addEventListener("click", () => {
    if (!start) return;
    const under = listener.tap(start);
    if (under === "point") pickUp(start);
    if (under === "control") putDown();
    start = undefined;
  });

  area.addEventListener("pointercancel", () => {
    dragging = false;
    start = picked = undefined;
    clearTimeout(timer);
  });
}
