local check = require "spec.support.check"
local graze = require "graze"

local box, circle, segment = graze.newRectangle, graze.newCircle, graze.newSegment
local DT = 1 / 60

local world
before_each(function() world = graze.newWorld() end)

local function isAt(item, x, y) check.near({ x, y }, { world:getPosition(item) }, 1e-9) end
local function crates(_, other) return type(other) == "number" and "push" or "slide" end

local function addCrates(count, gap)
  for i = 1, count do
    world:add(i, box(i * (10 + gap), 0, 10, 10), { layer = "crate" })
  end
end

describe("world:push", function()
  it("shoves a row of crates ahead of a thin, fast plow, by a layer or a function", function()
    for _, filter in ipairs({ "crate", crates }) do
      world:clear()
      addCrates(3, 10)
      world:add("plow", segment(0, -5, 0, 15))
      local shoved, count = world:push("plow", 1000, -5, nil, filter)
      assert.same({ 3, { item = 1, crushed = false } }, { count, shoved[1] })
      for i = 1, 3 do
        isAt(i, 990 + 10 * i, 0)
      end
    end
  end)

  it("takes a row along, however long the way", function()
    for _, way in ipairs({ 5e3, 5e4, 1e6 }) do
      world:clear()
      addCrates(3, 4)
      world:add("plow", box(0, -5, 4, 20))
      assert.is_false(world:push("plow", way, -5, 0, "crate")[1].crushed)
      isAt(3, way + 24, 0)
    end
  end)

  it("takes a row from level ground up a ramp", function()
    addCrates(3, 0)
    world:add("ground", graze.newPolygon({ 0, 10, 50, 10, 450, -90, 450, 50, 0, 50 }))
    world:add("plow", box(6, -200, 4, 210))
    for x = 8, 106, 2 do
      assert.is_false(world:push("plow", x, -200, 0, "crate")[1].crushed)
    end
    for i = 1, 3 do
      isAt(i, 100 + 10 * i, -(60 + 10 * i) / 4)
    end
  end)

  it("always arrives, and leaves what has no room crushed against the wall", function()
    addCrates(2, 10)
    world:add("wall", segment(100, -50, 100, 50))
    world:add("plow", box(-4, -5, 4, 20))
    local crushed = {}
    for _, record in ipairs((world:push("plow", 300, -5, 0, "crate"))) do
      crushed[record.item] = record.crushed
    end
    assert.same({ true, true }, crushed)
    isAt("plow", 300, -5)
    isAt(1, 80, 0)
    isAt(2, 90, 0)
  end)

  it("keeps a row on its side, frame after frame, as it goes through", function()
    addCrates(2, 0)
    world:add("wall", box(30, -50, 9, 99))
    world:add("plow", box(6, -50, 4, 99))
    for x = 7, 19 do
      assert.same({ item = 1, crushed = true }, world:push("plow", x, -50, 0, "crate")[1])
      isAt(1, 10, 0)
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
          isAt(i, 10 + 10 * i, 0)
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
      isAt(i, x, x / 4 - 16)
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
    addCrates(1, 10)
    world:add("lid", box(20, -2, 10, 2), { parent = 1 })
    world:add("ramp", graze.newTriangle(30, 10, 130, 10, 130, -40))
    world:add("plow", box(0, -99, 4, 109))
    world:push("plow", 56, -99, nil, "crate")
    isAt(1, 60, -20)
    isAt("lid", 60, -22)
  end)

  it("leaves alone what it only slides past, sensors, and what it is not to shove", function()
    addCrates(1, 10)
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
    isAt("hero", 20, -310)
    check.near({ 120, -1800 }, { hero:getFloorVelocity() }, 1e-6)
  end)

  it("makes no garbage with `out`", function()
    addCrates(2, 0)
    world:add("plow", box(0, 0, 10, 10))
    local out, x = {}, 0
    check.noGarbage(function()
      x = x + 1
      world:push("plow", x, 0, nil, "crate", out)
    end)
  end)
end)

