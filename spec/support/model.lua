-- Shapes in exact rationals, as rings or straight cores with a radius. Ellipses have none.
local Q = require "rational"
local check = require "spec.support.check"
local oracle = require "spec.support.oracle"

local model = {}

local function addPath(shape, points, closed)
  for i = 1, #points - (closed and 0 or 2), 2 do
    local j = (i + 1) % #points + 1
    shape.cores[#shape.cores + 1] =
      oracle.straight("segment", points[i], points[i + 1], points[j], points[j + 1])
  end
end

-- A rectangle is exact on its posed corners, so those are taken from `built`.
function model.of(sample, built)
  local type, x, y, u, v = check.unpack(sample)
  local shape = { cores = {}, radius = Q(0) }
  if type == "ellipse" then return nil end
  if type == "point" or type == "circle" then
    shape.cores[1], shape.radius = oracle.straight("segment", x, y, x, y), Q(u or 0)
  elseif type == "capsule" then
    shape.cores[1], shape.radius = oracle.straight("segment", x, y, u, v), Q(sample[6])
  elseif type == "halfPlane" then
    shape.cores[1], shape.normal = oracle.straight("ray", x, y, -v, u), { u, v }
    shape.cores[1].low = nil
  elseif type == "chain" then
    addPath(shape, x, y)
  elseif type == "polygon" or type == "triangle" or type == "rectangle" then
    shape.filled = true
    addPath(
      shape,
      type == "polygon" and x
        or type == "triangle" and { check.unpack(sample, 2) }
        or built:getPoints(),
      true
    )
    if type == "polygon" and y then addPath(shape, y, true) end
  else
    shape.cores[1] = oracle.straight(type, x, y, u, v)
  end
  return shape
end

local function encloses(shape, x, y)
  local first, inside = shape.cores[1], false
  if shape.normal then
    return ((x - first.x) * shape.normal[1] + (y - first.y) * shape.normal[2]):sign() <= 0
  end
  for _, edge in ipairs(shape.filled and shape.cores or {}) do
    if (edge.y:compare(y) > 0) ~= ((edge.y + edge.dy):compare(y) > 0) then
      if (edge.x + (y - edge.y) / edge.dy * edge.dx):compare(x) > 0 then inside = not inside end
    end
  end
  return inside
end

local function nearestEnd(least, from, to)
  for t = 0, from.high and 1 or 0 do
    local squared = oracle.squaredDistanceToPoint(to, from.x + from.dx * t, from.y + from.dy * t)
    if not least or squared:compare(least) < 0 then least = squared end
  end
  return least
end

-- Whether they intersect, exactly, and their distance.
function model.compare(a, b)
  if encloses(a, b.cores[1].x, b.cores[1].y) or encloses(b, a.cores[1].x, a.cores[1].y) then
    return true, 0
  end
  local least
  for _, first in ipairs(a.cores) do
    for _, second in ipairs(b.cores) do
      if select(2, oracle.intersect(first, second)) then return true, 0 end
      least = nearestEnd(nearestEnd(least, first, second), second, first)
    end
  end
  local reach = a.radius + b.radius
  return least:compare(reach * reach) <= 0,
    math.max(0, math.sqrt(least:toNumber()) - reach:toNumber())
end

return model
