// The element's members, the lesson's address, links, sharing and embed.html.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { CLIPBOARD, copiedBy, goByContents, hostOf, press } from "./state-support.mjs";
import { click, figureIn, frames, launch, openFor, readoutsOf, stateOf } from "./support.mjs";

const site = await launch();
after(site.close);

const host = (attributes) => hostOf("l1-vs-l2", attributes);
const noticesOn = async (page) => (await page.locator(".notice").allTextContents()).join(" ");

test("attributes give the state, what is hidden and the theme", async (t) => {
  const page = await openFor(t, site, "host.html", host('state="penalty=l2&lambda=0.3" hide="penalty" theme="dark"'));
  const figure = await figureIn(page);
  assert.partialDeepStrictEqual(await stateOf(figure), { penalty: "l2", lambda: 0.3 });
  assert.equal(await figure.getByRole("radio").count(), 0);
  const corner = await figure
    .locator(".figure-canvas canvas")
    .evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[0]);
  assert.ok(corner < 50);
  await figure.evaluate((element) => element.set({ lambda: 1 }));
  await press(figure, "Reset");
  assert.partialDeepStrictEqual(await stateOf(figure), { penalty: "l2", lambda: 0.3 });
});

test("set fires one change, agrees with the API, and a bad value changes nothing", async (t) => {
  const page = await openFor(t, site, "host.html", host());
  const result = await page.evaluate(async () => {
    const figure = document.querySelector("reglab-figure");
    let changes = 0;
    figure.addEventListener("change", () => changes++);
    await figure.set({ penalty: "elastic", lambda: 0.2 });
    const errors = [];
    for (const bad of [{ lambda: 1, penalty: "l3" }, { lambda: NaN }, { lambda: null }, { lamda: 1 }, null]) {
      await figure.set(bad).catch((error) => errors.push(error.message));
    }
    const rows = figure
      .toCSV()
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(",").map(Number));
    const x = rows.map(([value]) => [value, value * value]);
    const fit = (await Reglab.load()).fit({
      x,
      y: rows.map((row) => row[1]),
      penalty: "elastic",
      lambda: 0.2,
      standardize: false,
    });
    return { changes, errors, fit, readouts: figure.readouts, address: location.hash, entries: history.length };
  });
  assert.equal(result.changes, 1);
  const expected = [
    /penalty must be one of l1, l2, elastic/,
    /lambda must.*NaN/,
    /lambda must.*null/,
    /“lamda” is not/,
    /must be an object/,
  ];
  assert.equal(result.errors.length, expected.length);
  expected.forEach((pattern, index) => assert.match(result.errors[index], pattern));
  assert.deepEqual([result.readouts.w1, result.readouts.w2], result.fit.weights);
  await page.waitForTimeout(400);
  assert.equal(new URL(page.url()).hash, "");
});

test("a figure keeps its state when it is removed and put back", async (t) => {
  const page = await openFor(t, site, "host.html", host());
  const lambda = await page.evaluate(async () => {
    const figure = document.querySelector("reglab-figure");
    await figure.set({ lambda: 0.77 });
    figure.remove();
    await new Promise((done) => setTimeout(done, 50));
    document.body.append(figure);
    await figure.ready;
    return figure.state.lambda;
  });
  assert.equal(lambda, 0.77);
});

