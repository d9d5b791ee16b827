import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import { AWKWARD_NAMES, dropFiles, noisyTable } from "../support/tables.mjs";
import { click, figureIn, launch, openFor, placeIn, readoutsOf, stateOf } from "./support.mjs";

const site = await launch();
const folder = mkdtempSync(join(tmpdir(), "reglab-"));
after(() => site.close().then(() => rmSync(folder, { recursive: true })));

const HOST = '<main><h1>Host</h1><script src="reglab.js"></script><reglab-figure name="own-data"></reglab-figure>';
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

async function open(context, options, address = "host.html") {
  const page = await openFor(context, site, address, { ...(address === "host.html" && { html: HOST }), ...options });
  page.setDefaultTimeout(20_000);
  return { page, figure: await figureIn(page, "own-data") };
}

/** In a folder of its own, since a browser refuses to read a file that has changed since it was chosen. */
function saved(content, name = "table.csv") {
  const path = join(mkdtempSync(join(folder, "file-")), name);
  writeFileSync(path, content);
  return path;
}

const press = (figure, name) => figure.getByRole("button", { name, exact: true }).click();
const told = (figure, pattern) => figure.getByRole("alert").filter({ hasText: pattern }).waitFor();

/** Work in the panel may have scrolled the drawing away, and a drop outside the window does nothing. */
async function drop(figure, content, name) {
  const canvas = figure.locator(".figure-canvas");
  await canvas.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await dropFiles(figure.page(), await placeIn(canvas), saved(content, name));
}

async function pick(figure, content, label = "Open file") {
  const [chooser] = await Promise.all([figure.page().waitForEvent("filechooser"), press(figure, label)]);
  await chooser.setFiles(saved(content));
}

/** Waits until the panel says this, and gives the readouts. */
async function holds(figure, summary) {
  await figure.getByText(summary).waitFor();
  await figure.evaluate((element) => element.ready);
  return readoutsOf(figure);
}

test("a table can be dropped, picked or pasted, and is sent nowhere", async (context) => {
  const { page, figure } = await open(context, CLIPBOARD);
  await holds(figure, "Diabetes study: 442 rows, 10 features");
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await figure.evaluate((element) => element.set({ lambda: 50 }));

  await drop(figure, noisyTable(50, 4));
  const dropped = await holds(figure, "Your table: 50 rows, 4 features, target y");
  assert.deepEqual([dropped.trainingRows, dropped.testRows, dropped.lambda], [40, 10, dropped.bestLambda]);
  await pick(figure, noisyTable(30, 2));
  await holds(figure, "30 rows, 2 features");

  await page.evaluate((text) => navigator.clipboard.writeText(text), noisyTable(20, 3).replaceAll(",", "\t"));
  await figure.getByRole("button", { name: "Paste" }).press("Enter");
  await page.keyboard.press("ControlOrMeta+V");
  await holds(figure, "20 rows, 3 features");
  assert.equal(await figure.evaluate((element) => element.shadowRoot.activeElement.textContent), "Columns");
  assert.deepEqual(requests, []);
});

test("the slider spans the data's own range, by pointer and by key", async (context) => {
  const { figure } = await open(context);
  await drop(figure, noisyTable(40, 3).replace(/(\d)$/gm, "$1e-9"));
  assert.ok((await holds(figure, "40 rows")).lambda < 1e-8);
  const slider = figure.getByRole("slider", { name: /λ/ });
  await click(slider, 0.5);
  const middle = await stateOf(figure);
  assert.ok(middle.choice === "manual" && middle.lambda > 1e-13 && middle.lambda < 1e-9, middle.lambda);
  await slider.press("End");
  const end = await readoutsOf(figure);
  assert.ok(end.selected === 0 && end.lambda < 1e-7);
});

