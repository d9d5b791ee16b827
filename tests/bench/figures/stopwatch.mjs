import { figureIn } from "../../browser/support.mjs";

/**
 * Runs in the page, before Reglab. It times each frame callback, input handler and work slice, and keeps apart the wait
 * for the copy of the WebGL canvas, which is where a software renderer does its rasterising.
 */
export function stopwatch() {
  window.timings = { frames: [], inputs: [], slices: [], rasters: [], longTasks: [], shift: 0 };
  let raster = 0;
  const timed = (list, callback) =>
    function (...given) {
      raster = 0;
      const start = performance.now();
      try {
        return callback.apply(this, given);
      } finally {
        window.timings[list].push(performance.now() - start - raster);
        if (raster) window.timings.rasters.push(raster);
      }
    };

  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (...given) {
    const start = performance.now();
    drawImage.apply(this, given);
    raster += performance.now() - start;
    window.firstDrawn ??= performance.now();
  };
  const request = (window.plainFrame = window.requestAnimationFrame.bind(window));
  window.requestAnimationFrame = (callback) => request(timed("frames", callback));
  const { addEventListener } = HTMLElement.prototype;
  HTMLElement.prototype.addEventListener = function (type, listener, options) {
    addEventListener.call(this, type, type.startsWith("pointer") ? timed("inputs", listener) : listener, options);
  };
  const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage");
  Object.defineProperty(MessagePort.prototype, "onmessage", {
    set(listener) {
      set.call(this, timed("slices", listener));
    },
  });
  const observe = (type, note) =>
    new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type, buffered: true });
  observe("longtask", ({ duration }) => window.timings.longTasks.push(duration));
  observe("layout-shift", ({ value }) => (window.timings.shift += value));
}

/** From the browser's own trace, so its style, layout and waits for the GPU count too. In milliseconds. */
export async function longestTask(page, action) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel"] });
  await action();
  await page.waitForTimeout(100);
  const events = JSON.parse(await browser.stopTracing()).traceEvents;
  const threads = new Set(events.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid));
  const tasks = events.filter(({ name, tid }) => name === "ThreadControllerImpl::RunTask" && threads.has(tid));
  const most = (key) => tasks.reduce((longest, task) => Math.max(longest, (task[key] ?? 0) / 1000), 0);
  return { wall: most("dur"), processor: most("tdur") };
}

export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))] ?? 0;
}

export function printTable(title, rows) {
  const cell = (value) => (typeof value === "number" ? value.toFixed(value < 100 ? 1 : 0) : value);
  const line = (cells) => `| ${cells.map(cell).join(" | ")} |`;
  const [head, ...body] = rows;
  console.log(
    [`\n${title}\n`, line(head), line(head.map((_, index) => (index ? "--:" : "---"))), ...body.map(line)].join("\n"),
  );
}

/** The figure of this name, in the lesson or by itself: unfolded, in view and with no question in the way. */
export async function wholeFigure(page, name) {
  const figure = await figureIn(page, name);
  const skip = figure.getByRole("button", { name: "Skip and play" });
  if (await skip.isVisible()) await skip.click();
  return figureIn(page, name);
}
