local check = require "spec.support.check"
local graze = require "graze"
local model = require "spec.support.model"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"

local CASES = check.cases(12, 10000)
local TYPES = { check.unpack(samples.types) }
TYPES[#TYPES + 1] = "group"

local function moved(shape, dx, dy)
  local copy = shape:clone()
  copy:translate(dx, dy)
  return copy
end

local function away(shape, x, y) return (shape:distance(graze.newPoint(x, y))) end

-- On the outline, a small circle is neither clear of the shape nor free of its outline.
local function onOutline(shape, x, y, size)
  return away(shape, x, y) <= size
    and (
      select(2, shape:intersections(graze.newCircle(x, y, 1000 * size))) > 0
      or not shape:containsPoint(x + 1000 * size, y)
    )
end

-- An ellipse lies between a polygon on its outline and the same polygon a little larger.
local function ellipseBetween(sample, scale)
  local _, x, y, rx, ry, angle = check.unpack(sample)
  local points, cos, sin = {}, math.cos(angle), math.sin(angle)
  for i = 1, 256 do
    local u, v = scale * rx * math.cos(i * math.pi / 128), scale * ry * math.sin(i * math.pi / 128)
    points[2 * i - 1] = x + u * cos - v * sin
    points[2 * i] = y + u * sin + v * cos
  end
  return graze.newPolygon(points)
end

-- What must not be hit early: the shape, less the band in which an ellipse only touches.
local function heart(sample)
  if sample[1] == "group" then
    local parts = {}
    for i = 2, #sample do
      parts[i - 1] = heart(sample[i])
    end
    return graze.newGroup(parts)
  end
  local type, x, y, rx, ry, angle = check.unpack(sample)
  if type ~= "ellipse" or rx * ry == 0 then return samples.build(sample) end
  return graze.newEllipse(x, y, rx - math.min(rx, 2e-8), ry - math.min(ry, 2e-8), angle)
end

local function hasEllipse(sample)
  for i = 2, sample[1] == "group" and #sample or 0 do
    if sample[i][1] == "ellipse" then return true end
  end
  return sample[1] == "ellipse"
end

local properties = {}

function properties.verdict(case, that)
  local a, b = case.a, case.b
  local meets, distance = a:intersects(b), a:distance(b)
  that(meets == b:intersects(a) and meets == (distance == 0), "one verdict")
  -- shape/group_spec.lua compares a group with its parts.
  if case[1][1] == "group" or case[2][1] == "group" then return end
  local first, second = model.of(case[1], a), model.of(case[2], b)
  if first and second then
    local trulyMeets, trueDistance = model.compare(first, second)
    that(
      meets == trulyMeets and math.abs(distance - trueDistance) < 1e-12,
      "the exact verdict and distance"
    )
  else
    local ellipse, other = case[first and 2 or 1], first and a or b
    that(
      distance <= ellipseBetween(ellipse, 1):distance(other) + 1e-8,
      "no farther than a polygon inside"
    )
    that(
      distance >= ellipseBetween(ellipse, 1.0001):distance(other) - 1e-8,
      "no nearer than a polygon outside"
    )
  end
end

function properties.closest(case, that, near)
  local distance, ax, ay, bx, by = case.a:distance(case.b)
  near = near * (1 + math.abs(ax) + math.abs(ay))
  that(math.abs(distance - case.b:distance(case.a)) <= near, "a symmetric distance")
  that(
    away(case.a, ax, ay) <= near and away(case.b, bx, by) <= near,
    "closest points on the shapes"
  )
  that(
    math.abs(math.sqrt((ax - bx) ^ 2 + (ay - by) ^ 2) - distance) <= near,
    "closest points that far apart"
  )
end

function properties.outlines(case, that, near)
  local points, count = case.a:intersections(case.b)
  that(count == select(2, case.b:intersections(case.a)), "as many points either way")
  that(count == 0 or case.a:intersects(case.b), "no points when apart")
  for i = 1, 2 * count, 2 do
    local x, y = points[i], points[i + 1]
    local size = near * (1 + math.abs(x) + math.abs(y))
    that(onOutline(case.a, x, y, size) and onOutline(case.b, x, y, size), "points on both outlines")
    that(
      i == 1 or math.abs(x - points[i - 2]) + math.abs(y - points[i - 1]) > 1e-9,
      "each point once"
    )
  end
  -- Without holes, an outline that is both in and out of the other shape must cross its outline.
  local inside, outside
  local drawn = case.a:getBounds() > -math.huge and select(2, pcall(case.a.getPoints, case.a))
  for i = 1, type(drawn) == "table" and #drawn or 0, 2 do
    local contained, onBoundary = case.b:containsPoint(drawn[i], drawn[i + 1])
    inside = inside
      or (contained and not onBoundary and not onOutline(case.b, drawn[i], drawn[i + 1], near))
    outside = outside or away(case.b, drawn[i], drawn[i + 1]) > near
  end
  that(count > 0 or not (inside and outside), "a crossing where there must be one")
end

local function isConvex(sample)
  return sample[1] ~= "polygon" and sample[1] ~= "chain" and sample[1] ~= "group"
end

function properties.penetration(case, that, near, random)
  local a, b = case.a, case.b
  local depth, nx, ny = a:penetration(b)
  that((depth ~= nil) == a:intersects(b), "a depth just when they intersect")
  if not depth then return end
  local angle = random:real(0, 7)
  if depth == math.huge then
    return that(
      nx == 0 and ny == 0 and moved(a, 1e3 * math.cos(angle), 1e3 * math.sin(angle)):intersects(b),
      "no way out"
    )
  end
  that(depth >= 0 and math.abs(nx * nx + ny * ny - 1) < 1e-14, "a depth and a unit normal")
  that(
    moved(a, depth * nx, depth * ny):distance(b) <= near * (1 + depth),
    "touching after the move"
  )
  -- Moving a line rounds its two points, so it crosses far away what it was parallel to.
  local tilts = case[1][1] == "line" and not pcall(b.getPoints, b)
  -- A concave touch can be wedged, as in a slot, and then no small move parts the two.
  local wedged = depth == 0
    and not (isConvex(case[1]) and isConvex(case[2]))
    and moved(a, 1e-6 * math.cos(angle), 1e-6 * math.sin(angle)):intersects(b)
  that(
    tilts or wedged or not moved(a, (depth + 1e-6) * nx, (depth + 1e-6) * ny):intersects(b),
    "apart just beyond"
  )
  if isConvex(case[1]) and isConvex(case[2]) then
    local less = depth - 1e-7
    that(
      less < 0 or moved(a, less * math.cos(angle), less * math.sin(angle)):intersects(b),
      "no shorter way"
    )
    that(math.abs(depth - b:penetration(a)) <= near, "a symmetric depth")
  end
end

function properties.sweep(case, that, near, random)
  local a, b, dx, dy = case.a, case.b, case.dx, case.dy
  local x, y, nx, ny, t = a:sweep(b, dx, dy)
  local backward = select(5, b:sweep(a, -dx, -dy))
  that(
    (t ~= nil) == (backward ~= nil) and (not t or math.abs(t - backward) < 1e-4),
    "a symmetric sweep"
  )
  if a:intersects(b) then return that(t == 0, "t = 0 when they start together") end
  for _, fraction in ipairs({ random:whole(1, 7) / 8, random:whole(1, 63) / 64, 1 }) do
    local earlier = t and math.floor((t - 1e-6) * fraction * 2 ^ 30) / 2 ^ 30 or fraction
    that(
      earlier < 0
        or not moved(heart(case[1]), dx * earlier, dy * earlier):intersects(heart(case[2])),
      "nothing hit earlier"
    )
  end
  if not t then return end
  local there = moved(a, dx * t, dy * t)
  near = near * (1 + math.abs(x) + math.abs(y))
  that(
    t >= 0 and t <= 1 and away(there, x, y) <= near and away(b, x, y) <= near,
    "a contact on both"
  )
  that(
    math.abs(nx * nx + ny * ny - 1) < 1e-14 and nx * dx + ny * dy <= 1e-3,
    "a unit normal against the motion"
  )
end

function properties.contacts(case, that, near)
  local a, b = case.a, case.b
  local contacts, count = a:contacts(b)
  that((count > 0) == a:intersects(b), "contacts just when they intersect")
  local depth, deepest = a:penetration(b), 0
  for _, contact in ipairs(depth ~= math.huge and contacts or {}) do
    local x, y = contact.x, contact.y
    local within = contact.depth / 2 + 100 * near * (1 + math.abs(x) + math.abs(y))
    that(away(a, x, y) <= within and away(b, x, y) <= within, "contacts between the surfaces")
    that(
      contact.depth >= 0 and math.abs(contact.nx ^ 2 + contact.ny ^ 2 - 1) < 1e-14,
      "a depth and a unit normal"
    )
    deepest = math.max(deepest, contact.depth)
  end
  if count > 0 and depth < math.huge and isConvex(case[1]) and isConvex(case[2]) then
    that(count <= 2 and math.abs(deepest - depth) <= 100 * near, "the depth of the penetration")
  end
end

local function forEachCase(typeA, typeB, seed, visit)
  local random = newRandom(seed)
  for i = 1, CASES do
    local whole = i % 2 == 0
    local case = { samples.random(random, typeA, whole), samples.random(random, typeB, whole) }
    case.a, case.b = samples.build(case[1]), samples.build(case[2])
    case.dx, case.dy = check.unpack(samples.random(random, "ray", whole), 4)
    case.dx, case.dy = 2 * case.dx, 2 * case.dy
    local function that(condition, claim)
      check.that(condition, claim, case[1], case[2], case.dx, case.dy)
    end
    visit(case, that, (hasEllipse(case[1]) or hasEllipse(case[2])) and 2e-8 or 1e-12, random)
  end
end

describe("every pair of types", function()
  for i, typeA in ipairs(TYPES) do
    for j, typeB in ipairs(TYPES) do
      it(typeA .. " against " .. typeB, function()
        forEachCase(typeA, typeB, 100 * i + j, function(...)
          for _, name in ipairs({
            "verdict",
            "closest",
            "outlines",
            "penetration",
            "sweep",
            "contacts",
          }) do
            properties[name](...)
          end
        end)
      end)
    end
  end
end)

describe("a straight path against", function()
  for i, type in ipairs(TYPES) do
    it("a " .. type .. " agrees between intersect, clip and rayCast", function()
      forEachCase("segment", type, i, function(case, that, near)
        local path, shape = case.a, case.b
        local x, y, t = path:intersect(shape)
        local x1, y1, x2, y2, first, last = path:clip(shape)
        that((x ~= nil) == path:intersects(shape) and (x1 ~= nil) == (x ~= nil), "one verdict")
        local castT = select(5, shape:rayCast(path:unpack()))
        if not x then return that(not castT, "no ray hit") end
        if path:getLength() == 0 then
          return that(t == 0 and last == 0 and not castT, "t = 0 for a point")
        end
        near = 20 * near
        that(
          math.abs(t - first) <= near
            and away(shape, x1, y1) <= near
            and away(shape, x2, y2) <= near
            and away(path, x, y) <= near,
          "ends in both"
        )
        that(away(shape, path:pointAt((first + last) / 2)) <= near, "a middle in the shape")
        that(
          first < 1e-6 or not heart(case[2]):containsPoint(path:pointAt(first - 1e-6)),
          "nothing before"
        )
        that(
          last > 1 - 1e-6 or not heart(case[2]):containsPoint(path:pointAt(last + 1e-6)),
          "a gap after"
        )
        if t > 0 then
          return that(castT and math.abs(castT - t) <= near, "a ray hit at the first point")
        end
        local inward = last > 0
          and select(2, shape:containsPoint(x, y))
          and not onOutline(shape, x + (x2 - x) * 1e-3, y + (y2 - y) * 1e-3, 1e-10)
        that(
          hasEllipse(case[2]) or (castT == 0) == inward,
          "a hit at the start only when heading inward"
        )
        that(not castT or castT == 0 or castT > last, "a later hit only after leaving")
      end)
    end)

    it("a " .. type .. " gives a line's nearest shared point", function()
      forEachCase("line", type, i, function(case, that, near)
        local x, y, t = case.a:intersect(case.b)
        that((x ~= nil) == case.a:intersects(case.b), "one verdict")
        if not x then return end
        that(away(case.b, x, y) <= near * (20 + math.abs(x) + math.abs(y)), "a point on the shape")
        local less = math.abs(t) - 1e-6
        local ax, ay = case.a:pointAt(-less)
        that(
          less < 0 or not graze.newSegment(ax, ay, case.a:pointAt(less)):intersects(heart(case[2])),
          "nothing nearer"
        )
      end)
    end)
  end
end)

describe("polygons, compared with GEOS,", function()
  local geos = require "geos"

  local function text(sample)
    local rings = {}
    for r = 2, #sample do
      local points, ring = sample[r], {}
      for i = 0, #points, 2 do
        ring[#ring + 1] = ("%.17g %.17g"):format(points[i % #points + 1], points[i % #points + 2])
      end
      rings[r - 1] = "(" .. table.concat(ring, ",") .. ")"
    end
    return "POLYGON(" .. table.concat(rings, ",") .. ")"
  end

  it("have the same verdicts and distances", function()
    local random = newRandom(1)
    for i = 1, 20 * CASES do
      local first, second =
        samples.random(random, "polygon", i % 2 == 0), samples.random(random, "polygon", i % 2 == 0)
      local valid, meets, distance = geos.compare(text(first), text(second))
      local a, b = samples.build(first), samples.build(second)
      check.that(
        valid and meets == a:intersects(b) and math.abs(distance - a:distance(b)) < 1e-12,
        "agreement",
        first,
        second
      )
    end
  end)

  it("are sound or flawed alike, where no edges merely touch", function()
    local random, sound = newRandom(2), 0
    for i = 1, 100 * CASES do
      local whole, sample = i % 2 == 0, { "polygon" }
      for ring = 2, random:whole(2, 3) do
        sample[ring] = {}
        for k = 1, 2 * random:whole(3, 9 - 2 * ring + 1) do
          sample[ring][k] = whole and random:whole(ring - 2, 6 - ring)
            or random:real(ring - 2, 6.5 - ring)
        end
      end
      local valid, built = geos.compare(text(sample), "POINT(0 0)"), pcall(samples.build, sample)
      check.that(valid == built or whole and built, "the same opinion", sample)
      sound = sound + (valid and 1 or 0)
    end
    assert.is_true(sound > 10 * CASES)
  end)
end)
