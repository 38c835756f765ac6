local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"

local box, circle = graze.newRectangle, graze.newCircle

describe("scaled", function()
  it("scales about the anchor, and mirrors", function()
    local mirrored = box(10, 20, 4, 2):scaled(-1, 3)
    assert.same({ "rectangle", 10, 20 }, { mirrored:getType(), mirrored:getPosition() })
    assert.same({ 6, 20, 10, 26 }, { mirrored:getBounds() })
    local world = graze.newWorld()
    world:update(world:add(1, mirrored), 0, 0)
    assert.same({ -4, 0, 0, 6 }, { world:getBounds(1) })
    assert.same(
      { 0.5, -0.5 },
      { box(0, 0, 4, 2, 0.5):scaled(2):getAngle(), box(0, 0, 4, 2, 0.5):scaled(-1, 1):getAngle() }
    )
  end)

  it("changes the type only where it must", function()
    local function typeOf(shape, ...) return shape:scaled(...):getType() end
    local pill = graze.newCapsule(0, 0, 3, 4, 1)
    assert.same({ "circle", "ellipse", "capsule", "polygon", "rectangle", "polygon" }, {
      typeOf(circle(0, 0, 1), 2, -2),
      typeOf(circle(0, 0, 1), 2, 3),
      typeOf(pill, 2),
      typeOf(pill, 2, 1),
      typeOf(box(0, 0, 1, 1, 1), 2),
      typeOf(box(0, 0, 1, 1, 1), 2, 1),
    })
    assert.same({ 2, 3 }, { circle(0, 0, 1):scaled(2, 3):getRadius() })
  end)

  it("refuses 0, and a result out of range", function()
    check.raises("a scale cannot be 0", circle(0, 0, 1).scaled, circle(0, 0, 1), 1, 0)
    check.raises("larger than 1e30", circle(0, 0, 9).scaled, circle(0, 0, 9), 1e30)
  end)

  it("holds just the scaled points, for every type", function()
    local random = newRandom(5)
    for case = 1, check.cases(400, 20000) do
      local sample = case % 13 == 0 and samples.random(random, "group", false)
        or samples.any(random, false)
      local shape, sx = samples.build(sample), random:pick({ 2, -1, 0.5, -3 })
      local sy = random:pick({ sx, -sx, 1, 1.5 })
      if case % 2 == 0 then shape:setAngle(random:real(-4, 4)) end
      local result, x, y = shape:scaled(sx, sy), shape:getPosition()
      for _ = 1, 10 do
        local probe = graze.newPoint(random:real(-9, 19), random:real(-9, 19))
        local _, px, py = shape:distance(probe)
        local u, v = probe:getPosition()
        -- A flattened capsule is 0.13% of its radius smaller.
        check.that(
          result:distance(graze.newPoint(x + sx * (px - x), y + sy * (py - y))) < 0.012,
          "holding",
          sample,
          sx,
          sy
        )
        check.that(
          shape:intersects(probe) or not result:containsPoint(x + sx * (u - x), y + sy * (v - y)),
          "no more",
          sample,
          sx,
          sy
        )
      end
    end
  end)
end)
