-- Swaps hot methods for FFI calls, which LuaJIT compiles into its traces. Anything unusual goes to
-- the ordinary binding by a tail call, so conversions and errors are the same on both paths.
-- Each method has a function of its own, because LuaJIT keeps its traces by function.
local ffi = require "ffi"

-- The FFI takes any userdata for a pointer. Plain getmetatable can be fooled by __metatable.
local type, metatableOf = type, debug.getmetatable

local KINDS = { [0] = "hit", "out-of-range", "parallel", "collinear" }
local FOUND = 4

---Numbers go to C and come back through this array.
local io = ffi.new("double[8]") --[[@as number[] ]]

---@param x any
---@param y any
---@param index integer
---@return boolean
local function put(index, x, y)
  if type(x) ~= "number" or type(y) ~= "number" then return false end
  io[index], io[index + 1] = x, y
  return true
end

---@param code integer
local function crossing(code)
  if code < FOUND then return nil, KINDS[code] end
  return io[0], io[1], io[2], io[3], KINDS[code - FOUND]
end

---@param metatable table
---@return fun(value: any): boolean
local function tester(metatable)
  return function(value) return type(value) == "userdata" and metatableOf(value) == metatable end
end

---@alias graze.FastCalls table<string, fun(a: any, b: any, io: number[]): integer> below 0 is a refusal

---@param core table
---@param C graze.FastCalls
local function speedUpStraights(core, C)
  local Shape, isShape = core["graze.Shape"].__index, tester(core["graze.Shape"])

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
local function speedUpShapes(core, C)
  local Shape, isShape = core["graze.Shape"].__index, tester(core["graze.Shape"])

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

-- The layout of a world's table, and how many numbers C lists for a collision.
local IDS, LAYERS, COLLISION = 1, 2, 10
local RESPONSES = { "slide", "touch", "bounce", "cross" }

---Lists come back as numbers, as reading a pointer or a struct would make garbage.
local list = ffi.new("double[1]", 0) --[[@as number[] ]]

---Whether C's list fitted. If not, the next one will.
---@param length integer
---@return boolean
local function fitted(length)
  if length <= list[0] then return length >= 0 end
  list = ffi.new("double[?]", 2 * length + 1, 2 * length) --[[@as number[] ]]
  return false
end

---@param layer integer?
---@param low integer
---@param high integer
---@return integer low, integer high
local function withLayer(layer, low, high)
  if not layer then return low, high end
  if layer < 32 then return bit.bor(low, bit.lshift(1, layer)), high end
  return low, bit.bor(high, bit.lshift(1, layer - 32))
end

---Puts a filter's layers in `io`, as two halves of a mask, if it is no more than names.
---@param index integer
---@param contents table
---@param filter any
---@return boolean
local function putLayers(index, contents, filter)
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
  io[index], io[index + 1] = low, high
  return true
end

---@param contents table
---@param count integer
---@param out table
---@return table
local function fillItems(contents, count, out)
  for i = 1, count do
    rawset(out, i, contents[list[i]])
  end
  while rawget(out, count + 1) ~= nil do
    count = count + 1
    rawset(out, count, nil)
  end
  return out
end

