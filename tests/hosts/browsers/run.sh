#!/usr/bin/env bash
# The lesson in Chromium, Firefox and WebKit. Leaves screenshots in build/browsers/.
set -euo pipefail
# shellcheck source=scripts/toolchain.sh
. scripts/toolchain.sh

system_program firefox-esr firefox-esr
system_program WebKitWebDriver webkit2gtk-driver
system_program xvfb-run xvfb xauth
npm_packages tests/hosts/browsers
xvfb-run --auto-servernum --server-args='-screen 0 1400x1200x24' node --test tests/hosts/browsers/browsers.test.mjs
