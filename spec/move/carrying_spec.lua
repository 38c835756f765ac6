-- What carries a character and what does not: belts, new shapes, teleports and other characters.
local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local box, isAt = graze.newRectangle, scenes.isAt
local DT = 1 / 60

local world
before_each(function() world = graze.newWorld() end)

-- It is 12 by 20, and its feet are at y + 20.
local function stand(name, x, y, options)
  local character = world:newCharacter(world:add(name, box(x, y, 12, 20)), options)
  character:move(0, 15, DT)
  return character
end

describe("world:teleport", function()
  it("leaves riders behind, takes attached items along, and gives up the floor", function()
    world:add("floor", box(-99, 20, 198, 9))
    world:add("door", box(12, 0, 5, 20))
    local hero, rider = stand("hero", 0, 0), stand("rider", 0, -20)
    world:add("hat", graze.newCircle(6, 2, 1), { parent = "hero", sensor = true })
    assert.equal("door", hero:getWall())
    world:teleport("hero", 800, -500)
    assert.is_falsy(hero:isOnFloor() or hero:getFloor() or hero:getWall())
    isAt(world, "hat", 806, -498)
    check.near({ 0, -19.75, 0, 15 }, { rider:move(0, 15, DT) })
  end)

  it("carries nobody on a child, and a later update carries again", function()
    world:add("ship", graze.newPoint(0, 50))
    world:add("deck", box(-50, 20, 100, 4), { parent = "ship" })
    local hero = stand("hero", 0, 0)
    world:teleport("ship", 10, 50)
    assert.equal(0, hero:move(0, 15, DT))
    world:update("ship", 13, 50)
    assert.equal(3, hero:move(0, 15, DT))
  end)

  it("strikes nothing, so what it lands on takes the shortest way out", function()
    for call, x in pairs({ update = 30, teleport = -2 }) do
      world:clear()
      world:add("body", box(0, 0, 10, 10))
      world:add("wall", box(-90, -50, 22, 99))
      world:move("body", 0, 0)
      world[call](world, "wall", 8, -50)
      assert.equal(x, (world:move("body", 0, 0)))
    end
  end)

  it("does not crush a character that has room beside it", function()
    world:add("floor", box(-99, 20, 198, 9))
    world:add("block", box(0, -99, 40, 10))
    local hero = stand("hero", 5, 0)
    world:teleport("block", 0, -8)
    assert.equal(-12, hero:move(0, 15, DT))
    assert.is_false(hero:isCrushed())
  end)
end)

describe("a floor that gets a new shape", function()
  it("carries on, whatever the new anchor and the order of the calls", function()
    world:add("lift", box(0, 20, 100, 8))
    local hero = stand("hero", 40, 0)
    local function reshape(frame)
      local shape = world:getShape("lift")
      shape:setAnchor(frame % 7, 3 * (frame % 2))
      world:setShape("lift", shape)
    end
    for frame = 1, 30 do
      if frame % 3 > 0 then reshape(frame) end
      local x, y = world:getPosition("lift")
      world:update("lift", x + 2, y - 1)
      if frame % 3 < 2 then reshape(frame + 1) end
      hero:move(0, 15, DT)
      isAt(world, "hero", 40 + 2 * frame, -frame)
    end
  end)

  it("has still struck what it was moved into", function()
    world:add("body", box(0, 0, 10, 10))
    world:add("wall", box(-90, -50, 22, 99))
    world:move("body", 0, 0)
    world:update("wall", 8, -50)
    world:setShape("wall", graze.newPolygon(30, 49, 8, 49, 8, -50, 30, -50))
    assert.equal(30, (world:move("body", 0, 0)))
  end)
end)

