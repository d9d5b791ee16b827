// The reader's place in the lesson. The browser restores a distance from the top, which is wrong once the figures above
// have their questions, and so their heights, back.

/** Which section is at the top of the window, and where its own top is. */
export type Place = [section: number, top: number];

const REST_MILLISECONDS = 150;

export const sections = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>("main > :is(header, section)")];

export function presentPlace(): Place {
  const boxes = sections().map((section) => section.getBoundingClientRect());
  const index = boxes.findIndex(({ bottom }) => bottom > 0);
  return [index, boxes[index]?.top ?? 0];
}

/** Calls `moved` each time that scrolling comes to rest. */
export function watchScrolling(moved: () => void): void {
  let resting: ReturnType<typeof setTimeout>;
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(moved, REST_MILLISECONDS);
  });
}

/** So that Tab carries on from there. */
export function giveFocus(place: HTMLElement): void {
  place.tabIndex = -1;
  place.focus({ preventScroll: true });
}

export function returnTo([index, top]: Place): void {
  const section = sections()[index];
  if (!section || index === 0) return;
  scrollBy({ top: section.getBoundingClientRect().top - top, behavior: "instant" });
  giveFocus(section);
}
