local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local box, circle, ellipse, segment =
  graze.newRectangle, graze.newCircle, graze.newEllipse, graze.newSegment
local cup = scenes.cup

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

describe("penetration with a concave shape is 0 for a touch", function()
  it(
    "in a corner, with a way out",
    function() check.near({ 0, 0.5 ^ 0.5, 0.5 ^ 0.5 }, { box(10, 10, 4, 4):penetration(cup) }) end
  )

  it("wedged in a slot, with none", function()
    assert.equal(0, (box(10, 10, 10, 4):penetration(cup)))
    assert.equal(0, (cup:penetration(circle(15, 20, 5))))
  end)

  it("but not for a shape that lies in it from edge to edge", function()
    assert.is_true(cup:penetration(cup) > 1)
    assert.is_true(segment(0, 0, 10, 10):penetration(cup) > 1)
  end)
end)
