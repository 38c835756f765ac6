local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local box, circle, triangle = graze.newRectangle, graze.newCircle, graze.newTriangle
local always, goesBy, push, scene = scenes.always, scenes.goesBy, scenes.push, scenes.scene

describe("a move", function()
  it("gets out of what it starts in", function()
    local world = scene(box(0, -7, 10, 10), box(-20, 0, 21, 16), box(1, 0, 16, 16))
    local place, collisions = push(world, 0, 0)
    assert.same({ { 0, -10 }, true, 0 }, { place, collisions[1].overlaps, collisions[1].ti })
    check.near(
      { 49, 49 },
      push(scene(circle(51, 51, 2 ^ 0.5), graze.newTriangle(100, 0, 100, 100, 0, 100)), 0, 0),
      1e-9
    )
    local cave = graze.newPolygon(
      { 0, 0, 99, 0, 99, 99, 0, 99 },
      { 30, 30, 70, 30, 70, 70, 30, 70 }
    )
    check.near({ 50, 68 }, push(scene(circle(50, 76, 2), cave), 0, 0), 1e-9)

    world = scene(box(66, 35, 12, 12))
    for i = 0, 99 do
      world:add(i, box(i % 10 * 16, math.floor(i / 10) * 16, 16, 16))
    end
    assert.same({ 66, -12 }, (push(world, 0, 0)))
  end)

  it(
    "stays put where there is no room",
    function()
      assert.same(
        { 0, 0 },
        (
          push(
            scene(circle(0, 0, 5), graze.newHalfPlane(0, 4, 0, -1), graze.newHalfPlane(0, -4, 0, 1)),
            0,
            0
          )
        )
      )
    end
  )
end)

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

local world
before_each(function() world = graze.newWorld() end)

describe("a move", function()
  it("does not bounce a body that begins inside and asks for no motion", function()
    world:add("floor", box(0, 100, 400, 200))
    world:add("ball", box(200, 120, 10, 10))
    assert.equal(90, select(2, world:move("ball", 200, 120, function() return "bounce" end)))
  end)
end)

it("a paddle whose angle wraps round strikes a ball on the side that it turned to", function()
  for _, from in ipairs({ -0.05, 2 * math.pi - 0.05 }) do
    local paddle = graze.newRectangle(0, -1, 100, 2)
    paddle:setAnchor(0, 0)
    paddle:setAngle(from)
    world = scene(graze.newCircle(80, 3, 2), paddle)
    world:move("body", 80, 3)
    world:update(1, 0, 0, 0.05)
    local x, y = world:move("body", 80, 3)
    check.near({ 1 + 2 }, { y * math.cos(0.05) - x * math.sin(0.05) }, 1e-7)
  end
end)

describe("a body that is born in a full room", function()
  it("stays in the room, whether it is between the others or on one", function()
    local units = {
      function(x, y) return graze.newCircle(x, y, 8) end,
      function(x, y) return graze.newRectangle(x - 7, y - 7, 14, 14) end,
    }
    for _, unit in ipairs(units) do
      for _, at in ipairs({ { 34, 30 }, { 24, 24 }, { 9, 41 } }) do
        world = graze.newWorld()
        world:add(
          "room",
          graze.newPolygon({ -9, -9, 73, -9, 73, 73, -9, 73 }, { 0, 0, 64, 0, 64, 64, 0, 64 })
        )
        for i = 0, 15 do
          world:add(i, unit(8 + i % 4 * 16, 8 + math.floor(i / 4) * 16))
        end
        local x, y = world:getPosition(world:add("new", unit(at[1], at[2])))
        world:move("new", x + 1, y)
        local left, top, right, bottom = world:getBounds("new")
        check.that(left >= 0 and top >= 0 and right <= 64 and bottom <= 64, "staying in", at)
      end
    end
  end)
end)
