local maps = require "spec.support.maps"

local boundsIn, group, newMap, objects, rectangle, solid, tiles =
  maps.boundsIn, maps.group, maps.newMap, maps.objects, maps.rectangle, maps.solid, maps.tiles
local PLAIN, SHAPED = maps.PLAIN, maps.SHAPED

describe("a Tiled layer", function()
  it("collides when hidden", function()
    local layer = tiles(1, { SHAPED })
    layer.visible = false
    assert.same({ { 2, 4, 8, 12 } }, boundsIn(newMap(layer)))
  end)

  it("collides if its group does, unless it opts out", function()
    local layer = tiles(1, { SHAPED })
    layer.properties = { collidable = false }
    assert.same({ { 1, 2, 4, 6 } }, boundsIn(solid(layer, objects(rectangle(1, 2, 3, 4)))))
  end)

  it("in a group that is named collides whatever its properties, and no other does", function()
    local shy = objects(rectangle(1, 2, 3, 4, { collidable = false }))
    local map = newMap(group(nil, shy), tiles(1, { SHAPED }))
    assert.same({ { 1, 2, 4, 6 } }, boundsIn(map, { layers = { "level" } }))
  end)

  it("follows its own offset and its group's, but not parallax", function()
    local layer = tiles(1, { PLAIN })
    local map = solid(layer)
    layer.offsetx, layer.offsety, layer.parallaxx = 1, 2, 0.5
    map.layers[1].offsetx, map.layers[1].offsety = 100, 200
    assert.same({ { 101, 202, 117, 218 } }, boundsIn(map))
  end)
end)
