// A real pointer, real keys and real touches.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { click, drag, figureIn, frames, launch, openFor, placeIn, readoutsOf, stateOf } from "./support.mjs";

const site = await launch();
after(site.close);

const host = (name, around = "") => ({
  html: `<body style="margin:0"><input aria-label="Host's field"><div style="${around}"><reglab-figure name="${name}"></reglab-figure></div>
    <div style="height:3000px"></div><script src="reglab.js"></script>`,
});
const phone = { viewport: { width: 380, height: 1100 }, hasTouch: true, isMobile: true };
const lambdaOf = (figure) => figure.getByRole("slider", { name: "Strength λ" });
const firstPoint = (figure) => figure.getByRole("slider", { name: /Training point 1 of/ });
const rowsOf = async (figure) => (await figure.evaluate((element) => element.toCSV())).trim().split("\n").slice(1);

test("dragging λ takes an L1 weight to exactly zero, and an L2 weight never", async (t) => {
  const page = await openFor(t, site, "index.html");
  const figure = await figureIn(page, "l1-vs-l2");
  await drag(page, await placeIn(lambdaOf(figure), 0.45), await placeIn(lambdaOf(figure), 0.7));
  assert.equal((await readoutsOf(figure)).w2, 0);
  assert.ok((await readoutsOf(figure)).w1 > 0.1);
  await click(figure.getByRole("radio", { name: "L2" }));
  assert.equal((await stateOf(figure)).penalty, "l2");
  assert.ok((await readoutsOf(figure)).w2 > 0.01);
  await drag(page, await placeIn(lambdaOf(figure), 0.5), { x: 0, y: 300 });
  assert.equal((await stateOf(figure)).lambda, 0);
});

test("points are dragged, added and removed", async (t) => {
  const page = await openFor(t, site, "host.html", host("l1-vs-l2"));
  const figure = await figureIn(page);
  const before = await rowsOf(figure);
  const start = await placeIn(firstPoint(figure));
  await drag(page, start, { x: start.x, y: start.y - 120 });
  const moved = await rowsOf(figure);
  assert.deepEqual(moved.slice(1), before.slice(1));
  assert.ok(Number(moved[0].split(",")[1]) > Number(before[0].split(",")[1]) + 2);
  assert.ok(Math.abs((await placeIn(firstPoint(figure))).y - (start.y - 120)) <= 1);

  await page.mouse.click(start.x + 300, start.y + 50);
  assert.equal((await rowsOf(figure)).length, 13);
  await frames(page);
  await page.mouse.dblclick(start.x, start.y - 120);
  assert.deepEqual((await rowsOf(figure)).slice(0, 11), before.slice(1));
});

test("λ can be typed, with a point or a comma, and a bad entry is explained", async (t) => {
  const page = await openFor(t, site, "host.html", host("l1-vs-l2"));
  const figure = await figureIn(page);
  const type = async (text) => {
    await figure.getByRole("textbox", { name: /λ/ }).click({ clickCount: 3 });
    await page.keyboard.type(`${text}\n`);
    return (await stateOf(figure)).lambda;
  };
  assert.equal(await type("0.123"), 0.123);
  assert.equal(await type(" 0,25"), 0.25);
  assert.equal(await type("1,000"), 0.25);
  assert.match(await figure.getByRole("status").textContent(), /decimal or a thousand/);
  assert.equal(await type("-1"), 0.25);
  assert.match(await figure.getByRole("status").textContent(), /Strength λ must be a number from 0/);
  assert.equal(await type("2"), 2);
  assert.equal(await figure.locator(".notice").textContent(), "");
});

test("the keyboard alone sets λ, and the result is spoken", async (t) => {
  const page = await openFor(t, site, "host.html", host("l1-vs-l2"));
  const figure = await figureIn(page);
  for (const key of ["Tab", "Tab", "Tab", "Tab"]) await page.keyboard.press(key);
  assert.ok(await lambdaOf(figure).evaluate((slider) => slider.matches(":focus")));
  for (let press = 0; press < 11; press++) await page.keyboard.press("ArrowRight");
  assert.equal((await stateOf(figure)).lambda, 0.63);
  await figure
    .locator("[aria-live]", { hasText: "The quadratic weight is exactly zero" })
    .waitFor({ state: "attached" });
  assert.equal(await lambdaOf(figure).getAttribute("aria-valuetext"), "0.63");
  await page.keyboard.press("Home");
  assert.equal((await stateOf(figure)).lambda, 0);
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("ArrowRight");
  assert.equal((await stateOf(figure)).penalty, "l2");
});

test("the keyboard alone moves, steps between and removes points", async (t) => {
  const page = await openFor(t, site, "host.html", host("l1-vs-l2"));
  const figure = await figureIn(page);
  const before = await rowsOf(figure);
  for (const key of ["Tab", "Tab", "Enter", "Shift+ArrowUp"]) await page.keyboard.press(key);
  const [x, y] = before[1].split(",").map(Number);
  assert.deepEqual((await rowsOf(figure))[1].split(",").map(Number), [x, Number((y + 0.6).toFixed(3))]);
  await page.keyboard.press("Delete");
  assert.deepEqual(await rowsOf(figure), before.toSpliced(1, 1));
});

