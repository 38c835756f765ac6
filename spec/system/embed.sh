#!/bin/sh
# Installs graze into an empty folder, and builds and runs hosts against what was installed.
set -eu
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

install_as() {
  prefix=$work/$1
  shift
  make -C "$root" install DESTDIR="$work/stage" PREFIX="$prefix" "$@"
  mv "$work/stage$prefix" "$prefix"
  flags=$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs graze)
}

cd "$work"
export LUA_PATH="$root/?.lua" LUA_CPATH=
printf '%s\n' "the script's hero stops at 190, 80" "the host sees the hero at 190, 90" \
  "the host sees the cliff at 200, 90" >expected
for version in 5.4 jit; do
  install_as $version LUA_VERSION=$version
  cc -Wall -Werror "$root/examples/embed/host.c" $flags -o host
  ./host "$root/examples/embed/game.lua" | diff expected -
  c++ -Wall -Werror -x c++ "$root/spec/system/threads.c" -pthread $flags -o threads
  ./threads
done
LUA_PATH="5.4/share/lua/5.4/?.lua;5.4/share/lua/5.4/?/init.lua;$LUA_PATH" LUA_CPATH="5.4/lib/lua/5.4/?.so" \
  lua5.4 "$root/spec/smoke.lua"

make -C "$root" amalgamation
cp "$root/build/dist/graze.c" "$root/build/dist/graze.h" .
cc -std=c11 -O1 -Wall -Wextra -Werror -c graze.c $(pkg-config --cflags lua5.4)
for source in examples/embed/host.c spec/system/host.c; do
  cc -I. "$root/$source" graze.o $(pkg-config --cflags --libs lua5.4) -lm -o "$(basename "$(dirname $source)")"
done
./embed "$root/examples/embed/game.lua" | diff expected -
# The same hash, and the same instruction set, as the ordinary build.
[ "$(./system "$root/spec/smoke.lua")" = "$(make -s --no-print-directory -C "$root" smoke)" ]

install_as tsan CC=gcc BUILD=build/tsan CFLAGS='-O1 -g -fsanitize=thread'
gcc -fsanitize=thread "$root/spec/system/threads.c" -pthread $flags -o threads
# ThreadSanitizer cannot map its shadow memory under the wider address randomisation of new kernels.
setarch -R ./threads
echo "embedding passed"
