// Which browsers can run a figure, and what to tell the reader of one that cannot.

/** What WebAssembly's SIMD and exceptions, color-mix() and :has() need. The build compiles for these. */
export const OLDEST_BROWSERS = { chrome: "111", firefox: "121", safari: "16.4" };

/** Each browser that is too old lacks at least one of these. */
function recent(): boolean {
  return (
    CSS.supports("selector(:has(a))") &&
    CSS.supports("color", "color-mix(in srgb, red, red)") &&
    "adoptedStyleSheets" in document &&
    succeeds(() => new CSSStyleSheet())
  );
}

function succeeds(action: () => unknown): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

/** A sentence for a figure that has failed to load, if the browser or the page's policy is the cause. */
export function browserAtFault(): string | undefined {
  const { chrome, firefox, safari } = OLDEST_BROWSERS;
  if (!recent()) {
    return `This figure did not load, because this browser is too old: it needs Chrome or Edge ${chrome}, Firefox ${firefox} or Safari ${safari}.`;
  }
  if (typeof WebAssembly === "undefined") {
    return "This figure did not load, because this browser has WebAssembly turned off.";
  }
  const emptyModule = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
  if (!succeeds(() => new WebAssembly.Module(emptyModule))) {
    return "This figure did not load, because this page’s security policy forbids WebAssembly.";
  }
  return undefined;
}
