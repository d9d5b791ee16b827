// The links and answers of docs/teaching.md.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { hiddenKeys } from "../../web/element/metrics.ts";
import { engine, outcome } from "./figures.mjs";

test("every link opens without a notice", async () => {
  const links = [...(await readFile("docs/teaching.md", "utf8")).matchAll(/`embed\.html#([^`]+)`/g)];
  assert.equal(links.length, 14);
  for (const [, fragment] of links) {
    const { figure, settings, attributes, notices } = engine.call("link.read", { fragment });
    const id = engine.call("figure.open", { name: figure });
    notices.push(
      ...engine.call("figure.load", { id, settings }).notices,
      ...engine.call("figure.view", { id, hidden: hiddenKeys(attributes.hide ?? "") }).notices,
    );
    assert.deepEqual(notices, [], fragment);
  }
});

test("task 1: the weights reach zero at 0.5 and 2", () => {
  const at = (lambda) => outcome("l1-vs-l2", `points=-1,0;0,1;0,1;1,4&lambda=${lambda}`);
  assert.ok(Math.abs(at(0.25).loss - 0.65625) < 1e-12);
  assert.deepEqual([at(0.49).w2 > 0, at(0.51).w2, at(1.99).w1 > 0, at(2.01).w1], [true, 0, true, 0]);
});

test("task 2: L1 keeps three features between the third and fourth knots of Efron et al.", () => {
  const kept = (settings) => outcome("path", settings).selected;
  assert.deepEqual(
    [30, 30.1, 43, 43.1].map((lambda) => kept(`lambda=${lambda}`)),
    [4, 3, 3, 2],
  );
  assert.equal(kept("penalty=l2&lambda=1000"), 10);
});

test("task 3: more noise calls for a larger λ", () => {
  const lambdas = [0.001, 0.002, 0.004, 0.008, 0.016, 0.032];
  const best = (noise) => {
    const errors = lambdas.map((lambda) => outcome("bias-variance", `noise=${noise}&lambda=${lambda}`).testError);
    return lambdas[errors.indexOf(Math.min(...errors))];
  };
  assert.equal(best(0.3), 0.004);
  assert.ok(best(0.5) > 0.004);
});

test("task 4: a rate of 0.75 is λ = 3", () => {
  assert.equal(outcome("dropout-is-ridge", "rate=0.75").lambda, 3);
});
