#!/usr/bin/env bash
# Times every figure through the lesson and embed.html, in Chromium.
set -euo pipefail
# shellcheck source=scripts/toolchain.sh
. scripts/toolchain.sh
system_program chromium chromium
node tests/bench/figures/start.mjs
node tests/bench/figures/opening.mjs
node tests/bench/figures/controls.mjs
node tests/bench/figures/tasks.mjs
node tests/bench/figures/reveals.mjs
node tests/bench/figures/runs.mjs
