# shellcheck shell=bash
# Installers. Each does nothing when what it installs is already there. Source from the repository's root.
# shellcheck source=scripts/env.sh
. scripts/env.sh

SDL_VERSION=2.32.4
PYTORCH=(python=3.12.15 'pytorch=2.13.0=cpu_generic*' 'libblas=3.11.0=*openblas' numpy=2.5.4)

fail() {
  echo "$*" >&2
  exit 1
}

# conda_prefix NAME PACKAGE...: keeps exactly these conda-forge packages in .toolchain/NAME.
conda_prefix() {
  local prefix="$REGLAB_TOOLCHAIN/$1"
  shift
  [[ -f $prefix/.packages && $(<"$prefix/.packages") == "$*" ]] && return
  command -v micromamba >/dev/null ||
    fail "Reglab gets its tools through micromamba. Install it and run this again: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
  echo "Installing $*"
  rm -rf "$prefix"
  micromamba create --quiet --yes --root-prefix "$REGLAB_TOOLCHAIN/mamba" --prefix "$prefix" \
    --override-channels --channel conda-forge "$@"
  echo "$*" >"$prefix/.packages"
}

# npm_packages FOLDER: keeps FOLDER/node_modules in step with its lock file.
npm_packages() {
  cmp -s "$1/package-lock.json" "$1/node_modules/.installed" && return
  # Under `prepare` the outer npm's settings are inherited, and without --ignore-scripts this would call itself.
  npm ci --prefix "$1" --ignore-scripts --include=dev --no-dry-run --no-global --no-audit --no-fund
  cp "$1/package-lock.json" "$1/node_modules/.installed"
}

# system_program PROGRAM PACKAGE...: makes sure that PROGRAM is on the PATH, from these Debian packages.
system_program() {
  local program=$1
  shift
  command -v "$program" >/dev/null && return
  if [[ $EUID != 0 ]] || ! command -v apt-get >/dev/null; then
    fail "This needs $program on the PATH. On Debian: sudo apt-get install $*"
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@"
}

# Unpacks SDL2, Dear ImGui and GoogleTest from the machine's Debian mirror, leaving the system's apt state alone.
# What the mirror lacks, upstream_sdl and CMake's FetchContent take from upstream.
debian_sources() {
  local sources="$REGLAB_TOOLCHAIN/sources" mirror scratch name version checksum
  [[ -d $sources/libsdl2 && -d $sources/imgui && -d $sources/googletest ]] && return
  command -v apt-get >/dev/null || return 0
  # shellcheck disable=SC2016 # apt expands these names itself.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$') || return 0
  scratch=$(mktemp -d)
  mkdir -p "$scratch"/{lists/partial,cache,parts} "$sources"
  printf 'deb-src %s %s main\n' "$mirror" trixie "$mirror" forky >"$scratch/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$scratch/sources.list" -o "Dir::Etc::sourceparts=$scratch/parts"
    -o "Dir::State::lists=$scratch/lists" -o "Dir::Cache=$scratch/cache" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update || echo "The Debian mirror did not list every suite."
  while read -r name version checksum; do
    [[ -d $sources/$name ]] && continue
    if ! (cd "$scratch" && "${apt[@]}" source --download-only "$name=$version"); then
      echo "The Debian mirror lacks $name $version, so it will come from upstream."
      continue
    fi
    local tarball=("$scratch/${name}_"*.orig.tar.?z)
    echo "$checksum  ${tarball[0]}" | sha256sum --check --quiet
    mkdir "$scratch/$name"
    tar --extract --file "${tarball[0]}" --directory "$scratch/$name" --strip-components 1
    find "$scratch/$name" -xtype l -delete # Emscripten cannot copy a port that has dangling links.
    mv "$scratch/$name" "$sources/$name"
  done <<SOURCES
libsdl2 $SDL_VERSION+dfsg-1 d364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277
imgui 1.92.2b+ds-1 e7bd201d56b5ee90d24d5dac85e5c12f98bdb95410252a62d27b7f89e4566d48
googletest 1.16.0-1 2f54382b5d13d6cd0be2afc524f1e510d37f8ba78c2d439c5bea64ef37e30d01
SOURCES
  rm -rf "$scratch"
}

# Emscripten's own port would fetch another version.
upstream_sdl() {
  local folder="$REGLAB_TOOLCHAIN/sources/libsdl2"
  [[ -d $folder ]] ||
    git clone --quiet --depth 1 --branch "release-$SDL_VERSION" https://github.com/libsdl-org/SDL.git "$folder"
}

build_tools() {
  [[ $(uname -sm) != "Linux aarch64" ]] ||
    fail "Reglab cannot be built on Linux for Arm, for which conda-forge has no Emscripten. Use a release's files."
  conda_prefix env emscripten=4.0.9 clangxx=21.1.8 cmake=4.4.4 ninja=1.13.2 nodejs=26.10.0 \
    eigen=5.0.1 nlohmann_json=3.12.0 fast_float=8.1.0
  # The Emscripten package pins a Binaryen too old for its own optimised links.
  conda_prefix binaryen binaryen=121
  conda_prefix xz xz=5.8.3
  conda_prefix resvg resvg=0.47.0
  debian_sources
  upstream_sdl
  . scripts/env.sh
  npm_packages .
}

lint_tools() {
  conda_prefix lint clang-tools=22.1.0 shellcheck=0.11.0 ruff=0.16.9
  python_tools
  PATH="$REGLAB_TOOLCHAIN/lint/bin:$PATH"
}

# Builds the Python package, and checks its types.
python_tools() {
  conda_prefix python python=3.11.17 hatchling=1.32.4 mypy=2.3.0 anywidget=0.11.0
}

# The networks' reference and benchmark peer: PyTorch on the CPU, with OpenBLAS.
pytorch_tools() {
  conda_prefix pytorch "${PYTORCH[@]}"
}

# scikit-learn and glmnet, on OpenBLAS. Puts their `python` and `Rscript` first on the PATH.
linear_peers() {
  conda_prefix linear-peers python=3.13.16 scikit-learn=1.9.1 numpy=2.5.4 r-base=4.4.3 r-glmnet=5.0 r-jsonlite=2.0.0 \
    'libblas=3.11.0=*openblas'
  PATH="$REGLAB_TOOLCHAIN/linear-peers/bin:$PATH"
}
