-- Swaps hot methods for FFI calls, which LuaJIT compiles into its traces. Anything unusual goes to
-- the ordinary binding by a tail call, so conversions and errors are the same on both paths.
local ffi = require "ffi"

-- The FFI takes any userdata for a pointer. Plain getmetatable can be fooled by __metatable.
local type, metatableOf = type, debug.getmetatable

local KINDS = { [0] = "hit", "out-of-range", "parallel", "collinear" }
local FOUND = 4

---@param a any
---@param b any
---@return boolean
local function areNumbers(a, b) return type(a) == "number" and type(b) == "number" end

---@param core table the private table that graze.core returns
return function(core)
  ---@type table<string, fun(...): integer>
  local C = ffi.cast(core.declaration, core.address) --[[@as table]]
  local out = ffi.new("double[8]") --[[@as number[] ]]
  local graze, shapeMetatable = core.graze, core.shapeMetatable
  local Shape = shapeMetatable.__index

  ---@param value any
  ---@return boolean
  local function isShape(value)
    return type(value) == "userdata" and metatableOf(value) == shapeMetatable
  end

  ---@param code integer
  local function crossing(code)
    if code < FOUND then return nil, KINDS[code] end
    return out[0], out[1], out[2], out[3], KINDS[code - FOUND]
  end

  local intersects = Shape.intersects
  function Shape.intersects(a, b)
    if isShape(a) and isShape(b) then return C.intersects(a, b) ~= 0 end
    return intersects(a, b)
  end

  local intersect = Shape.intersect
  function Shape.intersect(a, b)
    if isShape(a) and isShape(b) then return crossing(C.intersect(a, b, out)) end
    return intersect(a, b)
  end

  local classify = Shape.classify
  function Shape.classify(a, b)
    if isShape(a) and isShape(b) then return KINDS[C.intersect(a, b, out) % FOUND] end
    return classify(a, b)
  end

  local set = Shape.set
  function Shape.set(a, x1, y1, x2, y2)
    if isShape(a) and areNumbers(x1, y1) and areNumbers(x2, y2) then
      if C.set(a, x1, y1, x2, y2) == 0 then return end
    end
    return set(a, x1, y1, x2, y2)
  end

  local intersectNumbers = graze.intersect
  function graze.intersect(x1, y1, x2, y2, x3, y3, x4, y4)
    if areNumbers(x1, y1) and areNumbers(x2, y2) and areNumbers(x3, y3) and areNumbers(x4, y4) then
      out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] =
        x1, y1, x2, y2, x3, y3, x4, y4
      local code = C.intersectNumbers(out)
      if code >= 0 then return crossing(code) end
    end
    return intersectNumbers(x1, y1, x2, y2, x3, y3, x4, y4)
  end
end
