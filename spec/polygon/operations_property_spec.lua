-- Under FULL=1 these see over 200,000 cases.
local Q = require "rational"
local check = require "spec.support.check"
local geos = require "geos"
local graze = require "graze"
local newRandom = require "spec.support.random"
local outlines = require "spec.support.outlines"
local samples = require "spec.support.samples"

local polygon = graze.polygon

local OPERATIONS = {
  union = function(a, b) return a or b end,
  difference = function(a, b) return a and not b end,
  intersection = function(a, b) return a and b end,
  xor = function(a, b) return a ~= b end,
}
local RULES = {
  evenodd = function(winding) return winding % 2 == 1 end,
  nonzero = function(winding) return winding ~= 0 end,
  positive = function(winding) return winding > 0 end,
  negative = function(winding) return winding < 0 end,
}

-- A scene draws coordinates from 0 to 6, and puts them at an origin. Some are whole, and some miss
-- that by a few last digits, or by about as much as the operations round.
local function newScene(seed)
  local random = newRandom(seed)
  local scene = { random = random, origin = random:pick({ 0, 0, 0.1, 1e7 }) }
  local scale = scene.origin + 8
  local noise = random:pick({ 0, 0, 2 ^ -51 * scale, 2 ^ -38 * scale, 2 ^ -35 * scale, 0.5, 0.5 })
  scene.near = 1e-9 * scale
  function scene.draw() return scene.origin + random:whole(0, 6) + noise * random:real(-1, 1) end
  function scene.ring(count)
    local points = {}
    for i = 1, 2 * count do
      points[i] = scene.draw()
    end
    return points
  end
  function scene.shapes()
    local kind, shapes = random:whole(1, 3), {}
    if kind == 1 then return (polygon.fill({ scene.ring(random:whole(3, 12)) })) end
    for _ = 1, random:whole(1, 5) do
      local p = scene.ring(3)
      local shape = kind == 2 and graze.newPolygon(p)
        or graze.newPolygon(p[1], p[2], p[3], p[2], p[3], p[4], p[1], p[4])
      shapes[#shapes + 1] = shape:getArea() > 0 and shape or nil
    end
    return shapes
  end
  -- Visits places that are clear of these outlines.
  function scene.probe(rings, clearance, visit)
    for _ = 1, 12 do
      local x, y = scene.origin + random:real(-2, 8), scene.origin + random:real(-2, 8)
      if outlines.distance(rings, x, y) > clearance then visit(x, y) end
    end
  end
  return scene
end

local function forScenes(quick, full, visit)
  for seed = 1, check.cases(quick, full) do
    visit(
      newScene(seed),
      function(condition, claim, ...) check.that(condition, claim, seed, ...) end
    )
  end
end

local function checkValid(that, results)
  that(geos.isValid(outlines.text(results)), "validity by GEOS")
  for _, result in ipairs(results) do
    local again = graze.newPolygon(check.unpack(outlines.of(result)))
    that(again:serialize() == result:serialize(), "being as newPolygon makes it")
  end
end

-- GEOS itself fails now and then, and gets a second try on another grid.
local function areaByGeos(name, a, b, grid)
  a, b = outlines.text(a, true), outlines.text(b, true)
  return geos.area(name, a, b, grid) or geos.area(name, a, b, grid / 7)
end

local function joined(a, b)
  local all = { check.unpack(a) }
  for _, value in ipairs(b) do
    all[#all + 1] = value
  end
  return all
end

-- Long diagonals, whose boxes all meet. They make the noder use its sweep line.
local function diagonals(origin)
  local rings = {}
  for i = 1, 60 do
    local x = origin + 10 + i / 64
    rings[i] = { x, origin, x + 1 / 128, origin, x + 5, origin + 5 }
  end
  return rings
end

describe("polygon operations", function()
  it("combine shapes as an exact winding count and GEOS do", function()
    forScenes(600, 100000, function(scene, that)
      local a, b = scene.shapes(), scene.shapes()
      local name = scene.random:pick({ "union", "difference", "intersection", "xor" })
      local results, ofA, ofB = polygon[name](a, b), outlines.ofAll(a), outlines.ofAll(b)
      checkValid(that, results)
      local rings, inputs = outlines.ofAll(results), joined(ofA, ofB)
      scene.probe(inputs, scene.near, function(x, y)
        local inside =
          OPERATIONS[name](outlines.winding(ofA, x, y) > 0, outlines.winding(ofB, x, y) > 0)
        that(outlines.winding(rings, x, y) == (inside and 1 or 0), "a sampled point", name, x, y)
      end)
      outlines.eachEdge(
        rings,
        function(x, y, toX, toY)
          that(
            outlines.distance(inputs, (x + toX) / 2, (y + toY) / 2) <= scene.near,
            "staying near"
          )
        end
      )
      local area = areaByGeos(name, a, b, scene.near / 100)
      that(math.abs(outlines.area(results) - area) <= 20 * scene.near, "the area", name, area)
    end)
  end)

  it("fill outlines that cross, by each rule", function()
    forScenes(300, 50000, function(scene, that)
      local random = scene.random
      local rings = { scene.ring(random:whole(3, 20)), scene.ring(random:whole(0, 8)) }
      local rule = random:pick({ "evenodd", "nonzero", "positive", "negative" })
      local results =
        polygon.fill(random:unit() < 0.1 and joined(rings, diagonals(scene.origin)) or rings, rule)
      checkValid(that, results)
      local filled = outlines.ofAll(results)
      scene.probe(rings, scene.near, function(x, y)
        local inside = RULES[rule](outlines.winding(rings, x, y))
        that(outlines.winding(filled, x, y) == (inside and 1 or 0), "a sampled point", rule, x, y)
      end)
    end)
  end)

  it("give the same from a sweep line as from a tree", function()
    forScenes(100, 5000, function(scene, that)
      local rings, far = { scene.ring(16) }, diagonals(scene.origin)
      local few, many = polygon.fill(joined(rings, { far[60] })), polygon.fill(joined(rings, far))
      that(#many == #few + 59, "as many pieces")
      for i = 1, #few - 1 do
        that(few[i]:serialize() == many[i]:serialize(), "the same piece", i)
      end
    end)
  end)

  it("cut a terrain, again and again, as they would cut all of it at once", function()
    for seed = 1, check.cases(6, 100) do
      local random = newRandom(seed)
      local function that(condition, claim, ...) check.that(condition, claim, seed, ...) end
      local width = seed % 5 < 3 and 60 or 12
      local terrain, size =
        { graze.newRectangle(0, 0, width, 72 - width) }, seed % 2 == 0 and 3 or 1
      for step = 1, 150 do
        local draw = seed % 3 == 0 and random.whole or random.real
        local x, y = draw(random, 0, width), draw(random, 0, 72 - width)
        local tool =
          polygon.hull({ x, y, x + size, y, x + draw(random, -size, size), y + size, x, y - 1 })
        local name = random:pick({ "difference", "difference", "difference", "union", "xor" })
        local area = areaByGeos(name, terrain, { tool }, 1e-10)
        terrain = polygon[name](terrain, tool)
        checkValid(that, terrain)
        that(math.abs(outlines.area(terrain) - area) < 1e-7, "the area", step)
        if name == "difference" then
          local again = polygon.difference(terrain, tool)
          that(
            #again == #terrain and math.abs(outlines.area(again) - area) < 1e-7,
            "a second cut",
            step
          )
        end
      end
    end
  end)

  it("split a shape in two that make up the whole", function()
    forScenes(200, 15000, function(scene, that)
      local shapes, ends = scene.shapes(), scene.ring(2)
      if ends[1] == ends[3] and ends[2] == ends[4] then return end
      local halves, inputs =
        { polygon.split(shapes, graze.newLine(check.unpack(ends))) }, outlines.ofAll(shapes)
      for i, half in ipairs(halves) do
        checkValid(that, half)
        scene.probe(joined(inputs, outlines.ofAll(half)), scene.near, function(x, y)
          local onSide = outlines.turn(ends[1], ends[2], ends[3], ends[4], x, y) == 3 - 2 * i
          local inside = onSide and outlines.winding(inputs, x, y) > 0
          that(
            outlines.winding(outlines.ofAll(half), x, y) == (inside and 1 or 0),
            "a side",
            i,
            x,
            y
          )
        end)
      end
    end)
  end)

  it("offset any shape by the right distance", function()
    forScenes(300, 20000, function(scene, that)
      local random = scene.random
      local distance = random:pick({ 1, -1, -0.5, random:real(-2, 3) })
      local shapes, tolerance = scene.shapes(), random:pick({ 0.01, 0.1 })
      if distance > 0 and scene.origin == 0 then
        shapes[#shapes + 1] = samples.build(
          samples.random(random, samples.types[random:whole(5, 12)], random:unit() < 0.5)
        )
      end
      local results = polygon.offset(shapes, distance, tolerance)
      checkValid(that, results)
      local rings, whole =
        outlines.ofAll(results), distance < 0 and outlines.ofAll((polygon.union(shapes)))
      local function beyond(x, y)
        if whole then
          return outlines.distance(whole, x, y) * (1 - 2 * outlines.winding(whole, x, y)) - distance
        end
        local least = math.huge
        for _, shape in ipairs(shapes) do
          least = math.min(least, (shape:distance(graze.newPoint(x, y))))
        end
        return least - distance
      end
      local slack = tolerance * 1.00001 + scene.near
      scene.probe({}, 0, function(x, y)
        local by = beyond(x, y)
        that(
          math.abs(by) <= slack or outlines.winding(rings, x, y) == (by < 0 and 1 or 0),
          "a sampled point",
          x,
          y
        )
      end)
      outlines.eachEdge(
        rings,
        function(x, y, toX, toY)
          that(
            math.abs(beyond((x + toX) / 2, (y + toY) / 2)) <= slack,
            "the distance",
            x,
            y,
            distance
          )
        end
      )
    end)
  end)

  local function isInCircle(t, x, y)
    local sum = Q(0)
    for i = 0, 4, 2 do
      local function arm(k) return Q(t[(i + k) % 6 + 1]) - x, Q(t[(i + k) % 6 + 2]) - y end
      local ax, ay = arm(0)
      local bx, by = arm(2)
      local cx, cy = arm(4)
      sum = sum + (ax * ax + ay * ay) * (bx * cy - by * cx)
    end
    return sum:sign() > 0
  end

  it("triangulate exactly, with no new point, and by Delaunay's rule", function()
    forScenes(200, 20000, function(scene, that)
      for _, shape in ipairs((polygon.xor(scene.shapes(), scene.shapes()))) do
        local rings, corners, triangles, apexes = outlines.of(shape), {}, {}, {}
        outlines.eachEdge(rings, function(x, y) corners[check.show({ x, y })] = true end)
        local points, count = polygon.triangulate(shape)
        for i = 1, count do
          local t = { check.unpack(points, 6 * i - 5, 6 * i) }
          that(outlines.turn(check.unpack(t)) == 1, "a triangle that turns left")
          outlines.eachEdge({ t }, function(x, y, toX, toY)
            local other = apexes[check.show({ toX, toY, x, y })]
            that(corners[check.show({ x, y })], "an old point", x, y)
            for k = 1, other and 5 or 0, 2 do
              that(not isInCircle(t, other[k], other[k + 1]), "an empty circle", t, other)
            end
            apexes[check.show({ x, y, toX, toY })] = t
          end)
          triangles[i] = t
        end
        that(
          outlines.exactArea(triangles):compare(outlines.exactArea(rings)) == 0,
          "the exact area"
        )
        scene.probe(
          triangles,
          0,
          function(x, y)
            that(
              outlines.winding(triangles, x, y) == outlines.winding(rings, x, y),
              "one cover",
              x,
              y
            )
          end
        )
      end
    end)
  end)

  it("decompose into convex pieces of few points", function()
    forScenes(150, 5000, function(scene, that)
      local whole, most = polygon.xor(scene.shapes(), scene.shapes()), scene.random:whole(3, 8)
      local pieces = polygon.decompose(whole, most)
      for _, piece in ipairs(pieces) do
        local points, count = piece:getPoints()
        that(
          count <= most and select(2, polygon.hull(points):getPoints()) == count,
          "a convex piece",
          points
        )
      end
      that(math.abs(outlines.area(pieces) - outlines.area(whole)) <= 20 * scene.near, "the area")
      local rings = outlines.ofAll(whole)
      scene.probe(
        rings,
        scene.near,
        function(x, y)
          that(
            outlines.winding(outlines.ofAll(pieces), x, y) == outlines.winding(rings, x, y),
            "one cover"
          )
        end
      )
    end)
  end)

  it("simplify within the tolerance, and keep every ring", function()
    local before, after = 0, 0
    forScenes(200, 10000, function(scene, that)
      local whole, tolerance = polygon.xor(scene.shapes(), scene.shapes()), scene.random:real(0, 2)
      if scene.random:unit() < 0.5 then whole = polygon.offset(whole, 0.2) end
      local results = polygon.simplify(whole, tolerance)
      for _, result in ipairs(results) do
        checkValid(that, { result })
      end
      local united = areaByGeos("union", results, {}, scene.near / 100)
      that(math.abs(outlines.area(results) - united) <= 20 * scene.near, "no overlap")
      local rings, simpler = outlines.ofAll(whole), outlines.ofAll(results)
      that(#rings == #simpler, "as many rings")
      outlines.eachEdge(rings, function(x, y)
        before = before + 1
        that(outlines.distance(simpler, x, y) <= tolerance + scene.near, "staying near", x, y)
      end)
      outlines.eachEdge(simpler, function() after = after + 1 end)
    end)
    check.that(after < before / 2, "fewer points", before, after)
  end)

  it("give a hull that holds every point, and has only those", function()
    forScenes(100, 5000, function(scene, that)
      local points = scene.ring(scene.random:whole(1, 40))
      local hull = polygon.hull(points)
      for i = 1, #points, 2 do
        that(hull:containsPoint(points[i], points[i + 1]), "holding a point")
      end
      outlines.eachEdge({ (hull:getPoints()) }, function(x, y, toX, toY)
        that(outlines.distance({ points }, x, y) < scene.near, "an old point")
        for i = 1, #points, 2 do
          that(outlines.turn(x, y, toX, toY, points[i], points[i + 1]) >= 0, "a supporting edge")
        end
      end)
    end)
  end)
end)
