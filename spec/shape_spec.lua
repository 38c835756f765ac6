local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"

local SQUARE = { 0, 0, 10, 0, 10, 10, 0, 10 }

local function wheel(count, radiusAt)
  local points = {}
  for i = 1, count do
    local angle, radius = 2 * math.pi * i / count, radiusAt(i)
    points[2 * i - 1], points[2 * i] = radius * math.cos(angle), radius * math.sin(angle)
  end
  return points
end

describe("a shape", function()
  for _, case in ipairs({
    { { "point", 1, 2 }, { 1, 2, 1, 2 }, { 1, 2 } },
    { { "segment", 1, 2, 5, 0 }, { 1, 0, 5, 2 }, { 3, 1 } },
    { { "ray", 1, 2, -1, 0 }, { -math.huge, 2, 1, 2 }, { 1, 2 } },
    { { "line", 1, 2, 1, 3 }, { 1, -math.huge, 1, math.huge }, { 1, 2 } },
    { { "halfPlane", 1, 2, 0, -3 }, { -math.huge, 2, math.huge, math.huge }, { 1, 2 } },
    { { "circle", 1, 2, 3 }, { -2, -1, 4, 5 }, { 1, 2 } },
    { { "ellipse", 1, 2, 3, 1, math.pi / 2 }, { 0, -1, 2, 5 }, { 1, 2 } },
    { { "capsule", 1, 2, 5, 2, 1 }, { 0, 1, 6, 3 }, { 3, 2 } },
    { { "rectangle", 1, 2, 4, 6 }, { 1, 2, 5, 8 }, { 3, 5 } },
    { { "triangle", 1, 2, 4, 2, 1, 8 }, { 1, 2, 4, 8 }, { 2, 4 } },
    {
      { "polygon", { 1, 2, 5, 2, 5, 6, 1, 6 }, { 1, 2, 3, 2, 3, 6, 1, 6 } },
      { 1, 2, 5, 6 },
      { 4, 4 },
    },
    { { "chain", { 1, 2, 3, 2, 3, 4 } }, { 1, 2, 3, 4 }, { 2.5, 2.5 } },
  }) do
    it("knows its type, place, bounds and centre as a " .. case[1][1], function()
      local shape = samples.build(case[1])
      local copy = shape:clone()
      shape:translate(10, 20)
      assert.same({ case[1][1], 11, 22 }, { shape:getType(), shape:getPosition() })
      assert.same(case[2], { copy:getBounds() })
      check.near(case[3], { copy:getCenter() })
      assert.equal("graze " .. case[1][1] .. " at (1, 2)", tostring(copy))
    end)
  end

  it("lists its outline, holes and radii", function()
    assert.same(
      { SQUARE, 4 },
      { graze.newRectangle(0, 0, 10, 10):getPoints({ 9, 9, 9, 9, 9, 9, 9, 9, 9, 9 }) }
    )
    assert.same(
      { { 0, 0, 1, 0, 1, 1, 0, 0 }, 4 },
      { graze.newChain(0, 0, 1, 0, 1, 1, true):getPoints() }
    )
    assert.same(
      { { { 1, 1, 1, 2, 2, 1 } }, 1 },
      { graze.newPolygon(SQUARE, { 1, 1, 2, 1, 1, 2 }):getHoles() }
    )
    assert.same({ 3, 0 }, { graze.newEllipse(0, 0, 3, 0):getRadius() })
    assert.same({ 2 }, { graze.newCapsule(0, 0, 3, 0, 2):getRadius() })
    local points, count = graze.newCapsule(0, 0, 3, 4, 2):getPoints()
    for i = 1, 2 * count, 2 do
      check.near(
        { 2 },
        { (graze.newSegment(0, 0, 3, 4):distance(graze.newPoint(points[i], points[i + 1]))) }
      )
    end
    check.raises("unbounded", graze.newRay(0, 0, 1, 0).getPoints, graze.newRay(0, 0, 1, 0))
  end)

  it("of zero size is the point or segment that is left", function()
    for _, flat in ipairs({
      graze.newRectangle(0, 0, 4, 0),
      graze.newEllipse(2, 0, 2, 0),
      graze.newCapsule(0, 0, 4, 0, 0),
      graze.newTriangle(0, 0, 4, 0, 1, 0),
      graze.newPolygon(0, 0, 2, 0, 4, 0, 0, 0),
    }) do
      assert.same({ 0, 0, 4, 0 }, (flat:getPoints()))
      assert.same({ true, true }, { flat:containsPoint(3, 0) })
    end
    assert.same({ 1, 2 }, (graze.newCircle(1, 2, 0):getPoints()))
    assert.same({ 1, 2 }, (graze.newChain(1, 2, 1, 2):getPoints()))
  end)

  it("refuses a negative size or a missing normal", function()
    check.raises("radius is negative", graze.newCircle, 0, 0, -1)
    check.raises("radius is negative", graze.newCapsule, 0, 0, 1, 1, -1)
    check.raises("radiusY is negative", graze.newEllipse, 0, 0, 1, -1)
    check.raises("width is negative", graze.newRectangle, 0, 0, -1, 1)
    check.raises("needs a normal", graze.newHalfPlane, 0, 0, 0, 0)
  end)

  it("refuses the methods of other types", function()
    local circle = graze.newCircle(0, 0, 1)
    check.raises("segment, ray or line expected, got circle", circle.set, circle, 0, 0, 1, 1)
    check.raises("segment, ray or line expected, got circle", circle.intersect, circle, circle)
    check.raises("chain expected, got circle", circle.selfIntersections, circle)
    for _, name in ipairs({ "intersects", "intersections", "distance", "penetration", "sweep" }) do
      check.raises("shape expected", circle[name], circle, io.stdout, 1, 1)
    end
    for _, name in ipairs({
      "rayCast",
      "containsPoint",
      "setPosition",
      "translate",
      "setAngle",
      "setAnchor",
    }) do
      check.raises("NaN", circle[name], circle, 0 / 0, 1, 1, 1)
    end
    assert.same({ -1, -1, 1, 1 }, { circle:getBounds() })
  end)
end)