test("the page keeps its keys, its title and its wheel", async (t) => {
  const page = await openFor(t, site, "host.html", host("l1-vs-l2"));
  const figure = await figureIn(page);
  await click(lambdaOf(figure));
  const { lambda } = await stateOf(figure);
  await page.evaluate(() => {
    window.taken = [];
    addEventListener("keydown", (event) => setTimeout(() => event.defaultPrevented && window.taken.push(event.key)));
  });
  await page.getByLabel("Host's field").focus();
  await page.keyboard.type("a b");
  for (const key of ["Backspace", "F5", "Control+f", "Tab", "F5", "Control+f"]) await page.keyboard.press(key);
  assert.equal(await page.getByLabel("Host's field").inputValue(), "a ");
  assert.equal(await page.title(), "Host");

  await page.mouse.wheel(0, 300);
  await page.waitForFunction(() => scrollY >= 299);
  assert.equal((await stateOf(figure)).lambda, lambda);
  assert.deepEqual(await page.evaluate(() => window.taken), []);
});

test("one tap, one click and one key each apply dropout exactly once", async (t) => {
  const page = await openFor(t, site, "host.html", { ...host("dropout"), ...phone });
  const figure = await figureIn(page);
  const apply = figure.getByRole("button", { name: "Apply Dropout" });
  const { x, y } = await placeIn(apply);
  await page.touchscreen.tap(x, y);
  await frames(page, 4);
  assert.equal((await stateOf(figure)).step, 1);
  assert.ok((await readoutsOf(figure)).dropped > 0);
  await click(apply);
  await apply.press("Enter");
  assert.equal((await stateOf(figure)).step, 3);
});

test("playing stops off screen, and on Pause", async (t) => {
  const page = await openFor(t, site, "host.html", host("dropout"));
  const figure = await figureIn(page);
  await click(figure.getByRole("button", { name: "Play" }));
  await page.waitForFunction(() => document.querySelector("reglab-figure").state.step >= 2);
  const standsStill = async () => {
    await frames(page, 4);
    const { step } = await stateOf(figure);
    await page.waitForTimeout(900);
    assert.equal((await stateOf(figure)).step, step);
  };
  await page.evaluate(() => scrollTo(0, 1500));
  await standsStill();
  await page.evaluate(() => scrollTo(0, 0));
  await click(figure.getByRole("button", { name: "Pause" }));
  await standsStill();
});

test("at half scale a drag still hits its point", async (t) => {
  const page = await openFor(
    t,
    site,
    "host.html",
    host("l1-vs-l2", "transform:scale(0.5);transform-origin:100px 50px"),
  );
  const figure = await figureIn(page);
  const start = await placeIn(firstPoint(figure));
  await drag(page, start, { x: start.x + 20, y: start.y - 40 });
  const end = await placeIn(firstPoint(figure));
  assert.ok(Math.hypot(end.x - start.x - 20, end.y - start.y + 40) <= 1);
});

test("a clicked figure leaves the paging keys with its host, in a frame too", async (t) => {
  const html = `<iframe src="embed.html#figure=l1-vs-l2" width="900" height="700"></iframe>
    <script>pages = 0; addEventListener("keydown", (event) => (pages += event.key === "PageDown"))</script>`;
  const page = await openFor(t, site, "host.html", { html });
  const figure = await figureIn(page.frames()[1]);
  await click(lambdaOf(figure), 0.9);
  assert.ok((await stateOf(figure)).lambda > 1);
  await page.keyboard.press("PageDown");
  assert.equal(await page.evaluate("pages"), 1);
});

test("a typed λ gives the paging keys back to a frame's host, unless the reader came by Tab", async (t) => {
  // The sandbox gives the frame an origin of its own.
  const html = `<iframe sandbox="allow-scripts" src="embed.html#figure=l1-vs-l2" width="900" height="700"></iframe>
    <script>pages = 0; addEventListener("keydown", (event) => (pages += event.key === "PageDown"))</script>`;
  const page = await openFor(t, site, "host.html", { html });
  const figure = await figureIn(page.frames()[1]);
  const field = figure.getByRole("textbox", { name: /λ/ });
  await field.click({ clickCount: 3 });
  await page.keyboard.type("0.4\n");
  assert.equal((await stateOf(figure)).lambda, 0.4);
  await page.waitForFunction(() => document.activeElement === document.body);
  await page.keyboard.press("PageDown");
  assert.equal(await page.evaluate("pages"), 1);

  await lambdaOf(figure).press("Tab");
  await page.keyboard.type("2\n");
  assert.equal((await stateOf(figure)).lambda, 2);
  assert.ok(await field.evaluate((element) => element.matches(":focus")));
});

test("More controls hands the focus to the first new control that can take it", async (t) => {
  const figure = await figureIn(await openFor(t, site, "host.html", host("l1-vs-l2")));
  await figure.getByRole("button", { name: "More controls" }).press("Enter");
  assert.equal(await figure.locator(":focus").getAttribute("aria-label"), "Training points");
});

test("a complaint about a typed value is in sight when the foot of its figure is not", async (t) => {
  const page = await openFor(t, site, "host.html", host("l1-vs-l2"));
  const figure = await figureIn(page);
  await page.setViewportSize({ width: 390, height: 500 });
  await figure.getByRole("textbox", { name: "Strength λ, typed" }).fill("abc");
  await page.keyboard.press("Enter");
  const notice = await figure.locator(".notice", { hasText: "abc" }).boundingBox();
  const whole = await figure.boundingBox();
  assert.ok(whole.y + whole.height > 600);
  assert.equal(Math.round(notice.y + notice.height), 500);
});
