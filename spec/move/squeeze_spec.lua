local check = require "spec.support.check"
local graze = require "graze"

local box = graze.newRectangle
local DT = 1 / 30

local world, hero

-- The floor is at y = 0.
local function start(body, press)
  world = graze.newWorld()
  world:add("floor", box(-999, 0, 1998, 16))
  world:add("press", press)
  hero = world:newCharacter(world:add("hero", body, { layer = "body" }))
  hero:move(0, 30, DT)
end

for _, how in ipairs({ "update", "push" }) do
  local function movePress(x, y, angle)
    world[how](world, "press", x, y, angle, "body")
    hero:move(0, 30, DT)
  end

  describe("a press that is moved by " .. how, function()
    it("squeezes a body only just past its end, whatever stands beyond", function()
      local tilt = math.rad(1.5)
      for _, wall in ipairs({ 100, 200, 900 }) do
        start(box(26, -24, 12, 24), box(0, -32, 40, 8, -tilt))
        world:add("wall", box(wall, -100, 16, 100))
        movePress(0, -26, -tilt)
        check.near({ 40, -24 }, { world:getPosition("hero") }, 8 * math.sin(tilt))
      end
    end)

    it("squeezes a group no farther along a thin floor", function()
      local drop = 60 * math.tan(math.rad(1.5))
      local body = graze.newGroup({ box(-20, -24, 12, 12), box(-20, -12, 12, 12) })
      start(body, graze.newPolygon({ -30, -26, 30, -26 - drop, 30, -50, -30, -50 }))
      world:setShape("floor", graze.newSegment(-99, 0, 200, 0))
      hero:move(0, 30, DT)
      movePress(-30, -14, 0)
      check.near({ 30, -24 }, { world:getPosition("hero") }, 1e-6)
    end)

    it("crushes a body of several pieces all the way, though it is thin", function()
      local balls = graze.newGroup({ graze.newCircle(2, -18, 6), graze.newCircle(2, -6, 6) })
      local tee = graze.newPolygon({ 0, 0, 4, 0, 4, -20, 8, -20, 8, -24, -4, -24, -4, -20, 0, -20 })
      for _, body in ipairs({ balls, tee }) do
        start(body, graze.newSegment(-64, -30, 64, -30))
        for frame = -28, 28 do
          local gap = 2 + math.abs(frame)
          movePress(-64, -gap, 0)
          assert.same({ "floor", gap < 24 }, { (hero:getFloor()), hero:isCrushed() })
        end
      end
    end)

    it("sends no body out under a hinge that is too low for it", function()
      local gate = box(-40, -26, 80, 4)
      gate:setAnchor(-40, -22)
      gate:setAngle(-1.5)
      start(box(-11, -24, 12, 24), gate)
      for frame = 1, 36 do
        movePress(-40, -22, -1.5 + 1.3 * frame * DT)
        check.that(world:getPosition("hero") >= -11, "it keeps to the open end", frame)
      end
    end)

    it("does not lift a group by its seam", function()
      for _, speed in ipairs({ 20, 21, 30, 150 }) do
        start(graze.newGroup({ box(0, -24, 12, 12), box(0, -12, 12, 12) }), box(-100, -44, 200, 4))
        for frame = -60, 60 do
          movePress(-100, -6 - math.min(speed * math.max(math.abs(frame) - 3, 0) * DT, 38), 0)
          assert.equal(0, (select(4, world:getBounds("hero"))))
        end
        assert.is_false(hero:isCrushed())
      end
    end)
  end)
end

describe("a body that gets out from under a press", function()
  before_each(function()
    start(box(-9, -24, 12, 24), box(0, -40, 80, 16))
    world:update("press", 0, -38)
  end)

  it("is crushed no longer, as a character", function()
    hero:move(-30, 30, DT)
    assert.equal("press", hero:getCrusher())
    hero:move(-90, 30, DT)
    assert.same({ false }, { hero:isCrushed(), hero:getCrusher() })
  end)

  it("stays where it is as a press of tiles lifts off it, on a thin floor", function()
    local tiles = {}
    for i = 1, 16 do
      tiles[i] = box(8 * i - 72, -48, 8, 8)
    end
    start(graze.newGroup({ box(-4, -24, 6, 24), box(2, -24, 6, 24) }), graze.newGroup(tiles))
    world:setShape("floor", graze.newSegment(-100, 0, 100, 0))
    for frame = 1, 38 do
      world:update("press", -64, -10 - math.abs(38 - 2 * frame))
      assert.equal(-4, (hero:move(0, 30, DT)))
    end
  end)

  it("is crushed no longer, in a move", function()
    assert.is_true(select(3, world:check("hero", -10, -24))[1].crushed)
    assert.is_falsy(select(3, world:check("hero", -13, -24))[1].crushed)
  end)
end)

describe("a ball that another is updated into", function()
  it("leaves along the line of their centres, not along the normal of the first touch", function()
    world = graze.newWorld()
    world:add("ball", graze.newCircle(0, 0, 5))
    world:add("striker", graze.newCircle(-20, -6, 5))
    world:move("ball", 0, 0)
    world:update("striker", -4.5, -6)
    check.near({ 1.5, 2 }, { check.unpack({ world:move("ball", 0, 0) }, 1, 2) }, 1e-9)
  end)
end)
