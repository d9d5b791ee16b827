// A veiled answer cannot be read anywhere on the page until the reader has guessed.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { figureIn, launch, openFor, readoutsOf } from "./support.mjs";

const site = await launch();
after(() => site.close());

const QUESTION = "embed.html#figure=overfitting&ask=Overfitted%3F&options=Yes|No&correct=1&veil=test,weights";

test("Numbers and the spoken description gain the veiled number only after the guess", async (t) => {
  const figure = await figureIn(await openFor(t, site, QUESTION));
  await figure.getByRole("button", { name: "Numbers" }).click();
  await figure.getByRole("rowheader", { name: "Training error" }).waitFor();
  assert.doesNotMatch(await figure.ariaSnapshot(), /0\.393|1,69/);
  assert.equal((await readoutsOf(figure)).testError.toFixed(3), "0.393");

  await figure.getByRole("button", { name: "Yes" }).click();
  await figure.getByRole("rowheader", { name: "Test error", exact: true }).waitFor();
  await figure.getByRole("img", { name: /test error is 0\.393/ }).waitFor();
});

test("Export offers the veiled weights only after the guess", async (t) => {
  const figure = await figureIn(await openFor(t, site, QUESTION));
  await figure.getByRole("button", { name: "Export" }).click();
  await figure.getByRole("button", { name: "SVG" }).waitFor();
  const weights = figure.getByRole("button", { name: "Weights" });
  assert.equal(await weights.isVisible(), false);
  await figure.getByRole("button", { name: "Yes" }).click();
  await weights.waitFor();
});
