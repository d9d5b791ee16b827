import assert from "node:assert/strict";
import { after, test } from "node:test";
import { readLesson } from "../../web/build/markdown.ts";
import { figureIn, launch, openFor } from "./support.mjs";

const site = await launch();
after(site.close);

test("a fresh print shows each network trained, unless the reader has changed it", async (t) => {
  const page = await openFor(t, site, "index.html#dropout.rate=0.6");
  const changed = await figureIn(page, "dropout");
  const pictureOf = (name) => page.locator(`#figure-${name} + .paper img`);
  assert.equal(await pictureOf("digits").isVisible(), false);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  await changed.locator(".printed svg").waitFor();
  assert.equal(await pictureOf("dropout").isVisible(), false);
  for (const [name, steps] of [
    ["twin-networks", "1,000"],
    ["dropout-is-ridge", "2,000"],
    ["digits", "1,200"],
  ]) {
    // Printing fetches a lazy picture, but print styles alone do not.
    await pictureOf(name).evaluate((image) => image.scrollIntoView());
    await pictureOf(name).waitFor();
    assert.equal(await page.locator(`#figure-${name}`).isVisible(), false, name);
    const response = await page.request.get(await pictureOf(name).evaluate(({ src }) => src));
    assert.match(await response.text(), new RegExp(`<desc>[^<]*${steps}`));
  }
});

test("paper has every section open, and each question once, with its answer", async (t) => {
  const page = await openFor(t, site, "index.html");
  await figureIn(page);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  const questions = (await readLesson()).flatMap(({ card }) => card?.questions ?? []);
  const shown = (selector) => page.locator(selector).filter({ visible: true });
  assert.equal(await shown(".answers p").count(), questions.length);
  assert.equal(await shown(".question-ask, nav").count(), 0);
  await page.locator("#figure-path .printed svg").waitFor();
  assert.equal(await page.locator("#figure-digits .figure[aria-label]").count(), 0, "Nothing trains for paper");
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  assert.equal(await page.locator(".fold[open]").count(), 0);
});
