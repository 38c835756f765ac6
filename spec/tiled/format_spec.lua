-- Orientations, JSON and old exports, and malformed maps.
local check = require "spec.support.check"
local graze = require "graze"
local maps = require "spec.support.maps"
local tiled = require "graze.tiled"

local with = maps.with
local PLAIN, DOTTED = 1, 2

local function newMap(layer, changes)
  local dot = { shape = "point", x = 26, y = 12 }
  local tileset =
    { name = "set", image = "set.png", tiles = { { id = 1, objectGroup = { objects = { dot } } } } }
  local layers = { with({ name = "walls", properties = { collidable = true } }, layer) }
  return with(maps.build(2, 32, 24, tileset, layers), changes)
end

local function tiles(width, ...)
  return { type = "tilelayer", width = width, height = select("#", ...) / width, data = { ... } }
end

local function objects(...) return { type = "objectgroup", objects = { ... } } end

local function box(changes) return with({ x = 0, y = 0, width = 32, height = 24 }, changes) end

local function each(method, map, options)
  local world, answers = graze.newWorld(), {}
  for i, item in ipairs((tiled.load(world, map, options))) do
    local shape = world:getShape(item)
    answers[i] = { shape[method](shape) }
  end
  return answers
end

local function copy(value, change)
  if type(value) ~= "table" then return change and change(value) or value end
  local twin = {}
  for name, field in pairs(value) do
    twin[name] = copy(field, change)
  end
  return twin
end

describe("a Tiled grid", function()
  it("that is hexagonal or staggered shifts every other row or column", function()
    for _, case in ipairs({
      { "hexagonal", "y", "odd", 512, { 0, 0, 32, 0, 16, 16, 48, 16 } },
      { "hexagonal", "y", "even", 512, { 16, 0, 48, 0, 0, 16, 32, 16 } },
      { "hexagonal", "x", "odd", 480, { 0, 0, 20, 12, 0, 24, 20, 36 } },
      { "hexagonal", "x", "even", 480, { 0, 12, 20, 0, 0, 36, 20, 24 } },
      { "staggered", "y", "odd", 384, { 0, 0, 32, 0, 16, 12, 48, 12 } },
      { "staggered", "x", "even", 384, { 0, 12, 16, 0, 0, 36, 16, 24 } },
    }) do
      local map = newMap(
        tiles(2, PLAIN, PLAIN, PLAIN, PLAIN),
        { orientation = case[1], staggeraxis = case[2], staggerindex = case[3], hexsidelength = 8 }
      )
      for i = 1, 4 do
        local x, y = case[5][2 * i - 1], case[5][2 * i]
        assert.same({ x, y, x + 32, y + 24 }, each("getBounds", map)[i])
        assert.same({ case[4] }, each("getArea", map)[i])
      end
    end
  end)

  it("that is hexagonal turns tiles by sixths, after flipping them", function()
    for flags, degrees in pairs({
      [2 ^ 29] = 60,
      [2 ^ 28] = 120,
      [2 ^ 29 + 2 ^ 28] = 180,
      [2 ^ 31 + 2 ^ 29] = 240,
    }) do
      local x, y = 16 + 10 * math.cos(math.rad(degrees)), 12 + 10 * math.sin(math.rad(degrees))
      local map = newMap(tiles(1, DOTTED + flags), { orientation = "hexagonal", hexsidelength = 8 })
      check.near({ x, y, x, y }, each("getBounds", map)[1])
    end
  end)

  it("that is oblique shears cells and shapes, but not pictures or text", function()
    local skew = { orientation = "oblique", skewx = 6, skewy = -4 }
    local map = newMap(tiles(2, PLAIN, PLAIN, 0, DOTTED), skew)
    assert.same({ { 70, 32, 70, 32 }, { 0, -8, 70, 24 } }, each("getBounds", map))
    assert.same({ 2 * (32 * 24 + 6 * 4) }, each("getArea", map)[2])
    map = newMap(
      objects(box({ x = 32 }), box({ y = 24, gid = PLAIN }), box({ x = 32, shape = "text" })),
      skew
    )
    assert.same(
      { { 32, -8, 70, 20 }, { 6, 0, 38, 24 }, { 32, -4, 64, 20 } },
      each("getBounds", map)
    )
  end)

  it("that is isometric leaves text upright", function()
    local map = newMap(objects(box({ x = 24, shape = "text" })), { orientation = "isometric" })
    assert.same({ { 48, 12, 80, 36 } }, each("getBounds", map))
  end)
end)

