// Ridge, lasso and elastic net. Each minimises its loss + λ·R(w); src/api/linear_calls.cpp does the work.
import type { Call } from "../bridge/calls.ts";
import { list, matrix, type Bulk, type List, type Matrix } from "../bridge/numbers.ts";

export interface LinearOptions {
  /** Up to 5,000 columns and 10 million cells. */
  x: Matrix;
  /** One target for each row. */
  y: List;
  /**
   * `gaussian`, the default, predicts y, and its error is the mean squared error. `binomial` is logistic regression: y
   * is 0 or 1, the model gives the log-odds of 1, and its error is the mean log-loss.
   */
  family?: "gaussian" | "binomial";
  /** R(w) is Σ|w| for `l1`, Σw² for `l2`, and mix·Σ|w| + (1 − mix)·Σw² for `elastic`. */
  penalty: "l1" | "l2" | "elastic";
  /** From 0 to 1. The default is 0.5. */
  mix?: number;
  /** Penalise the weights of columns scaled to unit deviation (the default). Results are in the columns' own units. */
  standardize?: boolean;
}

export interface FitOptions extends LinearOptions {
  /** At least 0, which is no penalty. For `binomial`, 0 is an error if the classes are separable. */
  lambda: number;
  /** `false` leaves them out of the result. On hundreds of columns they take most of a ridge's time. */
  degreesOfFreedom?: boolean;
}

export interface Fit {
  intercept: number;
  weights: number[];
  /** The mean squared error, or mean log-loss, on `x` and `y`. */
  error: number;
  /** `error` + λ·R(w). */
  objective: number;
  /** The effective number of weights, not counting the intercept. */
  degreesOfFreedom: number;
}

export interface PathOptions extends LinearOptions {
  /**
   * In any order. The default is 100 that fall geometrically over the range in which the model changes, except that for
   * `gaussian` the last is 0.
   */
  lambdas?: List;
}

export interface Path {
  lambdas: number[];
  intercepts: number[];
  /** One list of weights for each λ. */
  weights: number[][];
  /** For a `gaussian` `l1`: every λ above the least of `lambdas` at which a weight stops or starts being zero, largest first. */
  knots?: number[];
  /** With `knots`: at each knot, the column that enters the model as λ falls, or leaves it. */
  events?: { feature: number; enters: boolean }[];
}

export interface CrossValidationOptions extends PathOptions {
  /** How many folds to deal the rows into (5 by default), or a fold number from 0 for each row. */
  folds?: number | List;
  /** Shuffles the rows before they are dealt. For `binomial`, each class is dealt out evenly. The default is 0. */
  seed?: number;
}

export interface CrossValidation {
  lambdas: number[];
  /** For each λ, the mean of the folds' held-out errors. */
  meanError: number[];
  standardError: number[];
  /** The λ with the least mean error. It is 0 if the fit is best with no penalty. */
  best: number;
  /** The largest λ whose mean error is within one standard error of the least. */
  oneStandardError: number;
}

export interface LinearCalls {
  /** The model at one λ. */
  fit(options: FitOptions & { degreesOfFreedom?: true }): Fit;
  fit(options: FitOptions): Omit<Fit, "degreesOfFreedom">;
  /** The models at many λ, for little more than the cost of one. */
  path(options: PathOptions): Path;
  /** The held-out error at many λ. Each fold is standardised by its own training rows. */
  crossValidate(options: CrossValidationOptions): CrossValidation;
}

function withBuffers(
  options: Partial<CrossValidationOptions> | undefined,
): Record<string, unknown> & Record<"x" | "y", Bulk> {
  const { x, y, lambdas, folds } = options ?? {};
  return {
    ...options,
    // So that the result of readTable can be spread into the options.
    features: undefined,
    target: undefined,
    notes: undefined,
    classes: undefined,
    x: matrix("x", x),
    y: list("y", y),
    lambdas: lambdas === undefined ? undefined : list("lambdas", lambdas),
    folds: typeof folds === "object" ? list("folds", folds) : folds,
  };
}

export function linearCalls(call: Call): LinearCalls {
  return {
    fit: (options: FitOptions) => call("fit", withBuffers(options)) as Fit,
    path(options) {
      const { knots, ...path } = call("path", withBuffers(options));
      if (!knots) return path;
      return {
        ...path,
        knots: knots.map((knot) => knot[0]),
        events: knots.map((knot) => ({ feature: knot[1], enters: knot[2] === 1 })),
      };
    },
    crossValidate: (options) => call("crossValidate", withBuffers(options)),
  };
}