test("a bad file is explained, and the table stays", async (context) => {
  const { figure } = await open(context);
  await drop(figure, noisyTable(25, 2));
  const before = await holds(figure, "25 rows");
  for (const [content, message] of [
    ["", /empty/],
    [Buffer.from("PK\x03\x04\x14\0\x06\0[Content_Types].xml"), /CSV/],
    [Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1"), /image|picture/],
    ["a,b\nred,cat\nblue,dog\nred,dog\n", /numbers/],
    ["a,y\n1.5,2\n3,5.5\n", /cross-validation needs 3/],
  ]) {
    await pick(figure, content);
    await told(figure, message);
    assert.deepEqual(await holds(figure, "25 rows"), before);
  }
  await pick(figure, noisyTable(9, 2).replace(/(\d)$/gm, "$1e200"));
  await figure.getByText(/the limit is 1e\+100/).waitFor();
  assert.deepEqual(await holds(figure, "25 rows"), before);
});

test("stray words and repeated outliers are offered as missing", async (context) => {
  const { figure } = await open(context);
  const lines = noisyTable(60, 3).split("\n");
  for (const [row, cell] of Object.entries({ 4: "absent", 9: -200, 12: -200, 30: -200 })) {
    lines[row] = lines[row].replace(/^[^,]+/, cell);
  }
  await drop(figure, lines.join("\n"));
  await told(figure, /Row 5, column “x1”: “absent”/);
  assert.equal((await readoutsOf(figure)).features, 10);
  await press(figure, "Treat “absent” as missing");
  await holds(figure, "59 rows");
  await press(figure, "Treat “-200” as missing");
  await holds(figure, "60 rows");
  await figure.getByText("Dropping their rows would lose 4 of 60").waitFor();
  await figure.getByRole("combobox", { name: "Gaps" }).selectOption("Drop their rows (keeps 56 of 60)");
  await holds(figure, "56 rows");
});

test("the target and columns are chosen by keyboard, even by way of none", async (context) => {
  const { figure } = await open(context);
  await figure.getByRole("button", { name: "Columns" }).press("Enter");
  await figure.getByRole("combobox", { name: "Target" }).press("ArrowUp");
  await holds(figure, "target s6");
  await figure.getByRole("button", { name: "Untick all" }).press("Enter");
  await told(figure, /No column is left/);
  await figure.getByRole("checkbox", { name: "bmi" }).press("Space");
  await holds(figure, "1 feature, target s6");
  await figure.page().keyboard.press("Tab");
  await figure.page().keyboard.press("Space");
  await holds(figure, "2 features");
  assert.match(await figure.evaluate((element) => element.toCSV()), /^bmi,bp,s6\n/);
});

test("among very many columns the target is typed, and those not listed stay features", async (context) => {
  const { figure } = await open(context);
  await drop(figure, noisyTable(12, 249));
  await holds(figure, "249 features, target y");
  const target = figure.getByRole("combobox", { name: "Target" });
  await target.fill("X24");
  assert.equal(await figure.locator("datalist option").count(), 11);
  await target.press("Enter");
  assert.match(await target.evaluate((field) => field.validationMessage), /No column/);
  await target.fill("x240");
  await target.press("Enter");
  await holds(figure, "249 features, target x240");
  await figure.getByRole("checkbox", { name: "x50" }).uncheck();
  await holds(figure, "248 features, target x240");
  await figure.getByRole("combobox", { name: "Columns listed" }).selectOption("Columns 201 to 250");
  assert.ok(await figure.getByRole("checkbox", { name: "x240" }).isDisabled());
  await figure.getByRole("checkbox", { name: "x241" }).uncheck();
  await holds(figure, "247 features");
  assert.match(await figure.evaluate((element) => element.toCSV()), /,x49,x51,.*,x239,x242,/);
});

test("the reader can say how the file is written", async (context) => {
  const { figure } = await open(context);
  await drop(figure, noisyTable(15, 2).replaceAll(",", ";").replaceAll("0.", "3."));
  await told(figure, /decimal mark/);
  await figure.getByRole("combobox", { name: "Decimal mark" }).selectOption("Point");
  await holds(figure, "15 rows, 2 features");
});

test("a new table asks in sight what to predict, and a former target becomes a feature", async (context) => {
  const { page, figure } = await open(context, { viewport: { width: 1100, height: 600 } });
  await drop(figure, noisyTable(30, 3));
  await holds(figure, "3 features, target y");
  const target = figure.getByRole("combobox", { name: /which column should it predict/ });
  const box = await target.boundingBox();
  assert.ok(box.y >= 0 && box.y + box.height <= page.viewportSize().height, JSON.stringify(box));
  await figure.getByRole("checkbox", { name: "x3" }).uncheck();
  await holds(figure, "2 features");
  await target.selectOption("x1");
  await holds(figure, "2 features, target x1");
  assert.match(await figure.evaluate((element) => element.toCSV()), /^x2,y,x1\n/);
});

test("choices last through a corrected file and a change of encoding, but not into another table", async (context) => {
  const { figure } = await open(context);
  const file = (rows, names) => Buffer.from(noisyTable(rows, names.length - 1, names), "latin1");
  await drop(figure, file(30, ["a", "b", "\xf0c", "y"]));
  await holds(figure, "30 rows");
  await figure.getByRole("combobox", { name: "Target" }).selectOption("ðc");
  await figure.getByRole("checkbox", { name: "b", exact: true }).uncheck();
  await figure.evaluate((element) => element.set({ lambda: 0.25, missing: "-9" }));
  await drop(figure, file(35, ["new", "a", "b", "\xf0c", "y"]));
  assert.equal((await holds(figure, "35 rows, 3 features, target ðc")).lambda, 0.25);
  await figure.getByText("How the file is written").click();
  await figure.getByRole("combobox", { name: "Encoding" }).selectOption("Windows-1254");
  assert.equal((await holds(figure, "35 rows, 3 features, target ğc")).lambda, 0.25);
  assert.equal((await stateOf(figure)).missing, "-9");
  assert.match(await figure.evaluate((element) => element.toCSV()), /^new,a,y,ğc\n/);
  await drop(figure, noisyTable(20, 2));
  await holds(figure, "20 rows, 2 features, target y");
  assert.equal((await stateOf(figure)).choice, "min");
});

test("a refused paste can be mended where it stands", async (context) => {
  const { page, figure } = await open(context, CLIPBOARD);
  const text = noisyTable(12, 2);
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), `${text}1,"2,3\n`);
  await figure.getByRole("button", { name: "Columns" }).press("ControlOrMeta+V");
  await told(figure, /Row 14.*quotation mark/);
  const box = figure.getByRole("textbox", { name: "Paste a table here" });
  await box.fill((await box.inputValue()).replace('"', ""));
  await press(figure, "Read");
  await holds(figure, "13 rows");
});

