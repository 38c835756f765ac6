-- Straight shapes in exact rationals, by the textbook route: divide first, then compare.
local Q = require "rational"

local oracle = {}

-- `kind` is "segment", "ray" or "line", and the numbers are its constructor's.
function oracle.straight(kind, x, y, u, v)
  local shape = { x = Q(x), y = Q(y), dx = Q(u), dy = Q(v) }
  if kind ~= "ray" then
    shape.dx, shape.dy = shape.dx - x, shape.dy - y
  end
  shape.low, shape.high = kind ~= "line" and Q(0), kind == "segment" and Q(1)
  shape.isPoint = shape.dx:sign() == 0 and shape.dy:sign() == 0
  return shape
end

local function clamp(t, low, high)
  if low and t:compare(low) < 0 then return low end
  if high and t:compare(high) > 0 then return high end
  return t
end

local function covers(shape, t) return clamp(t, shape.low, shape.high):compare(t) == 0 end

local function pointAt(shape, t) return shape.x + t * shape.dx, shape.y + t * shape.dy end

local function project(shape, x, y)
  if shape.isPoint then return Q(0) end
  local along = (x - shape.x) * shape.dx + (y - shape.y) * shape.dy
  return along / (shape.dx * shape.dx + shape.dy * shape.dy)
end

function oracle.squaredDistanceToPoint(shape, x, y)
  local px, py = pointAt(shape, clamp(project(shape, x, y), shape.low, shape.high))
  return (px - x) * (px - x) + (py - y) * (py - y)
end

-- The shared point with the least |t| is a's start or one of b's ends.
local function nearestShared(a, b)
  local best
  for _, point in ipairs({ { a.x, a.y }, { b.x, b.y }, { pointAt(b, Q(1)) } }) do
    local x, y = point[1], point[2]
    local onBoth = oracle.squaredDistanceToPoint(a, x, y):sign() == 0
      and oracle.squaredDistanceToPoint(b, x, y):sign() == 0
    local t = project(a, x, y)
    if onBoth and (not best or (t * t):compare(best.t * best.t) < 0) then
      best = { x = x, y = y, t = t, s = project(b, x, y) }
    end
  end
  return best
end

-- Gives the kind and, if they meet, {x, y, t, s} in rationals.
function oracle.intersect(a, b)
  local wx, wy = b.x - a.x, b.y - a.y
  local area, tArea, sArea = a.dx * b.dy - a.dy * b.dx, wx * b.dy - wy * b.dx, wx * a.dy - wy * a.dx
  if area:sign() == 0 then
    if tArea:sign() ~= 0 or sArea:sign() ~= 0 then return "parallel" end
    return "collinear", nearestShared(a, b)
  end
  local t, s = tArea / area, sArea / area
  if not (covers(a, t) and covers(b, s)) then return "out-of-range" end
  local x, y = pointAt(a, t)
  return "hit", { x = x, y = y, t = t, s = s }
end

return oracle
