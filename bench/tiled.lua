-- How loading a Tiled map grows with its size.
local graze = require "graze"
local newRandom = require "spec.support.random"
local tiled = require "graze.tiled"

local slope = {
  shape = "polygon",
  x = 0,
  y = 16,
  polygon = { { x = 0, y = 0 }, { x = 16, y = -16 }, { x = 16, y = 0 } },
}
local tileset = {
  firstgid = 1,
  tilewidth = 16,
  tileheight = 16,
  image = "",
  tiles = { { id = 1, objectGroup = { objects = { slope } } } },
}

local function measure(side, solid, sloped)
  local random, data, best, count = newRandom(1), {}, math.huge, 0
  for i = 1, side * side do
    local roll = random:unit()
    data[i] = roll < sloped and 2 or roll < solid and 1 or 0
  end
  local layer =
    { type = "tilelayer", name = "ground", x = 0, y = 0, width = side, height = side, data = data }
  local map = {
    orientation = "orthogonal",
    height = side,
    tilewidth = 16,
    tileheight = 16,
    tilesets = { tileset },
    layers = { layer },
  }
  for _ = 1, 3 do
    collectgarbage()
    local start = os.clock()
    count = select(2, tiled.load(graze.newWorld(), map, { layers = { "ground" } }))
    best = math.min(best, os.clock() - start)
  end
  print(
    ("%4d x %-4d tiles, %3.0f%% solid, %-8s %5.0f ns a tile, %d items"):format(
      side,
      side,
      100 * solid,
      jit and "LuaJIT" or _VERSION,
      best * 1e9 / side ^ 2,
      count
    )
  )
end

for _, side in ipairs({ 125, 250, 500, 1000 }) do
  measure(side, 0.3, 0.02)
end
measure(1000, 1, 0)
