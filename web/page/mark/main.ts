// The entry point of dist/mark.js, for mark.html. reglab.js does the marking.
import type { Review } from "../../api/homework.ts";
import { nextTask } from "../../bridge/next-task.ts";
import { runInSlices } from "../../bridge/work.ts";
import { make, messageOf, parseSvg } from "../../element/dom.ts";
import { download } from "../../element/files.ts";
import { MOST_BYTES, readGradebook, writeGradebook, type Gradebook } from "./gradebook.ts";
import { cellsFor, FILTERS, resultsOf, rowFor, type Result } from "./results.ts";

const TYPING_MILLISECONDS = 300;

const part = <Type extends HTMLElement = HTMLElement>(id: string): Type => document.getElementById(id) as Type;
const taskField = part<HTMLInputElement>("task");
const linksField = part<HTMLTextAreaElement>("links");
const filePicker = part<HTMLInputElement>("file");
const dataPicker = part<HTMLInputElement>("data");
const invitation = part("file-name").textContent;
const dark = matchMedia("(prefers-color-scheme: dark)");

/** The export, if that was given more lately than pasted links. */
let file: File | undefined;
let shown: { review: Review; book: Gradebook; results: Result[] } | undefined;
let marking = new AbortController();
let listing = new AbortController();
let typing: ReturnType<typeof setTimeout> | undefined;
let drawnWidth = 0;

function showRules({ title, question, goal, controls, foldedControls, personal }: Review): void {
  const list = new Intl.ListFormat("en-GB");
  const fact = (text: string, className = "aside"): HTMLElement => make("p", { className }, text);
  const facts = [
    make("p", {}, make("b", {}, question || title)),
    goal && fact(`The goal is ${goal}.`),
    goal &&
      fact(controls.length > 0 ? `Students may change only ${list.format(controls)}.` : "Students may change nothing."),
    personal && fact("Each student has their own data, from their ID."),
    foldedControls.length > 0 &&
      fact(
        `This task leaves ${list.format(foldedControls)} open under More, which may make its goal easy. To keep them fixed, add them to its hide.`,
        "caution",
      ),
  ];
  part("rules").replaceChildren(...facts.filter((each) => each instanceof HTMLElement));
}

function draw(): void {
  if (!shown) return;
  drawnWidth = part("marks").clientWidth;
  const svg = shown.review.toSVG({ width: drawnWidth, theme: dark.matches ? "dark" : "light", font: false });
  part("picture").replaceChildren(...(svg ? [parseSvg(svg)] : []));
}

function list(results: Result[]): void {
  listing.abort();
  listing = new AbortController();
  part("marks").replaceChildren();
  function* append(): Generator<number> {
    for (const result of results) {
      part("marks").append(rowFor(result));
      yield 0;
    }
  }
  // It rejects only when a later list has taken its place.
  runInSlices(append(), { signal: listing.signal }).catch(() => undefined);
}

async function show(review: Review, book: Gradebook): Promise<void> {
  const results = resultsOf(book.entries, review.marks);
  shown = { review, book, results };
  const filters = Object.entries(FILTERS).flatMap(([name, test], index) => {
    const chosen = results.filter(test);
    const radio = make("input", { type: "radio", name: "filter", checked: index === 0, onchange: () => list(chosen) });
    return chosen.length > 0 ? make("label", {}, radio, `${name} `, make("b", {}, String(chosen.length))) : [];
  });
  part("filters").replaceChildren(...filters);
  const passed = review.marks.filter((mark) => mark.passed).length;
  part("summary").textContent = part("spoken").textContent = `${passed} of ${review.marks.length} passed`;
  part("results").hidden = false;
  part("marks").replaceChildren();
  await nextTask();
  draw();
  if (file) part("summary").scrollIntoView({ block: "nearest" });
  await nextTask();
  if (shown?.results === results) list(results);
}

async function answers(): Promise<Uint8Array | string> {
  if ((file?.size ?? linksField.value.length) > MOST_BYTES)
    throw new Error("This is over 20 MB, which is the limit. Export one task’s answers");
  return file ? new Uint8Array(await file.arrayBuffer()) : linksField.value.trim();
}

/** Marks afresh from whatever the page holds, in place of any marking that is under way. */
async function mark(): Promise<void> {
  clearTimeout(typing);
  marking.abort();
  const { signal } = (marking = new AbortController());
  shown = undefined;
  part("results").hidden = part("working").hidden = true;
  for (const id of ["task-fault", "answers-fault", "spoken"]) part(id).textContent = "";
  part("file-name").textContent = file?.name ?? invitation;
  const task = taskField.value.trim();
  part("data-row").hidden = !/[#&;]data=[^&]/.test(task);
  let fault = part("task-fault");
  try {
    if (!task && (file || linksField.value))
      throw new Error("Paste the task’s link, since the goal comes from that alone");
    part("rules").hidden = true;
    if (!task) return;
    const lab = await Reglab.load();
    const given = { task, data: dataPicker.files?.[0], signal };
    const rules = await lab.review({ ...given, links: [] });
    showRules(rules);
    part("rules").hidden = false;

    fault = part("answers-fault");
    const source = await answers();
    if (!source) return;
    const book = await readGradebook(source, { link: task, figure: rules.figure }, signal);
    const links = book.entries.map(({ link }) => link).filter(Boolean);
    const onProgress = (share: number): void => {
      if (signal.aborted) return;
      part("working").hidden = share === 1;
      part<HTMLProgressElement>("progress").value = share;
    };
    const review = await lab.review({ ...given, links, onProgress });
    signal.throwIfAborted();
    await show(review, book);
  } catch (error) {
    if (signal.aborted) return;
    part("working").hidden = true;
    fault.textContent = messageOf(error);
  }
}

function markSoon(): void {
  clearTimeout(typing);
  typing = setTimeout(mark, TYPING_MILLISECONDS);
}

function take(given: File | undefined): void {
  if (!given) return;
  file = given;
  void mark();
}

taskField.oninput = markSoon;
dataPicker.onchange = mark;
linksField.oninput = () => {
  file = undefined;
  markSoon();
};
part("choose").onclick = () => filePicker.click();
filePicker.onchange = () => {
  take(filePicker.files?.[0]);
  filePicker.value = "";
};
part("stop").onclick = () => {
  marking.abort();
  part("working").hidden = true;
  part("answers-fault").textContent = "Marking was stopped. Give the answers again to start afresh.";
};
part("save").onclick = () => {
  if (!shown) return;
  const columns = part<HTMLInputElement>("reasons").checked ? 2 : 1;
  const added = shown.results.map((result) => cellsFor(result).slice(0, columns));
  const text = writeGradebook(shown.book, ["Reglab mark", "Reglab reason"].slice(0, columns), added);
  download(`${file?.name.replace(/\.\w+$/, "") ?? "homework"}-marked.csv`, text, "text/csv");
};

// A file that misses the card must not replace the page.
for (const type of ["dragover", "dragleave", "drop"] as const) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files") || event.target === dataPicker) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") take(event.dataTransfer.files[0]);
  });
}
dark.onchange = draw;
addEventListener("resize", () => part("marks").clientWidth !== drawnWidth && draw());

// Share opens this page with the task after its "#".
function takeTaskFromAddress(): void {
  if (location.hash) taskField.value = new URL(`embed.html${location.hash}`, location.href).href;
  if (taskField.value) void mark();
}
addEventListener("hashchange", takeTaskFromAddress);
takeTaskFromAddress();
