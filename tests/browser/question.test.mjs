// A figure that asks first: guessing by each means, the reveal, and what links hold.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { violations } from "./axe.mjs";
import { answered, cardIn, embedded, openQuestion, questionOf } from "./question-support.mjs";
import { buttonIn, hostOf, lambdaIn, press, reaches } from "./state-support.mjs";
import { click, drag, figureIn, frames, launch, openFor, placeIn, readoutsOf, stateOf } from "./support.mjs";
import { touch } from "./touches.mjs";

const site = await launch();
after(site.close);

const open = (t, keys, options) => openQuestion(t, site, keys, options);
const QUICK = { reducedMotion: "reduce" };
const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

const OPTIONS = {
  figure: "overfitting",
  degree: 11,
  ask: "Will a penalty lower the test error?",
  options: "Yes|No",
  correct: 1,
  why: "It calms the curve.|It does raise the training error.",
  veil: "test",
  then: "lambda=0.01",
  answer: "It is {testError}.",
};
/** One plot fills the drawing. */
const ONE_PLOT = { figure: "overfitting", hide: "fit,weights,controls,readouts", ask: "How does the test error go?" };
const canvasIn = (figure) => figure.locator("canvas").first();
const sketchOf = ({ guessed }) => guessed.split(";").map((point) => point.split(",").map(Number));

test("an option lifts the veil, plays the change as one step of undo, moves nothing, and leaves the page idle", async (t) => {
  const { page, figure } = await open(t, OPTIONS, { viewport: { width: 1366, height: 700 } });
  const svg = () => figure.evaluate((element) => element.toSVG());
  assert.ok(!(await svg()).includes((await readoutsOf(figure)).testError.toFixed(3)));
  assert.doesNotMatch(await cardIn(figure).textContent(), /It is|calms|Right/);
  const box = await canvasIn(figure).boundingBox();
  await figure.evaluate((element) => {
    window.seen = [];
    element.addEventListener("change", () => window.seen.push(element.state.lambda));
  });
  await buttonIn(figure, "No").dblclick();
  const { right, answer, guessed } = await answered(figure);
  assert.deepEqual([right, guessed], [false, "2"]);
  const error = (await readoutsOf(figure)).testError.toFixed(3);
  assert.equal(answer, `It is ${error}.`);
  assert.ok((await svg()).includes(error));
  assert.match(await cardIn(figure).innerText(), /Not quite.*“Yes”.*“No”\. It does raise the training error\. It is/);
  assert.ok((await page.evaluate(() => window.seen)).some((lambda) => lambda > 0 && lambda < 0.01));
  assert.deepEqual(await canvasIn(figure).boundingBox(), box);
  assert.ok(box.y + 400 <= 700);

  await frames(page, 3);
  const asked = await page.evaluate(async () => {
    let count = 0;
    const { requestAnimationFrame: request } = window;
    window.requestAnimationFrame = (callback) => (count++, request(callback));
    await new Promise((done) => setTimeout(done, 500));
    return count;
  });
  assert.equal(asked, 0);
  await press(figure, "Undo");
  assert.equal((await stateOf(figure)).lambda, 0);
});

test("an open question locks no control, and under reduced motion the reveal jumps", async (t) => {
  const { figure } = await open(t, OPTIONS, QUICK);
  await click(lambdaIn(figure), 0.9);
  const { lambda } = await stateOf(figure);
  assert.ok(lambda > 1);
  await press(figure, "Yes");
  assert.equal((await stateOf(figure)).lambda, 0.01);
  await press(figure, "Ask again");
  assert.equal((await stateOf(figure)).lambda, lambda);
  assert.equal((await questionOf(figure)).phase, "asking");
});

test("a guess survives a reload and rides in a link, until the reader asks again", async (t) => {
  const { page, figure } = await open(t, OPTIONS, QUICK);
  const link = () => figure.evaluate((element) => element.link());
  const fresh = await link();
  await press(figure, "No");
  const question = await answered(figure);
  await page.waitForURL(/guessed=2/);
  await page.reload();
  assert.deepEqual(await answered(await figureIn(page)), question);
  const other = await figureIn(await openFor(t, site, await link()));
  assert.deepEqual(await answered(other), question);
  await press(other, "Ask again");
  assert.equal((await stateOf(other)).lambda, 0);
  assert.equal(await other.evaluate((element) => element.link().replace(/&before=[^&]*/, "")), fresh);
});

