local check = require "spec.support.check"
local graze = require "graze"

local box, segment = graze.newRectangle, graze.newSegment
local DT = 1 / 60

local world, hero

-- The hero is 12 by 20 and stands on (0, 0), where its position is. The rest are 1, 2, ...
local function start(options, ...)
  local body = box(-6, -20, 12, 20)
  body:setAnchor(0, 0)
  world = graze.newWorld()
  hero = world:newCharacter(world:add("hero", body), options)
  for i, shape in ipairs({ ... }) do
    world:add(i, shape)
  end
  hero:move(0, 0, DT)
end

-- Gravity is a steady quarter of a pixel a frame.
local function run(frames, vx, each)
  for frame = 1, frames do
    if each then each(frame) end
    hero:move(vx, 15, DT)
  end
end

local function isAt(x, y) check.near({ x, y }, { world:getPosition("hero") }, 1e-7) end
local function ground() return box(-999, 0, 1998, 16) end

local function ramp(degrees)
  return graze.newTriangle(16, 0, 316, 0, 316, -300 * math.tan(math.rad(degrees)))
end

describe("maxSlope", function()
  for _, case in ipairs({ { 20, 20 }, { 70, 70 }, { 50 } }) do
    local limit, options = case[1], { maxSlope = case[2] and math.rad(case[2]) }
    local name = ("of %d degrees%s"):format(limit, case[2] and "" or ", the default,")

    it(name .. " makes a floor of a slope that steep", function()
      start(options, ground(), ramp(limit))
      run(60, 60)
      local cos, sin = math.cos(math.rad(limit)), math.sin(math.rad(limit))
      isAt(10 + 50 * cos, -50 * sin)
      check.near({ 2, -sin, -cos }, { hero:getFloor() }, 1e-9)
    end)

    it(name .. " makes a wall of a steeper one", function()
      start(options, ground(), ramp(limit + 1))
      run(60, 60)
      isAt(10, 0)
      assert.is_true(hero:isOnWall())
    end)
  end
end)

describe("snapDistance", function()
  -- One move of 2 takes the hero off a ledge.
  local function staysDown(options, drop)
    start(options, box(-99, 0, 94, 99), box(-99, drop, 999, 9))
    run(1, 120)
    if hero:isOnFloor() then isAt(2, drop) end
    return hero:isOnFloor()
  end

  it("is how far down it reaches for the ground", function()
    assert.is_true(staysDown({ snapDistance = 10 }, 9.5))
    assert.is_false(staysDown({ snapDistance = 10 }, 10.5))
  end)

  it(
    "of 0 lets it run off the least drop",
    function() assert.is_false(staysDown({ snapDistance = 0 }, 1)) end
  )

  it("is by default what a walkable slope can drop in one move", function()
    local steep = { maxSlope = math.atan(3) }
    assert.same({ true, false }, { staysDown(steep, 5.5), staysDown(steep, 6.5) })
    assert.same({ true, false }, { staysDown(nil, 2), staysDown(nil, 3) })
  end)

  it("holds back no jump, and pulls down no fall", function()
    start({ snapDistance = 50 }, ground())
    hero:move(0, -600, DT)
    run(4, 0)
    isAt(0, -9)
  end)
end)

describe("stepHeight", function()
  it("is 0 by default", function()
    start(nil, ground(), box(16, -0.01, 99, 1))
    run(30, 60)
    isAt(10, 0)
  end)

  it("reaches a slope that begins at the step's edge, with any foot", function()
    local bevelled = graze.newPolygon({ 0, 0, 3, 0, 6, -3, 6, -20, -6, -20, -6, -3, -3, 0 })
    local stacked = graze.newGroup({ box(-6, -10, 12, 10), box(-6, -20, 12, 10) })
    for _, body in ipairs({ box(-6, -20, 12, 20), bevelled, stacked }) do
      for _, rise in ipairs({ 5, 100 }) do
        for step = 4, 5 do
          start(
            { stepHeight = 4 },
            ground(),
            graze.newTriangle(20, -step, 120, -step - rise, 120, -step),
            box(20, -step, 100, step)
          )
          world:setShape("hero", body)
          run(30, 120)
          check.that((world:getBounds("hero") > 20) == (step == 4), "climbs just 4", rise, step)
        end
      end
    end
  end)

  it("is measured from the step's own foot, at the top of a ramp", function()
    for step = 4, 5 do
      start(
        { stepHeight = 4 },
        ground(),
        graze.newTriangle(10, 0, 50, -20, 50, 0),
        box(50, -20 - step, 99, 30)
      )
      world:setShape("hero", graze.newCircle(0, -6, 6))
      run(40, 120)
      assert.equal(step == 4, world:getPosition("hero") > 50)
    end
  end)

  it("does not lift a character that is in the air", function()
    start({ stepHeight = 8 }, box(7, -2, 99, 99))
    run(4, 60)
    isAt(1, 1)
  end)

  it("does not lift a character that is pushed", function()
    start({ stepHeight = 8 }, ground(), box(16, -2, 99, 2), box(-26, -40, 20, 37))
    run(12, 0, function(frame) world:update(3, frame - 26, -40) end)
    isAt(10, 0)
    assert.is_true(hero:isCrushed())
  end)
end)

