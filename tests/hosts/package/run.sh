#!/usr/bin/env bash
# Packs the npm package and uses it from outside the checkout, and checks the workflow that publishes dist/.
set -euo pipefail
# shellcheck source=scripts/toolchain.sh
. scripts/toolchain.sh

conda_prefix actionlint actionlint=1.7.12
"$REGLAB_TOOLCHAIN/actionlint/bin/actionlint" .github/workflows/*.yml
node --test tests/hosts/package/package.test.mjs
