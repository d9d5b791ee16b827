import assert from "node:assert/strict";
import { test } from "node:test";
import Reglab from "../../dist/reglab.js";

const lab = await Reglab.load();

// One in four is of class 1 at x = -1, and three in four at x = 1. So the lasso sets p(w) to 3/4 - λ.
const groups = {
  x: [-1, -1, -1, -1, 1, 1, 1, 1].map((value) => [value]),
  y: [0, 0, 0, 1, 0, 1, 1, 1],
  family: "binomial",
  penalty: "l1",
};

const assertNear = (found, expected) => assert.ok(Math.abs(found - expected) < 1e-7, `${found} is not ${expected}`);

test("a binomial fit reports the log-odds, the log-loss and the objective", () => {
  const fit = lab.fit({ ...groups, lambda: 0.15 });
  assertNear(fit.intercept, 0);
  assertNear(fit.weights[0], Math.log(1.5));
  assertNear(fit.error, -0.75 * Math.log(0.6) - 0.25 * Math.log(0.4));
  assertNear(fit.objective, fit.error + 0.15 * Math.log(1.5));
  assert.equal(fit.degreesOfFreedom, 1);
});

test("a binomial path falls from the first weight's λ, with no 0 and no knots", () => {
  const { lambdas, weights, knots } = lab.path(groups);
  assert.deepEqual([lambdas.length, lambdas[0], weights[0], knots], [100, 0.25, [0], undefined]);
  assertNear(lambdas[99], 0.25e-4);
  lambdas.forEach((lambda, i) => assertNear(weights[i][0], Math.log((0.75 - lambda) / (0.25 + lambda))));
});

test("binomial folds are stratified, so that every fold's constant model says one half", () => {
  for (let seed = 0; seed < 10; seed++) {
    assertNear(lab.crossValidate({ ...groups, lambdas: [9], folds: 4, seed }).meanError[0], Math.log(2));
  }
});

test("classes that cannot be fitted are refused by name", () => {
  const separable = { ...groups, y: [0, 0, 0, 0, 1, 1, 1, 1] };
  assert.throws(() => lab.fit({ ...separable, lambda: 0 }), /separable/);
  assert.throws(() => lab.crossValidate({ ...separable, lambdas: [1, 0] }), /separable/);
  assert.ok(lab.crossValidate(separable).meanError.every(Number.isFinite));
  assert.throws(() => lab.path({ ...groups, y: groups.y.map((y) => 2 * y - 1) }), /row 0 must be 0 or 1.*not -1/);
  assert.throws(() => lab.path({ ...groups, y: [0, 0, 0, NaN, 1, 1, 1, 1] }), /row 3.*NaN/);
  assert.throws(() => lab.crossValidate({ ...groups, y: groups.y.map(() => 0) }), /y is 0 in every row/);
  assert.throws(() => lab.crossValidate({ ...groups, y: [0, 0, 0, 1, 0, 0, 0, 0] }), /every row whose y is 1/);
  assert.throws(() => lab.path({ ...groups, family: "poisson" }), /family/);
});
