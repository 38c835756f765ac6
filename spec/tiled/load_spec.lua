-- spec/system/rasterized.lua checks the geometry against Tiled itself.
local check = require "spec.support.check"
local graze = require "graze"
local maps = require "spec.support.maps"
local newRandom = require "spec.support.random"
local tiled = require "graze.tiled"

local boundsIn = maps.boundsIn
local PLAIN, SLOPE, ICE, ALSO_PLAIN, BOXED, LEDGE = 1, 2, 3, 4, 5, 6

local function newMap(...)
  local slope = {
    shape = "polygon",
    x = 0,
    y = 16,
    polygon = { { x = 0, y = 0 }, { x = 16, y = -8 }, { x = 16, y = 0 } },
  }
  local entries = {
    { id = 1, objectGroup = { objects = { slope } } },
    { id = 2, properties = { collidable = true, slippery = true } },
    {
      id = 4,
      objectGroup = { objects = { { shape = "rectangle", x = 0, y = 0, width = 16, height = 16 } } },
    },
    { id = 5, properties = { oneWay = "true" } },
  }
  return maps.build(9, 16, 16, { tilecount = 6, tiles = entries }, { ... })
end

local function tileLayer(width, data, properties)
  return maps.with(maps.tiles(width, data), { properties = properties })
end

local function objectLayer(...)
  return maps.with(maps.objects(...), { properties = { collidable = true } })
end