describe("a surfaceVelocity", function()
  it("carries by its part along the surface, and counts in the floor's velocity", function()
    world:add(
      "belt",
      graze.newTriangle(-400, 320, 400, -280, 400, 320),
      { surfaceVelocity = { 100, 0 } }
    )
    local hero = stand("hero", -12, 0)
    for _ = 1, 60 do
      hero:move(0, 15, DT)
    end
    -- The slope runs along 0.8, -0.6.
    isAt(world, "hero", -12 + 64, -48)
    check.near({ 64, -48 }, { hero:getFloorVelocity() }, 1e-9)
  end)

  it("adds to the item's own motion, stops at its walls, and goes with false", function()
    world:add("belt", graze.newPolygon(-50, 20, 30, 20, 30, -9, 40, -9, 40, 30, -50, 30))
    world:setOptions("belt", { surfaceVelocity = { x = 120, y = 0 } })
    assert.same({ 120, 0 }, world:getOptions("belt").surfaceVelocity)
    local hero = stand("hero", 0, 0)
    world:update("belt", -49, 20)
    assert.equal(3, hero:move(0, 15, DT))
    assert.equal(19, hero:move(0, 15, 1))
    world:setOptions("belt", { layer = "old" })
    assert.is_table(world:getOptions("belt").surfaceVelocity)
    world:setOptions("belt", { surfaceVelocity = false })
    assert.is_nil(world:getOptions("belt").surfaceVelocity)
    check.raises("surfaceVelocity", world.setOptions, world, "belt", { surfaceVelocity = 5 })
  end)

  it("acts only while the belt is under more of a character", function()
    for x = -40, -4, 4 do
      world:add(x, box(x, 20, 4, 4), { surfaceVelocity = { 60, 0 } })
    end
    world:add("floor", box(0, 20, 99, 4))
    local hero = stand("hero", -30.5, 0)
    for _ = 1, 60 do
      hero:move(0, 15, DT)
    end
    isAt(world, "hero", -5.5, 0)
  end)
end)

describe("a character", function()
  before_each(function() world:add("floor", box(-999, 20, 1998, 9)) end)

  it("stops under a roof with its rider, even if its filter leaves that out", function()
    world:add("roof", box(-99, -25, 198, 2))
    world:setOptions("floor", { layer = "solid" })
    local hero, rider = stand("hero", 0, 0, { filter = "solid" }), stand("rider", 0, -20)
    hero:move(0, -600, DT)
    rider:move(0, 15, DT)
    isAt(world, "hero", 0, -3)
    assert.is_false(rider:isCrushed())
  end)

  it("is carried by the layers that it was last given", function()
    local carrier, rider = stand("carrier", 0, 0), stand("rider", 0, -20)
    world:add("beam", box(20, -30, 4, 20), { layer = "beam" })
    rider:setOptions({ filter = "default" })
    carrier:move(30, 15, 1)
    isAt(world, "rider", 30, -20)
  end)

  it("keeps to a slope that it is shoved down", function()
    world:clear()
    world:add("slope", graze.newPolygon(-99, 20, 0, 20, 400, 220, -99, 220))
    local crate = stand("crate", -12, 0)
    world:setOptions("crate", { layer = "crate" })
    world:add("plow", box(-14, -50, 2, 300), { sensor = true })
    for x = -10, 100, 5 do
      world:push("plow", x, -50, 0, "crate")
      isAt(world, "crate", x + 2, math.max(x + 2, 0) / 2)
      crate:move(0, 15, DT)
      assert.is_true(crate:isOnFloor())
    end
  end)

  it("names the ceiling that it hit or touches, and a door between a roof and tiles", function()
    world:add("block", box(0, -10, 16, 5))
    local hero = stand("hero", 0, 0)
    assert.is_nil(hero:getCeiling())
    hero:move(40, -40, 1)
    assert.same({ "block", 0, 1 }, { hero:getCeiling() })
    for x = 100, 132, 16 do
      world:add(x, box(x, 0, 16, 4))
    end
    world:add("roof", box(100, -30, 32, 10))
    world:add("door", box(132, -20, 5, 20))
    world:teleport("hero", 104, -20)
    hero:move(0, 15, DT)
    hero:move(60, 15, 1)
    assert.same({ "door", "roof" }, { hero:getWall(), (hero:getCeiling()) })
  end)

  it("names the ceiling that is over more of it", function()
    world:add("left", box(0, -40, 16, 16))
    world:add("right", box(16, -40, 16, 16))
    local hero = world:newCharacter(world:add("hero", box(0, -20, 12, 20)))
    for x, block in pairs({ [5] = "left", [9] = "left", [11] = "right", [15] = "right" }) do
      world:teleport("hero", x, -20)
      hero:move(0, -10, 1)
      assert.same({ block, 0, 1 }, { hero:getCeiling() })
    end
  end)

  it("gives its options back, without those that were never set", function()
    local hero, filter = stand("hero", 0, 0, { stepHeight = 3 }), { "default" }
    local options = {
      up = { 0, -1 },
      maxSlope = math.rad(50),
      stepHeight = 3,
      cornerCorrection = 0,
      launch = false,
    }
    assert.same(options, hero:getOptions())
    options.maxSlope, options.snapDistance, options.filter = 0.7, 2, filter
    hero:setOptions(options)
    assert.same(options, hero:getOptions())
    assert.same(options, graze.deserialize(world:serialize()):getCharacter("hero"):getOptions())
    hero:setOptions({ snapDistance = false })
    assert.is_nil(hero:getOptions().snapDistance)
  end)
end)
