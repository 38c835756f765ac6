-- What a tile's number stands for, and where its picture goes.
local here = (...):match("^(.*)%.")
local fields = require(here .. ".fields")
local grid = require(here .. ".grid")
local transform = require(here .. ".transform")

local tiles = {}

local HORIZONTAL, VERTICAL, DIAGONAL, ID_LIMIT = 2 ^ 31, 2 ^ 30, 2 ^ 29, 2 ^ 28
local TURN_60, TURN_120 = DIAGONAL, ID_LIMIT

---@class graze.tiled.Tile
---@field gid integer without its flips
---@field id integer in its tileset
---@field flips number
---@field whose string its tileset, for errors
---@field properties table<string, any>
---@field tileset table
---@field entry table the tileset's entry, or a stand-in if it has none
---@field parts table[] its collision shapes
---@field projection graze.tiled.Transform from those shapes' coordinates to the picture's
---@field width number
---@field height number

---@param reference table the map's entry
---@param supplied table<string, table>
---@return table? tileset, string? fault
local function resolve(reference, supplied)
  if fields.has(reference.tilewidth) then return reference end
  local source = fields.read("a tileset's", reference, "source", "string", false)
  local tileset = supplied[reference.name]
    or supplied[reference.filename]
    or supplied[reference.exportfilename]
    or source and (supplied[source] or supplied[source:match("[^/]*$"):gsub("%.%w+$", "")])
  local name = fields.show(source or reference.name or reference.filename)
  if not tileset then
    return nil,
      (
        'the tileset %s is in a file of its own; export the map with "Embed tilesets" on, '
        .. "or pass the exported tileset in options.tilesets"
      ):format(name)
  end
  if type(tileset) ~= "table" then
    fields.refuse(name .. " in options.tilesets", "an exported tileset", tileset)
  end
  return tileset
end

---A tileset's entries by id. Before Tiled 1.2, JSON had the id as a key, in a string.
---@param whose string
---@param tileset table
---@return table<integer, table>
local function entriesIn(whose, tileset)
  local entries = {}
  for key, entry in pairs(fields.read(whose, tileset, "tiles", "table", {})) do
    if type(entry) ~= "table" then fields.refuse(whose .. " tiles", "tables", entry) end
    local numbered = type(key) == "string" and { id = key } or entry
    entries[fields.read(whose .. " tile's", numbered, "id", "count")] = entry
  end
  return entries
end

---@param tileset table
---@param whose string
---@param entry table
---@param id integer
---@return graze.tiled.Tile
local function describe(tileset, whose, entry, id)
  local its = ("tile %d in %s: its"):format(id, fields.show(tileset.name))
  local group =
    fields.read(its, entry, entry.objectGroup and "objectGroup" or "objectgroup", "table", {})
  local older = fields.read(whose, tileset, "tileproperties", "table", {})[tostring(id)]
  local tile = {
    id = id,
    whose = whose,
    tileset = tileset,
    entry = entry,
    properties = fields.properties(its, older and { properties = older } or entry),
    parts = fields.read(its, group, "objects", "list", {}),
    projection = transform.shift(0, 0),
  }
  for _, side in ipairs({ "width", "height" }) do
    local own = fields.read(its, entry, side, "number", false)
      or fields.read(its, entry, "image" .. side, "number", false)
    -- The oldest JSON leaves out the size of a tile's own picture, which its shapes are placed by.
    if not own and not entry.id and fields.has(entry.image) and #tile.parts > 0 then
      error(("%s picture has no %s; export the map again with a newer Tiled"):format(its, side), 0)
    end
    tile[side] = own or fields.read(whose, tileset, "tile" .. side, "number")
  end
  local cell = fields.read(whose, tileset, "grid", "table", {})
  if cell.orientation == "isometric" then
    local height = fields.read(whose .. " grid", cell, "height", "size")
    tile.projection =
      grid.isometric(fields.read(whose .. " grid", cell, "width", "size"), height, 1)
    tile.projection.y = tile.height - height
  end
  return tile
end

