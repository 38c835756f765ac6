-- A tile layer's cells: decoding them, and merging full ones into boxes.
local cells = {}

---@param module string
---@param rock string
---@return table
local function need(module, rock)
  local found, library = pcall(require, module)
  if not found then
    error(
      ("its data needs the rock %s; install that, or set the map's tile layer format to CSV"):format(
        rock
      ),
      0
    )
  end
  return library
end

---@param text string
---@param compression string?
---@return string
local function decode(text, compression)
  if compression and compression ~= "zlib" and compression ~= "gzip" then
    error(
      ("graze cannot read %s compression; set the map's tile layer format to CSV, zlib or gzip"):format(
        compression
      ),
      0
    )
  end
  if love then
    local data = require "love.data"
    local bytes = data.decode("string", "base64", text)
    return compression and data.decompress("string", compression, bytes) or bytes
  end
  local bytes = need("mime", "luasocket").unb64(text) or ""
  return compression and need("zlib", "lua-zlib").inflate()(bytes) or bytes
end

---@param chunk table a finite layer, or a chunk of an infinite one
---@param compression string?
---@return number[]
local function numbersOf(chunk, compression)
  local data, count = chunk.data, chunk.width * chunk.height
  local bytes = type(data) == "string" and decode(data, compression ~= "" and compression or nil)
  if (bytes and #bytes / 4 or #data) ~= count then
    error("its data does not match its size; export the map again", 0)
  end
  if not bytes then return data end
  local numbers = {}
  for i = 1, count do
    local a, b, c, d = bytes:byte(4 * i - 3, 4 * i)
    numbers[i] = a + 256 * (b + 256 * (c + 256 * d))
  end
  return numbers
end

---Visits the cells that hold a tile, row by row, across the chunks of an infinite map.
---@param layer table
---@param visit fun(number: number, column: integer, row: integer)
function cells.each(layer, visit)
  local chunks = {}
  for i, chunk in ipairs(layer.chunks or { layer }) do
    chunks[i] = chunk
  end
  table.sort(chunks, function(a, b) return a.y < b.y or a.y == b.y and a.x < b.x end)
  local band, numbers = {}, {}
  for i, chunk in ipairs(chunks) do
    band[#band + 1], numbers[#band + 1] = chunk, numbersOf(chunk, layer.compression)
    local following = chunks[i + 1]
    if not following or following.y ~= chunk.y or following.height ~= chunk.height then
      for row = 0, chunk.height - 1 do
        for k, part in ipairs(band) do
          local list, start, left, top = numbers[k], row * part.width + 1, part.x or 0, part.y or 0
          for column = 0, part.width - 1 do
            if list[start + column] ~= 0 then
              visit(list[start + column], left + column, top + row)
            end
          end
        end
      end
      band, numbers = {}, {}
    end
  end
end

---@class graze.tiled.Block
---@field column integer
---@field row integer
---@field columns integer
---@field rows integer
---@field kind table
---@field tile graze.tiled.Tile its first

---Takes cells in the order of `each`. A run of one kind joins the same run in the row above, unless
---the kind is `flat`. Call `add` with nothing to end.
---@return fun(kind?: table, column?: integer, row?: integer, tile?: table) add, graze.tiled.Block[] blocks
function cells.merger()
  local blocks, latestAt = {}, {}
  local runKind, first, last, runRow, runTile
  return function(kind, column, row, tile)
    if kind and kind == runKind and row == runRow and column == last + 1 then
      last = column
      return
    end
    local above = runKind and not runKind.flat and latestAt[first]
    if
      above
      and above.kind == runKind
      and above.columns == last - first + 1
      and above.row + above.rows == runRow
    then
      above.rows = above.rows + 1
    elseif runKind then
      latestAt[first] = {
        kind = runKind,
        tile = runTile,
        column = first,
        row = runRow,
        columns = last - first + 1,
        rows = 1,
      }
      blocks[#blocks + 1] = latestAt[first]
    end
    runKind, first, last, runRow, runTile = kind, column, column, row, tile
  end,
    blocks
end

return cells
