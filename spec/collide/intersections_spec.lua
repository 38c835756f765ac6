local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local scenes = require "spec.support.scenes"

local box, circle, ellipse, segment =
  graze.newRectangle, graze.newCircle, graze.newEllipse, graze.newSegment
local cup = scenes.cup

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

describe("a straight shape against a solid", function()
  it("meets it at t = 0 from inside, and clips to the first stretch", function()
    assert.same({ 5, 20, 0 }, { segment(5, 20, 50, 20):intersect(cup) })
    assert.same({ 20, 20, -2 }, { graze.newLine(18, 20, 17, 20):intersect(cup) })
    assert.same({ 0, 20, 10, 20, 0.25, 0.5 }, { segment(-10, 20, 30, 20):clip(cup) })
  end)
end)

describe("a query", function()
  it("clips a segment to the whole stretch that it shares with a chain", function()
    local hook = graze.newChain(4, 0, 8, 0, 8, 3, 2, 3, 2, 0, 4, 0, 4, -3)
    check.near({ 2, 0, 8, 0, 0.2, 0.8 }, { graze.newSegment(0, 0, 10, 0):clip(hook) })
  end)

  it(
    "gives a sweep that has no way out a normal against its motion",
    function()
      check.near(
        { 0, 0, -0.6, -0.8, 0 },
        { graze.newLine(0, 0, 1, 0):sweep(graze.newLine(0, 0, 0, 1), 3, 4) }
      )
    end
  )
end)

-- Long diagonal edges, each inside the box of the next.
local function spiral(count, offset)
  local points = {}
  for i = 1, count do
    local radius, side = 1000 + i + offset, i % 4
    points[2 * i - 1], points[2 * i] =
      ({ 1, 0, -1, 0 })[side + 1] * radius, ({ 0, 1, 0, -1 })[side + 1] * radius
  end
  return points
end

describe("long diagonals", function()
  it("meet just where a last edge crosses them", function()
    local outer, points = graze.newChain(spiral(2000, 2)), spiral(2000, 0)
    assert.is_false(outer:intersects(graze.newChain(points)))
    assert.same({}, (graze.newChain(points):selfIntersections()))
    points[4001], points[4002] = 3003, 0
    local inner = graze.newChain(points)
    assert.is_true(outer:intersects(inner))
    assert.same({ 0, 3002, 0 }, { check.unpack({ outer:distance(inner) }, 1, 3) })
    assert.same({ 3002, 0 }, (outer:intersections(inner)))
  end)
end)