test("a value is placed on the plot, with the keyboard or by typing, and stays drawn", async (t) => {
  const { page, figure } = await open(t, { ...ONE_PLOT, guess: "bestDegree" }, QUICK);
  await press(figure, "Reveal");
  assert.match(await figure.locator(".notice").textContent(), /Make your guess first/);
  const field = cardIn(figure).getByRole("textbox");
  await click(canvasIn(figure), 0.8);
  const placed = Number(await field.inputValue());
  assert.ok(Number.isInteger(placed) && placed > 9, String(placed));
  await cardIn(figure).getByRole("slider").press("ArrowLeft");
  assert.equal(await field.inputValue(), String(placed - 1));
  await field.fill("many");
  await field.press("Enter");
  assert.match(await figure.locator(".notice").textContent(), /must be a number.*“many”/);
  await field.fill("14");
  await field.press("Enter");
  assert.equal((await answered(figure)).guessed, "14");
  const { bestDegree } = await readoutsOf(figure);
  assert.match(
    await cardIn(figure).innerText(),
    new RegExp(`Too high. You guessed 14, and the answer is ${bestDegree}.`),
  );
  assert.match(await figure.evaluate((element) => element.toSVG()), /your guess: 14/);
  await page.keyboard.press("Tab");
  assert.ok(await buttonIn(figure, "Ask again").evaluate((button) => button.matches(":focus")));
});

test("a curve is sketched with the mouse, or with the arrow keys alone", async (t) => {
  const { page, figure } = await open(t, { ...ONE_PLOT, guess: "testCurve" }, QUICK);
  await drag(page, await placeIn(canvasIn(figure), 0.2, 0.3), await placeIn(canvasIn(figure), 0.8, 0.7));
  await press(figure, "Reveal");
  const drawn = sketchOf(await answered(figure));
  assert.ok(drawn.length > 6 && drawn.slice(1).every(([x, y], at) => x === drawn[at][0] + 1 && y < drawn[at][1]));
  assert.match(await figure.evaluate((element) => element.toSVG()), /your sketch/);

  await buttonIn(figure, "Ask again").press("Enter");
  await frames(page);
  await cardIn(figure).getByRole("slider").first().focus();
  for (const key of ["ArrowUp", "ArrowRight", "ArrowRight", "ArrowDown", "Tab", "Tab", "Enter"])
    await page.keyboard.press(key);
  const [first, second, ...more] = sketchOf(await answered(figure));
  assert.deepEqual([first[0], second[0], more], [1, 3, []]);
  assert.ok(second[1] < first[1]);
});

test("a finger sketches from side to side, and still scrolls up and down", async (t) => {
  const attributes = `hide="${ONE_PLOT.hide}" ask="Sketch it." guess="testCurve"`;
  const html = `${hostOf("overfitting", attributes).html}<div style="height: 2000px"></div>`;
  const page = await openFor(t, site, "host.html", { html, ...PHONE, ...QUICK });
  const figure = await figureIn(page);
  const start = await placeIn(canvasIn(figure), 0.5, 0.6);
  await touch(page, start, { to: { x: start.x + 5, y: start.y - 60 } });
  assert.ok((await page.evaluate(() => scrollY)) > 20);
  assert.doesNotMatch(await figure.evaluate((element) => element.toSVG()), /your sketch/);
  const scrolled = await page.evaluate(() => scrollY);
  const from = await placeIn(canvasIn(figure), 0.25, 0.25);
  await touch(page, from, { to: { x: from.x + 90, y: from.y + 110 } });
  assert.equal(await page.evaluate(() => scrollY), scrolled);
  await buttonIn(figure, "Reveal").tap();
  assert.ok(sketchOf(await answered(figure)).length > 3);
});

