// Builds dist/ from the compiled module, the TypeScript and the lesson.
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { declarations } from "./declarations.ts";
import { startEngine } from "./headless.ts";
import { figuresDoc } from "./figures-doc.ts";
import { LATE, renderLesson } from "./lesson-html.ts";
import { licences } from "./licences.ts";
import { markPage } from "./mark-page.ts";
import { pageFonts } from "./page-fonts.ts";
import { buildScript, fallbackScript, pack } from "./script.ts";
import { drawStill, sizesModule, type Still } from "./stills.ts";
import { embedStyles, lessonStyles } from "./styles.ts";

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

const stills = new Map<string, Still>();
for (const figure of figures) {
  const still = await drawStill(engine, figure);
  stills.set(figure.name, still);
  for (const [path, svg] of still.images) await write(path, svg);
}
await buildScript(sizesModule(engine, stills));
const fallback = await fallbackScript();
await write("fallback.js", fallback);
for (const [name, bytes] of assets)
  await write(`reglab-${name}.js`, `document.currentScript.reglabData="${pack(bytes)}";\n`);

const lesson = await renderLesson({ figures, stills, offline: false });
const fonts = await pageFonts(lesson);
const styles = await lessonStyles(engine, stills);
await write("fonts.js", fonts.script);
await write("fonts.css", fonts.css);
await write("icon.svg", await readFile("web/page/icon.svg"));
await write("lesson.css", styles);
await write(
  "index.html",
  await fill("lesson.html", {
    head: `<link rel="icon" href="icon.svg">
<script src="fonts.js"></script>
<noscript><link rel="stylesheet" href="fonts.css"></noscript>
<link rel="stylesheet" href="lesson.css">
<script src="reglab.js" defer></script>
<script src="fallback.js" defer></script>`,
    lesson,
  }),
);
for (const [name, text] of Object.entries(await markPage(engine))) await write(name, text);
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
    lesson: await renderLesson({ figures, stills, offline: true }),
    // esbuild writes "<\/script" wherever those letters occur.
    tail: `${inlineAssets.join("\n")}\n<script>${await readFile("dist/reglab.js", "utf8")}</script>
<script>${fallback}</script>
<script type="text/plain" id="licences">\n${credits}</script>`,
  }),
);
