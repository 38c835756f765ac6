local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local scenes = require "spec.support.scenes"

local box, circle = graze.newRectangle, graze.newCircle
local always, goesBy, push, scene = scenes.always, scenes.goesBy, scenes.push, scenes.scene

describe("a move", function()
  it("meets only the layers named, and one-way shapes from their side", function()
    local world = scene(box(0, 20, 4, 4), box(-9, 15, 20, 1))
    world:add("ledge", box(-9, 5, 20, 4), { layer = "ledge", oneWay = true })
    assert.same({ 0, 3 }, (push(world, 0, -17, 1, "ledge")))
    assert.same({ 0, 4 }, (push(world, 0, 1, 1, "ledge")))
    assert.same({ 0, -6 }, (push(world, 0, -10, 1, { "ledge" })))
    assert.same({ 0, 1 }, (push(world, 0, 50, 2, "ledge")))
  end)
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

describe("in a world that moves,", function()
  it("a body of several pieces does not hang by its head from a one-way floor", function()
    local world = graze.newWorld()
    for x = -16, 8, 8 do
      world:add(x, box(x, 0, 8, 2), { oneWay = true, layer = "ledge" })
    end
    local body = graze.newGroup({ box(-2, -3, 4, 13), box(-12, -9, 24, 6) })
    assert.is_nil(world:sweep(body, 0, 20))
    world:add("body", body)
    assert.equal(17, (select(2, world:move("body", -2, 17))))
  end)

  it("a round body rolls off a ledge that lies in another one-way platform's joint", function()
    local world = graze.newWorld()
    for i, tile in ipairs({ box(16, -28, 16, 8), box(32, -28, 16, 8), box(0, -24, 32, 12) }) do
      world:add(i, tile, { oneWay = true })
    end
    local hero = world:newCharacter(world:add("body", graze.newCircle(30, -30, 6)))
    hero:move(0, 1, 1)
    check.near({ 33, -24 - math.sqrt(35) }, { check.unpack({ hero:move(3, 1, 1) }, 1, 2) }, 1e-9)
  end)
end)

describe("a one-way shape stops a sweep just when it stops a move", function()
  it("for a circle that is leaving a chain as it grazes the peak", function()
    local world = graze.newWorld()
    world:add("ledge", graze.newChain(0, 0, 20, -5, 40, 0), { oneWay = true })
    assert.is_nil(world:sweep(circle(0.55624991629668, -4.5721764439446, 5), 21.18, -5.8107))
  end)

  it("for round and square bodies near a ledge's corner", function()
    local random, stopped = newRandom(5), 0
    for case = 1, check.cases(1000, 50000) do
      local world, x, y = graze.newWorld(), random:real(-20, 5), random:real(-14, 6)
      local body =
        random:pick({ circle(x, y, 5), box(x, y, 6, 6), graze.newCapsule(x, y, x, y - 6, 4) })
      world:add(
        "ledge",
        random:pick({ box(0, 0, 40, 4), graze.newChain(0, 0, 20, -5, 40, 0) }),
        { oneWay = true, layer = "ledge" }
      )
      world:add("body", body)
      local dx, dy = random:real(0, 30), random:pick({ 0, random:real(-9, 9) })
      local blocked = select(4, world:check("body", x + dx, y + dy)) > 0
      check.that(
        blocked == (world:sweep(body, dx, dy, "ledge") ~= nil),
        "one rule",
        case,
        body,
        dx,
        dy
      )
      stopped = stopped + (blocked and 1 or 0)
    end
    assert.is_true(stopped > 50)
  end)
end)

describe("one-way tiles that were once updated into place", function()
  it("are one floor", function()
    local world = graze.newWorld()
    for x = -32, 24, 8 do
      world:update(world:add(x, graze.newRectangle(0, 50, 8, 4), { oneWay = true }), x, 0)
    end
    world:add("body", graze.newTriangle(2, -4, 6, -20, 2, -20))
    check.near({ 0 }, { (select(2, world:move("body", -2, 4))) }, 1e-9)
  end)
end)
