// The figure in words and tables: for a screen reader, and for anyone who wants to check it.
import type { Controller } from "./controller.ts";
import { make } from "./dom.ts";
import type { Panel } from "./toolbar.ts";

interface Numbers {
  formulas: [label: string, text: string][];
  readouts: [label: string, text: string][];
  table: string[][];
  rowsLeftOut: number;
}

function tableOf(caption: string, [head = [], ...rows]: string[][]): HTMLElement {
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
  // A box that scrolls must be within the keyboard's reach.
  return make("div", { className: "scroller", tabIndex: 0, role: "group", ariaLabel: caption }, table);
}

export function numbersPanel(controller: Controller): Panel {
  const element = make("div", { className: "panel" });
  let shown = "";
  return {
    element,
    refresh() {
      const sentence = controller.model.call<string>("figure.sentence");
      const numbers = controller.model.call<Numbers>("figure.numbers");
      if (shown === (shown = JSON.stringify([sentence, numbers]))) return;
      const { formulas, readouts, table, rowsLeftOut } = numbers;
      const terms = formulas.flatMap(([label, text]) => [
        make("dt", {}, label),
        make("dd", {}, make("code", {}, text)),
      ]);
      element.replaceChildren(
        make("p", {}, sentence),
        ...(terms.length > 0 ? [make("dl", {}, ...terms)] : []),
        make(
          "div",
          { className: "pair" },
          tableOf("Readouts", [["Name", "Value"], ...readouts]),
          tableOf(rowsLeftOut > 0 ? `What is drawn, less its last ${rowsLeftOut} rows` : "What is drawn", table),
        ),
      );
    },
  };
}
