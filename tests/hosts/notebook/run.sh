#!/usr/bin/env bash
# Installs the Python wheel outside the checkout, and uses it and the lab notebook in a live JupyterLab.
set -euo pipefail
# shellcheck source=scripts/toolchain.sh
. scripts/toolchain.sh

conda_prefix notebook "${PYTORCH[@]}" jupyterlab=4.6.4 ipykernel=7.4.0 anywidget=0.11.0 pandas=3.0.6 scikit-learn=1.9.1 \
  pip=26.2.1
bash scripts/package.sh
node --test tests/hosts/notebook/notebook.test.mjs
