type Child = Node | string | false | undefined;

/** Makes an element. Strings become text, never markup. Keys with a hyphen are attributes; the rest are properties. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> & Record<`${string}-${string}`, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-")) element.setAttribute(key, String(value));
    else Object.assign(element, { [key]: value });
  }
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export function button(label: string, action: (pressed: HTMLButtonElement) => unknown): HTMLButtonElement {
  const element = make("button", { type: "button", onclick: () => action(element) }, label);
  return element;
}

/** A button that is dimmed, and ignores presses, until its work ends. */
export function slowButton(label: string, work: () => Promise<unknown>): HTMLButtonElement {
  return button(label, async (pressed) => {
    if (pressed.ariaBusy) return;
    pressed.ariaBusy = "true";
    await work().finally(() => (pressed.ariaBusy = null));
  });
}

/** A panel's line: a title, and the controls that it names. */
export function row(title: string, ...children: HTMLElement[]): HTMLElement {
  return make(
    "div",
    { className: "row", role: "group", ariaLabel: title },
    make("span", { className: "name" }, title),
    ...children,
  );
}

/** Writes only a change, since even rewriting a value can make a screen reader speak. */
export function setAttribute(element: Element, name: string, value: string): void {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** Copies text, and says so on the button. False where the browser or the host forbids it. */
export async function copy(text: string, pressed: HTMLButtonElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return false;
  }
  const label = (pressed.dataset.label ??= pressed.textContent);
  pressed.style.minWidth = `${pressed.offsetWidth}px`;
  pressed.textContent = "Copied";
  setTimeout(() => (pressed.textContent = label), 1500);
  return true;
}

type TextField = HTMLInputElement | HTMLTextAreaElement;

/** A field of text that is there to be copied. */
export function copyField(tag: "input" | "textarea", label: string): TextField {
  const field = tag === "input" ? make(tag, { type: "text" }) : make(tag, { rows: 4 });
  return Object.assign(field, { readOnly: true, ariaLabel: label, onfocus: () => field.select() });
}

/** Copies the field once `refresh` has brought it up to date. Where that is forbidden, it selects the text instead. */
export function copyButton(label: string, field: TextField, refresh: () => void): HTMLButtonElement {
  return button(label, async (pressed) => {
    refresh();
    if (!(await copy(field.value, pressed))) field.select();
  });
}

/** A line drawing on a grid of 20 by 20, in the colour of the text around it. */
export function icon(path: string): SVGElement {
  const space = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(space, "svg");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("class", "icon");
  svg.appendChild(document.createElementNS(space, "path")).setAttribute("d", path);
  return svg;
}

export function parseSvg(text: string): Element {
  return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
}

/** Slide decks and documentation themes cannot see a field inside a shadow root, and would act on its keys. */
export function keepKeys(area: HTMLElement): void {
  area.addEventListener("keydown", (event) => {
    if (/^(Arrow|Home|End|Enter$|.$)/.test(event.key) && !event.ctrlKey && !event.metaKey) event.stopPropagation();
  });
}

/** Fires one of the element's public events. */
export function fire(host: Element, type: "change" | "question"): void {
  host.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.endsWith(".") ? text : `${text}.`;
}

/** Whether this page is inside another. */
export function framed(): boolean {
  return window.parent !== window;
}

/** Gives the keyboard back to the page around a frame, so that its paging keys work again. */
export function returnFocusToHost(): void {
  if (!framed()) return;
  (document.activeElement as HTMLElement | null)?.blur();
  parent.focus();
}
