#!/usr/bin/env bash
# Times the marking of 300 links.
set -euo pipefail
node tests/bench/homework/marking.mjs
