#!/usr/bin/env bash
# Rewrites network.json from PyTorch.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=scripts/toolchain.sh
. scripts/toolchain.sh
pytorch_tools
"$REGLAB_TOOLCHAIN/pytorch/bin/python" -B tests/reference/network.py
