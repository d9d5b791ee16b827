// A figure inside other people's layouts. browsers.test.mjs runs these in each browser.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { until } from "../until.mjs";

const FIGURE = '<reglab-figure name="l1-vs-l2"></reglab-figure>';
const PROSE = "Some words about the figure. ".repeat(60);

/** Each is 900 px wide, with the least and the most of that which the figure should take. */
const LAYOUTS = {
  "a flex row": [`<div style="display:flex">${FIGURE}</div>`, 900, 900],
  "a flex row with prose": [`<div style="display:flex"><p>${PROSE}</p>${FIGURE}</div>`, 280, 600],
  "a centred column": [`<div style="display:flex;flex-flow:column;align-items:center">${FIGURE}</div>`, 900, 900],
  "a centred grid": [`<div style="display:grid;place-items:center">${FIGURE}</div>`, 900, 900],
  "a table cell": [`<table><tr><td>Notes<td>${FIGURE}</table>`, 800, 880],
  "a float": [`<div style="float:left">${FIGURE}</div><br clear="all">`, 900, 900],
  "a scroller": [`<div style="margin-top:20.39px;height:300px;overflow:auto">${FIGURE}</div>`, 880, 900],
  "a padded element": [FIGURE.replace(" ", ' style="padding:30px" '), 840, 840],
};

// These run in the page.

async function fill(html) {
  document.body.style.margin = 0;
  document.body.innerHTML = `<div style="width:900px">${html}</div>`;
  if (!html.includes("<reglab-figure") || window.Reglab) return;
  const script = Object.assign(document.createElement("script"), { src: "reglab.js" });
  await new Promise((done) => ((script.onload = done), document.head.append(script)));
}

/** With no call on the element, which would start it whether or not it had been seen. */
function drawn() {
  const { shadowRoot } = window.moved ?? document.querySelector("reglab-figure");
  const canvas = shadowRoot.querySelector("canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const control = shadowRoot.querySelector(".native-control");
  return {
    width: canvas.getBoundingClientRect().width,
    colors: new Set(new Uint32Array(data.buffer)).size,
    styled: control.ownerDocument.defaultView.getComputedStyle(control).opacity === "0",
  };
}

async function colorsOf(png) {
  const bytes = Uint8Array.from(atob(png), (character) => character.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
  // Text and the empty figure's outline are grey.
  return new Set(pixels.filter((pixel) => Math.abs((pixel & 255) - ((pixel >> 16) & 255)) > 100)).size;
}

/** The boxes of the first frame's toolbar button and open panel. The frame is at the page's top left. */
function placesInFrame(label) {
  const { shadowRoot } = frames[0].document.querySelector("reglab-figure");
  const button = [...shadowRoot.querySelectorAll(".bar button")].find(({ textContent }) => textContent === label);
  const box = (element) => element && JSON.parse(JSON.stringify(element.getBoundingClientRect()));
  return { button: box(button), panel: box(shadowRoot.querySelector(".drawer > *")) };
}

/** `current` gives the browser, `home` serves dist/, and so does each origin of `elsewhere`. */
export function layoutTests(current, { home, elsewhere, picture }) {
  async function host(html) {
    await current().goto(`${home}/host.html`); // The server's "Not found" page serves as a blank one.
    await current().evaluate(fill, html);
  }

  test("the element draws, at a fair width, in any layout", async () => {
    await host("");
    for (const [layout, [html, least, most]] of Object.entries(LAYOUTS)) {
      await current().evaluate(fill, html);
      await until(async () => {
        const { width, colors } = await current().evaluate(drawn);
        assert.ok(colors > 50 && width >= least && width <= most, `In ${layout}: ${colors} colours, ${width} px`);
      });
    }
  });

  test("a figure moved to another document keeps its styles, and takes the new width", async () => {
    await host(`${FIGURE}<iframe width="500" height="300" style="position:fixed;top:0;border:0"></iframe>`);
    await until(async () => assert.equal((await current().evaluate(drawn)).width, 900));
    await current().evaluate(() => {
      window.moved = document.querySelector("reglab-figure");
      frames[0].document.body.append(window.moved);
    });
    await until(async () => {
      const { width, colors, styled } = await current().evaluate(drawn);
      assert.ok(styled && colors > 50 && width > 450 && width < 500, `${styled}, ${colors} colours, ${width} px`);
    });
  });

  for (const [where, origin] of Object.entries(elsewhere)) {
    test(`a frame from ${where} draws in a scroller at a fractional offset`, async () => {
      const frame = `<iframe src="${origin}/embed.html#figure=l1-vs-l2" width="100%" height="620" style="border:0">`;
      await host(`<div style="margin-top:20.39px;overflow:auto">${frame}</iframe></div>`);
      await until(async () => {
        const png = await readFile(await picture("scroller"), "base64");
        assert.ok((await current().evaluate(colorsOf, png)) > 50, "It is blank");
      });
    });
  }

  test("a panel opens inside the edges of a frame that the figure fills", async () => {
    await host('<iframe src="embed.html#figure=l1-vs-l2" width="900" height="640" style="border:0"></iframe>');
    const places = (label) => current().evaluate(placesInFrame, label);
    for (const label of ["Export", "Share"]) {
      const { x, y } = await until(async () => {
        const { button } = await places(label);
        assert.ok(button.height > 0 && button.top >= -1 && button.bottom <= 641);
        assert.deepEqual((await places(label)).button, button);
        return { x: Math.round(button.x + button.width / 2), y: Math.round(button.y + button.height / 2) };
      });
      await current().drag({ x, y }, { x, y });
      await until(async () => {
        const { button, panel } = await places(label);
        assert.ok(panel.height > (label === "Share" ? 300 : 40), label);
        // One that is taller than the frame starts at its top.
        assert.ok(
          panel.height > 590 ? Math.abs(button.top) <= 5 : button.top >= -1 && panel.bottom <= 642,
          `${label}: ${button.top} to ${panel.bottom}`,
        );
      });
    }
    await picture("framed-panel");
  });
}
