-- The interface of bump.lua, over a graze world. docs/bump.md lists what differs.
local graze = require((...):match("^(.*)[./]"))

local abs, floor, huge, max, min = math.abs, math.floor, math.huge, math.max, math.min

---An upright rectangle.
---@class graze.bump.Rect
---@field x number Its top-left corner.
---@field y number Its top-left corner.
---@field w number Its size.
---@field h number Its size.

---Gives the name of a response, such as "slide", "touch", "bounce" or "cross", or nil to ignore the other.
---@alias graze.bump.Filter fun(item: any, other: any): any

---Is given `world, col, x, y, w, h, goalX, goalY, filter`. It gives a new goal, and what `project` finds
---on the way there.
---@alias graze.bump.Response fun(world: graze.bump.World, col: table, ...): number, number, table, integer

---Something that a move met.
---@class graze.bump.Collision
---@field item any The item that moved.
---@field other any The item that it met.
---@field type any What the filter gave.
---@field overlaps boolean Whether it began inside the other.
---@field ti number The time of impact: how much of `move` was spent, or a negative area if it overlaps.
---@field move graze.Vector The straight stretch that led to it.
---@field normal graze.Vector The direction out of the other.
---@field touch graze.Vector The item's position when they met.
---@field itemRect graze.bump.Rect The item, at the start of that stretch.
---@field otherRect graze.bump.Rect The other.
---@field slide? graze.Vector The goal after a slide.
---@field bounce? graze.Vector The goal after a bounce.

-- A depth below this fraction of the coordinates is rounding, and counts as touching.
local SLOP = 1e-10

local function checkSize(value, name)
  if type(value) == "number" and value > 0 then return end
  error(("%s must be a positive number, not %s"):format(name, tostring(value)), 0)
end

local function checkRect(x, y, w, h)
  if type(x) ~= "number" or type(y) ~= "number" then
    error(("x and y must be numbers, not %s and %s"):format(type(x), type(y)), 0)
  end
  checkSize(w, "w")
  checkSize(h, "h")
end

local function sign(value) return value > 0 and 1 or value < 0 and -1 or 0 end

-- Entries are {value, key, second key, index}. The index keeps ties in their order.
local function before(a, b)
  local at = a[2] ~= b[2] and 2 or a[3] ~= b[3] and 3 or 4
  return a[at] < b[at]
end

-- LuaJIT does not compile table.sort, so a few entries are sorted by insertion.
local function sortedValues(entries)
  local count = #entries
  if count > 32 then table.sort(entries, before) end
  for i = 2, count do
    local entry, at = entries[i], i
    while at > 1 and before(entry, entries[at - 1]) do
      entries[at], at = entries[at - 1], at - 1
    end
    entries[at] = entry
  end
  for i = 1, count do
    entries[i] = entries[i][1]
  end
  return entries, count
end

local rect = {}

---Finds the corner of a rectangle that is nearest to a point.
---@param x number The rectangle's top-left corner.
---@param y number The rectangle's top-left corner.
---@param w number Its size.
---@param h number Its size.
---@param px number The point.
---@param py number The point.
---@return number x The corner.
---@return number y The corner.
function rect.getNearestCorner(x, y, w, h, px, py)
  return px < x + w / 2 and x or x + w, py < y + h / 2 and y or y + h
end

---Finds the offsets at which the first rectangle overlaps the second: their Minkowski difference.
---@param x number The rectangle's top-left corner.
---@param y number The rectangle's top-left corner.
---@param w number Its size.
---@param h number Its size.
---@param ox number The top-left corner of another.
---@param oy number The top-left corner of another.
---@param ow number Its size.
---@param oh number Its size.
---@return number x Those offsets, as a rectangle.
---@return number y Those offsets, as a rectangle.
---@return number w Those offsets, as a rectangle.
---@return number h Those offsets, as a rectangle.
function rect.getDiff(x, y, w, h, ox, oy, ow, oh) return ox - x - w, oy - y - h, w + ow, h + oh end

