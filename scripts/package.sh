#!/usr/bin/env bash
# Writes the files of a release into build/release/, from dist/. Run it through ./build.sh package.
set -euo pipefail
# shellcheck source=scripts/toolchain.sh
. scripts/toolchain.sh
python_tools

release=$PWD/build/release
rm -rf "$release"
mkdir -p "$release"

(cd dist && cmake -E tar cf "$release/reglab-site.zip" --format=zip -- *)
cp dist/reglab-offline.html "$release"
npm pack --silent --ignore-scripts --pack-destination "$release" >/dev/null
node web/build/notebook.ts
(cd python && "$REGLAB_TOOLCHAIN/python/bin/hatchling" build --target wheel --directory "$release" >/dev/null)
cp python/reglab-lab.ipynb "$release"
ls -1 "$release"/*
