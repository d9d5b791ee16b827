// The whole lesson, for readers who cannot use a mouse, see colour, or bear motion.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { violations } from "./axe.mjs";
import { click, colorsIn, figureIn, frames, launch, openFor } from "./support.mjs";

const site = await launch();
after(site.close);

const unfoldAll = (page) => page.locator(".fold").evaluateAll((all) => all.forEach((fold) => (fold.open = true)));
const startAll = (page) =>
  page.evaluate(async () => {
    for (const figure of document.querySelectorAll("reglab-figure")) await figure.ready;
  });

for (const [colorScheme, width] of [
  ["light", 1100],
  ["dark", 320],
]) {
  test(`the ${colorScheme} lesson at ${width} px has no axe violations, no sideways scroll and no foreign request`, async (t) => {
    const page = await openFor(t, site, "about:blank", { colorScheme, viewport: { width, height: 800 } });
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(`${site.origin}/index.html#nothing=1&dropout.rate=9`);
    await unfoldAll(page);
    await startAll(page);
    const figures = await page.locator("reglab-figure").all();
    for (const [index, figure] of figures.entries()) {
      const name = ["Share", "Numbers", "Export"][index % 3];
      await figure.getByRole("button", { name, exact: true }).evaluate((button) => button.click());
      await figure.locator(".more").evaluate((button) => button.hidden || button.click());
    }
    await page.locator("section details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
    assert.deepEqual(await violations(page), []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    assert.deepEqual(
      requests.filter((url) => !url.startsWith(site.origin) && !url.startsWith("data:")),
      [],
    );
  });
}

test("embed.html has no axe violations", async (t) => {
  const page = await openFor(t, site, "embed.html#figure=dropout");
  await figureIn(page);
  assert.deepEqual(await violations(page), []);
});

test("Tab reaches the controls of every figure, which each have a sentence and a table", async (t) => {
  const page = await openFor(t, site, "index.html", { viewport: { width: 720, height: 400 } });
  await unfoldAll(page);
  const reached = new Set();
  for (let focus = {}; !focus.last;) {
    await page.keyboard.press("Tab");
    focus = await page.evaluate(async () => {
      const { activeElement } = document;
      await activeElement.ready;
      const key = activeElement.shadowRoot?.activeElement?.dataset.key;
      return {
        name: key && !activeElement.dataset.prefix && activeElement.getAttribute("name"),
        last: Boolean(activeElement.closest(".gallery")),
      };
    });
    if (focus.name) reached.add(focus.name);
  }
  const names = await page
    .locator("reglab-figure:not([data-prefix])")
    .evaluateAll((all) => all.map((figure) => figure.getAttribute("name")));
  assert.deepEqual([...reached], names);
  for (const name of names) {
    const figure = await figureIn(page, name);
    await figure.getByRole("button", { name: "Skip and play" }).press("Enter");
    await figure
      .locator(".figure-canvas canvas")
      .and(page.getByLabel(/\d.*\.$/))
      .waitFor();
    await figure.getByRole("button", { name: "Numbers" }).press("Enter");
    assert.ok(
      (await figure
        .getByRole("table", { name: /What is drawn/ })
        .getByRole("row")
        .count()) > 1,
      name,
    );
  }
});

test("the Numbers panel gives the objective and the arguments of scikit-learn and glmnet", async (t) => {
  const page = await openFor(t, site, "embed.html#figure=l1-vs-l2&lambda=0.3");
  const figure = await figureIn(page);
  await figure.getByRole("button", { name: "Numbers" }).click();
  assert.deepEqual(await figure.locator("dd").allTextContents(), [
    "MSE + 0.3 · Σ|w|, on the columns as they are",
    "x and x² at each point",
    "Lasso(alpha=0.15, tol=1e-14, max_iter=1_000_000)",
    "glmnet(x, y, alpha = 1, lambda = 0.15, standardize = FALSE, control = list(thresh = 1e-24, maxit = 1e8))",
  ]);
});

test("under forced colours the canvas takes the reader's paper", async (t) => {
  const page = await openFor(t, site, "embed.html#theme=light", { forcedColors: "active", colorScheme: "dark" });
  const figure = await figureIn(page);
  const corner = await figure
    .locator(".figure-canvas canvas")
    .evaluate((canvas) => [...canvas.getContext("2d").getImageData(0, 0, 1, 1).data]);
  assert.deepEqual(corner, [0, 0, 0, 255]);
  assert.ok((await colorsIn(figure)) > 100);
});

test("neurons fade out, except under reduced motion", async (t) => {
  const fades = async (reducedMotion) => {
    const page = await openFor(t, site, "embed.html#figure=dropout", { reducedMotion });
    const figure = await figureIn(page);
    await click(figure.getByRole("button", { name: "Restart" }));
    await frames(page);
    return figure.evaluate(async (element) => {
      const pixels = () => element.shadowRoot.querySelector("canvas").toDataURL();
      element.shadowRoot.querySelector('[data-key="advance"]').click();
      await new Promise(requestAnimationFrame);
      const first = pixels();
      await new Promise((done) => setTimeout(done, 1000));
      return first !== pixels();
    });
  };
  assert.deepEqual([await fades("no-preference"), await fades("reduce")], [true, false]);
});
