#!/usr/bin/env bash
# Rewrites every source file in the project's format. Run it through ./build.sh format.
set -euo pipefail
git ls-files -z --cached --others --exclude-standard '*.cpp' '*.h' | xargs -0 clang-format -i
prettier --log-level warn --write .
ruff format --quiet .
