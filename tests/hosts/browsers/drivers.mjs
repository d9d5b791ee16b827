// Three browsers, which need three protocols, behind one small interface.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import puppeteer from "puppeteer-core";
import { launch } from "../../browser/support.mjs";
import { until } from "../until.mjs";

const SIZE = { width: 1200, height: 1000 };
const WEBDRIVER_KEYS = { ArrowRight: "\uE014", PageDown: "\uE00F" };
const PATIENCE_MILLISECONDS = 300_000;

/** Playwright's and Puppeteer's pages agree on all of this. */
function fromPage(page, close) {
  return {
    goto: (address) => page.goto(address, { timeout: PATIENCE_MILLISECONDS }),
    evaluate: (script, argument) => page.evaluate(script, argument),
    async drag(from, to) {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y, { steps: 4 });
      await page.mouse.up();
    },
    press: (key) => page.keyboard.press(key),
    screenshot: (path) => page.screenshot({ path }),
    close,
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export const drivers = {
  async chromium() {
    const { browser, close } = await launch();
    return fromPage(await browser.newPage({ viewport: SIZE }), close);
  },

  async firefox() {
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: execFileSync("sh", ["-c", "command -v firefox-esr"], { encoding: "utf8" }).trim(),
      headless: false,
      defaultViewport: SIZE,
      timeout: PATIENCE_MILLISECONDS,
      protocolTimeout: PATIENCE_MILLISECONDS,
      extraPrefsFirefox: { "webgl.force-enabled": true },
    });
    return fromPage(await browser.newPage(), () => browser.close());
  },

  async webkit() {
    const port = await freePort();
    const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
    process.on("exit", () => driver.kill());
    driver.unref();
    let base = `http://127.0.0.1:${port}`;
    async function send(path, body, method = body ? "POST" : "GET") {
      const response = await fetch(base + path, { method, body: JSON.stringify(body) });
      const { value } = await response.json();
      if (!response.ok) throw new Error(`WebKit, ${path}: ${value.error}: ${value.message}`);
      return value;
    }
    await until(() => send("/status"));
    const { sessionId } = await send("/session", { capabilities: {} });
    base += `/session/${sessionId}`;
    await send("/timeouts", { script: PATIENCE_MILLISECONDS });
    await send("/window/rect", SIZE);
    const act = (type, actions) => send("/actions", { actions: [{ type, id: type, actions }] });
    const moveTo = ({ x, y }) => ({ type: "pointerMove", x, y });
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    return {
      goto: (url) => send("/url", { url }),
      evaluate: (script, argument = null) =>
        send("/execute/sync", { script: `return (${script})(...arguments)`, args: [argument] }),
      drag: (from, to) => act("pointer", [moveTo(from), down, moveTo(to), up]),
      press: (key) =>
        act(
          "key",
          ["keyDown", "keyUp"].map((type) => ({ type, value: WEBDRIVER_KEYS[key] })),
        ),
      screenshot: async (path) => writeFile(path, await send("/screenshot"), "base64"),
      close: () => send("", undefined, "DELETE").finally(() => driver.kill()),
    };
  },
};
