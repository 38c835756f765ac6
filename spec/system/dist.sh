#!/bin/sh
# Uses the zips and the source rock of `make dist` from outside the checkout.
set -eu
sh .ci/setup jit -- love luarocks llvm unzip zip chromium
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
  # codesign writes 16 bytes after the load commands, which follow a header of 32.
  commands=$(llvm-objdump --macho --private-header "$binary" | awk '$1 ~ /^MH_MAGIC/ { print $7 }')
  first=$(llvm-objdump --macho --private-headers "$binary" | awk '$1 == "offset" && $2 > 0 { print $2 }' | sort -n | head -1)
  [ $((first - commands - 32)) -ge 256 ]
done

# An Android binary gives one function, takes only what LÖVE and every Android since 5 have, suits pages of
# 16 KB, and can be unwound.
unzip -q "$root/build/dist/graze-$version-android.zip" -d android
for abi in arm64-v8a armeabi-v7a; do
  binary=android/app/src/main/jniLibs/$abi/graze.core.so
  [ "$(llvm-nm -Dj --defined-only $binary)" = luaopen_graze_core ]
  llvm-nm -Dju $binary >symbols
  grep -q lua_gettop symbols
  if grep -vxE 'luaL?_[a-z]+|(__aeabi_)?mem[a-z]+[48]?|str(len|n?cmp|str)|abort|free|realloc|qsort|bsearch|snprintf|raise|ceil|floor|fmod|frexp|ldexp|remainder|__aeabi_unwind_cpp_pr[01]' symbols; then exit 1; fi
  [ "$(llvm-readelf -d $binary | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p' | xargs)" = "liblove.so libm.so libc.so" ]
  [ "$(llvm-readelf -l $binary | awk '$1 == "LOAD" { print $NF }' | sort -u)" = 0x4000 ]
  llvm-readelf -l $binary | grep -qE 'GNU_EH_FRAME|EXIDX'
  grep -qa "graze $version for Lua 501" $binary
done

# The manual's steps for the web, from the two zips alone.
rm -r game/graze/bin game/conf.lua
cp "$root/spec/system/web/conf.lua" game
echo 'require "spec.smoke" print("PASSED")' >game/main.lua
(cd game && zip -qr ../game.love .)
node "$root/build/npm/node_modules/love.js/index.js" -c -t game game.love site
unzip -q "$root/build/dist/graze-$version-web.zip" -d site
sed -i 's|</head>|<script src="graze.js"></script>&|' site/index.html
NODE_PATH="$root/build/npm/node_modules" node "$root/spec/system/web/browser.js" chromium site

unset LUA_PATH LUA_CPATH
luarocks --lua-version 5.4 --tree tree install --deps-mode=none "$root/build/dist/graze-$version-1.src.rock" >log 2>&1 ||
  { cat log; exit 1; }
eval "$(luarocks --lua-version 5.4 --tree tree path)"
LUA_PATH="$LUA_PATH;$root/?.lua" lua5.4 "$root/spec/smoke.lua"
echo "the release passed"