describe("a character's filter", function()
  it("may name layers", function()
    start({ filter = { "default", "wall" } }, ground())
    world:add("bush", box(10, -50, 5, 50), { layer = "plant" })
    world:add("wall", box(36, -50, 5, 50), { layer = "wall" })
    run(60, 60)
    isAt(30, 0)
  end)

  it('blocks with every response but "cross" and nil', function()
    for _, case in ipairs({
      { 10, "slide" },
      { 10, "touch" },
      { 10, "bounce" },
      { 10, true },
      { 60, "cross" },
      { 60, nil },
    }) do
      local function filter(item, other) return item == "hero" and other == 1 or case[2] end
      start({ filter = filter }, ground(), box(16, -50, 5, 50))
      hero:move(60, 15, 1)
      isAt(case[1], 0)
    end
  end)

  it("by default crosses sensors, and lists them for that move only", function()
    start(nil, ground())
    world:add("coin", graze.newCircle(30, -10, 2), { sensor = true })
    local function typeOfCoin()
      for _, collision in ipairs((hero:getCollisions())) do
        if collision.other == "coin" then return collision.type end
      end
    end
    hero:move(60, 15, 1)
    assert.equal("cross", typeOfCoin())
    hero:move(60, 15, 1)
    assert.is_nil(typeOfCoin())
    isAt(120, 0)
  end)
end)

describe("a character", function()
  it("takes `up` of any length", function()
    start({ up = { -7, 0 } }, box(16, -99, 9, 198))
    assert.same({ 10, 0, 0, 0 }, { hero:move(60, 0, 1) })
    assert.same({ 1, -1, 0 }, { hero:getFloor() })
  end)

  it("stands in a wedge of two steep slopes, and can jump out", function()
    start(nil, segment(-50, -50, 0, 50), segment(50, -50, 0, 50))
    for _ = 1, 30 do
      hero:move(0, 300, DT)
    end
    isAt(0, 38)
    assert.is_true(hero:isOnFloor())
    hero:move(0, -600, DT)
    isAt(0, 28)
  end)

  it("is pushed up a ramp, not crushed against it", function()
    start(nil, ground(), ramp(45), box(-26, -200, 20, 200))
    run(10, 0, function(frame)
      assert.is_false(hero:isCrushed())
      world:update(3, 5 * frame - 26, -200)
    end)
    isAt(50, -40)
    assert.is_false(hero:isCrushed())
  end)

  it("is let go, not crushed, by a one-way lift that takes it to a roof", function()
    start(nil, box(-99, -50, 198, 20))
    world:add("lift", box(-30, 0, 60, 2), { oneWay = true })
    run(1, 0)
    run(10, 0, function(frame) world:update("lift", -30, -frame) end)
    isAt(0, -10)
    run(40, 0, function(frame)
      assert.is_false(hero:isCrushed())
      world:update("lift", -30, -10 - frame)
    end)
    assert.is_true(not hero:isOnFloor() and select(2, world:getPosition("hero")) > -10)
  end)

  it("of several pieces walks from the ground onto a thin one-way ramp", function()
    local stacked = graze.newGroup({ box(-6.3, -10, 12, 10), box(-6.3, -20, 12, 10) })
    local notched = graze.newPolygon({ -6.3, 0, 5.7, 0, 5.7, -20, 0, -10, -6.3, -20 })
    for _, body in ipairs({ stacked, notched }) do
      start({}, ground())
      world:add("ramp", segment(10, 0, 74, -32), { oneWay = true })
      world:setShape("hero", body)
      run(20, 120)
      assert.equal("ramp", (hero:getFloor()))
    end
  end)

  it("lands on the next one-way floor when it drops through one", function()
    start(nil)
    world:add("upper", box(-30, 0, 60, 2), { oneWay = true })
    world:add("lower", box(-30, 30, 60, 2), { oneWay = true })
    run(1, 0)
    hero:dropThrough()
    run(150, 0)
    isAt(0, 30)
  end)

  it("is not touched by a platform that jumps right past it", function()
    start(nil, ground(), box(-30, -40, 4, 40))
    run(1, 0, function() world:update(2, 30, -40) end)
    isAt(0, 0)
  end)

  it("is not carried by a floor that it has been moved off", function()
    start(nil, box(-30, 0, 60, 4))
    world:update("hero", 0, -50)
    run(4, 0, function(frame) world:update(1, frame - 30, 0) end)
    isAt(0, -49)
  end)
end)

