import assert from "node:assert/strict";
import { mkdir, readFile } from "node:fs/promises";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../../../web/build/server.ts";
import { until } from "../until.mjs";
import { drivers } from "./drivers.mjs";
import { layoutTests } from "./layouts.mjs";

const STEPS = 250;
const PICTURES = "build/browsers";

const html = await readFile("dist/index.html", "utf8");
const names = [...html.matchAll(/<reglab-figure name="([^"]+)" id="figure-\1"/g)].map(([, name]) => name);
assert.ok(names.includes("l1-vs-l2") && names.includes("dropout"));
const servers = [await serve("dist", 0), await serve("dist", 0)];
const [port, otherPort] = servers.map((server) => server.address().port);
const home = `http://127.0.0.1:${port}`;
// Browsers give another site's frame a process of its own, and work out differently whether it is in sight.
const elsewhere = { "another port": `http://127.0.0.1:${otherPort}`, "another site": `http://localhost:${port}` };
const lesson = `${home}/index.html`;
await mkdir(PICTURES, { recursive: true });
after(() => servers.forEach((server) => server.close()));

// These run in the page.

async function show(name) {
  const figure = document.getElementById(`figure-${name}`);
  figure.closest(".fold")?.setAttribute("open", "");
  await figure.ready;
  // Whole, with no question in the way.
  if (figure.question) figure.querySelector("[slot=steps]").lastChild.click();
  await figure.ready;
  figure.scrollIntoView({ block: "center", behavior: "instant" });
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}

function look(name) {
  const { shadowRoot, state } = document.getElementById(`figure-${name}`);
  const canvas = shadowRoot.querySelector("canvas");
  const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  const digest = pixels.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0, 0);
  return { state, colors: new Set(pixels).size, digest, notice: shadowRoot.querySelector(".notice").innerText.trim() };
}

function locate([name, selector, across = 0.5]) {
  const box = document.getElementById(`figure-${name}`).shadowRoot.querySelector(selector).getBoundingClientRect();
  return { x: Math.round(box.x + box.width * across), y: Math.round(box.y + box.height / 2) };
}

/** As text, so that no protocol rounds a number or loses a NaN. */
async function exactly(name) {
  const figure = document.getElementById(`figure-${name}`);
  await figure.ready;
  const text = (values) => Object.entries(values).map(([key, value]) => `${key}=${value}`);
  // A link names these outright, where the figure that wrote it left them to the defaults.
  const state = text(figure.state).filter((pair) => !/^(target|columns|gaps|family)=/.test(pair));
  return { state, readouts: text(figure.readouts) };
}

/** Reseeds and trains every figure, and returns the link that carries them all. */
async function linkToAll(steps) {
  for (const figure of document.querySelectorAll("reglab-figure:not([data-prefix])")) {
    await figure.ready;
    figure.querySelector("[slot=steps]").lastChild.click();
    await figure.ready;
    // A link carries only the figures that have been changed.
    await figure.set("seed" in figure.state ? { seed: 7 } : { lambda: 0.7 });
    if ("step" in figure.state) await figure.set({ step: Math.min(steps, figure.readouts.finalStep ?? steps) });
  }
  return new URL(document.querySelector("reglab-figure").link()).hash;
}

/** Saves a figure's files without downloading them, and opens its preset again. */
async function saveAndOpen(name) {
  const figure = document.getElementById(`figure-${name}`);
  await figure.set({ lambda: 0.125 });
  const press = (label) =>
    [...figure.shadowRoot.querySelectorAll("button")].find(({ textContent }) => textContent === label).click();
  HTMLAnchorElement.prototype.click = () => {};
  const save = (label) => new Promise((done) => ((URL.createObjectURL = done), press(label)));

  press("Export");
  const csv = await (await save("CSV")).text();
  const png = await createImageBitmap(await save("PNG"));
  const context = new OffscreenCanvas(png.width, png.height).getContext("2d");
  context.drawImage(png, 0, 0);
  const pixels = new Uint32Array(context.getImageData(0, 0, png.width, png.height).data.buffer);

  press("Share");
  const files = new DataTransfer();
  files.items.add(new File([await save("Save preset")], "preset.json"));
  await figure.set({ lambda: 1 });
  const picker = Object.assign(figure.shadowRoot.querySelector(".share [type=file]"), { files: files.files });
  await new Promise((done) => (figure.addEventListener("change", done), picker.dispatchEvent(new Event("change"))));
  return { csv, colors: new Set(pixels).size, corner: pixels[0], lambda: figure.state.lambda };
}