---@param core table
---@param C graze.FastCalls
local function speedUpWorlds(core, C)
  local World, isWorld = core["graze.World"].__index, tester(core["graze.World"])
  local pool = core.collisionPool

  -- The compiler cannot follow debug.getfenv. The world itself keeps its table alive.
  local known = setmetatable({}, { __mode = "kv" })
  ---@param world any
  ---@return table?
  local function contentsOf(world)
    local contents = known[world]
    if contents or not isWorld(world) then return contents end
    known[world] = debug.getfenv(world)
    return known[world]
  end

  ---@param contents table?
  ---@param item any
  ---@return boolean
  local function putItem(contents, item)
    local place = contents and contents[IDS][item]
    if not place then return false end
    io[4] = place
    return true
  end

  local rayCast, fastRayCast = World.rayCast, C.rayCast
  function World.rayCast(world, x1, y1, x2, y2, filter)
    local contents = contentsOf(world)
    if contents and put(0, x1, y1) and put(2, x2, y2) and putLayers(6, contents, filter) then
      local place = fastRayCast(world, nil, io)
      if place == 0 then return nil end
      if place > 0 then return contents[place], io[0], io[1], io[2], io[3], io[4] end
    end
    return rayCast(world, x1, y1, x2, y2, filter)
  end

  local rayCastAny, fastRayCastAny = World.rayCastAny, C.rayCastAny
  function World.rayCastAny(world, x1, y1, x2, y2, filter)
    local contents = contentsOf(world)
    if contents and put(0, x1, y1) and put(2, x2, y2) and putLayers(6, contents, filter) then
      local place = fastRayCastAny(world, nil, io)
      if place >= 0 then return contents[place] end
    end
    return rayCastAny(world, x1, y1, x2, y2, filter)
  end

  -- Lists are made here only in `out`: a new table could run a finalizer that asks the world.
  local queryRect, fastQueryRect = World.queryRect, C.queryRect
  function World.queryRect(world, x, y, width, height, filter, out)
    local contents = type(out) == "table" and contentsOf(world)
    if contents and put(0, x, y) and put(2, width, height) and putLayers(6, contents, filter) then
      local count = fastQueryRect(world, list, io)
      if fitted(count) then return fillItems(contents, count, out), count end
    end
    return queryRect(world, x, y, width, height, filter, out)
  end

  local queryPoint = World.queryPoint
  function World.queryPoint(world, x, y, filter, out)
    local contents = type(out) == "table" and contentsOf(world)
    if contents and put(0, x, y) and put(2, 0, 0) and putLayers(6, contents, filter) then
      local count = fastQueryRect(world, list, io)
      if fitted(count) then return fillItems(contents, count, out), count end
    end
    return queryPoint(world, x, y, filter, out)
  end

  local queryPairs, fastQueryPairs = World.queryPairs, C.queryPairs
  function World.queryPairs(world, first, second, out)
    local contents = type(out) == "table" and contentsOf(world)
    if contents and putLayers(0, contents, first) and putLayers(6, contents, second) then
      local count = fastQueryPairs(world, list, io)
      if fitted(count) then return fillItems(contents, count, out), count / 2 end
    end
    return queryPairs(world, first, second, out)
  end

  local update, fastUpdate = World.update, C.update
  function World.update(world, item, x, y, angle)
    local given = angle ~= nil
    if
      putItem(contentsOf(world), item)
      and put(0, x, y)
      and put(2, not given and 0 or angle, given and 1 or 0)
    then
      if fastUpdate(world, nil, io) == 0 then return end
    end
    return update(world, item, x, y, angle)
  end

  local getPosition, fastGetPosition = World.getPosition, C.getPosition
  function World.getPosition(world, item)
    if putItem(contentsOf(world), item) and fastGetPosition(world, nil, io) == 0 then
      return io[0], io[1]
    end
    return getPosition(world, item)
  end

  ---@param vector any
  ---@param x number
  ---@param y number
  local function setVector(vector, x, y)
    if type(vector) == "table" then rawset(rawset(vector, "x", x), "y", y) end
  end

  ---Fills one place of a list of collisions, or empties it. False if a record would have to be made.
  ---@param contents table
  ---@param item any
  ---@param out table
  ---@param i integer
  ---@param count integer
  ---@return boolean
  local function fillCollision(contents, item, out, i, count)
    local record = rawget(out, i)
    local isRecord = metatableOf(record) == pool
    if i > count then
      rawset(out, i, nil)
      if isRecord then
        record.item, record.other, pool[#pool + 1] = false, false, record
      end
      return true
    end
    if not isRecord then
      local last = #pool
      if last == 0 then return false end
      record, pool[last] = pool[last], nil
      rawset(out, i, record)
    end
    local at = (i - 1) * COLLISION
    record.item, record.other, record.type = item, contents[list[at + 1]], RESPONSES[list[at + 2]]
    record.ti, record.overlaps = list[at + 3], list[at + 4] ~= 0
    setVector(record.normal, list[at + 5], list[at + 6])
    setVector(record.touch, list[at + 7], list[at + 8])
    setVector(record.point, list[at + 9], list[at + 10])
    return true
  end

  local move, fastCheck = World.move, C.check
  function World.move(world, item, x, y, filter, out)
    local contents = type(out) == "table" and contentsOf(world)
    if contents and putItem(contents, item) and put(0, x, y) and putLayers(6, contents, filter) then
      local length = fastCheck(world, list, io)
      local count, i = fitted(length) and length / COLLISION or -1, 1
      while count >= 0 and (i <= count or rawget(out, i) ~= nil) do
        if not fillCollision(contents, item, out, i, count) then count = -1 end
        i = i + 1
      end
      io[2], io[3] = 0, 0
      if count >= 0 and fastUpdate(world, nil, io) == 0 then return io[0], io[1], out, count end
    end
    return move(world, item, x, y, filter, out)
  end
end

---@param addresses table<string, lightuserdata>
---@return graze.FastCalls
local function callsAt(addresses)
  local calls, signature = {}, ffi.typeof("int (*const *)(void *, void *, double *)")
  for name, address in pairs(addresses) do
    calls[name] = ffi.cast(signature, address)[0]
  end
  return calls
end

---@param core table the private table that graze.core returns
return function(core)
  speedUpStraights(core, callsAt(core.shapeCalls))
  speedUpShapes(core, callsAt(core.shapeCalls))
  speedUpWorlds(core, callsAt(core.worldCalls))
end
