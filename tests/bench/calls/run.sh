#!/usr/bin/env bash
# Times each call of the JavaScript API on a small and a large input.
set -euo pipefail
node tests/bench/calls/calls.mjs
