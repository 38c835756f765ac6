-- Random shapes of every type. A sample is {type, arguments...}, for the constructor.
local check = require "spec.support.check"
local graze = require "graze"

local samples = {}

samples.types = {
  "segment",
  "ray",
  "line",
  "halfPlane",
  "point",
  "circle",
  "capsule",
  "ellipse",
  "rectangle",
  "triangle",
  "polygon",
  "chain",
}

-- A group's arguments are its parts' samples.
function samples.build(sample)
  if sample[1] == "group" then
    local parts = {}
    for i = 2, #sample do
      parts[i - 1] = samples.build(sample[i])
    end
    return graze.newGroup(parts)
  end
  return graze["new" .. sample[1]:gsub("^.", string.upper)](check.unpack(sample, 2))
end

-- Sixteen directions in order, so that any distances along them make a simple polygon.
local SPOKES = { { 1, 0 }, { 2, 1 }, { 1, 1 }, { 1, 2 } }
for i = 1, 12 do
  SPOKES[i + 4] = { -SPOKES[i][2], SPOKES[i][1] }
end

local function star(random, draw, x, y, least, most)
  local points, spoke = {}, random:whole(1, 3)
  while spoke <= 16 do
    local length = draw(least, most)
    points[#points + 1] = x + SPOKES[spoke][1] * length
    points[#points + 1] = y + SPOKES[spoke][2] * length
    spoke = spoke + random:whole(1, 3)
  end
  return points
end

-- On whole coordinates, touching and degenerate shapes are common.
function samples.random(random, type, whole)
  if type == "group" then
    local group = { type }
    for i = 2, random:whole(2, 7) do
      local part =
        random:pick({ "rectangle", "rectangle", samples.types[random:whole(5, 12)], "segment" })
      group[i] = samples.random(random, part, whole)
    end
    return group
  end
  local function draw(low, high) return whole and random:whole(low, high) or random:real(low, high) end
  local function angle() return whole and 0 or random:real(-4, 4) end
  local x, y, dx, dy = draw(0, 10), draw(0, 10), draw(-5, 5), draw(-5, 5)
  if dx == 0 and dy == 0 and type ~= "segment" and type ~= "capsule" then dx = 1 end
  if type == "point" then return { type, x, y } end
  if type == "ray" or type == "halfPlane" then return { type, x, y, dx, dy } end
  if type == "segment" or type == "line" then return { type, x, y, x + dx, y + dy } end
  if type == "circle" then return { type, x, y, draw(0, 5) } end
  if type == "capsule" then return { type, x, y, x + dx, y + dy, draw(0, 3) } end
  if type == "ellipse" or type == "rectangle" then
    return { type, x, y, draw(0, 5), draw(0, 5), angle() }
  end
  if type == "triangle" then return { type, x, y, x + dx, y + dy, draw(0, 10), draw(0, 10) } end
  if type == "chain" then
    local points = { x, y }
    for i = 3, 2 * random:whole(2, 12) do
      points[i] = points[i - 2] + draw(-3, 3)
    end
    return { type, points, random:unit() < 0.3 }
  end
  if random:unit() < 0.6 then return { type, star(random, draw, x, y, 1, 3) } end
  return { type, star(random, draw, x, y, 4, 5), star(random, draw, x, y, 1, 1) }
end

function samples.any(random, whole) return samples.random(random, random:pick(samples.types), whole) end

-- For the random calls and the golden hash. One maxSlope in thirteen is out of range.
function samples.characterOptions(random)
  local function maybe(value) return ({ value })[random:whole(1, 2)] end
  return {
    up = ({ { 0, 1 }, { -1, -2 } })[random:whole(1, 6)],
    maxSlope = random:real(0, 1.7),
    stepHeight = maybe(random:whole(0, 9)),
    snapDistance = maybe(random:real(0, 9)),
    cornerCorrection = maybe(random:whole(0, 9)),
    launch = maybe(random:unit() < 0.5),
  }
end

return samples
