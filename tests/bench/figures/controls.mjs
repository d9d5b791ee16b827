// Works every control of every figure with a real pointer, at a seed that nothing was tuned on.
// With figures' names as arguments, it times just those and prints a row for each control.
import { figureIn, launch, placeIn } from "../../browser/support.mjs";
import { printTable, quantile, stopwatch, wholeFigure } from "./stopwatch.mjs";

const chosen = process.argv.slice(2);
const seed = Math.floor(Math.random() * 1e6);
const site = await launch();
const viewport = { width: 1100, height: 1300 };

const nextFrame = (page) => page.evaluate(() => new Promise(window.plainFrame));
const reset = (page) => page.evaluate(() => Object.values(window.timings).forEach((list) => list.splice?.(0)));

/** Each sample is an input's handler plus the frame that showed it. */
async function take(page) {
  const { frames, inputs, slices, rasters } = await page.evaluate(() => window.timings);
  await reset(page);
  return {
    work: quantile(frames, 0.5) + quantile(inputs, 0.5),
    longest: Math.max(0, ...frames, ...inputs, ...slices),
    raster: quantile(rasters, 0.5),
  };
}

async function sweep(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  for (let step = 1; step <= 12; step++) {
    await page.mouse.move(from.x + ((to.x - from.x) * step) / 12, from.y + ((to.y - from.y) * step) / 12);
    await nextFrame(page);
  }
  await page.mouse.up();
}

async function work(page, control) {
  const start = await placeIn(control, 0.5);
  if (await control.evaluate((element) => element.type === "range"))
    return sweep(page, await placeIn(control, 0.1), await placeIn(control, 0.9));
  if (await control.evaluate((element) => element.matches(".handle")))
    return sweep(page, start, { x: start.x + 40, y: start.y - 40 });
  for (let press = 0; press < 6; press++) {
    await page.mouse.click(start.x, start.y);
    await nextFrame(page);
  }
}

async function measure(page, name) {
  const figure = page.locator(`reglab-figure[name="${name}"]:not([data-prefix])`);
  const opening = await figure.evaluate(async (element) => {
    const start = performance.now();
    await element.ready;
    return performance.now() - start;
  });
  await wholeFigure(page, name);
  await figure.locator(".more").evaluate((button) => button.hidden || button.click());
  await figure.evaluate((element, seed) => element.set("seed" in element.state ? { seed } : {}), seed);
  await figureIn(page, name);
  const fresh = await figure.evaluate((element) => element.state);
  const controls = [];
  for (const control of await figure.locator('.native-control, .handle[tabindex="0"]').all()) {
    await figure.evaluate((element, state) => element.set(state), fresh);
    await nextFrame(page);
    if (await control.isDisabled()) continue;
    await reset(page);
    await work(page, control);
    await figure.evaluate((element) => element.set({}));
    controls.push({ label: await control.getAttribute("aria-label"), ...(await take(page)) });
  }
  if (chosen.length > 0)
    printTable(name, [["Control", "Work", "Longest", "Raster"], ...controls.map((row) => Object.values(row))]);
  const [slowest] = controls.toSorted((a, b) => b.work - a.work);
  const most = (key) => Math.max(...controls.map((control) => control[key]));
  const median = (key) =>
    quantile(
      controls.map((control) => control[key]),
      0.5,
    );
  return [
    name,
    opening,
    median("work"),
    `${slowest.work.toFixed(1)} (${slowest.label})`,
    most("longest"),
    median("raster"),
  ];
}

const head = ["Figure", "Start", "Frame, typical control", "Frame, slowest control", "Longest task", "Software raster"];
const lesson = await site.open("index.html", { init: stopwatch, viewport });
await lesson.waitForFunction("window.firstDrawn");
const names =
  chosen.length > 0
    ? chosen
    : await lesson
        .locator("reglab-figure:not([data-prefix])")
        .evaluateAll((all) => all.map((figure) => figure.getAttribute("name")));
const inLesson = [head];
for (const name of names) inLesson.push(await measure(lesson, name));
await lesson.context().close();
printTable(`In the lesson, in milliseconds (seed ${seed})`, inLesson);

const embedded = [head];
for (const name of chosen.length > 0 ? [] : names) {
  const page = await site.open(`embed.html#figure=${name}`, { init: stopwatch, viewport: { width: 900, height: 900 } });
  await page.waitForFunction("window.firstDrawn");
  const row = await measure(page, name);
  row[1] = await page.evaluate("firstDrawn");
  embedded.push(row);
  await page.context().close();
}
if (chosen.length === 0) printTable("In embed.html, where Start is from navigation to drawn", embedded);
await site.close();
