-- Polygons as plain lists of rings, for checks that do not go through graze's queries.
local Q = require "rational"

local outlines = {}

function outlines.of(shape)
  local rings = shape:getHoles()
  table.insert(rings, 1, (shape:getPoints()))
  return rings
end

function outlines.ofAll(shapes)
  local all = {}
  for _, shape in ipairs(shapes) do
    for _, ring in ipairs(outlines.of(shape)) do
      all[#all + 1] = ring
    end
  end
  return all
end

function outlines.eachEdge(rings, visit)
  for _, p in ipairs(rings) do
    for i = 1, #p, 2 do
      visit(p[i], p[i + 1], p[(i + 1) % #p + 1], p[(i + 1) % #p + 2])
    end
  end
end

-- The exact sign of the turn from a through b to c.
function outlines.turn(ax, ay, bx, by, cx, cy)
  if
    cx == ax and cy == ay
    or cx == bx and cy == by
    or ax == bx and bx == cx
    or ay == by and by == cy
  then
    return 0
  end
  local left, right = (bx - ax) * (cy - ay), (by - ay) * (cx - ax)
  if math.abs(left - right) > 1e-12 * math.abs(left) then return left > right and 1 or -1 end
  return ((Q(bx) - ax) * (Q(cy) - ay)):compare((Q(by) - ay) * (Q(cx) - ax))
end

function outlines.winding(rings, x, y)
  local winding = 0
  outlines.eachEdge(rings, function(ax, ay, bx, by)
    local upward = by > ay and 1 or -1
    if (ay > y) ~= (by > y) and outlines.turn(ax, ay, bx, by, x, y) == upward then
      winding = winding + upward
    end
  end)
  return winding
end

function outlines.distance(rings, x, y)
  local least = math.huge
  outlines.eachEdge(rings, function(ax, ay, bx, by)
    local dx, dy, px, py = bx - ax, by - ay, x - ax, y - ay
    local t = math.max(0, math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy + 1e-300)))
    least = math.min(least, (px - t * dx) ^ 2 + (py - t * dy) ^ 2)
  end)
  return math.sqrt(least)
end

function outlines.exactArea(rings)
  local twice = Q(0)
  outlines.eachEdge(rings, function(ax, ay, bx, by) twice = twice + Q(ax) * by - Q(ay) * bx end)
  return twice / 2
end

function outlines.area(shapes) return outlines.exactArea(outlines.ofAll(shapes)):toNumber() end

-- Well-known text: a MULTIPOLYGON, or a GEOMETRYCOLLECTION of shapes that may overlap.
function outlines.text(shapes, overlapping)
  local polygons = {}
  for i, shape in ipairs(shapes) do
    local rings = outlines.of(shape)
    for r, points in ipairs(rings) do
      local ring = {}
      for k = 0, #points, 2 do
        ring[#ring + 1] = ("%.17g %.17g"):format(points[k % #points + 1], points[k % #points + 2])
      end
      rings[r] = "(" .. table.concat(ring, ",") .. ")"
    end
    polygons[i] = (overlapping and "POLYGON(" or "(") .. table.concat(rings, ",") .. ")"
  end
  return (overlapping and "GEOMETRYCOLLECTION" or "MULTIPOLYGON")
    .. (#shapes > 0 and "(" .. table.concat(polygons, ",") .. ")" or " EMPTY")
end

function outlines.lineText(points)
  local texts = {}
  for i = 1, #points, 2 do
    texts[#texts + 1] = ("%.17g %.17g"):format(points[i], points[i + 1])
  end
  return "LINESTRING(" .. table.concat(texts, ",") .. ")"
end

return outlines
