// A teacher writes a question in Share, tries it and hands it on.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { violations } from "./axe.mjs";
import { answered, cardIn, questionOf } from "./question-support.mjs";
import { CLIPBOARD, copiedBy, hostOf, press } from "./state-support.mjs";
import { figureIn, launch, openFor, stateOf } from "./support.mjs";

const site = await launch();
after(site.close);

const QUICK = { reducedMotion: "reduce" };
const ASK = 'Is "|w|" <b>small</b> & {{tame}}?\n\nSay.';
const fieldIn = (figure, name) => figure.getByRole("textbox", { name, exact: true });
const set = (figure, values) => figure.evaluate((element, given) => element.set(given), values);

async function write(t) {
  const page = await openFor(t, site, "host.html", {
    ...hostOf("overfitting", 'state="degree=11"'),
    ...CLIPBOARD,
    ...QUICK,
  });
  const figure = await figureIn(page);
  await press(figure, "Share");
  await figure.getByText("Ask a question").click();
  await fieldIn(figure, "Question").fill(ASK);
  await fieldIn(figure, "Option 1").fill("a|b\\");
  await press(figure, "Add an option");
  await fieldIn(figure, "Option 3").fill("No");
  await fieldIn(figure, "Reply to option 3").fill("Just so.");
  await figure.getByLabel("Option 3 is right").check();
  await figure.getByRole("group", { name: "Veil layers" }).getByLabel("Test points").check();
  await press(figure, "Set the state to reveal");
  await set(figure, { lambda: 0.5 });
  await press(figure, "Reveal this state");
  await fieldIn(figure, "Answer").fill("It is ");
  await figure.getByLabel("Insert a number").selectOption("testError");
  return { page, figure };
}

/** Answers it as a student would who has changed the degree first. */
async function expectQuestion(figure) {
  assert.equal(await figure.locator(".notice").textContent(), "");
  assert.equal(await cardIn(figure).locator(".question-ask").textContent(), ASK);
  assert.deepEqual(await figure.locator(".question-options button").allTextContents(), ["a|b\\", "No"]);
  assert.equal((await stateOf(figure)).lambda, 0);
  await set(figure, { degree: 2 });
  await press(figure, "No");
  const { right, answer } = await answered(figure);
  assert.match(answer, /^It is 0\.\d+$/);
  const { degree, lambda } = await stateOf(figure);
  assert.deepEqual([right, degree, lambda], [true, 11, 0.5]);
}

test("a draft outlasts the panel and a trial, and its link is never one that has been answered", async (t) => {
  const { page, figure } = await write(t);
  assert.deepEqual(
    (await violations(page)).filter((line) => !/^(region|landmark|page-has)/.test(line)),
    [],
  );
  const link = await copiedBy(figure, "Copy");
  await press(figure, "Try it as a student");
  await expectQuestion(figure);
  await press(figure, "Share");
  assert.equal(await copiedBy(figure), link);
  await press(figure, "Stop trying");
  assert.deepEqual([await questionOf(figure), (await stateOf(figure)).lambda], [undefined, 0]);
  await press(figure, "Share");
  assert.equal(await fieldIn(figure, "Question").inputValue(), ASK);
  assert.equal(await fieldIn(figure, "Link").inputValue(), link);
  await fieldIn(figure, "Answer").fill("{eror}");
  await figure.getByText("“{eror}” in the answer").waitFor();
  await expectQuestion(await figureIn(await openFor(t, site, link, QUICK)));
});

test("the element's snippet gives the same question, and the iframe's is tall enough for it", async (t) => {
  const { figure } = await write(t);
  await figure.getByRole("group", { name: "Hide layers" }).getByLabel("The weights").check();
  const frame = await fieldIn(figure, "Snippet").inputValue();
  await figure.getByLabel("Element").check();
  const html = await fieldIn(figure, "Snippet").inputValue();
  assert.match(html, / hide="weights"/);
  assert.doesNotMatch(html, /\n\n|\{\{|<b>/);
  const page = await openFor(t, site, "notes.html", { html: `<div style="width: 700px">${html}</div>`, ...QUICK });
  const pasted = await figureIn(page);
  await expectQuestion(pasted);
  const spare = Number(/height="(\d+)"/.exec(frame)[1]) - (await pasted.boundingBox()).height;
  assert.ok(spare >= 0 && spare < 50, String(spare));
});

test("a script that is written into someone else's page offers a preset file, and no link or question", async (t) => {
  const page = await openFor(t, site, "notebook.html", { html: '<reglab-figure name="overfitting"></reglab-figure>' });
  await page.addScriptTag({ content: await readFile("dist/reglab.js", "utf8") });
  const figure = await figureIn(page);
  await press(figure, "Share");
  const text = await figure.locator(".tools").innerText();
  assert.match(text, /Save preset/);
  assert.doesNotMatch(text, /link|Enlarge|question|Snippet/i);
});
