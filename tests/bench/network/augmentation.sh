#!/usr/bin/env bash
# The augmented twins beside PyTorch. After a build, it can be run alone from the repository's root.
set -euo pipefail
# shellcheck source=scripts/toolchain.sh
. scripts/toolchain.sh
pytorch_tools
node tests/bench/network/augmentation.mjs "$REGLAB_TOOLCHAIN/pytorch/bin/python"
