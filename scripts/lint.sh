#!/usr/bin/env bash
# Runs the linters and the type checker; given C++ files, checks only those. Run it through ./build.sh lint.
set -euo pipefail

files() {
  git ls-files --cached --others --exclude-standard "$@"
}

# The linter's own Clang reads the Emscripten build's commands, so that it sees every layer.
check_cpp() {
  cmake --preset wasm >/dev/null
  cmake --build --preset wasm --target generated
  embuilder build sdl2 2>/dev/null
  local sysroot
  sysroot="$(em-config CACHE)/sysroot"
  clang-format --dry-run --Werror "$@"
  mkdir -p build/lint
  sed 's/--use-port=sdl2//g' build/wasm/compile_commands.json >build/lint/compile_commands.json
  printf '%s\n' "$@" | { grep '\.cpp$' || true; } | xargs -r -P "$(getconf _NPROCESSORS_ONLN)" -n 1 \
    clang-tidy --quiet -p build/lint \
    --extra-arg={--target=wasm32-unknown-emscripten,"--sysroot=$sysroot",-D__SSE__,-D__SSE2__,-Qunused-arguments} \
    --extra-arg={"-isystem$sysroot/include/c++/v1","-isystem$sysroot/include/compat","-isystem$sysroot/include/SDL2"} \
    --extra-arg="-resource-dir=$(emcc -print-resource-dir)" --removed-arg=-msse2
}

if (($#)); then
  check_cpp "$@"
  exit
fi

prettier --log-level warn --check .
eslint .
tsc
files '*.sh' .ci/run | xargs shellcheck --external-sources
ruff check --quiet .
ruff format --quiet --check .
(cd python && "$REGLAB_TOOLCHAIN/python/bin/mypy" --no-error-summary --cache-dir ../build/mypy reglab)
mapfile -t sources < <(files '*.cpp' '*.h')
check_cpp "${sources[@]}"
echo "Lint passed."
