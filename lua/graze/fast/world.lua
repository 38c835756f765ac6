-- The FFI paths of worlds.
local ffi = require "ffi"
local common = require((...):match("^(.*)%.") .. ".common")
local io, put = common.io, common.put
local type, metatableOf = type, debug.getmetatable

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
return function(core, C)
  local World = core["graze.World"].__index
  local pool = core.collisionPool

  -- The compiler cannot follow debug.getfenv. The world itself keeps its table alive.
  local known = setmetatable({}, { __mode = "kv" })
  ---@param world any
  ---@return table?
  local function contentsOf(world)
    local contents = known[world]
    if contents or type(world) ~= "userdata" or metatableOf(world) ~= core["graze.World"] then
      return contents
    end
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

  local fastCheck = C.check
  ---Works out a move into `out`, and leaves where it ends in `io`.
  ---@param world any
  ---@param item any
  ---@param filter any
  ---@param out any
  ---@return integer count below 0 if the ordinary binding must do it
  local function plan(world, item, filter, out)
    local contents = type(out) == "table" and contentsOf(world)
    if not (contents and putItem(contents, item) and putLayers(6, contents, filter)) then
      return -1
    end
    local length = fastCheck(world, list, io)
    if not fitted(length) then return -1 end
    local count, i = length / COLLISION, 1
    while i <= count or rawget(out, i) ~= nil do
      if not fillCollision(contents, item, out, i, count) then return -1 end
      i = i + 1
    end
    return count
  end

  local check = World.check
  function World.check(world, item, x, y, filter, out)
    local count = put(0, x, y) and plan(world, item, filter, out) or -1
    if count >= 0 then return io[0], io[1], out, count end
    return check(world, item, x, y, filter, out)
  end

  local move = World.move
  function World.move(world, item, x, y, filter, out)
    local count = put(0, x, y) and plan(world, item, filter, out) or -1
    io[2], io[3] = 0, 0
    if count >= 0 and fastUpdate(world, nil, io) == 0 then return io[0], io[1], out, count end
    return move(world, item, x, y, filter, out)
  end
end
