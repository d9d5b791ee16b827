// The lesson's glossary, and the links to it from the prose.
import { escapeHtml, type Term } from "./markdown.ts";

const idOf = ({ names: [title = ""] }: Term): string => `term-${title.toLowerCase().replaceAll(" ", "-")}`;

export function glossaryHtml(terms: Term[]): string {
  const entry = (term: Term): string =>
    `<div id="${idOf(term)}"><dt>${escapeHtml(term.names[0] ?? "")}</dt><dd>${term.meaning}</dd></div>`;
  return `<dl class="glossary">${terms.map(entry).join("")}</dl>`;
}

/** Makes each `[word]{.term}` a link. The word may be any of a term's names, or their plurals. */
export function linkTerms(html: string, terms: Term[]): string {
  return html.replace(/<span class="([^"]*\bterm\b[^"]*)">([^<]*)<\/span>/g, (_, classes: string, words: string) => {
    const wanted = words.toLowerCase().replace(/\s+/g, " ");
    const isWanted = (name: string): boolean => [name, `${name}s`].some((form) => form.toLowerCase() === wanted);
    const term = terms.find(({ names }) => names.some(isWanted));
    if (!term) throw new Error(`The lesson marks “${words}” as a term, but its glossary has no such entry`);
    return `<a class="${classes}" href="#${idOf(term)}">${words}</a>`;
  });
}
