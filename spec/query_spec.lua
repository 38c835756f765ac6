local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"

local circle, box, segment, ellipse =
  graze.newCircle, graze.newRectangle, graze.newSegment, graze.newEllipse
local HAIR = 2 ^ -48
-- A U with its opening toward +y.
local cup = graze.newPolygon(0, 0, 30, 0, 30, 30, 20, 30, 20, 10, 10, 10, 10, 30, 0, 30)

describe("intersects", function()
  it("counts a tangent, and nothing short of one", function()
    for _, gap in ipairs({ 0, HAIR }) do
      assert.equal(gap == 0, circle(0, 0, 4):intersects(circle(6 + gap, 0, 2)))
      assert.equal(gap == 0, circle(0, 0, 5 - gap):intersects(segment(-1, 7, 7, 1)))
      assert.equal(gap == 0, graze.newCapsule(-1, 7, 7, 1, 2):intersects(circle(0, 0, 3 - gap)))
      assert.equal(gap == 0, box(3, 4, 9, 9):intersects(circle(0, 0, 5 - gap)))
      assert.equal(gap == 0, graze.newHalfPlane(3, 4, -3, -4):intersects(circle(0, 0, 5 - gap)))
    end
  end)

  it(
    "does not round the sum of two radii",
    function() assert.is_false(circle(0, 0, 0.1):intersects(circle(0.1 + 0.2, 0, 0.2))) end
  )

  it("takes an ellipse to touch within 1e-9 of its size", function()
    assert.is_true(ellipse(0, 0, 100, 1):intersects(segment(-5, 1 + 0.9e-7, 5, 1 + 0.9e-7)))
    assert.is_false(ellipse(0, 0, 100, 1):intersects(segment(-5, 1 + 1.1e-7, 5, 1 + 1.1e-7)))
  end)

  it("sees one shape inside another, but not one in a hole or a closed chain", function()
    local outline, hole = { 0, 0, 9, 0, 9, 9, 0, 9 }, { 2, 2, 7, 2, 7, 7, 2, 7 }
    assert.is_true(graze.newPolygon(outline):intersects(circle(4, 4, 1)))
    assert.is_false(graze.newPolygon(outline, hole):intersects(circle(4, 4, 1)))
    assert.is_false(graze.newChain(outline, true):intersects(circle(4, 4, 1)))
  end)
end)

describe("containsPoint", function()
  it("tells inside from the boundary, in either winding", function()
    assert.same({ true, false }, {
      graze
        .newPolygon(50, 50, 50, 1130, 1268.352295, 1130, 1105.720703, 50)
        :containsPoint(455, 374),
    })
    assert.same(
      { true, true },
      { graze.newPolygon(0, 20, 100, 20, 100, 0, 0, 0):containsPoint(0, 1) }
    )
    assert.same(
      { true, true },
      { graze.newPolygon(0, 0, 100, 0, 100, 20, 0, 20):containsPoint(0, 1) }
    )
    assert.same({ true, true }, { circle(0, 0, 5):containsPoint(3, 4) })
  end)

  it("is not misled by edges level with the point", function()
    assert.same(
      { true, false },
      { graze.newPolygon(0, 0, 0, 1, 1, 2, 1, 99, 100, 0):containsPoint(3, 4) }
    )
    assert.same({ true, false }, { cup:containsPoint(5, 10) })
    assert.same({ false, false }, { cup:containsPoint(15, 30) })
  end)
end)

describe("intersections", function()
  for _, case in ipairs({
    { "nothing for a segment far from a circle", segment(-8, 1, -10, 1), circle(0, 0, 2), {} },
    {
      "nothing for a segment that passes a circle",
      segment(200, 150, 350, 150),
      circle(270, 240, 40),
      {},
    },
    {
      "the rim for a short spoke",
      segment(0, 0, 1.0945045818058285, 0.10981675831151098),
      circle(0, 0, 1),
      { math.cos(0.1), math.sin(0.1) },
    },
    {
      "the rim for a long spoke",
      segment(0, 0, 1.5920066644448414, 0.15973346663492505),
      circle(0, 0, 1),
      { math.cos(0.1), math.sin(0.1) },
    },
    { "where a segment leaves a circle", segment(0, 0, 10, 0), circle(0, 0, 5), { 5, 0 } },
    {
      "four tangents for a square's incircle",
      box(0, 0, 10, 10),
      circle(5, 5, 5),
      { 0, 5, 5, 0, 5, 10, 10, 5 },
    },
    {
      "one point for a tangent to an ellipse",
      segment(3, 12, 3, -12),
      ellipse(0, 0, 3, 5),
      { 3, 0 },
    },
    { "each crossing once", circle(100, 100, 50), box(100, 100, 100, 100), { 100, 150, 150, 100 } },
    { "the ends of a shared stretch", box(0, 0, 4, 4), box(4, 1, 4, 9), { 4, 1, 4, 4 } },
    {
      "the ends of capsules' shared side",
      graze.newCapsule(0, 0, 6, 8, 5),
      graze.newCapsule(11, -2, 17, 6, 5),
      { 7, 1, 10, 5 },
    },
    { "two points for circles", circle(0, 0, 5), circle(8, 0, 5), { 4, -3, 4, 3 } },
    { "one point for a circle touching inside", circle(0, 0, 10), circle(3, 4, 5), { 6, 8 } },
    {
      "four points for crossed ellipses",
      ellipse(0, 0, 20, 15),
      ellipse(0, 0, 15, 20),
      { -12, -12, -12, 12, 12, -12, 12, 12 },
    },
    {
      "two tangents for an ellipse's incircle",
      ellipse(0, 0, 5, 3),
      circle(0, 0, 3),
      { 0, -3, 0, 3 },
    },
    { "nothing for outlines that are one curve", circle(0, 0, 5), circle(0, 0, 5), {} },
  }) do
    it("gives " .. case[1], function()
      check.near(case[4], (case[2]:intersections(case[3])))
      check.near(case[4], (case[3]:intersections(case[2])))
    end)
  end
end)

