// Sizes, the time to the first live figure, layout shift and memory.
import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { launch, watchMemories } from "../../browser/support.mjs";
import { printTable, quantile, stopwatch } from "./stopwatch.mjs";

const sizes = [["File", "KB gzipped"]];
for (const file of [
  "index.html",
  "lesson.css",
  "fonts.js",
  "fonts-later.js",
  "reglab.js",
  "reglab-digits.js",
  "reglab-offline.html",
]) {
  sizes.push([file, gzipSync(await readFile(`dist/${file}`)).length / 1000]);
}
printTable("Sizes, at gzip's default level", sizes);

/** What the browser takes by itself: the lesson, with a script that only copies one empty WebGL frame. */
function emptyFigure() {
  requestAnimationFrame(() => {
    const gl = document.createElement("canvas").getContext("webgl2", { alpha: false, antialias: false, depth: false });
    gl.clear(gl.COLOR_BUFFER_BIT);
    document.createElement("canvas").getContext("2d").drawImage(gl.canvas, 0, 0);
  });
}

const CASES = [
  { label: "index.html", rates: [1, 4] },
  { label: "index.html, script 0.5 s late", answer: (route) => setTimeout(() => route.continue(), 500) },
  {
    label: "index.html, empty script",
    answer: (route) => route.fulfill({ contentType: "text/javascript", body: `(${emptyFigure})()` }),
  },
  { label: "embed.html", address: "embed.html#figure=l1-vs-l2", rates: [1, 4] },
];

const site = await launch();
const starts = [["Page", "CPU", "Median, ms", "Worst, ms", "Main thread's processor time, ms", "Layout shift"]];
for (const { label, address = "index.html", rates = [1], answer } of CASES) {
  for (const rate of rates) {
    const times = [];
    const busy = [];
    let shift = 0;
    for (let run = 0; run < 15; run++) {
      // Starting the tab's process is the browser's work, and would compete for the cores.
      const page = await site.open("icon.svg", { init: stopwatch });
      await page.waitForTimeout(700);
      const session = await page.context().newCDPSession(page);
      await session.send("Emulation.setCPUThrottlingRate", { rate });
      await session.send("Performance.enable", { timeDomain: "threadTicks" });
      if (answer) await page.route("**/reglab.js", answer);
      await page.goto(`${site.origin}/${address}`);
      await page.waitForFunction("window.firstDrawn", null, { polling: 100 });
      await page.waitForTimeout(200);
      const arrival = await page.evaluate(
        () => performance.getEntriesByName(new URL("reglab.js", location).href)[0].responseEnd,
      );
      times.push((await page.evaluate("firstDrawn")) - arrival);
      const { metrics } = await session.send("Performance.getMetrics");
      busy.push(1000 * metrics.find(({ name }) => name === "TaskDuration").value);
      shift = Math.max(shift, await page.evaluate("timings.shift"));
      await page.context().close();
    }
    starts.push([
      label,
      rate === 1 ? "full" : `÷ ${rate}`,
      quantile(times, 0.5),
      quantile(times, 1),
      rate === 1 ? quantile(busy, 0.5) : "",
      shift.toFixed(4),
    ]);
  }
}
printTable("From the script's arrival to the first live figure, in fifteen fresh browser contexts", starts);

const page = await site.open("index.html", { init: watchMemories });
const megabytes = await page.evaluate(async () => {
  for (const figure of document.querySelectorAll("reglab-figure")) {
    await figure.ready;
    if (figure.readouts.finalStep) await figure.set({ step: figure.readouts.finalStep });
  }
  return window.memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0) / 1e6;
});
console.log(`\nWasm memory with every figure started and every run finished: ${megabytes.toFixed(0)} MB`);
await site.close();
