local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local box, circle = graze.newRectangle, graze.newCircle
local addCrates, crates, isAt = scenes.addCrates, scenes.crates, scenes.isAt
local DT = 1 / 60

local world
before_each(function() world = graze.newWorld() end)

describe('the response "push"', function()
  before_each(function() world:add("body", box(-10, 0, 10, 10)) end)

  it("shoves as far as there is room, and the mover stops there", function()
    addCrates(world, 2, 5)
    world:add("wall", box(60, -9, 5, 99))
    local x, y, collisions, count = world:move("body", 99, 0, crates)
    assert.same({ 30, 0, 1, "push", 5 }, { x, y, count, collisions[1].type, collisions[1].touch.x })
    isAt(world, 1, 40, 0)
    isAt(world, 2, 50, 0)
  end)

  it("shoves no farther than the mover gets", function()
    world:add(1, box(0, -6, 10, 10))
    world:add(2, box(0, 6, 10, 10))
    world:add("wall", box(15, 10, 5, 99))
    world:move("body", 50, 0, crates)
    isAt(world, "body", -5, 0)
    isAt(world, 1, 5, -6)
    isAt(world, 2, 5, 6)
  end)

  it("shoves a row along a wall that the mover presses on", function()
    world:add("wall", box(-99, 10, 999, 10))
    addCrates(world, 2, 0)
    world:update("body", 0, 0)
    for frame, dy in ipairs({ 0, 0.25, 1, 1.9, 2, 5 }) do
      world:move("body", 2 * frame, dy, crates)
      isAt(world, "body", 2 * frame, 0)
      isAt(world, 2, 20 + 2 * frame, 0)
    end
  end)

  it("lifts a crate over a bump, and little higher", function()
    addCrates(world, 1, 0)
    world:add("bump", graze.newTriangle(20, 10, 28, 6, 36, 10))
    world:setShape("body", box(0, -20, 10, 25))
    world:move("body", 100, -20, crates)
    check.near({ 110, -4 }, { world:getPosition(1) }, 2)
  end)

  it("squeezes a crate out from under a ball, and hardly farther", function()
    world:add("floor", box(-999, 10, 1998, 10))
    addCrates(world, 1, 0)
    for _, past in ipairs({ 1, 0.5, 0.2 }) do
      world:update(1, 10, 0)
      world:setShape("body", circle(10 - past, -math.sqrt(36 - past ^ 2), 6))
      local x, y = world:getPosition("body")
      check.near(
        { x, y + 3 },
        { check.unpack({ world:move("body", x, y + 3, crates) }, 1, 2) },
        1e-9
      )
      check.near({ x + math.sqrt(36 - (y + 3) ^ 2), 0 }, { world:getPosition(1) }, 1)
    end
  end)

  it("takes a row a long way up a ramp in one move", function()
    world:add("ramp", graze.newTriangle(0, 10, 1000, -490, 1000, 10))
    for i = 1, 5 do
      world:add(i, box(10 * i - 10, -5 * i, 10, 10))
    end
    world:move("body", 290, -150, crates)
    isAt(world, "body", 290, -150)
    isAt(world, 5, 340, -175)
  end)

  it("moves nothing in a check", function()
    addCrates(world, 1, 0)
    assert.equal(50, (world:check("body", 50, 0, crates)))
    isAt(world, 1, 10, 0)
  end)

  it("shoves a chain of 256, and stops at a longer one", function()
    addCrates(world, 256, 0)
    assert.equal(5, (world:move("body", 5, 0, crates)))
    isAt(world, 256, 2565, 0)
    world:add(257, box(2575, 0, 10, 10))
    assert.equal(5, (world:move("body", 9, 0, crates)))
    isAt(world, 256, 2565, 0)
  end)

  it("lets a character shove a crate along the floor, and stand on it", function()
    addCrates(world, 1, 0)
    world:add("floor", box(-99, 10, 999, 9))
    local hero = world:newCharacter("body", { filter = crates })
    for _ = 1, 60 do
      hero:move(60, 15, DT)
    end
    isAt(world, 1, 60, 0)
    world:update("body", 60, -30)
    hero:move(0, 99, 1)
    assert.equal(1, (hero:getFloor()))
  end)

  it("changes nothing if the filter fails, or memory runs out", function()
    addCrates(world, 3, 0)
    local function fails(item, other) return item == 2 and error("no way") or crates(item, other) end
    local function isUntouched()
      isAt(world, "body", -10, 0)
      isAt(world, 1, 10, 0)
    end
    check.raises("no way", world.move, world, "body", 50, 0, fails)
    check.raises("no way", world.push, world, "body", 50, 0, 0, fails)
    isUntouched()
    check.survivesNoMemory(function() world:push("body", 50, 0, 0, "crate") end, isUntouched)
    isAt(world, 3, 80, 0)
  end)
end)

describe("a bent chain that is shoved", function()
  it("is never entered", function()
    world = graze.newWorld()
    world:add("floor", box(-200, 0, 400, 10))
    world:add(1, graze.newChain({ 8, -28, 22, -1, 20, -20 }))
    world:add("ball", graze.newCircle(16, -26, 5))
    world:move("ball", 16, -20, crates)
    assert.is_true(graze.newPoint(world:getPosition("ball")):distance(world:getShape(1)) > 5 - 1e-8)
  end)
end)
