local graze = require "graze"
local outlines = require "spec.support.outlines"

local function simplified(tolerance, ...)
  return outlines.ofAll(graze.polygon.simplify(graze.newPolygon(...), tolerance))
end

describe("simplify", function()
  it("drops a point that is within the tolerance, and keeps one that is not", function()
    local bumped = { 0, 0, 50, -1, 100, 0, 100, 100, 0, 100 }
    assert.same({ { 0, 0, 100, 0, 100, 100, 0, 100 } }, simplified(1.01, bumped))
    assert.same({ bumped }, simplified(0.99, bumped))
  end)

  it("keeps a spike that runs back along the line of a shortcut", function()
    local spiked = { 0, 0, 0.3, -20, 0.6, 50, 60, 60, 0.2, 100 }
    assert.equal(0, outlines.distance(simplified(1, spiked), 0.3, -20))
  end)

  it("keeps a bump that a hole is in, and three points of every ring", function()
    local outline, hole = { 0, 0, 50, -4, 100, 0, 100, 100, 0, 100 }, { 49, -1, 50, -3, 51, -1 }
    local result = simplified(9, outline, hole)
    assert.same({ outline, 6 }, { result[1], #result[2] })
  end)
end)