describe("a Tiled map", function()
  it("collides by shapes and `collidable`, or else by the layers named", function()
    local map = newMap(tileLayer(5, { PLAIN, 0, SLOPE, 0, ICE }))
    assert.same({ { 32, 8, 48, 16 }, { 64, 0, 80, 16 } }, boundsIn(map))
    assert.equal(3, #boundsIn(map, { layers = { "ground" } }))
    assert.equal(0, #boundsIn(map, { layers = {} }))
    map.tilesets[1].tiles[1].objectGroup.objects[1].properties = { collidable = false }
    assert.equal(1, #boundsIn(map))
    assert.equal(
      0,
      #boundsIn(
        newMap(objectLayer({ shape = "point", x = 0, y = 0, properties = { collidable = false } }))
      )
    )
  end)

  it("gives items that lead back to it, with their options", function()
    local door = {
      id = 7,
      shape = "rectangle",
      x = 1,
      y = 2,
      width = 3,
      height = 4,
      properties = { sensor = true, to = "cave" },
    }
    local map, world =
      newMap(tileLayer(2, { 0, LEDGE }, { collidable = true }), objectLayer(door)), graze.newWorld()
    local items, count = tiled.load(world, map)
    check.near(
      { 2, 1, 0, LEDGE, map.tilesets[1].tiles[4], map.layers[1] },
      { count, items[1].column, items[1].row, items[1].gid, items[1].tile, items[1].layer }
    )
    check.near({ door, "cave" }, { items[2].object, items[2].properties.to })
    assert.same(
      { layer = "ground", sensor = false, oneWay = { 0, -1 } },
      world:getOptions(items[1])
    )
    assert.same({ layer = "things", sensor = true, oneWay = false }, world:getOptions(items[2]))
  end)

  it("has its full tiles merged where their properties agree", function()
    local data = { PLAIN, ALSO_PLAIN, ICE, LEDGE, BOXED, PLAIN + 2 ^ 31, ICE, LEDGE }
    assert.same(
      { { 0, 0, 32, 32 }, { 32, 0, 48, 32 }, { 48, 0, 64, 16 }, { 48, 16, 64, 32 } },
      boundsIn(newMap(tileLayer(4, data, { collidable = true })))
    )
  end)

  it("has each solid cell covered once, across chunks", function()
    local random, solid, layer, world =
      newRandom(1), {}, tileLayer(1, {}, { collidable = true }), graze.newWorld()
    layer.chunks = {}
    for i = 8, 0, -1 do
      local chunk =
        { x = i % 3 * 4 - 4, y = math.floor(i / 3) * 4 - 4, width = 4, height = 4, data = {} }
      for k = 0, 15 do
        chunk.data[k + 1] = random:unit() < 0.8 and PLAIN or 0
        solid[{ chunk.x + k % 4, chunk.y + math.floor(k / 4) }] = chunk.data[k + 1]
      end
      layer.chunks[#layer.chunks + 1] = chunk
    end
    assert.is_true(select(2, tiled.load(world, newMap(layer))) < 50)
    for cell, count in pairs(solid) do
      assert.equal(count, select(2, world:queryPoint(16 * cell[1] + 8, 16 * cell[2] + 8)))
    end
  end)

  it("flips a tile's shapes with it, the diagonal first", function()
    local H, V, D = 2 ^ 31, 2 ^ 30, 2 ^ 29
    for flips, corner in pairs({
      [0] = { 15, 9 },
      [H] = { 1, 9 },
      [V] = { 15, 7 },
      [H + V] = { 1, 7 },
      [D] = { 9, 15 },
      [D + H] = { 7, 15 },
      [D + V] = { 9, 1 },
      [D + H + V] = { 7, 1 },
    }) do
      local world = graze.newWorld()
      tiled.load(world, newMap(tileLayer(1, { SLOPE + flips })))
      assert.equal(1, select(2, world:queryPoint(corner[1], corner[2])))
      assert.equal(0, select(2, world:queryPoint(16 - corner[1], 16 - corner[2])))
    end
  end)

  it("has true ellipses, capsules and points", function()
    local world = graze.newWorld()
    local items = tiled.load(
      world,
      newMap(
        objectLayer(
          { shape = "ellipse", x = 10, y = 0, width = 8, height = 2, rotation = 90 },
          { shape = "capsule", x = 10, y = 0, width = 8, height = 2, rotation = 90 },
          { shape = "point", x = 10, y = 0 }
        )
      )
    )
    for i, expected in ipairs({
      { "ellipse", 8, 0, 10, 8 },
      { "capsule", 8, 0, 10, 8 },
      { "point", 10, 0, 10, 0 },
    }) do
      check.near(
        expected,
        { world:getShape(items[i]):getType(), world:getShape(items[i]):getBounds() }
      )
    end
  end)

  it("follows a tileset that is drawn at the grid's size, or on an isometric grid", function()
    local map = newMap(tileLayer(1, { SLOPE }))
    map.tilewidth, map.tilesets[1].tilerendersize = 32, "grid"
    assert.same({ { 0, 8, 32, 16 } }, boundsIn(map))
    map.tilesets[1].fillmode = "preserve-aspect-fit"
    assert.same({ { 8, 8, 24, 16 } }, boundsIn(map))

    map = newMap(tileLayer(1, { BOXED }))
    map.orientation, map.height, map.tilewidth = "isometric", 1, 32
    local tileset = map.tilesets[1]
    tileset.tilewidth, tileset.tileheight, tileset.grid =
      32, 40, { orientation = "isometric", width = 32, height = 16 }
    assert.same({ { 0, 0, 32, 16 } }, boundsIn(map))
  end)

  it("may be encoded", function()
    local bytes = "\0\0\0\0\2\0\0\128"
    for compression, data in pairs({
      [""] = bytes,
      zlib = require("zlib").deflate()(bytes, "finish"),
      gzip = require("zlib").deflate(9, 31)(bytes, "finish"),
    }) do
      local layer = tileLayer(2, { 0, 0 })
      layer.encoding, layer.compression, layer.data =
        "base64", compression, require("mime").b64(data)
      assert.same({ { 16, 8, 32, 16 } }, boundsIn(newMap(layer)))
    end
  end)

  it("with an outline that crosses itself can have that repaired", function()
    local world, bow =
      graze.newWorld(), { { x = 0, y = 0 }, { x = 4, y = 4 }, { x = 4, y = 0 }, { x = 0, y = 4 } }
    local map = newMap(objectLayer({ shape = "polygon", x = 10, y = 0, polygon = bow }))
    check.raises("pass repair = true", tiled.load, world, map)
    local shape = world:getShape(tiled.load(world, map, { repair = true })[1])
    assert.same({ 8, 10, 0, 14, 4 }, { shape:getArea(), shape:getBounds() })
  end)

  it("that cannot be loaded says where and why, and leaves the world as it was", function()
    local world = graze.newWorld()
    world:add("old", graze.newPoint(0, 0))
    local function refuses(message, spoil, options)
      local map = newMap(objectLayer({ shape = "point", x = 0, y = 0 }), tileLayer(1, { SLOPE }))
      spoil(map, map.layers[2])
      check.raises(message, tiled.load, world, map, options)
      assert.same({ "old" }, (world:getItems()))
    end
    local bow = { { x = 0, y = 0 }, { x = 4, y = 4 }, { x = 4, y = 0 }, { x = 0, y = 4 } }
    refuses(
      "layer 'things', object 3 'bow': the polygon crosses itself at (2",
      function(map)
        map.layers[1].objects[2] =
          { id = 3, name = "bow", shape = "polygon", x = 0, y = 0, polygon = bow }
      end
    )
    refuses(
      "a collision shape of tile 1 in 'tiles': the polygon crosses",
      function(map) map.tilesets[1].tiles[1].objectGroup.objects[1].polygon = bow end
    )
    refuses(
      "layer 'ground': the tileset 'far' is in a file of its own",
      function(map) map.tilesets[1] = { name = "far", firstgid = 1 } end
    )
    refuses("layer 'ground': tile 7 is in none", function(_, layer) layer.data[1] = 7 end)
    refuses("layer 'ground': its data does not match", function(_, layer) layer.width = 2 end)
    refuses("cannot read zstd", function(_, layer)
      layer.data, layer.compression = "AAAA", "zstd"
    end)
    refuses("orientation must be one of orthogonal,", function(map) map.orientation = "round" end)
    refuses("STI has rewritten", function(map) map.tileInstances = {} end)
    refuses("no layer 'Ground'", type, { layers = { "things", "Ground" } })
    refuses("unknown option 'layer'", type, { layer = "ground" })
    refuses("layer 'layer 66': layer 'layer 66' is one too many", function(map)
      for i = 3, 70 do
        map.layers[i] = tileLayer(1, { SLOPE })
        map.layers[i].name = "layer " .. i + 2
      end
    end)

    local mime = package.loaded.mime
    package.loaded.mime, package.preload.mime = nil, error
    finally(function()
      package.loaded.mime, package.preload.mime = mime, nil
    end)
    refuses("needs the rock luasocket", function(_, layer) layer.data = "AAAAAA==" end)
  end)
end)
