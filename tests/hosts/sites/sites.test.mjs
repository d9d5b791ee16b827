import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { serve } from "../../../web/build/server.ts";
import { colorsIn, drag, figureIn, frames, launch, placeIn, readoutsOf, stateOf } from "../../browser/support.mjs";
import { holdAndDrag } from "../../browser/touches.mjs";
import { startJupyterLab } from "../jupyterlab.mjs";
import { until } from "../until.mjs";
import { generators, recipes, workspace } from "./generators.mjs";

// Reglab is on one origin, and the course's sites are in subfolders of another.
const root = await mkdtemp(join(tmpdir(), "reglab-sites-"));
const reglab = await launch();
const server = await serve(root, 0);
const origin = `http://127.0.0.1:${server.address().port}`;
const snippets = {};

before(async () => {
  const page = await reglab.open("index.html#l1-vs-l2.penalty=l1&l1-vs-l2.lambda=0.3");
  const figure = await figureIn(page, "l1-vs-l2");
  await until(async () => assert.equal((await stateOf(figure)).lambda, 0.3));
  await figure.getByRole("button", { name: "Share" }).click();
  for (const format of ["iframe", "Element", "Markdown", "Jupyter"]) {
    await figure.getByRole("radio", { name: format, exact: true }).check();
    snippets[format] = await figure.getByRole("textbox", { name: "Snippet" }).inputValue();
  }
  await page.context().close();
});

after(async () => {
  await reglab.close();
  server.close();
  await rm(root, { recursive: true });
});

function host(name, tests) {
  describe(name, () => {
    before(async () => generators[name](await workspace(join(root, "course"), name), snippets));
    tests((t, path, options) => visit(t, `${origin}/course/${name}/${path}`, options));
  });
}

