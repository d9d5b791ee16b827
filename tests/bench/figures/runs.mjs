// A default training run, from the click on Train to its last step.
import { click, figureIn, launch } from "../../browser/support.mjs";
import { printTable, quantile, stopwatch } from "./stopwatch.mjs";

const site = await launch();
const rows = [["Figure", "Run, s", "Frames drawn", "Median frame, ms", "Longest task, ms"]];
for (const name of ["twin-networks", "dropout-is-ridge", "digits"]) {
  const page = await site.open("index.html", { init: stopwatch });
  const figure = await figureIn(page, name);
  await page.waitForTimeout(1000);
  await page.evaluate(() => Object.values(window.timings).forEach((list) => list.splice?.(0)));
  const start = performance.now();
  await click(figure.getByRole("button", { name: "Train", exact: true }));
  await figure.evaluate(async (element) => {
    const { finalStep } = element.readouts;
    while (element.state.step < finalStep) await new Promise((done) => setTimeout(done, 100));
    await element.ready;
  });
  const seconds = (performance.now() - start) / 1000;
  const { frames, slices, rasters, longTasks } = await page.evaluate(() => window.timings);
  rows.push([
    name,
    seconds,
    String(rasters.length),
    quantile(frames, 0.5),
    Math.max(...frames, ...slices, ...longTasks),
  ]);
  await page.context().close();
}
printTable("Training in the lesson", rows);
await site.close();
