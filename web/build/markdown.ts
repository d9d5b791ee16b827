// The lesson's dialect of Markdown. docs/architecture.md lists what it adds.
import katex from "katex";
import MarkdownIt from "markdown-it";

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

const ROLES = ["l1", "l2", "elastic", "dropout", "train", "test"];

/** KaTeX's MathML has colours but no classes, so each role travels as a colour that stands for it. */
const macros = Object.fromEntries(
  ROLES.map((role, index) => [`\\${role.replace("1", "one").replace("2", "two")}`, `\\textcolor{##00000${index}}{#1}`]),
);

/** Firefox would put spaces inside |w|. */
const BAR = '<mo stretchy="false" lspace="0" rspace="0">$2</mo>';

/** Browsers disagree on the height of a MathML accent, so the font places it, over a mathematical italic. */
function hatted(letter: string): string {
  const italic = letter === "h" ? "ℎ" : String.fromCodePoint(0x1d44e + letter.charCodeAt(0) - 97);
  return `<mi>${italic}\u0302</mi>`;
}

function maths(source: string, displayMode: boolean): string {
  return katex
    .renderToString(source, { output: "mathml", displayMode, macros: { ...macros } })
    .replace(/^<span class="katex">|<\/span>$/g, "")
    .replace(/<\/?semantics>|<annotation.*<\/annotation>| xmlns="[^"]*"/gs, "")
    .replace(/<mover accent="true"><mi>([a-z])<\/mi><mo>\^<\/mo><\/mover>/g, (_, letter: string) => hatted(letter))
    .replace(/<(mi mathvariant="normal"|mo stretchy="false")>([∣∥])<\/m[io]>/g, BAR)
    .replace(/mathcolor="#00000(\d)"/g, (_, index: string) => `class="${ROLES[Number(index)]}"`);
}

const markdown = new MarkdownIt({ html: true, typographer: true });
export const escapeHtml = markdown.utils.escapeHtml;

markdown.inline.ruler.before("escape", "lesson", (state, silent) => {
  const match = /^(?:\$([^$]+)\$([.,;:?)]*)|\[([^\]]+)\]\{\.(\w+)\})/.exec(state.src.slice(state.pos));
  if (!match) return false;
  const [whole, formula, punctuation, words = "", role] = match;
  if (!silent) {
    state.push("html_inline", "", 0).content = formula
      ? `<span class="unbroken">${maths(formula, false)}${punctuation}</span>`
      : `<span class="${role}">${escapeHtml(words)}</span>`;
  }
  state.pos += whole.length;
  return true;
});

markdown.renderer.rules.text = (tokens, index) =>
  escapeHtml(tokens[index]?.content ?? "").replace(/\bL([12])\b/g, '<span class="l$1">L$1</span>');

function prompt(figure: string, preset: string, question: string, answer: string): string {
  const oneLine = (text: string): string => markdown.renderInline(text.trim().replaceAll("\n", " "));
  return (
    `<details class="try" data-figure="${figure}" data-preset="${preset}">` +
    `<summary><span class="ask">${oneLine(question)}</span> <span class="reveal">Show me</span></summary>` +
    `<p>${oneLine(answer)} <a class="back" href="#figure-${figure}">See the figure</a></p></details>`
  );
}

/** Renders one file, which is one section. */
export function renderSection(source: string, blocks: Blocks): { html: string; heading?: Heading } {
  let heading: Heading | undefined;
  let figure = "";
  const expanded = source
    .replace(/^## (.+) \{#([\w-]+)( deeper)?\}$/m, (_, title: string, id: string, deeper?: string) => {
      heading = { id, title, deeper: Boolean(deeper) };
      return `<h2 id="${id}">${escapeHtml(title)}</h2>`;
    })
    .replace(
      /^\$\$([^$]+)\$\$$/gm,
      (_, formula: string) => `<div class="formula">${maths(formula, true).replaceAll("\n", " ")}</div>`,
    )
    .replace(/^::gallery$/m, () => blocks.gallery())
    .replace(
      /^::figure (\S+)$|^::try (\S+)\n([^]+?)\n::answer\n([^]+?)(?=\n\n|\n*(?![^]))/gm,
      (_, name?: string, ...parts: string[]) => {
        if (name) return blocks.figure((figure = name));
        const [preset = "", question = "", answer = ""] = parts;
        blocks.checkPreset(figure, preset);
        return prompt(figure, preset, question, answer);
      },
    );
  const stray = /^::.*/m.exec(expanded);
  if (stray) throw new Error(`The lesson has a line that is not understood: ${stray[0]}`);
  return { html: markdown.render(expanded), heading };
}
