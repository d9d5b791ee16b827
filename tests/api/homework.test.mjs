// lab.figure and lab.mark, and the tasks of docs/homework.md.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { load } from "../../dist/reglab.js";
import { runAtOnce, stepsOf } from "../../web/bridge/work.ts";
import { taskOf } from "../../web/element/exercise/task.ts";
import { watchMemories } from "../support/memories.mjs";
import { engine } from "./figures.mjs";

watchMemories();
const lab = await load();

const link = (settings) => `https://example.org/embed.html#${settings}`;
/** FNV-1a of "foobar", as its authors publish it. */
const FOOBAR = 0xbf9cf968;

/** `cases` maps each link's settings to true, or to what the reason for its failing must match. */
async function expectMarks(task, cases, options) {
  const marks = await lab.mark({ task: link(task), links: Object.keys(cases).map(link), ...options });
  Object.entries(cases).forEach(([settings, expected], index) => {
    const { passed, reason } = marks[index];
    assert.equal(passed, expected === true, `${settings}: ${reason}`);
    assert.match(reason, expected === true ? /\.$/ : expected, settings);
  });
}

test("a figure opens from an embed link or a lesson link, and can be changed and drawn", async () => {
  const settings = ["points=-1,0;0,1;0,1;1,4", "lambda=0.25"];
  const lesson = `index.html#v=2&path.lambda=3&${settings.map((each) => `l1-vs-l2.${each}`).join("&")}&section=figure-l1-vs-l2&end=1`;
  for (const address of [link(`figure=l1-vs-l2&${settings.join("&")}`), lesson]) {
    const figure = await lab.figure(address);
    assert.equal(figure.name, "l1-vs-l2");
    assert.ok(Math.abs(figure.readouts.loss - 0.65625) < 1e-12);
    await figure.set({ lambda: 1 });
    await assert.rejects(figure.set({ lambda: -1 }), /lambda must be/);
    assert.deepEqual([figure.state.lambda, figure.readouts.w2], [1, 0]);
    assert.match(figure.toSVG(), /^<svg /);
    assert.equal(figure.toCSV(), "x,y\n-1,0\n0,1\n0,1\n1,4\n");
  }
  assert.equal((await lab.figure(link("figure=overfitting&personal=true&student=Foo%20Bar"))).state.seed, FOOBAR);
  assert.ok((await lab.figure(link("figure=digits&step=2"))).readouts.plainTestError > 0);
  await assert.rejects(lab.figure(link("figure=path&lamda=1")), /lamda/);
  await assert.rejects(lab.figure("https://example.org/"), /names no figure/);
});

test("figures that are kept hold no memory in the module, and still work", async () => {
  const open = (seed) => lab.figure(link(`figure=overfitting&seed=${seed}`));
  const first = await open(1);
  await first.set({ degree: 4 });
  const drawing = first.toSVG();
  const round = async () => {
    await Promise.all(Array.from({ length: 300 }, (_, seed) => open(seed)));
    await lab.mark({ task: link("figure=path&goal=selected=3"), links: Array(50).fill(link("figure=path&lambda=35")) });
  };
  await round();
  const before = globalThis.memories[0].buffer.byteLength;
  await round();
  await round();
  assert.equal(globalThis.memories[0].buffer.byteLength, before);
  assert.equal(first.toSVG(), drawing);
});

test("the goal comes from the task, and a link that cannot be read does not stop the rest", async () => {
  await expectMarks("figure=path&lambda=100&goal=selected%3D3&hide=penalty", {
    "figure=path&lambda=35": true,
    "figure=path&lambda=35&goal=nonsense": true,
    "figure=path&lambda=100&goal=selected%3D0": /is 0, and must be 3/,
    "figure=path&lambda=35&penalty=elastic&mix=1": /“Penalty” is elastic, but the task keeps it at l1/,
    "figure=geometry": /“geometry”/,
    "v=2&figure=path&lambda=35": /cut short/,
    "figure=path&lambda=x": /lambda must be/,
    "": /names no figure/,
    "path.lambda=35&overfitting.degree=2&section=figure-overfitting": true,
  });
  const [mark, odd] = await lab.mark({
    task: link("figure=path&goal=selected=3"),
    links: [link("figure=path&lambda=35&student=Ann"), null],
  });
  assert.deepEqual(mark, { student: "Ann", passed: true, reason: "“Features kept” is 3, as asked." });
  assert.equal(odd.passed, false);
  await assert.rejects(lab.mark({ task: link("figure=path"), links: [] }), /no goal/);
  await assert.rejects(lab.mark({ task: link("figure=path&goal=chosen=3"), links: [] }), /“chosen”/);
});

test("the data cannot be made easier", async () => {
  await expectMarks("figure=overfitting&goal=error<99&hide=noise", {
    "figure=overfitting&degree=3&count=20": true,
    "figure=overfitting&noise=0": /“Noise” is 0/,
    "figure=overfitting&points=0,0;1,1": /points have been changed/,
    "figure=overfitting&seed=5": /“seed” is 5/,
  });
  await expectMarks("figure=overfitting&goal=error<99&personal=true", {
    [`figure=overfitting&student=FooBar&seed=${FOOBAR}`]: true,
    "figure=overfitting&student=foobar": true,
    [`figure=overfitting&student=other&seed=${FOOBAR}`]: /not that of the ID “other”/,
    [`figure=overfitting&seed=${FOOBAR}`]: /asks for a student ID/,
  });
});

