#!/usr/bin/env bash
# Fits, paths and cross-validation beside scikit-learn and glmnet. Any arguments pick the rows whose names contain one:
# `logistic` picks the whole of the last table, and nothing else.
set -euo pipefail
# shellcheck source=scripts/toolchain.sh
. scripts/toolchain.sh
cmake --build --preset wasm --target linear_ceiling >/dev/null
linear_peers
export OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 PYTHONPATH=tests/reference/linear
python -B tests/bench/linear/compare.py "$@"
echo
python -B tests/bench/linear/logistic.py "$@"
