#!/usr/bin/env bash
# The own-data figure in Chromium: from a dropped file to the drawn curve, and the longest task in that and what follows.
set -euo pipefail
# shellcheck source=scripts/toolchain.sh
. scripts/toolchain.sh
system_program chromium chromium
node tests/bench/tables/drop.mjs
echo
node tests/bench/tables/tasks.mjs
