// The row of HTML buttons beneath a figure, and the panels that they open.
import { button, copy, framed, icon, make, returnFocusToHost, setAttribute } from "../dom.ts";
import { hasPageToLinkTo } from "../engine.ts";
import { exportPanel, type ExportFigure } from "./export-panel.ts";
import { ownLink, remarkOn } from "../links.ts";
import type { StateHistory } from "../history.ts";
import { hiddenKeys, WIDE_FROM } from "../metrics.ts";
import type { Feedback } from "../notice.ts";
import { numbersPanel } from "./numbers-panel.ts";
import type { Panel } from "./panel.ts";
import { sharePanel, type ShareChoices, type ShareFigure } from "./share-panel.ts";
import { focusAdded } from "../access/native-controls.ts";
import type { Direction } from "../access/undo-input.ts";

/** How often an open panel follows a figure that keeps changing. */
const FOLLOW_MILLISECONDS = 250;

const ARROWS = {
  undo: "M7 3.5 3 7.5l4 4M3 7.5h9.5a4.5 4.5 0 0 1 0 9H8",
  redo: "m13 3.5 4 4-4 4m4-4H7.5a4.5 4.5 0 0 0 0 9H12",
};

/** What the toolbar needs of a figure, beside what its panels do. */
interface ToolbarFigure extends Pick<Feedback, "attempt" | "speak"> {
  readonly started: boolean;
  readonly width: number;
  readonly history: Pick<StateHistory, "can" | "go" | "startAgain">;
  readonly canvas: { readonly element: HTMLElement; readonly layout: { foldable: boolean } | undefined };
  /** Whether its folded controls are out. `restyle` takes in a change. */
  unfolded: boolean;
  restyle(): void;
}

type Figure = ToolbarFigure & ShareFigure & ExportFigure;

export class Toolbar {
  readonly element = make("div", { className: "tools" });
  readonly #figure: Figure;
  readonly #more = button("More", () => this.#fold());
  readonly #arrows = { undo: this.#arrow("undo", "Undo"), redo: this.#arrow("redo", "Redo") };
  readonly #share = this.#opener("Share", () => sharePanel(this.#figure, this.#choices));
  readonly #drawer = make("div", { className: "drawer" });
  #open: { panel: Panel; opener: HTMLButtonElement } | undefined;
  #choices: ShareChoices = {};
  #hideList = "";
  #following: ReturnType<typeof setTimeout> | undefined;

  constructor(figure: Figure) {
    this.#figure = figure;
    this.#more.ariaLabel = "More controls";
    this.#more.className = "more";
    const reset = button("Reset", () => {
      figure.history.startAgain();
      figure.speak();
    });
    const quiet = [this.#more, this.#arrows.undo, this.#arrows.redo, reset];
    // These leave the focus, and so the paging keys, with the page around a framed figure.
    for (const each of quiet) each.onmousedown = () => !framed();
    const copyLink = button("Copy link", (pressed) => this.#copyLink(pressed));
    copyLink.hidden = !hasPageToLinkTo();
    const openers = [
      this.#share,
      this.#opener("Numbers", () => numbersPanel(figure.model)),
      this.#opener("Export", () => exportPanel(figure)),
    ];
    this.element.append(make("div", { className: "bar" }, ...quiet, copyLink, ...openers), this.#drawer);
    this.#drawer.addEventListener("keydown", (event) => {
      if (!event.key.startsWith("Page")) event.stopPropagation();
      if (event.key !== "Escape") return;
      this.#open?.opener.focus();
      this.#show(undefined);
    });
  }

  restyle(): void {
    const { host, canvas, unfolded, width } = this.#figure;
    // The element's own list, since a draft that is being tried must not take away the panel that holds it.
    const hideList = host.getAttribute("hide") ?? "";
    if (hideList !== this.#hideList) {
      // The tick boxes began from the old list.
      this.#show(undefined);
      delete this.#choices.hide;
    }
    this.#hideList = hideList;
    this.element.hidden = hiddenKeys(hideList).includes("toolbar");
    this.#more.textContent = width < WIDE_FROM ? "More" : "More controls";
    this.#more.hidden = !canvas.layout?.foldable;
    this.#more.ariaExpanded = String(unfolded);
  }

  /** A panel, and what was chosen in it, belong to the figure that it was opened for. */
  close(): void {
    this.#show(undefined);
    this.#choices = {};
  }

  /** Takes in the figure's status. */
  update(stateChanged: boolean): void {
    for (const direction of ["undo", "redo"] as const) {
      // Not `disabled`, which would take the focus from a button that has run out of steps.
      setAttribute(this.#arrows[direction], "aria-disabled", String(!this.#figure.history.can(direction)));
    }
    if (stateChanged && this.#open) this.#following ??= setTimeout(() => this.refresh(), FOLLOW_MILLISECONDS);
  }

  refresh(): void {
    clearTimeout(this.#following);
    this.#following = undefined;
    if (this.#figure.started) this.#figure.attempt(() => this.#open?.panel.refresh());
  }

  #fold(): void {
    const figure = this.#figure;
    figure.unfolded = !figure.unfolded;
    // The new controls come before this button, so Tab would run past them.
    if (this.#more.matches(":focus")) focusAdded(figure.canvas.element, () => figure.restyle());
    else figure.restyle();
  }

  async #copyLink(pressed: HTMLButtonElement): Promise<void> {
    const written = this.#figure.attempt(() => ownLink(this.#figure, this.#choices));
    if (!written) return;
    // The clipboard needs the focus, so this button cannot leave that with the host as the quiet ones do.
    const copied = written.table !== "too large" && (await copy(written.link, pressed));
    if (copied && !remarkOn(written)) return giveBackFocus(pressed);
    // The panel has the link as text to select, and says what became of a table.
    if (this.#open?.opener === this.#share) this.refresh();
    else this.#share.click();
    if (!copied) this.#drawer.querySelector("input")?.select();
  }

  #arrow(direction: Direction, name: string): HTMLButtonElement {
    const arrow = button("", () => this.#figure.history.go(direction));
    arrow.ariaLabel = arrow.title = name;
    arrow.append(icon(ARROWS[direction]));
    return arrow;
  }

  #opener(label: string, makePanel: () => Panel): HTMLButtonElement {
    const opener = button(label, () => {
      if (this.#open?.opener !== opener) return this.#show({ panel: makePanel(), opener });
      this.#show(undefined);
      giveBackFocus(opener);
    });
    opener.ariaExpanded = "false";
    return opener;
  }

  #show(open: { panel: Panel; opener: HTMLButtonElement } | undefined): void {
    if (this.#open) this.#open.opener.ariaExpanded = "false";
    this.#open = open;
    if (!open) return this.#drawer.replaceChildren();
    open.opener.ariaExpanded = "true";
    this.#drawer.replaceChildren(open.panel.element);
    this.refresh();
    open.panel.element.scrollIntoView({ block: "nearest" });
  }
}

/** After a press by the pointer. A reader who came by keyboard keeps their place. */
function giveBackFocus(pressed: HTMLButtonElement): void {
  if (!pressed.matches(":focus-visible")) returnFocusToHost();
}
