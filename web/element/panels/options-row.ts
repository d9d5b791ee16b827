// A panel's row of radio buttons or tick boxes.
import { make, row } from "../dom.ts";
import { hiddenKeys } from "../metrics.ts";

export type Option = [value: string, label: string];

export function optionsRow(title: string, type: "radio" | "checkbox", options: Option[], on: string[]): HTMLElement {
  const inputs = options.map(([value, label]) =>
    make("label", {}, make("input", { type, name: title, value, checked: on.includes(value) }), label),
  );
  return Object.assign(row(title, make("div", { className: "options" }, ...inputs)), { hidden: options.length === 0 });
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
    const others = hiddenKeys(get()).filter((key) => key !== value);
    set((checked ? [...others, value] : others).join(","));
  };
  return element;
}
