local bodies = require "spec.support.bodies"
local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local scenes = require "spec.support.scenes"

local box = graze.newRectangle
local BODIES, MARGIN, placed = bodies.BODIES, bodies.MARGIN, bodies.placed
local isAt = scenes.isAt
local DT = 1 / 60

describe("with any body,", function()
  it("a character climbs stairs at any speed, and a step of no time changes nothing", function()
    local random = newRandom(5)
    for run = 1, check.cases(100, 3000) do
      local world, kind = graze.newWorld(), random:whole(1, #BODIES)
      local rise, tread = random:pick({ 4, random:real(1, 4) }), random:real(4, 20)
      world:add("ground", box(-99, 0, 9999, 9))
      for i = 1, 10 do
        world:add(i, box(tread * i, -rise * i, 9999, rise))
      end
      world:add("body", placed(BODIES[kind](0), -20, -9))
      local hero = world:newCharacter("body", { stepHeight = 4 })
      local speed, dt =
        random:pick({ 60, 180, 900, 5000 }), random:pick({ 1 / 20, 1 / 60, 1 / 144 })
      hero:move(0, 600, 1)
      for _ = 1, math.ceil(2 * (10 * (tread + rise) + 40) / speed / dt) do
        local x, y = hero:move(speed, 15, dt)
        check.near({ x, y, 7, -350 }, { hero:move(7, -350, 0) }, 0)
        check.that(hero:isOnFloor(), "keeping its feet", run, kind, speed, dt)
      end
      local feet = select(4, world:getBounds("body"))
      check.that(math.abs(feet + 10 * rise) < MARGIN, "the top", run, kind, speed, dt, feet)
    end
  end)

  it("a character that changes shape keeps its floor", function()
    local random = newRandom(6)
    for run = 1, check.cases(40, 1000) do
      local world, dx, dy = graze.newWorld(), random:real(-3, 3), random:real(-3, 3)
      world:add("lift", box(-50, 0, 100, 4), { oneWay = random:unit() < 0.5 })
      local function standing(x, y)
        local shape = BODIES[random:whole(1, #BODIES)](0)
        return placed(shape, x, y - select(4, shape:getBounds()))
      end
      local hero = world:newCharacter(world:add("body", standing(0, 0)))
      hero:move(0, 15, 1 / 60)
      for frame = 1, 60 do
        local early = random:unit() < 0.5
        local function change() world:setShape("body", standing(dx * (frame - 1), dy * (frame - 1))) end
        if early then change() end
        world:update("lift", dx * frame - 50, dy * frame)
        if not early then change() end
        local x = hero:move(0, 15, 1 / 60)
        check.that(
          hero:isOnFloor()
            and math.abs(x - dx * frame)
                + math.abs(select(4, world:getBounds("body")) - dy * frame)
              < MARGIN,
          "riding",
          run,
          frame
        )
      end
    end
  end)
end)

describe("a character", function()
  local world, hero
  before_each(function()
    world = graze.newWorld()
    world:add("ground", box(-99, 10, 198, 10))
    hero = world:newCharacter(world:add("hero", box(0, 0, 10, 10)))
  end)

  it("turns with a platform", function()
    hero:move(0, 0, DT)
    local seesaw = world:getShape("ground")
    seesaw:setAnchor(-45, 10)
    world:setShape("ground", seesaw)
    hero:move(0, 0, DT)
    for frame = 1, 50 do
      world:update("ground", -45, 10, frame / 100)
      hero:move(0, 10, DT)
      assert.is_true(hero:isOnFloor())
    end
    check.near({ -45 + 50 * math.cos(0.5) }, { (world:getPosition("hero")) }, 6)
  end)

  it("digs itself out when it is put inside something", function()
    world:add("other", box(-99, 20, 198, 99))
    world:update("hero", 0, 16)
    assert.same({ 0, 0, 0, 0 }, { hero:move(0, 10, DT) })
    assert.is_false(hero:isCrushed())
  end)

  it("that is thin is not crushed by merely meeting an ellipse", function()
    world:setShape("hero", graze.newSegment(0, 9, 0, 0))
    world:add("rock", graze.newEllipse(30, 10, 10, 5))
    for _ = 1, 30 do
      hero:move(120, 15, DT)
      assert.is_false(hero:isCrushed())
    end
  end)

  it("forgets a floor that is removed", function()
    hero:move(0, 0, DT)
    world:remove("ground")
    world:add("far", box(500, 500, 1, 1))
    assert.is_nil(hero:getFloor())
    assert.same({ 0, 1, 0, 60 }, { hero:move(0, 60, DT) })
  end)

  it("refuses bad input, and does not move", function()
    check.raises("dt is negative", hero.move, hero, 1, 1, -1)
    check.raises("NaN", hero.move, hero, 1, 0 / 0, 1)
    check.raises("larger than 1e30", hero.move, hero, 1e30, 0, 9)
    check.raises("character expected", hero.move, world, 1, 1, 1)
    check.raises("unknown option 'slope'", world.newCharacter, world, "hero", { slope = 1 })
    check.raises("maxSlope is in radians", world.newCharacter, world, "hero", { maxSlope = 45 })
    check.raises(
      "stepHeight: number is negative",
      world.newCharacter,
      world,
      "hero",
      { stepHeight = -1 }
    )
    assert.same({ 0, 0 }, { world:getPosition("hero") })
    world:remove("hero")
    check.raises("no longer in the world", hero.move, hero, 1, 1, 1)
  end)
end)

local world
before_each(function() world = graze.newWorld() end)

describe("a character", function()
  local hero
  local function add(name, x, y, options)
    local character = world:newCharacter(world:add(name, box(x, y, 12, 20)), options)
    character:move(0, 15, DT)
    return character
  end
  before_each(function()
    world:add("floor", box(-999, 20, 1099, 9))
    hero = add("hero", 0, 0)
  end)

  it("knows a wall that it touches without pressing, and no seam", function()
    world:add("tile", box(12, 20, 9, 9))
    hero:move(0, 15, DT)
    assert.is_nil(hero:getWall())
    world:add("wall", box(-5, -99, 5, 119))
    hero:move(0, 15, DT)
    assert.same({ false, "wall", 1, 0 }, { hero:isOnWall(), hero:getWall() })
  end)

  it("names its crusher, and can walk out from under it", function()
    world:add("press", box(-20, -10, 40, 10))
    world:update("press", -20, 5)
    hero:move(0, 15, DT)
    assert.equal("press", hero:getCrusher())
    hero:move(60, 15, 1)
    hero:move(0, 15, DT)
    isAt(world, "hero", 60, 0)
    assert.is_nil(hero:getCrusher())
  end)

  it("merges new options, and refuses bad ones whole", function()
    world:add("step", box(20, 17, 50, 3))
    hero:setOptions({ stepHeight = 4 })
    hero:setOptions({ launch = false })
    check.raises("launch must be", hero.setOptions, hero, { stepHeight = 0, launch = 1 })
    hero:move(30, 15, 1)
    isAt(world, "hero", 30, -3)
    assert.equal(hero, world:getCharacter("hero"))
  end)

  it("is nudged round a corner that it jumps into, up to cornerCorrection", function()
    hero:setOptions({ cornerCorrection = 3 })
    for _, case in ipairs({ { 9, -3, -20 }, { 8.5, 0, -10 } }) do
      world:add("ledge", box(case[1], -20, 50, 10))
      world:update("hero", 0, 0)
      hero:move(0, -20, 1)
      isAt(world, "hero", case[2], case[3])
      world:remove("ledge")
    end
  end)

  it("is nudged from under a corner that comes down on it", function()
    hero:setOptions({ cornerCorrection = 3 })
    world:add("press", box(10, -11, 50, 10))
    world:update("press", 10, -6)
    hero:move(0, 15, DT)
    isAt(world, "hero", -2, 0)
    assert.is_false(hero:isCrushed())
  end)

  it("keeps its velocity off the end of a ramp, with launch", function()
    world:add("ramp", graze.newTriangle(20, 20, 60, 20, 60, -10))
    hero:setOptions({ launch = true })
    local vx, vy, _
    repeat
      _, _, vx, vy = hero:move(300, 15, DT)
    until not hero:isOnFloor()
    check.near({ 240, -180 }, { vx, vy }, 1e-9)
  end)
end)
