-- Loads collision from the table that Tiled's Lua export returns. docs/tiled.md has the rules.
local here = (...):gsub("/", ".")
local cells = require(here .. ".cells")
local shapes = require(here .. ".shapes")
local tiles = require(here .. ".tiles")
local transform = require(here .. ".transform")

local tiled = {}

---@class graze.tiled.Item
---@field layer table the Tiled layer
---@field properties table<string, any> those of its groups, layer, tile, object and collision shape, the later winning
---@field object? table the Tiled object
---@field tile? table the tileset's entry for the tile
---@field tileset? table
---@field gid? integer
---@field part? table the tile's collision shape
---@field column? integer the first cell, from 0
---@field row? integer
---@field columns? integer
---@field rows? integer

---One call's work. Nothing goes into the world until every shape has been made.
---@class graze.tiled.Job
---@field map table
---@field tileOf fun(number: number): graze.tiled.Tile
---@field named? table<string, boolean> the layers asked for, true once found
---@field repair? boolean
---@field items graze.tiled.Item[]
---@field shapes graze.Shape[]
---@field layer? table where it is, for errors
---@field object? table
---@field tile? graze.tiled.Tile
---@field part? table

---@param outer table
---@param source table anything that may have properties
---@return table
local function inherit(outer, source)
  if not next(source.properties or {}) then return outer end
  local merged = {}
  for _, properties in ipairs({ outer, source.properties }) do
    for name, value in pairs(properties) do
      merged[name] = value
    end
  end
  return merged
end

---A new property in Tiled is a string, unless the designer picks another type.
---@param value any
---@return boolean
local function isTrue(value)
  return value == true or type(value) == "string" and value:lower() == "true"
end

---@param job graze.tiled.Job
---@param properties table
---@param tile? graze.tiled.Tile
---@return boolean
local function collides(job, properties, tile)
  if job.named then return true end
  if properties.collidable ~= nil then return isTrue(properties.collidable) end
  return tile ~= nil and #tile.parts > 0
end