describe("selfIntersections", function()
  it("leaves out joints, but not a fold or a return to a corner", function()
    assert.same({}, (graze.newChain({ 0, 0, 4, 0, 4, 4 }, true):selfIntersections()))
    assert.same({}, (graze.newChain(0, 0, 4, 0, 4, 0, 4, 4, 0, 0):selfIntersections()))
    assert.same({ 2, 2 }, (graze.newChain(0, 0, 4, 4, 4, 0, 0, 4):selfIntersections()))
    assert.same({ 1, 0 }, (graze.newChain(0, 0, 4, 0, 1, 0):selfIntersections()))
    assert.same({ 4, 0 }, (graze.newChain(0, 0, 4, 0, 4, 4, 8, 4, 4, 0, 4, -3):selfIntersections()))
  end)

  it("finds what a double loop finds in a scribble", function()
    local random, p, expected = newRandom(1), { 0, 0 }, 0
    for i = 3, 600 do
      p[i] = p[i - 2] + random:real(-5, 5)
    end
    for i = 1, #p - 3, 2 do
      for j = i + 4, #p - 3, 2 do
        if
          graze.intersect(p[i], p[i + 1], p[i + 2], p[i + 3], p[j], p[j + 1], p[j + 2], p[j + 3])
        then
          expected = expected + 1
        end
      end
    end
    assert.is_true(expected > 50)
    assert.equal(expected, select(2, graze.newChain(p):selfIntersections()))
  end)
end)

describe("distance", function()
  it("gives the closest points", function()
    check.near({ 3, 0.6, 0.8, 2.4, 3.2 }, { circle(0, 0, 1):distance(circle(3, 4, 1)) })
    check.near({ 2, 0, 3, 0, 5 }, { ellipse(0, 0, 9, 3):distance(graze.newLine(-1e9, 5, 1e9, 5)) })
    check.near({ 3, 15, 13, 15, 10 }, { graze.newPoint(15, 13):distance(cup) })
  end)

  it("finds them on the flat side of the thinnest ellipse", function()
    for _, thickness in ipairs({ 1e-7, 1e-14 }) do
      check.near(
        { 40, 30, 0, 30, 40 },
        { ellipse(0, 0, 100, thickness):distance(graze.newPoint(30, 40)) },
        1e-7
      )
    end
  end)

  it(
    "is above 0 for the least of gaps",
    function() assert.equal(HAIR, (circle(0, 0, 4):distance(circle(6 + HAIR, 0, 2)))) end
  )
end)

describe("penetration", function()
  it("is the shortest way out for convex shapes", function()
    assert.equal(10, (box(-5, -5, 10, 10):penetration(box(-5, -5, 10, 10))))
    assert.same({ 1, -1, 0 }, { box(0, 0, 4, 4):penetration(box(3, -9, 9, 20)) })
    check.near({ 1, 0.6, 0.8 }, { circle(3, 4, 6):penetration(box(-9, -9, 9, 9)) })
    check.near({ 2, 0, 1 }, { ellipse(0, 4, 9, 3):penetration(ellipse(0, 0, 7, 3)) })
    assert.same({ 3, 0, -1 }, { circle(5, 1, 2):penetration(graze.newHalfPlane(0, 0, 0, -7)) })
  end)

  it("is 0 for a touch, nil apart, and infinite with no way out", function()
    assert.same({ 0, -1, 0 }, { circle(0, 0, 4):penetration(circle(6, 0, 2)) })
    assert.is_nil(circle(0, 0, 4):penetration(circle(7, 0, 2)))
    assert.same(
      { math.huge, 0, 0 },
      { graze.newLine(0, 0, 1, 0):penetration(graze.newLine(0, 0, 1, 1)) }
    )
  end)

  it("takes the near way out of a concave shape", function()
    check.near({ 1, 0, 1 }, { circle(15, 11, 2):penetration(cup) })
    check.near({ 5 ^ 0.5, 5 ^ -0.5, 2 * 5 ^ -0.5 }, { box(9, 8, 4, 4):penetration(cup) }, 1e-6)
    assert.same({ 0, 0, 1 }, { box(12, 10, 4, 4):penetration(cup) })
  end)
end)

