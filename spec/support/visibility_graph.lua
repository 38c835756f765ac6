-- Shortest paths for a point by brute force, on whole or random coordinates. Obstacles are convex
-- rings, thin edges, and the outside of the bounds. It shares no code with graze.
local outlines = require "spec.support.outlines"

local turn = outlines.turn

local function isBetween(a, b, p)
  return (p[1] - a[1]) * (p[1] - b[1]) + (p[2] - a[2]) * (p[2] - b[2]) < 0
end

local function side(a, b, p) return turn(a[1], a[2], b[1], b[2], p[1], p[2]) end

-- Whether the open segment from a to b meets the inside of a convex ring, or crosses a thin edge.
local function enters(ring, a, b)
  local left, right = false, false
  for i, p in ipairs(ring) do
    local q = ring[i % #ring + 1]
    if side(p, q, a) <= 0 and side(p, q, b) <= 0 then return false end
    left, right = left or side(a, b, p) > 0, right or side(a, b, p) < 0
  end
  return left and right
end

-- A path is taken to run just to the left (1) or right (-1) of each stretch. Then a corner on the
-- way blocks it if an edge leaves that corner toward that side.
local function isClear(rings, points, a, b, hand)
  for _, p in ipairs(points) do
    if p ~= a and p ~= b and side(a, b, p) == 0 and isBetween(a, b, p) then return false end
  end
  for _, ring in ipairs(rings) do
    if enters(ring, a, b) then return false end
    for i, p in ipairs(#ring > 2 and ring or {}) do
      local q = ring[i % #ring + 1]
      local along = (q[1] - p[1]) * (b[1] - a[1]) + (q[2] - p[2]) * (b[2] - a[2])
      local middle = { (a[1] + b[1]) / 2, (a[2] + b[2]) / 2 }
      if
        side(p, q, a) == 0
        and side(p, q, b) == 0
        and along * hand > 0
        and isBetween(p, q, middle)
      then
        return false
      end
    end
  end
  return true
end

local atan2 = math.atan2 or math.atan

-- Which of the gaps between the edges at a point holds a direction, turned a little by `hand`.
local function gapAt(rings, point, other, hand)
  local function angleTo(p) return atan2(p[2] - point[2] + 0.0, p[1] - point[1]) end
  local angle, least, gap = angleTo(other) + 1e-11 * hand, math.huge, 0
  for _, ring in ipairs(rings) do
    for i, p in ipairs(ring) do
      local q = ring[i % #ring + 1]
      if side(p, q, point) == 0 and (p == point or q == point or isBetween(p, q, point)) then
        for _, tip in ipairs({ p, q }) do
          local past = tip ~= point and (angleTo(tip) - angle) % (2 * math.pi)
          if past and past < least then
            least, gap = past, math.floor(angleTo(tip) % (2 * math.pi) * 1e6 + 0.5) % 6283185
          end
        end
      end
    end
  end
  return gap
end

-- Rings are flat lists that turn left. Gives a function from two points to the length, or nil.
return function(flatRings)
  local points, byName, rings = {}, {}, {}
  local function pointAt(x, y)
    local name = ("%.17g %.17g"):format(x + 0.0, y + 0.0)
    if not byName[name] then
      byName[name] = { x, y }
      points[#points + 1] = byName[name]
    end
    return byName[name]
  end
  for r, flat in ipairs(flatRings) do
    rings[r] = {}
    for i = 1, #flat, 2 do
      rings[r][(i + 1) / 2] = pointAt(flat[i], flat[i + 1])
    end
  end

  return function(x1, y1, x2, y2)
    local start, goal = pointAt(x1, y1), pointAt(x2, y2)
    local open, done = { { start, false, 0, 0 } }, {}
    while #open > 0 do
      table.sort(open, function(a, b) return a[4] > b[4] end)
      local a, gap, length = (table.unpack or unpack)(table.remove(open))
      if a == goal then return length end
      done[a] = done[a] or {}
      for _, b in ipairs(done[a][gap] and {} or points) do
        for hand = -1, b ~= a and 1 or -2, 2 do
          if
            isClear(rings, points, a, b, hand) and (not gap or gapAt(rings, a, b, hand) == gap)
          then
            local step = math.sqrt((b[1] - a[1]) ^ 2 + (b[2] - a[2]) ^ 2)
            local left = math.sqrt((b[1] - x2) ^ 2 + (b[2] - y2) ^ 2)
            open[#open + 1] = { b, gapAt(rings, b, a, -hand), length + step, length + step + left }
          end
        end
      end
      done[a][gap] = true
    end
  end
end