---@param job graze.tiled.Job
---@param shape graze.Shape
---@param properties table
---@param tile? graze.tiled.Tile
---@param block? {column: integer, row: integer, columns: integer, rows: integer}
local function emit(job, shape, properties, tile, block)
  local item = { layer = job.layer, object = job.object, part = job.part, properties = properties }
  if tile then
    item.tile, item.tileset, item.gid = tile.entry, tile.tileset, tile.gid
  end
  if block then
    item.column, item.row, item.columns, item.rows =
      block.column, block.row, block.columns, block.rows
  end
  job.items[#job.items + 1], job.shapes[#job.items + 1] = item, shape
end

---@param job graze.tiled.Job
---@param tile graze.tiled.Tile
---@param place graze.tiled.Transform
---@param properties table
---@param block? table
local function emitParts(job, tile, place, properties, block)
  for _, part in ipairs(tile.parts) do
    job.tile, job.part = tile, part
    local own = inherit(properties, part)
    if collides(job, own, tile) then
      emit(job, shapes.of(part, tile.projection, place, job.repair), own, tile, block)
    end
  end
  job.part = nil
end

---@param job graze.tiled.Job
---@param layer table
---@param offset graze.tiled.Transform
---@param outer table
local function readObjects(job, layer, offset, outer)
  local map = job.map
  local projection =
    transform.projection(map.orientation, map.tilewidth, map.tileheight, map.height)
  for _, object in ipairs(layer.objects) do
    job.object = object
    local tile = object.gid and job.tileOf(object.gid)
    local properties = inherit(tile and inherit(outer, tile.entry) or outer, object)
    if not tile and collides(job, properties) then
      emit(job, shapes.of(object, projection, offset, job.repair), properties)
    elseif tile and collides(job, properties, tile) then
      local place =
        offset:after(shapes.placeOf(object, projection)):after(tiles.inObject(tile, object, map))
      if #tile.parts == 0 then
        emit(job, shapes.box(place, tile.width, tile.height), properties, tile)
      end
      emitParts(job, tile, place, properties)
    end
  end
  job.object = nil
end

---Text that is the same just when two values are.
---@param value any
---@return string
local function fingerprint(value)
  if type(value) ~= "table" then return type(value) .. ("%q"):format(tostring(value)) end
  local fields = {}
  for name, field in pairs(value) do
    fields[#fields + 1] = fingerprint(name) .. fingerprint(field)
  end
  table.sort(fields)
  return "{" .. table.concat(fields) .. "}"
end

---Whether a tile's one shape is just its cell, as when a designer boxes every solid tile.
---@param job graze.tiled.Job
---@param tile graze.tiled.Tile
---@param place graze.tiled.Transform
---@return boolean
local function fillsCell(job, tile, place)
  local map, part = job.map, tile.parts[1]
  if #tile.parts ~= 1 or part.shape ~= "rectangle" or map.orientation ~= "orthogonal" then
    return false
  end
  local shape = shapes.of(part, tile.projection, place)
  local left, top, right, bottom = shape:getBounds()
  return shape:getType() == "rectangle"
    and left == 0
    and bottom == 0
    and right == map.tilewidth
    and top == -map.tileheight
end

---@param job graze.tiled.Job
---@param layer table
---@param offset graze.tiled.Transform
---@param outer table
local function readTiles(job, layer, offset, outer)
  local map = job.map
  local grid =
    offset:after(transform.grid(map.orientation, map.tilewidth, map.tileheight, map.height))
  local kinds, fullKinds = {}, {}

  ---What a tile's number means in this layer. Full tiles with the same properties share `full`.
  ---@param number number
  ---@return table
  local function classify(number)
    local tile = job.tileOf(number)
    local kind =
      { tile = tile, properties = inherit(outer, tile.entry), place = tiles.inCell(tile, map) }
    kind.collides =
      collides(job, inherit(kind.properties, #tile.parts == 1 and tile.parts[1] or {}), tile)
    if kind.collides and (#tile.parts == 0 or fillsCell(job, tile, kind.place)) then
      local properties = inherit(kind.properties, tile.parts[1] or {})
      local key = fingerprint({ properties, tile.entry.class or tile.entry.type or "" })
      -- Each row of one-way tiles is a floor of its own.
      fullKinds[key] = fullKinds[key]
        or { properties = properties, flat = isTrue(properties.oneWay) }
      kind.full = fullKinds[key]
    end
    kinds[number] = kind
    return kind
  end

  local merge, blocks = cells.merger()
  cells.each(layer, function(number, column, row)
    local kind = kinds[number] or classify(number)
    if kind.full then
      merge(kind.full, column, row, kind.tile)
    elseif kind.collides then
      -- A picture stands on the bottom left of its cell's bounds.
      local left, bottom = grid:apply(column, row + 1), select(2, grid:apply(column + 1, row + 1))
      emitParts(
        job,
        kind.tile,
        transform.shift(left, bottom):after(kind.place),
        kind.properties,
        { column = column, row = row, columns = 1, rows = 1 }
      )
    end
  end)
  merge()
  for _, block in ipairs(blocks) do
    emit(
      job,
      shapes.box(grid:after(transform.shift(block.column, block.row)), block.columns, block.rows),
      block.kind.properties,
      block.tile,
      block
    )
  end
end

---@param job graze.tiled.Job
---@param layers table[]
---@param offset graze.tiled.Transform
---@param outer table
---@param wanted boolean
local function readLayers(job, layers, offset, outer, wanted)
  for _, layer in ipairs(layers) do
    job.layer = layer
    local named = job.named ~= nil and job.named[layer.name] ~= nil
    if named then job.named[layer.name] = true end
    local own, properties =
      offset:after(transform.shift(layer.offsetx or 0, layer.offsety or 0)), inherit(outer, layer)
    local read = ({ tilelayer = readTiles, objectgroup = readObjects })[layer.type]
    if layer.type == "group" then
      readLayers(job, layer.layers, own, properties, wanted or named)
    elseif read and (wanted or named) then
      read(job, layer, own, properties)
    elseif named or wanted and isTrue((layer.properties or {}).collidable) then
      error("a picture cannot collide; draw objects over it", 0)
    end
  end
  job.layer = nil
end

---@param job graze.tiled.Job
---@param world graze.World
---@param options table
local function run(job, world, options)
  local map = job.map
  if type(map) ~= "table" or type(map.layers) ~= "table" or not map.tilesets then
    error(
      'the map must be the table that Tiled\'s Lua export returns, as in require "maps.level"',
      0
    )
  end
  if map.tileInstances then
    error(
      'STI has rewritten this map; pass the raw table, as in love.filesystem.load("level.lua")()',
      0
    )
  end
  if map.orientation ~= "orthogonal" and map.orientation ~= "isometric" then
    error(
      ("%s maps are not supported; use an orthogonal or isometric one"):format(
        tostring(map.orientation)
      ),
      0
    )
  end
  for name in pairs(options) do
    if name ~= "layers" and name ~= "tilesets" and name ~= "repair" then
      error(("unknown option '%s'"):format(tostring(name)), 0)
    end
  end
  local names = type(options.layers) == "string" and { options.layers } or options.layers
  job.repair = options.repair
  job.named, job.tileOf = names and {}, tiles.index(map, options.tilesets or {})
  for _, name in pairs(names or {}) do
    if type(name) ~= "string" then error("options.layers must be a list of names", 0) end
    job.named[name] = false
  end
  readLayers(job, map.layers, transform.shift(0, 0), {}, not names)
  for _, name in pairs(names or {}) do
    if not job.named[name] then
      error(("the map has no layer '%s'; check its spelling and case"):format(name), 0)
    end
  end
  for i, item in ipairs(job.items) do
    job.layer, job.object = item.layer, item.object
    world:add(item, job.shapes[i], {
      layer = item.layer.name,
      sensor = isTrue(item.properties.sensor),
      oneWay = isTrue(item.properties.oneWay),
    })
  end
end

---Adds a map's collision to a world. On an error the world is left as it was.
---@param world graze.World
---@param map table
---@param options? {layers?: string[], tilesets?: table<string, table>, repair?: boolean}
---@return graze.tiled.Item[], integer
function tiled.load(world, map, options)
  if not pcall(function() return world:count() end) then
    error("graze.tiled: the first argument must be a world", 2)
  end
  local job = { map = map, items = {}, shapes = {} }
  local succeeded, fault = pcall(run, job, world, options or {})
  if succeeded then return job.items, #job.items end
  for _, item in ipairs(job.items) do
    if world:has(item) then world:remove(item) end
  end
  local where = job.layer and ("layer '%s'"):format(job.layer.name) or ""
  if job.object then
    where = ("%s, object %s '%s'"):format(where, job.object.id, job.object.name or "")
  end
  if job.part then
    where = ("%s, a collision shape of tile %d in '%s'"):format(
      where,
      job.tile.entry.id,
      job.tile.tileset.name
    )
  end
  local cause = tostring(fault)
    :gsub("^.*bad argument #%d+ to '.-' %((.*)%)$", "%1; change it in Tiled")
    :gsub("; graze.polygon.fill.*", "; change it in Tiled, or pass repair = true")
  error(("graze.tiled: %s%s"):format(job.layer and where .. ": " or "", cause), 2)
end

return tiled
