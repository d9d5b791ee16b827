#!/usr/bin/env bash
# Training speed beside TensorFlow.js, ConvNetJS and PyTorch.
set -euo pipefail
# shellcheck source=scripts/toolchain.sh
. scripts/toolchain.sh
cmake --build --preset wasm --target linear_ceiling >/dev/null
npm_packages tests/bench
pytorch_tools
node tests/bench/network/training.mjs "$REGLAB_TOOLCHAIN/pytorch/bin/python"
node tests/bench/network/lesson.mjs
bash tests/bench/network/augmentation.sh
