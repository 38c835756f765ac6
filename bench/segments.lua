-- Segment pairs from Lua, against the inexact formula on two tables.
local graze = require "graze"
local race = require "bench.race"
local random = require("spec.support.random")(1)

local PAIRS, REPEATS = 65536, 4

local function formula(a, b)
  local ux, uy, vx, vy = a.x2 - a.x1, a.y2 - a.y1, b.x2 - b.x1, b.y2 - b.y1
  local area = ux * vy - uy * vx
  if area == 0 then return false end
  local wx, wy = b.x1 - a.x1, b.y1 - a.y1
  local t, s = (wx * vy - wy * vx) / area, (wx * uy - wy * ux) / area
  return t >= 0 and t <= 1 and s >= 0 and s <= 1
end

local tables, objects = {}, {}
for i = 1, 2 * PAIRS do
  tables[i] = {
    x1 = random:unit() * 1000,
    y1 = random:unit() * 1000,
    x2 = random:unit() * 1000,
    y2 = random:unit() * 1000,
  }
end
for i, s in ipairs(tables) do
  objects[i] = graze.newSegment(s.x1, s.y1, s.x2, s.y2)
end

-- Each contender gets a loop compiled for it alone.
local function counting(test)
  local source = [[
    local list, repeats, formula, intersect = ...
    local hits = 0
    for _ = 1, repeats do
      for i = 1, #list, 2 do
        local a, b = list[i], list[i + 1]
        if %s then hits = hits + 1 end
      end
    end
    return hits]]
  local loop = load(source:format(test))
  return function()
    return loop(test:find("^a:") and objects or tables, REPEATS, formula, graze.intersect)
  end
end

local plain = counting("formula(a, b)")
race(
  "a:intersects(b)",
  PAIRS * REPEATS,
  0,
  { "graze", counting("a:intersects(b)") },
  { "formula", plain, 1.5 }
)
race(
  "a:intersect(b)",
  PAIRS * REPEATS,
  0,
  { "graze", counting("a:intersect(b)") },
  { "formula", plain }
)
race(
  "graze.intersect",
  PAIRS * REPEATS,
  0,
  { "graze", counting("intersect(a.x1, a.y1, a.x2, a.y2, b.x1, b.y1, b.x2, b.y2)") },
  { "formula", plain }
)

local function raysAmongWalls(library)
  local world, draw, rays = library.newWorld(), require("spec.support.random")(1), {}
  local function addLine(list, length)
    local x, y, angle = draw:real(0, 4000), draw:real(0, 4000), draw:real(0, 2 * math.pi)
    list[#list + 1], list[#list + 2], list[#list + 3], list[#list + 4] =
      x, y, x + length * math.cos(angle), y + length * math.sin(angle)
    return list
  end
  for i = 1, 10000 do
    local ends = addLine({}, draw:real(10, 60))
    world:add(i, library.newSegment(ends[1], ends[2], ends[3], ends[4]))
    addLine(rays, 500)
  end
  -- Each has a function of its own to compile.
  return load([[
    local world, rays = ...
    return function()
      local sum = 0
      for i = 1, #rays, 4 do
        local _, _, _, _, _, t = world:rayCast(rays[i], rays[i + 1], rays[i + 2], rays[i + 3])
        sum = sum + (t or 1)
      end
      return sum
    end]])(world, rays)
end

local release = require "bench.release"
if release then
  race(
    "a ray among 10,000 walls",
    10000,
    1e-9,
    { "graze", raysAmongWalls(graze) },
    { "BASE", raysAmongWalls(release), 1 }
  )
end
