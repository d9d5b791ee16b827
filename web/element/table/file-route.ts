// In Share: the way to put a reader's table on a site, so that links only name it.
import { make, messageOf, row, slowButton } from "../dom.ts";
import { beside } from "../engine.ts";
import { addressOf, fetchFile } from "./fetch-file.ts";

const EXPLANATION =
  "For a short link, put the table's file on the site that will show the figure, and give its address here. The link and the snippet below then name that file, and work once it is there. A bare name means a file beside embed.html, or for the element, beside your page.";

export class FileRoute {
  readonly #field = make("input", { type: "text", ariaLabel: "Address of the file", spellcheck: false });
  readonly #found = make("p", { role: "status" });
  readonly element = make(
    "div",
    { className: "embedding" },
    make("p", {}, EXPLANATION),
    row(
      "File",
      this.#field,
      slowButton("Look for it", () => this.#lookFor()),
    ),
    this.#found,
  );

  constructor(changed: () => void) {
    this.#field.oninput = () => {
      this.#found.textContent = "";
      changed();
    };
  }

  /** What links should say as `data`, if anything. */
  get address(): string {
    return this.element.hidden ? "" : this.#field.value.trim();
  }

  /** `table` says what a link does with it. `fileName` is that of the file that it came from, if that is known. */
  show(table: string, fileName: string): void {
    this.element.hidden = table !== "inside" && table !== "too large";
    this.#field.placeholder = encodeURIComponent(fileName || "table.csv");
    // A table that fits stays in the link until an address is typed.
    this.#field.defaultValue = table === "too large" ? this.#field.placeholder : "";
  }

  async #lookFor(): Promise<void> {
    try {
      const address = addressOf(beside(this.address || this.#field.placeholder));
      await fetchFile(address, new AbortController().signal);
      this.#found.textContent = `There is a file at ${address}.`;
    } catch (error) {
      this.#found.textContent = messageOf(error);
    }
  }
}
