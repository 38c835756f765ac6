-- Loads collision from Tiled's Lua export, or its JSON one once decoded. docs/tiled.md has the rules.
local here = (...):gsub("/", ".")
local cells = require(here .. ".cells")
local fields = require(here .. ".fields")
local grid = require(here .. ".grid")
local shapes = require(here .. ".shapes")
local tiles = require(here .. ".tiles")
local transform = require(here .. ".transform")

local tiled = {}

---An item that `load` adds. Its `layer`, `object`, `tile`, `tileset` and `part` are the export's own
---tables.
---@class graze.tiled.Item
---@field layer table The Tiled layer.
---Those of its groups, layer, tile, object and collision shape, by name. The later wins. Items may share
---this table.
---@field properties table<string, any>
---@field object? table The Tiled object, if it is one.
---@field tile? table For a tile, its entry in the tileset. A merged box has its first tile's.
---@field tileset? table For a tile, its tileset.
---@field gid? integer For a tile, its number in the map.
---@field part? table For a tile, its collision shape.
---@field column? integer In a tile layer, the first cell that it covers, from 0.
---@field row? integer In a tile layer, the first cell that it covers, from 0.
---@field columns? integer In a tile layer, how many cells it covers.
---@field rows? integer In a tile layer, how many cells it covers.

---What to load. Every field may be left out.
---@class graze.tiled.Options
---The layers or groups in which everything collides. By default the `collidable` property and tiles'
---collision shapes decide.
---@field layers? string[]
---@field tilesets? table<string, table> The export of each tileset that is not embedded, by name.
---Whether a polygon that crosses itself is filled as Tiled draws it, by the even-odd rule. It is a group
---if it falls into pieces. By default it is an error.
---@field repair? boolean

---One call's work. Nothing goes into the world until every shape has been made.
---@class graze.tiled.Job
---@field map table
---@field tileOf fun(number: number): graze.tiled.Tile?, string?, boolean?
---@field named? table<string, boolean> the layers asked for, true once found
---@field repair? boolean
---@field names string[] of every layer, quoted
---@field items graze.tiled.Item[]
---@field shapes graze.Shape[]
---@field layer? table where it is, for errors
---@field object? table
---@field tile? graze.tiled.Tile
---@field part? table

---@param outer table
---@param own table
---@return table
local function merge(outer, own)
  if not next(own) then return outer end
  local merged = {}
  for _, properties in ipairs({ outer, own }) do
    for name, value in pairs(properties) do
      merged[name] = value
    end
  end
  return merged
end

---@param outer table
---@param source table a layer, object or collision shape
---@return table
local function inherit(outer, source) return merge(outer, fields.properties("its", source)) end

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

---A tile's shapes have the last word, so it collides if any of them does.
---@param job graze.tiled.Job
---@param properties table
---@param tile graze.tiled.Tile
---@return boolean
local function tileCollides(job, properties, tile)
  local any = #tile.parts == 0 and collides(job, properties)
  for _, part in ipairs(tile.parts) do
    job.tile, job.part = tile, part
    any = any or collides(job, inherit(properties, part), tile)
  end
  job.part = nil
  return any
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

---As `job.tileOf`, but nothing for an object that is whole and is no tile.
---@param job graze.tiled.Job
---@param object table
---@return graze.tiled.Tile?, string?, boolean?
local function tileOfObject(job, object)
  if fields.has(object.template) and not object.shape then
    return nil, 'JSON leaves out what its template holds; export with "Detach templates" on', true
  end
  if fields.has(object.gid) then return job.tileOf(object.gid) end
end

