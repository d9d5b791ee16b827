// Pixel ratios, many figures, lost contexts, strict hosts and what happens without WebGL or JavaScript.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { click, colorsIn, figureIn, frames, launch, openFor, readoutsOf, stateOf, watchMemories } from "./support.mjs";

const site = await launch();
after(site.close);

const SCRIPT = '<script src="reglab.js"></script>';
const FIGURE = '<reglab-figure name="l1-vs-l2"></reglab-figure>';
const pixelsOf = (figure) => figure.evaluate((element) => element.shadowRoot.querySelector("canvas").toDataURL());

/** Keeps every WebGL context that the page makes, and can make the module trap. */
function spy() {
  window.contexts = new Set();
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    const context = getContext.call(this, kind, ...rest);
    if (kind === "webgl2") window.contexts.add(context);
    return context;
  };
  window.liveContexts = () => [...window.contexts].filter((context) => !context.isContextLost());
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => {
    if (!(given[0] instanceof WebAssembly.Module)) return instantiate(...given); // The decompressor.
    const exports = { ...(await instantiate(...given)).exports };
    for (const [name, value] of Object.entries(exports)) {
      if (typeof value !== "function") continue;
      exports[name] = (...values) => {
        // A call makes room for its request with one argument, and then enters the module with none.
        if (window.trapNext && values.length === 0) {
          window.trapNext = false;
          throw new WebAssembly.RuntimeError("unreachable");
        }
        return value(...values);
      };
    }
    return { exports };
  };
}

async function answersAClick(figure) {
  await click(figure.getByRole("radio", { name: "L2" }));
  assert.equal((await stateOf(figure)).penalty, "l2");
  assert.ok((await colorsIn(figure)) > 100);
}

for (const ratio of [1, 1.5, 2]) {
  test(`at pixel ratio ${ratio} it is sharp and the same size, and clicks land`, async (t) => {
    const html = `<div style="width:800px">${FIGURE}</div>${SCRIPT}`;
    const page = await openFor(t, site, "host.html", { html, deviceScaleFactor: ratio });
    const figure = await figureIn(page);
    const canvas = figure.locator(".figure-canvas canvas");
    assert.equal((await canvas.boundingBox()).width, 800);
    assert.equal(await canvas.evaluate(({ width }) => width), 800 * ratio);
    await answersAClick(figure);
  });
}

test("a change of zoom redraws at the new ratio", async (t) => {
  const page = await openFor(t, site, "host.html", { html: `<div style="width:500px">${FIGURE}</div>${SCRIPT}` });
  const figure = await figureIn(page);
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setDeviceMetricsOverride", {
    width: 550,
    height: 1100,
    deviceScaleFactor: 2,
    mobile: false,
  });
  await page.waitForFunction(
    () => document.querySelector("reglab-figure").shadowRoot.querySelector("canvas").width === 1000,
  );
  await answersAClick(figure);
});

test("thirty figures are all drawn and independent, on one context, with the script included twice", async (t) => {
  const html = SCRIPT + `<div style="width:360px">${FIGURE.repeat(30)}</div>` + SCRIPT;
  const page = await openFor(t, site, "host.html", { html, init: [spy, watchMemories] });
  const lambdas = await page.evaluate(async () => {
    const figures = [...document.querySelectorAll("reglab-figure")];
    for (const [index, figure] of figures.entries()) await figure.set({ lambda: index / 100 }).then(() => figure.ready);
    return figures.map((figure) => figure.state.lambda);
  });
  assert.deepEqual(
    lambdas,
    Array.from({ length: 30 }, (_, index) => index / 100),
  );
  const figures = await page.locator("reglab-figure").all();
  assert.equal(new Set(await Promise.all(figures.map(pixelsOf))).size, 30);
  assert.ok((await colorsIn(figures[0])) > 100);
  assert.deepEqual(await page.evaluate("[contexts.size, memories.length]"), [1, 1]);
});

