// The lesson as a student meets it: its first screen, its questions, its folds and its aids.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { readLesson } from "../../web/build/markdown.ts";
import { buttonIn, lambdaIn, press, reaches } from "./state-support.mjs";
import { click, colorsIn, figureIn, frames, launch, openFor, readoutsOf, stateOf } from "./support.mjs";

const site = await launch();
after(site.close);

const PHONE = { width: 390, height: 720 };
const LAPTOP = { width: 1366, height: 700 };
const sections = await readLesson();

const questionOf = (figure) => figure.evaluate((element) => element.question);
const asked = (figure) => figure.locator(".figure .question-ask").first();
const options = (figure) => figure.locator(".figure .question-options button");

async function answer(figure, option) {
  await options(figure).nth(option).click();
  const element = await figure.elementHandle();
  await figure.page().waitForFunction((element) => element.question?.answer, element, { timeout: 120_000 });
}

async function assertWhole(figure) {
  assert.equal(await questionOf(figure), undefined);
  assert.equal(await figure.getAttribute("hide"), null);
  assert.ok(await figure.isVisible());
}

async function assertInSight(part, what) {
  const { y, height } = await part.boundingBox();
  assert.ok(y > -1 && y + height < part.page().viewportSize().height + 1, `${what} spans ${y} to ${y + height}`);
}

for (const viewport of [PHONE, LAPTOP]) {
  test(`at ${viewport.width} px the first screen is the title and a live figure with one slider`, async (t) => {
    const page = await openFor(t, site, "index.html", { viewport });
    const figure = page.locator("#figure-tide");
    await figure.locator(".live").waitFor();
    assert.ok((await figure.boundingBox()).y < viewport.height / 2);
    assert.ok((await colorsIn(figure)) > 50);
    assert.equal(await figure.locator(".native-control").count(), 1);
    await assertInSight(page.locator("h1"), "The title");
    await assertInSight(lambdaIn(figure), "The slider");
    assert.equal(new URL(page.url()).hash, "");

    const wild = await readoutsOf(figure);
    await click(lambdaIn(figure), 0.55);
    assert.ok((await readoutsOf(figure)).testError < wild.testError / 3);
    const calmed = await stateOf(figure);
    await page.waitForURL(/tide\.lambda=/);
    await page.reload();
    await reaches(figure, "lambda", calmed.lambda);
    assert.equal((await stateOf(await figureIn(page, "overfitting"))).lambda, 0);
  });

  test(`at ${viewport.width} px each question of the main route shares the screen with its reveal`, async (t) => {
    const page = await openFor(t, site, "index.html", { viewport, reducedMotion: "reduce" });
    for (const { card } of sections.filter(({ heading }) => heading?.kind === "")) {
      const figure = await figureIn(page, card.id);
      for (const [index, { key, attributes }] of card.questions.entries()) {
        await figure.getByRole("button", { name: `Question ${index + 1}` }).click();
        await asked(figure).getByText(attributes.ask).waitFor();
        await assertInSight(asked(figure), `The question ${key}`);
        if (attributes.guess) continue;
        await answer(figure, attributes.correct - 1);
        await frames(page);
        await assertInSight(figure.locator(".question-reply"), `The reply to ${key}`);
        await assertInSight(figure.locator(".marker"), `The reveal of ${key}`);
      }
    }
  });
}

test("folded, the page is under 14,000 px, and no folded figure starts or is fetched", async (t) => {
  const page = await openFor(t, site, "index.html#ask-self-test", { viewport: LAPTOP });
  for (const card of await page.locator("section.deeper").all()) {
    await card.scrollIntoViewIfNeeded();
    await card.locator("summary img").evaluate((image) => image.decode());
  }
  assert.ok((await page.evaluate(() => document.documentElement.scrollHeight)) < 14_000);
  assert.equal(await page.locator(".fold .figure[aria-label]").count(), 0);
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.doesNotMatch(fetched.join(), /reglab-digits|path-wide/);
  await page.getByRole("heading", { name: "The whole path" }).click();
  await page.locator("#figure-path .live").waitFor();
  assert.equal((await questionOf(page.locator("#figure-path"))).phase, "asking");
});

test("a reader answers, goes on, reloads, goes back and skips", async (t) => {
  const page = await openFor(t, site, "index.html#ask-l1-vs-l2", { viewport: LAPTOP });
  const figure = await figureIn(page, "l1-vs-l2");
  const takeaway = page.locator("#ask-l1-vs-l2 .takeaway p").first();
  await answer(figure, 1);
  assert.equal((await readoutsOf(figure)).w2, 0);
  await figure.getByText("It is the larger").waitFor();
  await press(figure, "Next question");
  await reaches(figure, "penalty", "l2");
  await answer(figure, 0);
  const [state, question] = [await stateOf(figure), await questionOf(figure)];
  await page.waitForFunction(() => history.state.page.progress["l1-vs-l2"].results[1]);
  assert.doesNotMatch(page.url(), /lambda/, "The address must not give a friend the answer");

  await page.reload();
  await buttonIn(await figureIn(page, "l1-vs-l2"), "Question 2, right").waitFor();
  assert.deepEqual([await stateOf(figure), await questionOf(figure)], [state, question]);
  assert.equal(await takeaway.isVisible(), false);

  await press(figure, "Question 1, wrong");
  await figure.getByText("It is the larger").waitFor();
  await reaches(figure, "lambda", 0.5);
  await press(figure, "Ask again");
  await reaches(figure, "lambda", 0);
  assert.equal((await questionOf(figure)).phase, "asking");
  await press(figure, "Skip and play");
  await buttonIn(figure, "Ask me").waitFor();
  await assertWhole(figure);
  assert.ok(await takeaway.isVisible());
});