describe("sweep", function()
  it("gives the point on a face, and a corner's own normal", function()
    check.near({ 50, 100, 0, 1, 0.99 }, { circle(50, 200, 1):sweep(box(0, 0, 100, 100), 0, -100) })
    local x, y, _, _, t =
      circle(2.34812546, 40.4136238, 0.5):sweep(box(1, 39, 1, 1), 0, -0.106166691)
    check.near({ 2, 40, 0.51545885064228 }, { x, y, t })
  end)

  it("gives the face's normal when corners meet too", function()
    assert.same({ -1, 0, 0.5 }, { select(3, box(0, 0, 4, 4):sweep(box(8, 0, 4, 4), 8, 0)) })
    check.near(
      { 8, 4, -(0.5 ^ 0.5), -(0.5 ^ 0.5), 0.5 },
      { box(2, -4, 4, 4):sweep(graze.newTriangle(8, 4, 12, 0, 12, 2), 4, 8) }
    )
  end)

  it("decides the end of the move exactly", function()
    assert.equal(1, select(5, circle(0, 0, 2):sweep(circle(9, 12, 3), 6, 8)))
    assert.is_nil(circle(0, 0, 2):sweep(circle(9, 12, 3 - HAIR), 6, 8))
    assert.is_nil(graze.newPoint(0.1, 0):sweep(segment(0.1 + 0.2, -1, 0.1 + 0.2, 1), 0.2, 0))
  end)

  it("catches thin shapes end on, and ellipses", function()
    assert.same({ 5, 0, -1, 0, 0.5 }, { segment(0, 0, 1, 0):sweep(segment(5, 0, 9, 0), 8, 0) })
    check.near({ 0, 3, 0, -1, 2e-6 }, { ellipse(0, 0, 5, 1):sweep(segment(-9, 3, 9, 3), 0, 1e6) })
  end)
end)

describe("rayCast", function()
  it("misses from inside, but hits on coming back", function()
    assert.is_nil(box(0, 0, 9, 9):rayCast(4, 4, 20, 4))
    assert.is_nil(circle(0, 0, 9):rayCast(4, 4, 20, 4))
    assert.same({ 20, 20, -1, 0, 0.5 }, { cup:rayCast(5, 20, 35, 20) })
  end)

  it("hits from a boundary only when heading inward", function()
    for _, solid in ipairs({
      box(0, -5, 9, 10),
      circle(5, 0, 5),
      ellipse(5, 0, 5, 2),
      graze.newCapsule(2, -5, 2, 5, 2),
      graze.newHalfPlane(0, 0, -1, 0),
    }) do
      check.near({ 0, 0, -1, 0, 0 }, { solid:rayCast(0, 0, 1, 0) })
      assert.is_nil(solid:rayCast(0, 0, -1, 0))
      assert.is_nil(solid:rayCast(0, 0, 0, 20))
      assert.is_nil(solid:rayCast(0, 0, 0, 0))
    end
  end)

  it("misses a thin shape that it starts on, and grazes what it only touches", function()
    assert.is_nil(segment(0, 0, 9, 0):rayCast(4, 0, 20, 0))
    assert.same({ 9, 0 }, { (segment(0, 0, 9, 0):rayCast(20, 0, -9, 0)), 0 })
    assert.same({ 0, 0, -1, 0, 0.5 }, { box(0, 0, 9, 9):rayCast(-5, 0, 5, 0) })
    assert.same({ 0, 5, 0, 1, 0.5 }, { circle(0, 0, 5):rayCast(-5, 5, 5, 5) })
  end)
end)

describe("a straight shape against a solid", function()
  it("meets it at t = 0 from inside, and clips to the first stretch", function()
    assert.same({ 5, 20, 0 }, { segment(5, 20, 50, 20):intersect(cup) })
    assert.same({ 20, 20, -2 }, { graze.newLine(18, 20, 17, 20):intersect(cup) })
    assert.same({ 0, 20, 10, 20, 0.25, 0.5 }, { segment(-10, 20, 30, 20):clip(cup) })
  end)
end)

it("no query makes garbage", function()
  local a, out = circle(15, 11, 2), {}
  check.noGarbage(function()
    a:setPosition(15, 11)
    a:intersects(cup)
    a:intersections(cup, out)
    a:distance(cup)
    a:penetration(cup)
    a:sweep(cup, 1, 1)
    cup:rayCast(-1, 1, 5, 5)
    cup:containsPoint(1, 1)
    cup:getPoints(out)
  end)
end)