describe('the response "push"', function()
  before_each(function() world:add("body", box(-10, 0, 10, 10)) end)

  it("shoves as far as there is room, and the mover stops there", function()
    addCrates(2, 5)
    world:add("wall", box(60, -9, 5, 99))
    local x, y, collisions, count = world:move("body", 99, 0, crates)
    assert.same({ 30, 0, 1, "push", 5 }, { x, y, count, collisions[1].type, collisions[1].touch.x })
    isAt(1, 40, 0)
    isAt(2, 50, 0)
  end)

  it("shoves no farther than the mover gets", function()
    world:add(1, box(0, -6, 10, 10))
    world:add(2, box(0, 6, 10, 10))
    world:add("wall", box(15, 10, 5, 99))
    world:move("body", 50, 0, crates)
    isAt("body", -5, 0)
    isAt(1, 5, -6)
    isAt(2, 5, 6)
  end)

  it("shoves a row along a wall that the mover presses on", function()
    world:add("wall", box(-99, 10, 999, 10))
    addCrates(2, 0)
    world:update("body", 0, 0)
    for frame, dy in ipairs({ 0, 0.25, 1, 1.9, 2, 5 }) do
      world:move("body", 2 * frame, dy, crates)
      isAt("body", 2 * frame, 0)
      isAt(2, 20 + 2 * frame, 0)
    end
  end)

  it("lifts a crate over a bump, and little higher", function()
    addCrates(1, 0)
    world:add("bump", graze.newTriangle(20, 10, 28, 6, 36, 10))
    world:setShape("body", box(0, -20, 10, 25))
    world:move("body", 100, -20, crates)
    check.near({ 110, -4 }, { world:getPosition(1) }, 2)
  end)

  it("squeezes a crate out from under a ball, and hardly farther", function()
    world:add("floor", box(-999, 10, 1998, 10))
    addCrates(1, 0)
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
    isAt("body", 290, -150)
    isAt(5, 340, -175)
  end)

  it("moves nothing in a check", function()
    addCrates(1, 0)
    assert.equal(50, (world:check("body", 50, 0, crates)))
    isAt(1, 10, 0)
  end)

  it("shoves a chain of 256, and stops at a longer one", function()
    addCrates(256, 0)
    assert.equal(5, (world:move("body", 5, 0, crates)))
    isAt(256, 2565, 0)
    world:add(257, box(2575, 0, 10, 10))
    assert.equal(5, (world:move("body", 9, 0, crates)))
    isAt(256, 2565, 0)
  end)

  it("lets a character shove a crate along the floor, and stand on it", function()
    addCrates(1, 0)
    world:add("floor", box(-99, 10, 999, 9))
    local hero = world:newCharacter("body", { filter = crates })
    for _ = 1, 60 do
      hero:move(60, 15, DT)
    end
    isAt(1, 60, 0)
    world:update("body", 60, -30)
    hero:move(0, 99, 1)
    assert.equal(1, (hero:getFloor()))
  end)

  it("changes nothing if the filter fails, or memory runs out", function()
    addCrates(3, 0)
    local function fails(item, other) return item == 2 and error("no way") or crates(item, other) end
    local function isUntouched()
      isAt("body", -10, 0)
      isAt(1, 10, 0)
    end
    check.raises("no way", world.move, world, "body", 50, 0, fails)
    check.raises("no way", world.push, world, "body", 50, 0, 0, fails)
    isUntouched()
    check.survivesNoMemory(function() world:push("body", 50, 0, 0, "crate") end, isUntouched)
    isAt(3, 80, 0)
  end)
end)

describe("a custom response", function()
  local function respond(response)
    return world:move("ball", 20, 20, function() return response end)
  end
  before_each(function()
    world:add("floor", box(-99, 12, 999, 9))
    world:add("ball", box(0, 0, 2, 2))
  end)

  it("gives the new goal", function()
    local x, y, collisions = respond(function(collision, goalX, goalY)
      check.near({ "floor", 10, 20, 20 }, { collision.other, collision.touch.x, goalX, goalY })
      return goalX, 7
    end)
    assert.same({ 20, 7, "custom" }, { x, y, collisions[1].type })
  end)

  it("stops the move with nil, or with a goal that leads nowhere", function()
    assert.equal(10, (respond(function() end)))
    assert.equal(10, (respond(function(_, x, y) return x, y end)))
  end)

  it("moves nothing if it fails, gives no goal or changes the world", function()
    check.raises("oops", respond, function() error("oops") end)
    check.raises("a custom response gives a goal", respond, function() return 0 / 0, 1 end)
    check.raises("cannot change the world", respond, function() world:remove("floor") end)
    isAt("ball", 0, 0)
  end)
end)

