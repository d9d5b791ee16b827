// Every question of the lesson, with no page. The answers of the figures that train are in training_figures.test.mjs.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { readLesson } from "../../web/build/markdown.ts";
import { answerOf, openSetup } from "../../web/build/questions.ts";
import { joinSettings, posed } from "../../web/page/card-data.ts";
import { engine, outcome } from "./figures.mjs";

const { call } = engine;
const cards = (await readLesson()).flatMap(({ card }) => card ?? []);
const questionOf = (id, key) => cards.find((card) => card.id === id).questions.find((one) => one.key === key);
const html = await readFile("dist/index.html", "utf8");

/** The readouts when a question is asked, and when it has been answered. */
function around({ name, state, attributes }) {
  return [outcome(name, state), outcome(name, joinSettings(state, attributes.then))];
}

test("every figure has a section with questions", () => {
  const asked = cards.filter(({ questions }) => questions.length > 1).map(({ id }) => id);
  const missing = engine.figures.map(({ name }) => name).filter((name) => !asked.includes(name));
  assert.deepEqual(missing, []);
});

for (const card of cards) {
  test(`each question of ${card.id} draws no notice, and its reveal reaches its state`, () => {
    for (const question of card.questions.map((one) => posed(one, card.seeds?.[0]))) {
      const { name, state, attributes } = question;
      assert.ok(attributes.guess || attributes.correct, `Nothing to guess in “${attributes.ask}”`);
      const id = openSetup(engine, question);
      const solved = call("figure.solved", { id });
      const expected = openSetup(engine, { name, state: joinSettings(state, attributes.then), attributes: {} });
      assert.deepEqual(call("figure.state", { id: solved }), call("figure.state", { id: expected }), attributes.ask);
      // The build has trained the networks already, and the next test reads its answers.
      if (!("step" in call("figure.state", { id }))) {
        engine.settle(id);
        engine.settle(solved);
        const picture = (id) => call("figure.svg", { id, width: 960, theme: "light", font: false });
        assert.notEqual(picture(solved), picture(id), `The reveal shows nothing new in “${attributes.ask}”`);
        assert.doesNotMatch(answerOf(engine, solved), /^$|[{}]|NaN/);
      }
      for (const open of [id, solved, expected]) call("figure.close", { id: open });
    }
  });
}

test("the page has an answer for each question, with every number filled in", () => {
  const answers = [...html.matchAll(/<\/i><\/summary><p>(.*?)<\/p>/g)].map(([, answer]) => answer);
  assert.equal(answers.length, cards.flatMap(({ questions }) => questions).length);
  for (const answer of answers) assert.doesNotMatch(answer, /^$|[{}]|NaN| –[ .,]/);
});

test("the page is under 54 KB gzipped, and every link within it has somewhere to go", () => {
  assert.ok(gzipSync(html).length < 54_000);
  const anchors = [...html.matchAll(/href="#([^"=]+)"/g)].map(([, id]) => id);
  const lost = anchors.filter((id) => !html.includes(` id="${id}"`));
  assert.deepEqual(lost, []);
});

/** For the right option of each, what must hold of the readouts before and after the reveal. */
const CLAIMS = {
  overfitting: {
    "every-point": (a, b) => b.error < 1e-9 && b.testError > 10 * a.testError,
    "every-degree": (_, b) => b.bestDegree === 3,
    "more-data": (a, b) => b.error > a.error && b.testError < a.testError,
    tamed: (a, b) => b.error > a.error && b.testError < a.testError,
  },
  "l1-vs-l2": {
    "exact-zero": (a, b) => a.w2 !== 0 && b.w2 === 0 && b.w1 > 0,
    "never-zero": (_, b) => b.w1 > 0 && b.w2 > 0,
    "last-weight": (a, b) => a.w1 > 0 && a.w2 === 0 && b.w1 === 0,
    "too-strong": (a, b) => a.testError < a.unpenalizedTestError && b.testError > b.unpenalizedTestError,
  },
  geometry: {
    edge: (a, b) => a.l1w2 > 0 && b.l1w2 === 0 && b.l2w2 > 0,
    diagonal: (_, b) => b.l1w1 > 0 && Math.abs(b.l1w1 - b.l1w2) < 1e-9,
    correlated: (_, b) => b.l1w2 === 0 && b.l2w2 > 0.8 * b.l2w1,
  },
  path: {
    empty: (a, b) => a.selected === 10 && b.selected === 2 && b.bmi > b.s5 && b.s5 > 0,
    leaving: (a, b) => a.s3 !== 0 && b.s3 === 0,
    ridge: (a, b) => Math.max(Math.abs(b.s1 / a.s1), Math.abs(b.s2 / a.s2)) < b.bmi / a.bmi / 5,
  },
  "cross-validation": {
    "held-out": (a, b) => b.heldOutError > a.heldOutError,
    "first-fold": (_, b) => Math.abs(b.chosenLambda / b.bestLambda - 1) < 0.01,
    "one-standard-error": (_, b) => Math.abs(b.chosenLambda / b.oneStandardErrorLambda - 1) < 0.01,
    revealed: (_, b) => b.testError > b.heldOutError,
  },
  "bias-variance": {
    "all-variance": (_, b) => b.squaredBias < 0.001 && b.variance > 0.4,
    "all-bias": (a, b) => a.variance > a.testError / 2 && b.squaredBias > b.testError / 2,
    balanced: (_, b) => Math.abs(b.bestLambda / 0.004 - 1) < 0.3,
  },
  "own-data": {
    simpler: (a, b) => b.selected < a.selected && b.testError > a.testError && b.testError < 1.05 * a.testError,
  },
};

test("the options marked right are right", () => {
  for (const [id, claims] of Object.entries(CLAIMS)) {
    for (const [key, holds] of Object.entries(claims)) assert.ok(holds(...around(questionOf(id, key))), key);
  }
});

test("the self-test's answers hold for every seed that it can draw", () => {
  const [least, most] = cards.find(({ id }) => id === "self-test").seeds;
  const failures = [];
  for (let seed = least; seed <= most; seed++) {
    const ask = (key) => posed(questionOf("self-test", key), seed);
    const [line, curve] = around(ask("diagnose"));
    const others = ["lambda=0.1", "count=60"].map((more) => outcome("overfitting", `${ask("diagnose").state}&${more}`));
    const [tamed, wild] = around(ask("trade"));
    const [plain, lasso] = around(ask("select"));
    const [, folds] = around(ask("choose"));
    const [training, inference] = around(ask("evaluate"));
    const claims = {
      diagnose: [line, ...others].every(({ testError }) => curve.testError < testError / 2),
      trade: wild.error < tamed.error && wild.testError > tamed.testError,
      select: plain.w2 !== 0 && lasso.w2 === 0 && lasso.w1 > 0,
      choose: Number.isFinite(folds.bestLambda),
      evaluate: training.dropped > 0 && inference.dropped === 0,
    };
    for (const [key, holds] of Object.entries(claims)) if (!holds) failures.push(`${key} at ${seed}`);
  }
  assert.deepEqual(failures, []);
});
