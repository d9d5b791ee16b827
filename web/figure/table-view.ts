// What was understood of a table, and the reader's choices from it.
import { button, make, row } from "./dom.ts";

interface Column {
  name: string;
  kind: string;
  /** Whether it can be the target, and whether it can be a feature. */
  numeric: boolean;
  usable: boolean;
  chosen: boolean;
  cells: string[];
  /** Stray words and repeated outliers, which may stand for no value. */
  suspects: string[];
}

export interface Understanding {
  columns: Column[];
  target: number;
  /** Both 0 if the choice cannot be fitted. */
  rows: number;
  features: number;
  missing: string[];
  notes: string[];
}

/** As the figure's parameters hold them. */
export type Choices = Partial<Record<"target" | "columns" | "missing", string>>;

const COLUMNS_AT_A_TIME = 100;
const MOST_OFFERS = 6;

export class TableView {
  readonly element = make("div", { className: "understood", hidden: true });
  readonly #choose: (choices: Choices) => void;
  readonly #target = make("select", { ariaLabel: "Target" });
  readonly #missing = make("input", { type: "text", ariaLabel: "Also missing", placeholder: "-999; absent" });
  readonly #offers = make("div", { className: "offers" });
  readonly #body = make("tbody");
  readonly #more = button("List more columns", () => this.#list()?.focus());
  readonly #notes = make("ul");
  #columns: Column[] = [];
  #boxes: HTMLInputElement[] = [];
  #table = "";
  #targetIndex = 0;

  constructor(choose: (choices: Choices) => void) {
    this.#choose = choose;
    this.#target.onchange = () => choose({ target: this.#target.value });
    this.#missing.onchange = () => choose({ missing: this.#missing.value });
    const head = ["Column", "Kind"].map((text) => make("th", { scope: "col" }, text));
    head.push(make("th", { scope: "colgroup", colSpan: 5 }, "First rows"));
    const table = make("table", {}, make("thead", {}, make("tr", {}, ...head)), this.#body);
    this.element.append(
      row("Target", this.#target),
      row("Also missing", this.#missing),
      this.#offers,
      row(
        "Features",
        button("Tick the usual", () => choose({ columns: "" })),
        button("Untick all", () => choose({ columns: "," })),
        this.#more,
      ),
      make("div", { className: "scroller", tabIndex: 0, role: "group", ariaLabel: "Columns" }, table),
      make("div", { className: "scroller", tabIndex: 0, role: "group", ariaLabel: "Notes" }, this.#notes),
    );
  }

  show({ columns, target, missing, notes }: Understanding): void {
    this.#columns = columns;
    this.#targetIndex = target;
    // The same table keeps its elements, and so the focus and the scroll.
    if (this.#table !== (this.#table = JSON.stringify(columns.map(({ name, kind, cells }) => [name, kind, cells])))) {
      const numeric = columns.filter((column) => column.numeric);
      this.#target.replaceChildren(...numeric.map(({ name }) => make("option", { value: name }, name)));
      this.#body.replaceChildren();
      this.#boxes = [];
      this.#list();
    }
    this.#tick();
    this.#target.value = columns[target]?.name ?? "";
    this.#missing.value = missing.join("; ");
    this.#notes.replaceChildren(...notes.map((note) => make("li", {}, note)));

    const suspects = columns.flatMap((column, index) => (column.chosen || index === target ? column.suspects : []));
    const offer = (word: string): HTMLElement =>
      button(`Treat “${word}” as missing`, () => {
        this.#missing.focus();
        this.#choose({ missing: [...missing, word].join(";") });
      });
    const open = [...new Set(suspects)].filter((word) => !missing.includes(word) && !word.includes(";"));
    this.#offers.replaceChildren(...open.slice(0, MOST_OFFERS).map(offer));
  }

  /** Lists the next columns, and returns the first of their boxes. */
  #list(): HTMLInputElement | undefined {
    const first = this.#boxes.length;
    for (const { name, kind, cells } of this.#columns.slice(first, first + COLUMNS_AT_A_TIME)) {
      const box = make("input", { type: "checkbox", onchange: () => this.#ticked() });
      const heading = make("th", { scope: "row" }, make("label", { title: name }, box, make("span", {}, name)));
      const values = cells.map((cell) => make("td", { title: cell }, cell || "–"));
      this.#body.append(make("tr", {}, heading, make("td", {}, kind), ...values));
      this.#boxes.push(box);
    }
    this.#more.hidden = this.#boxes.length === this.#columns.length;
    this.#tick();
    return this.#boxes.slice(first).find((box) => !box.disabled);
  }

  #tick(): void {
    for (const [index, box] of this.#boxes.entries()) {
      const { chosen, usable, kind } = this.#columns[index] as Column;
      const isTarget = index === this.#targetIndex;
      box.checked = chosen;
      box.disabled = !usable || isTarget;
      const cell = this.#body.rows[index]?.cells[1] as HTMLElement;
      cell.textContent = isTarget ? `${kind}, target` : chosen ? kind : `${kind}, left out`;
    }
  }

  #ticked(): void {
    const numbers = this.#columns.flatMap(({ chosen }, index) =>
      (this.#boxes[index]?.checked ?? chosen) ? index + 1 : [],
    );
    // Left to itself, the target could move to the column that was just unticked.
    this.#choose({ columns: numbers.join(",") || ",", target: this.#target.value });
  }
}
