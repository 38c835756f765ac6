local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local box, circle, segment = graze.newRectangle, graze.newCircle, graze.newSegment
local addCrates, crates, isAt = scenes.addCrates, scenes.crates, scenes.isAt
local DT = 1 / 60

local world
before_each(function() world = graze.newWorld() end)

describe("world:push", function()
  it("shoves a row of crates ahead of a thin, fast plow, by a layer or a function", function()
    for _, filter in ipairs({ "crate", crates }) do
      world:clear()
      addCrates(world, 3, 10)
      world:add("plow", segment(0, -5, 0, 15))
      local shoved, count = world:push("plow", 1000, -5, nil, filter)
      assert.same({ 3, { item = 1, crushed = false } }, { count, shoved[1] })
      for i = 1, 3 do
        isAt(world, i, 990 + 10 * i, 0)
      end
    end
  end)

  it("takes a row along, however long the way", function()
    for _, way in ipairs({ 5e3, 5e4, 1e6 }) do
      world:clear()
      addCrates(world, 3, 4)
      world:add("plow", box(0, -5, 4, 20))
      assert.is_false(world:push("plow", way, -5, 0, "crate")[1].crushed)
      isAt(world, 3, way + 24, 0)
    end
  end)

  it("takes a row from level ground up a ramp", function()
    addCrates(world, 3, 0)
    world:add("ground", graze.newPolygon({ 0, 10, 50, 10, 450, -90, 450, 50, 0, 50 }))
    world:add("plow", box(6, -200, 4, 210))
    for x = 8, 106, 2 do
      assert.is_false(world:push("plow", x, -200, 0, "crate")[1].crushed)
    end
    for i = 1, 3 do
      isAt(world, i, 100 + 10 * i, -(60 + 10 * i) / 4)
    end
  end)

  it("always arrives, and leaves what has no room crushed against the wall", function()
    addCrates(world, 2, 10)
    world:add("wall", segment(100, -50, 100, 50))
    world:add("plow", box(-4, -5, 4, 20))
    local crushed = {}
    for _, record in ipairs((world:push("plow", 300, -5, 0, "crate"))) do
      crushed[record.item] = record.crushed
    end
    assert.same({ true, true }, crushed)
    isAt(world, "plow", 300, -5)
    isAt(world, 1, 80, 0)
    isAt(world, 2, 90, 0)
  end)

  it("keeps a row on its side, frame after frame, as it goes through", function()
    addCrates(world, 2, 0)
    world:add("wall", box(30, -50, 9, 99))
    world:add("plow", box(6, -50, 4, 99))
    for x = 7, 19 do
      assert.same({ item = 1, crushed = true }, world:push("plow", x, -50, 0, "crate")[1])
      isAt(world, 1, 10, 0)
    end
  end)

  it("does not call crushed what it has shoved clear", function()
    world:add("top", box(-99, -9, 999, 9))
    world:add("bottom", box(-99, 50, 999, 9))
    world:add("plow", box(-4, -10, 4, 70))
    for i, at in ipairs({ { 34, 18 }, { 21, 36 }, { 10, 12 } }) do
      world:add(i, circle(at[1], at[2], 8), { layer = "crate" })
    end
    for frame = 1, 50 do
      for _, record in ipairs((world:push("plow", 3 * frame - 4, -10, 0, "crate"))) do
        assert.is_false(record.crushed)
      end
    end
  end)

  it("parts a row that overlaps, rather than crush it", function()
    for _, overlaps in ipairs({ { 0.5, 0 }, { 0, 0.5 }, { 3, 3 } }) do
      for _, how in ipairs({ "push", "move" }) do
        world = graze.newWorld()
        world:add("plow", box(-10, 0, 10, 10))
        for i, x in ipairs({ 0, 10 - overlaps[1], 20 - overlaps[1] - overlaps[2] }) do
          world:add(i, box(x, 0, 10, 10))
        end
        if how == "push" then world:push("plow", 10, 0, 0, crates) end
        world:move("plow", 10, 0, crates)
        for i = 1, 3 do
          isAt(world, i, 10 + 10 * i, 0)
        end
      end
    end
  end)

  it("shoves concave crates down a slope, though each keeps its own skin from the next", function()
    world:add("slope", segment(-64, -16, 400, 100))
    world:add("plow", box(-6, -25, 12, 23))
    local heroes = {}
    for i = 1, 3 do
      local crate = graze.newPolygon({ 0, 0, 0, 16, 16, 16, 16, 0, 12, 0, 12, 8, 4, 8, 4, 0 })
      crate:setPosition(20 * i - 8, 5 * i - 21)
      heroes[i] = world:newCharacter(world:add(i, crate))
    end
    for frame = 0, 100 do
      world:push("plow", 1.5 * frame - 6, 1.5 * frame / 4 - 25, 0, crates)
      for i = 1, 3 do
        heroes[i]:move(0, 600, DT)
        assert.is_false(heroes[i]:isCrushed())
      end
    end
    for i = 1, 3 do
      local x = 140 + 16 * i
      isAt(world, i, x, x / 4 - 16)
    end
  end)

  it("keeps a round character on a one-way plank that it turns", function()
    world:add("plank", box(0, 0, 400, 2), { oneWay = true })
    local hero = world:newCharacter(world:add("hero", circle(260, -6, 6), { layer = "hero" }))
    for frame = 1, 30 do
      world:push("plank", 0, 0, -frame / 120, "hero")
      hero:move(0, 15, DT)
      assert.equal("plank", (hero:getFloor()))
    end
  end)

  it("sweeps a ball round with a door", function()
    world:add("door", segment(0, 0, 100, 0))
    world:add("ball", circle(50, 20, 5), { layer = "ball" })
    world:push("door", 0, 0, math.pi / 4, "ball")
    local x, y = world:getPosition("ball")
    check.near({ 5 }, { (y - x) / math.sqrt(2) }, 1e-9)
  end)

  it("slides what it shoves up a ramp, and takes its children along", function()
    addCrates(world, 1, 10)
    world:add("lid", box(20, -2, 10, 2), { parent = 1 })
    world:add("ramp", graze.newTriangle(30, 10, 130, 10, 130, -40))
    world:add("plow", box(0, -99, 4, 109))
    world:push("plow", 56, -99, nil, "crate")
    isAt(world, 1, 60, -20)
    isAt(world, "lid", 60, -22)
  end)

  it("leaves alone what it only slides past, sensors, and what it is not to shove", function()
    addCrates(world, 1, 10)
    world:add("coin", circle(50, -5, 2), { sensor = true, layer = "crate" })
    world:add("post", box(70, -9, 2, 2))
    world:add("plow", box(0, -10, 4, 10))
    assert.equal(0, select(2, world:push("plow", 99, -10, nil, "crate")))
  end)

  it("carries a character that stands on it once, not twice", function()
    world:add("lift", box(-50, 0, 100, 4))
    local hero = world:newCharacter(world:add("hero", box(0, -10, 10, 10), { layer = "hero" }))
    hero:move(0, 15, DT)
    for frame = 1, 10 do
      world:push("lift", 2 * frame - 50, -30 * frame, nil, "hero")
      hero:move(0, 15, DT)
    end
    isAt(world, "hero", 20, -310)
    check.near({ 120, -1800 }, { hero:getFloorVelocity() }, 1e-6)
  end)

  it("makes no garbage with `out`", function()
    addCrates(world, 2, 0)
    world:add("plow", box(0, 0, 10, 10))
    local out, x = {}, 0
    check.noGarbage(function()
      x = x + 1
      world:push("plow", x, 0, nil, "crate", out)
    end)
  end)
end)
