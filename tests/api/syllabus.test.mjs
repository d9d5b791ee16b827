// Six linear figures against numpy, scipy and scikit-learn. tests/reference/syllabus.sh remakes the expected values.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { outcome } from "./figures.mjs";

for (const { figure, settings, readouts } of JSON.parse(await readFile("tests/reference/syllabus.json", "utf8"))) {
  test(`${figure} agrees with Python at ${settings}`, () => {
    const found = outcome(figure, settings);
    for (const [key, value] of Object.entries(readouts)) {
      assert.ok(
        Math.abs(found[key] - value) <= 1e-6 * Math.max(1, Math.abs(value)),
        `${key}: ${found[key]}, not ${value}`,
      );
    }
  });
}
