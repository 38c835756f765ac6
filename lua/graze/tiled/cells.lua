-- A tile layer's cells: decoding them, and merging full ones into boxes.
local fields = require((...):match("^(.*)%.") .. ".fields")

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
  local unpackText
  if package.loaded.love or rawget(_G, "love") then
    local data = require "love.data"
    function unpackText()
      local bytes = data.decode("string", "base64", text)
      return compression and data.decompress("string", compression, bytes) or bytes
    end
  else
    local mime, zlib = need("mime", "luasocket"), compression and need("zlib", "lua-zlib")
    function unpackText()
      local bytes = mime.unb64(text) or ""
      return zlib and zlib.inflate()(bytes) or bytes
    end
  end
  local decoded, bytes = pcall(unpackText)
  if not decoded then error("its data is damaged; export the map again", 0) end
  return bytes
end

---@param chunk table
---@param layer table
---@return number[]
local function numbersOf(chunk, layer)
  local data, count = chunk.data, chunk.width * chunk.height
  local compression = fields.read("its", layer, "compression", "string", "")
  local bytes = type(data) == "string" and decode(data, compression ~= "" and compression or nil)
  if not bytes and type(data) ~= "table" then
    fields.refuse("its data", "a list or a string", data)
  end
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

---The chunks of an infinite layer in reading order, or a finite layer as one chunk.
---@param layer table
---@return table[]
local function chunksOf(layer)
  local chunks = {}
  local infinite = fields.has(layer.chunks)
    or type(layer.chunks) == "table" and not fields.has(layer.data)
  local whose = infinite and "a chunk's" or "its"
  for i, chunk in ipairs(infinite and fields.read("its", layer, "chunks", "list") or { layer }) do
    chunks[i] = {
      x = fields.read(whose, chunk, "x", "integer", 0),
      y = fields.read(whose, chunk, "y", "integer", 0),
      width = fields.read(whose, chunk, "width", "count"),
      height = fields.read(whose, chunk, "height", "count"),
      data = chunk.data,
    }
    -- With no columns, any height would match the data, and each row would be visited.
    if chunks[i].width == 0 then chunks[i].height = 0 end
  end
  table.sort(chunks, function(a, b) return a.y < b.y or a.y == b.y and a.x < b.x end)
  return chunks
end

---Visits the cells that hold a tile, row by row, across the chunks of an infinite map.
---@param layer table
---@param visit fun(number: number, column: integer, row: integer)
function cells.each(layer, visit)
  local chunks, band, numbers = chunksOf(layer), {}, {}
  for i, chunk in ipairs(chunks) do
    band[#band + 1], numbers[#band + 1] = chunk, numbersOf(chunk, layer)
    local following = chunks[i + 1]
    if not following or following.y ~= chunk.y or following.height ~= chunk.height then
      for row = 0, chunk.height - 1 do
        for k, part in ipairs(band) do
          local list, start, left, top = numbers[k], row * part.width + 1, part.x, part.y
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
