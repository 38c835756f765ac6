#!/bin/sh
# Installs the committed tree by each LuaRocks route, and runs the README's first example on it.
set -eu
version=$1
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
git clone -q "$root" graze
awk '/^```lua/ { inside = 1; next } inside && /^```/ { exit } inside' graze/README.md >example.lua
sed "s|git+file://\.|git+file://$work/graze|" graze/rockspec/graze-scm-1.rockspec >graze-scm-1.rockspec

install_by() {
  route=$1
  shift
  luarocks --lua-version "$version" --tree "$work/$route" "$@" --deps-mode=none >"$work/log" 2>&1 ||
    { cat "$work/log"; exit 1; }
  (
    cd /
    eval "$(luarocks --lua-version "$version" --tree "$work/$route" path)"
    "lua$version" "$work/example.lua" >"$work/log"
    grep -q hit "$work/log"
    LUA_PATH="$LUA_PATH;$root/?.lua" "lua$version" "$root/spec/smoke.lua"
  )
  exports=$(nm -D --defined-only "$work/$route/lib/lua/$version/graze/core.so" | awk '{ print $3 }')
  [ "$exports" = luaopen_graze_core ] || { echo "the module exports $exports"; exit 1; }
}

install_by url build graze-scm-1.rockspec
luarocks --lua-version "$version" pack graze-scm-1.rockspec >/dev/null
install_by rock install graze-scm-1.src.rock
cd graze
install_by checkout make
