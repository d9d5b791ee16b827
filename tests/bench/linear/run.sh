#!/usr/bin/env bash
# Fits, paths and cross-validation beside scikit-learn and glmnet. Any arguments pick the rows whose names contain one.
set -euo pipefail
# shellcheck source=scripts/toolchain.sh
. scripts/toolchain.sh
cmake --build --preset wasm --target linear_ceiling >/dev/null
linear_peers
OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 PYTHONPATH=tests/reference/linear python -B tests/bench/linear/compare.py "$@"
