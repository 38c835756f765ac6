local maps = require "spec.support.maps"

local boundsIn, newMap, objects, solid, tileObject, tiles =
  maps.boundsIn, maps.newMap, maps.objects, maps.solid, maps.tileObject, maps.tiles
local PLAIN, SHAPED = maps.PLAIN, maps.SHAPED

describe("a Tiled tile", function()
  it("follows its tileset's offset", function()
    local map = newMap(tiles(1, { SHAPED }))
    map.tilesets[1].tileoffset = { x = 10, y = 20 }
    assert.same({ { 12, 24, 18, 32 } }, boundsIn(map))
  end)

  it(
    "as an object is its shapes, scaled, or else its whole box",
    function()
      assert.same(
        { { 104, 52, 116, 84 }, { 100, 36, 132, 100 } },
        boundsIn(solid(objects(tileObject(SHAPED), tileObject(PLAIN))))
      )
    end
  )

  it("as an object follows its tileset's alignment", function()
    for alignment, corner in pairs({
      topleft = { 100, 100 },
      top = { 84, 100 },
      center = { 84, 68 },
      right = { 68, 68 },
      bottomright = { 68, 36 },
    }) do
      local map, x, y = solid(objects(tileObject(PLAIN))), corner[1], corner[2]
      map.tilesets[1].objectalignment = alignment
      assert.same({ { x, y, x + 32, y + 64 } }, boundsIn(map))
    end
  end)

  it("may come from a tileset in a file of its own", function()
    local map = newMap(tiles(1, { SHAPED + 10 }))
    local options = { tilesets = { far = map.tilesets[1] } }
    map.tilesets = { newMap().tilesets[1], { name = "far", firstgid = 11 } }
    assert.same({ { 2, 4, 8, 12 } }, boundsIn(map, options))
  end)
end)

it("full tiles of different classes do not merge", function()
  local map = solid(tiles(2, { 1, 2 }))
  map.tilesets[1].tiles = { { id = 0, type = "rock" }, { id = 1, type = "ice" } }
  assert.same({ { 0, 0, 16, 16 }, { 16, 0, 32, 16 } }, boundsIn(map))
end)
