// The lesson's dialect of Markdown. docs/architecture.md lists what it adds.
import { createRequire } from "node:module";
import MarkdownIt, { type StateCore, type Token } from "markdown-it";
import attributes from "markdown-it-attrs";
import spans from "markdown-it-bracketed-spans";
import container from "markdown-it-container";
import { maths } from "./maths.ts";
import { readQuestion } from "./question-block.ts";

// It is CommonJS, and an import would not give what its types say.
const { default: tex } = createRequire(import.meta.url)(
  "@vscode/markdown-it-katex",
) as typeof import("@vscode/markdown-it-katex");

export interface Heading {
  id: string;
  title: string;
  deeper: boolean;
}

export interface Blocks {
  figure(name: string): string;
  /** Throws if the figure has no such preset. */
  checkPreset(figure: string, preset: string): void;
  gallery(): string;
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

/** Its first paragraph is the question, and the rest is the answer. */
function prompt(figure: string, preset: string, inside: Token[]): string {
  const answer = inside.slice(3);
  if (inside[0]?.type !== "paragraph_open" || answer.at(-1)?.type !== "paragraph_close") {
    throw new Error(`The prompt ${preset} needs a question, an empty line, and an answer that ends in a paragraph`);
  }
  return (
    `<details class="try" data-figure="${figure}" data-preset="${preset}">` +
    `<summary><span class="ask">${html(inside.slice(1, 2))}</span> <span class="reveal">Show me</span></summary>` +
    `${html(answer.slice(0, -1))} <a class="back" href="#figure-${figure}">See the figure</a></p></details>`
  );
}

/** Renders one file, which is one section. */
export function renderSection(source: string, blocks: Blocks): { html: string; heading?: Heading } {
  const tokens = markdown.parse(source, {});
  const lines = source.split(/\r?\n/);
  let heading: Heading | undefined;
  let figure = "";
  const takeUntil = (type: string): Token[] => tokens.splice(0, tokens.findIndex((token) => token.type === type) + 1);

  const block = ({ info, map }: Token): string => {
    const inside = takeUntil("container_block_close").slice(0, -1);
    const [kind, name = ""] = info.trim().split(/\s+/);
    const closed = lines[map?.[1] ?? 0]?.trim() === ":::" && !inside.some(({ type }) => type.startsWith("container"));
    if (!closed) throw new Error(`The lesson's block :::${info} needs a line of ::: to end it`);
    if (kind === "try") {
      blocks.checkPreset(figure, name);
      return prompt(figure, name, inside);
    }
    if (kind === "question") {
      const { ask, answer = "" } = readQuestion(name, lines.slice((map?.[0] ?? 0) + 1, map?.[1]));
      return `<details class="try"><summary>${escapeHtml(ask)}</summary><p>${escapeHtml(answer)}</p></details>`;
    }
    if (kind === "figure" && inside.length === 0) return blocks.figure((figure = name));
    if (kind === "gallery" && inside.length === 0) return blocks.gallery();
    throw new Error(`The lesson has a block that is not understood: :::${info}`);
  };

  let page = "";
  for (let first = tokens[0]; first; first = tokens[0]) {
    if (first.type === "container_block_open") {
      page += `${block(tokens.shift() as Token)}\n`;
    } else if (first.tag === "h2") {
      const title = (takeUntil("heading_close")[1]?.children ?? []).map(({ content }) => content).join("");
      heading = { id: String(first.attrGet("id")), title, deeper: first.attrGet("class") === "deeper" };
      page += `<h2 id="${heading.id}">${escapeHtml(title)}</h2>\n`;
    } else {
      const end = tokens.findIndex(({ type, tag }) => type === "container_block_open" || tag === "h2");
      page += html(tokens.splice(0, end < 0 ? tokens.length : end));
    }
  }
  return { html: page, heading };
}