it("a filter cannot move a character", function()
  start(nil, ground())
  check.raises(
    "a filter cannot change the world",
    world.queryPoint,
    world,
    0,
    5,
    function() run(1, 60) end
  )
  isAt(0, 0)
end)

describe("setOptions", function()
  it("takes the filter away with false, and keeps it with nil", function()
    start({ filter = "default" }, ground())
    world:add("gate", box(16, -50, 4, 50), { layer = "gate" })
    hero:setOptions({ stepHeight = 1 })
    run(40, 60)
    isAt(40, 0)
    hero:setOptions({ filter = false })
    run(40, -60)
    isAt(26, 0)
    assert.is_nil(world:newCharacter("gate", { filter = false }):getOptions().filter)
  end)

  it("takes a character off a floor that has become too steep", function()
    start(nil, ground(), ramp(30))
    run(60, 60)
    hero:setOptions({ maxSlope = math.rad(31) })
    assert.is_true(hero:isOnFloor())
    hero:setOptions({ maxSlope = math.rad(29) })
    assert.is_false(hero:isOnFloor())
  end)
end)

describe("what a character says of its last move", function()
  it("forgets a ceiling and a wall that it has left", function()
    start(nil, box(-99, -40, 198, 10), box(16, -99, 9, 198))
    hero:move(20, -20, 1)
    assert.same({ true, true }, { hero:isOnCeiling(), hero:isOnWall() })
    hero:move(-1, 1, 1)
    assert.same({ false, false }, { hero:isOnCeiling(), hero:isOnWall() })
  end)

  it("names the wall that it goes toward, when it touches two", function()
    start(nil, ground(), box(-16, -50, 10, 50), box(6, -50, 10, 50))
    run(1, -60)
    assert.same({ 2, 1, 0 }, { hero:getWall() })
    run(1, 60)
    assert.same({ 3, -1, 0 }, { hero:getWall() })
  end)

  it("gives the floor's velocity, and none once it is in the air", function()
    start(nil, ground())
    world:update(1, -999 + 3, -2)
    hero:move(0, 15, 0.5)
    check.near({ 6, -4 }, { hero:getFloorVelocity() }, 1e-9)
    hero:move(0, -60, DT)
    hero:move(0, -60, DT)
    check.near({ 0, 0 }, { hero:getFloorVelocity() })
  end)

  it("is in one list of collisions, which the next move refills", function()
    start(nil, ground(), box(6, -50, 10, 50))
    run(1, 60)
    local list, count = hero:getCollisions()
    assert.equal(2, count)
    hero:move(-60, -60, DT)
    assert.equal(list, (hero:getCollisions()))
    assert.equal(0, #list)
  end)

  it("is not changed by a step of no time", function()
    start(nil, ground(), box(6, -50, 10, 50))
    run(1, 60)
    local sum = world:checksum()
    assert.same({ 0, 0, -60, -60 }, { hero:move(-60, -60, 0) })
    assert.same({ true, true, sum }, { hero:isOnFloor(), hero:isOnWall(), world:checksum() })
  end)
end)

describe("a character's floor", function()
  it("is kept down a ledge as high as stepHeight, and lost at a higher one", function()
    for _, drop in ipairs({ 4, 6 }) do
      start({ stepHeight = 4 }, box(-99, 0, 99, 16), box(0, drop, 99, 9))
      local kept = true
      run(12, 60, function() kept = kept and hero:isOnFloor() end)
      assert.equal(drop == 4, kept)
    end
  end)

  it("is not dropped through if it is solid, and goes on carrying", function()
    start(nil, ground())
    hero:dropThrough()
    world:update(1, -999 + 3, 0)
    run(1, 0)
    isAt(3, 0)
    assert.equal(1, (hero:getFloor()))
  end)

  it("carries it no longer after world:move", function()
    start(nil, ground())
    world:move("hero", 5, 0)
    world:update(1, -999 + 3, 0)
    run(1, 0)
    isAt(5, 0)
  end)
end)

it("getCharacter gives an item's latest character, or nil", function()
  start(nil, ground())
  local later = world:newCharacter("hero")
  assert.equal(later, world:getCharacter("hero"))
  assert.is_nil(world:getCharacter(1))
end)
