// A task from end to end: the teacher sets it, a student does it, and the teacher marks it.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { violations } from "./axe.mjs";
import { click, figureIn, launch, openFor, stateOf } from "./support.mjs";

const site = await launch();
after(site.close);

/** FNV-1a of "foobar", as its authors publish it. */
const FOOBAR = 0xbf9cf968;
const permissions = ["clipboard-read", "clipboard-write"];
const button = (page, name) => page.getByRole("button", { name, exact: true });
const says = (page, text) => page.locator(".verdict").filter({ hasText: text }).waitFor();

async function type(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

test("a student keeps their ID and work through Undo, Reset, reload and Back, and their link passes", async (t) => {
  const task = "embed.html#figure=overfitting&degree=1&hide=noise&ask=Fit%20it.&goal=error%3C0.15&personal=true";
  const page = await openFor(t, site, task, { permissions });
  const figure = await figureIn(page);
  const work = async () => (({ seed, degree }) => [seed, degree])(await stateOf(await figureIn(page)));
  const setDegree = (value) => page.getByRole("slider", { name: "Degree" }).fill(String(value));
  await says(page, "Type your ID");
  await setDegree(2);
  await type(page.getByLabel("Your student ID"), " Foo Bar ");
  await says(page, "Not yet.");
  await button(page, "Undo").click();
  assert.deepEqual(await work(), [FOOBAR, 1]);
  assert.equal(await button(page, "New data").count(), 0);
  await click(figure.locator("canvas").first(), 0.2);
  assert.deepEqual((await stateOf(figure)).points, []);

  await setDegree(7);
  await page.getByRole("status").filter({ hasText: "Done." }).waitFor();
  await button(page, "Reset").click();
  assert.deepEqual(await work(), [FOOBAR, 1]);
  await button(page, "Undo").click();
  await page.waitForURL(/degree=7.*student=Foo%20Bar/);
  await page.reload();
  await says(page, "Done.");
  await page.evaluate(() => (location.hash = "figure=overfitting&seed=3"));
  await page.locator(".verdict").waitFor({ state: "detached" });
  assert.deepEqual(await work(), [3, 12]);
  await page.goBack();
  await says(page, "Done.");
  assert.deepEqual(await work(), [FOOBAR, 7]);
  assert.equal(await page.getByLabel("Your student ID").inputValue(), "Foo Bar");

  await button(page, "Hand in").click();
  await page.getByText("Your link is copied").waitFor();
  const marks = await page.evaluate(
    async (task) => (await Reglab.load()).mark({ task, links: [await navigator.clipboard.readText()] }),
    task,
  );
  assert.deepEqual(
    marks.map(({ student, passed }) => [student, passed]),
    [["Foo Bar", true]],
  );
});

test("a teacher sets a goal, is warned of one out of reach, tries it, and finds the marking page", async (t) => {
  const page = await openFor(t, site, "embed.html#figure=l1-vs-l2&lambda=0");
  const figure = await figureIn(page);
  await button(page, "Share").click();
  await page.getByText("set homework").click();
  const goal = page.getByRole("textbox", { name: "Goal" });
  await goal.fill("w3=0");
  await page.getByText("“w3” in goal is not a readout").waitFor();
  await goal.fill("error<0");
  await page.getByText("found no way to this goal").waitFor();
  await goal.fill("w2=0");
  await page.getByLabel("Each student gets their own data").check();
  await page.getByText("reached this goal for all 20").waitFor();
  const link = () => page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  const [task, before] = [await link(), await stateOf(figure)];
  assert.match(task, /hide=[^&]*noise.*goal=w2%3D0&personal=true/);

  await button(page, "Try it as a student").click();
  await type(page.getByLabel("Your student ID"), "foobar");
  await says(page, "Not yet.");
  await figure.evaluate((element) => element.set({ lambda: 9 }));
  await says(page, "Done.");
  assert.equal(await link(), task);
  assert.deepEqual(await violations(page), []);
  await button(page, "Stop trying").first().click();
  assert.deepEqual([await link(), await stateOf(figure)], [task, before]);

  await page.goto(await page.getByRole("link", { name: "Open the marking page" }).getAttribute("href"));
  await page.getByText("The goal is w2=0.").waitFor();
});

test("mark.html, from a disk, marks an export, keeps its text as text, and saves it", async (t) => {
  const page = await openFor(t, site, pathToFileURL(resolve("dist/mark.html")).href);
  const link = (rest) => `https://example.org/embed.html#figure=path&${rest}`;
  const rows = [
    "name,answer",
    `<img src=x onerror=alert(1)>,<p>${link("amp;lambda=35&amp;student=a1")}</p>`,
    `=1+1,${link("lambda=1&student=%3Cb%3Eb2")}`,
    `Cy,${link("lambda=35&student=A1")}`,
    `Di,${link("lambda=oops")}`,
    "Ed,",
  ];
  await page
    .locator("#file")
    .setInputFiles({ name: "week3.csv", mimeType: "text/csv", buffer: Buffer.from(rows.join("\n")) });
  await page.getByText("Paste the task’s link").waitFor();
  await page.getByLabel("Task link").fill(link("lambda=100&goal=selected%3D3"));
  await page.getByRole("heading", { name: "2 of 4 passed" }).waitFor();
  assert.deepEqual(await page.locator("tbody .mark").allTextContents(), [
    "Passed",
    "Not passed",
    "Passed",
    "Unreadable",
    "Unreadable",
  ]);
  assert.equal(await page.locator("tbody :is(img, b)").count(), 0);
  assert.match(await page.locator("#picture svg").textContent(), /Features kept/);
  await page.getByText("Duplicates").click();
  assert.deepEqual(await page.locator("tbody .flag").allTextContents(), [
    "Row 4 has the same ID.",
    "Row 2 has the same ID.",
  ]);

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save CSV with marks").click()]);
  const saved = (await readFile(await download.path(), "utf8")).trimEnd().split("\n");
  assert.deepEqual(
    saved.map((line) => line.split(",").at(-1)),
    ["Reglab mark", "1", "0", "1", "0", ""],
  );
  assert.ok(saved[2].startsWith(`"'=1+1",`));
});

test("a task on the site's own file is done, and marked on the host and on a disk", async (t) => {
  const csv = `x,y\n${Array.from({ length: 40 }, (_, row) => `${(row * 7) % 41},${((row * 7) % 41) ** 2 + (row % 5)}`).join("\n")}`;
  const page = await openFor(t, site, "about:blank", { permissions });
  await page.route("**/curve.csv", (route) => route.fulfill({ contentType: "text/csv", body: csv }));
  const task = `${site.origin}/embed.html#figure=overfitting&data=curve.csv&degree=1&goal=testError%3C50&personal=true`;
  await page.goto(task);
  await type(page.getByLabel("Your student ID"), "foobar");
  await says(page, "must be below");
  await button(page, "Reset").click();
  await page.getByRole("slider", { name: "Degree" }).fill("2");
  await says(page, "Done.");
  await button(page, "Hand in").click();
  await page.getByText("Your link is copied").waitFor();
  const handed = await page.getByLabel("Your link").inputValue();

  for (const address of [`${site.origin}/mark.html`, pathToFileURL(resolve("dist/mark.html")).href]) {
    await page.goto(address);
    await page.getByLabel("Task link").fill(task);
    await page.getByLabel("Or paste links").fill(handed);
    if (address.startsWith("file:")) {
      await page.getByText("cannot be fetched from here").waitFor();
      await page
        .getByLabel("The task’s table")
        .setInputFiles({ name: "curve.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
    }
    await page.getByRole("heading", { name: "1 of 1 passed" }).waitFor();
    if (!address.startsWith("file:")) assert.deepEqual(await violations(page), []);
  }
});
