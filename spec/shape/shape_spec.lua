local check = require "spec.support.check"
local graze = require "graze"
local samples = require "spec.support.samples"

local box = graze.newRectangle

local SQUARE = { 0, 0, 10, 0, 10, 10, 0, 10 }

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

  it("gives a curve as 64 chords", function()
    for _, case in ipairs({
      { graze.newCircle(0, 0, 5), 5, 5 },
      { graze.newEllipse(0, 0, 2, 5, math.pi / 2), 5, 2 },
    }) do
      local points, count = case[1]:getPoints()
      assert.equal(64, count)
      for i = 1, #points, 2 do
        check.near({ 1 }, { (points[i] / case[2]) ^ 2 + (points[i + 1] / case[3]) ^ 2 })
      end
    end
  end)
end)

describe("getArea", function()
  it(
    "is that of the solid, less its holes",
    function()
      check.near({ 4 * math.pi, 6 * math.pi, math.pi + 10, 12, 77, 0, 0, math.huge }, {
        graze.newCircle(1, 2, 2):getArea(),
        graze.newEllipse(0, 0, 2, 3, 1):getArea(),
        graze.newCapsule(0, 0, 3, 4, 1):getArea(),
        box(1e9, 1e9, 3, 4, 1):getArea(),
        graze.newPolygon({ 0, 0, 9, 0, 9, 9, 0, 9 }, { 2, 2, 4, 2, 4, 4, 2, 4 }):getArea(),
        graze.newChain({ 0, 0, 4, 0, 4, 4 }, true):getArea(),
        graze.newLine(0, 0, 1, 0):getArea(),
        graze.newHalfPlane(0, 0, 1, 0):getArea(),
      })
    end
  )
end)
