// `data`: a table in a file on the page's own site.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { dropFiles, noisyTable } from "../support/tables.mjs";
import { figureIn, launch, placeIn, readoutsOf, stateOf } from "./support.mjs";

const TABLE = noisyTable(600, 8);
const element = (attributes) =>
  `<!doctype html><meta charset="utf-8"><script src="/lab/reglab.js"></script><reglab-figure ${attributes}></reglab-figure>`;

async function listening(handler) {
  const server = createServer(handler);
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Another origin, which would gladly give its file away. */
const strayed = [];
const elsewhere = await listening((request, response) => {
  strayed.push(request.url);
  response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(TABLE);
});

/** A course's site, with Reglab in /lab/. Each entry is [body, status, headers]. */
const files = {
  "/week/big.csv": [TABLE],
  "/week/moved.csv": ["", 302, { Location: "/week/big.csv" }],
  "/week/away.csv": ["", 302, { Location: `${elsewhere}/big.csv` }],
  "/week/private.csv": ["", 403],
  "/week/login.csv": ["\n<head><title>Sign in</title>", 200, { "Content-Type": "text/html" }],
  "/week/huge.csv": [TABLE, 200, { "Content-Length": 2e8 }],
  "/week/index.html": [element('name="own-data" data="big.csv" state="target=x1"')],
  "/week/strict.html": [
    element('name="own-data" data="big.csv"'),
    200,
    { "Content-Security-Policy": "connect-src 'none'" },
  ],
};
const course = await listening(async ({ url }, response) => {
  const built = () =>
    readFile(join("dist", url.replace("/lab/", ""))).then(
      (body) => [body],
      () => ["", 404],
    );
  const [body, status = 200, headers] = files[url] ?? (await built());
  const type = { html: "text/html", css: "text/css", js: "text/javascript" }[url.split(".").at(-1)] ?? "text/csv";
  response.writeHead(status, { "Content-Type": type, ...headers }).end(body);
});

const site = await launch();
const folder = mkdtempSync(join(tmpdir(), "reglab-"));
after(() => site.close().then(() => rmSync(folder, { recursive: true })));

async function open(context, address) {
  const page = await site.open(new URL(address, course).href);
  page.setDefaultTimeout(20_000);
  context.after(() => page.context().close());
  return { page, figure: await figureIn(page) };
}

async function drop(figure, text) {
  const path = join(mkdtempSync(join(folder, "file-")), "table.csv");
  writeFileSync(path, text);
  await dropFiles(figure.page(), await placeIn(figure.locator(".figure-canvas")), path);
}

const linkOf = (figure) => figure.evaluate((host) => host.link());
const press = (figure, name) => figure.getByRole("button", { name, exact: true }).click();
const notice = (figure, hasText) => figure.locator(".notice", { hasText }).waitFor();

test("a link names the file from the site's root, stays short, and tells if the file has changed", async (context) => {
  const { figure } = await open(context, "/week/index.html");
  await figure.getByText("big.csv: 600 rows, 8 features, target x1").waitFor();
  assert.ok(await figure.getByRole("button", { name: "Undo" }).isDisabled());
  const link = await linkOf(figure);
  assert.match(link, /\/lab\/embed.html#.*&data=\/week\/big.csv&fingerprint=[\da-f]{8}&/);
  assert.ok(link.length < 400);

  context.after(() => (files["/week/big.csv"] = [TABLE]));
  files["/week/big.csv"] = [TABLE.replaceAll("\n", "\r\n")];
  const other = await open(context, link);
  assert.deepEqual(await readoutsOf(other.figure), await readoutsOf(figure));
  assert.equal(await other.figure.locator(".notice").textContent(), "");
  files["/week/big.csv"] = [TABLE.replace(/\n[^,]+/, "\n0.5")];
  await other.page.reload();
  await notice(other.figure, /“big.csv” has changed/);
});

test("the address keeps the file through a change, a reload and Reset", async (context) => {
  const { page, figure } = await open(context, "/lab/embed.html#figure=own-data&data=../week/moved.csv&target=x2");
  await figure.evaluate((host) => host.set({ penalty: "l2" }));
  await page.waitForURL(/penalty=l2.*data=\/week\/moved.csv/);
  const readouts = await readoutsOf(figure);
  await page.reload();
  assert.deepEqual(await readoutsOf(await figureIn(page)), readouts);
  await press(figure, "Reset");
  await figureIn(page);
  assert.partialDeepStrictEqual(await stateOf(figure), { penalty: "l1", target: "x2" });
  assert.equal((await readoutsOf(figure)).trainingRows, 480);
});

test("a file that cannot be had is explained, and no other origin is asked", async (context) => {
  const { page, figure } = await open(context, "/lab/embed.html#figure=own-data");
  for (const [data, message] of [
    ["/week/none.csv", /was not found/],
    ["/week/private.csv", /forbids reading/],
    ["/week/login.csv", /answered with a web page/],
    ["/week/huge.csv", /larger than 100 MB/],
    ["/week/away.csv", /redirects to another site/],
    [`${elsewhere}/big.csv`, /is not on this site/],
    [`${elsewhere.replace("http:", "")}/big.csv`, /is not on this site/],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), `figure=own-data&target=x1&data=${data}`);
    await notice(figure, data.startsWith("/week") ? message : `“${data}” is not on this site`);
    assert.deepEqual(await readoutsOf(figure), {});
    await assert.rejects(
      figure.evaluate((host, values) => host.set(values), { data }),
      message,
    );
  }
  assert.deepEqual(strayed, []);
  await drop(figure, TABLE);
  await figure.getByText("Your table: 600 rows, 8 features, target x1").waitFor();
});

test("a strict host and a page on disk each say what to do", async (context) => {
  await notice((await open(context, "/week/strict.html")).figure, /connect-src 'self'/);
  const { figure } = await open(context, `file://${resolve("dist/embed.html")}#figure=overfitting&data=a.csv`);
  await notice(figure, /Open it from a web server/);
});

test("Share writes a snippet for a table that is too large for a link", async (context) => {
  const { page, figure } = await open(context, "/lab/embed.html#figure=own-data");
  await figure.evaluate((host, text) => host.set({ data: new Blob([text]), target: "x3" }), TABLE);
  await page.waitForURL(/table=left-out/);
  await notice((await open(context, page.url())).figure, /copied from the address bar/);
  await press(figure, "Share");
  await figure.getByRole("textbox", { name: "Address of the file" }).fill("/week/big.csv");
  await figure.getByRole("radio", { name: "Element" }).check();
  files["/pasted.html"] = [
    `<!doctype html><meta charset="utf-8">${await figure.getByRole("textbox", { name: "Snippet" }).inputValue()}`,
  ];
  for (const address of ["/pasted.html", await figure.getByRole("textbox", { name: "Link" }).inputValue()]) {
    const pasted = await open(context, address);
    assert.deepEqual(await readoutsOf(pasted.figure), await readoutsOf(figure));
    assert.equal(await pasted.figure.locator(".notice").textContent(), "");
  }
});

test("a teacher tries a task on a dropped table, and Reset keeps that table", async (context) => {
  const { page, figure } = await open(context, "/lab/embed.html#figure=own-data");
  await figure.evaluate((host, text) => host.set({ data: new Blob([text]), target: "x3", lambda: 1e6 }), TABLE);
  await press(figure, "Share");
  await figure.getByText("set homework").click();
  await figure.getByRole("textbox", { name: "Goal" }).fill("selected<1");
  await figure.getByText("a preset file holds no question or goal").waitFor();
  await press(figure, "Look for it");
  await figure.getByText("“/lab/table.csv” was not found").waitFor();
  await press(figure, "Try it as a student");
  await page.locator(".exercise.done").waitFor();
  await figure.evaluate((host) => host.set({ lambda: 0 }));
  await page.locator(".exercise:not(.done)").waitFor();
  await press(figure, "Reset");
  await page.locator(".exercise.done").waitFor();
  assert.equal((await stateOf(figure)).target, "x3");
});

test("a blob of the page's own is a file too, and a link holds its table", async (context) => {
  const { figure } = await open(context, "/lab/embed.html#figure=own-data");
  await figure.evaluate((host, text) => host.set({ data: URL.createObjectURL(new Blob([text])) }), noisyTable(20, 2));
  await figure.getByText("Your table: 20 rows").waitFor();
  assert.match(await linkOf(figure), /&data=&fingerprint=&table=t1/);
});

test("overfitting shows no table panel until a table is dropped on it", async (context) => {
  const { figure } = await open(context, "/lab/embed.html#figure=overfitting&degree=1");
  assert.ok(await figure.locator(".table-panel").isHidden());
  await drop(figure, TABLE);
  await figure.getByText("600 rows, y against x1").waitFor();
  await figure.getByRole("combobox", { name: "Feature" }).selectOption("x2");
  await figure.getByText("y against x2").waitFor();
  assert.match(await figure.evaluate((host) => host.toCSV()), /^x2,y\n/);
  await press(figure, "Reset");
  await figure.locator(".table-panel").waitFor({ state: "hidden" });
});

test("a question on a file's table keeps that table through its reveal", async (context) => {
  const hash =
    "figure=overfitting&data=/week/big.csv&feature=x2&ask=Well?&options=Yes|No&then=degree%3D1&answer=It is {testError}.";
  const { page, figure } = await open(context, `/lab/embed.html#${hash}`);
  await press(figure, "Yes");
  const answer = await figure
    .getByText(/It is \d/)
    .first()
    .textContent();
  assert.partialDeepStrictEqual(await stateOf(figure), { degree: 1, feature: "x2" });
  const link = await linkOf(figure);
  assert.ok(link.length < 900, link);
  await (await open(context, link)).figure.getByText(answer).first().waitFor();
  assert.deepEqual(page.problems, []);
});
