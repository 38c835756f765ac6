#!/bin/sh
# Builds graze for Windows and aarch64, and checks the golden hash there under Wine and qemu. The
# interpreters come from Debian's sources. The LÖVE binaries are left in build/love/graze.
set -eu
sh .ci/setup 5.4 jit -- clang gcc-mingw-w64-x86-64 wine wine64 qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
cross=$PWD/build/cross
mingw=x86_64-w64-mingw32-
arm=aarch64-linux-gnu-

if [ ! -f "$cross/ready" ]; then (
  rm -rf "$cross"
  mkdir -p "$cross/apt/parts" "$cross/apt/lists/partial" "$cross/lua" "$cross/jit"
  cd "$cross/apt"
  # A private list of source archives leaves the system's own alone.
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' | grep -E ' (main|universe)$' | sort -u >sources.list
  apt="apt-get -qq -o Dir::Etc::SourceList=$PWD/sources.list -o Dir::Etc::SourceParts=$PWD/parts -o Dir::State::Lists=$PWD/lists -o Dir::Cache=$PWD"
  $apt update
  $apt source --download-only lua5.4 luajit
  tar -xf lua5.4_*.orig.tar.* -C ../lua --strip-components 1
  tar -xf luajit_*.orig.tar.* -C ../jit
  [ -d ../jit/src ] || mv ../jit/*/* ../jit
  cd ../lua/src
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
rm -rf "$cross/José"
cp -R build/love "$cross/José"
wine "$jit/luajit.exe" spec/system/windows_loader.lua

make smoke BUILD=build/aarch64 CC=${arm}gcc LUA_CFLAGS="-I$lua" LUA="qemu-aarch64 -L /usr/aarch64-linux-gnu $lua/lua-arm"
make love-binary BUILD=build/aarch64 CC=${arm}gcc LUA_VERSION=jit LUA_CFLAGS="-I$jit"
make love smoke
make smoke BUILD=build/clang CC=clang CFLAGS='-O3 -march=native'
make smoke BUILD=build/native CC=gcc CFLAGS='-O3 -march=native'
