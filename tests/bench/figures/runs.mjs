// A default training run, from the click on Train to its last step; and then winding it back.
import { click, launch, watchMemories } from "../../browser/support.mjs";
import { printTable, quantile, stopwatch, wholeFigure } from "./stopwatch.mjs";

/** Runs in the page. It goes to steps just before checkpoints, which are the most work, and to others between. */
async function windBack(element) {
  const { finalStep } = element.readouts;
  const times = [];
  for (let part = 60; part > 0; part--) {
    await new Promise((done) => setTimeout(done, 100));
    const start = performance.now();
    await element.set({ step: Math.round((finalStep * part) / 60) - 1 });
    times.push(performance.now() - start);
  }
  return times;
}

const site = await launch();
const rows = [["Figure", "Run, s", "Frames drawn", "Median frame, ms", "Longest task, ms"]];
const winding = [["Figure", "Median, ms", "Worst, ms", "Memory of the module, MB"]];
for (const name of ["twin-networks", "dropout-is-ridge", "digits", "ensemble", "augmentation"]) {
  const page = await site.open("index.html", { init: [stopwatch, watchMemories] });
  const figure = await wholeFigure(page, name);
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
  const times = await figure.evaluate(windBack);
  const memory = await page.evaluate(() => window.memories[0].buffer.byteLength / 2 ** 20);
  winding.push([name, quantile(times, 0.5), Math.max(...times), memory]);
  await page.context().close();
}
printTable("Training in the lesson", rows);
printTable("Winding back, from the change of step to its numbers and maps", winding);
await site.close();
