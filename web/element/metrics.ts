// Sizes that the element, embed.html and the lesson's style sheet must agree on, in CSS pixels.
import wideFrom from "../../src/draw/wide_from.json" with { type: "json" };

/** Below this width, panels stack. The C++ reads the same file. */
export const WIDE_FROM = wideFrom;
/** A narrower figure is drawn at this width and scaled down. */
export const LEAST_WIDTH = 316;
export const TOOLBAR_HEIGHT = 44;
/** The width of exported pictures. */
export const PICTURE_WIDTH = 960;
/** The width at which a figure is drawn for paper. */
export const PRINT_WIDTH = WIDE_FROM + 60;

/** The keys in a `hide` list, which commas or spaces separate. The page hides "toolbar" and "table", the module the rest. */
export function hiddenKeys(hide: string): string[] {
  return hide.match(/[^\s,]+/g) ?? [];
}

type TableUse = { opensOnTable: boolean; takesTable?: boolean } | undefined;

/** Of the table panel at rest. A figure that does not open on a table shows it only while it is `needed`. */
export function tablePanelHeight(definition: TableUse, width: number, hide = "", needed = false): number {
  const shown = definition?.opensOnTable || (needed && definition?.takesTable);
  if (!shown || hiddenKeys(hide).includes("table")) return 0;
  return width < WIDE_FROM ? 112 : 68;
}

/** What the page adds to the module's drawing, with no panel open. */
export function heightAround(definition: TableUse, width: number, hide = "", tableNeeded = false): number {
  return (
    tablePanelHeight(definition, width, hide, tableNeeded) + (hiddenKeys(hide).includes("toolbar") ? 0 : TOOLBAR_HEIGHT)
  );
}
