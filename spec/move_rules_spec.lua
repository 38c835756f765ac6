local check = require "spec.support.check"
local graze = require "graze"

local circle, box, segment, triangle =
  graze.newCircle, graze.newRectangle, graze.newSegment, graze.newTriangle

-- The mover is "body", and the rest are 1, 2, ...
local function scene(body, ...)
  local world = graze.newWorld()
  world:add("body", body)
  for i, shape in ipairs({ ... }) do
    world:add(i, shape)
  end
  return world
end

local function goesBy(expected, world, dx, dy, filter)
  local fromX, fromY = world:getPosition("body")
  local x, y, collisions = world:move("body", fromX + dx, fromY + dy, filter, {})
  check.near(expected, { x - fromX, y - fromY }, 1e-7)
  return collisions
end

local function always(response)
  return function() return response end
end

describe("a body that begins inside something", function()
  local function sunk() return scene(box(0, -7, 10, 10), box(-99, 0, 198, 50)) end

  it("is pushed out, and then slides", function()
    local first = goesBy({ 20, -3 }, sunk(), 20, 0)[1]
    check.near({ true, 0, 0, -1 }, { first.overlaps, first.ti, first.normal.x, first.normal.y })
  end)

  it(
    'is pushed out, and goes no further, with "touch"',
    function() assert.equal("touch", goesBy({ 0, -3 }, sunk(), 20, -10, always("touch"))[1].type) end
  )

  it('stays inside with "cross", and reports it once', function()
    local collisions = goesBy({ 20, 0 }, sunk(), 20, 0, always("cross"))
    assert.same({ 1, true }, { #collisions, collisions[1].overlaps })
  end)

  it("finds room on its own side of a thin wall, though there is nearer beyond", function()
    local world =
      scene(box(-4, 0, 20, 20), box(-2, -99, 2, 119), box(12, -12, 32, 32), box(-99, 20, 198, 2))
    local x, y = world:move("body", -4, 0)
    check.that(x >= 0 and x < 12 and y == -32, "standing on the crate", x, y)
  end)

  it("is not let through one wall of a room by being in another", function()
    local room = graze.newPolygon(
      { -2, -2, 162, -2, 162, 98, -2, 98 },
      { 0, 0, 160, 0, 160, 96, 0, 96 }
    )
    local world = scene(box(2, 80, 12, 20), room, box(0, 80, 16, 16))
    assert.equal(16, (world:move("body", 2, 80)))
  end)

  it("stays in its room when others are put on the same spot", function()
    for _, at in ipairs({ 0, 1e7 }) do
      local room = graze.newChain({ 0, 0, 200, 0, 200, 200, 0, 200 }, true)
      room:translate(at, at)
      local world = scene(room)
      for i = 1, 6 do
        world:add(i, box(at, at + 184, 16, 16))
      end
      for i = 1, 6 do
        local x, y = world:move(i, at, at + 184)
        check.that(x >= at and y <= at + 184, "keeping in", i, x, y)
      end
      assert.same({}, (world:queryPairs({ touching = false })))
    end
  end)

  it("is squeezed along a second thing to the nearest room", function()
    -- The wall needs it 2 to the right, and the ramp then needs it 1 higher.
    local world =
      scene(box(-2, -15, 10, 10), box(-50, -99, 50, 99), triangle(-2, 0, 98, 0, 98, -50))
    goesBy({ 2, -1 }, world, 0, 0)
  end)
end)

describe("a thin body", function()
  it(
    "slides along a slope from its very tip",
    function()
      goesBy({ 6, 6 }, scene(segment(16, 16, 16, 8), triangle(0, 0, 16, 16, 0, 16)), -4, 16)
    end
  )

  it("slides along a floor from the joint with a slope", function()
    local world = scene(graze.newPoint(16, 0), box(0, 0, 16, 16), triangle(16, 0, 16, 16, 0, 16))
    goesBy({ -4, 0 }, world, -4, 16)
    world = scene(graze.newPoint(0, 0), box(0, 0, 16, 16), triangle(0, 0, 0, 16, -16, 16))
    local normal = goesBy({ 4, 0 }, world, 4, 16)[1].normal
    check.near({ 0, -1 }, { normal.x, normal.y }, 1e-7)
  end)
end)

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

describe("a one-way shape", function()
  local function withLedge(body, side)
    local world = scene(body)
    world:add("ledge", box(0, 0, 50, 4), { oneWay = side or true })
    return world
  end

  it("is no wall, at its corner, to a round body that is level or rising", function()
    goesBy({ 40, 0 }, withLedge(circle(-20, -3, 10)), 40, 0)
    goesBy({ 40, -4 }, withLedge(circle(-20, -2, 10)), 40, -4)
  end)

  it(
    "catches a round body that comes down on its corner",
    function() goesBy({ 0, 22 }, withLedge(circle(-6, -30, 10)), 0, 40, always("touch")) end
  )

  it("is solid only from the side given", function()
    goesBy({ 10, 0 }, withLedge(box(-12, 1, 2, 2), { -1, 0 }), 99, 0)
    goesBy({ -99, 0 }, withLedge(box(60, 1, 2, 2), { -1, 0 }), -99, 0)
    goesBy({ 0, 99 }, withLedge(box(9, -9, 2, 2), { -1, 0 }), 0, 99)
  end)

  it(
    "neither lifts nor holds a body that is part of the way through",
    function() goesBy({ 0, 20 }, withLedge(box(9, -9, 10, 10)), 0, 20) end
  )
end)

describe("a move", function()
  it("bounces from wall to wall, with its collisions in order", function()
    local world = scene(box(0, 0, 2, 2), box(12, -9, 5, 99), box(-5, -9, 5, 99))
    local collisions = goesBy({ 5, 7 }, world, 35, 7, always("bounce"))
    assert.equal(3, #collisions)
    for i, collision in ipairs(collisions) do
      check.near(
        { 2 - i % 2, 10 * i / 35, i % 2 * 10, 2 * i },
        { collision.other, collision.ti, collision.touch.x, collision.touch.y },
        1e-9
      )
    end
  end)

  it("names the side of a tight tunnel that it presses on, in any order", function()
    for _, side in ipairs({ 16, -16 }) do
      for _, dy in ipairs({ 1, -1 }) do
        local world =
          scene(box(0, 0, 16, 16), box(0, side, 16, 16), box(0, -side, 16, 16), box(-16, 0, 16, 16))
        local met = goesBy({ 0, 0 }, world, -3, dy)
        assert.same({ 2, 1, -dy }, { #met, met[1].normal.x, met[2].normal.y })
      end
    end
  end)

  it("does not name a ramp whose tip it only touches, in a corner", function()
    local wall, floor, ramp =
      box(0, 0, 16, 48), box(16, 48, 16, 16), triangle(32, 48, 48, 32, 48, 48)
    for _, level in ipairs({ { wall, floor, ramp }, { ramp, wall, floor } }) do
      assert.equal(2, #goesBy({ -3, 16 }, scene(box(19, 16, 16, 16), check.unpack(level)), -24, 24))
    end
  end)

  it("takes a ball past a side opening in a corridor just as wide", function()
    for _, short in ipairs({ 0, 1e-10, 7e-10, 1e-8, 1e-5 }) do
      local world = scene(circle(32 - short, 24, 8), box(0, 0, 64, 16), box(32, 32, 32, 16))
      goesBy({ 2, 0 }, world, 2, 1e-6)
    end
  end)

  it("stops where it is after 256 contacts", function()
    local world = scene(box(0, 0, 2, 2), box(12, -9, 5, 9999), box(-5, -9, 5, 9999))
    assert.equal(256, #goesBy({ 0, 256 }, world, 10000, 1000, always("bounce")))
  end)

  it("is stopped by a sensor if its filter says so", function()
    local world = scene(box(0, 0, 2, 2))
    world:add("gate", box(12, -9, 5, 99), { sensor = true })
    goesBy({ 10, 0 }, world, 30, 0, always("slide"))
  end)

  it("keeps the item's angle", function()
    local world = scene(box(0, 0, 10, 2, math.pi / 2), box(-99, 30, 198, 5))
    goesBy({ 0, 20 }, world, 0, 99)
    assert.same({ -2, 20, 0, 30 }, { world:getShape("body"):getBounds() })
  end)

  it("reuses the list and records that it is given, and so does a check", function()
    for _, name in ipairs({ "move", "check" }) do
      local world, out = scene(box(0, 0, 10, 10), box(-50, 20, 100, 5), box(40, -50, 5, 70)), {}
      world:check("body", 40, 40, nil, out)
      local record, touch = out[1], out[1].touch
      for _ = 1, 3 do
        world:update("body", 0, 0)
        local x, y, list, count = world[name](world, "body", -20, 20, nil, out)
        check.near(
          { -20, 10, out, 1, 1, record, touch },
          { x, y, list, count, #out, out[1], out[1].touch }
        )
        assert.same({
          item = "body",
          other = 1,
          type = "slide",
          ti = 0.5,
          overlaps = false,
          normal = { x = 0, y = -1 },
          touch = { x = -10, y = 10 },
          point = { x = -5, y = 20 },
        }, record)
        assert.same(name == "move" and { -20, 10 } or { 0, 0 }, { world:getPosition("body") })
      end
    end
  end)

  it("refuses rays, lines and half-planes, as a character does", function()
    for _, new in ipairs({ graze.newRay, graze.newLine, graze.newHalfPlane }) do
      local world = scene(new(0, 0, 1, 0))
      check.raises("unbounded", world.move, world, "body", 1, 1)
      check.raises("unbounded", world.check, world, "body", 1, 1)
      check.raises("unbounded", world.newCharacter, world, "body")
    end
  end)
end)

describe("a list of collisions that is reused", function()
  it("tells an overlap from a meeting", function()
    local world, out = scene(box(0, 0, 10, 10), box(-99, 0, 198, 50)), {}
    for _, y in ipairs({ -7, -7, -20, -7 }) do
      world:update("body", 0, y)
      world:move("body", 0, 0, nil, out)
      assert.equal(y == -7, out[1].overlaps)
    end
  end)

  it("lets go of an item that it no longer lists", function()
    local world, out, alive = scene(box(0, 0, 2, 2)), {}, setmetatable({}, { __mode = "v" })
    alive.wall = world:add({}, box(5, -9, 1, 99))
    world:move("body", 9, 0, always("slide"), out)
    world:remove(alive.wall)
    world:move("body", 9, 0, always("slide"), out)
    collectgarbage()
    assert.is_nil(alive.wall)
  end)
end)

it("a circle that is off centre enters a gap just as wide as it is", function()
  for _, offset in ipairs({ 2 ^ -22, -2 ^ -22, 2 ^ -30 }) do
    local world = graze.newWorld()
    world:add("above", graze.newRectangle(9, 13, 4, 1))
    world:add("below", graze.newRectangle(9, 15, 4, 1))
    world:add("ball", graze.newCircle(8, 14.5 + offset, 0.5))
    world:move("ball", 11, 14.5 + offset)
    local x, y = world:move("ball", 11, 14.5 + offset)
    assert.near(11, x, 1e-9)
    assert.near(14.5, y, 1e-9)
  end
end)

it("a circle passes a gap just as wide as it is, beside a curve", function()
  for _, other in ipairs({
    graze.newRectangle(17, 13, 5, 1),
    graze.newSegment(15, 14, 20, 14),
    graze.newCircle(20, 9, 5),
  }) do
    for _, curve in ipairs({ graze.newCircle(20, 18, 2), graze.newEllipse(20, 18, 3, 2) }) do
      local world = graze.newWorld()
      world:add("other", other)
      world:add("curve", curve)
      world:add("ball", graze.newCircle(20.25, 15 - 2 ^ -21, 1))
      world:move("ball", 19, 15)
      local x, y = world:move("ball", 19, 15)
      assert.near(19, x, 1e-6)
      assert.near(15, y, 1e-6)
    end
  end
end)
