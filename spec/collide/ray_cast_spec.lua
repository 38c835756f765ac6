local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"
local scenes = require "spec.support.scenes"

local box, circle, ellipse, segment =
  graze.newRectangle, graze.newCircle, graze.newEllipse, graze.newSegment

describe("a hit's point", function()
  it("is never inside the solid, so a ray sent on from it hits again", function()
    local random, hits = newRandom(3), 0
    for case = 1, check.cases(4000, 400000) do
      local sample = case % 13 == 0 and samples.random(random, "group", false)
        or samples.any(random, case % 5 == 0)
      local shape, offset = samples.build(sample), case % 3 == 0 and 1e7 or 0
      shape:translate(offset, offset)
      local x1, y1, x2, y2 =
        random:real(-20, 30), random:real(-20, 30), random:real(0, 10), random:real(0, 10)
      local x, y, nx, ny = shape:rayCast(offset + x1, offset + y1, offset + x2, offset + y2)
      if case % 2 == 0 then
        local body =
          samples.build(samples.random(random, samples.types[random:whole(5, 12)], false))
        body:setPosition(offset + x1, offset + y1)
        x, y = nil, nil
        if not body:intersects(shape) then
          x, y = body:sweep(shape, x2 - x1, y2 - y1)
        end
      elseif x and shape:getArea() > 0 and sample[1] ~= "group" and case % 5 > 0 then
        check.that(shape:rayCast(x, y, x - nx, y - ny), "a second hit", case, sample)
      end
      if x then
        local contained, onBoundary = shape:containsPoint(x, y)
        check.that(onBoundary or not contained, "a point outside", case, sample, x, y)
        hits = hits + 1
      end
    end
    assert.is_true(hits > 1000)
  end)
end)
local cup = scenes.cup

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
