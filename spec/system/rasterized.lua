-- The loader against the real Tiled: `make test-tiled`.
local check = require "spec.support.check"
local graze = require "graze"
local json = require "dkjson"
local mime = require "mime"
local tiled = require "graze.tiled"
local zlib = require "zlib"

local work = io.popen("mktemp -d"):read("*l")

local function read(path) return assert(io.open(path, "rb")):read("*a") end

local function write(name, text)
  local file = assert(io.open(work .. "/" .. name, "wb"))
  file:write(text)
  file:close()
end

local function run(command)
  assert(
    os.execute(
      ("QT_QPA_PLATFORM=offscreen XDG_CONFIG_HOME='%s' XDG_RUNTIME_DIR='%s' %s"):format(
        work,
        work,
        command
      )
    )
  )
end

local function export(path, flags)
  run(
    ("tiled --export-map lua %s '%s' '%s/map.lua'"):format(flags or "--embed-tilesets", path, work)
  )
  return dofile(work .. "/map.lua")
end

local function exportJson(path, flags)
  run(
    ("tiled --export-map json %s '%s' '%s/map.json'"):format(
      flags or "--embed-tilesets --detach-templates",
      path,
      work
    )
  )
  return (json.decode(read(work .. "/map.json"), 1, json.null))
end

