#!/bin/sh
# Runs bench/move.lua in love.js, in Chromium.
set -eu
sh .ci/setup -- chromium zip
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/game"
cp -R bench spec spec/system/web/conf.lua "$work/game"
[ -z "${BUMP:-}" ] || cp "$BUMP" "$work/game/bump.lua"
cat >"$work/game/main.lua" <<'LUA'
load, dofile = loadstring, function(path) return love.filesystem.load(path)() end
function os.getenv(name) return name == "BUMP" and love.filesystem.getInfo("bump.lua") and "bump.lua" or nil end
require "bench.move"
print("PASSED")
LUA
sh web/pack.sh "$work/game" "$work/site" --compatibility
NODE_PATH=build/npm/node_modules node spec/system/web/browser.js chromium "$work/site"
