// The lesson's dialect of Markdown. docs/architecture.md lists what it adds.
import { readdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import MarkdownIt, { type StateCore, type Token } from "markdown-it";
import attributes from "markdown-it-attrs";
import spans from "markdown-it-bracketed-spans";
import container from "markdown-it-container";
import { entriesOf, readFigure, readQuestion, type Card } from "./lesson-blocks.ts";
import { maths } from "./maths.ts";

// It is CommonJS, and an import would not give what its types say.
const { default: tex } = createRequire(import.meta.url)(
  "@vscode/markdown-it-katex",
) as typeof import("@vscode/markdown-it-katex");

export interface Heading {
  id: string;
  title: string;
  /** Empty for a step of the main route; otherwise "deeper", "closing" or "folded". */
  kind: string;
}

export interface Term {
  /** The first is its title, and the rest are other forms of it. */
  names: string[];
  meaning: string;
}

/** One file of web/lesson. Its prose is HTML. */
export interface Section {
  heading?: Heading;
  /** Up to its figure, gallery or glossary. */
  before: string;
  card?: Card;
  gallery?: boolean;
  terms?: Term[];
  after: string;
}

const markdown = new MarkdownIt({ html: true, typographer: true })
  .use(tex)
  .use(spans)
  .use(attributes)
  .use(container, "block", { validate: () => true });
export const escapeHtml = markdown.utils.escapeHtml;

/** A line must not break between a formula and the punctuation after it. */
markdown.core.ruler.push("unbroken", ({ tokens }: StateCore) => {
  for (const inline of tokens.map(({ children }) => children ?? [])) {
    for (const [index, formula] of inline.entries()) {
      const next = inline[index + 1];
      if (formula.type !== "math_inline" || next?.type !== "text") continue;
      formula.info = /^[.,;:?)]*/.exec(next.content)?.[0] ?? "";
      next.content = next.content.slice(formula.info.length);
    }
  }
});

function rule(type: string, render: (token: Token) => string): void {
  markdown.renderer.rules[type] = (tokens, index) => render(tokens[index] as Token);
}
rule("math_inline", ({ content, info }) => `<span class="unbroken">${maths(content, false)}${info}</span>`);
rule("math_block", ({ content }) => `<div class="formula">${maths(content.trim(), true)}</div>\n`);
rule("text", ({ content }) => escapeHtml(content).replace(/\bL([12])\b/g, '<span class="l$1">L$1</span>'));

const html = (tokens: Token[]): string => markdown.renderer.render(tokens, markdown.options, {});

function readBlock(section: Section, info: string, lines: string[]): void {
  const [kind, name = "", id = name] = info.trim().split(/\s+/);
  const { card } = section;
  if (kind === "figure" && !card) {
    section.card = readFigure(name, id, lines);
  } else if (kind === "question" && card) {
    card.questions.push(readQuestion(name, card.whole.name, lines));
  } else if (kind === "gallery") {
    section.gallery = true;
  } else if (kind === "glossary") {
    section.terms = entriesOf(lines).map(([names, meaning]) => ({
      names: names.split(", "),
      meaning: markdown.renderInline(meaning),
    }));
  } else {
    throw new Error(`The lesson has a block that is not understood, or is out of place: :::${info}`);
  }
}

export function readSection(source: string): Section {
  const tokens = markdown.parse(source, {});
  const lines = source.split(/\r?\n/);
  const section: Section = { before: "", after: "" };
  let prose: "before" | "after" = "before";
  const takeUntil = (type: string): Token[] => tokens.splice(0, tokens.findIndex((token) => token.type === type) + 1);

  for (let first = tokens[0]; first; first = tokens[0]) {
    if (first.type === "container_block_open") {
      const [start, end] = first.map ?? [0, 0];
      const inside = takeUntil("container_block_close").slice(1, -1);
      const closed = lines[end]?.trim() === ":::" && !inside.some(({ type }) => type.startsWith("container"));
      if (!closed) throw new Error(`The lesson's block :::${first.info} needs a line of ::: to end it`);
      readBlock(section, first.info, lines.slice(start + 1, end));
      prose = "after";
    } else if (first.tag === "h2") {
      const title = (takeUntil("heading_close")[1]?.children ?? []).map(({ content }) => content).join("");
      section.heading = { id: String(first.attrGet("id")), title, kind: String(first.attrGet("class") ?? "") };
    } else {
      const end = tokens.findIndex(({ type, tag }) => type === "container_block_open" || tag === "h2");
      section[prose] += html(tokens.splice(0, end < 0 ? tokens.length : end));
    }
  }
  return section;
}

/** Every section, in the order of its file's name. */
export async function readLesson(): Promise<Section[]> {
  const files = (await readdir("web/lesson")).sort();
  return Promise.all(files.map(async (file) => readSection(await readFile(`web/lesson/${file}`, "utf8"))));
}
