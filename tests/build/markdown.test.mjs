import assert from "node:assert/strict";
import { test } from "node:test";
import { linkTerms } from "../../web/build/glossary.ts";
import { readSection } from "../../web/build/markdown.ts";

const FIGURE = "::: figure path\n:::\n\n";
const question = (lines) => `${FIGURE}::: question few\n${lines}\n:::\n\nAfter.\n`;

test("a question's lines become the element's attributes, with any line ends", () => {
  const source = question(`state: lambda=100
ask: Which is larger:
  |w| or w²?
option: |w|
option: w²
why: It *looks* larger.
correct: 1
answer: It keeps {selected}.`);
  const { card, after } = readSection(`Before.\n\n${source}`);
  assert.deepEqual(card.questions, [
    {
      key: "few",
      name: "path",
      state: "lambda=100",
      options: ["|w|", "w²"],
      attributes: {
        ask: "Which is larger: |w| or w²?",
        options: "\\|w\\||w²",
        why: "|It *looks* larger.",
        correct: "1",
        answer: "It keeps {selected}.",
      },
    },
  ]);
  assert.equal(after, "<p>After.</p>\n");
  assert.deepEqual(readSection(source.replaceAll("\n", "\r\n")).card, card);
});

test("a block that is unfinished, unknown or out of place stops the build", () => {
  for (const [source, error] of [
    [question("ask: Which?"), /needs “ask:” and “answer:”/],
    [question("ask: Which?\nask: What?\nanswer: This."), /“ask:” is unknown, repeated or out of place/],
    [question("ask: Which?\nwhy: Because.\nanswer: This."), /“why:” is unknown/],
    [question("Which?"), /not “key: value”/],
    [`${FIGURE}::: question few\nask: Which?\n\nMore prose.\n`, /needs a line of :::/],
    [`::: figure path\n\n${FIGURE}`, /needs a line of :::/],
    ["::: figures path\n:::\n", /not understood/],
    ["::: question few\nask: Which?\nanswer: This.\n:::\n", /out of place/],
  ]) {
    assert.throws(() => readSection(source), error);
  }
});

test("code and prices are left as they are written", () => {
  const code = "::: figure path\n$$x$$\n## Title {#id}\n";
  assert.equal(readSection(`\`\`\`\n${code}\`\`\`\n`).before, `<pre><code>${code}</code></pre>\n`);
  assert.equal(readSection("It costs $5 and $10.").before, "<p>It costs $5 and $10.</p>\n");
});

test("headings, colours and maths get their marks", () => {
  const { before, heading } = readSection("## Why L1 {#why .deeper}\n\n[Test]{.test} L2 at $w_{j}$, then.");
  assert.deepEqual(heading, { id: "why", title: "Why L1", kind: "deeper" });
  assert.match(before, /<span class="test">Test<\/span> <span class="l2">L2<\/span> at .*<msub>.*,<\/span> then/);
});

test("a term links to its entry by any of its names, and one with no entry stops the build", () => {
  const { terms } = readSection("::: glossary\nMean squared error, MSE: An average.\n:::\n");
  const linked = (words) => linkTerms(readSection(`[${words}]{.term}`).before, terms);
  for (const words of ["mean squared\nerrors", "MSE"]) assert.match(linked(words), /href="#term-mean-squared-error"/);
  assert.throws(() => linked("median"), /“median” as a term/);
});
