import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

for (const [file, kilobytes] of Object.entries({ "reglab.js": 620, "index.html": 54 })) {
  test(`${file} is under ${kilobytes} KB gzipped`, () => {
    const size = gzipSync(readFileSync(`dist/${file}`)).length / 1000;
    assert.ok(size < kilobytes, `It is ${size} KB`);
  });
}
