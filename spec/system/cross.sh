#!/bin/sh
# Builds graze for other systems, and checks the golden hash there under Wine, qemu and node. The
# interpreters come from Debian's sources. The LÖVE binaries are left in build/love/graze.
set -eu
sh .ci/setup 5.4 jit -- clang gcc-mingw-w64-x86-64 wine wine64 qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
  gcc-i686-linux-gnu libc6-dev-i386-cross gcc-arm-linux-gnueabihf libc6-dev-armhf-cross emscripten unzip
cross=$PWD/build/cross
mingw=x86_64-w64-mingw32-
arm=aarch64-linux-gnu-

if [ ! -f "$cross/ready" ]; then (
  rm -rf "$cross"
  sh tools/debian_source.sh lua5.4 "$cross/lua"
  sh tools/debian_source.sh luajit "$cross/jit"
  cd "$cross/lua/src"
  library=$(ls ./*.c | grep -vE '/luac?\.c')
  ${mingw}gcc -O2 -shared -DLUA_BUILD_AS_DLL -o lua54.dll $library
  ${mingw}gcc -O2 -o lua.exe lua.c lua54.dll
  ${arm}gcc -O2 -DLUA_USE_LINUX -Wl,-E -o lua-arm lua.c $library -lm
  make -C ../../jit/src HOST_CC=gcc CROSS=$mingw TARGET_SYS=Windows
  touch "$cross/ready"
); fi

export WINEPREFIX="$cross/wine" WINEDEBUG=-all LANG=C.UTF-8
lua=$cross/lua/src
jit=$cross/jit/src
windows="BUILD=build/windows CC=${mingw}gcc"
make smoke $windows LUA_CFLAGS="-I$lua" LDLIBS="$lua/lua54.dll" LUA="wine $lua/lua.exe"
make smoke love-binary $windows LUA_VERSION=jit LUA_CFLAGS="-I$jit" LDLIBS="$jit/lua51.dll" LUA="wine $jit/luajit.exe"
make dist
rm -rf "$cross/José" "$cross/zip"
unzip -q build/dist/graze-*-love.zip -d "$cross/zip"
cp -R "$cross/zip" "$cross/José"
wine "$jit/luajit.exe" spec/system/windows_loader.lua

make smoke BUILD=build/aarch64 CC=${arm}gcc LUA_CFLAGS="-I$lua" LUA="qemu-aarch64 -L /usr/aarch64-linux-gnu $lua/lua-arm"
make love-binary BUILD=build/aarch64 CC=${arm}gcc LUA_VERSION=jit LUA_CFLAGS="-I$jit"
make love smoke
make smoke BUILD=build/clang CC=clang CFLAGS='-O3 -march=native'
make smoke BUILD=build/native CC=gcc CFLAGS='-O3 -march=native'

# These build the amalgamation and Lua into one program.
sources="spec/system/host.c build/dist/graze.c $(ls "$lua"/*.c | grep -vE '/luac?\.c') -Ibuild/dist -I$lua -O1 -lm"
i686-linux-gnu-gcc -msse2 -mfpmath=sse -static $sources -o "$cross/i686"
qemu-i386 "$cross/i686" spec/smoke.lua
arm-linux-gnueabihf-gcc -static $sources -o "$cross/armv7"
qemu-arm "$cross/armv7" spec/smoke.lua
emcc $sources -sNODERAWFS -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -o "$cross/wasm.js"
node --no-experimental-fetch "$cross/wasm.js" spec/smoke.lua

# MSVC's headers are not free, so mingw's stand in for the C library's.
for processor in x86_64 i686; do
  clang --target=$processor-pc-windows-msvc -msse2 -D_X86_ -fgnuc-version=4.2 -Werror=vla -c build/dist/graze.c -I"$lua" -o "$cross/msvc.obj" \
    -idirafter /usr/x86_64-w64-mingw32/include
done

# LuaRocks gives MSVC no /std, and it then lacks these, which clang's MSVC target would take all the same.
# Empty headers keep the libraries' own macros out of the search.
mkdir -p "$cross/empty"
(cd "$cross/empty" && sed -n 's/^ *# *include <\(.*\)>.*/\1/p' ../../dist/graze.c | xargs touch)
clang --target=x86_64-pc-windows-msvc -U__clang__ -DFLT_EVAL_METHOD=0 -E -nostdinc -I"$cross/empty" build/dist/graze.c |
  awk '/^# [0-9]/ { own = $3 ~ /graze\.c/; next } own' >"$cross/msvc.c"
grep -q luaopen_graze_core "$cross/msvc.c"
if grep -E '\b(_Static_assert|static_assert|_Generic|_Noreturn|_Align(as|of)|_Atomic|_Thread_local|restrict|__attribute__|__builtin_[a-z_]+)\b' "$cross/msvc.c"; then exit 1; fi

for flags in -funsafe-math-optimizations '-mfma -ffp-contract=fast'; do
  rm -rf build/unsafe
  make smoke BUILD=build/unsafe CC=clang CFLAGS="-O1 $flags" 2>&1 | grep -m1 "graze needs IEEE arithmetic"
done
