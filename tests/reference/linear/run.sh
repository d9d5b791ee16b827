#!/usr/bin/env bash
# Remakes fixtures.json and logistic.json from scikit-learn and glmnet. Run it from the repository's root.
set -euo pipefail
# shellcheck source=scripts/toolchain.sh
. scripts/toolchain.sh
linear_peers
python -B tests/reference/linear/fixtures.py
python -B tests/reference/linear/logistic.py