describe("a Tiled export", function()
  local corner = { { x = 0, y = 0 }, { x = 4, y = 0 }, { x = 4, y = 4 } }

  it("with no `shape` tells objects by their fields", function()
    local map = newMap(
      objects(
        box(),
        box({ polygon = corner }),
        box({ polyline = corner }),
        box({ ellipse = true }),
        box({ point = true }),
        box({ capsule = true }),
        box({ text = { text = "a" }, ellipse = false })
      )
    )
    assert.same({
      { "rectangle" },
      { "polygon" },
      { "chain" },
      { "ellipse" },
      { "point" },
      { "capsule" },
      { "rectangle" },
    }, each("getType", map))
    map.layers[1].objects[1].width = nil
    check.raises(
      "object at (0, 0) '': its width must be a finite number, not nil",
      each,
      "getType",
      map
    )
  end)

  it("in JSON loads with floats and any null, and is not changed", function()
    for _, null in ipairs({ io.stdout, print, {} }) do
      local map =
        newMap(with(tiles(2, PLAIN, DOTTED), { chunks = null, compression = null, offsetx = null }))
      map.layers[1].properties = {
        { name = "collidable", type = "bool", value = true },
        { name = "sensor", type = "bool", value = false },
        { name = "door", type = "object", value = 7 },
        { name = "none", type = "string", value = null },
      }
      map.layers[2] = with(
        objects(box({ gid = null, polygon = null, rotation = null, properties = null })),
        { properties = map.layers[1].properties }
      )
      local entry = map.tilesets[1].tiles[1]
      entry.objectgroup, entry.objectGroup, map.tilesets[1].tileoffset =
        entry.objectGroup, nil, null
      map = copy(map, function(value) return type(value) == "number" and value + 0.0 end)
      local before, items = copy(map), tiled.load(graze.newWorld(), map)
      assert.same(
        { { 58, 12, 58, 12 }, { 0, 0, 32, 24 }, { 0, 0, 32, 24 } },
        each("getBounds", map)
      )
      assert.same({ collidable = true, sensor = false, door = { id = 7 } }, items[1].properties)
      assert.equal(
        "2 1 7",
        items[1].gid .. " " .. items[1].column .. " " .. items[1].properties.door.id
      )
      assert.equal(map.layers[1], items[1].layer)
      assert.same(before, map)
    end
  end)

  it("in JSON has its lists unwrapped, as the Lua export has them", function()
    local function list(...) return { type = "list", value = { ... } } end
    local inner = { type = "class", value = { keys = { { type = "object", value = 7 } } } }
    local properties = {
      { name = "collidable", type = "bool", value = true },
      with(
        list({ type = "int", value = 10 }, list({ type = "bool", value = false }), inner),
        { name = "loot" }
      ),
      with(list(), { name = "none" }),
    }
    assert.same(
      { collidable = true, loot = { 10, { false }, { keys = { { id = 7 } } } }, none = {} },
      tiled.load(graze.newWorld(), maps.newMap(objects(box({ properties = properties }))))[1].properties
    )
  end)

  it("may lack the tile of an object that does not collide", function()
    for fault, lacking in pairs({
      ['the map lacks; export with "Detach templates"'] = { gid = 0 },
      ["none of the map's tilesets"] = { gid = 99 },
    }) do
      local object = box(lacking)
      local map = maps.newMap(objects(object, box({ properties = { collidable = true } })))
      assert.equal(1, (select(2, tiled.load(graze.newWorld(), map))))
      object.properties = { collidable = true }
      check.raises(fault, tiled.load, graze.newWorld(), map)
    end
  end)

  it(
    "may lack a tileset or a template, which could collide, only for objects that opt out",
    function()
      for fault, lacking in pairs({
        ["Embed tilesets"] = { gid = 1 },
        ["Detach templates"] = { template = "a.tx" },
      }) do
        local object = box(lacking)
        local map =
          with(maps.newMap(objects(object)), { tilesets = { { firstgid = 1, source = "a.tsx" } } })
        check.raises(fault, tiled.load, graze.newWorld(), map)
        object.properties = { collidable = false }
        assert.equal(0, (select(2, tiled.load(graze.newWorld(), map))))
      end
    end
  )

  it("in old JSON has its tiles and their properties keyed by id", function()
    local map = newMap(with(tiles(2, PLAIN, DOTTED), { properties = {} }))
    with(map.tilesets[1], {
      tiles = { ["1"] = { objectgroup = objects(box({ width = 4 })) } },
      tileproperties = { ["0"] = { collidable = "true" } },
    })
    assert.same({ { 32, 0, 36, 24 }, { 0, 0, 32, 24 } }, each("getBounds", map))
    map.tilesets[1].tiles["1"].image = "own.png"
    check.raises("tile 1 in 'set': its picture has no width", each, "getBounds", map)
  end)

  it("in JSON finds a tileset by its file, and sizes a tile by its own picture", function()
    local map = newMap(tiles(1, DOTTED))
    local tileset = map.tilesets[1]
    with(tileset.tiles[1], { imagewidth = 40, imageheight = 50 })
    map.tilesets[1] = { firstgid = 1, source = "../sets/cave.tsj" }
    check.raises("'../sets/cave.tsj' is in a file of its own", each, "getBounds", map)
    for _, name in ipairs({ "cave", "../sets/cave.tsj" }) do
      assert.same(
        { { 26, -14, 26, -14 } },
        each("getBounds", map, { tilesets = { [name] = tileset } })
      )
    end
    check.raises(
      "in options.tilesets must be",
      each,
      "getBounds",
      map,
      { tilesets = { cave = "cave.lua" } }
    )
  end)
end)

