-- What the FFI wrappers use at run time.
local ffi = require "ffi"
local bit = require "bit"

local type, rawget, metatableOf = type, rawget, debug.getmetatable

---@param layer integer?
---@param low integer
---@param high integer
---@return integer low, integer high
local function withLayer(layer, low, high)
  if not layer then return low, high end
  if layer < 32 then return bit.bor(low, bit.lshift(1, layer)), high end
  return low, bit.bor(high, bit.lshift(1, layer - 32))
end

---@param core table
---@return table
return function(core)
  local facts, World = core.ffi, core["graze.World"]
  local LAYERS = facts.LAYERS
  local shared = { Shape = core["graze.Shape"], scratch = core.scratch, facts = facts }

  ---@param capacity integer how many numbers of a list it holds
  ---@return number[]
  function shared.newFrame(capacity)
    local frame = ffi.new("double[?]", facts.LIST + capacity) --[[@as number[] ]]
    frame[facts.CAPACITY] = capacity
    return frame
  end

  -- The compiler cannot follow debug.getfenv. The world itself keeps its table alive.
  local known = setmetatable({}, { __mode = "kv" })
  ---@param world any
  ---@return table?
  function shared.contentsOf(world)
    local contents = known[world]
    if contents or type(world) ~= "userdata" or metatableOf(world) ~= World then return contents end
    contents = debug.getfenv(world)
    known[world] = contents
    return contents
  end

  ---Puts a filter in the frame, if it is no more than names.
  ---@param frame number[]
  ---@param index integer
  ---@param contents table
  ---@param filter any
  ---@return boolean
  function shared.putFilter(frame, index, contents, filter)
    local low, high = 0, 0
    if filter == nil then
      low, high = -1, -1
    elseif type(filter) == "string" then
      low, high = withLayer(contents[LAYERS][filter], 0, 0)
    elseif type(filter) == "table" and #filter > 0 then
      for i = 1, #filter do
        local name = rawget(filter, i)
        if type(name) ~= "string" then return false end
        low, high = withLayer(contents[LAYERS][name], low, high)
      end
    else
      return false
    end
    frame[index], frame[index + 1] = low, high
    return true
  end

  return shared
end
