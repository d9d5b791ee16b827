// Figures that train, used as a student uses them.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { click, colorsIn, figureIn, frames, launch, openFor, readoutsOf, stateOf } from "./support.mjs";

const site = await launch();
after(site.close);

const button = (figure, name) => figure.getByRole("button", { name, exact: true });
const stepOf = async (figure) => (await stateOf(figure)).step;
const settle = (figure) => figure.evaluate((element) => element.set({}));

/** Time at a quarter of its speed, so that a run cannot end before a busy machine has clicked. */
function init() {
  const now = performance.now.bind(performance);
  performance.now = () => now() / 4;
}

async function passes(figure, step) {
  await figure
    .page()
    .waitForFunction(([element, least]) => element.state.step > least, [await figure.elementHandle(), step]);
}

test("Train, Pause, Step and Restart do as they say", async (t) => {
  const figure = await figureIn(await openFor(t, site, "embed.html#figure=twin-networks", { init }));
  const start = await readoutsOf(figure);
  await click(button(figure, "Train"));
  await passes(figure, 20);
  await click(button(figure, "Pause"));
  const paused = await stepOf(figure);
  await frames(figure, 10);
  assert.equal(await stepOf(figure), paused);

  await click(button(figure, "Step"));
  assert.equal(await stepOf(figure), paused + 10);
  await settle(figure);
  assert.ok((await readoutsOf(figure)).plainTestError < start.plainTestError);

  await click(button(figure, "Restart"));
  await settle(figure);
  assert.equal(await stepOf(figure), 0);
  assert.deepEqual(await readoutsOf(figure), start);
});

test("a link reproduces a run whose rate was changed on the way", async (t) => {
  const figure = await figureIn(await openFor(t, site, "embed.html#figure=twin-networks", { init }));
  await click(button(figure, "Train"));
  await passes(figure, 20);
  await click(figure.getByRole("slider", { name: "Dropout rate" }), 0.85);
  await passes(figure, (await stepOf(figure)) + 50);
  await click(button(figure, "Pause"));
  await settle(figure);
  const { rate, schedule } = await stateOf(figure);
  assert.equal(rate, 0.5);
  assert.equal(schedule.length, 1);
  assert.ok(schedule[0][0] > 20 && schedule[0][1] > 0.75, String(schedule));

  const copy = await figureIn(await openFor(t, site, await figure.evaluate((element) => element.link())));
  const picture = (target) => target.evaluate((element) => element.toSVG());
  assert.deepEqual(await readoutsOf(copy), await readoutsOf(figure));
  assert.ok((await picture(copy)) === (await picture(figure)));
  await copy.evaluate((element) => element.set({ schedule: [] }));
  assert.notDeepEqual(await readoutsOf(copy), await readoutsOf(figure));
});

test("the wheel scrolls past a run, which waits until it is back in sight", async (t) => {
  const html =
    '<script src="reglab.js"></script><reglab-figure name="twin-networks"></reglab-figure><div style="height:5000px"></div>';
  const page = await openFor(t, site, "host.html", { html, init });
  const figure = await figureIn(page);
  await click(button(figure, "Train"));
  await passes(figure, 0);
  await page.mouse.wheel(0, 4000);
  await page.waitForFunction(() => scrollY > 3000);
  await frames(page, 5);
  const left = await stepOf(figure);
  assert.ok(left < 1000);
  await frames(page, 20);
  assert.equal(await stepOf(figure), left);
  await page.evaluate(() => scrollTo(0, 0));
  await passes(figure, left);
});

for (const [host, address] of [
  ["a server", `${site.origin}/index.html`],
  ["file://", pathToFileURL("dist/index.html").href],
]) {
  test(`the digits load only when needed, from ${host}, and carry their credit`, async (t) => {
    const page = await openFor(t, site, "about:blank");
    const loads = [];
    page.on("request", (request) => request.url().endsWith("reglab-digits.js") && loads.push(request));
    await page.goto(address);
    await figureIn(page, "l1-vs-l2");
    assert.equal(loads.length, 0);

    const figure = await figureIn(page, "digits");
    await figure.evaluate((element) => element.set({ step: 60 }));
    assert.equal(loads.length, 1);
    assert.ok((await readoutsOf(figure)).plainTestError < 0.4);
    assert.ok((await colorsIn(figure)) > 100);
    assert.match(await figure.evaluate((element) => element.toSVG()), /MNIST, by Yann LeCun/);
  });
}