---Tests whether a point is in a rectangle.
---@param x number The rectangle's top-left corner.
---@param y number The rectangle's top-left corner.
---@param w number Its size.
---@param h number Its size.
---@param px number The point.
---@param py number The point.
---@return boolean contains Whether it is inside, and not on the boundary.
function rect.containsPoint(x, y, w, h, px, py)
  return min(px - x, py - y, x + w - px, y + h - py) > SLOP
end

---Tests whether two rectangles overlap.
---@param x number The rectangle's top-left corner.
---@param y number The rectangle's top-left corner.
---@param w number Its size.
---@param h number Its size.
---@param ox number The top-left corner of another.
---@param oy number The top-left corner of another.
---@param ow number Its size.
---@param oh number Its size.
---@return boolean overlaps Whether they do more than touch.
function rect.isIntersecting(x, y, w, h, ox, oy, ow, oh)
  return max(x, ox) < min(x + w, ox + ow) and max(y, oy) < min(y + h, oy + oh)
end

---Measures between the centres of two rectangles.
---@param x number The rectangle's top-left corner.
---@param y number The rectangle's top-left corner.
---@param w number Its size.
---@param h number Its size.
---@param ox number The top-left corner of another.
---@param oy number The top-left corner of another.
---@param ow number Its size.
---@param oh number Its size.
---@return number square The square of the distance.
function rect.getSquareDistance(x, y, w, h, ox, oy, ow, oh)
  return (x + w / 2 - ox - ow / 2) ^ 2 + (y + h / 2 - oy - oh / 2) ^ 2
end

-- When a point that leaves 0 at this speed enters and leaves a range. Here and below, min and max stand in
-- for branches, as LuaJIT fails to compile a branch among this many numbers, and tries again for ever.
local function span(low, high, speed)
  if speed ~= 0 then return min(low / speed, high / speed), max(low / speed, high / speed) end
  if low < 0 and high > 0 then return -huge, huge end
  return huge, -huge
end

---Finds the part of a segment that is in a rectangle.
---@param x number The rectangle's top-left corner.
---@param y number The rectangle's top-left corner.
---@param w number Its size.
---@param h number Its size.
---@param x1 number The start of the segment.
---@param y1 number The start of the segment.
---@param x2 number Its end.
---@param y2 number Its end.
---@param from? number The range of the segment to consider. By default 0 and 1.
---@param to? number The range of the segment to consider. By default 0 and 1.
---@return number? from The part of that range that is inside, or nil.
---@return number to The part of that range that is inside, or nil.
---@return number nx1 The normal at each of its ends, or 0, 0 where it was not cut.
---@return number ny1 The normal at each of its ends, or 0, 0 where it was not cut.
---@return number nx2 The normal at each of its ends, or 0, 0 where it was not cut.
---@return number ny2 The normal at each of its ends, or 0, 0 where it was not cut.
function rect.getSegmentIntersectionIndices(x, y, w, h, x1, y1, x2, y2, from, to)
  from, to = from or 0, to or 1
  local dx, dy, nx1, ny1, nx2, ny2 = x2 - x1, y2 - y1, 0, 0, 0, 0
  local inX, outX = span(x - x1, x + w - x1, dx)
  local inY, outY = span(y - y1, y + h - y1, dy)
  local enter, leave = max(from, inX, inY), min(to, outX, outY)
  if enter > leave then return nil end ---@diagnostic disable-line: missing-return-value
  if enter > from then
    nx1, ny1 = enter == inX and sign(-dx) or 0, enter ~= inX and sign(-dy) or 0
  end
  if leave < to then
    nx2, ny2 = leave == outX and sign(dx) or 0, leave ~= outX and sign(dy) or 0
  end
  return enter, leave, nx1, ny1, nx2, ny2
end

-- How far the shortest way out of an overlap is, along each axis.
local function depths(x, y, w, h, ox, oy, ow, oh)
  local left, top = ox - x - w, oy - y - h
  return min(abs(left), abs(left + (w + ow))), min(abs(top), abs(top + (h + oh)))
