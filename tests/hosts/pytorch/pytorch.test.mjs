// PyTorch draws its own weights and masks, so a script's errors can only be near its figure's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { outcome } from "../../api/figures.mjs";
import { exported, ONE_THREAD } from "../../support/pytorch.mjs";

// Each tolerance is less than the regulariser's effect, so a script that left it out would fail.
const cases = [
  ["twin-networks", "", 0.04],
  ["twin-networks", "method=l1", 0.04],
  ["twin-networks", "method=l2&lambda=0&schedule=100,0.5,0.003", 0.04],
  ["twin-networks", "method=early", 0.04],
  ["ensemble", "rate=0&schedule=500,0.5", 0.02],
  ["digits", "count=500", 0.03],
  ["augmentation", "count=500&shift=0&rotation=0&schedule=100,1.5,12", 0.025],
];

const files = cases.map(([name, settings]) => exported(name, settings));
const paths = files.map(({ folder }) => join(folder, "script.py"));
files.forEach(({ script }, index) => writeFileSync(paths[index], script));
const runner = `${import.meta.dirname}/run_scripts.py`;
const printed = JSON.parse(execFileSync("python", ["-W", "error::UserWarning", runner, ...paths], { env: ONE_THREAD }));
for (const { folder } of files) rmSync(folder, { recursive: true });

cases.forEach(([name, settings, tolerance], index) => {
  test(`the script of ${name} gives the figure's errors at ${settings || "its defaults"}`, (t) => {
    const [plain, regularized] = printed[index].match(/(?<=: )[\d.]+$/gm).map(Number);
    const figure = outcome(name, `${settings}&step=${outcome(name, "").finalStep}`);
    t.diagnostic(`PyTorch ${plain}, ${regularized}; figure ${figure.plainTestError}, ${figure.regularizedTestError}`);
    assert.ok(Math.abs(plain - figure.plainTestError) < tolerance);
    assert.ok(Math.abs(regularized - figure.regularizedTestError) < tolerance);
    assert.ok(Math.abs(plain - figure.regularizedTestError) > tolerance);
    assert.ok(files[index].script.split("\n").length < 90);
  });
});

test("a script with dropout uses nn.Dropout, and switches it off to test", () => {
  assert.match(files[0].script, /nn\.Dropout\(rate\)[^]*def test_error\(model\):\n {4}model\.eval\(\)/);
});
