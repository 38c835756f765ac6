local check = require "spec.support.check"
local graze = require "graze"
local maps = require "spec.support.maps"
local tiled = require "graze.tiled"

local group, newMap, objects, solid, tileObject, tiles =
  maps.group, maps.newMap, maps.objects, maps.solid, maps.tileObject, maps.tiles
local SHAPED = maps.SHAPED

describe("a Tiled item", function()
  it("has the properties of its group, layer, tile, object and shape, the later winning", function()
    local object = tileObject(SHAPED)
    local layer = objects(object)
    local map = newMap(group(nil, layer))
    local tile = map.tilesets[1].tiles[1]
    local part = tile.objectGroup.objects[1]
    for i, source in ipairs({ map.layers[1], layer, tile, object, part }) do
      source.properties = {}
      for k = i, 5 do
        source.properties["p" .. k] = i
      end
    end
    local item = tiled.load(graze.newWorld(), map)[1]
    assert.same({ p1 = 1, p2 = 2, p3 = 3, p4 = 4, p5 = 5 }, item.properties)
    check.near({ map.tilesets[1], part, object }, { item.tileset, item.part, item.object })
  end)

  it("that is a merged box tells the cells that it covers", function()
    local items, count = tiled.load(graze.newWorld(), solid(tiles(4, { 0, 1, 1, 1, 0, 1, 1, 1 })))
    local box = items[1]
    assert.same({ 1, 1, 0, 3, 2 }, { count, box.column, box.row, box.columns, box.rows })
  end)
end)