async function visit(t, address, options) {
  const context = await reglab.browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  // Themes ask for fonts and scripts from elsewhere.
  await context.route(
    (url) => ![new URL(address).origin, reglab.origin].includes(url.origin),
    (route) => route.abort(),
  );
  const page = await context.newPage();
  const errors = [];
  // MkDocs' theme calls the highlighter that it could not fetch.
  page.on("pageerror", ({ message }) => message === "hljs is not defined" || errors.push(message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(address);
  return page;
}

const ways = {
  async iframe(page) {
    await page.locator("iframe").evaluate((frame) => frame.scrollIntoView({ block: "center", behavior: "instant" }));
    return figureIn(page.frameLocator("iframe"));
  },
  element: (page) => figureIn(page),
};

/** Where something is once scrolling and layout have stopped moving it. */
function restingPlace(target) {
  return until(async () => {
    const place = await placeIn(target);
    await frames(target, 5);
    assert.deepEqual(await placeIn(target), place);
    return place;
  });
}

/** From a screenshot, since a canvas can hold a drawing that the page does not show. */
async function lightnessAt(page, place) {
  const read = async ({ png, x, y }) => {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(await createImageBitmap(new Blob([Uint8Array.fromBase64(png)])), -x, -y);
    return context.getImageData(0, 0, 1, 1).data[1];
  };
  return page.evaluate(read, { png: (await page.screenshot()).toString("base64"), ...place });
}

/** It has the state that it was given, it is drawn, and a point that is dragged ends up under the pointer. */
async function assertWorks(figure, move = drag, by = { x: 0, y: 30 }) {
  const { penalty, lambda } = await stateOf(figure);
  assert.deepEqual({ penalty, lambda }, { penalty: "l1", lambda: 0.3 });
  await until(async () => assert.ok((await colorsIn(figure)) > 50, "It is blank"));
  const [readouts, drawing] = [await readoutsOf(figure), await pixelsOf(figure)];
  const point = figure.locator(".handle").nth(4);
  const from = await restingPlace(point);
  await until(async () => assert.ok((await lightnessAt(figure.page(), from)) < 128, "The point is not on screen"));
  const to = { x: from.x + by.x, y: from.y + by.y };
  await move(figure.page(), from, to);
  await until(async () => {
    const { x, y } = await placeIn(point);
    assert.ok(Math.hypot(x - to.x, y - to.y) < 2, `The point is at ${x}, ${y}, not ${to.x}, ${to.y}`);
    assert.notEqual((await readoutsOf(figure)).w1, readouts.w1);
    assert.ok((await pixelsOf(figure)) !== drawing, "It was not redrawn");
  });
}

const pixelsOf = (figure) => figure.locator("canvas").evaluate((canvas) => canvas.toDataURL());

function pages(open, paths) {
  for (const [title, path] of Object.entries(paths)) {
    test(`${title}: the iframe and the element draw, and follow a drag`, async (t) => {
      const page = await open(t, path);
      for (const find of Object.values(ways)) {
        const figure = await find(page);
        await assertWorks(figure);
        assert.ok((await figure.boundingBox()).width > 500, "It does not fill the column");
      }
    });
  }
}

host("quarto", (open) => {
  pages(open, {
    recipe: "_site/week3/lasso.html",
    snippets: "_site/",
    "self-contained": "_site/alone.html",
    "self-contained but for our script": "_site/external.html",
  });

  test("a self-contained page holds the element's script", async (t) => {
    const page = await open(t, "_site/alone.html");
    assert.equal(await page.locator('script[src]:not([src^="data:"])').count(), 0);
  });
});

host("mkdocs", (open) => pages(open, { recipe: "site/week3/lasso/", snippets: "site/" }));

host("sphinx", (open) => pages(open, { recipe: "_build/week3/lasso.html", snippets: "_build/" }));

host("notebook", (open) => {
  pages(open, { recipe: "recipe.html", snippets: "shared.html" });

  test("tables are read beside RequireJS", async (t) => {
    const page = await open(t, "recipe.html");
    assert.ok(await page.evaluate(() => Boolean(window.define.amd)));
    const table = await page.evaluate(async () => (await Reglab.load()).readTable("a,b\n1,2\n3,5\n4,9\n"));
    assert.deepEqual(table.y, [2, 5, 9]);
  });
});

host("jupyterlab", () => {
  test("the Share panel's cell, run in a live notebook, draws, follows a drag and opens a panel in sight", async (t) => {
    const page = await visit(t, await startJupyterLab(t, "sites", join(root, "course/jupyterlab"), "shared.ipynb"));
    page.setDefaultTimeout(120_000);
    await page.getByText("| Idle").waitFor();
    await page.locator(".jp-CodeCell .cm-content").click();
    await page.keyboard.press("Shift+Enter");
    const figure = page.frameLocator(".jp-OutputArea iframe").locator("reglab-figure");
    // It must draw unasked: reading `ready` would start it whether or not it had been seen.
    await figure.locator(".live").waitFor();
    await assertWorks(figure);

    await figure.getByRole("button", { name: "Export" }).click();
    const frame = await page.locator(".jp-OutputArea iframe").boundingBox();
    const { y } = await restingPlace(figure.getByRole("button", { name: "PNG" }));
    assert.ok(y > frame.y && y < Math.min(frame.y + frame.height, page.viewportSize().height));
  });
});

host("reveal", (open) => {
  const FIRST_FIGURE = 4;
  const reach = (page, slide) => page.waitForFunction((h) => window.Reveal.getIndices().h === h, slide);
  async function turnTo(page, slide) {
    await page.locator(".reveal.ready").waitFor();
    for (let next = 1; next <= slide; next++) {
      await page.keyboard.press("PageDown");
      await reach(page, next);
    }
  }

  for (const [index, [way, find]] of Object.entries(ways).entries()) {
    const slide = FIRST_FIGURE + index;
    for (const [deck, width, height] of [
      ["recipe", 640, 365],
      ["shared", 1920, 1080],
    ]) {
      test(`${deck}, ${way}, ${width} px: a later slide fits, is sharp, drags true and pages on`, async (t) => {
        const page = await open(t, `${deck}.html`, { viewport: { width, height } });
        await turnTo(page, slide);
        const scale = await page.evaluate(() => window.Reveal.getScale());
        assert.ok(Math.abs(scale - 1) > 0.4, `The deck's scale is ${scale}`);
        const figure = await find(page);
        await assertWorks(figure);

        const box = await figure.boundingBox();
        assert.ok(box.width > 0.7 * 960 * scale, `It is only ${box.width} px wide`);
        assert.ok(
          box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height,
          JSON.stringify(box),
        );
        const pixels = await figure.locator("canvas").evaluate((canvas) => canvas.width);
        assert.ok(pixels > box.width - 2, `${pixels} pixels are stretched over ${box.width}`);

        const { x, y } = await placeIn(figure.locator('[type="range"][data-key="lambda"]'), 0.2);
        await page.mouse.click(x, y);
        await until(async () => assert.notEqual((await stateOf(figure)).lambda, 0.3));
        await page.keyboard.press("PageDown");
        await reach(page, slide + 1);
      });
    }

    test(`recipe, ${way}: a finger drags a point sideways without turning the slide`, async (t) => {
      const page = await open(t, "recipe.html", { hasTouch: true });
      await turnTo(page, slide);
      await assertWorks(await find(page), holdAndDrag, { x: 80, y: 20 });
      assert.equal(await page.evaluate(() => window.Reveal.getIndices().h), slide);
    });
  }
});

host("messages", (open) => {
  test("the host's frame takes the figure's height, and its button sets the state", async (t) => {
    const page = await open(t, "");
    const figure = await ways.iframe(page);
    const fitted = () =>
      until(async () => {
        const [frame, box] = [await page.locator("iframe").boundingBox(), await figure.boundingBox()];
        assert.ok(Math.abs(frame.height - box.height) < 3 && Math.abs(frame.width - box.width) < 3);
        return frame.height;
      });
    const wide = await fitted();
    await page.getByRole("button", { name: "Show the lasso" }).click();
    await until(async () => assert.equal((await stateOf(figure)).lambda, 0.3));
    await assertWorks(figure);
    await page.setViewportSize({ width: 400, height: 900 });
    assert.ok((await fitted()) > wide);
  });

  test("the documented policy is enough", async (t) => {
    const headers = { "Content-Security-Policy": recipes["messages/policy.txt"].trim() };
    const page = await reglab.open("embed.html#figure=l1-vs-l2&penalty=l1&lambda=0.3", { headers });
    t.after(() => page.context().close());
    await assertWorks(await figureIn(page));
    assert.deepEqual(page.problems, []);
  });
});
