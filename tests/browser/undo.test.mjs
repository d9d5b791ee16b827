// Undo and redo, by button and by key, after real gestures.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { buttonIn, dragPoint, giveTable, holdsTable, hostOf, lambdaIn, press, reaches } from "./state-support.mjs";
import { click, drag, figureIn, frames, launch, openFor, placeIn, stateOf, swipe } from "./support.mjs";

const site = await launch();
after(site.close);

async function open(t, name, attributes, options) {
  const page = await openFor(t, site, "host.html", { ...hostOf(name, attributes), ...options });
  return { page, figure: await figureIn(page) };
}

test("each drag is one step, which the keys undo and redo with no click first", async (t) => {
  const { page, figure } = await open(t, "l1-vs-l2", 'state="penalty=l2"');
  assert.ok(await buttonIn(figure, "Undo").isDisabled(), "the author's state is the earliest");
  const states = [await stateOf(figure)];
  await dragPoint(figure);
  states.push(await stateOf(figure));
  await page.keyboard.press("Control+z");
  assert.deepEqual(await stateOf(figure), states[0]);
  await page.keyboard.press("Control+y");
  await drag(page, await placeIn(lambdaIn(figure), 0.3), await placeIn(lambdaIn(figure), 0.9));
  states.push(await stateOf(figure));
  assert.equal(new Set(states.map((state) => JSON.stringify(state))).size, 3);
  for (const [keys, index] of [
    ["Control+z", 1],
    ["Meta+z", 0],
    ["Control+z", 0],
    ["Control+Shift+Z", 1],
    ["Meta+Shift+z", 2],
  ]) {
    await page.keyboard.press(keys);
    assert.deepEqual(await stateOf(figure), states[index], keys);
  }
  assert.ok(await buttonIn(figure, "Redo").isDisabled());
});

test("dragged points come back after another question, New data and Reset", async (t) => {
  const page = await openFor(t, site, "index.html");
  const figure = await figureIn(page, "l1-vs-l2");
  await dragPoint(figure);
  const dragged = await stateOf(figure);
  for (const lose of [
    () => click(buttonIn(figure, "New data")),
    () => press(figure, "Reset"),
    () => press(figure, "Question 2"),
  ]) {
    await lose();
    const lost = await stateOf(figure);
    assert.notDeepEqual(lost.points, dragged.points);
    await press(figure, "Undo");
    assert.deepEqual(await stateOf(figure), dragged);
    await press(figure, "Redo");
    assert.deepEqual(await stateOf(figure), lost);
    await press(figure, "Undo");
  }
});

test("a held key is one step, and each press another", async (t) => {
  const { page, figure } = await open(t, "l1-vs-l2");
  const { lambda } = await stateOf(figure);
  await lambdaIn(figure).focus();
  for (let repeat = 0; repeat < 8; repeat++) await page.keyboard.down("ArrowRight");
  await page.keyboard.up("ArrowRight");
  const held = (await stateOf(figure)).lambda;
  await page.keyboard.press("ArrowRight");
  assert.ok(lambda < held && held < (await stateOf(figure)).lambda);
  for (const expected of [held, lambda]) {
    await page.keyboard.press("Control+z");
    assert.equal((await stateOf(figure)).lambda, expected);
  }
});

test("a finger's drag of a slider is one step, which a tap on Undo takes back", async (t) => {
  const { page, figure } = await open(t, "l1-vs-l2", "", { hasTouch: true, viewport: { width: 360, height: 1100 } });
  await swipe(page, await placeIn(lambdaIn(figure), 0.2), await placeIn(lambdaIn(figure), 0.9));
  assert.ok((await stateOf(figure)).lambda > 1);
  await buttonIn(figure, "Undo").tap();
  await reaches(figure, "lambda", 0.05);
  assert.ok(await buttonIn(figure, "Undo").isDisabled());
});

