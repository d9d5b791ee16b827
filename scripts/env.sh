# shellcheck shell=bash
# Source this from the repository's root to use the toolchain by hand: `. scripts/env.sh`.
mkdir -p .toolchain
REGLAB_TOOLCHAIN=$(cd .toolchain && pwd -P)
export REGLAB_TOOLCHAIN
export PATH="$REGLAB_TOOLCHAIN/env/bin:$PWD/node_modules/.bin:$PATH"
export EM_BINARYEN_ROOT="$REGLAB_TOOLCHAIN/binaryen"
if [[ -d $REGLAB_TOOLCHAIN/sources/libsdl2 ]]; then
  export EMCC_LOCAL_PORTS="sdl2=$REGLAB_TOOLCHAIN/sources/libsdl2"
fi