test("a dropped preset file opens, and the file before it is not read again", async (context) => {
  const { figure } = await open(context);
  await drop(figure, noisyTable(25, 2));
  await holds(figure, "25 rows");
  const preset = JSON.stringify({ v: 2, figure: "own-data", state: { target: "bmi" } });
  await drop(figure, preset, "preset.json");
  await holds(figure, "Diabetes study: 442 rows, 10 features, target bmi");
  assert.ok(await figure.getByText("How the file is written").isHidden());
});

test("reading and fitting show progress, and each can be cancelled", async (context) => {
  const { figure } = await open(context);
  const before = await readoutsOf(figure);
  const cancelWhen = (attached) =>
    figure.evaluate(async (element, wanted) => {
      let changed = false;
      element.addEventListener("change", () => (changed = true));
      const bar = element.shadowRoot.querySelector("progress");
      while (bar.hidden || changed !== wanted) await new Promise((resolve) => setTimeout(resolve));
      [...element.shadowRoot.querySelectorAll("button")].find((button) => button.textContent === "Cancel").click();
      return bar.value;
    }, attached);
  for (const [fitting, text] of [
    [false, noisyTable(150_000, 20)],
    [true, noisyTable(700, 600)],
  ]) {
    const [share] = await Promise.all([cancelWhen(fitting), drop(figure, text)]);
    assert.equal(share >= 0.6, fitting);
    await figure.getByRole("button", { name: "Open file" }).waitFor();
    assert.deepEqual(await holds(figure, "Diabetes study"), before);
  }
});

test("names stay text, and the open panel passes axe and fits 320 pixels", async (context) => {
  const { page, figure } = await open(context, { viewport: { width: 320, height: 900 } });
  await drop(figure, noisyTable(30, AWKWARD_NAMES.length - 1, AWKWARD_NAMES));
  await holds(figure, "30 rows, 6 features");
  await figure.getByRole("checkbox", { name: AWKWARD_NAMES[0] }).waitFor();
  assert.equal(await figure.locator("b, img").count(), 0);
  await press(figure, "Paste");
  await figure.getByText("How the file is written").click();
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
  const beyond = await figure.evaluate((element) =>
    [...element.shadowRoot.querySelectorAll(".table-panel :is(button, select, textarea, .scroller)")]
      .filter((part) => part.getBoundingClientRect().right > element.getBoundingClientRect().right)
      .map((part) => part.outerHTML),
  );
  assert.deepEqual(beyond, []);
});

