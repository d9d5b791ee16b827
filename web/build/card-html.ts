// One figure of the lesson as HTML: what stands in for it until it is live, and its questions for the script and for paper.
import { WIDE_FROM } from "../element/metrics.ts";
import { stillPath } from "../element/still.ts";
import type { CardData } from "../page/card-data.ts";
import { thumbnailPath, type DrawnCard } from "./card-pictures.ts";
import type { Card, Question } from "./lesson-blocks.ts";
import { escapeHtml } from "./markdown.ts";

/** The window's width at which lesson.css makes a figure wide. */
const WIDE_WINDOW = WIDE_FROM + 32;
const NARROW = `(width < ${WIDE_WINDOW}px)`;
const DARK = "(prefers-color-scheme: dark)";

/** Shown after a wait, until reglab.js has run or fallback.js has a better reason to give. */
export const LATE =
  '<p class="late">This figure has not loaded, because its script, reglab.js, has not arrived yet.</p>';
const NO_SCRIPT =
  '<noscript><p class="reason">This figure does not move, because JavaScript is turned off.</p></noscript>';

export interface CardLook {
  drawn: DrawnCard;
  /** The whole lesson in one file, with one version of each picture inside the page. */
  offline: boolean;
  /** It is on the first screen, so its picture must not wait. */
  first?: boolean;
}

/** `others` are for screens that match their media queries, the most particular first. */
function picture(look: CardLook, alt: string, path: string, others: [media: string, path: string][] = []): string {
  const start = `<img alt="${escapeHtml(alt)}"`;
  if (look.offline) {
    const data = Buffer.from(look.drawn.images.get(path) ?? "").toString("base64");
    return `<picture>${start} src="data:image/svg+xml;base64,${data}"></picture>`;
  }
  const sources = others.map(([media, other]) => `<source srcset="${other}" media="screen and ${media}">`).join("");
  return `<picture>${sources}${start} src="${path}" ${look.first ? 'fetchpriority="high"' : 'loading="lazy"'}></picture>`;
}

export function thumbnail(look: CardLook): string {
  const { stillName } = look.drawn;
  return picture(look, "", thumbnailPath(stillName, "light"), [[DARK, thumbnailPath(stillName, "dark")]]);
}

function still(look: CardLook): string {
  const { stillName, sentence } = look.drawn;
  return picture(look, sentence, stillPath(stillName, "wide", "light"), [
    [`${NARROW} and ${DARK}`, stillPath(stillName, "narrow", "dark")],
    [NARROW, stillPath(stillName, "narrow", "light")],
    [DARK, stillPath(stillName, "wide", "dark")],
  ]);
}

/** In the markup of the element's own card, so that nothing moves when that replaces it. stepper.ts copies the steps. */
function firstQuestion({ questions, seeds }: Card): string {
  const [first] = questions;
  if (!first) return "";
  const button = (label: string): string => `<button disabled>${escapeHtml(label)}</button>`;
  const numbers = questions.map((_, index) => button(String(index + 1))).join("");
  const steps = `<div class="steps">${numbers}${button(seeds ? "Start again" : "Skip and play")}</div>`;
  const body = `<div class="question-body"><div class="question-options">${first.options.map(button).join("")}</div></div>`;
  const ask = `<p class="question-ask">${escapeHtml(first.attributes.ask ?? "")}</p>`;
  return `<div class="question"><div class="question-head">${ask}${steps}</div>${body}</div>`;
}

/** For paper, and for a page whose script does not run. */
function answers(questions: Question[], texts: string[]): string {
  const item = ({ attributes, options }: Question, index: number): string =>
    `<details><summary>${escapeHtml(attributes.ask ?? "")} <i>${escapeHtml(options.join(" · "))}</i></summary>` +
    `<p>${escapeHtml(texts[index] ?? "")}</p></details>`;
  return questions.length > 0 ? `<div class="answers">${questions.map(item).join("")}</div>` : "";
}

export function cardHtml(card: Card, look: CardLook): string {
  const { id, whole, seeds } = card;
  const { paper } = look.drawn;
  const questions = card.questions.map(({ name, state, attributes }) => ({ name, state, attributes }));
  const data = JSON.stringify({ whole, questions, seeds } satisfies CardData).replaceAll("<", "\\u003c");
  const prefix = id === whole.name ? "" : ` data-prefix="${id}"`;
  return (
    `<div class="wide"><reglab-figure name="${whole.name}" id="figure-${id}"${prefix} data-given>` +
    `${firstQuestion(card)}${still(look)}${NO_SCRIPT}${LATE}</reglab-figure>` +
    (paper ? `<div class="paper">${picture(look, paper.sentence, paper.path)}</div>` : "") +
    `<script type="application/json">${data}</script></div>${answers(card.questions, look.drawn.answers)}\n`
  );
}
