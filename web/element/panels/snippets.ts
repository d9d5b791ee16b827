// What to paste into each kind of host. Links are percent-encoded, so "&" is all that needs escaping in them.
import { ATTRIBUTE_KEYS, type Attributes } from "../attributes.ts";

export interface Embedding {
  name: string;
  title: string;
  /** Of embed.html, with the state. */
  link: string;
  settings: string;
  attributes: Attributes;
  script: string;
  height: number;
}

const ENTITIES: Record<string, string> = { "&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;" };

/** A blank line would end the tag in Markdown, and site generators read "{{" and "{%" as their own. */
function attribute(text: string): string {
  return text.replace(/[&"<>\n\r]|(?<=\{)[{%#]/g, (mark) => ENTITIES[mark] ?? `&#${mark.charCodeAt(0)};`);
}

function optional(name: string, value = ""): string {
  return value && ` ${name}="${attribute(value)}"`;
}

function iframe({ link, title, height }: Embedding): string {
  const size = `width="100%" height="${height}" style="border:0"`;
  // data-external keeps Quarto from inlining the page.
  return `<iframe src="${attribute(link)}" title="${attribute(title)}" ${size} loading="lazy" allow="clipboard-write" data-external="1"></iframe>`;
}

export const snippets: Record<string, (embedding: Embedding) => string> = {
  iframe,
  Element: ({ name, settings, attributes, script }) =>
    `<script src="${attribute(script)}"></script>\n` +
    `<reglab-figure name="${name}" state="${attribute(settings)}"${ATTRIBUTE_KEYS.map((key) => optional(key, attributes[key])).join("")}></reglab-figure>`,
  // Where the frame is stripped out, as on GitHub, the link remains.
  Markdown: (embedding) => `${iframe(embedding)}\n\n[Open “${embedding.title}” on its own](<${embedding.link}>)`,
  Jupyter: ({ link, height }) =>
    `from IPython.display import IFrame\nIFrame(${JSON.stringify(link)}, width="100%", height=${height})`,
};