test("the λ slider and Apply Dropout work while a question waits", async (t) => {
  const page = await openFor(t, site, "index.html");
  const lines = await figureIn(page, "l1-vs-l2");
  await click(lambdaIn(lines), 0.5);
  assert.ok((await stateOf(lines)).lambda > 0);
  const network = await figureIn(page, "dropout");
  await click(buttonIn(network, "Apply Dropout"));
  assert.equal((await stateOf(network)).step, 1);
  for (const figure of [lines, network]) assert.equal((await questionOf(figure)).phase, "asking");
});

for (const [fragment, lambda] of [
  ["path.preset=leaving", 0.16],
  ["v=1&path.lambda=3&section=figure-path&end=1", 3],
  ["section=path", 10],
  ["path", 10],
  ["figure-path", 10],
]) {
  test(`the link #${fragment} lands on its figure, unfolded and whole`, async (t) => {
    const page = await openFor(t, site, `index.html#${fragment}`);
    const figure = page.locator("#figure-path");
    await figure.locator(".live").waitFor();
    await assertWhole(figure);
    const { y } = await figure.boundingBox();
    assert.ok(y >= 0 && y < 600, `It is at ${y}`);
    assert.equal((await stateOf(figure)).lambda, lambda);
    assert.equal(await page.locator(".fold[open]").count(), 1);
  });
}

test("a search of the page finds folded text, and opens it", async (t) => {
  const page = await openFor(t, site, "index.html#:~:text=442%20people");
  await page.getByText("442 people").waitFor();
});

test("without JavaScript a folded section opens, and lists its questions with their answers", async (t) => {
  const page = await openFor(t, site, "index.html", { javaScriptEnabled: false });
  await page.getByRole("heading", { name: "The whole path" }).click();
  const reply = page.locator("#ask-path .answers p").first();
  assert.equal(await reply.isVisible(), false);
  await page.locator("#ask-path .answers summary").first().click();
  assert.match(await reply.innerText(), /bmi and s5.*At λ = 60 /);
});

test("the self-test scores first guesses, and a new try has fresh data", async (t) => {
  const init = "{ let draws = 0; Math.random = () => (++draws % 97) / 97; }";
  const page = await openFor(t, site, "index.html#self-test", { init, reducedMotion: "reduce" });
  const figure = page.locator("#figure-self-test");
  await figure.locator(".live").waitFor();
  const { seed } = await stateOf(figure);
  const { questions } = sections.find(({ card }) => card?.seeds).card;
  for (const [index, { attributes }] of questions.entries()) {
    await asked(figure).getByText(attributes.ask).waitFor();
    assert.equal((await stateOf(figure)).seed, seed);
    await answer(figure, index === 0 ? 0 : attributes.correct - 1);
    if (index < 4) await press(figure, "Next question");
  }
  await assertInSight(page.getByText("You got 4 of 5 right"), "The score");
  await press(figure, "Try fresh data");
  await asked(figure).getByText(questions[0].attributes.ask).waitFor();
  assert.notEqual((await stateOf(figure)).seed, seed);
  assert.equal(await page.getByText("You got").count(), 0);
});

test("a term is explained where it stands, and leads to the glossary", async (t) => {
  const page = await openFor(t, site, "index.html", { viewport: PHONE });
  const [term, note] = [page.locator("a.term", { hasText: "lasso" }).first(), page.locator(".term-note")];
  await term.click();
  assert.match(await note.innerText(), /^Lasso\. Linear regression/);
  await assertInSight(note, "The note");
  await assertInSight(term, "The term");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  await page.keyboard.press("Escape");
  assert.equal(await note.count(), 0);
  await term.press("Enter");
  await note.getByRole("link", { name: "Glossary" }).click();
  await assertInSight(page.locator("#term-lasso"), "Its entry");
});

test("the teaching guide opens from the lesson, and its first link asks a question", async (t) => {
  const page = await openFor(t, site, "index.html");
  await page.getByRole("link", { name: "teaching guide" }).click();
  await page.locator('table a[href^="embed.html"]').first().click();
  assert.equal((await questionOf(await figureIn(page))).phase, "asking");
});

test("the page names a preview image of 1200 × 630", async () => {
  const [, path] = /property="og:image" content="([^"]+)"/.exec(await readFile("dist/index.html", "utf8"));
  const png = await readFile(`dist/${path}`);
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [1200, 630]);
});
