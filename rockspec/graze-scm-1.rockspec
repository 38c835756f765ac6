rockspec_format = "3.0"
package = "graze"
version = "scm-1"
-- graze has no public address yet. `luarocks make` builds the checkout and ignores this one.
source = { url = "git+file://." }
description = {
  summary = "Exact, fast 2D collision detection and movement for Lua games",
  license = "MIT",
}
dependencies = { "lua >= 5.1, < 5.6" }

local sources = {
  "csrc/base/memory.c",
  "csrc/base/sort.c",
  "csrc/bind/all_pairs.c",
  "csrc/bind/arguments.c",
  "csrc/bind/fast.c",
  "csrc/bind/list.c",
  "csrc/bind/module.c",
  "csrc/bind/scratch.c",
  "csrc/bind/straight.c",
  "csrc/exact/cross.c",
  "csrc/exact/expansion.c",
  "csrc/index/build.c",
  "csrc/index/kernels.c",
  "csrc/index/kernels_avx2.c",
  "csrc/query/all_pairs.c",
  "csrc/query/overlap.c",
  "csrc/query/solve.c",
}

build = {
  type = "builtin",
  modules = {
    graze = "lua/graze/init.lua",
    ["graze.core"] = { sources = sources, defines = { "GRAZE_ROCK" } },
    ["graze.fast"] = "lua/graze/fast.lua",
  },
  platforms = { unix = { modules = { ["graze.core"] = { libraries = { "m" } } } } },
}
