local check = require "spec.support.check"
local dynamics = require "spec.support.dynamics"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local box, circle, play, DT = graze.newRectangle, graze.newCircle, dynamics.play, dynamics.DT

local function withBall(body, options)
  local world = graze.newWorld()
  options = options or {}
  options.body = body or true
  world:add("ball", circle(0, 0, 5), options)
  return world
end

describe("a bounce", function()
  it("sends a cut ball along the line of centres, wherever in a step they meet", function()
    for phase = 0, 49 do
      local world = withBall(true, { restitution = 1 })
      world:add("cue", circle(-50 - phase / 10, -5, 5), { body = true })
      world:setVelocity("cue", 300, 0)
      play(world, 0.5)
      check.near({ 225, 75 * math.sqrt(3) }, { world:getVelocity("ball") }, 1e-3)
    end
  end)

  it("off the end of a moving paddle is always listed, and loses no speed", function()
    for x = -30, 30, 0.5 do
      local world = withBall({ impacts = true }, { restitution = 1 })
      world:teleport("ball", x, -100)
      world:setVelocity("ball", 0, 600)
      world:add("paddle", box(-150, 0, 100, 12))
      local hits = play(world, 0.3, DT, function(t) world:update("paddle", 300 * t - 150, 0) end)
      local vx, vy = world:getVelocity("ball")
      assert.equal(vx ~= 0 or vy ~= 600, #hits > 0)
      check.near({ 300 ^ 2 + 600 ^ 2 }, { (vx - 300) ^ 2 + vy ^ 2 }, 1e-3)
    end
  end)
end)

describe("a body", function()
  it("falls by gravity times its scale", function()
    local world = withBall({ gravityScale = -0.5 })
    assert.same({ 0, 0 }, { world:getGravity() })
    world:setGravity(20, 100)
    play(world, 2)
    check.near({ -20, -100 }, { world:getVelocity("ball") }, 1e-9)
    check.near({ -20, -100 }, { world:getPosition("ball") }, 0.2)
  end)

  it("is damped as in love.physics, and then stops", function()
    local world = withBall({ damping = 3 })
    world:setVelocity("ball", 100, 0)
    play(world, 1)
    check.near({ 100 / (1 + 3 * DT) ^ 60, 0 }, { world:getVelocity("ball") }, 1e-9)
    play(world, 4)
    assert.same({ 0, 0 }, { world:getVelocity("ball") })
  end)

  it("takes an impulse by its mass, up to its top speed", function()
    local world = withBall({ mass = 4, maxSpeed = 50 })
    world:applyImpulse("ball", 40, -80)
    assert.same({ 10, -20 }, { world:getVelocity("ball") })
    world:applyImpulse("ball", 200, 400)
    check.near({ 30, 40 }, { world:getVelocity("ball") })
  end)

  it("keeps its velocity when it is put somewhere, or changed", function()
    local world = withBall()
    world:setVelocity("ball", 60, 0)
    world:update("ball", 1, 1)
    world:teleport("ball", 2, 2)
    world:move("ball", 3, 3)
    world:push("ball", 4, 4)
    world:setShape("ball", box(5, 5, 1, 1))
    world:setOptions("ball", { body = { mass = 2 } })
    world:step(DT)
    scenes.isAt(world, "ball", 6, 5)
  end)

  it("gives its options back, and can cease to be one", function()
    local world = withBall({ mass = 3, filter = { "a" } }, { friction = 0.5 })
    world:setOptions("ball", { body = { maxSpeed = 9 } })
    local body =
      { mass = 3, gravityScale = 1, damping = 0, maxSpeed = 9, impacts = false, filter = { "a" } }
    assert.same(
      { layer = "default", sensor = false, oneWay = false, friction = 0.5, body = body },
      world:getOptions("ball")
    )
    world:setVelocity("ball", 5, 0)
    world:setOptions("ball", { body = false, friction = false })
    play(world, 1)
    scenes.isAt(world, "ball", 0, 0)
    assert.same({ layer = "default", sensor = false, oneWay = false }, world:getOptions("ball"))
  end)

  it("takes what is attached to it along", function()
    local world = withBall()
    world:add("gun", box(0, 0, 20, 2), { parent = "ball" })
    world:setVelocity("ball", 60, 0)
    play(world, 1)
    scenes.isAt(world, "gun", 60, 0)
  end)

  it("lists a hit once, and not lying or sliding", function()
    local world = dynamics.withFloor()
    world:add("ball", circle(0, -55, 5), { body = { impacts = true } })
    world:setVelocity("ball", 30, 0)
    local impacts = play(world, 3)
    local hit = impacts[1]
    check.near(
      { 1, "ball", "floor", 10, 0, 0, -1 },
      { #impacts, hit.item, hit.other, hit.x, hit.y, hit.nx, hit.ny },
      0.1
    )
    check.near({ 300 }, { hit.speed }, 1)
  end)
end)

describe("two bodies", function()
  local function collide(first, second, speed)
    local world = withBall(first.body, first)
    second.body = second.body or true
    world:add("other", circle(50, 0, 5), second)
    world:setVelocity("ball", speed or 100, 0)
    local impacts = play(world, 1)
    return { world:getVelocity("ball"), (world:getVelocity("other")) }, impacts
  end

  it("share momentum by their masses and the greater restitution", function()
    check.near({ 25, 25 }, collide({}, { body = { mass = 3 } }), 0.1)
    check.near(
      { -50, 50 },
      collide({ restitution = 0.2 }, { body = { mass = 3 }, restitution = 1 }),
      1e-6
    )
    check.near({ 0, 1e5 }, collide({ restitution = 1 }, {}, 1e5), 1e-6)
  end)

  it("meet only if each names the other, and neither is a sensor", function()
    check.near({ 100, 0 }, (collide({ body = { filter = "wall" } }, {})))
    check.near({ 100, 0 }, (collide({}, { body = { filter = { "wall" } } })))
    check.near({ 100, 0 }, (collide({ sensor = true }, {})))
    check.near({ 50, 50 }, collide({ body = { filter = "orc" } }, { layer = "orc" }), 0.1)
  end)

  it("each list their hit if they ask to", function()
    local _, impacts = collide({ body = { impacts = true } }, { body = { impacts = true } })
    assert.equal(2, #impacts)
    for _, hit in ipairs(impacts) do
      check.near(
        { 45, 0, hit.item == "ball" and -1 or 1, 100 },
        { hit.x, hit.y, hit.nx, hit.speed },
        1e-6
      )
    end
  end)

  it("rub by the geometric mean of their frictions, or the only one", function()
    for _, case in ipairs({ { 0.9, 0.1, 0.3 }, { false, 0.4, 0.4 }, { false, false, 0 } }) do
      local world = dynamics.withFloor({ friction = case[1] })
      world:add("crate", box(0, -8, 8, 8), { body = true, friction = case[2] })
      world:setVelocity("crate", 500, 0)
      play(world, 1)
      check.near({ 500 - 900 * case[3], 0 }, { world:getVelocity("crate") }, 0.5)
    end
  end)
end)

describe("many bodies", function()
  it("that are born on one spot ease apart", function()
    for _, shape in ipairs({ circle(0, 0, 8), box(0, 0, 16, 16) }) do
      local world = graze.newWorld()
      for i = 1, 50 do
        world:add(i, shape, { body = true })
      end
      play(world, 4, nil, function()
        for i = 1, 50 do
          check.that(
            dynamics.speedOf(world, i) < 16,
            "an easy speed",
            i,
            dynamics.speedOf(world, i)
          )
        end
      end)
      for i = 1, 50 do
        for _, contact in ipairs((world:contacts(i))) do
          assert.is_true(contact.depth < 0.5)
        end
      end
    end
  end)

  it("stand in a tower of twenty, and wake when one is taken out", function()
    local world = dynamics.withFloor()
    for i = 1, 20 do
      world:add(i, box(0, -16 * i, 16, 16), { body = true, friction = 0.5 })
    end
    play(world, 4)
    check.near({ 0, -320 }, { world:getPosition(20) }, 1)
    assert.same({ 0, 0 }, { world:getVelocity(20) })
    world:remove(3)
    play(world, 4)
    check.near({ 0, -304 }, { world:getPosition(20) }, 1)
  end)

  it("all get through a door", function()
    local world = graze.newWorld()
    world:add("above", box(0, -1000, 16, 970))
    world:add("below", box(0, 30, 16, 970))
    for i = 1, 200 do
      local ball = circle(-30 - 30 * math.floor(i / 15), i % 15 * 30 - 210, i % 5 == 0 and 14 or 6)
      world:add(i, ball, { body = { maxSpeed = 60 } })
    end
    play(world, 35, nil, function()
      for i = 1, 200 do
        local x, y = world:getPosition(i)
        local dx, dy = x < 16 and 30 - x or 1, x < 16 and -y or 0
        world:setVelocity(i, 1000 * dx, 1000 * dy)
      end
    end)
    for i = 1, 200 do
      assert.is_true(world:getPosition(i) > 16)
    end
  end)

  it("on one spot are refused past the limit of contacts", function()
    local world, ball = graze.newWorld(), circle(0, 0, 1)
    for i = 1, 20000 do
      world:add(i, ball, { body = true })
    end
    local sum = world:checksum()
    check.raises("too many bodies on one spot", world.step, world, DT)
    assert.equal(sum, world:checksum())
  end)
end)

describe("a step", function()
  local function newPile()
    local world = dynamics.withFloor()
    for i = 1, 12 do
      local shape = i % 3 == 0 and scenes.cup:scaled(0.3) or circle(0, 0, 5)
      shape:setPosition(i % 2, -11 * i)
      world:add(i, shape, { body = { impacts = true }, restitution = 0.3, friction = 0.5 })
    end
    return world
  end

  it("of no time changes nothing", function()
    local world = newPile()
    local sum = world:checksum()
    assert.same({ {}, 0 }, { world:step(0) })
    assert.equal(sum, world:checksum())
  end)

  it("refuses what is wrong, by name", function()
    local world = withBall()
    world:add("wall", box(50, 0, 1, 1))
    world:newCharacter(world:add("hero", box(90, 0, 1, 1)))
    local sum = world:checksum()
    for text, options in pairs({
      mass = { body = { mass = 0 } },
      damping = { body = { damping = -1 } },
      maxSpeed = { body = { maxSpeed = "fast" } },
      weight = { body = { weight = 1 } },
      filter = { body = { filter = print } },
      friction = { friction = -1 },
      restitution = { restitution = 0 / 0 },
      ["body must be"] = { body = 1 },
      parent = { parent = "wall" },
    }) do
      check.raises(text, world.setOptions, world, "ball", options)
    end
    check.raises("character", world.setOptions, world, "hero", { body = true })
    check.raises("character", world.newCharacter, world, "ball")
    check.raises(
      "cannot be a body",
      world.add,
      world,
      "sky",
      graze.newLine(0, 0, 1, 1),
      { body = true }
    )
    check.raises("cannot be a body", world.setShape, world, "ball", graze.newLine(0, 0, 1, 1))
    check.raises("not a body", world.setVelocity, world, "wall", 1, 1)
    check.raises("dt is negative", world.step, world, -1)
    assert.equal(sum, world:checksum())
  end)

  it("that runs out of memory leaves the world as it was", function()
    local world, twin, failures = newPile(), newPile(), 0
    for _ = 1, 20 do
      failures = failures
        + check.survivesNoMemory(
          function() world:step(1 / 30) end,
          function() assert.equal(twin:checksum(), world:checksum()) end
        )
      twin:step(1 / 30)
    end
    assert.is_true(failures > 20)
  end)

  it("makes no garbage", function()
    local world, out = newPile(), {}
    check.noGarbage(function()
      world:setVelocity(12, 0, select(2, world:getVelocity(12)))
      world:applyImpulse(12, 0, 100)
      world:step(DT, out)
    end)
  end)
end)
