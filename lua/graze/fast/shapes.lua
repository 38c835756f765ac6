-- The FFI paths of shapes.
local common = require((...):match("^(.*)%.") .. ".common")
local io, put = common.io, common.put

-- The FFI takes any userdata for a pointer. Plain getmetatable can be fooled by __metatable.
local type, metatableOf = type, debug.getmetatable

local KINDS = { [0] = "hit", "out-of-range", "parallel", "collinear" }
local FOUND = 4

---@param code integer
local function crossing(code)
  if code < FOUND then return nil, KINDS[code] end
  return io[0], io[1], io[2], io[3], KINDS[code - FOUND]
end

---@param core table
---@param C graze.FastCalls
---@param isShape fun(value: any): boolean
local function speedUpStraights(core, C, isShape)
  local Shape = core["graze.Shape"].__index

  local intersect, fastIntersect = Shape.intersect, C.intersect
  function Shape.intersect(a, b)
    local code = isShape(a) and isShape(b) and fastIntersect(a, b, io) or -1
    if code >= 0 then return crossing(code) end
    return intersect(a, b)
  end

  local classify = Shape.classify
  function Shape.classify(a, b)
    local code = isShape(a) and isShape(b) and fastIntersect(a, b, io) or -1
    if code >= 0 then return KINDS[code % FOUND] end
    return classify(a, b)
  end

  local set, fastSet = Shape.set, C.set
  function Shape.set(a, x1, y1, x2, y2)
    if isShape(a) and put(0, x1, y1) and put(2, x2, y2) and fastSet(a, nil, io) == 0 then return end
    return set(a, x1, y1, x2, y2)
  end

  local intersectNumbers, fastNumbers = core.graze.intersect, C.intersectNumbers
  function core.graze.intersect(x1, y1, x2, y2, x3, y3, x4, y4)
    if put(0, x1, y1) and put(2, x2, y2) and put(4, x3, y3) and put(6, x4, y4) then
      local code = fastNumbers(nil, nil, io)
      if code >= 0 then return crossing(code) end
    end
    return intersectNumbers(x1, y1, x2, y2, x3, y3, x4, y4)
  end
end

---@param core table
---@param C graze.FastCalls
---@param isShape fun(value: any): boolean
local function speedUpShapes(core, C, isShape)
  local Shape = core["graze.Shape"].__index

  local intersects, fastIntersects = Shape.intersects, C.intersects
  function Shape.intersects(a, b)
    if isShape(a) and isShape(b) then return fastIntersects(a, b, io) ~= 0 end
    return intersects(a, b)
  end

  local containsPoint, fastContainsPoint = Shape.containsPoint, C.containsPoint
  function Shape.containsPoint(a, x, y)
    local code = isShape(a) and put(0, x, y) and fastContainsPoint(a, nil, io) or -1
    if code >= 0 then return code > 0, code == 1 end
    return containsPoint(a, x, y)
  end

  local distance, fastDistance = Shape.distance, C.distance
  function Shape.distance(a, b)
    if not (isShape(a) and isShape(b)) then return distance(a, b) end
    fastDistance(a, b, io)
    return io[4], io[0], io[1], io[2], io[3]
  end

  local penetration, fastPenetration = Shape.penetration, C.penetration
  function Shape.penetration(a, b)
    local code = isShape(a) and isShape(b) and fastPenetration(a, b, io) or -1
    if code == 0 then return nil end
    if code > 0 then return io[4], io[2], io[3] end
    return penetration(a, b)
  end

  local sweep, fastSweep = Shape.sweep, C.sweep
  function Shape.sweep(a, b, dx, dy)
    local code = isShape(a) and isShape(b) and put(0, dx, dy) and fastSweep(a, b, io) or -1
    if code == 0 then return nil end
    if code > 0 then return io[0], io[1], io[2], io[3], io[4] end
    return sweep(a, b, dx, dy)
  end

  local rayCast, fastRayCast = Shape.rayCast, C.rayCast
  function Shape.rayCast(a, x1, y1, x2, y2)
    local code = isShape(a) and put(0, x1, y1) and put(2, x2, y2) and fastRayCast(a, nil, io) or -1
    if code == 0 then return nil end
    if code > 0 then return io[0], io[1], io[2], io[3], io[4] end
    return rayCast(a, x1, y1, x2, y2)
  end

  local setPosition, fastSetPosition = Shape.setPosition, C.setPosition
  function Shape.setPosition(a, x, y)
    if isShape(a) and put(0, x, y) and fastSetPosition(a, nil, io) == 0 then return end
    return setPosition(a, x, y)
  end

  local translate, fastTranslate = Shape.translate, C.translate
  function Shape.translate(a, dx, dy)
    if isShape(a) and put(0, dx, dy) and fastTranslate(a, nil, io) == 0 then return end
    return translate(a, dx, dy)
  end

  local setAngle, fastSetAngle = Shape.setAngle, C.setAngle
  function Shape.setAngle(a, angle)
    if isShape(a) and put(0, angle, 0) and fastSetAngle(a, nil, io) == 0 then return end
    return setAngle(a, angle)
  end

  local getPosition, fastGetPosition = Shape.getPosition, C.getPosition
  function Shape.getPosition(a)
    if isShape(a) and fastGetPosition(a, nil, io) == 0 then return io[0], io[1] end
    return getPosition(a)
  end
end

---@param core table
---@param C graze.FastCalls
return function(core, C)
  local metatable = core["graze.Shape"]
  ---@param value any
  ---@return boolean
  local function isShape(value) return type(value) == "userdata" and metatableOf(value) == metatable end
  speedUpStraights(core, C, isShape)
  speedUpShapes(core, C, isShape)
end
