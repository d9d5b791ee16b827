// Whole runs of the figure `augmentation`, and every claim that the lesson makes of it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, outcome } from "./figures.mjs";

test("augmentation cuts the test error by a fifth or more on at least 9 of 10 fresh seeds", (t) => {
  const runs = Array.from({ length: 10 }, (_, index) => outcome("augmentation", `seed=${7001 + index}&step=1200`));
  t.diagnostic(runs.map((run) => `${run.plainTestError} → ${run.regularizedTestError}`).join(", "));
  assert.ok(runs.filter((run) => run.regularizedTestError <= 0.8 * run.plainTestError).length >= 9);
});

test("the lesson's answers hold", () => {
  // One figure throughout, so that its plain twin trains only once.
  const id = engine.call("figure.open", { name: "augmentation" });
  const at = (settings) => {
    assert.deepEqual(engine.call("figure.load", { id, settings }).notices, []);
    engine.settle(id);
    return engine.call("figure.readouts", { id });
  };
  const centred = at("preset=off-centre&strokes=55,82,0;46,18,1");
  assert.ok(centred.regularizedTestError < 0.7 * centred.plainTestError);
  assert.deepEqual([centred.plainReading, centred.regularizedReading], [1, 1]);
  const moved = at("preset=off-centre");
  assert.notEqual(moved.plainReading, 1);
  assert.equal(moved.regularizedReading, 1);

  const turned = at("preset=any-angle");
  assert.ok(turned.regularizedTestError > 1.5 * turned.plainTestError);
  assert.ok(turned.regularizedSixNine > turned.plainSixNine + 10);
  const shifted = at("preset=too-far");
  assert.ok(shifted.regularizedTestError > shifted.plainTestError);
  engine.call("figure.close", { id });
});