test("the lesson's address follows its state and place, and only a link adds to the history", async (t) => {
  const page = await openFor(t, site, "index.html#l1-vs-l2.penalty=l2&l1-vs-l2.lambda=0.3&dropout.rate=0.2");
  const entries = await page.evaluate(() => history.length);
  const figure = await figureIn(page, "l1-vs-l2");
  assert.partialDeepStrictEqual(await stateOf(figure), { penalty: "l2", lambda: 0.3 });
  await click(figure.getByRole("button", { name: "New data" }));
  await goByContents(page, "Dropout");
  await page.waitForURL(/#v=\d+&l1-vs-l2.penalty=l2&.*seed=253.*dropout.rate=0.2&.*section=dropout&end=1$/);
  assert.equal(await page.evaluate(() => history.length), entries + 1);

  const readouts = await readoutsOf(figure);
  const again = await openFor(t, site, page.url());
  await again.waitForFunction(() => Math.abs(document.getElementById("dropout").getBoundingClientRect().top) < 100);
  assert.deepEqual(await readoutsOf(await figureIn(again, "l1-vs-l2")), readouts);
});

test("the gallery's short link loads its preset, with no question in the way", async (t) => {
  const page = await openFor(t, site, "index.html#gallery");
  await page.locator('a[href="#l1-vs-l2.preset=never-zero"]').click();
  await page.waitForURL(/l1-vs-l2.penalty=l2/);
  const figure = page.locator("#figure-l1-vs-l2");
  assert.ok(Math.abs((await figure.boundingBox()).y) < 100);
  assert.equal(await figure.evaluate((element) => element.question), undefined);
});

test("Copy link copies a link that reproduces moved points", async (t) => {
  const page = await openFor(t, site, "host.html", { ...host(), ...CLIPBOARD });
  const figure = await figureIn(page);
  await figure.evaluate((element) =>
    element.set({
      lambda: 0.1 + 0.2,
      points: [
        [0.5, 1],
        [1, -2],
        [-1, 0.25],
      ],
    }),
  );
  const link = await copiedBy(figure);
  assert.match(link, /\/embed\.html#v=\d+&figure=l1-vs-l2&.*&end=1$/);
  assert.deepEqual(await readoutsOf(await figureIn(await openFor(t, site, link))), await readoutsOf(figure));
});

for (const [fragment, notice] of [
  ["lambda=-1", /lambda must be a number from 0 to 1000000, not “-1”/],
  ["lambda=NaN", /lambda must be/],
  ["count=1e9", /count must be a whole number from 1 to 60/],
  ["colour=red", /“colour” is not a parameter/],
  ["lambda=%3Cimg%20src%3Dx%3E", /“<img src=x>”/],
  ["hide=nothing", /“nothing” is not a control/],
  ["v=1&lambda=0.12", /cut short/],
  ["v=999&end=1", /newer version/],
]) {
  test(`the link ${fragment} gets a notice in plain text, and the rest of it applies`, async (t) => {
    const page = await openFor(t, site, `embed.html#figure=l1-vs-l2&penalty=l2&${fragment}`);
    assert.partialDeepStrictEqual(await stateOf(await figureIn(page)), { penalty: "l2", lambda: 0.05 });
    assert.match(await noticesOn(page), notice);
    assert.equal(await page.locator("img").count(), 0);
  });
}

test("the lesson reports a bad link too, and embed.html an unknown figure", async (t) => {
  const page = await openFor(t, site, "index.html#dropout.rate=7&dropout.step=2&nothing.x=1");
  assert.equal((await stateOf(await figureIn(page, "dropout"))).step, 2);
  assert.match(await noticesOn(page), /“nothing.x”.*rate must be/);
  const embed = await openFor(t, site, "embed.html#figure=nothing");
  await embed.getByText(/no figure called “nothing”. The figures are .*dropout/).waitFor();
});

test("the Share panel hides what is ticked, and gives the height at which the frame needs no scaling", async (t) => {
  const page = await openFor(t, site, "host.html", host('state="lambda=0.4"'));
  const figure = await figureIn(page);
  await press(figure, "Share");
  await figure.getByRole("group", { name: "Hide controls" }).getByLabel("Penalty").check();
  assert.ok(await figure.getByRole("img", { name: "QR code" }).first().isVisible());
  const html = `<body style="margin:0;width:900px">${await figure.getByRole("textbox", { name: "Snippet" }).inputValue()}`;
  const notes = await openFor(t, site, "notes.html", { html });
  const embedded = await figureIn(await (await notes.locator("iframe").elementHandle()).contentFrame());
  assert.equal((await stateOf(embedded)).lambda, 0.4);
  assert.equal(await embedded.getByRole("radio").count(), 0);
  assert.deepEqual(await embedded.boundingBox(), await notes.locator("iframe").boundingBox());
});

test("a preset file is saved and opened, and a bad one loses nothing", async (t) => {
  const page = await openFor(t, site, "host.html", host('state="penalty=l2&points=0,1;1,2;2,2"'));
  const figure = await figureIn(page);
  const state = await stateOf(figure);
  await press(figure, "Share");
  const [download] = await Promise.all([page.waitForEvent("download"), press(figure, "Save preset")]);
  const buffer = await readFile(await download.path());
  await figure.evaluate((element) => element.set({ penalty: "l1", seed: 3 }));
  const open = async (buffer) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(figure, "Open preset")]);
    await chooser.setFiles({ name: "preset.json", mimeType: "application/json", buffer });
  };
  await open(buffer);
  await page.waitForFunction(() => document.querySelector("reglab-figure").state.penalty === "l2");
  await open(buffer.subarray(0, 60));
  await figure.getByText("not a whole Reglab preset").waitFor();
  assert.deepEqual(await stateOf(figure), state);
});

test("embed.html tells its host its height, and checks the host's messages like links", async (t) => {
  const html = `<iframe src="embed.html#figure=l1-vs-l2" width="500" height="200" style="border:0"></iframe>
    <script>addEventListener("message", ({ data }) => (document.querySelector("iframe").height = data.height))</script>`;
  const page = await openFor(t, site, "host.html", { html });
  const figure = await figureIn(page.frames()[1]);
  await page.waitForFunction(() => document.querySelector("iframe").height > 800);
  await frames(page, 5);
  assert.deepEqual(await figure.boundingBox(), await page.locator("iframe").boundingBox());
  await page.evaluate(() => frames[0].postMessage({ type: "reglab:state", state: "penalty=l2&lambda=-1" }, "*"));
  await figure.getByText("lambda must be").waitFor();
  assert.equal((await stateOf(figure)).penalty, "l2");
});

test("a reader who scrolls while the lesson opens keeps their place as the figures start", async (t) => {
  function jump() {
    new MutationObserver((_, observer) => {
      if (!document.getElementById("references")) return;
      observer.disconnect();
      document.getElementById("dropout").scrollIntoView();
    }).observe(document, { childList: true, subtree: true });
  }
  const page = await openFor(t, site, "index.html", { init: jump });
  await page.locator("#figure-dropout .live").waitFor();
  const { y } = await page.locator("#dropout").boundingBox();
  assert.ok(y >= 0 && y < 100, `The heading is at ${y}`);
  assert.match(await page.locator("main").textContent(), /Tibshirani/);
});
