local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"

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

describe("a shape", function()
  it("is cloned with its anchor and angle", function()
    local box = graze.newRectangle(0, 0, 4, 2)
    box:setAnchor(2, 1)
    box:setAngle(math.pi / 2)
    local copy = box:clone()
    assert.same({ 1, -1, 3, 3 }, { copy:getBounds() })
    copy:setAngle(0)
    assert.same({ 0, 0, 4, 2 }, { copy:getBounds() })
  end)
end)
