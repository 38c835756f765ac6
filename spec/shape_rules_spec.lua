local check = require "spec.support.check"
local graze = require "graze"

describe("a shape", function()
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

  it("is cloned with its anchor and angle", function()
    local box = graze.newRectangle(0, 0, 4, 2)
    box:setAnchor(2, 1)
    box:setAngle(math.pi / 2)
    local copy = box:clone()
    assert.same({ 1, -1, 3, 3 }, { copy:getBounds() })
    copy:setAngle(0)
    assert.same({ 0, 0, 4, 2 }, { copy:getBounds() })
  end)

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

describe("a query", function()
  it("gives the exact side when a difference of coordinates rounds to a whole number", function()
    assert.equal(-1, graze.newSegment(1e-20, 0, 1, 1):side(2, 2))
    assert.equal(1, graze.newSegment(-1e-20, 0, 1, 1):side(2, 2))
  end)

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