end

local function tiOfOverlap(x, y, w, h, ox, oy, ow, oh)
  local outX, outY = depths(x, y, w, h, ox, oy, ow, oh)
  return -min(w, outX) * min(h, outY)
end

-- Sets a collision's normal and touch from its other fields. What
-- overlaps backs out along that line, or takes the shortest way if it stands still.
local function findTouch(col)
  local a, b, move, normal, touch = col.itemRect, col.otherRect, col.move, col.normal, col.touch
  local left, top, width, height = rect.getDiff(a.x, a.y, a.w, a.h, b.x, b.y, b.w, b.h)
  local inX, inY = span(left, left + width, move.x), (span(top, top + height, move.y))
  local t = max(inX, inY, col.overlaps and -huge or 0)
  if move.x == 0 and move.y == 0 then
    local outX, outY = rect.getNearestCorner(left, top, width, height, 0, 0)
    local sideways = abs(outX) < abs(outY)
    t, normal.x, normal.y = 0, sideways and sign(outX) or 0, sideways and 0 or sign(outY)
  elseif inX >= inY then
    normal.x, normal.y = sign(-move.x), 0
  else
    normal.x, normal.y = 0, sign(-move.y)
  end
  touch.x = normal.x < 0 and b.x - a.w or normal.x > 0 and b.x + b.w or a.x + move.x * t
  touch.y = normal.y < 0 and b.y - a.h or normal.y > 0 and b.y + b.h or a.y + move.y * t
end

local function slopAt(x, y, w, h) return SLOP * max(1, abs(x) + w, abs(y) + h) end

-- Gives a collision only if its ti is at most `latest`.
local function detect(x, y, w, h, ox, oy, ow, oh, goalX, goalY, latest)
  local dx, dy, slop = goalX - x, goalY - y, slopAt(x, y, w, h)
  local left, top, width, height = rect.getDiff(x, y, w, h, ox, oy, ow, oh)
  -- Only what is entered by more than rounding is met, or a floor's next tile would be a wall.
  local inX, outX = span(left + slop, left + width - slop, dx)
  local inY, outY = span(top + slop, top + height - slop, dy)
  local enter, leave = max(inX, inY), min(outX, outY)
  if enter >= min(leave, 1) or leave <= 0 then return nil end

  local ti = enter < 0 and tiOfOverlap(x, y, w, h, ox, oy, ow, oh)
    or max(span(left, left + width, dx), span(top, top + height, dy), 0)
  if ti > latest then return nil end

  -- The nils make room for what `project` adds.
  local col = {
    item = nil,
    other = nil,
    type = nil,
    overlaps = enter < 0,
    ti = ti,
    move = { x = dx, y = dy },
    normal = { x = 0, y = 0 },
    touch = { x = 0, y = 0 },
    itemRect = { x = x, y = y, w = w, h = h },
    otherRect = { x = ox, y = oy, w = ow, h = oh },
  }
  findTouch(col)
  return col
end

---Finds how the first rectangle meets the second on its way to a goal.
---@param x number The rectangle's top-left corner.
---@param y number The rectangle's top-left corner.
---@param w number Its size.
---@param h number Its size.
---@param ox number The top-left corner of another.
---@param oy number The top-left corner of another.
---@param ow number Its size.
---@param oh number Its size.
---@param goalX? number Where it is going. By default nowhere.
---@param goalY? number Where it is going. By default nowhere.
---@return graze.bump.Collision? col The collision, or nil.
function rect.detectCollision(x, y, w, h, ox, oy, ow, oh, goalX, goalY)
  return detect(x, y, w, h, ox, oy, ow, oh, goalX or x, goalY or y, huge)
end

-- Each gives the goal that is left after a collision, and notes it there.
local function slid(col, x, y)
  local at, normal = col.touch, col.normal
  if col.move.x ~= 0 or col.move.y ~= 0 then
    if normal.x * (x - at.x) < 0 then x = at.x end
    if normal.y * (y - at.y) < 0 then y = at.y end
  end
  col.slide = { x = x, y = y }
  return x, y
