local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local box, segment = graze.newRectangle, graze.newSegment
local goesBy, scene = scenes.goesBy, scenes.scene

describe("a concave body that is flush with others", function()
  local OUTLINES = {
    { 0, 0, 4, 0, 4, 6, 12, 6, 12, 0, 16, 0, 16, 16, 0, 16 },
    { 0, 0, 8, 0, 8, 8, 16, 8, 16, 16, 0, 16 },
    { 0, 0, 8, 5, 16, 0, 16, 16, 0, 16 },
  }
  local function crates(_, other) return type(other) ~= "number" or "push" end

  it("drops into a gap just as wide, in another concave polygon", function()
    local pit = { -9, 20, 0, 20, 0, 50, 16, 50, 16, 20, 25, 20, 25, 60, -9, 60 }
    for _, outline in ipairs(OUTLINES) do
      local x, y = scene(graze.newPolygon(outline), graze.newPolygon(pit)):move("body", 0, 99)
      assert.same({ 0, 34 }, { x, y })
    end
  end)

  it("never ends inside another that it shoves, though they hook", function()
    local random = require("spec.support.random")(1)
    for run = 1, check.cases(150, 5000) do
      local world = graze.newWorld()
      world:add("floor", box(-999, 40, 1998, 9))
      for i = 1, 2 do
        local shape = graze.newPolygon(OUTLINES[random:whole(1, 2)])
        shape:setAnchor(8, 8)
        shape:setAngle(random:whole(0, 7) * math.pi / 4)
        shape:setPosition(30 * i, 20)
        world:add(i, shape)
      end
      for turn = 1, 40 do
        local own = turn % 2 + 1
        local x, y = world:getPosition(own)
        local toward = world:getPosition(3 - own) > x and 4 or -4
        world:move(own, x + toward + random:whole(-7, 7), y + random:whole(-9, 9), crates)
        local depth = world:getShape(1):penetration(world:getShape(2))
        check.that((depth or 0) < 1e-6, "keeping out", run, turn, depth)
      end
    end
  end)

  it("is pushed in a row up to a wall, as a polygon or as a group of its pieces", function()
    for _, outline in ipairs(OUTLINES) do
      local whole = graze.newPolygon(outline)
      for _, crate in ipairs({ whole, graze.newGroup((graze.polygon.decompose(whole))) }) do
        local world = scene(box(-14, 2, 14, 14))
        world:add("floor", box(-99, 16, 999, 9))
        world:add("wall", box(58, -99, 9, 115))
        crate:setAnchor(0, 0)
        for i = 1, 3 do
          crate:setPosition(16 * i - 16, 0)
          world:newCharacter(world:add(i, crate))
        end
        local hero = world:newCharacter("body", { filter = crates })
        for frame = 0, 8 do
          hero:move(math.min(frame, 1) * 2, 1, 1)
          for i = 1, 3 do
            local own = world:getCharacter(i)
            local x, y = own:move(0, 1, 1)
            check.near({ 16 * i - 16 + math.min(2 * frame, 10), 0 }, { x, y }, 1e-9)
            assert.same({ "floor", false }, { (own:getFloor()), own:isCrushed() })
          end
        end
      end
    end
  end)
end)

describe("a concave body whose corner is at a joint", function()
  local function ell() return graze.newPolygon(0, 0, 16, 0, 16, -8, 8, -8, 8, -16, 0, -16) end

  it(
    "slides from a floor up a ramp",
    function()
      goesBy({ -0.8, -0.4 }, scene(ell(), segment(0, 0, -16, -8), box(0, 0, 16, 16)), -4, 6)
    end
  )

  it(
    "slides from a wall down a ramp",
    function() goesBy({ 1, 1 }, scene(ell(), box(-16, -16, 16, 16), segment(0, 0, 8, 8)), -4, 6) end
  )
end)
