-- What the FFI wrappers use at run time.
local ffi = require "ffi"
local bit = require "bit"
local debug = require "debug"

local type, next, metatableOf = type, next, debug.getmetatable

---@param layer integer?
---@param low integer
---@param high integer
---@return integer low, integer high
local function withLayer(layer, low, high)
  if not layer then return low, high end
  if layer < 32 then return bit.bor(low, bit.lshift(1, layer)), high end
  return low, bit.bor(high, bit.lshift(1, layer - 32))
end

---The compiler cannot follow debug.getfenv, so its answers are kept. An owner keeps its table alive.
---@param metatable table
---@param otherwise? table for a value of another type
---@return fun(owner: any): table?
local function fieldReader(metatable, otherwise)
  local known = setmetatable({}, { __mode = "kv" })
  return function(owner)
    local fields = known[owner]
    if fields then return fields end
    if type(owner) ~= "userdata" or metatableOf(owner) ~= metatable then return otherwise end
    known[owner] = debug.getfenv(owner)
    return known[owner]
  end
end

---@param core table
---@return table
return function(core)
  local facts, World = core.ffi, core["graze.World"]
  local IDS, LAYERS = facts.IDS, facts.LAYERS
  local shared = { Shape = core["graze.Shape"], scratch = core.scratch, facts = facts }

  -- LuaJIT 2.0, which older versions of LÖVE have, cannot make a table of a given size.
  local found, newTable = pcall(require, "table.new")
  shared.newTable = found and newTable or function() return {} end

  ---@param capacity integer how many numbers of a list it holds
  ---@return number[]
  function shared.newFrame(capacity)
    local frame = ffi.new("double[?]", facts.LIST + capacity) --[[@as number[] ]]
    frame[facts.CAPACITY] = capacity
    return frame
  end

  shared.contentsOf, shared.fieldReader = fieldReader(World), fieldReader

  ---Puts a filter in the frame, unless it is a function or is wrong.
  ---@param frame number[]
  ---@param index integer
  ---@param contents table
  ---@param filter any
  ---@return boolean
  function shared.putFilter(frame, index, contents, filter)
    local low, high, ignored, flags = -1, -1, 0, 0
    if type(filter) == "string" then
      low, high = withLayer(contents[LAYERS][filter], 0, 0)
    elseif type(filter) == "table" and not metatableOf(filter) then
      local names, keys = false, false
      low, high = 0, 0
      for key, value in next, filter do
        if type(key) == "number" and type(value) == "string" then
          names, low, high = true, withLayer(contents[LAYERS][value], low, high)
        elseif key == "ignore" then
          keys, ignored = true, contents[IDS][value] or 0
        elseif key == "sensors" and type(value) == "boolean" then
          keys, flags = true, flags + (value and 1 or 0)
        elseif key == "touching" and type(value) == "boolean" then
          keys, flags = true, flags + (value and 0 or 2)
        else
          return false
        end
      end
      if keys and not names then
        low, high = -1, -1
      end
    elseif filter ~= nil then
      return false
    end
    frame[index], frame[index + 1], frame[index + 2], frame[index + 3] = low, high, ignored, flags
    return true
  end

  return shared
end