describe("posing", function()
  it("keeps a box on whole coordinates through quarter turns", function()
    local box = graze.newRectangle(10, 20, 4, 2)
    for _, angle in ipairs({ math.pi / 2, math.rad(450), -3 * math.pi / 2, 1001 * (math.pi / 2) }) do
      box:setAngle(angle)
      assert.same({ angle, 8, 20, 10, 24 }, { box:getAngle(), box:getBounds() })
    end
  end)

  it("uses a sine and cosine of full precision", function()
    local random, hand = newRandom(1), graze.newSegment(0, 0, 1, 0)
    for i = 1, 5000 do
      local angle = random:real(-7, 7) * 10 ^ (i % 10 - 3)
      hand:setAngle(angle)
      check.near({ 0, 0, math.cos(angle), math.sin(angle) }, { hand:unpack() }, 2.3e-16)
    end
  end)

  it("never accumulates error", function()
    local points = { 0.1, 0.2, 7.3, 0.4, 3.3, 9.7 }
    local shape = graze.newPolygon(points)
    for i = 1, 1000 do
      shape:setAngle(i)
      shape:setPosition(i * 1e9, i / 7)
    end
    shape:setAngle(0)
    shape:setPosition(0.1, 0.2)
    assert.same(points, (shape:getPoints()))
  end)

  it("turns about an anchor that moves nothing when it is set", function()
    local box = graze.newRectangle(0, 0, 4, 2, math.pi / 2)
    box:setAnchor(box:getCenter())
    assert.same({ -2, 0, 0, 4 }, { box:getBounds() })
    box:setAngle(0)
    assert.same({ -3, 1, 1, 3 }, { box:getBounds() })
    assert.same({ -1, 2 }, { box:getPosition() })
  end)

  it("turns directions", function()
    local ray, ground = graze.newRay(1, 1, 2, 0), graze.newHalfPlane(0, 0, 0, -1)
    ray:setAngle(math.pi / 2)
    ground:setAngle(math.pi)
    assert.same({ 1, 1, 0, 2 }, { ray:unpack() })
    assert.is_true((ground:containsPoint(0, -5)))
  end)

  it("refuses a place that numbers cannot hold", function()
    local line, point = graze.newLine(0, 0, 1, 1), graze.newPoint(1e30, 0)
    check.raises("round to one", line.setPosition, line, 1e20, 1e20)
    check.raises("larger than 1e30", point.translate, point, 1e30, 0)
    assert.same({ 0, 0, 1, 1 }, { line:unpack() })
  end)
end)

