local graze = require "graze"
local scenes = require "spec.support.scenes"

local box, circle, ellipse, segment =
  graze.newRectangle, graze.newCircle, graze.newEllipse, graze.newSegment

local HAIR = 2 ^ -48
local cup = scenes.cup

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

describe("a query", function()
  it("gives the exact side when a difference of coordinates rounds to a whole number", function()
    assert.equal(-1, graze.newSegment(1e-20, 0, 1, 1):side(2, 2))
    assert.equal(1, graze.newSegment(-1e-20, 0, 1, 1):side(2, 2))
  end)
end)
