import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, globSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { colorsIn, launch, stateOf } from "../../browser/support.mjs";
import { startJupyterLab } from "../jupyterlab.mjs";
import { until } from "../until.mjs";

const site = await launch();
after(site.close);

/** Installs the wheel in a new folder, has `write` put test.ipynb there, and runs all its cells with no network. */
async function runNotebook(t, write) {
  const folder = mkdtempSync(join(tmpdir(), "reglab-notebook-"));
  const pip = ["-m", "pip", "install", "--quiet", "--user", "--no-index", "--root-user-action=ignore"];
  execFileSync(
    join(process.env.REGLAB_TOOLCHAIN, "notebook/bin/python"),
    [...pip, ...globSync("build/release/*.whl")],
    {
      env: { ...process.env, PYTHONUSERBASE: folder },
    },
  );
  write(join(folder, "test.ipynb"));
  const address = await startJupyterLab(t, "notebook", folder, "test.ipynb");
  const context = await site.browser.newContext({ viewport: { width: 1280, height: 2400 } });
  const unexpected = [];
  await context.route(
    ({ origin, pathname }) => origin !== new URL(address).origin || /\/reglab[-.]/.test(pathname),
    (route) => (unexpected.push(route.request().url()), route.abort()),
  );
  const page = await context.newPage();
  page.on("pageerror", ({ message }) => unexpected.push(message));
  t.after(async () => {
    await context.close();
    rmSync(folder, { recursive: true });
    assert.deepEqual(unexpected, []);
  });
  page.setDefaultTimeout(120_000);
  await page.goto(address);
  await page.getByText("| Idle").waitFor();
  await page.getByRole("menuitem", { name: "Run", exact: true }).click();
  await page.getByRole("menuitem", { name: "Run All Cells", exact: true }).click();
  return page;
}

/** The text of the output that starts with `mark`. A traceback fails the test at once. */
async function printed(page, mark) {
  const output = page.locator(".jp-OutputArea-output pre").filter({ hasText: new RegExp(`${mark}|Traceback`) });
  const text = await output.first().textContent();
  assert.doesNotMatch(text, /Traceback/);
  return text;
}

let runs = 0;

/** Types an expression into the last cell, and returns its value. */
async function evaluate(page, expression) {
  const mark = `Result ${++runs}:`;
  await page.locator(".jp-CodeCell .cm-content").last().fill(`print("${mark}", json.dumps(${expression}))`);
  await page.keyboard.press("Control+Enter");
  return JSON.parse((await printed(page, mark)).slice(mark.length));
}

const CELLS = [
  `import json, numpy, pandas, reglab
def failure(action):
    try:
        action()
    except (TypeError, ValueError) as error:
        return str(error)
sums = reglab.show("l1-vs-l2", penalty="l1", lambda_=numpy.float32(0.25), points=numpy.array([[-1, 0], [0, 1], [0, 1], [1, 4]]))`,
  `frame = pandas.DataFrame({"dose": [-1, 1, -1, 1], "<b>effect</b>, %": [-1, 3, -1, 3]})
own = reglab.show("own-data", data=frame, target="<b>effect</b>, %", family="gaussian", penalty="l1", lambda_=1, heldOut=0)`,
  `reglab.show("digits", hide=["toolbar", "controls"], ask="Which <i>wins</i>?", options=["a|b", "c"])`,
  `print("Loss:", sums.readouts["loss"])`,
  "",
];