describe("loading a Tiled map", function()
  it("says how to choose layers, only when nothing loads", function()
    local world, inner = graze.newWorld(), with(tiles(1, PLAIN), { name = "rock" })
    local map = newMap({ type = "group", layers = { inner }, properties = {} })
    local items, count, advice = tiled.load(world, map)
    assert.same({ {}, 0 }, { items, count })
    assert.truthy(advice:find("layers are 'walls', 'rock'.*{ layers = { 'walls' } }.*collidable"))
    assert.equal(2, select("#", tiled.load(world, map, { layers = { "rock" } })))
  end)

  it("lets any of a tile's shapes opt in, in a cell or an object", function()
    for _, layer in ipairs({ tiles(1, DOTTED), objects(box({ gid = DOTTED })) }) do
      local map = newMap(with(layer, { properties = { collidable = false } }))
      local parts = map.tilesets[1].tiles[1].objectGroup.objects
      for count = 1, 3 do
        parts[count + 1] = box({ properties = { collidable = true } })
        assert.equal(count, #each("getType", map))
      end
    end
  end)

  it("reads no global that is not set", function()
    local map, strict = newMap(with(tiles(1, 0), { data = "AQAAAA==" })), getmetatable(_G)
    require "mime"
    setmetatable(_G, { __index = function(_, name) error(name) end })
    local loaded, fault = pcall(tiled.load, graze.newWorld(), map)
    setmetatable(_G, strict)
    assert(loaded, fault)
  end)

  it("ends on layers with no cells, and on tables that hold themselves", function()
    assert.same({}, each("getType", newMap(with(tiles(1), { width = 0, height = 2 ^ 31 }))))
    check.raises(
      "its width must be a count",
      each,
      "getType",
      newMap(with(tiles(1), { width = 2 ^ 32, height = 2 ^ 32 }))
    )
    local map = newMap({ type = "group" })
    map.layers[1].layers = { map.layers[1], map.layers[1] }
    check.raises("layer 'walls': its groups nest too deeply", each, "getType", map)
    map = newMap(tiles(1, PLAIN))
    map.layers[1].properties.again = map.layers[1].properties
    check.raises("hold themselves", each, "getType", map)
  end)

  it("takes no second value of `require` or a JSON decoder for options", function()
    for _, extra in ipairs({ "./level.lua", 1234 }) do
      assert.equal(1, select(2, tiled.load(graze.newWorld(), newMap(tiles(1, PLAIN)), extra)))
    end
  end)

  it("names damaged data and malformed options", function()
    local map = newMap(with(tiles(1, 0), { data = "AQAAAA==", compression = "zlib" }))
    check.raises("layer 'walls': its data is damaged", each, "getType", map)
    check.raises("the options must be a table, not 'walls'", each, "getType", map, "walls")
    check.raises(
      "options.layers must be a list of names, not 1",
      each,
      "getType",
      map,
      { layers = 1 }
    )
    check.raises("options.tilesets must be a table", each, "getType", map, { tilesets = true })
  end)

  it("gives no raw Lua error, whichever field is spoiled", function()
    local map = newMap(
      tiles(2, PLAIN, DOTTED),
      { skewx = 1, skewy = 2, hexsidelength = 8, staggeraxis = "x", staggerindex = "odd" }
    )
    local listed, line =
      { { name = "collidable", type = "bool", value = true } },
      { { x = 0, y = 0 }, { x = 1, y = 1 } }
    local things = objects(
      box({ id = 1, name = "a", shape = "ellipse", rotation = 5 }),
      box({ gid = DOTTED }),
      box({ polyline = line }),
      box({ capsule = true })
    )
    local chunks = {
      box({ width = 1, height = 1, data = { PLAIN } }),
      box({ x = 1, width = 1, height = 1, data = "AQAAAA==" }),
    }
    map.layers[2] = {
      type = "group",
      name = "all",
      offsetx = 1,
      properties = listed,
      layers = { things, { type = "tilelayer", compression = "", chunks = chunks } },
    }
    with(map.tilesets[1], {
      tileoffset = { x = 1, y = 1 },
      objectalignment = "top",
      tilerendersize = "grid",
      grid = { orientation = "isometric", width = 4, height = 2 },
      tileproperties = { ["0"] = { a = 1 } },
    })
    local function spoil(holder)
      for name, value in pairs(with({}, holder)) do
        for _, bad in pairs({
          "nil",
          "?",
          true,
          false,
          -1,
          0,
          0.5,
          1e30,
          0 / 0,
          1 / 0,
          {},
          { 1 },
          { {} },
          { a = 1 },
          print,
        }) do
          holder[name] = bad
          if bad == "nil" then holder[name] = nil end
          local loaded, fault = pcall(tiled.load, graze.newWorld(), map)
          check.that(
            loaded
              or fault:find("^graze.tiled: ")
                and not fault:find("%.lua:")
                and not fault:find("attempt to"),
            "a named error",
            name,
            bad,
            fault
          )
        end
        holder[name] = value
        if type(value) == "table" then spoil(value) end
      end
    end
    for _, orientation in ipairs({ "orthogonal", "isometric", "oblique", "hexagonal" }) do
      map.orientation = orientation
      assert.is_true(#each("getType", map) >= 7)
      spoil(map)
    end
  end)
end)
