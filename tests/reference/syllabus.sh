#!/usr/bin/env bash
# Rewrites syllabus.json from numpy, scipy and scikit-learn.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=scripts/toolchain.sh
. scripts/toolchain.sh
linear_peers
python -B tests/reference/syllabus.py
