-- What a tile's number stands for, and where its picture goes.
local transform = require((...):match("^(.*)%.") .. ".transform")

local tiles = {}

local HORIZONTAL, VERTICAL, DIAGONAL, ID_LIMIT = 2 ^ 31, 2 ^ 30, 2 ^ 29, 2 ^ 28

---@class graze.tiled.Tile
---@field gid integer without its flips
---@field flips number
---@field tileset table
---@field entry table the tileset's entry, or a stand-in if it has none
---@field parts table[] its collision shapes
---@field projection graze.tiled.Transform from those shapes' coordinates to the picture's
---@field width number
---@field height number

---@param reference table the map's entry
---@param supplied table<string, table>
---@return table
local function resolve(reference, supplied)
  if reference.tilewidth then return reference end
  return supplied[reference.name]
    or supplied[reference.filename]
    or supplied[reference.exportfilename]
    or error(
      (
        "the tileset '%s' is in a file of its own; export the map with \"Embed tilesets\" on, "
        .. "or pass the exported tileset in options.tilesets"
      ):format(reference.name or reference.filename),
      0
    )
end

---Gives a function from a tile's number, flips and all, to the tile.
---@param map table
---@param supplied table<string, table> external tilesets, by name or file name
---@return fun(number: number): graze.tiled.Tile
function tiles.index(map, supplied)
  local entriesOf = {}
  return function(number)
    local gid, reference = math.floor(number % ID_LIMIT), nil
    for _, candidate in ipairs(map.tilesets) do
      if
        candidate.firstgid <= gid and (not reference or candidate.firstgid > reference.firstgid)
      then
        reference = candidate
      end
    end
    local tileset = reference and resolve(reference, supplied) or {}
    if not entriesOf[tileset] then
      entriesOf[tileset] = {}
      for _, entry in ipairs(tileset.tiles or {}) do
        entriesOf[tileset][entry.id] = entry
      end
    end
    local id = reference and gid - reference.firstgid
    local entry = entriesOf[tileset][id]
    if not entry and not (id and tileset.image and id < (tileset.tilecount or math.huge)) then
      error(
        ("tile %d is in none of the map's tilesets; erase it, or add its tileset"):format(gid),
        0
      )
    end
    entry = entry or { id = id }
    local grid = tileset.grid or {}
    local height = entry.height or tileset.tileheight
    local projection = transform.projection(grid.orientation, grid.width, grid.height, 1)
    if grid.orientation == "isometric" then projection.y = height - grid.height end
    return {
      gid = gid,
      flips = number - gid,
      tileset = tileset,
      entry = entry,
      parts = entry.objectGroup and entry.objectGroup.objects or {},
      projection = projection,
      width = entry.width or tileset.tilewidth,
      height = height,
    }
  end
end

---From a tile's picture to a box of the given size, whose bottom left corner is the origin.
---@param tile graze.tiled.Tile
---@param width number
---@param height number
---@return graze.tiled.Transform
local function fit(tile, width, height)
  ---@param flag number
  ---@return boolean
  local function has(flag) return tile.flips % (2 * flag) >= flag end
  local scaleX, scaleY = width / tile.width, height / tile.height
  if tile.tileset.fillmode == "preserve-aspect-fit" then
    scaleX = math.min(scaleX, scaleY)
    scaleY = scaleX
  end
  local place =
    transform.new(scaleX, 0, 0, scaleY, -scaleX * tile.width / 2, -scaleY * tile.height / 2)
  if has(DIAGONAL) then
    place, width, height = transform.new(0, 1, 1, 0, 0, 0):after(place), height, width
  end
  local offset = tile.tileset.tileoffset or { x = 0, y = 0 }
  return transform
    .new(
      has(HORIZONTAL) and -1 or 1,
      0,
      0,
      has(VERTICAL) and -1 or 1,
      width / 2 + offset.x * scaleX,
      offset.y * scaleY - height / 2
    )
    :after(place)
end

---From a tile's picture to pixels from the bottom left of its cell.
---@param tile graze.tiled.Tile
---@param map table
---@return graze.tiled.Transform
function tiles.inCell(tile, map)
  if tile.tileset.tilerendersize == "grid" then return fit(tile, map.tilewidth, map.tileheight) end
  return fit(tile, tile.width, tile.height)
end

---From a tile's picture to pixels from its object's position.
---@param tile graze.tiled.Tile
---@param object table
---@param map table
---@return graze.tiled.Transform
function tiles.inObject(tile, object, map)
  local width, height =
    object.width > 0 and object.width or tile.width,
    object.height > 0 and object.height or tile.height
  local alignment = tile.tileset.objectalignment or "unspecified"
  if alignment == "unspecified" then
    alignment = map.orientation == "isometric" and "bottom" or "bottomleft"
  end
  local across = alignment:find("left") and 0 or alignment:find("right") and 1 or 0.5
  local down = alignment:find("bottom") and 0 or alignment:find("top") and 1 or 0.5
  return transform.shift(-across * width, down * height):after(fit(tile, width, height))
end

return tiles