-- Maps that have the same shapes, but for the digits that the Lua export drops.
local function checkSame(map, other, options)
  local world = graze.newWorld()
  local items, others = tiled.load(world, map, options), tiled.load(world, other, options)
  assert.equal(#items, #others)
  for i, item in ipairs(items) do
    local shape, twin = world:getShape(item), world:getShape(others[i])
    check.near({ shape:getType(), shape:getBounds() }, { twin:getType(), twin:getBounds() }, 0.02)
    assert.same(item.properties, others[i].properties)
  end
end

local function paint(name, width, height, color, isSolid)
  local rows = {
    ('/* XPM */ static char *image[] = {"%d %d 2 1"'):format(width, height),
    '". c None"',
    ('"# c %s"'):format(color),
  }
  for y = 0.5, height do
    local row = {}
    for x = 0.5, width do
      row[#row + 1] = isSolid(x, y) and "#" or "."
    end
    rows[#rows + 1] = '"' .. table.concat(row) .. '"'
  end
  write(name, (table.concat(rows, ",\n"):gsub("%*/ ", "*/\n"):gsub("{", "{\n")) .. "};\n")
end

-- Each picture is the same figure as its tile's collision shapes.
local function paintTiles(isometric, stagger)
  paint("marker.xpm", 8, 8, "#ff0000", function() return true end)
  paint("tall.xpm", 48, 64, "#ffffff", function(x, y) return x < 16 or y > 44 end)
  paint("small.xpm", 96, 32, "#ffffff", function(x, y)
    if x < 32 and stagger then
      local along, across = math.abs(x - 16), math.abs(y - 16)
      if stagger.axis == "y" then
        along, across = across, along
      end
      return along < 16 - across * (16 - stagger.side / 2) / 16
    end
    if x < 32 then return not isometric or math.abs(x - 16) / 16 + math.abs(y - 24) / 8 < 1 end
    if x < 64 then return y > 32 - (x - 32) * 20 / 32 end
    return ((x - 79) / 15) ^ 2 + ((y - 8) / 8) ^ 2 < 1 or x > 76 and y > 18
  end)
end

local function encoded(numbers, compression)
  local bytes = numbers
    :gsub("%s", "")
    :gsub("(%d+),?", function(number) return ("<I4"):pack(tonumber(number)) end)
  if compression then
    bytes = zlib.deflate(9, compression == "gzip" and 31 or 15)(bytes, "finish")
  end
  return (mime.b64(bytes))
end

local function variant(format, infinite, isometric, stagger)
  local text = read("spec/system/maps/features.tmx"):gsub(
    '<data encoding="csv">(.-)</data>',
    function(numbers)
      local compression = format ~= "csv" and format ~= "base64" and format or nil
      local data = format == "csv" and numbers or encoded(numbers, compression)
      if infinite then
        data = ('<chunk x="-3" y="-2" width="20" height="16">%s</chunk>'):format(data)
      end
      return ('<data encoding="%s" %s>%s</data>'):format(
        format == "csv" and "csv" or "base64",
        compression and ('compression="%s"'):format(compression) or "",
        data
      )
    end
  )
  if infinite then
    text = text
      :gsub('infinite="0"', 'infinite="1"')
      :gsub('<chunk x="%-3" y="%-2"(.-)</chunk>', '%0<chunk x="20" y="30"%1</chunk>')
  end
  if isometric then
    -- A tile object with no shapes is its whole picture, but this one's picture is now a diamond.
    text = text
      :gsub('"orthogonal"', '"isometric"')
      :gsub('tileheight="32" inf', 'tileheight="16" inf')
      :gsub('<object id="12".-</object>', "")
    text = text:gsub('height="24"', 'height="48"'):gsub('<map(.-)width="20"', '<map%1width="48"')
  end
  if stagger then
    local grid = ('"%s" staggeraxis="%s" staggerindex="%s" hexsidelength="%d"'):format(
      stagger.side > 0 and "hexagonal" or "staggered",
      stagger.axis,
      stagger.index,
      stagger.side > 0 and stagger.side or 9
    )
    text = text
      :gsub('"orthogonal"', grid)
      :gsub('<object id="12".-</object>', "")
      :gsub('<map(.-)width="20" height="24"', '<map%1width="48" height="48"')
  end
  write("map.tmx", text)
  return work .. "/map.tmx"
end

local FORMATS = { "csv", "base64", "zlib", "gzip" }
local KINDS = { { "a map" }, { "an infinite map", true }, { "an isometric map", false, true } }
for orientation, side in pairs({ hexagonal = 14, staggered = 0 }) do
  for _, axis in ipairs({ "x", "y" }) do
    for _, index in ipairs({ "odd", "even" }) do
      for size, infinite in pairs({ ["a"] = false, ["an infinite"] = true }) do
        KINDS[#KINDS + 1] = {
          ("%s %s map, shifted at %s %s,"):format(size, orientation, index, axis),
          infinite,
          stagger = { axis = axis, index = index, side = side },
        }
      end
    end
  end
end

describe("the world agrees with tmxrasterizer's picture of", function()
  for _, kind in ipairs(KINDS) do
    for _, format in ipairs(kind.stagger and { "csv" } or FORMATS) do
      it(kind[1] .. " in " .. format, function()
        paintTiles(kind[3], kind.stagger)
        local path, world = variant(format, kind[2], kind[3], kind.stagger), graze.newWorld()
        local map = export(path)
        checkSame(map, exportJson(path))
        assert.equal(
          format,
          map.layers[2].layers[1].layers[1].compression
            or map.layers[2].layers[1].layers[1].encoding:gsub("lua", "csv")
        )
        -- Tiled draws a point as a pin, and outlines thick and with a shadow.
        local pin
        local shapes = {}
        for _, item in ipairs((tiled.load(world, map))) do
          shapes[item] = world:getShape(item)
          pin = shapes[item]:getType() == "point" and shapes[item] or pin
        end
        -- On an isometric map it also draws the frame of each ellipse.
        local frames = graze.newWorld()
        for _, object in ipairs(kind[3] and map.layers[2].layers[2].objects or {}) do
          if object.shape == "ellipse" then
            object.shape = "rectangle"
          else
            object.properties.collidable = false
          end
        end
        if kind[3] then tiled.load(frames, map) end
        local function isOnFrame(x, y)
          local frame = frames:nearest(x, y, "things")
          return frame
            and select(2, frames:getShape(frame):intersections(graze.newCircle(x, y, 4))) > 0
        end
        local function isNearOutline(x, y)
          local spot = graze.newCircle(x, y, 2.5)
          return select(
            2,
            world:queryShape(
              spot,
              function(item) return select(2, shapes[item]:intersections(spot)) > 0 end
            )
          ) > 0
        end
        run(("tmxrasterizer --no-smoothing '%s' '%s/map.ppm'"):format(path, work))
        local width, height, pixels = read(work .. "/map.ppm"):match("^P6%s(%d+) (%d+)%s255%s(.*)$")

        -- The picture is cropped to what is drawn. A red marker shows where the origin went.
        local marker =
          math.floor(assert(pixels:find("\255\0\0\255\0\0\255\0\0\255\0\0", 1, true)) / 3)
        local left, top = marker % width - (kind[3] and 48 * 16 or 0), math.floor(marker / width)
        local inside, outside = 0, 0
        for y = 0, height - 1, 4 do
          for x = 0, width - 1, 4 do
            local px, py, green =
              x - left + 0.5, y - top + 0.5, pixels:byte(3 * (y * width + x) + 2)
            local item, distance = world:nearest(px, py)
            if
              distance > 6
              and pin:distance(graze.newPoint(px, py)) > 35
              and not isOnFrame(px, py)
            then
              check.that(green == 0, "nothing drawn", px, py)
              outside = outside + 1
            elseif
              distance == 0 and not isNearOutline(px, py)
              or distance < 0.3 and item.object and item.object.polyline
            then
              -- There a line's shadow is at its true place, and the line just above.
              local above = distance > 0 and kind[3] and pixels:byte(3 * ((y - 2) * width + x) + 2)
                or 0
              check.that(green + above > 0, "something drawn", px, py)
              inside = inside + 1
            end
          end
        end
        assert.is_true(inside > 1500 and outside > 15000)
      end)
    end
  end
end)

describe("Tiled's own example", function()
  -- Debian compresses the larger files.
  run(("cp -rL /usr/share/doc/tiled/examples '%s' && gunzip -r '%s/examples'"):format(work, work))
  for path in io.popen(("find '%s/examples' -name '*.tmx' -o -name '*.json'"):format(work)):lines() do
    it(path:match("examples/(.*)$") .. " loads, the same from Lua and JSON", function()
      local map, names = export(path), {}
      for _, layer in ipairs(map.layers) do
        names[#names + 1] = layer.type ~= "imagelayer" and layer.name or nil
      end
      local other = path:find("json$") and json.decode(read(path)) or exportJson(path)
      checkSame(map, other)
      checkSame(map, other, { layers = names })
      assert.is_true(select(2, tiled.load(graze.newWorld(), map, { layers = names })) > 0)
    end)
  end

  it("with a tileset in its own file loads once that is supplied", function()
    local folder = "/usr/share/doc/tiled/examples/"
    local map, world = export(folder .. "desert.tmx", ""), graze.newWorld()
    check.raises("is in a file of its own", tiled.load, world, map)
    run(("tiled --export-tileset lua %sdesert.tsx '%s/desert.lua'"):format(folder, work))
    assert.is_true(
      select(
        2,
        tiled.load(
          world,
          map,
          { layers = { "Ground" }, tilesets = { Desert = dofile(work .. "/desert.lua") } }
        )
      ) > 0
    )
  end)
end)

it(
  "a template's properties reach the Lua export undetached, and numbers keep six digits",
  function()
    write(
      "wall.tx",
      [[<template><object width="5" height="6"><properties>
    <property name="collidable" type="bool" value="true"/></properties></object></template>]]
    )
    write(
      "map.tmx",
      [[<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
    <objectgroup name="walls"><object id="1" template="wall.tx" x="12345.678" y="0"/></objectgroup></map>]]
    )
    local path, world = work .. "/map.tmx", graze.newWorld()
    check.near(
      { 12345.7, 0, 12350.7, 6 },
      { world:getShape(tiled.load(world, export(path))[1]):getBounds() },
      1e-9
    )
    check.near(
      { 12345.678, 0, 12350.678, 6 },
      { world:getShape(tiled.load(world, exportJson(path))[1]):getBounds() },
      1e-9
    )
    check.raises("Detach templates", tiled.load, world, exportJson(path, ""))
  end
)

it("the playground's level is its map's export", function()
  local exported, committed =
    export("examples/playground/level.tmx"), dofile("examples/playground/level.lua")
  assert.same(committed.layers[1].data, exported.layers[1].data)
  os.execute(("rm -r '%s'"):format(work))
end)
