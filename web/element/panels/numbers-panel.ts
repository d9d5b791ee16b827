// The figure in words and tables: for a screen reader, and for anyone who wants to check it.
import { make } from "../dom.ts";
import type { Model } from "../model.ts";
import type { Panel } from "./panel.ts";

/** Writes the table into its box, which keeps its focus and its scroll. */
function showTable(box: HTMLElement, caption: string, [head = [], ...rows]: string[][]): void {
  const line = (cells: string[], isHead: boolean): HTMLElement =>
    make(
      "tr",
      {},
      ...cells.map((cell, index) =>
        isHead || index === 0 ? make("th", { scope: isHead ? "col" : "row" }, cell) : make("td", {}, cell),
      ),
    );
  const table = make("table", {}, make("caption", {}, caption), make("thead", {}, line(head, true)));
  table.append(make("tbody", {}, ...rows.map((row) => line(row, false))));
  box.ariaLabel = caption;
  box.hidden = rows.length === 0;
  box.replaceChildren(table);
}

/** A box that scrolls must be within the keyboard's reach. */
const scroller = (): HTMLElement => make("div", { className: "scroller", tabIndex: 0, role: "group" });

export function numbersPanel(model: Pick<Model, "call">): Panel {
  const words = make("p");
  const terms = make("dl");
  const [readoutsBox, drawnBox] = [scroller(), scroller()];
  let shown = "";
  return {
    element: make(
      "div",
      { className: "panel" },
      words,
      terms,
      make("div", { className: "pair" }, readoutsBox, drawnBox),
    ),
    refresh() {
      const sentence = model.call("figure.sentence");
      const numbers = model.call("figure.numbers");
      const key = JSON.stringify([sentence, numbers]);
      if (key === shown) return;
      shown = key;
      const { formulas, readouts, plotted, rowsLeftOut } = numbers;
      words.textContent = sentence;
      terms.hidden = formulas.length === 0;
      terms.replaceChildren(
        ...formulas.flatMap(([label, text]) => [make("dt", {}, label), make("dd", {}, make("code", {}, text))]),
      );
      showTable(readoutsBox, "Readouts", [["Name", "Value"], ...readouts]);
      showTable(
        drawnBox,
        rowsLeftOut > 0 ? `What is drawn, less its last ${rowsLeftOut} rows` : "What is drawn",
        plotted,
      );
    },
  };
}