test("after a lost context it redraws, with its state", async (t) => {
  const page = await openFor(t, site, "host.html", { html: FIGURE + SCRIPT, init: [spy, watchMemories] });
  const figure = await figureIn(page);
  const show = (lambda) =>
    figure.evaluate((element, lambda) => element.set({ lambda }).then(() => element.ready), lambda);
  await show(0.7);
  const expected = await pixelsOf(figure);
  await show(0.1);
  await page.evaluate(() => window.liveContexts()[0].getExtension("WEBGL_lose_context").loseContext());
  assert.ok((await colorsIn(figure)) > 100);
  await show(0.7);
  assert.ok((await pixelsOf(figure)) === expected);
});

test("after a trap the figures come back with their state", async (t) => {
  const html = `${FIGURE}<reglab-figure name="dropout" state="step=4"></reglab-figure>${SCRIPT}`;
  const page = await openFor(t, site, "host.html", { html, init: [spy, watchMemories] });
  const [dropout, figure] = [await figureIn(page, "dropout"), await figureIn(page, "l1-vs-l2")];
  await figure.evaluate((element) =>
    element.set({
      lambda: 0.7,
      points: [
        [0, 1],
        [1, 3],
        [-1, 0],
      ],
    }),
  );
  const before = [await readoutsOf(figure), await readoutsOf(dropout)];
  await page.evaluate(async () => {
    window.trapNext = true;
    await document
      .querySelector("reglab-figure")
      .set({ lambda: 2 })
      .catch(() => {});
    await Promise.all([...document.querySelectorAll("reglab-figure")].map((element) => element.ready));
  });
  assert.equal(await page.evaluate("memories.length"), 2);
  assert.deepEqual([await readoutsOf(figure), await readoutsOf(dropout)], before);
  await answersAClick(figure);
});

test("creating and removing a figure 500 times leaks neither memory nor contexts", async (t) => {
  const page = await openFor(t, site, "host.html", {
    html: `<div style="width:320px"></div>${SCRIPT}`,
    init: [spy, watchMemories],
  });
  const cycle = (count) =>
    page.evaluate(async (count) => {
      window.removed ??= [];
      for (let round = 0; round < count; round++) {
        const figure = document.querySelector("div").appendChild(document.createElement("reglab-figure"));
        figure.setAttribute("name", round % 2 ? "dropout" : "l1-vs-l2");
        await figure.ready;
        figure.remove();
        window.removed.push(new WeakRef(figure));
        await new Promise((done) => setTimeout(done));
      }
      return window.memories[0].buffer.byteLength;
    }, count);
  const warm = await cycle(20);
  assert.equal(await cycle(500), warm);
  assert.equal(await page.evaluate("contexts.size"), 1);
  await page.waitForTimeout(500);
  await page.requestGC();
  assert.ok((await page.evaluate("removed.filter((figure) => figure.deref()).length")) <= 2);
});

test("a frame gives its context up while it is off screen", async (t) => {
  const html =
    '<iframe src="embed.html#figure=l1-vs-l2" width="900" height="700"></iframe><div style="height:4000px"></div>';
  const page = await openFor(t, site, "host.html", { html, init: [spy, watchMemories] });
  const frame = page.frames()[1];
  const figure = await figureIn(frame);
  assert.equal(await frame.evaluate("liveContexts().length"), 1);
  await page.evaluate(() => scrollTo(0, 3000));
  await frame.waitForFunction("liveContexts().length === 0", null, { polling: 50 });
  await page.evaluate(() => scrollTo(0, 0));
  await frames(page, 4);
  await answersAClick(figure);
});

test("a figure in a closed <details> has the right size when shown", async (t) => {
  const html = `<div style="width:800px">${FIGURE}<details style="display:none"><summary>More</summary>${FIGURE}</details></div>${SCRIPT}`;
  const page = await openFor(t, site, "host.html", { html });
  const hidden = page.locator("details reglab-figure");
  await hidden.evaluate((element) => element.ready);
  await page.locator("details").evaluate((details) => (details.style.display = ""));
  await page.locator("summary").click();
  await frames(page, 4);
  assert.equal((await hidden.boundingBox()).height, (await (await figureIn(page)).boundingBox()).height);
  assert.ok((await colorsIn(hidden)) > 100);
});

