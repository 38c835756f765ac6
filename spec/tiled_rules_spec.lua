local check = require "spec.support.check"
local graze = require "graze"
local tiled = require "graze.tiled"

local PLAIN, SHAPED = 1, 2

local function rectangle(x, y, width, height, properties)
  return {
    shape = "rectangle",
    x = x,
    y = y,
    width = width,
    height = height,
    properties = properties,
  }
end

local function newMap(...)
  local tileset = {
    name = "tiles",
    firstgid = 1,
    tilewidth = 16,
    tileheight = 16,
    tilecount = 2,
    image = "tiles.png",
    tiles = { { id = 1, objectGroup = { objects = { rectangle(2, 4, 6, 8) } } } },
  }
  return {
    orientation = "orthogonal",
    width = 4,
    height = 4,
    tilewidth = 16,
    tileheight = 16,
    tilesets = { tileset },
    layers = { ... },
  }
end

local function tiles(width, data)
  return {
    type = "tilelayer",
    name = "ground",
    width = width,
    height = #data / width,
    data = data,
    x = 0,
    y = 0,
  }
end

local function objects(...) return { type = "objectgroup", name = "things", objects = { ... } } end

local function group(properties, ...)
  return { type = "group", name = "level", properties = properties, layers = { ... } }
end

local function solid(...) return newMap(group({ collidable = true }, ...)) end

local function tileObject(gid)
  local object = rectangle(100, 100, 32, 64)
  object.gid = gid
  return object
end

local function boundsIn(map, options)
  local world, bounds = graze.newWorld(), {}
  for i, item in ipairs((tiled.load(world, map, options))) do
    bounds[i] = { world:getShape(item):getBounds() }
  end
  return bounds
end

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

it("a tile object on an isometric map stands on the middle of its bottom", function()
  local map = solid(objects(tileObject(PLAIN)))
  map.orientation, map.tilewidth = "isometric", 32
  assert.same({ { 48, 36, 80, 100 } }, boundsIn(map))
end)

it("full tiles of different classes do not merge", function()
  local map = solid(tiles(2, { 1, 2 }))
  map.tilesets[1].tiles = { { id = 0, type = "rock" }, { id = 1, type = "ice" } }
  assert.same({ { 0, 0, 16, 16 }, { 16, 0, 32, 16 } }, boundsIn(map))
end)
