-- Where a map's cells and objects are, in each orientation.
local here = (...):match("^(.*)%.")
local fields = require(here .. ".fields")
local transform = require(here .. ".transform")

local grid = {}

grid.ORIENTATIONS = { "orthogonal", "isometric", "oblique", "staggered", "hexagonal" }

---@class graze.tiled.Grid
---@field width number of a cell
---@field height number
---@field foot fun(column: integer, row: integer): number, number where the bottom left of a cell's picture goes
---@field lattice? graze.tiled.Transform from cells to pixels, where cells are parallelograms in rows
---@field outline? graze.Vector[] otherwise a cell's corners, from its foot

---@param map table
---@param name string
---@param kind string|string[]
---@param default? any
---@return any
local function read(map, name, kind, default)
  return fields.read("the map's", map, name, kind, default)
end

---A staggered map is a hexagonal one whose straight sides have no length.
---@param map table
---@param cell graze.tiled.Grid
local function stagger(map, cell)
  local byColumn = read(map, "staggeraxis", { "x", "y" }, "y") == "x"
  local parity = read(map, "staggerindex", { "odd", "even" }, "odd") == "odd" and 1 or 0
  local side = map.orientation == "hexagonal" and read(map, "hexsidelength", "count", 0) or 0
  local sideX, sideY = byColumn and side or 0, byColumn and 0 or side
  -- Tiled rounds the slanting sides down to whole pixels.
  local slantX, slantY = math.floor((cell.width - sideX) / 2), math.floor((cell.height - sideY) / 2)
  if slantX < 0 or slantY < 0 then
    fields.refuse("the map's hexsidelength", "no longer than a tile", side)
  end
  local stepX, stepY = slantX + sideX, slantY + sideY
  local width, height = stepX + slantX, stepY + slantY
  cell.outline = {
    { x = 0, y = -slantY },
    { x = 0, y = -stepY },
    { x = slantX, y = -height },
    { x = stepX, y = -height },
    { x = width, y = -stepY },
    { x = width, y = -slantY },
    { x = stepX, y = 0 },
    { x = slantX, y = 0 },
  }
  function cell.foot(column, row)
    if byColumn then
      return column * stepX, (row + 1) * height + (column % 2 == parity and stepY or 0)
    end
    return column * width + (row % 2 == parity and stepX or 0), row * stepY + height
  end
end

---@param map table
---@return graze.tiled.Grid
function grid.of(map)
  local width, height = read(map, "tilewidth", "size"), read(map, "tileheight", "size")
  local cell, orientation = { width = width, height = height }, map.orientation
  if orientation == "staggered" or orientation == "hexagonal" then
    stagger(map, cell)
    return cell
  end
  local lattice, drop = transform.new(width, 0, 0, height, 0, 0), 0
  if orientation == "isometric" then
    -- The grid's top corner is half a tile from the left for each row.
    local left = read(map, "height", "count") * width / 2
    lattice, drop =
      transform.new(width / 2, height / 2, -width / 2, height / 2, left, 0), height / 2
  elseif orientation == "oblique" then
    lattice.b, lattice.c = read(map, "skewy", "number", 0), read(map, "skewx", "number", 0)
    if lattice.b * lattice.c == width * height then
      error("the map's skewx and skewy flatten its cells to lines", 0)
    end
  end
  cell.lattice = lattice
  function cell.foot(column, row)
    local x, y = lattice:apply(column, row + 1)
    return x, y + drop
  end
  return cell
end

---From objects' coordinates to pixels on an isometric grid, where a cell is its height long both ways.
---@param width number
---@param height number
---@param rows number
---@return graze.tiled.Transform
function grid.isometric(width, height, rows)
  return transform.new(width / height / 2, 0.5, -width / height / 2, 0.5, rows * width / 2, 0)
end

---From objects' coordinates to pixels.
---@param map table
---@return graze.tiled.Transform
function grid.projection(map)
  if map.orientation ~= "isometric" and map.orientation ~= "oblique" then
    return transform.shift(0, 0)
  end
  local cell = grid.of(map)
  if map.orientation == "isometric" then
    return grid.isometric(cell.width, cell.height, map.height)
  end
  return transform.new(1, cell.lattice.b / cell.width, cell.lattice.c / cell.height, 1, 0, 0)
end

return grid