test("the lesson keeps exactly the room that the figure takes", async (context) => {
  for (const width of [360, 1100]) {
    const { figure } = await open(context, { viewport: { width, height: 900 } }, "index.html");
    const still = await openFor(context, site, "index.html", {
      viewport: { width, height: 900 },
      javaScriptEnabled: false,
    });
    await still.getByRole("heading", { name: "Your own data", level: 2 }).click();
    const { height: kept } = await still.locator("#figure-own-data").boundingBox();
    const { height: taken } = await figure.boundingBox();
    assert.equal(taken, kept);
  }
});

test("a small table goes into a copied link, and never into the address", async (context) => {
  const { page, figure } = await open(context, CLIPBOARD, "index.html");
  await figure.evaluate((element) => element.set({ penalty: "l2" }));
  await page.waitForURL(/own-data\.penalty=l2/);
  await drop(figure, noisyTable(30, 2, ["secret", "other", "private"]));
  await holds(figure, "30 rows");
  await figure.getByRole("combobox", { name: "Target" }).selectOption("secret");
  const readouts = await holds(figure, "target secret");
  await page.waitForURL((url) => url.hash.match(/own-data\.[^&]*/g)?.join() === "own-data.table=left-out");
  await press(figure, "Copy link");
  await figure.getByText("This link holds your table").waitFor();
  assert.doesNotMatch(page.url(), /secret|table=(?!left-out&)/);

  const link = await page.evaluate(() => navigator.clipboard.readText());
  const other = await open(context, {}, link);
  assert.deepEqual(await holds(other.figure, "Your table: 30 rows, 2 features, target secret"), readouts);
  await other.page.waitForURL((url) => !/secret|table=(?!left-out&)/.test(url.hash));
});

test("a link to embed.html holds the table, and one cut short says so", async (context) => {
  const { figure } = await open(context);
  await drop(figure, noisyTable(30, 2));
  const readouts = await holds(figure, "30 rows");
  const link = await figure.evaluate((element) => element.link());
  assert.deepEqual(await holds((await open(context, {}, link)).figure, "30 rows"), readouts);
  const cut = await open(context, {}, link.slice(0, -40));
  await cut.page.getByText("cut short").waitFor();
  await holds(cut.figure, "Diabetes study");
});

test("a large table travels in the preset file", async (context) => {
  const { page, figure } = await open(context, CLIPBOARD);
  await drop(figure, noisyTable(600, 8));
  const readouts = await holds(figure, "600 rows");
  await press(figure, "Copy link");
  await figure.getByText("too large for a link").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), press(figure, "Save preset")]);
  const preset = readFileSync(await download.path(), "utf8");
  await press(figure, "Reset");
  await holds(figure, "Diabetes study");
  await pick(figure, preset, "Open preset");
  assert.deepEqual(await holds(figure, "600 rows"), readouts);
  await pick(figure, preset.slice(0, 5000) + preset.slice(5005), "Open preset");
  await figure.locator(".notice", { hasText: /table/ }).waitFor();
  assert.deepEqual(await holds(figure, "600 rows"), readouts);
});

test("a table that Reset replaced can be brought back", async (context) => {
  const { figure } = await open(context);
  await drop(figure, noisyTable(40, 3));
  const readouts = await holds(figure, "Your table: 40 rows");
  await press(figure, "Reset");
  await holds(figure, "Diabetes study");
  await press(figure, "Undo");
  assert.deepEqual(await holds(figure, "Your table: 40 rows"), readouts);
});

test("the table survives its element being moved, or removed and put back", async (context) => {
  const { figure } = await open(context);
  await drop(figure, noisyTable(600, 8));
  const readouts = await holds(figure, "600 rows");
  for (const away of [0, 400]) {
    await figure.evaluate(async (element, milliseconds) => {
      element.remove();
      if (milliseconds) await new Promise((resolve) => setTimeout(resolve, milliseconds));
      document.body.prepend(element);
    }, away);
    assert.deepEqual(await holds(figure, "600 rows"), readouts);
  }
  await figure.getByRole("checkbox", { name: "x3" }).uncheck();
  await holds(figure, "7 features");
});

test("a name in Hebrew or Arabic goes to the browser whole, which orders and joins its letters", async (context) => {
  const { page, figure } = await open(context);
  await page.evaluate(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillText } = prototype;
    globalThis.lines = [];
    prototype.fillText = function (text, ...rest) {
      globalThis.lines.push(text);
      fillText.call(this, text, ...rest);
    };
  });
  const names = ["שעות", "العمر"];
  await drop(figure, noisyTable(20, 2, [...names, "y"]));
  await holds(figure, "20 rows");
  assert.deepEqual(new Set(await page.evaluate(() => globalThis.lines)), new Set(names));
});