test("an idle page asks for no frames, timers or messages", async (t) => {
  const init = () => {
    window.asked = 0;
    for (const [owner, name] of [
      [window, "requestAnimationFrame"],
      [window, "setTimeout"],
      [MessagePort.prototype, "postMessage"],
    ]) {
      const original = owner[name];
      owner[name] = function (...given) {
        window.asked++;
        return original.apply(this, given);
      };
    }
  };
  const page = await openFor(t, site, "index.html", { init });
  await click((await figureIn(page, "dropout")).getByRole("button", { name: "Apply Dropout" }));
  let asked;
  for (let tries = 0; tries < 10 && asked !== 0; tries++) {
    await page.evaluate("asked = 0");
    await page.waitForTimeout(700);
    asked = await page.evaluate("asked");
  }
  assert.equal(asked, 0);
});

for (const file of ["index.html", "embed.html", "reglab-offline.html"]) {
  test(`${file} works from file://`, async (t) => {
    const page = await openFor(t, site, pathToFileURL(resolve("dist", file)).href);
    await answersAClick(await figureIn(page, "l1-vs-l2"));
  });
}

for (const file of ["index.html", "embed.html"]) {
  test(`${file} works under a strict content security policy`, async (t) => {
    const headers = { "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
    const page = await openFor(t, site, file, { headers });
    const figure = await figureIn(page, "l1-vs-l2");
    await answersAClick(figure);
    for (const name of ["Share", "Numbers", "Export"]) await figure.getByRole("button", { name }).click();
  });

  test(`${file} works in a sandboxed frame`, async (t) => {
    const html = `<iframe sandbox="allow-scripts" src="${file}" width="1000" height="800"></iframe>`;
    const page = await openFor(t, site, "host.html", { html });
    const figure = await figureIn(page.frames()[1], "l1-vs-l2");
    await answersAClick(figure);
    await figure.getByRole("button", { name: "Copy link" }).click();
    assert.match(await figure.getByRole("textbox", { name: "Link" }).inputValue(), /penalty=l2/);
    page.problems = page.problems.filter((problem) => !problem.includes("Clipboard API has been blocked"));
  });
}

test("without WebGL a figure is a still of its state, and says why", async (t) => {
  const init = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  };
  const page = await openFor(t, site, "index.html#l1-vs-l2.lambda=0.5", { init });
  const figure = await figureIn(page, "l1-vs-l2");
  assert.ok(await figure.getByText("WebGL 2 turned off").isVisible());
  assert.ok(await figure.locator("svg text", { hasText: "exactly 0" }).isVisible());
});

test("without JavaScript each figure is a still of the live figure's size, and says why", async (t) => {
  for (const width of [360, 740, 1100]) {
    const viewport = { width, height: 800 };
    const [still, live] = [
      await openFor(t, site, "index.html", { viewport, javaScriptEnabled: false }),
      await openFor(t, site, "index.html", { viewport }),
    ];
    for (const page of [still, live]) {
      for (const summary of await page.locator(".deeper .fold > summary").all()) await summary.dispatchEvent("click");
    }
    const boxes = async (page) =>
      Promise.all(
        (await page.locator("reglab-figure").all()).map(async (figure) => {
          const { width, height } = await figure.boundingBox();
          return [await figure.getAttribute("id"), width, Math.round(height)];
        }),
      );
    await live.evaluate(() =>
      Promise.all([...document.querySelectorAll("reglab-figure")].map((figure) => figure.ready)),
    );
    assert.deepEqual(await boxes(live), await boxes(still));
    const first = still.locator("reglab-figure").first();
    await first.scrollIntoViewIfNeeded();
    assert.ok(await first.locator(".reason").isVisible());
    assert.ok((await first.locator("img").evaluate((image) => image.decode().then(() => image.naturalWidth))) > 300);
  }
});

test("the printed lesson has vector figures in their current state", async (t) => {
  const page = await openFor(t, site, "index.html#l1-vs-l2.lambda=0.5", { colorScheme: "dark" });
  const figure = await figureIn(page, "l1-vs-l2");
  await page.emulateMedia({ media: "print" });
  await figure.locator(".printed text", { hasText: "exactly 0" }).waitFor();
  assert.equal(await figure.locator(".printed rect").first().getAttribute("fill"), "#ffffff");
  assert.equal(await figure.locator(".figure-canvas canvas").isVisible(), false);
});
