// The address is the state: reload, Back and Forward, in the lesson and in embed.html.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  buttonIn,
  CLIPBOARD,
  copiedBy,
  dragPoint,
  giveTable,
  goByContents,
  holdsTable,
  press,
  reaches,
} from "./state-support.mjs";
import { click, figureIn, launch, openFor, readoutsOf, stateOf } from "./support.mjs";

const site = await launch();
after(site.close);

const entriesOf = (page) => page.evaluate(() => history.length);
const tableKept = (page) => page.waitForFunction(() => history.state?.tables["own-data"] !== undefined);
const atTop = (page, id) =>
  page.waitForFunction((id) => Math.abs(document.getElementById(id).getBoundingClientRect().top) < 100, id);

for (const [address, prefix] of [
  ["embed.html#figure=l1-vs-l2&hide=penalty&lambda=0.25", ""],
  ["index.html#l1-vs-l2.lambda=0.25", "l1-vs-l2."],
]) {
  test(`work on ${address} survives a reload, and Reset returns to the link`, async (t) => {
    const page = await openFor(t, site, address);
    const figure = await figureIn(page, "l1-vs-l2");
    const [given, entries] = [await stateOf(figure), await entriesOf(page)];
    assert.ok(await buttonIn(figure, "Undo").isDisabled());
    await dragPoint(figure);
    await figure.evaluate((element) => element.set({ lambda: 3 }));
    const work = await stateOf(figure);
    await page.waitForURL((url) => url.hash.includes(`&${prefix}lambda=3&`));
    await page.reload();
    assert.deepEqual(await stateOf(await figureIn(page, "l1-vs-l2")), work);
    assert.equal(await figure.getByRole("radio").count(), prefix ? 3 : 0);
    await press(figure, "Reset");
    assert.deepEqual(await stateOf(figure), given);
    assert.equal(await entriesOf(page), entries);
  });
}

for (const address of ["embed.html#figure=own-data", "index.html#figure-own-data"]) {
  test(`a table in ${address} survives a reload, and stays out of the address`, async (t) => {
    const page = await openFor(t, site, address);
    const figure = await figureIn(page, "own-data");
    await giveTable(figure, 600, 5);
    await figure.evaluate((element) => element.set({ penalty: "l2", target: "x1" }));
    const readouts = await readoutsOf(figure);
    await page.waitForFunction(() => history.state?.tables["own-data"]?.includes('"x1"'));
    for (let reloads = 0; reloads < 2; reloads++) {
      assert.doesNotMatch(page.url(), /x1|table=(?!left-out&)/);
      await page.reload();
      assert.deepEqual(await readoutsOf(await figureIn(page, "own-data")), readouts);
    }
    assert.ok(await buttonIn(figure, "Undo").isDisabled());
  });

  test(`a table that came in a link from ${address} survives a reload, and Reset returns to it`, async (t) => {
    const sender = await figureIn(await openFor(t, site, address), "own-data");
    const readouts = await giveTable(sender, 30);
    const page = await openFor(t, site, await sender.evaluate((element) => element.link()));
    await tableKept(page);
    assert.doesNotMatch(page.url(), /table=(?!left-out&)/);
    await page.reload();
    const figure = await figureIn(page, "own-data");
    assert.deepEqual(await holdsTable(figure, 30), readouts);
    await giveTable(figure, 20);
    await press(figure, "Reset");
    assert.deepEqual(await holdsTable(figure, 30), readouts);
  });
}

test("a table too large to survive a reload says so before and after", async (t) => {
  const page = await openFor(t, site, "embed.html#figure=own-data");
  await giveTable(await figureIn(page), 120_000, 9);
  await page.getByText("too large to survive a reload").waitFor();
  await tableKept(page);
  await page.reload();
  await page.getByText("Please open it again").waitFor();
  await page.getByText("Diabetes study").waitFor();
});

test("Back and Forward in embed.html move between links, each with its own work", async (t) => {
  const page = await openFor(t, site, "embed.html#figure=own-data");
  const readouts = await giveTable(await figureIn(page), 40);
  await tableKept(page);
  await page.goto(`${site.origin}/embed.html#figure=l1-vs-l2&lambda=0.25`);
  const figure = await figureIn(page, "l1-vs-l2");
  await click(buttonIn(figure, "New data"));
  await page.waitForURL(/seed=253/);
  await page.goBack();
  assert.deepEqual(await holdsTable(await figureIn(page, "own-data"), 40), readouts);
  await page.goForward();
  assert.partialDeepStrictEqual(await stateOf(await figureIn(page, "l1-vs-l2")), { lambda: 0.25, seed: 253 });
  await press(figure, "Reset");
  assert.partialDeepStrictEqual(await stateOf(figure), { lambda: 0.25, seed: 252 });
});