describe("a move", function()
  it("reports a squeeze in its overlap record, and only while it lasts", function()
    world:add("body", box(0, 0, 10, 10))
    world:add("wall", segment(10, -9, 10, 99))
    world:add("press", box(-5, -9, 4, 99))
    local out = {}
    world:update("press", 4, -9)
    world:move("body", 0, 0, nil, out)
    assert.same({ "press", true, 1 }, { out[1].other, out[1].crushed, out[1].normal.x })
    world:update("press", -5, -9)
    world:move("body", 5, 0, nil, out)
    assert.same({ "wall" }, { out[1].other, out[1].crushed })
  end)

  it("does not bounce a body that begins inside and asks for no motion", function()
    world:add("floor", box(0, 100, 400, 200))
    world:add("ball", box(200, 120, 10, 10))
    assert.equal(90, select(2, world:move("ball", 200, 120, function() return "bounce" end)))
  end)

  it("tells the parts of groups that met", function()
    world:add("body", graze.newGroup({ box(0, 0, 4, 4), box(4, 2, 4, 2) }))
    world:add("wall", graze.newGroup({ box(50, -9, 1, 1), box(40, -9, 1, 1), box(20, 3, 4, 9) }))
    local x, _, collisions = world:move("body", 30, 0)
    assert.same({ 12, 2, 3 }, { x, collisions[1].part, collisions[1].otherPart })
  end)
end)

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
    isAt("hero", 60, 0)
    assert.is_nil(hero:getCrusher())
  end)

  it("merges new options, and refuses bad ones whole", function()
    world:add("step", box(20, 17, 50, 3))
    hero:setOptions({ stepHeight = 4 })
    hero:setOptions({ launch = false })
    check.raises("launch must be", hero.setOptions, hero, { stepHeight = 0, launch = 1 })
    hero:move(30, 15, 1)
    isAt("hero", 30, -3)
    assert.equal(hero, world:getCharacter("hero"))
  end)

  it("is nudged round a corner that it jumps into, up to cornerCorrection", function()
    hero:setOptions({ cornerCorrection = 3 })
    for _, case in ipairs({ { 9, -3, -20 }, { 8.5, 0, -10 } }) do
      world:add("ledge", box(case[1], -20, 50, 10))
      world:update("hero", 0, 0)
      hero:move(0, -20, 1)
      isAt("hero", case[2], case[3])
      world:remove("ledge")
    end
  end)

  it("is nudged from under a corner that comes down on it", function()
    hero:setOptions({ cornerCorrection = 3 })
    world:add("press", box(10, -11, 50, 10))
    world:update("press", 10, -6)
    hero:move(0, 15, DT)
    isAt("hero", -2, 0)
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

  it("is carried by the floor under more of it, in any order of insertion", function()
    for _, case in ipairs({ { 99, 10 }, { 90, 0 } }) do
      world:add("lift", box(100, 20, 99, 9))
      world:update("hero", case[1], 0)
      hero:move(0, 15, DT)
      world:update("lift", 110, 20)
      hero:move(0, 15, DT)
      isAt("hero", case[1] + case[2], 0)
      world:remove("lift")
    end
  end)

  it("carries a stack up a ramp and through a jump, in any order of update", function()
    world:add("ramp", graze.newTriangle(20, 20, 420, 20, 420, -280))
    local stack = { hero, add("middle", 0, -20), add("top", 0, -40) }
    for frame = 1, 60 do
      for turn = 1, 3 do
        local i = (turn * (frame % 2 + 1) + frame) % 3 + 1
        stack[i]:move(i == 1 and 120 or 0, i == 1 and frame == 60 and -300 or 15, DT)
      end
    end
    local x, y = world:getPosition("hero")
    check.near({ 8 + 110 * 0.8 + 2, -110 * 0.6 - 4.5 }, { x, y }, 0.6)
    isAt("middle", x, y - 20)
    isAt("top", x, y - 40)
  end)

  it("takes two riders along together, in any order of insertion", function()
    for _, side in ipairs({ -1, 1 }) do
      add("one", 6 * side, -20)
      add("other", -6 * side, -20)
      hero:move(-3, -2, 1)
      isAt("one", 6 * side - 3, -22)
      isAt("other", -6 * side - 3, -22)
      world:remove("one")
      world:remove("other")
      world:update("hero", 0, 0)
    end
  end)

  it("rides a floor with those that it touches, in any order of update", function()
    local row = { hero, add(2, 12, 0), add(3, 24, 0) }
    for frame = 1, 12 do
      world:update("floor", 1.5 * frame - 999, 20)
      for turn = 1, 3 do
        row[(turn * (frame % 2 + 1) + frame) % 3 + 1]:move(0, 15, DT)
      end
      isAt("hero", 1.5 * frame, 0)
      isAt(2, 12 + 1.5 * frame, 0)
    end
  end)

  it("shoves a stack along a rising lift, before the stack has had its move", function()
    hero:setOptions({ filter = crates })
    local stack = { add(1, 12, 0), add(2, 12, -20) }
    for frame = 1, 10 do
      world:update("floor", -999, 20 - frame)
      hero:move(120, 15, DT)
      stack[1]:move(0, 15, DT)
      stack[2]:move(0, 15, DT)
      isAt(1, 12 + 2 * frame, -frame)
      isAt(2, 12 + 2 * frame, -20 - frame)
    end
  end)

  it("is not crushed between a lift and another that is in the air", function()
    add("jumper", 4, -21)
    world:update("floor", -999, 17)
    hero:move(0, 15, DT)
    assert.is_false(hero:isCrushed())
    isAt("jumper", 4, -23)
  end)

  it("lifts one that has only just been put on its head, and keeps its one-way lift", function()
    world:setOptions("floor", { oneWay = true })
    world:newCharacter(world:add("new", box(0, -20, 12, 20)))
    world:update("floor", -999, 19)
    hero:move(0, 15, DT)
    isAt("hero", 0, -1)
    isAt("new", 0, -21)
  end)

  it("lifts one that has yet to move no farther than a roof, in a push", function()
    world:setOptions("hero", { layer = "hero" })
    world:newCharacter(world:add("new", box(0, -20, 12, 20)))
    world:add("roof", box(-99, -30, 198, 8))
    world:push("floor", -999, 15, 0, "hero")
    isAt("new", 0, -22)
  end)

  it("does not shift another by walking into it against a conveyor", function()
    local other = add("other", 12, 0)
    for frame = 1, 10 do
      world:update("floor", -999 - 3 * frame, 20)
      hero:move(120, 15, DT)
      other:move(0, 15, DT)
      isAt("other", 12 - 3 * frame, 0)
    end
  end)

  it("leaves another on its floor, when a lift that turns pushes both", function()
    local other = add("other", 16, 0)
    local lift = box(-99, 20, 198, 9)
    lift:setAnchor(0, 20)
    world:setShape("floor", lift)
    local function all() return "push" end
    for frame = 1, 60 do
      world:push("floor", 0, 20 - frame, frame / 600, all)
      hero:move(60, 15, DT)
      other:move(0, 15, DT)
      assert.is_true(other:isOnFloor())
    end
  end)

  it("walks and jumps with a rider that fits its slot exactly", function()
    world:setShape("hero", graze.newPolygon(0, 0, 20, 0, 20, 20, 0, 20, 0, 16, 12, 16, 12, 4, 0, 4))
    local rider = graze.newPolygon(12, 4, 12, 16, -12, 16, -12, -9, -4, -9, -4, 4)
    world:newCharacter(world:add("rider", rider)):move(0, 15, DT)
    hero:move(-3, 1, 1)
    hero:move(0, -5, 1)
    isAt("hero", -3, -5)
    isAt("rider", 9, -1)
  end)

  it("makes room in a row that was put too tight, and stays in its place", function()
    world:add("ceiling", box(-999, -9, 1099, 5))
    local row = {}
    for i = 1, 3 do
      row[i] = world:newCharacter(world:add(i, box(11.9 * i, 0, 12, 20)))
    end
    for i = 1, 3 do
      row[i]:move(0, 15, DT)
    end
    for i = 1, 3 do
      check.near({ 11.9 * i, 0 }, { world:getPosition(i) }, 0.3)
    end
    assert.same({}, (world:queryPairs({ touching = false })))
  end)

  it("stops under a roof that its rider meets", function()
    add("rider", 0, -20)
    world:add("roof", box(-99, -35, 999, 9))
    hero:move(0, -99, 1)
    isAt("hero", 0, -6)
    isAt("rider", 0, -26)
  end)
end)
