// A panel's ways to offer options: radio buttons, tick boxes and menus.
import { make, row } from "../dom.ts";
import { hiddenKeys } from "../metrics.ts";

export type Option = [value: string, label: string];

export function optionsRow(title: string, type: "radio" | "checkbox", options: Option[], on: string[]): HTMLElement {
  const inputs = options.map(([value, label]) =>
    make("label", {}, make("input", { type, name: title, value, checked: on.includes(value) }), label),
  );
  return Object.assign(row(title, make("div", { className: "options" }, ...inputs)), { hidden: options.length === 0 });
}

export function select(
  label: string,
  options: Option[],
  value: string,
  choose: (value: string) => void,
): HTMLSelectElement {
  const element = make("select", { ariaLabel: label }, ...options.map(([key, text]) => new Option(text, key)));
  element.value = value;
  element.onchange = () => choose(element.value);
  return element;
}

/** These keys as a list such as `hide`, with `key` in it or not. */
export function listWith(keys: string[], key: string, present: boolean): string {
  const others = keys.filter((each) => each !== key);
  return (present ? [...others, key] : others).join(",");
}

/** Tick boxes for some of the keys in a list such as `hide`. The list's other keys stay as they are. */
export function tickBoxes(
  title: string,
  options: Option[],
  get: () => string,
  set: (list: string) => void,
): HTMLElement {
  const element = optionsRow(title, "checkbox", options, hiddenKeys(get()));
  element.onchange = ({ target }) => {
    const { value, checked } = target as HTMLInputElement;
    set(listWith(hiddenKeys(get()), value, checked));
  };
  return element;
}
