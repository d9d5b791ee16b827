// Each size gets a fresh page, so the first drop is cold. Memory is the module's plus the peak of JavaScript's.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { figureIn, launch, placeIn, watchMemories } from "../../browser/support.mjs";
import { dropFiles, noisyTable } from "../../support/tables.mjs";

const SIZES = [
  [1600, 12],
  [10_000, 50],
  [100_000, 50],
];
const RUNS = 3;

/** In the page: times the next drop until the new curve is on the canvas. */
function timeDrop(element) {
  const once = (name) => new Promise((resolve) => addEventListener(name, resolve, { once: true, capture: true }));
  globalThis.timing = (async () => {
    const changed = once("change");
    await once("drop");
    const start = performance.now();
    await changed;
    await element.ready;
    return { time: performance.now() - start };
  })();
}

async function timeRest(element) {
  const times = [];
  const { bestLambda } = element.readouts;
  for (let step = 1; step <= 21; step++) {
    const start = performance.now();
    await element.set({ lambda: bestLambda * 1.2 ** step });
    times.push(performance.now() - start);
  }
  const start = performance.now();
  element.toCSV();
  return { lambda: times.sort((a, b) => a - b)[10], csv: performance.now() - start };
}

async function measure(site, file) {
  const html = '<script src="reglab.js"></script><reglab-figure name="own-data"></reglab-figure>';
  const page = await site.open("host.html", { html, init: watchMemories });
  const figure = await figureIn(page);
  const session = await page.context().newCDPSession(page);
  let script = 0;
  const sample = async () => {
    const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
    script = Math.max(script, usedSize + backingStorageSize);
  };
  // Unlike the clock, the page's processor time does not grow when the machine is busy.
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const worked = async () =>
    1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  // The browser is still painting the page that it has just opened.
  await page.waitForTimeout(700);
  await figure.evaluate(timeDrop);
  const place = await placeIn(figure, 0.3, 0.3);
  const before = await worked();
  await dropFiles(page, place, file);
  const sampler = setInterval(sample, 100);
  const timing = await page.evaluate(() => globalThis.timing);
  const processor = (await worked()) - before;
  clearInterval(sampler);
  await sample();
  const megabytes = (script + (await page.evaluate(() => globalThis.memories[0].buffer.byteLength))) / 1e6;
  const rest = await figure.evaluate(timeRest);
  await page.context().close();
  return { ...timing, processor, megabytes, ...rest };
}

const site = await launch();
const folder = mkdtempSync(join(tmpdir(), "reglab-"));
console.log(`The least of ${RUNS} runs.\n`);
console.log("| Table | Drop to curve, ms | Processor, ms | Memory, MB | Change of λ, ms | `toCSV()`, ms |");
console.log("|---|--:|--:|--:|--:|--:|");
for (const [rows, columns] of SIZES) {
  const file = join(folder, "table.csv");
  writeFileSync(file, noisyTable(rows, columns - 1));
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await measure(site, file));
  const least = (key) => Math.min(...runs.map((run) => run[key])).toFixed(key === "lambda" ? 1 : 0);
  console.log(
    `| ${rows} × ${columns} | ${["time", "processor", "megabytes", "lambda", "csv"].map(least).join(" | ")} |`,
  );
}
rmSync(folder, { recursive: true });
await site.close();
