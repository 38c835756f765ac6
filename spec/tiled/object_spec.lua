local graze = require "graze"
local maps = require "spec.support.maps"
local tiled = require "graze.tiled"

local boundsIn, objects, rectangle, solid, tileObject =
  maps.boundsIn, maps.objects, maps.rectangle, maps.solid, maps.tileObject
local PLAIN = maps.PLAIN

describe("a Tiled object", function()
  it("is thin as a polyline, and solid as a polygon", function()
    for kind, count in pairs({ polyline = 0, polygon = 1 }) do
      local world, points =
        graze.newWorld(), { { x = 0, y = 0 }, { x = 9, y = 0 }, { x = 9, y = 9 } }
      tiled.load(world, solid(objects({ shape = kind, x = 10, y = 20, [kind] = points })))
      assert.equal(1, select(2, world:queryPoint(19, 25)))
      assert.equal(count, select(2, world:queryPoint(17, 22)))
    end
  end)

  it("is projected on an isometric map, where a capsule becomes a polygon", function()
    local world, pill = graze.newWorld(), rectangle(0, 0, 16, 8)
    pill.shape = "capsule"
    local map = solid(objects(rectangle(16, 0, 16, 16), pill))
    map.orientation, map.tilewidth = "isometric", 32
    assert.same({ 64, 8, 96, 24 }, boundsIn(map)[1])
    assert.equal("polygon", world:getShape(tiled.load(world, map)[2]):getType())
  end)
end)

it("a tile object on an isometric map stands on the middle of its bottom", function()
  local map = solid(objects(tileObject(PLAIN)))
  map.orientation, map.tilewidth = "isometric", 32
  assert.same({ { 48, 36, 80, 100 } }, boundsIn(map))
end)
