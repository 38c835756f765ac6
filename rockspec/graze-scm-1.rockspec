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
  "csrc/base/trig.c",
  "csrc/bind/all_pairs.c",
  "csrc/bind/arguments.c",
  "csrc/bind/construct.c",
  "csrc/bind/fast_shapes.c",
  "csrc/bind/list.c",
  "csrc/bind/module.c",
  "csrc/bind/points.c",
  "csrc/bind/queries.c",
  "csrc/bind/scratch.c",
  "csrc/bind/shape.c",
  "csrc/bind/straight.c",
  "csrc/exact/cross.c",
  "csrc/exact/expansion.c",
  "csrc/exact/round.c",
  "csrc/index/build.c",
  "csrc/index/kernels.c",
  "csrc/index/kernels_avx2.c",
  "csrc/query/all_pairs.c",
  "csrc/query/clip.c",
  "csrc/query/contain.c",
  "csrc/query/curves.c",
  "csrc/query/distance.c",
  "csrc/query/gap.c",
  "csrc/query/intersections.c",
  "csrc/query/oval.c",
  "csrc/query/oval_gap.c",
  "csrc/query/overlap.c",
  "csrc/query/penetration.c",
  "csrc/query/ray_cast.c",
  "csrc/query/rod.c",
  "csrc/query/solve.c",
  "csrc/query/sweep.c",
  "csrc/shape/draft.c",
  "csrc/shape/flaw.c",
  "csrc/shape/outline.c",
  "csrc/shape/parts.c",
  "csrc/shape/pose.c",
  "csrc/shape/ring.c",
  "csrc/shape/shape.c",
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
