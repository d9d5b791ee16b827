// The links of docs/teaching.md, as the built site has them.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { readLesson } from "../../web/build/markdown.ts";
import { openSetup } from "../../web/build/questions.ts";
import { engine } from "./figures.mjs";

const guide = await readFile("dist/teaching.html", "utf8");
const links = [...guide.matchAll(/<a href="([^"#]*)#?([^"]*)"/g)].map(([, page, fragment]) => ({ page, fragment }));
const embeds = links
  .filter(({ page }) => page === "embed.html")
  .map(({ fragment }) => engine.call("link.read", { fragment: fragment.replaceAll("&amp;", "&") }));
const votes = embeds.filter(({ attributes }) => attributes.ask);

test("every link to a figure opens without a notice", () => {
  assert.doesNotMatch(guide, /\]\[/, "A link has no address");
  for (const { figure, settings, attributes, notices } of embeds) {
    assert.deepEqual(notices, [], figure);
    engine.call("figure.close", { id: openSetup(engine, { name: figure, state: settings, attributes }) });
  }
});

test("every figure has a vote", () => {
  assert.deepEqual(new Set(votes.map(({ figure }) => figure)), new Set(engine.figures.map(({ name }) => name)));
});

test("each vote is set and answered as a question of the lesson is, whose claims are tested", async () => {
  const gist = (name, state, { veil, options, correct, guess, then }) => [
    name,
    state,
    veil,
    options,
    correct,
    guess,
    then,
  ];
  const questions = (await readLesson()).flatMap(({ card }) => card?.questions ?? []);
  for (const { figure, settings, attributes } of votes) {
    const vote = gist(figure, settings, attributes);
    const found = questions.some((one) => isDeepStrictEqual(vote, gist(one.name, one.state, one.attributes)));
    assert.ok(found, attributes.ask);
  }
});

test("every other link leads to a page of the site, and to a place in it", async () => {
  for (const { page, fragment } of links.filter(({ page }) => page !== "embed.html")) {
    assert.ok(existsSync(`dist/${page}`), page);
    if (fragment) assert.ok((await readFile(`dist/${page}`, "utf8")).includes(` id="${fragment}"`), fragment);
  }
});
