// The choice of one column: a menu, or among very many columns a field that suggests names.
import { make } from "../dom.ts";

/** A longer menu is slow to draw and to read. */
const MOST_OPTIONS = 200;

const optionsOf = (names: string[]): HTMLElement[] =>
  names.slice(0, MOST_OPTIONS).map((name) => make("option", { value: name }, name));

export class ColumnField {
  readonly element: HTMLElement;
  readonly #menu = make("select");
  readonly #field = make("input", { type: "text", hidden: true });
  readonly #suggestions = make("datalist");
  /** The last one shown or chosen. */
  name = "";
  #names: string[] = [];

  /** `key` is the parameter that it sets. */
  constructor(key: string, question: string, choose: (name: string) => void) {
    const field = this.#field;
    this.element = make("label", {}, question, this.#menu, field, this.#suggestions);
    this.#menu.ariaLabel = field.ariaLabel = question;
    this.#suggestions.id = `${key}s`;
    field.setAttribute("list", this.#suggestions.id);
    this.#menu.onchange = () => choose((this.name = this.#menu.value));
    field.oninput = () => {
      const typed = field.value.toLowerCase();
      this.#suggestions.replaceChildren(...optionsOf(this.#names.filter((name) => name.toLowerCase().includes(typed))));
      field.setCustomValidity(this.#names.includes(field.value) ? "" : "No column that can be used has this name.");
    };
    field.onchange = () => void (field.reportValidity() && choose((this.name = field.value)));
  }

  offer(names: string[]): void {
    this.#names = names;
    this.#menu.hidden = names.length > MOST_OPTIONS;
    this.#field.hidden = !this.#menu.hidden;
    this.#menu.replaceChildren(...(this.#menu.hidden ? [] : optionsOf(names)));
  }

  show(name: string): void {
    this.name = this.#menu.value = this.#field.value = name;
    this.#field.setCustomValidity("");
  }
}
