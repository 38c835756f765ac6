#!/bin/sh
# Writes the LÖVE zip, the versioned rockspec and its source rock to build/dist. zig is the cross
# compiler: the one on the path, or else conda-forge's.
set -eu
version=$1
repository=$2
dist=$PWD/build/dist
work=$PWD/build/release
sh .ci/setup jit -- zip git
PATH=$PATH:$PWD/build/zig/bin
command -v zig >/dev/null || micromamba create -qy -p build/zig -c conda-forge zig
rm -rf "$work/graze" "$work/rock" "$dist"/graze-*
mkdir -p "$work/rock"

# A Windows library must name the DLL that each function comes from. LÖVE's is lua51.dll.
headers=$(pkg-config --variable=includedir luajit)
{ echo EXPORTS; grep -ohE '\bluaL?_[a-z_]+' "$headers/lua.h" "$headers/lauxlib.h" | sort -u; } >"$work/lua51.def"
zig dlltool -m i386:x86-64 -D lua51.dll -d "$work/lua51.def" -l "$work/lua51.lib"

build() {
  target=$1
  shift
  make love-binary LUA_VERSION=jit LUA_CFLAGS="-I$headers" CC="zig cc -target $target" TARGET="$target" \
    CFLAGS='-O2 -g0' SHARED='-shared -s' BUILD="build/release/$target" LOVE_FOLDER="$work/graze" "$@"
}
build x86_64-windows-gnu TARGET=x86_64-mingw LDLIBS="$work/lua51.lib"
# zig's own library lacks what __builtin_cpu_supports reads.
build x86_64-linux-gnu.2.17 LDLIBS="$(x86_64-linux-gnu-gcc -print-libgcc-file-name)"
build aarch64-linux-gnu.2.17
for processor in x86_64 aarch64; do
  build $processor-macos.11.0 LDFLAGS='-undefined dynamic_lookup'
done
(cd "$work" && zip -qr "$dist/graze-$version-love.zip" graze)

# A source rock is a zip of the rockspec and the checkout that its address would give.
name=graze-$version-1
sed -e '/^--.*\(make generate\|no public address\)/d' -e "s/\"scm-1\"/\"$version-1\"/" \
  -e "s|^source = .*|source = { url = \"$repository\", tag = \"v$version\" }|" \
  rockspec/graze-scm-1.rockspec >"$dist/$name.rockspec"
git archive --prefix="$(basename "$repository" .git)/" HEAD | tar -xC "$work/rock"
cp "$dist/$name.rockspec" "$work/rock"
(cd "$work/rock" && zip -qr "$dist/$name.src.rock" .)
