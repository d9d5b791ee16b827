// A released link opens whole in every later release. Each entry of frozen-links.json records what one gave when it
// was made: add entries, and never edit them.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { engine } from "./figures.mjs";

const frozen = JSON.parse(await readFile("tests/api/frozen-links.json", "utf8"));

function settled(id) {
  engine.settle(id);
  return engine.call("figure.readouts", { id });
}

function assertNear(found, expected, tolerance) {
  for (const [key, value] of Object.entries(expected)) {
    assert.ok(
      Math.abs(found[key] - value) <= tolerance * Math.max(1, Math.abs(value)),
      `${key}: ${found[key]}, not ${value}`,
    );
  }
}

const inLesson = (fragment, figure) => fragment.replace(/&figure=[^&]+/, "").replace(/&(?!end=1$)/g, `&${figure}.`);

for (const { fragment, preset, data, readouts, tolerance, atStart } of frozen) {
  const { figure, settings, notices } = engine.call("link.read", { fragment });
  for (const [kind, source] of Object.entries({
    link: { settings },
    "lesson link": {
      settings: engine.call("link.read", { fragment: inLesson(fragment, figure), lesson: true }).figures[figure],
    },
    "preset file": { preset: JSON.stringify(preset) },
    // The Share panel's snippet for the element has no version.
    ...(preset.state.table && { snippet: { settings: fragment.replace(/^v=\d&figure=[^&]+&|&end=1$/g, "") } }),
  })) {
    if (kind === "lesson link" && atStart) continue; // Training once more would show nothing new.
    test(`a frozen ${kind} of ${figure} opens unchanged`, () => {
      const id = engine.call("figure.open", { name: figure });
      assert.deepEqual([...notices, ...engine.call("figure.load", { id, ...source }).notices], []);
      assertNear(settled(id), readouts, tolerance);
      const state = engine.call("figure.state", { id });
      // Migration may put quotes around a word, to keep it from matching other spellings.
      state.missing &&= state.missing.replaceAll('"', "");
      assert.partialDeepStrictEqual(state, preset.state);
      assert.equal(createHash("sha256").update(engine.call("figure.csv", { id })).digest("hex"), data);
      // Before the first step, a network's readouts depend on its starting weights alone.
      if (atStart) engine.call("figure.set", { id, values: { step: 0 } });
      if (atStart) assertNear(settled(id), atStart, 1e-6);
      engine.call("figure.close", { id });
    });
  }
}
