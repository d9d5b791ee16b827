// The teaching guide, and the pages of docs/ that it leads to, as pages of the site. Their links to figures work there.
import { readFile } from "node:fs/promises";
import MarkdownIt, { type StateCore } from "markdown-it";

export interface GuidePage {
  title: string;
  html: string;
}

const markdown = new MarkdownIt();

/** Gives headings the anchors that GitHub does, so that one link serves in both places. */
markdown.core.ruler.push("anchors", ({ tokens }: StateCore) => {
  for (const [index, token] of tokens.entries()) {
    if (token.type !== "heading_open") continue;
    const words = (tokens[index + 1]?.content ?? "").toLowerCase().replace(/[^\p{L}\d _-]/gu, "");
    token.attrSet("id", words.replaceAll(" ", "-"));
  }
});

/** By name, without ".html". */
export async function guidePages(): Promise<Map<string, GuidePage>> {
  const pages = new Map<string, GuidePage>();
  const names = new Set(["teaching"]);
  for (const name of names) {
    const html = markdown
      .render(await readFile(`docs/${name}.md`, "utf8"))
      // The site does not hold the source code.
      .replace(/<a href="\.\.\/[^"]*">(.*?)<\/a>/gs, "$1")
      .replace(/<code>((?:embed|index)\.html#[^<\s]*)<\/code>/g, '<a href="$1">$&</a>')
      .replace(/href="([\w-]+)\.md/g, (_, other: string) => {
        names.add(other);
        return `href="${other}.html`;
      });
    pages.set(name, { title: /<h1.*?>(.*?)<\/h1>/.exec(html)?.[1] ?? name, html });
  }
  return pages;
}
