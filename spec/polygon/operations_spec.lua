local check = require "spec.support.check"
local graze = require "graze"
local meter = require "meter"
local newRandom = require "spec.support.random"
local outlines = require "spec.support.outlines"

local polygon, box, circle = graze.polygon, graze.newRectangle, graze.newCircle

local function ringsOf(shapes) return outlines.ofAll(shapes) end

describe("polygon", function()
  local a, b = box(0, 0, 2, 2), box(1, 1, 2, 2)

  it("unites, subtracts, intersects and xors, in the documented order", function()
    assert.same(
      { { 0, 0, 2, 0, 2, 1, 3, 1, 3, 3, 1, 3, 1, 2, 0, 2 } },
      ringsOf(polygon.union(a, b))
    )
    assert.same({ { 0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2 } }, ringsOf(polygon.difference(a, b)))
    assert.same({ { 1, 1, 2, 1, 2, 2, 1, 2 } }, ringsOf(polygon.intersection(a, b)))
    assert.same(
      { { 0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2 }, { 1, 2, 2, 2, 2, 1, 3, 1, 3, 3, 1, 3 } },
      ringsOf(polygon.xor(b, a))
    )
  end)

  it("takes lists, groups and nothing, and gives thin shapes no area", function()
    assert.same(ringsOf(polygon.union(a, b)), ringsOf(polygon.union(graze.newGroup({ a, b }))))
    assert.same({ {}, 0 }, { polygon.union({}) })
    assert.same({ {}, 0 }, { polygon.intersection(a, {}) })
    assert.same({ {}, 0 }, { polygon.union(graze.newChain(0, 0, 5, 0, 0, 5, true)) })
    assert.same(ringsOf({ a }), ringsOf(polygon.difference(a, graze.newSegment(1, -1, 1, 3))))
    assert.same({ {}, {} }, { polygon.split({}, graze.newLine(0, 0, 1, 1)) })
    assert.same({ {}, 0 }, { polygon.triangulate({}) })
    assert.same({ {}, 0 }, { polygon.simplify({}, 1) })
  end)

  it("makes one piece of tiles, and two of those that share only a corner", function()
    local tiles = {}
    for i = 0, 8 do
      tiles[#tiles + 1] = i ~= 4 and box(i % 3 * 0.1, math.floor(i / 3) * 0.1, 0.1, 0.1) or nil
    end
    local rings = ringsOf(polygon.union(tiles))
    assert.same({ 2, 8, 8 }, { #rings, #rings[1], #rings[2] })
    assert.equal(2, select(2, polygon.union(a, box(2, 2, 1, 1))))
  end)

  it("keeps a tangent hole, and parts what a cut leaves joined only there", function()
    local holed = polygon.difference(box(0, 0, 90, 10), graze.newTriangle(1, 0, 88, 4, 88, 6))
    assert.same({ 1, 2 }, { #holed, #ringsOf(holed) })
    assert.equal(2, select(2, polygon.difference(holed, box(87, 4.5, 9, 1))))
  end)

  it("gives each far hole to the piece that it is in, after a small cut", function()
    local ring = polygon.difference(
      box(0, 0, 100, 30),
      { box(2, 10, 96, 10), box(80, 2, 2, 2), box(60, 24, 2, 2) }
    )
    local cut = polygon.difference(ring, box(-1, 14, 4, 2))
    assert.equal(3, #ringsOf(cut))
    local pieces = polygon.difference(cut, box(97, 14, 4, 2))
    assert.same({ 80, 60 }, { pieces[1]:getHoles()[1][1], pieces[2]:getHoles()[1][1] })
    local tip = polygon.difference(
      graze.newPolygon({ 0, 0, 100, 5, 0, 10 }, { 50, 4, 52, 5, 50, 6 }),
      box(1, 4, 1, 1)
    )
    assert.equal(3, #ringsOf(tip))
  end)

  it("keeps the points that it is given, and finds whole crossings exactly", function()
    local points = { 0.1, 0.7, 1 / 3, 0.2, 9.9, 1e-3, 5, 9 }
    assert.same({ points }, ringsOf(polygon.fill(points)))
    assert.same({ 0, 0, 3, 7, 0, 14 }, ringsOf(polygon.fill({ 0, 0, 9, 21, 6, 0, 0, 14 }))[1])
    assert.same(
      { { 0, 0, 2, 0, 2, 1, 0, 1 } },
      ringsOf(polygon.union(box(1 + 1e-15, 0, 1 - 1e-15, 1), box(0, 0, 1, 1)))
    )
  end)

  it("does not drift or grow when results are fed back in", function()
    local random, terrain = newRandom(1), { box(0, 0, 100, 100, 0.1) }
    local corner = { check.unpack(terrain[1]:getPoints(), 5, 6) }
    for _ = 1, check.cases(300, 10000) do
      local crater = circle(random:real(20, 60), random:real(20, 60), random:real(1, 9))
      terrain = polygon[random:pick({ "difference", "union" })](terrain, crater, 0.1)
    end
    assert.same(corner, { check.unpack(terrain[1]:getPoints(), 7, 8) })
    local once = polygon.difference(terrain, circle(40, 40, 15))
    assert.same(ringsOf(once), ringsOf(polygon.difference(once, circle(40, 40, 15))))
    assert.same({}, (polygon.intersection(once, circle(40, 40, 15))))
  end)

  it("flattens curves within the tolerance", function()
    for _, case in ipairs({
      { circle(0, 0, 100), nil, 0.1 },
      { graze.newEllipse(0, 0, 100, 9, 1), 2, 2 },
      { graze.newCapsule(0, 0, 9, 5, 50), 1e-3, 1e-3 },
    }) do
      local shape, rings = case[1], ringsOf(polygon.union(case[1], nil, case[2]))
      local exact, worst = shape:getPoints(), 0
      for i = 1, #exact, 2 do
        worst = math.max(worst, outlines.distance(rings, exact[i], exact[i + 1]))
      end
      check.that(worst <= case[3] and worst > case[3] / 10, "the tolerance", shape, worst)
    end
  end)

  it("shrinks a shape to its heart, and then to nothing", function()
    assert.same({ { 1, 1, 9, 1, 9, 3, 1, 3 } }, ringsOf(polygon.offset(box(0, 0, 10, 4), -1)))
    assert.same({}, (polygon.offset(box(0, 0, 10, 4), -2)))
    assert.same({}, (polygon.offset(circle(0, 0, 10), -11)))
    assert.same(
      { -2, -2, 12, 2 },
      { polygon.offset(graze.newSegment(0, 0, 10, 0), 2)[1]:getBounds() }
    )
  end)

  it("rounds off a spike at any angle, and shrinks a fine circle away at once", function()
    local spiked = graze.newPolygon(0, 0, 30, 0, 10, 0, 10, 10, 0, 10)
    for degrees = 1, 30 do
      local angle = math.rad(degrees)
      spiked:setAngle(angle)
      assert.is_true(
        polygon.offset(spiked, 1)[1]:containsPoint(30.9 * math.cos(angle), 30.9 * math.sin(angle))
      )
    end
    assert.same({}, (polygon.offset(circle(0, 0, 100), -110, 1e-5)))
  end)

  it("splits by the sides that `side` gives", function()
    local line = graze.newSegment(1, 7, 1, 8)
    local first, second = polygon.split(a, line)
    assert.same({ 1, -1 }, { line:side(first[1]:getCenter()), line:side(second[1]:getCenter()) })
    assert.same({ { 0, 0, 1, 0, 1, 2, 0, 2 } }, ringsOf(first))
  end)

  it("fills one ring, in any form of points", function()
    local expected = { { 0, 0, 4, 0, 0, 4 } }
    for _, rings in ipairs({
      expected,
      expected[1],
      { { 0, 0 }, { 4, 0 }, { 0, 4 } },
      { { x = 0, y = 0 }, { x = 4, y = 0 }, { x = 0, y = 4 } },
      { { { 0, 0 }, { 4, 0 }, { 0, 4 } }, {} },
    }) do
      assert.same(expected, ringsOf(polygon.fill(rings, "positive")))
    end
  end)

  it("gives a thin hull for points on a line", function()
    assert.same({ 0, 0, 4, 2 }, { polygon.hull({ 2, 1, 4, 2, 0, 0 }):getBounds() })
    assert.same({ 3, 4, 3, 4 }, { polygon.hull(3, 4):getBounds() })
  end)

  it("triangulates into `out` with no garbage, and leaves a convex shape whole", function()
    local out = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13 }
    assert.same(
      { out, 2, 12 },
      { polygon.triangulate(a, out), select(2, polygon.triangulate(a)), #out }
    )
    check.noGarbage(function() polygon.triangulate(a, out) end)
    assert.equal(1, select(2, polygon.decompose(circle(0, 0, 5))))
  end)

  it("triangulates round holes that touch one long edge among many short ones", function()
    local outline, holes = { 1000, 0, 0, 0 }, {}
    for x = 0, 1000, 2 do
      outline[#outline + 1], outline[#outline + 2] = x, 10 + x % 4
    end
    for x = 100, 900, 100 do
      holes[#holes + 1] = { x, 0, x + 2, 4, x - 2, 4 }
    end
    local points, count = polygon.triangulate(graze.newPolygon(outline, check.unpack(holes)))
    local total = 0
    for i = 1, count do
      total = total + graze.newTriangle(check.unpack(points, 6 * i - 5, 6 * i)):getArea()
    end
    -- A hole that touches joins the outline's ring, and adds four corners to it.
    assert.same({ 11000 - 9 * 8, 503 + 9 * 4 - 2 }, { total, count })
  end)

  it("takes one call as the argument of another, count and all", function()
    assert.equal(6, select(2, polygon.triangulate(polygon.union(polygon.union(a, b)))))
    assert.equal(1, select(2, polygon.decompose(polygon.difference(a, polygon.offset(b, -9)))))
  end)

  it("says what is wrong with its input", function()
    check.raises("a halfPlane is unbounded", polygon.union, a, graze.newHalfPlane(0, 0, 0, 1))
    check.raises("at index 2: shape expected, got number", polygon.xor, { a, 1 }, b)
    check.raises("shape or list of shapes expected, got nil", polygon.difference, a)
    check.raises("shape expected", polygon.union, { { 0, 0, 1, 0, 0, 1 } })
    check.raises("tolerance must be positive", polygon.union, a, b, 0)
    check.raises("tolerance must be positive", polygon.simplify, a, -1)
    check.raises("unknown rule 'odd'", polygon.fill, {}, "odd")
    check.raises("maxPoints must be at least 3", polygon.decompose, a, 2)
    check.raises("line, ray or segment expected, got circle", polygon.split, a, circle(0, 0, 1))
    check.raises("no length", polygon.split, a, graze.newSegment(1, 1, 1, 1))
    check.raises("larger than 1e30", polygon.offset, box(0, 0, 1e30, 1e30), 1e29)
    check.raises("polygon.fill", graze.newPolygon, 0, 0, 2, 2, 2, 0, 0, 2)
    check.raises("polygon.fill", graze.newPolygon, { 0, 0, 2, 0, 0, 2 }, { 5, 5, 6, 5, 5, 6 })
  end)

  it("refuses more points or crossings than its limits", function()
    check.raises("too many points", polygon.union, circle(0, 0, 1), nil, 1e-20)
    local across, down = {}, {}
    for i = 1, 1500 do
      across[i], down[i] = box(0, i, 2000, 0.5), box(i, 0, 0.5, 2000)
    end
    check.raises("too many crossings: the limit is 8000000", polygon.xor, across, down)
  end)

  it("turns every failed allocation into an error, and leaks nothing", function()
    local comb = {}
    for i = 1, 80 do
      comb[i] = graze.newTriangle(i, 0, i + 0.5, 0, i + 99, 99)
    end
    local function work()
      local cut = polygon.difference(polygon.offset({ a, b }, 1, 0.2), box(-2, 0, 1.5, 0.5))
      polygon.triangulate(polygon.simplify(polygon.split(cut, graze.newLine(0, 0, 1, 2)), 0.1))
      polygon.decompose(polygon.fill({ polygon.hull(0, 0, 1, 0, 0, 1):getPoints(), nil }))
      return polygon.intersection(comb, a)
    end
    local function bytesAfterFailures()
      assert.is_true(check.survivesNoMemory(work) > 50)
      collectgarbage()
      collectgarbage()
      return meter.bytes() - collectgarbage("count") * 1024
    end
    assert.equal(bytesAfterFailures(), bytesAfterFailures())
  end)

  it("orders polygons, and the holes of each, by their least points", function()
    local holes = { box(6, 1, 1, 1), box(2, 6, 1, 1), box(2, 2, 1, 1) }
    local pieces =
      polygon.difference({ box(20, 0, 1, 1), box(0, 20, 1, 1), box(0, 0, 9, 9) }, holes)
    local starts = {}
    for i, ring in ipairs(ringsOf(pieces)) do
      starts[i] = { ring[1], ring[2] }
    end
    assert.same({ { 0, 0 }, { 2, 2 }, { 2, 6 }, { 6, 1 }, { 0, 20 }, { 20, 0 } }, starts)
  end)

  it("fills by each rule, where clockwise on a screen is positive", function()
    -- Two clockwise squares of 4 that share 1, and an anticlockwise one of 9.
    local rings =
      { { 0, 0, 2, 0, 2, 2, 0, 2 }, { 1, 1, 3, 1, 3, 3, 1, 3 }, { 5, 0, 5, 3, 8, 3, 8, 0 } }
    for rule, area in pairs({ evenodd = 6 + 9, nonzero = 7 + 9, positive = 7, negative = 9 }) do
      assert.equal(area, outlines.area(polygon.fill(rings, rule)))
    end
    assert.equal(6 + 9, outlines.area(polygon.fill(rings)))
  end)

  it("grows with round corners, and closes a hole only when it is narrow enough", function()
    check.near({ 4 + 8 + math.pi }, { outlines.area(polygon.offset(a, 1, 1e-4)) }, 1e-3)
    local frame = graze.newPolygon({ 0, 0, 20, 0, 20, 20, 0, 20 }, { 5, 5, 15, 5, 15, 15, 5, 15 })
    local hole = graze.newPolygon(polygon.offset(frame, 4.5)[1]:getHoles()[1])
    assert.same({ 9.5, 9.5, 10.5, 10.5 }, { hole:getBounds() })
    assert.equal(1, #ringsOf(polygon.offset(frame, 5)))
  end)

  it("grows an ellipse within the tolerance, though both it and its corners are chords", function()
    local ellipse = graze.newEllipse(0, 0, 100, 30)
    outlines.eachEdge(
      ringsOf(polygon.offset(ellipse, 300, 0.5)),
      function(x1, y1, x2, y2)
        check.near({ 300 }, { (ellipse:distance(graze.newSegment(x1, y1, x2, y2))) }, 0.5)
      end
    )
  end)

  it("splits by the whole line of a ray", function()
    local first, second = polygon.split(a, graze.newRay(0.5, 7, 0, 1))
    assert.same({ 1, 3 }, { outlines.area(first), outlines.area(second) })
  end)

  it(
    "gives a hull of the corners alone",
    function()
      assert.same(
        { { 0, 0, 4, 0, 0, 4 } },
        ringsOf({ polygon.hull({ 1, 1, 0, 4, 2, 2, 4, 0, 0, 0, 4, 0 }) })
      )
    end
  )

  it("decomposes into pieces of as many as maxPoints", function()
    local octagon = graze.newPolygon(1, 0, 2, 0, 3, 1, 3, 2, 2, 3, 1, 3, 0, 2, 0, 1)
    assert.equal(1, #polygon.decompose(octagon, 8))
    assert.equal(2, #polygon.decompose(octagon, 7))
    assert.equal(6, #polygon.decompose(octagon, 3))
  end)
end)
