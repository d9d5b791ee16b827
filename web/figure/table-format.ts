// The reader's word on how a file is written, for when it cannot be worked out.
import type { TableFormat } from "../api/table.ts";
import { make } from "./dom.ts";

const FIELDS: [key: keyof TableFormat, label: string, options: Record<string, string | boolean>][] = [
  ["separator", "Separator", { Comma: ",", Semicolon: ";", Tab: "\t", Bar: "|", Space: " " }],
  ["decimal", "Decimal mark", { Point: ".", Comma: "," }],
  ["header", "Header", { "First row": true, None: false }],
  [
    "encoding",
    "Encoding",
    Object.fromEntries(
      "UTF-8 UTF-16LE UTF-16BE Windows-1250 Windows-1251 Windows-1252 Macintosh Shift_JIS GBK Big5 EUC-KR"
        .split(" ")
        .map((name) => [name, name]),
    ),
  ],
];

export class FormatFields {
  readonly element = make("details", { hidden: true }, make("summary", {}, "How the file is written"));
  readonly #selects: HTMLSelectElement[] = [];

  constructor(changed: () => void) {
    const fields = FIELDS.map(([, label, options]) => {
      const choices = ["Automatic", ...Object.keys(options)].map((name) => make("option", {}, name));
      const select = make("select", { ariaLabel: label, onchange: changed }, ...choices);
      this.#selects.push(select);
      return make("label", {}, label, select);
    });
    this.element.append(make("div", { className: "options" }, ...fields));
  }

  get format(): TableFormat {
    return Object.fromEntries(
      FIELDS.map(([key, , options], index) => [key, options[this.#selects[index]?.value ?? ""]]),
    );
  }

  reset(): void {
    for (const select of this.#selects) select.selectedIndex = 0;
  }
}
