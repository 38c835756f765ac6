local check = require "spec.support.check"
local graze = require "graze"

local SQUARE = { 0, 0, 10, 0, 10, 10, 0, 10 }

local function wheel(count, radiusAt)
  local points = {}
  for i = 1, count do
    local angle, radius = 2 * math.pi * i / count, radiusAt(i)
    points[2 * i - 1], points[2 * i] = radius * math.cos(angle), radius * math.sin(angle)
  end
  return points
end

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

describe("a shape", function()
  it("takes an edge drawn twice, as in a keyhole, for boundary", function()
    local keyhole = graze.newPolygon(0, 0, 9, 0, 9, 9, 0, 9, 0, 0, 3, 3, 3, 6, 6, 6, 6, 3, 3, 3)
    assert.same({ true, true }, { keyhole:containsPoint(2, 2) })
    assert.same({ true, false }, { keyhole:containsPoint(2, 1) })
    assert.same({ false, false }, { keyhole:containsPoint(4, 5) })
  end)

  it(
    "drops a first point that is in the middle of a straight run",
    function() assert.equal(3, select(2, graze.newPolygon(2, 0, 4, 0, 0, 4, 0, 0):getPoints())) end
  )
end)

describe("a polygon with holes", function()
  local square = { 0, 0, 10, 0, 10, 10, 0, 10 }

  it("has its centre of mass where all of them put it", function()
    local shape = graze.newPolygon(square, { 1, 6, 3, 6, 3, 8, 1, 8 }, { 6, 1, 9, 1, 9, 4, 6, 4 })
    check.near(
      { (500 - 4 * 2 - 9 * 7.5) / 87, (500 - 4 * 7 - 9 * 2.5) / 87 },
      { shape:getCenter() }
    )
  end)

  it("is as far from a point in a hole as the hole's nearest side", function()
    local shape, dot = graze.newPolygon(square, { 8, 8, 2, 8, 2, 2, 8, 2 }), graze.newPoint(4, 5)
    check.near({ 2, 4, 5, 2, 5 }, { dot:distance(shape) })
    check.near({ 2, 2, 5, 4, 5 }, { shape:distance(dot) })
  end)
end)