test("on a phone, the reveal brings a veiled last panel into sight, beside the answer", async (t) => {
  const { page, figure } = await open(t, { ...OPTIONS, veil: "weights" }, { ...PHONE, ...QUICK });
  await figure.evaluate((element) => element.scrollIntoView());
  const bottomOfPanel = async () => {
    const { y, height } = await canvasIn(figure).boundingBox();
    return y + height - 56; // The hint lies beneath it.
  };
  assert.ok((await bottomOfPanel()) > 900);
  await buttonIn(figure, "Yes").tap();
  await frames(page);
  assert.ok((await bottomOfPanel()) <= 721);
  const card = await cardIn(figure).boundingBox();
  assert.ok(card.y >= 0 && card.y + card.height < (await bottomOfPanel()) - 140);
});

test("a reveal trains a network, and its answer waits for that", async (t) => {
  const keys = { figure: "twin-networks", ask: "Which?", then: "step=60", answer: "After {step} steps." };
  const { figure } = await open(t, keys);
  await press(figure, "Reveal");
  assert.equal((await answered(figure)).answer, "After 60 steps.");
});

test("a link's text stays text, as its author's, and passes axe before and after", async (t) => {
  const text = '<img src=x onerror="window.ran=1"> {} &amp;';
  const keys = { ...OPTIONS, ask: text, options: `${text}|\\|w\\|`, why: `${text}|b`, answer: text };
  const { page, figure } = await open(t, keys, {
    ...QUICK,
    colorScheme: "dark",
    viewport: { width: 320, height: 700 },
  });
  assert.match(await cardIn(figure).innerText(), /author of this link/);
  assert.ok(await buttonIn(figure, "|w|").isVisible());
  assert.deepEqual(await violations(page), []);
  await press(figure, text);
  await answered(figure);
  assert.equal((await cardIn(figure).innerText()).split(text).length, 5);
  assert.deepEqual([await figure.locator("img").count(), await page.evaluate(() => window.ran)], [0, undefined]);
  assert.deepEqual(await violations(page), []);
  await page.goto(`${site.origin}/${embedded({ ...ONE_PLOT, guess: "testCurve" })}`);
  await cardIn(figure).getByRole("slider").first().waitFor();
  assert.deepEqual(await violations(page), []);
});

test("a bad key or too long a text gets a notice, also on a second link in the same tab", async (t) => {
  const { page, figure } = await open(t, { ...OPTIONS, veil: "tset" });
  assert.match(await figure.locator(".notice").textContent(), /“tset” in “veil”/);
  await page.goto(`${site.origin}/${embedded({ ...OPTIONS, ask: "x".repeat(601) })}`);
  await figure.getByText("“ask” is longer than 600 characters").waitFor();
  assert.equal(await cardIn(figure).isVisible(), false);
});

test("an element takes a question's attributes together, and keeps a guess while out of the page", async (t) => {
  const page = await openFor(t, site, "host.html", { ...hostOf("l1-vs-l2"), ...QUICK });
  const figure = await figureIn(page);
  await figure.evaluate((element) => {
    const attributes = { correct: "2", why: "a|b", options: "One|Two", then: "lambda=2", ask: "Which?" };
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  });
  await press(figure, "Two");
  assert.equal(await figure.locator(".notice").textContent(), "");
  await figure.evaluate(async (element) => {
    element.remove();
    await new Promise((done) => setTimeout(done, 50));
    document.body.append(element);
    await element.ready;
  });
  assert.equal((await answered(figure)).right, true);
  await reaches(figure, "lambda", 2);
  await figure.evaluate((element) => element.setAttribute("ask", "And now?"));
  assert.equal((await questionOf(figure)).phase, "asking");
});

test("an open question prints with its answer, and stays open", async (t) => {
  const { page, figure } = await open(t, OPTIONS);
  await page.emulateMedia({ media: "print" });
  await figure.locator(".printed svg").waitFor();
  const [, error] = /Yes\s+No\s+The answer is “Yes”\. It calms the curve\. It is ([\d.]+)\./.exec(
    await figure.locator(".printed .question").innerText(),
  );
  assert.ok((await figure.locator(".printed svg").textContent()).includes(error));
  assert.deepEqual([(await questionOf(figure)).phase, (await stateOf(figure)).lambda], ["asking", 0]);
});
