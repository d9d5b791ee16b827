# shellcheck shell=bash
# Source this from the repository's root to use the toolchain by hand: `. scripts/env.sh`.
# Set REGLAB_TOOLCHAIN first to keep the tools somewhere other than .toolchain/.
mkdir -p "${REGLAB_TOOLCHAIN:=.toolchain}"
REGLAB_TOOLCHAIN=$(cd "$REGLAB_TOOLCHAIN" && pwd -P)
export REGLAB_TOOLCHAIN
export PATH="$REGLAB_TOOLCHAIN/env/bin:$REGLAB_TOOLCHAIN/xz/bin:$REGLAB_TOOLCHAIN/resvg/bin:$PWD/node_modules/.bin:$PATH"
export EM_BINARYEN_ROOT="$REGLAB_TOOLCHAIN/binaryen"
if [[ -d $REGLAB_TOOLCHAIN/sources/libsdl2 ]]; then
  export EMCC_LOCAL_PORTS="sdl2=$REGLAB_TOOLCHAIN/sources/libsdl2"
fi