describe("a polygon", function()
  it("is the same however its points are written", function()
    local vector = { __index = function(self, key) return self.values[key] end }
    local function wrapped(x, y) return setmetatable({ values = { x = x, y = y } }, vector) end
    for _, arguments in ipairs({
      SQUARE,
      { { 0, 0, 0, 10, 10, 10, 10, 0 } },
      { { 0, 0, 0, 0, 5, 0, 10, 0, "10", "10", 0, 10, 0, 3, 0, 0 } },
      { { { 0, 0 }, { x = 10, y = 0 }, { 10, 10 }, wrapped(0, 10) } },
      { SQUARE, { 1, 1, 2, 2, 3, 3 } },
    }) do
      assert.same(SQUARE, (graze.newPolygon(check.unpack(arguments)):getPoints()))
    end
  end)

  it("may touch itself, and holes may touch", function()
    local pinched = graze.newPolygon(0, 0, 10, 0, 10, 10, 5, 0, 0, 10)
    assert.same({ true, false }, { pinched:containsPoint(1, 1), (pinched:containsPoint(5, 1)) })
    local holed = graze.newPolygon(SQUARE, { 0, 5, 5, 5, 3, 7 }, { 5, 5, 8, 2, 8, 8 })
    assert.same({ false, false }, { holed:containsPoint(7, 5) })
    assert.same({ true, true }, { holed:containsPoint(5, 5) })
  end)

  it("says what is wrong with it, and where", function()
    local new = graze.newPolygon
    check.raises("the polygon crosses itself at (5", new, 0, 0, 10, 10, 10, 0, 0, 10)
    check.raises("the polygon crosses itself at (5", new, 0, 0, 5, 5, 12, 10, 12, 0, 5, 5, 0, 9)
    check.raises("the polygon crosses itself", new, 0, 0, 9, 0, 0, 9, 0, 0, 9, 0, 0, 9)
    check.raises(
      "hole 1 is outside the polygon or inside another hole at (20",
      new,
      SQUARE,
      { 20, 0, 21, 0, 21, 1 }
    )
    check.raises("hole 2 is outside", new, SQUARE, { 1, 1, 9, 1, 1, 9 }, { 2, 2, 3, 2, 2, 3 })
    check.raises("hole 1 reaches outside the polygon at (10", new, SQUARE, { 5, 5, 15, 5, 5, 6 })
    check.raises("hole 2 crosses hole 1", new, SQUARE, { 1, 1, 6, 1, 1, 6 }, { 2, 2, 9, 2, 2, 9 })
    check.raises("at least 3 points expected, got 2", new, { 0, 0, 1, 1 })
    check.raises("at least 2 points expected, got 1", graze.newChain, 0, 0)
    check.raises("a point takes two numbers, but the list has 7", new, { 0, 0, 1, 1, 2, 0, 5 })
    check.raises("at index 3: number is NaN", new, { 0, 0, 0 / 0, 1, 2, 0 })
    check.raises("y of point 2: number expected, got nil", new, { { 0, 0 }, { x = 1 }, { 2, 0 } })
    check.raises("at index 1: a point is", new, { SQUARE, SQUARE, SQUARE })
    check.raises("a triangle has 3 points, not 4", graze.newTriangle, SQUARE)
  end)

  it("may have a great many spikes", function()
    local count = check.cases(20000, 1000000)
    local star = graze.newPolygon(wheel(count, function(i) return i % 2 == 0 and 100 or 50 end))
    assert.equal(count, select(2, star:getPoints()))
    assert.equal(count, select(2, star:intersections(graze.newCircle(0, 0, 75))))
    check.near({ 50 }, { (star:distance(graze.newPoint(150, 0))) })
    check.near({ 100, 0 }, { (star:rayCast(150, 0, 0, 0)), 0 }, 1e-6)
  end)

  it("that is large and convex still finds the shortest way out", function()
    local a, b =
      graze.newPolygon(wheel(5000, function() return 100 end)),
      graze.newPolygon(wheel(3001, function() return 50 end))
    b:setAngle(1)
    b:translate(84, 112)
    local x, y = b:getCenter()
    local apart = math.sqrt(x * x + y * y)
    check.near({ 150 - apart, x / apart, y / apart }, { b:penetration(a) }, 2e-3)
  end)

  it("leaks nothing when memory runs out", function()
    local notched, circle = { 0, 0, 10, 0, 10, 10, 5, 5, 0, 10 }, graze.newCircle(5, 5, 1)
    assert.is_true(check.survivesNoMemory(function()
      local shape = graze.newPolygon(notched)
      assert(shape:penetration(circle) and select(2, shape:intersections(circle)) == 2)
    end) > 2)
  end)
end)