---@param job graze.tiled.Job
---@param layer table
---@param offset graze.tiled.Transform
---@param outer table
local function readObjects(job, layer, offset, outer)
  local map = job.map
  local projection = grid.projection(map)
  for _, object in ipairs(fields.read("its", layer, "objects", "list")) do
    job.object = object
    local tile, lack, mayCollide = tileOfObject(job, object)
    local properties = inherit(tile and merge(outer, tile.properties) or outer, object)
    if lack and (collides(job, properties) or mayCollide and properties.collidable == nil) then
      error(lack, 0)
    elseif not tile and collides(job, properties) then
      emit(job, shapes.of(object, projection, offset, job.repair), properties)
    elseif tile and tileCollides(job, properties, tile) then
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
---@param depth integer
---@return string
local function fingerprint(value, depth)
  if type(value) ~= "table" then return type(value) .. ("%q"):format(tostring(value)) end
  if depth > fields.DEEPEST then error("its properties, or a tile's, hold themselves", 0) end
  local texts = {}
  for name, field in pairs(value) do
    texts[#texts + 1] = fingerprint(name, depth + 1) .. fingerprint(field, depth + 1)
  end
  table.sort(texts)
  return "{" .. table.concat(texts) .. "}"
end

---Whether a tile's one shape is just its cell, as when a designer boxes every solid tile.
---@param job graze.tiled.Job
---@param tile graze.tiled.Tile
---@param place graze.tiled.Transform
---@return boolean
local function fillsCell(job, tile, place)
  local map, part = job.map, tile.parts[1]
  if #tile.parts ~= 1 or map.orientation ~= "orthogonal" then return false end
  job.tile, job.part = tile, part
  local shape = shapes.kindOf(part) == "rectangle" and shapes.of(part, tile.projection, place)
  job.part = nil
  if not shape then return false end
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
  local cell = grid.of(map)
  local kinds, fullKinds = {}, {}

  ---What a tile's number means in this layer. Full tiles with the same properties share `full`.
  ---@param number number
  ---@return table
  local function classify(number)
    local tile, lack = job.tileOf(number)
    if not tile then error(lack, 0) end
    local kind = { tile = tile, properties = merge(outer, tile.properties) }
    kind.collides = tileCollides(job, kind.properties, tile)
    kind.place = kind.collides and #tile.parts > 0 and tiles.inCell(tile, map)
    if kind.collides and (#tile.parts == 0 or fillsCell(job, tile, kind.place)) then
      local properties = inherit(kind.properties, tile.parts[1] or {})
      local key = fingerprint({ properties, tile.entry.class or tile.entry.type or "" }, 0)
      -- Each row of one-way tiles is a floor of its own.
      fullKinds[key] = fullKinds[key]
        or { properties = properties, flat = isTrue(properties.oneWay) }
      kind.full = fullKinds[key]
    end
    kinds[number] = kind
    return kind
  end

  local join, blocks = cells.merger()
  cells.each(layer, function(number, column, row)
    local kind = kinds[number] or classify(number)
    if kind.full and cell.lattice then
      join(kind.full, column, row, kind.tile)
    elseif kind.collides then
      local foot = offset:after(transform.shift(cell.foot(column, row)))
      local block = { column = column, row = row, columns = 1, rows = 1 }
      if kind.full then
        emit(job, shapes.polygon(foot, cell.outline), kind.properties, kind.tile, block)
      else
        emitParts(job, kind.tile, foot:after(kind.place), kind.properties, block)
      end
    end
  end)
  join()
  for _, block in ipairs(blocks) do
    local place = offset:after(cell.lattice):after(transform.shift(block.column, block.row))
    emit(
      job,
      shapes.box(place, block.columns, block.rows),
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
---@param depth integer
local function readLayers(job, layers, offset, outer, wanted, depth)
  if depth > fields.DEEPEST then error("its groups nest too deeply, or hold themselves", 0) end
  for _, layer in ipairs(layers) do
    job.layer = layer
    job.names[#job.names + 1] = layer.type ~= "imagelayer" and fields.show(layer.name) or nil
    local named = job.named ~= nil and job.named[layer.name] ~= nil
    if named then job.named[layer.name] = true end
    local x, y =
      fields.read("its", layer, "offsetx", "number", 0),
      fields.read("its", layer, "offsety", "number", 0)
    local own, properties = offset:after(transform.shift(x, y)), inherit(outer, layer)
    local read = ({ tilelayer = readTiles, objectgroup = readObjects })[layer.type]
    if layer.type == "group" then
      local inner = fields.read("its", layer, "layers", "list")
      readLayers(job, inner, own, properties, wanted or named, depth + 1)
    elseif read and (wanted or named) then
      read(job, layer, own, properties)
    elseif named or wanted and isTrue(fields.properties("its", layer).collidable) then
      if layer.type == "imagelayer" then
        error("a picture cannot collide; draw objects over it", 0)
      end
      fields.refuse("its type", "tilelayer, objectgroup or group", layer.type)
    end
  end
  job.layer = nil
end

---@param job graze.tiled.Job
---@param world graze.World
---@param options table
local function run(job, world, options)
  local map = job.map
  if type(map) ~= "table" or not map.layers or not map.tilesets then
    error(
      'the map must be the table that Tiled\'s Lua export returns, as in require "maps.level", '
        .. "or a decoded JSON export, with its layers and tilesets",
      0
    )
  end
  if map.tileInstances then
    error(
      'STI has rewritten this map; pass the raw table, as in love.filesystem.load("level.lua")()',
      0
    )
  end
  fields.read("the map's", map, "orientation", grid.ORIENTATIONS)
  if type(options) ~= "table" then fields.refuse("the options", "a table", options) end
  for name in pairs(options) do
    if name ~= "layers" and name ~= "tilesets" and name ~= "repair" then
      error(("unknown option '%s'"):format(tostring(name)), 0)
    end
  end
  local names = type(options.layers) == "string" and { options.layers } or options.layers
  if names and type(names) ~= "table" then
    fields.refuse("options.layers", "a list of names", names)
  end
  if options.tilesets and type(options.tilesets) ~= "table" then
    fields.refuse("options.tilesets", "a table of tilesets by name", options.tilesets)
  end
  job.repair = options.repair
  job.named, job.tileOf = names and {} or nil, tiles.index(map, options.tilesets or {})
  for _, name in pairs(names or {}) do
    if type(name) ~= "string" then error("options.layers must be a list of names", 0) end
    job.named[name] = false
  end
  readLayers(
    job,
    fields.read("the map's", map, "layers", "list"),
    transform.shift(0, 0),
    {},
    not names,
    0
  )
  for _, name in pairs(names or {}) do
    if not job.named[name] then
      error(("the map has no layer '%s'; check its spelling and case"):format(name), 0)
    end
  end
  for i, item in ipairs(job.items) do
    job.layer, job.object = item.layer, item.object
    world:add(item, job.shapes[i], {
      layer = fields.read("its", item.layer, "name", "string", false) or nil,
      sensor = isTrue(item.properties.sensor),
      oneWay = isTrue(item.properties.oneWay),
    })
  end
end

---@param job graze.tiled.Job
---@return string
local function whyEmpty(job)
  if #job.names == 0 then return "graze.tiled: the map has no tile or object layers" end
  return (
    "graze.tiled: %s. The map's layers are %s. Choose some with options such as { layers = { %s } }, "
    .. "or leave that option out and give them the property collidable = true in Tiled"
  ):format(
    job.named and "the layers chosen hold nothing" or "nothing in the map is marked as collidable",
    table.concat(job.names, ", "),
    job.names[1]
  )
end

---The layer, object and shape that the job stopped at.
---@param job graze.tiled.Job
---@return string
local function whereStopped(job)
  if not job.layer then return "" end
  local where, object = "layer " .. fields.show(job.layer.name), job.object
  if object then
    -- Old exports have no ids.
    local id = fields.has(object.id) and fields.show(object.id)
      or ("at (%s, %s)"):format(fields.show(object.x), fields.show(object.y))
    where = ("%s, object %s %s"):format(where, id, fields.show(object.name or ""))
  end
  if job.part then
    where = ("%s, a collision shape of tile %d in %s"):format(
      where,
      job.tile.id,
      fields.show(job.tile.tileset.name)
    )
  end
  return where .. ": "
end

---Adds a map's collision to a world. It does not change the map. On an error the world is left as it was.
---@param world graze.World The world to add to.
---@param map table Tiled's Lua export, or its JSON one once decoded.
---@param options? graze.tiled.Options What to load.
---@return graze.tiled.Item[] items The items that it added.
---@return integer count How many there are.
---@return string? advice If there are none, a message that lists the map's layers and says how to choose them.
function tiled.load(world, map, options)
  if not pcall(function() return world:count() end) then
    error("graze.tiled: the first argument must be a world", 2)
  end
  -- As the last argument, `require` also passes the file's path, and a JSON decoder its position.
  local extra = options --[[@as any]]
  if type(extra) == "number" or type(extra) == "string" and extra:find("%.lua$") then
    options = nil
  end
  local job = { map = map, items = {}, shapes = {}, names = {} }
  local succeeded, fault = pcall(run, job, world, options or {})
  if succeeded and #job.items == 0 then return job.items, 0, whyEmpty(job) end
  if succeeded then return job.items, #job.items end
  for _, item in ipairs(job.items) do
    if world:has(item) then world:remove(item) end
  end
  local cause = tostring(fault)
    :gsub("^.*bad argument #%d+ to '.-' %((.*)%)$", "%1; change it in Tiled")
    :gsub("; graze.polygon.fill.*", "; change it in Tiled, or pass repair = true")
  error(("graze.tiled: %s%s"):format(whereStopped(job), cause), 2)
end

return tiled
