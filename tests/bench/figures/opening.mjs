// How soon the lesson's opening picture shows, and is live, at 1.6 Mbit/s and 150 ms from a host that compresses.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { TYPES } from "../../../web/build/server.ts";
import { launch } from "../../browser/support.mjs";
import { printTable, stopwatch } from "./stopwatch.mjs";

const packed = new Map();
const server = createServer(({ url }, response) => {
  if (!packed.has(url)) packed.set(url, gzipSync(readFileSync(`dist${url}`)));
  response.writeHead(200, { "Content-Type": TYPES[extname(url)], "Content-Encoding": "gzip" }).end(packed.get(url));
}).listen(0, "127.0.0.1");
await once(server, "listening");

const site = await launch();
const rows = [["Run", "Picture, ms", "Script arrived, ms", "Live, ms"]];
// Run 0 warms the browser, and has the server compress each file.
for (let run = 0; run <= 3; run++) {
  const page = await site.open("icon.svg", { init: stopwatch, viewport: { width: 390, height: 720 } });
  const session = await page.context().newCDPSession(page);
  const link = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 94_000 };
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", link);
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  await page.waitForFunction("window.firstDrawn", null, { polling: 100 });
  const times = await page.evaluate(() => {
    const arrival = (part) =>
      performance.getEntriesByType("resource").find(({ name }) => name.includes(part)).responseEnd;
    const [paint] = performance.getEntriesByName("first-contentful-paint");
    return [Math.max(paint.startTime, arrival("stills/tide")), arrival("reglab.js"), window.firstDrawn];
  });
  if (run > 0) rows.push([String(run), ...times]);
  await page.context().close();
}
printTable("From the request for the lesson, on a slow link", rows);
await site.close();
server.close();
