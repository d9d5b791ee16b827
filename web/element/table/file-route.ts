// In Share: the way to put a table that is too large for a link on a site.
import { make, row } from "../dom.ts";

const EXPLANATION =
  "Or put the table's file on the site that will show the figure, and give its address here. The link and the snippet below then name that file, and work once it is there. A bare name means a file beside embed.html, or for the element, beside your page.";

export class FileRoute {
  readonly #field = make("input", { type: "text", ariaLabel: "Address of the file", spellcheck: false });
  readonly element = make("div", { className: "embedding" }, make("p", {}, EXPLANATION), row("File", this.#field));

  constructor(changed: () => void) {
    this.#field.oninput = changed;
  }

  /** What links should say as `data`: nothing, while the table fits in them. */
  get address(): string {
    return this.element.hidden ? "" : this.#field.value.trim();
  }

  /** `fileName` is that of the file that the table came from, if that is known. */
  show(needed: boolean, fileName: string): void {
    this.element.hidden = !needed;
    this.#field.defaultValue = encodeURIComponent(fileName || "table.csv");
  }
}
