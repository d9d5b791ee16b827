// Chromium, a loopback server for dist/, and ways to use a figure as a person does.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { serve } from "../../web/build/server.ts";

export { watchMemories } from "../support/memories.mjs";

export async function launch() {
  const browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  const server = await serve("dist", 0);
  const origin = `http://127.0.0.1:${server.address().port}`;

  /** A page at `address` within dist/. With `html`, that is served there instead. `page.problems` gathers errors. */
  async function open(address, { html, headers, init, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1100, height: 900 }, ...options });
    const page = await context.newPage();
    page.problems = [];
    page.on("pageerror", (error) => page.problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && page.problems.push(message.text()));
    for (const script of [init ?? []].flat()) await page.addInitScript(script);
    const url = new URL(address, `${origin}/`);
    if (html !== undefined) {
      const body = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Host</title><link rel="icon" href="icon.svg">${html}`;
      await page.route(url.origin + url.pathname, (route) =>
        route.fulfill({ contentType: "text/html", body, headers }),
      );
    } else if (headers) {
      await page.route("**/*.html", async (route) => {
        const response = await route.fetch();
        await route.fulfill({ response, headers: { ...response.headers(), ...headers } });
      });
    }
    await page.goto(url.href);
    return page;
  }

  return { browser, origin, open, close: () => browser.close().then(() => server.close()) };
}

/** Opens a page for one test, and checks when that ends that nothing was logged as an error. */
export async function openFor(test, site, address, options) {
  const page = await site.open(address, options);
  test.after(async () => {
    await page.context().close();
    assert.deepEqual(page.problems, []);
  });
  return page;
}

/** The figure in a page or frame, unfolded, scrolled into view and drawn. In the lesson, it is that of its own section. */
export async function figureIn(page, name) {
  const figure = page.locator(name ? `reglab-figure[name="${name}"]:not([data-prefix])` : "reglab-figure").first();
  await figure.evaluate(async (element) => {
    await customElements.whenDefined("reglab-figure");
    element.closest(".fold")?.setAttribute("open", "");
    element.scrollIntoView({ block: "center" });
    await element.ready;
  });
  await frames(figure);
  return figure;
}

export const stateOf = (figure) => figure.evaluate((element) => element.state);
export const readoutsOf = (figure) => figure.evaluate((element) => element.readouts);

export function frames(target, count = 2) {
  return target.evaluate(async (...given) => {
    for (let left = given.at(-1); left > 0; left--) await new Promise(requestAnimationFrame);
  }, count);
}

/** A place in a control, as shares of its native control's box. */
export async function placeIn(control, across = 0.5, down = 0.5) {
  const box = await control.boundingBox();
  return { x: box.x + box.width * across, y: box.y + box.height * down };
}

/** Native controls let the pointer through to the canvas, so click where they are. */
export async function click(control, across) {
  const { x, y } = await placeIn(control, across);
  await control.page().mouse.click(x, y);
  await frames(control.page());
}

export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
  await frames(page);
}

/** A real touch, which the browser may turn into a scroll. */
export async function swipe(page, from, to) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [from]);
  for (let step = 1; step <= 10; step++) {
    await touch("touchMove", [
      { x: from.x + ((to.x - from.x) * step) / 10, y: from.y + ((to.y - from.y) * step) / 10 },
    ]);
    await frames(page, 1);
  }
  await touch("touchEnd", []);
  await frames(page);
}

/** How many different colours its canvas holds: 1 if it is blank. */
export function colorsIn(figure) {
  return figure.evaluate((element) => {
    const canvas = element.shadowRoot.querySelector("canvas");
    if (canvas.width === 0) return 0;
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
}