---Gives a function from a tile's number, flips and all, to the tile. For one that the export lacks, that
---gives nil, why, and whether the tile exists elsewhere, where it may collide.
---@param map table
---@param supplied table<string, table> external tilesets, by name or file name
---@return fun(number: number): graze.tiled.Tile?, string?, boolean?
function tiles.index(map, supplied)
  local references, entriesOf = fields.read("the map's", map, "tilesets", "list", {}), {}
  return function(number)
    number = fields.read("a tile's", { gid = number }, "gid", "integer")
    local gid, reference, first = math.floor(number % ID_LIMIT), nil, -1
    for _, candidate in ipairs(references) do
      local start = fields.read("a tileset's", candidate, "firstgid", "count")
      if start <= gid and start > first then
        reference, first = candidate, start
      end
    end
    if gid == 0 then
      return nil,
        'its tile comes from a template, whose tileset the map lacks; export with "Detach templates" on'
    end
    local id, tileset, fault = gid - first, resolve(reference or { tilewidth = 0 }, supplied)
    if not tileset then return nil, fault, true end
    local whose = ("tileset %s: its"):format(fields.show(tileset.name))
    entriesOf[tileset] = entriesOf[tileset] or entriesIn(whose, tileset)
    local entry = entriesOf[tileset][id]
    if
      not entry
      and not (
        fields.has(tileset.image)
        and id < fields.read(whose, tileset, "tilecount", "count", math.huge)
      )
    then
      return nil,
        ("tile %d is in none of the map's tilesets; erase it, or add its tileset"):format(gid)
    end
    local tile = describe(tileset, whose, entry or { id = id }, id)
    tile.gid, tile.flips = gid, number - gid
    return tile
  end
end

---From a tile's picture to a box of the given size, whose bottom left corner is the origin.
---@param tile graze.tiled.Tile
---@param width number
---@param height number
---@param map table
---@return graze.tiled.Transform
local function fit(tile, width, height, map)
  ---@param flag number
  ---@return boolean
  local function has(flag) return tile.flips % (2 * flag) >= flag end
  local scaleX = width / fields.read(tile.whose .. " tile's", tile, "width", "size")
  local scaleY = height / fields.read(tile.whose .. " tile's", tile, "height", "size")
  if tile.tileset.fillmode == "preserve-aspect-fit" then
    scaleX = math.min(scaleX, scaleY)
    scaleY = scaleX
  end
  local place =
    transform.new(scaleX, 0, 0, scaleY, -scaleX * tile.width / 2, -scaleY * tile.height / 2)
  local degrees = 0
  if map.orientation == "hexagonal" then
    degrees = (has(TURN_60) and 60 or 0) + (has(TURN_120) and 120 or 0)
  elseif has(DIAGONAL) then
    place, width, height = transform.new(0, 1, 1, 0, 0, 0):after(place), height, width
  end
  local offset = fields.read(tile.whose, tile.tileset, "tileoffset", "table", {})
  local x = fields.read(tile.whose .. " tileoffset's", offset, "x", "number", 0)
  local y = fields.read(tile.whose .. " tileoffset's", offset, "y", "number", 0)
  return transform
    .turn(degrees, width / 2 + x * scaleX, y * scaleY - height / 2)
    :after(transform.new(has(HORIZONTAL) and -1 or 1, 0, 0, has(VERTICAL) and -1 or 1, 0, 0))
    :after(place)
end

---From a tile's picture to pixels from the bottom left of its cell.
---@param tile graze.tiled.Tile
---@param map table
---@return graze.tiled.Transform
function tiles.inCell(tile, map)
  if tile.tileset.tilerendersize == "grid" then
    return fit(tile, map.tilewidth, map.tileheight, map)
  end
  return fit(tile, tile.width, tile.height, map)
end

---From a tile's picture to pixels from its object's position.
---@param tile graze.tiled.Tile
---@param object table
---@param map table
---@return graze.tiled.Transform
function tiles.inObject(tile, object, map)
  local width = fields.read("its", object, "width", "number", 0)
  local height = fields.read("its", object, "height", "number", 0)
  width, height = width > 0 and width or tile.width, height > 0 and height or tile.height
  local alignment =
    fields.read(tile.whose, tile.tileset, "objectalignment", "string", "unspecified")
  if alignment == "unspecified" then
    alignment = map.orientation == "isometric" and "bottom" or "bottomleft"
  end
  local across = alignment:find("left") and 0 or alignment:find("right") and 1 or 0.5
  local down = alignment:find("bottom") and 0 or alignment:find("top") and 1 or 0.5
  return transform.shift(-across * width, down * height):after(fit(tile, width, height, map))
end

return tiles
