local check = require "spec.support.check"
local dynamics = require "spec.support.dynamics"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local box, circle, play, isAt = graze.newRectangle, graze.newCircle, dynamics.play, scenes.isAt

local function withCrate(floor, options)
  local world = dynamics.withFloor(floor)
  world:add("crate", box(0, -16, 16, 16), options or { body = true, friction = 0.6 })
  return world
end

describe("a body", function()
  it("lands on whole coordinates", function()
    local world = withCrate()
    world:teleport("crate", 3, -200)
    play(world, 2)
    check.near({ 3, -16 }, { world:getPosition("crate") }, 0)
  end)

  it("drops into a gap as wide as itself", function()
    for _, dt in ipairs(dynamics.STEPS) do
      local world = withCrate()
      scenes.addTiles(world, 16, -32, -64, 32, 64)
      scenes.addTiles(world, 16, 16, -64, 32, 64)
      world:teleport("crate", 0, -100)
      play(world, 1, dt)
      isAt(world, "crate", 0, -16)
    end
  end)

  it("rides a lift that speeds up, sideways and down", function()
    for _, dt in ipairs(dynamics.STEPS) do
      local world, x, y = withCrate(), 0, 0
      play(world, 1, dt)
      play(world, 7, dt, function(time)
        x, y = 40 * (1 - math.cos(2 * time)), 60 * (math.cos(2 * time) - 1)
        world:update("floor", x - 5000, y)
      end)
      check.near({ x, y - 16 }, { world:getPosition("crate") }, 0.5)
      check.near({ y - 16 }, { (select(2, world:getPosition("crate"))) }, 1e-6)
    end
  end)

  it("stays when its floor is teleported", function()
    local world = withCrate()
    play(world, 1)
    world:teleport("floor", -4000, 0)
    play(world, 1)
    isAt(world, "crate", 0, -16)
  end)

  it("is carried round by a wheel", function()
    local world = graze.newWorld()
    world:setGravity(0, 900)
    world:add("wheel", circle(0, 0, 200))
    world:add("ball", circle(0, -205, 5), { body = true, friction = 1 })
    play(world, 2, nil, function(time) world:update("wheel", 0, 0, time / 5) end)
    -- It does not turn, so its centre has the rim's speed of 40, after slipping v^2 / 2g to gain that.
    local angle = (2 * 40 - 40 ^ 2 / 1800) / 205
    check.near(
      { 205 * math.sin(angle), -205 * math.cos(angle) },
      { world:getPosition("ball") },
      0.5
    )
  end)

  it("keeps its place on a plank that tilts", function()
    local world = graze.newWorld()
    world:setGravity(0, 900)
    world:add("plank", box(0, 0, 200, 8))
    world:add("ball", circle(100, -5, 5), { body = true, friction = 1 })
    play(world, 2, nil, function(time) world:update("plank", 0, 0, -time / 5) end)
    local cos, sin = math.cos(0.4), math.sin(0.4)
    check.near({ 100 * cos - 5 * sin, -100 * sin - 5 * cos }, { world:getPosition("ball") }, 2.5)
  end)

  it("takes a belt's speed by friction, even from sleep", function()
    local world = withCrate()
    play(world, 1)
    world:setOptions("floor", { surfaceVelocity = { 90, 30 } })
    play(world, 0.1)
    check.near({ 54, 0 }, { world:getVelocity("crate") }, 0.5)
    play(world, 1)
    check.near({ 90, 0 }, { world:getVelocity("crate") }, 1e-6)
  end)

  it("goes up through a one-way floor, and lands on it", function()
    local world = withCrate()
    world:add("ledge", box(-50, -60, 100, 4), { oneWay = true })
    world:setVelocity("crate", 0, -400)
    play(world, 2)
    isAt(world, "crate", 0, -76)
  end)

  it("passes through sensors, which see it", function()
    local world, seen = withCrate(), {}
    world:add("zone", box(-50, -90, 100, 20), { sensor = true, layer = "zone" })
    world:teleport("crate", 0, -150)
    local watcher = world:newWatcher("zone", "default")
    local function see(_, item) seen[#seen + 1] = item end
    play(world, 1, nil, function() watcher:poll(see, see) end)
    assert.same({ "crate", "crate" }, seen)
    isAt(world, "crate", 0, -16)
  end)

  it("is a level floor for a character, though stacks sink by different amounts", function()
    for _, response in ipairs({ "slide", "push" }) do
      local world = graze.newWorld()
      world:setGravity(0, 1200)
      world:add("floor", box(0, 0, 800, 20))
      world:add("ledge", box(240, -90, 99, 90))
      for i = 0, 23 do
        local body = { mass = 1 + i % 5 }
        world:add(
          i,
          box(30 * math.floor(i / 3), -30 - 30 * (i % 3), 30, 30),
          { body = body, friction = 0.6 }
        )
      end
      play(world, 120)
      local hero = world:newCharacter(world:add("hero", box(0, -120, 20, 30)), {
        filter = function(_, other) return tonumber(other) and response or "slide" end,
      })
      hero:move(0, 60, 1 / 60)
      for _ = 1, 100 do
        world:step(1 / 60)
        hero:move(180, 20, 1 / 60)
      end
      check.near({ 300, -120 }, { world:getPosition("hero") }, 1e-3)
      assert.near(210, world:getPosition(23), 0.01)
    end
  end)

  it("is pushed aside by a character that wades, and holds up one that does not", function()
    local world = withCrate(nil, { body = true, layer = "crate", friction = 0.6 })
    local wader =
      world:newCharacter(world:add("wader", box(-40, -30, 12, 30)), { filter = "default" })
    local rider = world:newCharacter(world:add("rider", box(2, -60, 12, 20)))
    play(world, 0.5, nil, function() rider:move(0, 100, dynamics.DT) end)
    assert.equal("crate", (rider:getFloor()))
    play(world, 2, nil, function()
      wader:move(60, 100, dynamics.DT)
      rider:move(0, 100, dynamics.DT)
    end)
    check.near({ 92, -16 }, { world:getPosition("crate") }, 0.1)
    assert.equal("crate", (rider:getFloor()))
  end)

  it("that a piston crushes stays on its side of a thin wall, and is calm afterward", function()
    for _, shape in ipairs({ box(0, -16, 16, 16), circle(8, -8, 8) }) do
      local world = withCrate()
      world:setShape("crate", shape)
      world:add("wall", graze.newSegment(40, -100, 40, 0))
      world:add("piston", box(-110, -50, 100, 50))
      play(world, 3, nil, function(time)
        world:update("piston", -110 + 48 * math.min(time, 1, 3 - time), -50)
        assert.is_true(select(3, world:getBounds("crate")) <= 40 + 1e-9)
      end)
      check.near({ 24, -16, 40, 0 }, { world:getBounds("crate") }, 0.5)
    end
  end)

  it("that is born inside a wall comes out, with no speed", function()
    local world = withCrate()
    world:teleport("crate", 0, -10)
    play(world, dynamics.DT)
    isAt(world, "crate", 0, -16)
    assert.is_true(select(2, world:getVelocity("crate")) >= 0)
  end)

  it("is struck by a bat at the bat's speed", function()
    local world = graze.newWorld()
    world:add("bat", box(-60, -20, 4, 40))
    world:add("ball", circle(0, 0, 4), { body = { impacts = true }, restitution = 1 })
    play(world, 0.5)
    local impacts = play(
      world,
      0.5,
      nil,
      function(time) world:update("bat", 300 * time - 60, -20) end
    )
    check.near({ 600, 0 }, { world:getVelocity("ball") }, 1e-6)
    check.near({ 1, "bat", 300 }, { #impacts, impacts[1].other, impacts[1].speed }, 1e-6)
  end)
end)