test("Back from one lesson link to another does not mix their states", async (t) => {
  const page = await openFor(t, site, "index.html#l1-vs-l2.lambda=0.3");
  const lines = await figureIn(page, "l1-vs-l2");
  await page.waitForURL(/end=1/);
  await page.goto(`${site.origin}/index.html#dropout.rate=0.2`);
  await reaches(lines, "lambda", 0.05);
  const dropout = await figureIn(page, "dropout");
  await page.waitForURL(/dropout.rate=0.2.*end=1/);
  await page.goBack();
  await reaches(lines, "lambda", 0.3);
  assert.equal((await stateOf(dropout)).rate, 0.3);
  await page.goForward();
  await reaches(dropout, "rate", 0.2);
  assert.equal((await stateOf(lines)).lambda, 0.05);
});

test("Back after a contents link returns to the place before, and loses no work done since", async (t) => {
  const page = await openFor(t, site, "index.html");
  await figureIn(page, "overfitting");
  const from = await page.evaluate("scrollY");
  await goByContents(page, "Dropout");
  await atTop(page, "dropout");
  const figure = await figureIn(page, "dropout");
  await figure.evaluate((element) => element.set({ rate: 0.6 }));
  await page.goBack();
  await page.waitForFunction((from) => scrollY === from, from);
  await page.waitForURL(/dropout.rate=0.6/);
  assert.equal((await stateOf(figure)).rate, 0.6);
  await page.goForward();
  await page.waitForFunction((from) => scrollY > from + 1000, from);
});

test("Back after a gallery link returns to the gallery, and to the figure as it was", async (t) => {
  const page = await openFor(t, site, "index.html#l1-vs-l2.lambda=0.7");
  const figure = await figureIn(page, "l1-vs-l2");
  await page.getByRole("heading", { name: "Every preset" }).click();
  const link = page.locator('a[href="#l1-vs-l2.preset=never-zero"]');
  await link.click();
  await reaches(figure, "penalty", "l2");
  await atTop(page, "figure-l1-vs-l2");
  await page.waitForURL(/penalty=l2/);
  await page.goBack();
  await reaches(figure, "lambda", 0.7);
  const { y } = await link.boundingBox();
  assert.ok(y > 0 && y < 900, `The link is at ${y}`);
  await page.goForward();
  await reaches(figure, "penalty", "l2");
});

test("Copy link and the address bar each carry both changed figures, and land on the last", async (t) => {
  const page = await openFor(t, site, "index.html", CLIPBOARD);
  await (await figureIn(page, "dropout")).evaluate((element) => element.set({ rate: 0.2 }));
  const figure = await figureIn(page, "l1-vs-l2");
  await click(buttonIn(figure, "New data"));
  await page.waitForURL(/seed=253/);
  for (const link of [page.url(), await copiedBy(figure)]) {
    const other = await openFor(t, site, link);
    await atTop(other, "figure-l1-vs-l2");
    assert.equal((await stateOf(await figureIn(other, "l1-vs-l2"))).seed, 253);
    assert.equal((await stateOf(await figureIn(other, "dropout"))).rate, 0.2);
  }
});

test("another figure's link leaves out the reader's table, and says so", async (t) => {
  const page = await openFor(t, site, "index.html", CLIPBOARD);
  await giveTable(await figureIn(page, "own-data"), 20);
  const figure = await figureIn(page, "dropout");
  assert.doesNotMatch(await copiedBy(figure), /own-data\.(?!table=left-out&)/);
  await figure.getByText("leaves out your table").waitFor();
});

test("a framed figure or lesson adds nothing to its host's history", async (t) => {
  const frame = (source) => `<iframe src="${source}" width="900" height="700"></iframe>`;
  const html = frame("embed.html#figure=l1-vs-l2") + frame("index.html");
  const page = await openFor(t, site, "host.html", { html });
  const entries = await entriesOf(page);
  const [, embed, lesson] = page.frames();
  await click(buttonIn(await figureIn(embed), "New data"));
  await page
    .locator("iframe")
    .last()
    .evaluate((frame) => frame.scrollIntoView());
  await goByContents(lesson, "Dropout");
  await lesson.waitForURL(/section=dropout/);
  assert.equal(await entriesOf(page), entries);
  assert.equal(page.url(), `${site.origin}/host.html`);
});
