#!/usr/bin/env bash
# Runs the PyTorch scripts that the twin figures export, and compares their test errors with the screen's.
set -euo pipefail
# shellcheck source=scripts/toolchain.sh
. scripts/toolchain.sh
pytorch_tools
PATH="$REGLAB_TOOLCHAIN/pytorch/bin:$PATH" node --test tests/hosts/pytorch/*.test.mjs
