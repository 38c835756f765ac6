#!/bin/sh
# web.sh BROWSER [quick] runs graze in love.js: the specs on both of its builds, the ways to set a page up
# wrongly, and in Chromium the playground.
set -eu
browser=$1
sh .ci/setup 5.4 5.1 -- zip "$(echo "$browser" | sed 's/firefox/&-esr/')"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export NODE_PATH="$PWD/build/npm/node_modules"

run() { node spec/system/web/browser.js "$browser" "$work/site" "$@" >"$work/log" || { cut -c1-300 "$work/log"; exit 1; }; }

mkdir "$work/game"
cp -RL spec spec/system/web/*.lua /usr/share/lua/5.1/luassert /usr/share/lua/5.1/say "$work/game"
# These start other programs, or read the checkout's files.
ls spec/*_spec.lua spec/*/*_spec.lua | xargs grep -LE 'io\.(popen|open)' >"$work/game/specs"
[ "${2:-}" != quick ] || sed -i -n -E '/\/(bind|bump|tiled)\/|filter_spec/p' "$work/game/specs"
for flags in --compatibility ''; do
  sh web/pack.sh "$work/game" "$work/site" $flags
  run
  tail -1 "$work/log"
  grep ^saved "$work/log" | lua5.4 -e 'require("spec.system.web.saving").check(io.read())'
done

# Each of these must end in graze's own error, with Lua still sound.
cat >"$work/game/main.lua" <<'LUA'
local loaded, fault = pcall(require, "graze")
collectgarbage()
print((not loaded and fault:find("graze.wasm, from its web zip") and "PASSED" or "FAILED") .. tostring(fault))
LUA
for spoil in "sed -i /graze.js/d index.html" "rm graze.wasm" "truncate -s 9000 graze.wasm" \
  "sed -i s/seeall/seenot/ love.wasm" "sed -i s/__call/__cull/ love.wasm"; do
  sh web/pack.sh "$work/game" "$work/site" --compatibility
  (cd "$work/site" && $spoil)
  run
done

[ "$browser" = chromium ] || exit 0
rm -r "$work/game"
cp -R examples/playground "$work/game"
cat >>"$work/game/main.lua" <<'LUA'
local write = love.graphics.print
function love.graphics.print(text, x, y, ...)
  if y == 589 then print("figures " .. text) end
  return write(text, x, y, ...)
end
LUA
sh web/pack.sh "$work/game" "$work/site" --compatibility
mkdir -p build/screenshots
run build/screenshots
tail -1 "$work/log"
