// The lesson's HTML, from its sections.
import type { Definition } from "../bridge/types.ts";
import { cardHtml, thumbnail, type CardLook } from "./card-html.ts";
import type { DrawnCard } from "./card-pictures.ts";
import { glossaryHtml, linkTerms } from "./glossary.ts";
import { escapeHtml, type Heading, type Section } from "./markdown.ts";

export interface Lesson {
  sections: Section[];
  figures: Definition[];
  /** By each card's id. */
  cards: Map<string, DrawnCard>;
}

function gallery({ sections, figures }: Lesson, offline: boolean): string {
  const list = ({ name, title, presets }: Definition): string => {
    const item = ({ key, title: label }: Definition["presets"][number]): string =>
      `<li><a href="#${name}.preset=${key}">${escapeHtml(label)}</a>` +
      (offline
        ? ""
        : ` <a class="alone" href="embed.html#figure=${name}&amp;preset=${key}" aria-label="${escapeHtml(label)}, alone">alone</a>`) +
      "</li>";
    return `<div><h3>${escapeHtml(title)}</h3><ul>${presets.map(item).join("")}</ul></div>`;
  };
  const shown = sections.flatMap(({ card }) => figures.filter(({ name }) => name === card?.id));
  return `<div class="gallery">${shown.map(list).join("")}</div>`;
}

function contents(headings: Heading[]): string {
  const item = ({ id, title, kind }: Heading): string =>
    `<li class="${kind || "step"}"><a href="#${id}">${escapeHtml(title)}</a></li>`;
  const list = `<ol>${headings.map(item).join("")}</ol>`;
  return `<nav aria-label="Contents"><details><summary><span>Contents</span></summary>${list}</details></nav>`;
}

/** What follows the questions gives their answers away, so card.ts opens it only when they are done. */
function takeaway({ card, after }: Section): string {
  if (!card?.questions.length || !after) return after;
  return `<details class="takeaway"><summary>In short <small>opens after the questions</small></summary>${after}</details>`;
}

function sectionHtml(lesson: Lesson, section: Section, offline: boolean): string {
  const { heading, card, terms } = section;
  const first = section === lesson.sections[0];
  const look: CardLook | undefined = card && { drawn: lesson.cards.get(card.id) as DrawnCard, offline, first };
  const body = [
    section.before,
    card && look && cardHtml(card, look),
    section.gallery && gallery(lesson, offline),
    terms && glossaryHtml(terms),
    takeaway(section),
  ]
    .filter(Boolean)
    .join("");
  if (!heading) return first ? `<header class="flow">${body}</header>` : `<footer class="flow">${body}</footer>`;

  const title = `<h2 id="${heading.id}">${escapeHtml(heading.title)}</h2>`;
  const start = `<section id="ask-${heading.id}"`;
  if (heading.kind === "closing") return `${start} class="flow">${title}${body}</section>`;
  if (heading.kind === "") {
    const steps = lesson.sections.filter((other) => other.heading?.kind === "");
    const step = `<p class="eyebrow">Step ${steps.indexOf(section) + 1} of ${steps.length}</p>`;
    return `${start} class="flow">${step}${title}${body}</section>`;
  }
  const ask = escapeHtml(card?.questions[0]?.attributes.ask ?? "");
  const summary = look
    ? `${thumbnail(look)}<span class="eyebrow">Going deeper</span>${title}<span class="teaser">${ask}</span>`
    : title;
  return `${start} class="${heading.kind}"><details class="fold"><summary>${summary}</summary><div class="flow">${body}</div></details></section>`;
}

/** What goes inside <main>. `offline` is for the whole lesson in one file. */
export function renderLesson(lesson: Lesson, offline: boolean): string {
  const { sections } = lesson;
  const html = [
    contents(sections.flatMap(({ heading }) => heading ?? [])),
    ...sections.map((section) => sectionHtml(lesson, section, offline)),
  ].join("\n");
  const terms = sections.flatMap((section) => section.terms ?? []);
  const linked = linkTerms(html, terms);
  // The offline file has no other pages beside it.
  return offline ? linked.replace(/<a href="[\w-]+\.html">(.*?)<\/a>/gs, "$1") : linked;
}