test("a stretch of play is one step", async (t) => {
  const { page, figure } = await open(t, "dropout-is-ridge", 'state="step=40"');
  await click(figure.locator('[data-key="play"]'));
  await page.waitForFunction(() => document.querySelector("reglab-figure").state.step > 100);
  await press(figure, "Undo");
  await frames(page, 5);
  assert.equal((await stateOf(figure)).step, 40);
  assert.ok(await buttonIn(figure, "Undo").isDisabled());
});

test("a drag of the timeline is one step, and undoing it keeps the schedule", async (t) => {
  const { page, figure } = await open(t, "dropout-is-ridge", 'state="preset=change"');
  const trained = await stateOf(figure);
  const timeline = figure.locator('[type=range][data-key="step"]');
  await drag(page, await placeIn(timeline, 0.9), await placeIn(timeline, 0.2));
  assert.ok((await stateOf(figure)).step < 1000);
  await page.keyboard.press("Control+z");
  assert.deepEqual(await stateOf(figure), trained);
  assert.ok(await buttonIn(figure, "Undo").isDisabled());
});

test("in a frame, a drag that hands the keys back to the host is still one step", async (t) => {
  const html = '<iframe src="embed.html#figure=l1-vs-l2" width="900" height="700"></iframe>';
  const page = await openFor(t, site, "host.html", { html });
  const figure = await figureIn(page.frames()[1]);
  await figure.getByRole("textbox", { name: "Strength λ, typed" }).click();
  await drag(page, await placeIn(lambdaIn(figure), 0.3), await placeIn(lambdaIn(figure), 0.9));
  assert.ok((await stateOf(figure)).lambda > 1);
  await press(figure, "Undo");
  assert.equal((await stateOf(figure)).lambda, 0.05);
});

test("a table that a wrong file replaced comes back", async (t) => {
  const { figure } = await open(t, "own-data");
  const right = await giveTable(figure, 40);
  const wrong = await giveTable(figure, 25, 2);
  await press(figure, "Undo");
  assert.deepEqual(await holdsTable(figure, 40), right);
  await press(figure, "Redo");
  assert.deepEqual(await holdsTable(figure, 25), wrong);
});

test("the keys belong to a field of text, and to the page outside the figure", async (t) => {
  const { page, figure } = await open(t, "l1-vs-l2");
  await page.evaluate(() => {
    window.heard = 0;
    addEventListener("keydown", ({ key }) => (window.heard += key === "z"));
  });
  await figure.evaluate((element) => element.set({ lambda: 2 }));
  await page.keyboard.press("Control+z");
  assert.equal(await page.evaluate("heard"), 1);
  await figure.getByRole("textbox", { name: "Strength λ, typed" }).focus();
  await page.keyboard.press("Control+z");
  assert.equal((await stateOf(figure)).lambda, 2);
  await page.evaluate("heard = 0");
  await lambdaIn(figure).focus();
  await page.keyboard.press("Control+z");
  await reaches(figure, "lambda", 0.05);
  assert.equal(await page.evaluate("heard"), 0);
});

test("the toolbar's buttons fit the narrowest phone", async (t) => {
  const { figure } = await open(t, "l1-vs-l2", "", { viewport: { width: 332, height: 700 } });
  const bar = figure.locator(".bar");
  assert.equal(await bar.getByRole("button").count(), 8);
  assert.ok(await bar.evaluate((element) => element.scrollWidth <= element.clientWidth));
  const outer = await bar.boundingBox();
  for (const button of await bar.getByRole("button").all()) {
    const { x, width } = await button.boundingBox();
    assert.ok(x >= outer.x && width >= 24, `${await button.textContent()} is at ${x}, and ${width} wide`);
  }
});

test("set and ready settle if the name changes during their work", async (t) => {
  const { figure } = await open(t, "twin-networks");
  const keys = await figure.evaluate(async (element) => {
    const [set, ready] = [element.set({ view: "seeds", step: 1000 }), element.ready];
    await new Promise((done) => setTimeout(done));
    element.setAttribute("name", "l1-vs-l2");
    await Promise.all([set, ready]);
    return Object.keys(element.readouts);
  });
  assert.ok(keys.includes("w2"));
});
