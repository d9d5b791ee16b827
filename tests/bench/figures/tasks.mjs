// The browser's longest tasks while a reader scrolls to each figure, opens its panels and saves each of its files.
import { figureIn, launch } from "../../browser/support.mjs";
import { longestTask, printTable, wholeFigure } from "./stopwatch.mjs";

const site = await launch();
const FILES = ["SVG", "PNG", "CSV"];

async function measure(page, name) {
  const figure = page.locator(`reglab-figure[name="${name}"]:not([data-prefix])`);
  const button = (label) => figure.getByRole("button", { name: label, exact: true });
  const starting = await longestTask(page, () => wholeFigure(page, name));
  const times = {};
  const save = async (label) => {
    if (!(await button(label).isVisible())) return;
    times[label] = await button(label).evaluate(async (pressed) => {
      const start = performance.now();
      await new Promise((done) => ((HTMLAnchorElement.prototype.click = done), pressed.click()));
      return performance.now() - start;
    });
  };
  const opening = await longestTask(page, async () => {
    for (const panel of ["More controls", "Numbers", "Share"]) {
      if (await button(panel).isVisible()) await button(panel).click();
    }
  });
  const saving = await longestTask(page, async () => {
    await save("Save preset");
    await button("Export").click();
    for (const label of [...FILES, "Weights", "Python", "R"]) await save(label);
  });
  const both = ({ wall, processor }) => `${wall.toFixed(0)} (${processor.toFixed(0)})`;
  return [name, ...[starting, opening, saving].map(both), ...FILES.map((label) => times[label])];
}

const head = ["Figure", "Longest task: scrolling to it", "opening its panels", "saving its files", ...FILES];
const lesson = await site.open("index.html");
await figureIn(lesson);
await lesson.waitForTimeout(500);
const names = await lesson
  .locator("reglab-figure:not([data-prefix])")
  .evaluateAll((all) => all.map((one) => one.getAttribute("name")));
const inLesson = [head];
for (const name of names) inLesson.push(await measure(lesson, name));
await lesson.context().close();
printTable("In the lesson, in milliseconds, with the main thread's processor time in brackets", inLesson);

const embedded = [head];
for (const name of names) {
  const page = await site.open(`embed.html#figure=${name}`, { viewport: { width: 900, height: 900 } });
  await figureIn(page, name);
  await page.waitForTimeout(500);
  embedded.push(await measure(page, name));
  await page.context().close();
}
printTable(
  "In embed.html",
  embedded.map((row) => row.toSpliced(1, 1)),
);
await site.close();