test("buttons and training are the student's, but a hidden strength stays fixed in mid-run too", async () => {
  await expectMarks("figure=cross-validation&goal=testError<99", {
    "figure=cross-validation&committed=true&revealed=true": true,
    "figure=cross-validation": /has no value/,
  });
  await expectMarks("figure=dropout-is-ridge&goal=step>10&hide=rate,step", {
    "figure=dropout-is-ridge&step=20": true,
    "figure=dropout-is-ridge&step=20&schedule=5,0.1": /“Dropout rate” has been changed/,
  });
});

test("a supplied file is the only table that counts", async () => {
  const csv = (slope) =>
    `x,z,y\n${Array.from({ length: 30 }, (_, x) => `${(x * 7) % 31},${(x * x) % 7},${slope * ((x * 7) % 31) + (x % 3)}`).join("\n")}`;
  const task = "figure=own-data&data=mine.csv&target=y&goal=selected>0";
  await assert.rejects(lab.figure(link(task)), /mine\.csv/);
  const [mine, other] = await Promise.all([2, 3].map((slope) => lab.figure(link(task), { data: csv(slope) })));
  assert.equal(mine.readouts.trainingRows + mine.readouts.testRows, 30);
  const packed = ({ state }) =>
    `figure=own-data&family=auto&gaps=auto&target=y&table=${encodeURIComponent(state.table)}&end=1`;
  const cases = {
    "figure=own-data&data=/course/mine.csv&target=y&penalty=l2": true,
    [packed(mine)]: true,
    [packed(other)]: /table is not/,
    "figure=own-data&data=other.csv&target=y": /table is not/,
    [`figure=own-data&data=mine.csv&target=y&fingerprint=0123abcd`]: /table is not/,
    "figure=own-data": /table is not/,
    "figure=own-data&data=mine.csv&target=z": /“target” has been changed/,
  };
  await expectMarks(task, cases, { data: csv(2) });
});

test("a question is marked by the task's own answer, and the guesses are drawn", async () => {
  await expectMarks("figure=overfitting&ask=Overfitted?&options=Yes|No&correct=1", {
    "figure=overfitting&guessed=1": true,
    "figure=overfitting&guessed=2&correct=2": /Not quite/,
    "figure=overfitting&guessed=3": /guessed must be/,
    "figure=overfitting": /no guess/,
  });
  const drawn = async (guesses) => {
    const links = guesses.map((guess) => link(`figure=l1-vs-l2&guessed=${guess}`));
    return (await lab.review({ task: link("figure=l1-vs-l2&guess=lambda&then=lambda%3D0.5"), links })).toSVG();
  };
  assert.notEqual(await drawn([0.1, 0.5]), await drawn([0.1, 2]));
  const sketches = ["0.001,0.2;1,0.4", "0.001,0.3;1,0.1"].map((guess) => link(`figure=bias-variance&guessed=${guess}`));
  const review = await lab.review({ task: link("figure=bias-variance&guess=totalCurve"), links: sketches });
  assert.match(review.toSVG(), /2 guesses/);
});

test("marking reports its progress, and can be stopped", async () => {
  const controller = new AbortController();
  const links = [link("figure=twin-networks&step=1000")];
  const marking = lab.mark({
    task: link("figure=twin-networks&goal=step>1"),
    links,
    signal: controller.signal,
    onProgress: () => controller.abort(),
  });
  await assert.rejects(marking, { name: "AbortError" });
});

/** What Share would tell the teacher. */
function reachOf(task) {
  const { figure, settings, attributes } = engine.call("link.read", { fragment: task.split("#")[1] });
  const id = engine.call("figure.open", { name: figure });
  let text = "";
  const job = engine.call("homework.reach", { id, ...taskOf(attributes), start: settings });
  runAtOnce(stepsOf(engine.call, job, (part) => (text += part)));
  return JSON.parse(text).report;
}

test("each task of docs/homework.md passes with its answer, not as it starts, and is in every student's reach", async () => {
  const tasks = [...(await readFile("docs/homework.md", "utf8")).matchAll(/^ +`(embed\.html#[^`]+)`$/gm)];
  const answers = ["lambda=1.5", "lambda=35", "lambda=0.004", "rate=0.75&step=2000", "lambda=20"];
  assert.equal(tasks.length, answers.length);
  for (const [index, [, task]] of tasks.entries()) {
    const start = `${task}&student=foobar`;
    const [untouched, solved] = await lab.mark({ task, links: [start, `${start}&${answers[index]}`] });
    assert.match(untouched.reason, /must be/);
    assert.deepEqual([untouched.passed, solved.passed], [false, true], solved.reason);
    assert.match(reachOf(task), /reached this goal/, task);
  }
});

test("a model with no features does not meet a goal on its own cross-validation error", async () => {
  const task = link("figure=own-data&choice=manual&goal=selected<5,curveError<3500");
  const [empty] = await lab.mark({ task, links: [`${task}&lambda=1000`] });
  // That error is about the variance of the target, which is 5,930 over all 442 patients.
  assert.match(empty.reason, /near this λ” is [56],\d{3}, and must be below 3500/);
  const { readouts } = await lab.figure(link("figure=own-data"));
  assert.equal(readouts.curveError, readouts.validationError);
});

test("a lesson link may land on any appearance of a figure", async () => {
  const page = await readFile("dist/index.html", "utf8");
  const appearances = [...page.matchAll(/<reglab-figure name="([^"]+)"[^>]* data-prefix="([^"]+)"/g)];
  assert.ok(appearances.length > 0);
  for (const [, name, prefix] of appearances) {
    const figure = await lab.figure(`index.html#path.lambda=3&${prefix}.seed=7&section=figure-${prefix}`);
    assert.deepEqual([figure.name, figure.state.seed], [name, 7]);
  }
});
