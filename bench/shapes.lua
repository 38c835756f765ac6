-- Shape queries from Lua, and a scribble's crossings against a double loop.
local graze = require "graze"
local race = require "bench.race"
local random = require("spec.support.random")(1)

local COUNT, shapes = 8192, {}
for i = 1, COUNT do
  local x, y, size = random:real(0, 100), random:real(0, 100), random:real(10, 30)
  shapes[i] = i % 3 == 0 and graze.newCircle(x, y, size)
    or graze.newRectangle(x, y, size, size, i % 3 - 1)
end
race("intersects, circles and boxes", COUNT - 1, nil, {
  "graze",
  function()
    for i = 2, COUNT do
      shapes[i]:intersects(shapes[i - 1])
    end
  end,
})
race("rayCast, circles and boxes", COUNT, nil, {
  "graze",
  function()
    for i = 1, COUNT do
      shapes[i]:rayCast(0, 0, 100, 100)
    end
  end,
})

local octagons = {}
for i = 1, COUNT do
  local x, y, radius, turn, points =
    random:real(0, 100), random:real(0, 100), random:real(10, 30), random:unit(), {}
  for corner = 1, 8 do
    local angle = (corner + turn) * math.pi / 4
    points[corner] = { x + radius * math.cos(angle), y + radius * math.sin(angle) }
  end
  octagons[i] = graze.newPolygon(points)
end
for _, name in ipairs({ "distance", "sweep", "penetration" }) do
  local method = octagons[1][name]
  race(name .. ", 8-gons", COUNT - 1, nil, {
    "graze",
    function()
      for i = 2, COUNT do
        method(octagons[i], octagons[i - 1], i % 101 - 50, i % 97 - 48)
      end
    end,
  })
end

-- A pen that moves 5 at a time and turns at random.
local p, heading = { 0, 0 }, 0
for i = 3, 4000, 2 do
  heading = heading + random:real(-1, 1)
  p[i], p[i + 1] = p[i - 2] + 5 * math.cos(heading), p[i - 1] + 5 * math.sin(heading)
end
local chain, out = graze.newChain(p), {}

local function doubleLoop()
  local count = 0
  for i = 1, #p - 3, 2 do
    local x, y = p[i], p[i + 1]
    local ux, uy = p[i + 2] - x, p[i + 3] - y
    for j = i + 4, #p - 3, 2 do
      local wx, wy, vx, vy = p[j] - x, p[j + 1] - y, p[j + 2] - p[j], p[j + 3] - p[j + 1]
      local area = ux * vy - uy * vx
      local t, s = (wx * vy - wy * vx) / area, (wx * uy - wy * ux) / area
      if t >= 0 and t <= 1 and s >= 0 and s <= 1 then count = count + 1 end
    end
  end
  return count
end

race(
  "selfIntersections, 2,000 points",
  1,
  0,
  { "graze", function() return select(2, chain:selfIntersections(out)) end },
  { "double loop", doubleLoop, 100 }
)
