// A figure that cannot run says why, beside its still.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { colorsIn, figureIn, launch } from "./support.mjs";

const site = await launch();
after(site.close);

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const host = (name) => `<script src="reglab.js"></script><reglab-figure name="${name}"></reglab-figure>`;

/** These pages log errors by design. `blocked` files do not arrive. */
async function open(t, address, { blocked, policy = POLICY, html, init } = {}) {
  const page = await site.open("about:blank", { init });
  t.after(() => page.context().close());
  await page.route("**/*.html", async (route) => {
    const headers = { "Content-Security-Policy": policy, "Content-Type": "text/html; charset=utf-8" };
    await route.fulfill({ headers, body: html ?? (await (await route.fetch()).body()) });
  });
  if (blocked) await page.route(blocked, (route) => route.abort());
  await page.goto(`${site.origin}/${address}`);
  return page;
}

async function assertExplained(page, name, reason) {
  const figure = page.locator("reglab-figure").first();
  await figure.scrollIntoViewIfNeeded();
  await figure.getByText(reason).waitFor();
  assert.equal(
    await figure
      .getByText(/^This figure/)
      .filter({ visible: true })
      .count(),
    1,
  );
  const still = figure.locator("img");
  assert.match(
    await still.evaluate((image) => image.decode().then(() => image.currentSrc)),
    RegExp(`/${name}-wide-light`),
  );
  assert.ok((await still.boundingBox()).height > 300);
}

const CAUSES = {
  "reglab.js does not arrive": [
    { blocked: "**/reglab.js" },
    /did not load, because its script, reglab.js, did not arrive/,
  ],
  "the browser has no constructed style sheets": [
    { init: "CSSStyleSheet = function () { throw new TypeError('Illegal constructor') }" },
    /did not load, because this browser is too old.*Safari 16\.4/,
  ],
  "WebAssembly is turned off": [{ init: "delete window.WebAssembly" }, /has WebAssembly turned off/],
  "the policy forbids WebAssembly": [{ policy: "default-src 'self'" }, /security policy forbids WebAssembly/],
};

for (const [cause, [options, reason]] of Object.entries(CAUSES)) {
  test(`when ${cause}, the lesson and embed.html say so beside the still`, async (t) => {
    await assertExplained(await open(t, "index.html", options), "overfitting", reason);
    await assertExplained(await open(t, "embed.html#v=1&figure=dropout", options), "dropout", reason);
  });
}

test("when no script arrives at all, both pages still say so", async (t) => {
  for (const address of ["index.html", "embed.html"]) {
    const page = await open(t, address, { blocked: "**/*.js" });
    await page.getByText("reglab.js, has not arrived").first().waitFor();
  }
});

test("a figure whose data did not arrive can be tried again, and then forgets the error", async (t) => {
  const blocked = "**/reglab-digits.js";
  const page = await open(t, "host.html", { html: host("digits"), blocked });
  const again = page.getByRole("button", { name: "Try again" });
  await assertExplained(page, "digits", /reglab-digits.js, did not arrive/);
  await again.click();
  await again.waitFor();
  await page.unroute(blocked);
  await again.click();
  await page.locator(".live").waitFor();
  assert.ok((await colorsIn(page.locator("reglab-figure"))) > 50);
  assert.equal(await page.getByText("did not").count(), 0);
});

/** Damages each fragment shader whose source has this word. */
const spoil = (word) => `{
  const { shaderSource } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
    shaderSource.call(this, shader, source.includes("${word}") ? source + "nonsense" : source);
  };
}`;

for (const [shader, word, name] of [
  ["main", "void", "l1-vs-l2"],
  ["field", "negative", "twin-networks"],
]) {
  test(`when the ${shader} shader does not compile, the figure is a still of its state and says why`, async (t) => {
    const figure = await figureIn(await open(t, "host.html", { html: host(name), init: spoil(word) }));
    await figure.getByText("could not compile its shaders").waitFor();
    assert.ok((await figure.locator(".still svg").boundingBox()).height > 300);
  });
}

test("a figure that has not drawn shows a ring when it has the focus", async (t) => {
  const page = await open(t, "index.html", { init: "WebAssembly.compileStreaming = () => new Promise(() => {})" });
  const figure = page.locator("reglab-figure").first();
  await figure.scrollIntoViewIfNeeded();
  await figure.locator("img").evaluate((image) => image.decode());
  const before = await figure.screenshot();
  await page.keyboard.press("Tab");
  await figure.locator(".figure").focus();
  const after = await figure.screenshot();
  const greenAtLeftEdge = (png) =>
    page.evaluate(async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(await createImageBitmap(new Blob([Uint8Array.fromBase64(bytes)])), -1, -200);
      return context.getImageData(0, 0, 1, 1).data[1];
    }, png.toString("base64"));
  assert.ok((await greenAtLeftEdge(before)) > 200 && (await greenAtLeftEdge(after)) < 80);
});
