-- A quick check without busted, for hosts that cannot run it.
local graze = require "graze"

local a, b = graze.newSegment(0, 0, 4, 0), graze.newSegment(1, -1, 1, 1)
for _ = 1, 1000 do
  local x, y, t, s, kind = a:intersect(b)
  assert(x == 1 and y == 0 and t == 0.25 and s == 0.5 and kind == "hit" and a:intersects(b))
end
assert(select(2, graze.intersectAll({ a, b, a })) == 3)
assert(not pcall(a.intersects, a, io.stdout))
if love then
  -- Two cells of tile 1, by way of love.data.
  local data =
    love.data.encode("string", "base64", love.data.compress("string", "gzip", "\1\0\0\0\1\0\0\0"))
  local layer = {
    type = "tilelayer",
    name = "ground",
    width = 2,
    height = 1,
    data = data,
    compression = "gzip",
  }
  local tileset = { firstgid = 1, tilewidth = 8, tileheight = 8, image = "" }
  local map = {
    orientation = "orthogonal",
    tilewidth = 8,
    tileheight = 8,
    tilesets = { tileset },
    layers = { layer },
  }
  assert(
    require("graze.tiled").load(graze.newWorld(), map, { layers = { "ground" } })[1].columns == 2
  )
end
local golden = require "spec.support.golden"
assert(golden.actual == golden.expected, "the golden hash is " .. golden.actual)
print(("smoke test passed on %s, %s"):format(jit and jit.version or _VERSION, graze.simd))
