// What was understood of a table, and the reader's choices from it.
import type { Choices, Column, Understanding } from "../../bridge/table-types.ts";
import { button, make, row } from "../dom.ts";
import { TargetFields } from "./target-fields.ts";

/** Laying out more at once would hold up the page. */
const COLUMNS_IN_A_FRAME = 20;
const MOST_OFFERS = 6;

export class TableView {
  readonly element = make("div", { className: "understood", hidden: true });
  readonly #choose: (choices: Choices) => void;
  readonly #targetFields = new TargetFields((choices) => this.#choose(choices));
  readonly #missing = make("input", { type: "text", ariaLabel: "Also missing", placeholder: "-999; absent" });
  readonly #gaps = make(
    "select",
    { ariaLabel: "Gaps" },
    make("option", { value: "drop" }),
    make("option", { value: "fill" }),
  );
  readonly #gapsRow = row("Gaps", this.#gaps);
  readonly #offers = make("div", { className: "offers" });
  readonly #body = make("tbody");
  readonly #pages = make("select", { ariaLabel: "Columns listed" });
  readonly #notes = make("ul");
  readonly #featuresRow = row(
    "Features",
    button("Tick the usual", () => this.#choose({ columns: "" })),
    button("Untick all", () => this.#choose({ columns: "," })),
    this.#pages,
  );
  readonly #columns = make("div", { className: "scroller", tabIndex: 0, role: "group", ariaLabel: "Columns" });
  /** The page of columns that it wants described. */
  page = 0;
  #understood!: Understanding;
  #boxes: HTMLInputElement[] = [];
  #table = "";
  #listed = "";
  #frame = 0;

  constructor(choose: (choices: Choices) => void, describe: () => void) {
    this.#choose = choose;
    this.#pages.onchange = () => {
      this.page = this.#pages.selectedIndex;
      describe();
    };
    this.#missing.onchange = () => choose({ missing: this.#missing.value });
    this.#gaps.onchange = () => choose({ gaps: this.#gaps.value });
    const head = ["Column", "Kind"].map((text) => make("th", { scope: "col" }, text));
    head.push(make("th", { scope: "colgroup", colSpan: 5 }, "First rows"));
    this.#columns.append(make("table", {}, make("thead", {}, make("tr", {}, ...head)), this.#body));
    this.element.append(
      this.#targetFields.element,
      make("div", { className: "scroller", tabIndex: 0, role: "group", ariaLabel: "Notes" }, this.#notes),
      this.#gapsRow,
      row("Also missing", this.#missing),
      this.#offers,
      this.#featuresRow,
      this.#columns,
    );
  }

  show(understood: Understanding): void {
    const { columns, page, pageSize, chosen, targets, feature, missing, notes, suspects } = understood;
    this.#understood = understood;
    // The same table keeps its elements, and so the focus and the scroll.
    const table = JSON.stringify([chosen.length, targets]);
    if (table !== this.#table) {
      this.#table = table;
      this.#targetFields.offer(targets);
      this.#pages.replaceChildren();
      for (let first = 0; first < chosen.length; first += pageSize) {
        this.#pages.append(make("option", {}, `Columns ${first + 1} to ${Math.min(first + pageSize, chosen.length)}`));
      }
    }
    const listed = JSON.stringify(columns);
    if (listed !== this.#listed) {
      this.#listed = listed;
      this.#body.replaceChildren();
      this.#boxes = [];
    }
    this.#list();
    this.#pages.hidden = chosen.length <= pageSize;
    this.#pages.selectedIndex = this.page = page;
    this.#targetFields.show(understood);
    this.#featuresRow.hidden = this.#columns.hidden = feature !== undefined;
    this.#showGaps(understood);
    this.#missing.value = missing.join("; ");
    this.#notes.replaceChildren(...notes.map((note) => make("li", {}, note)));

    const offer = (word: string): HTMLElement =>
      button(`Treat “${word}” as missing`, () => {
        this.#missing.focus();
        this.#choose({ missing: [...missing, word].join(";") });
      });
    const open = [...new Set(suspects)].filter((word) => !word.includes(";"));
    this.#offers.replaceChildren(...open.slice(0, MOST_OFFERS).map(offer));
  }

  /** Brings the choice of target into sight. */
  ask(): void {
    this.#targetFields.element.scrollIntoView({ block: "nearest" });
  }

  #showGaps({ gaps, rows, completeRows, rowsWithTarget, feature }: Understanding): void {
    // A choice that cannot be fitted has no counts, and the gaps may be why.
    this.#gapsRow.hidden = feature !== undefined || (rows > 0 && completeRows === rowsWithTarget);
    const [kept, all] = [completeRows, rowsWithTarget].map((count) => count.toLocaleString("en-GB"));
    const [drop, fill] = [...this.#gaps.options] as [HTMLOptionElement, HTMLOptionElement];
    drop.text = rows > 0 ? `Drop their rows (keeps ${kept} of ${all})` : "Drop their rows";
    fill.text = rows > 0 ? `Fill them (keeps all ${all})` : "Fill them";
    this.#gaps.value = gaps;
  }

  /** Lists a few more columns now, and the rest in later frames. */
  #list(): void {
    const { columns } = this.#understood;
    const first = this.#boxes.length;
    for (const { name, kind, cells } of columns.slice(first, first + COLUMNS_IN_A_FRAME)) {
      const box = make("input", { type: "checkbox", onchange: () => this.#ticked() });
      const heading = make("th", { scope: "row" }, make("label", { title: name }, box, make("span", {}, name)));
      const values = cells.map((cell) => make("td", { title: cell }, cell || "–"));
      this.#body.append(make("tr", {}, heading, make("td", {}, kind), ...values));
      this.#boxes.push(box);
    }
    this.#tick();
    cancelAnimationFrame(this.#frame);
    if (this.#boxes.length < columns.length) this.#frame = requestAnimationFrame(() => this.#list());
  }

  #tick(): void {
    const { columns, page, pageSize, chosen, target } = this.#understood;
    for (const [place, box] of this.#boxes.entries()) {
      const index = page * pageSize + place;
      const { usable, kind } = columns[place] as Column;
      box.checked = chosen[index] === "1" && index !== target;
      box.disabled = !usable || index === target;
      const cell = this.#body.rows[place]?.cells[1] as HTMLElement;
      const text = index === target ? `${kind}, target` : box.checked ? kind : `${kind}, left out`;
      if (cell.textContent !== text) cell.textContent = text;
    }
  }

  #ticked(): void {
    const { chosen, page, pageSize, target } = this.#understood;
    const numbers = [...chosen].flatMap((flag, index) => {
      const box = index === target ? undefined : this.#boxes[index - page * pageSize];
      return (box?.checked ?? flag === "1") ? index + 1 : [];
    });
    // Left to itself, the target could move to the column that was just unticked.
    this.#choose({ columns: numbers.join(",") || ",", target: this.#targetFields.target });
  }
}