end

local function bounced(col, x, y)
  local at = col.touch
  if col.move.x == 0 and col.move.y == 0 then
    x, y = at.x, at.y
  elseif col.normal.x ~= 0 then
    x = 2 * at.x - x
  else
    y = 2 * at.y - y
  end
  col.bounce = { x = x, y = y }
  return x, y
end

local function goingOn(redirect)
  return function(world, col, x, y, w, h, goalX, goalY, filter)
    x, y = redirect(col, goalX or x, goalY or y)
    return x, y, world:project(col.item, col.touch.x, col.touch.y, w, h, x, y, filter)
  end
end

---@type table<string, graze.bump.Response>
local responses = {
  slide = goingOn(slid),
  bounce = goingOn(bounced),
  touch = function(_, col) return col.touch.x, col.touch.y, {}, 0 end,
  cross = function(world, col, x, y, w, h, goalX, goalY, filter)
    return goalX, goalY, world:project(col.item, x, y, w, h, goalX, goalY, filter)
  end,
}

---A world of upright rectangles, as bump.lua has.
---@class graze.bump.World
---@field cellSize number Only `toCell` and `toWorld` use it.
---@field rows table Always empty. It is here for code that draws the cells.
---@field nonEmptyCells table Always empty. It is here for code that draws the cells.
---@field rects table<any, graze.bump.Rect> The rectangle of each item. Do not change it.
---The responses by name, as in `bump.responses`, with those that you add.
---@field responses table<any, graze.bump.Response>
---@field package inner graze.World
---@field package spare graze.bump.Trip|false
local World = {}
World.__index = World

local function rectOf(world, item)
  return world.rects[item] or error(("item %s is not in the world"):format(tostring(item)), 0)
end

---Puts an item into the world.
---@generic T
---@param item T Your own value for it, usually a table.
---@param x number The rectangle's top-left corner.
---@param y number The rectangle's top-left corner.
---@param w number Its size.
---@param h number Its size.
---@return T item The same item.
function World:add(item, x, y, w, h)
  checkRect(x, y, w, h)
  self.inner:add(item, graze.newRectangle(x, y, w, h))
  self.rects[item] = { x = x, y = y, w = w, h = h }
  return item
end

---Takes an item out of the world.
---@param item any An item of this world.
function World:remove(item)
  self.inner:remove(item)
  self.rects[item] = nil
end

---Moves or resizes an item, with no collisions.
---@param item any An item of this world.
---@param x number Its new top-left corner.
---@param y number Its new top-left corner.
---@param w? number Its new size. By default it keeps the one that it has.
---@param h? number Its new size. By default it keeps the one that it has.
function World:update(item, x, y, w, h)
  local own = rectOf(self, item)
  w, h = w or own.w, h or own.h
  checkRect(x, y, w, h)
  if w == own.w and h == own.h then
    self.inner:update(item, x, y)
  else
    self.inner:setShape(item, graze.newRectangle(x, y, w, h))
  end
  own.x, own.y, own.w, own.h = x, y, w, h
end

---Says where an item is.
---@param item any An item of this world.
---@return number x Its top-left corner.
---@return number y Its top-left corner.
---@return number w Its size.
---@return number h Its size.
function World:getRect(item)
  local own = rectOf(self, item)
  return own.x, own.y, own.w, own.h
end

---Tests whether something is in the world.
---@param item any Any value.
---@return boolean has Whether it is an item of this world.
function World:hasItem(item) return self.rects[item] ~= nil end

---Lists every item.
---@return any[] items The items, in the order that they were added.
---@return integer count How many there are.
function World:getItems() return self.inner:getItems() end

---Counts the items.
---@return integer count How many there are.
function World:countItems() return self.inner:count() end

---Is here for code that shows how many cells there are.
---@return integer count Always 0.
function World.countCells(_) return 0 end

