// What the browser says about where a figure is and how it should look.
import { make } from "./dom.ts";
import type { Theme } from "./types.ts";

const DARK = "(prefers-color-scheme: dark)";
const FORCED = "(forced-colors: active)";
const REDUCED = "(prefers-reduced-motion: reduce)";

function systemColor(parent: Element, name: string): number {
  const probe = parent.appendChild(make("span"));
  probe.style.cssText = `forced-color-adjust: none; color: ${name}`;
  const channels = getComputedStyle(probe).color.match(/\d+/g) ?? [];
  probe.remove();
  return channels.slice(0, 3).reduce((color, channel) => 256 * color + Number(channel), 0);
}

/** `asked` is the element's theme attribute. Forced colours override it. */
export function themeFor(inside: Element, asked: string | null): Theme {
  if (matchMedia(FORCED).matches) return [systemColor(inside, "Canvas"), systemColor(inside, "CanvasText")];
  if (asked === "light" || asked === "dark") return asked;
  return matchMedia(DARK).matches ? "dark" : "light";
}

export function reducedMotion(): boolean {
  return matchMedia(REDUCED).matches;
}

export interface Watcher {
  /** Within a short scroll of the screen, and on it. */
  near(near: boolean): void;
  visible(visible: boolean): void;
  resized(): void;
  /** The theme, the pixel ratio or the wish for motion may have changed. */
  restyled(): void;
  print(): void;
}

/** Watches until `signal` aborts. */
export function watch(element: Element, watcher: Watcher, signal: AbortSignal): void {
  let onScreen = false;
  const report = (): void => watcher.visible(onScreen && !document.hidden);
  const last = (entries: IntersectionObserverEntry[]): boolean => entries.at(-1)?.isIntersecting ?? false;
  const observers = [
    new IntersectionObserver((entries) => watcher.near(last(entries)), { rootMargin: "600px" }),
    new IntersectionObserver((entries) => ((onScreen = last(entries)), report())),
    new ResizeObserver(() => {
      watcher.resized();
      // reveal.js centres a slide before its figure has a height, and looks again only when the window changes.
      if (element.closest(".reveal")) requestAnimationFrame(() => dispatchEvent(new Event("resize")));
    }),
  ];
  for (const observer of observers) observer.observe(element);
  signal.addEventListener("abort", () => observers.forEach((observer) => observer.disconnect()));

  document.addEventListener("visibilitychange", report, { signal });
  for (const query of [DARK, FORCED, REDUCED])
    matchMedia(query).addEventListener("change", watcher.restyled, { signal });
  // A slide deck rescales itself when the window changes, and no observer sees a transform.
  addEventListener("resize", watcher.restyled, { signal });
  const watchRatio = (): void => {
    const changed = (): void => (watcher.restyled(), watchRatio());
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true, signal });
  };
  watchRatio();
  addEventListener("beforeprint", watcher.print, { signal });
  matchMedia("print").addEventListener("change", ({ matches }) => matches && watcher.print(), { signal });
}
