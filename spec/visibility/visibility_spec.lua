local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local scenes = require "spec.support.scenes"

local box, circle, segment = graze.newRectangle, graze.newCircle, graze.newSegment
local worldOf = scenes.worldOf

describe("visibility", function()
  local room = graze.newChain({ -10, -10, 10, -10, 10, 10, -10, 10 }, true)

  it(
    "lists corners and shadows by angle",
    function()
      check.near(
        { -10, -10, 10, -10, 10, -4, 5, -2, 5, 2, 10, 4, 10, 10, -10, 10 },
        (worldOf(room, box(5, -2, 1, 4)):visibility(0, 0, 99))
      )
    end
  )

  it("gets through the narrowest slit", function()
    for y = -0.9, 0.9, 0.07 do
      local world = worldOf(segment(2, -3, 2, y), segment(2, y + 1e-6, 2, 3), segment(8, -5, 8, 5))
      local outline = graze.newChain(world:visibility(0, 0, 99), true)
      check.near({ 8 }, { (outline:rayCast(0, 0, 20, 10 * (y + 5e-7))) }, 1e-9)
    end
  end)

  it("finds where walls cross", function()
    local points = worldOf(room, segment(2, -4, 6, 4), segment(6, -4, 2, 4)):visibility(0, 0, 99)
    check.near({ -10, -10, 5, -10, 2, -4, 4, 0, 2, 4, 5, 10, -10, 10 }, points)
  end)

  it("sees both ways from a thin wall, and only outward from a solid", function()
    assert.equal(4, select(2, worldOf(room, segment(0, -5, 0, 5)):visibility(0, 0, 99)))
    check.near(
      { -10, -10, 10, -10, 10, 0, 0, 0, 0, 10, -10, 10 },
      (worldOf(room, box(0, 0, 5, 5)):visibility(0, 0, 99))
    )
  end)

  it("is blocked by what the eye is only a rounding error outside", function()
    local random = require("spec.support.random")(1)
    for _ = 1, 100 do
      local x, angle = random:whole(1, 30) / 10, random:real(-1, 1)
      for _, shape in ipairs({
        circle(x, 0, 0.5),
        graze.newLine(x, 0, x + angle, 1),
        graze.newHalfPlane(x, 0, -1, angle),
      }) do
        local world = worldOf(shape)
        local _, eyeX, eyeY = world:rayCast(-9, 0, 9, 0)
        local blocked = world:rayCast(eyeX, eyeY, eyeX + 5, eyeY) ~= nil
        assert.equal(
          not blocked,
          graze
            .newChain(world:visibility(eyeX, eyeY, 5), true)
            :intersects(circle(eyeX + 5, eyeY, 0.1))
        )
      end
    end
  end)

  it("starts a cone at the eye", function()
    check.near(
      { 0, 0, 0, 10, -10, 10, -10, -10, 0, -10 },
      (worldOf(room):visibilityCone(0, 0, 99, math.pi, math.pi))
    )
    assert.same({ 0, 0 }, (worldOf(room):visibilityCone(0, 0, 99, 1, 0)))
    assert.same({ 1, 2 }, (worldOf(room):visibility(1, 2, 0)))
  end)
end)

local function radii(points)
  local least, most = math.huge, 0
  for i = 1, #points, 2 do
    local radius = math.sqrt(points[i] ^ 2 + points[i + 1] ^ 2)
    least, most = math.min(least, radius), math.max(most, radius)
  end
  return { least, most }
end

describe("light", function()
  it("has a rim of 64 chords", function()
    local points, count = graze.newWorld():visibility(0, 0, 9)
    assert.equal(64, count)
    check.near({ 9, 9 }, radii(points), 1e-9)
  end)

  it("passes a one-way shape from behind only", function()
    local world = graze.newWorld()
    world:add(1, segment(-99, 3, 99, 3), { oneWay = true })
    local function lights(eyeY, y)
      return (graze.newPolygon((world:visibility(0, eyeY, 9))):containsPoint(0, y))
    end
    assert.same({ false, true }, { lights(0, 6), lights(6, 0) })
  end)

  it("follows a round shape to 0.1% of its radius, or of the view's if that is less", function()
    for _, radius in ipairs({ 10, 5000 }) do
      local points = worldOf(circle(20 + radius, 0, radius)):visibility(0, 0, 99)
      local outline = graze.newChain(points, true)
      for slope = -0.3, 0.3, 0.01 do
        local x, y = outline:rayCast(0, 0, 99, 99 * slope)
        local off = math.sqrt((x - 20 - radius) ^ 2 + y ^ 2) - radius
        check.that(math.abs(off) <= math.min(radius, 99) / 1000, "nearness", radius, slope, off)
      end
    end
  end)
end)

describe("a narrow cone", function()
  it("sees what a ray does, and asks about nothing behind it", function()
    local random, world = newRandom(1), graze.newWorld()
    for i = 1, 300 do
      local x, y = random:real(-99, 99), random:real(-99, 99)
      world:add(
        i,
        i % 2 == 0 and graze.newRectangle(x, y, 3, 2, x) or graze.newSegment(x, y, x + 4, y - 3)
      )
    end
    for _ = 1, 100 do
      local angle, spread, asked = random:real(-4, 4), random:real(0.01, 0.4), 0
      local cone = graze.newPolygon((world:visibilityCone(0, 0, 90, angle, spread, function()
        asked = asked + 1
        return true
      end)))
      local turn, reach = angle + spread * random:real(-0.5, 0.5), random:real(0, 89)
      local x, y = reach * math.cos(turn), reach * math.sin(turn)
      assert.equal(not world:rayCast(0, 0, x, y), (cone:containsPoint(x, y)))
      assert.is_true(asked < 150)
    end
  end)
end)
