#!/bin/sh
# Uses the zip and the source rock of `make dist` from outside the checkout.
set -eu
sh .ci/setup jit -- love luarocks llvm unzip
root=$PWD
version=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_DATA_HOME="$work/saves" LUA_PATH= LUA_CPATH=

cp -R "$root/spec/system/game" game
unzip -q "$root/build/dist/graze-$version-love.zip" -d game
[ "$(cd game/graze/bin && echo *)" = "Linux-arm64 Linux-x64 OSX-arm64 OSX-x64 Windows-x64" ]
GRAZE_NAME=graze love game | grep -x loaded
cp -R "$root/spec" game
cp "$root/spec/smoke.lua" game/main.lua
echo 'os.exit(0)' >>game/main.lua
love game

# No Linux binary needs more than glibc 2.17.
newest=$(readelf -V game/graze/bin/Linux-*/graze.so | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1)
[ "$(printf '%s\n' "$newest" GLIBC_2.17 | sort -V | tail -1)" = GLIBC_2.17 ]

# What a macOS binary does not bind to libSystem, the game must provide.

for binary in game/graze/bin/OSX-*/graze.so; do
  llvm-nm -m -u "$binary" >symbols
  grep -q _lua_gettop symbols
  if grep -vE 'from libSystem| _luaL?_' symbols; then exit 1; fi
done

unset LUA_PATH LUA_CPATH
luarocks --lua-version 5.4 --tree tree install --deps-mode=none "$root/build/dist/graze-$version-1.src.rock" >log 2>&1 ||
  { cat log; exit 1; }
eval "$(luarocks --lua-version 5.4 --tree tree path)"
LUA_PATH="$LUA_PATH;$root/?.lua" lua5.4 "$root/spec/smoke.lua"
echo "the release passed"