test("three figures draw with no network, keep in step with Python both ways, and survive a reload", async (t) => {
  const cell = (source) => ({ cell_type: "code", metadata: {}, execution_count: null, outputs: [], source });
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3", language: "python" } };
  const notebook = { cells: CELLS.map(cell), metadata, nbformat: 4, nbformat_minor: 4 };
  const page = await runNotebook(t, (path) => writeFileSync(path, JSON.stringify(notebook)));
  const figure = (name) => page.locator(`reglab-figure[name="${name}"]`);
  const assertDrawn = async () => {
    for (const name of ["l1-vs-l2", "own-data", "digits"]) {
      await figure(name).scrollIntoViewIfNeeded();
      await figure(name).locator(".live").waitFor();
      assert.ok((await colorsIn(figure(name))) > 50, name);
    }
  };

  // The points lie on 1 + 2x + x², so w₁ = 2 − λ and w₂ = 1 − 2λ: the error is 3/32 and the penalty 9/16.
  assert.ok(Math.abs((await printed(page, "Loss:")).slice(5) - 0.65625) < 1e-12);
  await assertDrawn();
  assert.equal(await page.locator("reglab-figure").count(), 3, "A cell that ends in show() draws once");
  await figure("digits").getByText("Which <i>wins</i>?").waitFor();
  await figure("digits").getByRole("button", { name: "a|b", exact: true }).waitFor();
  assert.equal(await figure("own-data").getByRole("button", { name: "Copy link" }).count(), 0);
  // The slope is 2 and L1 takes λ/2 off it.
  assert.ok(Math.abs((await evaluate(page, 'own.readouts["error"]')) - 0.25) < 1e-12);

  // From Python to the page. Ridge halves that slope at λ = 1.
  const error = await evaluate(page, 'own.set(penalty="l2") or own.readouts["error"]');
  assert.ok(Math.abs(error - 1) < 1e-12, error);
  assert.equal((await stateOf(figure("own-data"))).penalty, "l2");

  // Reset returns to what Python first showed, table and all.
  await figure("own-data").getByRole("button", { name: "Reset" }).click();
  await until(async () => assert.ok(Math.abs((await evaluate(page, 'own.readouts["error"]')) - 0.25) < 1e-12));
  await evaluate(page, 'own.set(penalty="l2") or own.state');

  // From the page to Python, by a key that JupyterLab would take for itself.
  await figure("l1-vs-l2").getByRole("slider", { name: "Strength λ" }).press("ArrowUp");
  const { lambda } = await stateOf(figure("l1-vs-l2"));
  assert.ok(lambda > 0.25);
  await until(async () => assert.equal(await evaluate(page, 'sums.state["lambda"]'), lambda));

  for (const [action, message] of [
    ['reglab.show("lasso")', /no figure called 'lasso'.*l1-vs-l2/],
    ["sums.set(alpha=1)", /no 'alpha'.*lambda/],
    ['reglab.show("path", data=frame)', /takes no data/],
    ['sums.set(penalty="l3") or sums.state', /penalty.*l3/],
  ]) {
    assert.match(await evaluate(page, `failure(lambda: ${action})`), message);
  }
  assert.equal(await evaluate(page, 'sums.state["penalty"]'), "l1");

  await page.keyboard.press("Control+s");
  await page.locator(".lm-TabBar-tab.jp-mod-dirty").waitFor({ state: "detached" });
  await page.reload();
  await assertDrawn();
  await until(async () => assert.equal((await stateOf(figure("l1-vs-l2"))).lambda, lambda));
  assert.ok(Math.abs((await evaluate(page, 'own.readouts["error"]')) - 1) < 1e-12);
  assert.ok(Math.abs((await evaluate(page, 'own.set(lambda_=3) or own.readouts["error"]')) - 2.25) < 1e-12);
});

test("the lab notebook runs, and scikit-learn and PyTorch agree with its figure", async (t) => {
  const page = await runNotebook(t, (path) => copyFileSync("build/release/reglab-lab.ipynb", path));
  await page.locator(".jp-Cell").nth(9).scrollIntoViewIfNeeded();
  const text = (await printed(page, "in PyTorch")) + (await printed(page, "in scikit-learn"));
  const pairs = [...text.matchAll(/([\d.]+) in the figure, ([\d.]+) in/g)];
  assert.equal(pairs.length, 3, text);
  for (const [, ours, theirs] of pairs) assert.equal(ours, theirs);
  const [penalized, plain] = (await printed(page, "Test error")).match(/(?<=Test error.*: )\d+/g).map(Number);
  assert.ok(penalized < plain, "The penalty is worth having");
});