---Finds the cell that holds a point.
---@param x number The point.
---@param y number The point.
---@return integer column The cell, from 1.
---@return integer row The cell, from 1.
function World:toCell(x, y) return 1 + floor(x / self.cellSize), 1 + floor(y / self.cellSize) end

---Finds where a cell is.
---@param column integer The cell, from 1.
---@param row integer The cell, from 1.
---@return number x Its top-left corner.
---@return number y Its top-left corner.
function World:toWorld(column, row) return self.cellSize * (column - 1), self.cellSize * (row - 1) end

local INSIDE = { touching = false }

-- Filtering afterwards lets a filter change the world.
local function keep(filter, items, count)
  if not filter then return items, count end
  local kept = {}
  for i = 1, count do
    if filter(items[i]) then kept[#kept + 1] = items[i] end
  end
  return kept, #kept
end

---Lists the items that overlap a rectangle.
---@param x number The rectangle's top-left corner.
---@param y number The rectangle's top-left corner.
---@param w number Its size.
---@param h number Its size.
---@param filter? (fun(item: any): any) Gives true for an item that counts. By default all do.
---@return any[] items The items.
---@return integer count How many there are.
function World:queryRect(x, y, w, h, filter)
  checkRect(x, y, w, h)
  return keep(filter, self.inner:queryRect(x, y, w, h, INSIDE))
end

---Lists the items that have a point inside them.
---@param x number The point.
---@param y number The point.
---@param filter? (fun(item: any): any) Gives true for an item that counts. By default all do.
---@return any[] items The items.
---@return integer count How many there are.
function World:queryPoint(x, y, filter)
  local items, count = self.inner:queryPoint(x, y)
  for i = count, 1, -1 do
    local r = self.rects[items[i]]
    if not rect.containsPoint(r.x, r.y, r.w, r.h, x, y) then table.remove(items, i) end
  end
  return keep(filter, items, #items)
end

-- The box round a short or level segment finds little more, and needs no shape to be made.
local function nearSegment(inner, x1, y1, x2, y2)
  local w, h = abs(x2 - x1), abs(y2 - y1)
  if min(w, h) > 32 then return inner:queryShape(graze.newSegment(x1, y1, x2, y2)) end
  local slop = slopAt(x1, y1, w, h)
  return inner:queryRect(min(x1, x2), min(y1, y2), w + slop, h + slop)
end

-- When a line enters and leaves a rectangle. If it misses, it leaves first.
local function through(r, x, y, dx, dy)
  local inX, outX = span(r.x - x, r.x + r.w - x, dx)
  local inY, outY = span(r.y - y, r.y + r.h - y, dy)
  return max(inX, inY), min(outX, outY)
end

---The stretch of a segment that is inside an item.
---@class graze.bump.Crossing
---@field item any The item.
---@field ti1 number How far along the segment the stretch begins and ends, from 0 to 1.
---@field ti2 number How far along the segment the stretch begins and ends, from 0 to 1.
---@field x1 number Where it begins.
---@field y1 number Where it begins.
---@field x2 number Where it ends.
---@field y2 number Where it ends.

---Does what `querySegment` does, and says where the segment is inside each item.
---@param x1 number The start of the segment.
---@param y1 number The start of the segment.
---@param x2 number Its end.
---@param y2 number Its end.
---@param filter? (fun(item: any): any) Gives true for an item that counts. By default all do.
---@return graze.bump.Crossing[] hits A record for each item.
---@return integer count How many there are.
function World:querySegmentWithCoords(x1, y1, x2, y2, filter)
  local hits, count = World.querySegment(self, x1, y1, x2, y2, filter)
  local dx, dy = x2 - x1, y2 - y1
  for i = 1, count do
    local enter, leave = through(self.rects[hits[i]], x1, y1, dx, dy)
    local from, to = max(enter, 0), min(leave, 1)
    hits[i] = {
      item = hits[i],
      ti1 = from,
      ti2 = to,
      x1 = x1 + dx * from,
      y1 = y1 + dy * from,
      x2 = x1 + dx * to,
      y2 = y1 + dy * to,
    }
  end
  return hits, count
end

---Lists the items whose outline a segment crosses.
---@param x1 number The start of the segment.
---@param y1 number The start of the segment.
---@param x2 number Its end.
---@param y2 number Its end.
---@param filter? (fun(item: any): any) Gives true for an item that counts. By default all do.
---@return any[] items The items, in the order that its whole line enters them.
---@return integer count How many there are.
function World:querySegment(x1, y1, x2, y2, filter)
  local entries, dx, dy = {}, x2 - x1, y2 - y1
  if dx == 0 and dy == 0 then return entries, 0 end
  local items, count = keep(filter, nearSegment(self.inner, x1, y1, x2, y2))
  for i = 1, count do
    local r = self.rects[items[i]]
    if r then
      local enter, leave = through(r, x1, y1, dx, dy)
      if enter <= leave and (enter > 0 and enter < 1 or leave > 0 and leave < 1) then
        entries[#entries + 1] = { items[i], enter, 0, i }
      end
    end
  end
  return sortedValues(entries)
end

local function alwaysSlide() return "slide" end

-- Corner to corner goes this much after a face met at the same time, as the corner may be a seam.
local CORNER_DELAY = 1e-9

-- With `onlyFirst`, it makes no collision for an item that cannot come first.
local function project(world, item, x, y, w, h, goalX, goalY, filter, onlyFirst)
  local near, count =
    world.inner:queryRect(min(x, goalX), min(y, goalY), w + abs(goalX - x), h + abs(goalY - y))
  local entries, slop, first = {}, slopAt(x, y, w, h), huge
  for i = 1, count do
    local other = near[i]
    local name = other ~= item and filter(item, other)
    local r = name and world.rects[other]
    local col = r
      and detect(x, y, w, h, r.x, r.y, r.w, r.h, goalX, goalY, onlyFirst and first or huge)
    if r and col then
      col.item, col.other, col.type = item, other, name
      local atCorner = max(depths(col.touch.x, col.touch.y, w, h, r.x, r.y, r.w, r.h)) <= slop
      local ti = col.ti + (atCorner and CORNER_DELAY or 0)
      entries[#entries + 1] = { col, ti, rect.getSquareDistance(x, y, w, h, r.x, r.y, r.w, r.h), i }
      first = min(first, ti)
    end
  end
  return sortedValues(entries)
end

---Lists all that a rectangle would meet on a straight way to a goal.
---@param item any What the filter is told is moving. It is left out of the answer.
---@param x number The rectangle's top-left corner.
---@param y number The rectangle's top-left corner.
---@param w number Its size.
---@param h number Its size.
---@param goalX? number Where it is going. By default nowhere.
---@param goalY? number Where it is going. By default nowhere.
---@param filter? graze.bump.Filter How it would respond to each item. By default it slides.
---@return graze.bump.Collision[] cols The collisions, in order.
---@return integer count How many there are.
function World:project(item, x, y, w, h, goalX, goalY, filter)
  checkRect(x, y, w, h)
  return project(self, item, x, y, w, h, goalX or x, goalY or y, filter or alwaysSlide)
end

---Adds a response of your own.
---@param name any What a filter gives to choose it.
---@param response graze.bump.Response What it does.
function World:addResponse(name, response) self.responses[name] = response end

local MET = {}

-- A move that the response functions steer. Each item is met once, so that it ends. `known` has what the
-- filter told the mover, which stands for its next answer about that item.
local function steer(world, item, goalX, goalY, filter, known)
  local cols, x, y, w, h = {}, world:getRect(item)
  local function unmet(mover, other)
    local answer = known[other]
    if answer == nil then return filter(mover, other) end
    if answer == MET then return false end
    known[other] = nil
    return answer
  end
  local ahead, count = project(world, item, x, y, w, h, goalX, goalY, unmet, true)
  while count > 0 do
    local col = ahead[1]
    local response = world.responses[col.type]
    if not response then error(("unknown response '%s'"):format(tostring(col.type)), 0) end
    cols[#cols + 1], known[col.other] = col, MET
    goalX, goalY, ahead, count = response(world, col, x, y, w, h, goalX, goalY, unmet)
  end
  return goalX, goalY, cols, #cols
end

-- The responses that graze's mover can make, unless the game has replaced them.
local NATIVE =
  { [responses.slide] = "slide", [responses.bounce] = "bounce", [responses.cross] = "cross" }

---One use of the mover.
---@class graze.bump.Trip
---@field world graze.bump.World
---@field filter graze.bump.Filter
---@field met graze.Collision[]
---@field givenUp boolean
---@field count integer of the list: each item that the filter was asked about, then its answer
---@field [integer] any

-- The trip in hand. A closure for each would keep LuaJIT from compiling the game's loop.
---@type graze.bump.Trip?
local current

-- A filter may count on being asked only once about an item.
local function answerOf(trip, item, other)
  for i = 1, trip.count, 2 do
    if trip[i] == other then return trip[i + 1] end
  end
  local name, count = trip.filter(item, other) or false, trip.count + 2
  current = trip -- the filter may have made a check of its own
  trip.count, trip[count - 1], trip[count] = count, other, name
  return name
end

-- The mover stops at a response that it cannot make, and `steer` then does the move. If it starts inside
-- such an item, that is sure, so it is spared the work of getting out.
local function ask(item, other)
  local trip = current --[[@as graze.bump.Trip]]
  local name, world = not trip.givenUp and answerOf(trip, item, other), trip.world
  if not name or NATIVE[world.responses[name]] == name then return name end
  local a, b = world.rects[item], world.rects[other]
  local slop = slopAt(a.x, a.y, a.w, a.h)
  trip.givenUp = min(a.x + a.w - b.x, b.x + b.w - a.x, a.y + a.h - b.y, b.y + b.h - a.y) > slop
  return not trip.givenUp and "touch"
end

-- Of tiles met together the mover names the first added. A game expects the one at the item's middle,
-- as when a head hits two blocks.
local function middleOne(rects, trip, met, w, h)
  local along, size, across, thickness, side = "x", "w", "y", "h", met.normal.y
  if side == 0 then
    along, size, across, thickness, side, w = "y", "h", "x", "w", met.normal.x, h
  end
  local r, middle = rects[met.other], met.touch[along] + w / 2
  if middle >= r[along] and middle <= r[along] + r[size] then return met.other end
  local far = side > 0 and 1 or 0
  local face = r[across] + far * r[thickness]
  for i = 1, trip.count, 2 do
    r = rects[trip[i]]
    local spans = middle >= r[along] and middle <= r[along] + r[size] and trip[i + 1] == met.type
    if spans and abs(r[across] + far * r[thickness] - face) <= SLOP then return trip[i] end
  end
  return met.other
end

-- The mover's collisions, with the fields that follow from each straight stretch. Gives nil for a
-- move that the mover would not answer as a bump game expects.
local function describe(rects, trip, own, goalX, goalY, count)
  local cols, x, y, w, h = {}, own.x, own.y, own.w, own.h
  for i = 1, count do
    local met = trip.met[i]
    local name, overlaps, at, dx, dy = met.type, met.overlaps, met.touch, goalX - x, goalY - y
    if name == "touch" or name == "bounce" and overlaps then return nil end
    local other = (overlaps or name == "cross") and met.other or middleOne(rects, trip, met, w, h)
    local r, nx, ny, ti = rects[other], floor(met.normal.x + 0.5), floor(met.normal.y + 0.5), 0
    if overlaps then
      ti = tiOfOverlap(own.x, own.y, w, h, r.x, r.y, r.w, r.h)
    elseif nx * dx + ny * dy < 0 then
      ti = abs((nx * (at.x - x) + ny * (at.y - y)) / (nx * dx + ny * dy))
    end
    local col = {
      item = met.item,
      other = other,
      type = name,
      overlaps = overlaps,
      ti = ti,
      move = { x = dx, y = dy },
      normal = { x = nx, y = ny },
      touch = { x = at.x, y = at.y },
      itemRect = { x = x, y = y, w = w, h = h },
      otherRect = { x = r.x, y = r.y, w = r.w, h = r.h },
    }
    if name ~= "cross" then
      x, y, goalX, goalY = at.x, at.y, (name == "slide" and slid or bounced)(col, goalX, goalY)
    end
    cols[i] = col
  end
  for i = 1, count do
    if cols[i].overlaps and cols[i].type == "cross" then findTouch(cols[i]) end
  end
  return cols
end

---@param world graze.bump.World
local function travel(world, commits, item, goalX, goalY, filter)
  local own, inner = rectOf(world, item), world.inner
  goalX, goalY, filter = goalX or own.x, goalY or own.y, filter or alwaysSlide
  local known
  -- The mover would push out an item that stands still, which a bump game does not expect.
  if goalX ~= own.x or goalY ~= own.y then
    local trip = world.spare or { met = {}, world = world }
    current, world.spare, trip.filter, trip.count, trip.givenUp = trip, false, filter, 0, false
    local x, y, _, count = (commits and inner.move or inner.check)(
      inner,
      item,
      goalX,
      goalY,
      ask,
      trip.met
    )
    local cols = not trip.givenUp
      and (count == 0 and {} or describe(world.rects, trip, own, goalX, goalY, count))
    current, world.spare = nil, trip
    if cols then
      -- A goal that was an integer stays one.
      x, y = x == goalX and goalX or x, y == goalY and goalY or y
      if commits then
        own.x, own.y = x, y
      end
      return x, y, cols, count
    end
    if commits then inner:update(item, own.x, own.y) end
    known = {}
    for i = 1, trip.count, 2 do
      known[trip[i]] = trip[i + 1]
    end
  end
  local x, y, cols, count = steer(world, item, goalX, goalY, filter, known or {})
  if commits then world:update(item, x, y) end
  return x, y, cols, count
end

---Moves an item toward a goal, and responds to what is in the way.
---@param item any An item of this world.
---@param goalX? number The position that it tries to reach. By default where it is.
---@param goalY? number The position that it tries to reach. By default where it is.
---@param filter? graze.bump.Filter How it responds to each item. By default it slides.
---@return number x The position where it ends.
---@return number y The position where it ends.
---@return graze.bump.Collision[] cols What it meets, in order.
---@return integer count How many there are.
function World:move(item, goalX, goalY, filter)
  return travel(self, true, item, goalX, goalY, filter)
end

---Gives the answer that `move` would, but moves nothing.
---@param item any An item of this world.
---@param goalX? number The position that it tries to reach. By default where it is.
---@param goalY? number The position that it tries to reach. By default where it is.
---@param filter? graze.bump.Filter How it responds to each item. By default it slides.
---@return number x The position where it ends.
---@return number y The position where it ends.
---@return graze.bump.Collision[] cols What it meets, in order.
---@return integer count How many there are.
function World:check(item, goalX, goalY, filter)
  return travel(self, false, item, goalX, goalY, filter)
end

---What `require "graze.bump"` gives.
---@class graze.bump
---@field rect table The `rect` functions, which work on numbers and need no world.
---@field responses table<string, graze.bump.Response> The four responses, to call from one of your own.
local bump = { rect = rect, responses = responses }

---Makes an empty world.
---@param cellSize? number The size that `toCell` and `toWorld` use. By default 64.
---@return graze.bump.World world The new world.
function bump.newWorld(cellSize)
  checkSize(cellSize or 64, "cellSize")
  return setmetatable({
    cellSize = cellSize or 64,
    rows = {},
    nonEmptyCells = {},
    rects = {},
    responses = setmetatable({}, { __index = responses }),
    inner = graze.newWorld(),
    spare = false,
  }, World)
end

return bump
