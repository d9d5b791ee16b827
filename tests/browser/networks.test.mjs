// Switching neurons off and drawing a digit, by mouse, keyboard and finger; and saving the twins for PyTorch.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { click, drag, figureIn, frames, launch, openFor, placeIn, readoutsOf, stateOf } from "./support.mjs";
import { touch } from "./touches.mjs";

const site = await launch();
after(site.close);

const phone = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
const shifted = ({ x, y }, right, down) => ({ x: x + right, y: y + down });

async function open(t, name, state, options) {
  const html = `<body style="margin:0"><script src="reglab.js"></script>
    <reglab-figure name="${name}" state="${state}"></reglab-figure><div style="height:3000px"></div>`;
  const page = await openFor(t, site, "host.html", { html, ...options });
  return { page, figure: await figureIn(page) };
}

const neuron = (figure, number) => figure.locator(`[role="switch"][aria-label="Plain network, neuron ${number}"]`);
const pen = (figure) => figure.getByRole("slider", { name: /^Pen/ });

test("a click or the space bar switches a neuron off, and on again", async (t) => {
  const { page, figure } = await open(t, "ensemble", "step=2000");
  await click(neuron(figure, 6), 0.15);
  assert.deepEqual((await stateOf(figure)).off, [[6]]);
  assert.equal(await neuron(figure, 6).getAttribute("aria-checked"), "false");
  await click(neuron(figure, 6));
  await neuron(figure, 1).focus();
  for (const key of ["Space", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.deepEqual((await stateOf(figure)).off, [[1], [3]]);
});

test("a tap switches a neuron off, and a swipe from one only scrolls", async (t) => {
  const { page, figure } = await open(t, "ensemble", "", phone);
  await touch(page, await placeIn(neuron(figure, 4)));
  const [from, before] = [await placeIn(neuron(figure, 5)), await page.evaluate(() => scrollY)];
  await touch(page, from, { to: shifted(from, 4, -120) });
  assert.ok((await page.evaluate(() => scrollY)) > before + 60);
  assert.deepEqual((await stateOf(figure)).off, [[4]]);
});

test("a mouse draws a stroke, which both twins read and one Undo removes; the keyboard draws too", async (t) => {
  const { page, figure } = await open(t, "augmentation", "view=draw&count=100");
  const middle = await placeIn(pen(figure));
  await drag(page, shifted(middle, 0, -80), shifted(middle, 0, 80));
  const [start, end] = (await stateOf(figure)).strokes;
  assert.ok(start[1] > 70 && end[1] < 30 && start[0] === end[0]);
  assert.ok("regularizedReading" in (await readoutsOf(await figureIn(page))));
  await figure.getByRole("button", { name: "Undo" }).click();
  await frames(page);
  await pen(figure).focus();
  for (const key of ["Shift+ArrowUp", "Space", "Shift+ArrowDown", "Shift+ArrowDown"]) await page.keyboard.press(key);
  assert.deepEqual((await stateOf(figure)).strokes.flat(), [50, 60, 0, 50, 40, 1]);
});

test("a finger draws downwards on the pad without scrolling the page", async (t) => {
  const { page, figure } = await open(t, "augmentation", "view=draw&count=100", phone);
  const [middle, before] = [await placeIn(pen(figure)), await page.evaluate(() => scrollY)];
  await touch(page, shifted(middle, 0, -50), { to: shifted(middle, 0, 50) });
  const { strokes } = await stateOf(figure);
  assert.ok(strokes[0][1] > 70 && strokes.at(-1)[1] < 30);
  assert.equal(await page.evaluate(() => scrollY), before);
});

test("Export saves a PyTorch script, and each file that it reads", async (t) => {
  const { page, figure } = await open(t, "twin-networks", "method=early");
  await figure.getByRole("button", { name: "Export" }).click();
  const save = async (name) => {
    const button = figure.getByRole("button", { name, exact: true });
    return (await Promise.all([page.waitForEvent("download"), button.click()]))[0];
  };
  const script = await readFile(await (await save("Script")).path(), "utf8");
  const saved = [];
  for (const name of ["CSV", "Test CSV", "Validation CSV"]) saved.push((await save(name)).suggestedFilename());
  assert.deepEqual(script.match(/[\w-]+\.csv/g), saved);
});
