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

  it("cannot have more than 4,000,000 points", function()
    local points = {}
    for i = 1, 2 * 4000001 do
      points[i] = 0
    end
    check.raises("the limit is 4000000", graze.newChain, points)
  end)
end)
