// Builds dist/ from the compiled module, the TypeScript and the lesson.
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { LATE } from "./card-html.ts";
import { drawCard } from "./card-pictures.ts";
import { declarations } from "./declarations.ts";
import { startEngine } from "./headless.ts";
import { figuresDoc } from "./figures-doc.ts";
import { guidePages } from "./guide.ts";
import { renderLesson, type Lesson } from "./lesson-html.ts";
import { licences } from "./licences.ts";
import { markPage } from "./mark-page.ts";
import { readLesson } from "./markdown.ts";
import { pageFonts } from "./page-fonts.ts";
import { previewImage } from "./preview.ts";
import { buildScript, fallbackScript, pack } from "./script.ts";
import { drawDefaults, sizesModule } from "./stills.ts";
import { embedStyles, guideStyles, lessonStyles } from "./styles.ts";

async function write(path: string, content: string | Buffer): Promise<void> {
  await mkdir(dirname(`dist/${path}`), { recursive: true });
  await writeFile(`dist/${path}`, content);
}

async function fill(template: string, parts: Record<string, string>): Promise<string> {
  return (await readFile(`web/page/${template}`, "utf8")).replace(
    /\{\{(\w+)\}\}/g,
    (_, name: string) => parts[name] ?? "",
  );
}

await rm("dist", { recursive: true, force: true });
await write("reglab.d.ts", await declarations());
const credits = licences();
await write("LICENCES.txt", credits);
const engine = await startEngine();
const { figures, assets } = engine;
await writeFile("build/figures.md", figuresDoc(engine));

const stills = await drawDefaults(engine);
const lesson: Lesson = { sections: await readLesson(), figures, cards: new Map() };
for (const { card, heading } of lesson.sections) {
  if (!card) continue;
  lesson.cards.set(card.id, await drawCard(engine, card, heading?.kind === "deeper"));
  if (!heading) await write("preview.png", previewImage(engine, card.whole));
}
for (const { images } of [...stills.values(), ...lesson.cards.values()]) {
  for (const [path, svg] of images) await write(path, svg);
}
await buildScript(sizesModule(engine, stills));
const fallback = await fallbackScript();
await write("fallback.js", fallback);
for (const [name, bytes] of assets)
  await write(`reglab-${name}.js`, `document.currentScript.reglabData="${pack(bytes)}";\n`);

const html = renderLesson(lesson, false);
const fonts = await pageFonts(html);
const styles = await lessonStyles(engine, lesson.cards);
await write("fonts.js", fonts.first);
await write("fonts-later.js", fonts.later);
await write("fonts.css", fonts.css);
await write("icon.svg", await readFile("web/page/icon.svg"));
await write("lesson.css", styles);
await write(
  "index.html",
  await fill("lesson.html", {
    // Some chats and forums take only a whole address, which is the host's to give.
    head: `<meta property="og:image" content="${process.env.REGLAB_SITE?.replace(/\/?$/, "/") ?? ""}preview.png">
<link rel="icon" href="icon.svg">
<script src="fonts.js"></script>
<noscript><link rel="stylesheet" href="fonts.css"></noscript>
<link rel="stylesheet" href="lesson.css">
<script src="fonts-later.js" defer></script>
<script src="reglab.js" defer></script>
<script src="fallback.js" defer></script>`,
    lesson: html,
  }),
);
for (const [name, text] of Object.entries(await markPage(engine))) await write(name, text);
await write("guide.css", await guideStyles(engine));
for (const [name, page] of await guidePages()) await write(`${name}.html`, await fill("guide.html", { ...page }));
await write("embed.css", await embedStyles(engine));
await write("embed.html", await fill("embed.html", { late: LATE }));

const inlineAssets = [...assets].map(
  ([name, bytes]) => `<script type="text/plain" data-reglab-asset="${name}">${pack(bytes)}</script>`,
);
await write(
  "reglab-offline.html",
  await fill("lesson.html", {
    head: `<link rel="icon" href="data:image/svg+xml;base64,${await readFile("web/page/icon.svg", "base64")}">
<style>${fonts.css}${styles}</style>`,
    lesson: renderLesson(lesson, true),
    // esbuild writes "<\/script" wherever those letters occur.
    tail: `${inlineAssets.join("\n")}\n<script>${await readFile("dist/reglab.js", "utf8")}</script>
<script>${fallback}</script>
<script type="text/plain" id="licences">\n${credits}</script>`,
  }),
);
