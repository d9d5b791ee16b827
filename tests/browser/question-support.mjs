// What the tests of asking and of writing questions have in common.
import { figureIn, openFor } from "./support.mjs";

export const embedded = (keys) =>
  `embed.html#${Object.entries(keys)
    .map(([key, value]) => `${key}=${encodeURIComponent(value)}`)
    .join("&")}`;

export async function openQuestion(test, site, keys, options) {
  const page = await openFor(test, site, embedded(keys), options);
  return { page, figure: await figureIn(page) };
}

export const cardIn = (figure) => figure.locator(".figure > .question");
export const questionOf = (figure) => figure.evaluate((element) => element.question);

export async function answered(figure) {
  await figure
    .page()
    .waitForFunction((element) => element.question?.phase === "answered", await figure.elementHandle());
  return questionOf(figure);
}
