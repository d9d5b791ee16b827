// What the tests of undo, the address and sharing have in common.
import { noisyTable } from "../support/tables.mjs";
import { drag, placeIn, readoutsOf } from "./support.mjs";

export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** Options for a page that holds one figure. */
export const hostOf = (name, attributes = "") => ({
  html: `<script src="reglab.js"></script><reglab-figure name="${name}" ${attributes}></reglab-figure>`,
});

export const buttonIn = (figure, name) => figure.getByRole("button", { name, exact: true });
export const press = (figure, name) => buttonIn(figure, name).click();
export const lambdaIn = (figure) => figure.getByRole("slider", { name: "Strength λ" });

/** Follows a link of the lesson's contents list. */
export async function goByContents(page, name) {
  await page.locator("nav summary").click();
  await page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
}

/** Waits until the figure's parameter has this value. */
export async function reaches(figure, key, value) {
  const given = [await figure.elementHandle(), key, value];
  await figure.page().waitForFunction(([element, key, value]) => element.state[key] === value, given);
}

export async function dragPoint(figure) {
  const from = await placeIn(figure.locator(".handle").first());
  await drag(figure.page(), from, { x: from.x + 30, y: from.y + 40 });
}

/** Gives `own-data` a table, and returns its readouts. */
export async function giveTable(figure, rows, features = 3) {
  const file = { name: "table.csv", mimeType: "text/csv", buffer: Buffer.from(noisyTable(rows, features)) };
  await figure.locator(".table-panel [type=file]").setInputFiles(file);
  return holdsTable(figure, rows);
}

export async function holdsTable(figure, rows) {
  await figure.getByText(`Your table: ${rows.toLocaleString("en-GB")} rows`).waitFor();
  await figure.evaluate((element) => element.ready);
  return readoutsOf(figure);
}

/** Presses a button that copies, and returns what it copied. */
export async function copiedBy(figure, name = "Copy link") {
  const pressed = await buttonIn(figure, name).elementHandle();
  await pressed.click();
  await figure.page().waitForFunction((button) => button.textContent === "Copied", pressed);
  return figure.page().evaluate(() => navigator.clipboard.readText());
}