/** What the first browser showed when it wrote the link. */
let original;

for (const [browserName, start] of Object.entries(drivers)) {
  describe(browserName, () => {
    let browser;
    before(async () => {
      browser = await start();
      await browser.goto(lesson);
      await browser.evaluate(() => {
        window.problems = [];
        addEventListener("error", ({ message }) => window.problems.push(message));
        addEventListener("unhandledrejection", ({ reason }) => window.problems.push(String(reason)));
      });
    });
    after(() => browser?.close());

    async function picture(name) {
      const path = `${PICTURES}/${browserName}-${name}.png`;
      await browser.screenshot(path);
      return path;
    }
    const click = async (...target) => {
      const place = await browser.evaluate(locate, target);
      await browser.drag(place, place);
    };
    async function assertChanges(name, action) {
      await browser.evaluate(show, name);
      const before = await browser.evaluate(look, name);
      await action();
      await until(async () => {
        const now = await browser.evaluate(look, name);
        assert.notDeepEqual(now.state, before.state);
        assert.notEqual(now.digest, before.digest);
      });
    }

    test("the fonts load, and the maths is laid out", async () => {
      const { faces, raised } = await browser.evaluate(async () => {
        const power = document.querySelector("math[display] :is(msup, msubsup)");
        power.scrollIntoView({ block: "center", behavior: "instant" });
        const shipped = [...document.fonts].filter(({ family }) => !family.includes("Fallback"));
        const loaded = await Promise.allSettled(shipped.map((face) => face.load()));
        const bottom = (element) => element.getBoundingClientRect().bottom;
        return {
          faces: loaded.map(({ status }) => status),
          raised: bottom(power.firstElementChild) - bottom(power.lastElementChild),
        };
      });
      await picture("maths");
      assert.deepEqual(new Set(faces), new Set(["fulfilled"]));
      assert.ok(raised > 2, `An exponent is raised by ${raised} px`);
    });

    for (const name of names) {
      test(`${name} draws`, async () => {
        await browser.evaluate(show, name);
        await until(async () => assert.ok((await browser.evaluate(look, name)).colors > 50));
        assert.equal((await browser.evaluate(look, name)).notice, "");
        await picture(name);
      });
    }

    test("a dragged point follows the pointer", () =>
      assertChanges("l1-vs-l2", async () => {
        const point = ["l1-vs-l2", '.handle[data-index="4"]'];
        const from = await browser.evaluate(locate, point);
        await browser.drag(from, { x: from.x, y: from.y + 40 });
        await until(async () => assert.ok(Math.abs((await browser.evaluate(locate, point)).y - from.y - 40) < 2));
      }));

    test("a slider takes a click, and an arrow key", async () => {
      const slider = '[type="range"][data-key="lambda"]';
      await assertChanges("l1-vs-l2", () => click("l1-vs-l2", slider, 0.3));
      await browser.evaluate(
        (selector) => document.getElementById("figure-l1-vs-l2").shadowRoot.querySelector(selector).focus(),
        slider,
      );
      await assertChanges("l1-vs-l2", () => browser.press("ArrowRight"));
    });

    test("a button takes a click", () => assertChanges("dropout", () => click("dropout", "button.native-control")));

    test("each panel opens", async () => {
      const buttons = await browser.evaluate(() =>
        [...document.getElementById("figure-l1-vs-l2").shadowRoot.querySelector(".bar").children].flatMap(
          (button, index) => (button.matches("[aria-expanded]:not(.more)") ? [[index + 1, button.textContent]] : []),
        ),
      );
      assert.ok(buttons.length > 0);
      for (const [place, label] of buttons) {
        await browser.evaluate(show, "l1-vs-l2");
        await click("l1-vs-l2", `.bar > :nth-child(${place})`);
        const isOpen = (place) => {
          const { shadowRoot } = document.getElementById("figure-l1-vs-l2");
          const pressed = shadowRoot.querySelector(`.bar > :nth-child(${place})`).ariaExpanded === "true";
          return pressed && shadowRoot.querySelector(".drawer").offsetHeight > 40;
        };
        await until(async () => assert.ok(await browser.evaluate(isOpen, place), label));
        await browser.evaluate(show, "l1-vs-l2");
        await picture(`panel-${label.replace(/\W/g, "")}`);
      }
    });

    test("files are saved, and a preset opens", async () => {
      await browser.evaluate(show, "path");
      const { csv, colors, corner, lambda } = await browser.evaluate(saveAndOpen, "path");
      assert.equal(csv.trim().split("\n").length, 443);
      assert.ok(colors > 50);
      assert.equal(corner, 0xffffffff, "opaque white");
      assert.equal(lambda, 0.125);
    });

    test("nothing was thrown", async () => assert.deepEqual(await browser.evaluate(() => window.problems), []));

    test("the offline file draws from disk", async () => {
      await browser.goto(pathToFileURL("dist/reglab-offline.html").href);
      await browser.evaluate(show, "l1-vs-l2");
      await until(async () => assert.ok((await browser.evaluate(look, "l1-vs-l2")).colors > 50));
    });

    test("a click in a framed figure leaves Page Down with the host", async () => {
      await browser.goto(new URL("host.html", lesson).href); // The server's "Not found" page serves as a blank one.
      await browser.evaluate(() => {
        document.body.innerHTML = '<iframe src="embed.html#figure=dropout" width="900" height="600"></iframe>';
        addEventListener("keydown", ({ key }) => (window.pressed = key));
      });
      // The frame may still be fitting itself to its box, so aim afresh until a click lands.
      await until(async () => {
        const place = await browser.evaluate(async () => {
          const frame = document.querySelector("iframe");
          const figure = frame.contentDocument.querySelector("reglab-figure");
          await figure.ready;
          for (let count = 0; count < 5; count++) await new Promise(requestAnimationFrame);
          const { x, y, width, height } = figure.shadowRoot
            .querySelector("button.native-control")
            .getBoundingClientRect();
          return { x: Math.round(frame.offsetLeft + x + width / 2), y: Math.round(frame.offsetTop + y + height / 2) };
        });
        await browser.drag(place, place);
        assert.ok((await browser.evaluate(() => frames[0].document.querySelector("reglab-figure").state.step)) > 0);
      });
      await browser.press("PageDown");
      await until(async () => assert.equal(await browser.evaluate(() => window.pressed), "PageDown"));
    });

    describe("in a host's layout", () => layoutTests(() => browser, { home, elsewhere, picture }));

    describe(`one link, ${STEPS} steps into training, gives identical readouts`, () => {
      before(async () => {
        if (!original) {
          await browser.goto(lesson);
          original = { link: await browser.evaluate(linkToAll, STEPS), figures: {} };
          for (const name of names) original.figures[name] = await browser.evaluate(exactly, name);
        }
        await browser.goto("about:blank");
        await browser.goto(lesson + original.link);
      });
      for (const name of names) {
        test(name, async () => {
          const expected = original.figures[name];
          assert.ok(expected.readouts.length > 0);
          await until(async () => assert.deepEqual(await browser.evaluate(exactly, name), expected));
        });
      }
    });
  });
}
