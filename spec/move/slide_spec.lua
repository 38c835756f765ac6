local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local box, circle, segment = graze.newRectangle, graze.newCircle, graze.newSegment
local always, goesBy, push, scene = scenes.always, scenes.goesBy, scenes.push, scenes.scene

describe("a move", function()
  it("reports what it slid along, as bump.lua does", function()
    local world = scene(box(0, 0, 10, 10), box(-50, 20, 100, 5), box(40, -50, 5, 70))
    local place, collisions = push(world, 40, 40)
    assert.same({ 30, 10 }, place)
    assert.same({
      {
        item = "body",
        other = 1,
        type = "slide",
        ti = 0.25,
        overlaps = false,
        normal = { x = 0, y = -1 },
        touch = { x = 10, y = 10 },
        point = { x = 15, y = 20 },
      },
      {
        item = "body",
        other = 2,
        type = "slide",
        ti = 0.75,
        overlaps = false,
        normal = { x = -1, y = 0 },
        touch = { x = 30, y = 10 },
        point = { x = 40, y = 15 },
      },
    }, collisions)
  end)

  it("can be checked without being made", function()
    local world = scene(circle(50, 200, 1), box(0, 0, 100, 100))
    local x, y, collisions = world:check("body", 50, 100)
    assert.same({ 50, 101, { x = 50, y = 100 } }, { x, y, collisions[1].point })
    assert.same({ 50, 200 }, { world:getPosition("body") })
  end)

  it("stops a circle at a corner", function()
    local world = scene(circle(2.34812546, 40.4136238, 0.5), box(1, 39, 1, 1))
    local _, collisions = push(world, 0, -0.106166691)
    check.near(
      { 0.51545885064228, 2, 40 },
      { collisions[1].ti, collisions[1].point.x, collisions[1].point.y }
    )
  end)

  it("is not blocked by what it only touches", function()
    assert.same({ -2, 30 }, (push(scene(box(0, 32, 16, 16), box(16, 0, 32, 32)), -2, -2)))
    assert.same({ 64, 24 }, (push(scene(box(64, -16, 16, 16), box(0, 0, 64, 16)), 0, 4, 10)))
    assert.same(
      { 16, 24 },
      (push(scene(box(16, -16, 16, 16), box(0, 0, 16, 16), box(32, 0, 16, 16)), 0, 4, 10))
    )
  end)

  it("takes a point along an edge, but not into a seam", function()
    check.near({ 30, 0 }, push(scene(graze.newPoint(-9, 0), box(0, 0, 16, 16)), 39, 0), 1e-9)
    check.near(
      { 0, 0 },
      push(scene(graze.newPoint(-9, 0), box(0, 0, 16, 16), box(0, -16, 16, 16)), 39, 0),
      1e-9
    )
  end)

  it("slides down stacked blocks", function()
    local world = scene(box(-0.6, -2, 0.6, 0.6))
    for i = 0, 11 do
      world:add(i, box(i % 2, math.floor(i / 2) - 3, 1, 1))
    end
    assert.same({ -0.6, 1 }, (push(world, 0.125, 0.125, 24)))
  end)

  it("rests against a polygon, and can leave it", function()
    local world =
      scene(circle(150, 250, 16), graze.newPolygon(100, 100, 100, 200, 200, 200, 200, 100))
    assert.same({ 150, 216 }, (push(world, 0, -2, 50)))
    assert.same({ 150, 218 }, (push(world, 0, 2)))
  end)

  it("comes to rest in a wedge", function()
    local world = scene(circle(100, 0, 5), segment(0, 0, 120, 50), segment(0, 0, 120, -50))
    local place = push(world, -4, 0, 60)
    check.near({ 13, 0 }, place, 1e-9)
    assert.same(place, (push(world, -4, 0)))
    assert.same(place, (push(world, -4, 1)))
  end)

  it("lands a box on whole coordinates, from any height", function()
    for height = 1, 200 do
      for _, body in ipairs({
        box(0.3, -height * 0.37 - 20, 12, 20),
        graze.newPolygon(0, -99, 12, -99, 12, -79, 0, -79),
      }) do
        assert.equal(
          -20,
          push(scene(body, graze.newTriangle(-99, 0, 99, 0, 0, 9)), 0.1, 99 + height / 7)[2]
        )
      end
    end
  end)

  it("never tunnels, however thin and fast", function()
    for _, speed in ipairs({ 30, 1e6, 1e15, 1e30 }) do
      for _, body in ipairs({
        graze.newPoint(0, 0),
        segment(0, 0, 0, 1),
        circle(0, 0, 1e-3),
        graze.newEllipse(0, 0, 1e-3, 2),
        graze.newChain(0, 0, -1, 1, 0, 2),
      }) do
        local x = push(scene(body, segment(20, -5, 20, 5)), speed, 0)[1]
        check.that(x <= 20 and x > 19.99, "stopping at the wall", speed, body, x)
      end
    end
  end)

  it("refuses bad input, and nothing moves", function()
    local world = scene(box(0, 0, 1, 1), graze.newLine(5, 0, 5, 1))
    check.raises("NaN", world.move, world, "body", 0 / 0, 0, nil, {})
    check.raises("not in the world", world.move, world, "ghost", 0, 0, nil, {})
    check.raises("unbounded", world.move, world, 1, 0, 0, nil, {})
    check.raises(
      "unknown response 'slid'",
      world.move,
      world,
      "body",
      9,
      9,
      function() return "slid" end
    )
    assert.same({ 0, 0 }, { world:getPosition("body") })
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

  it("keeps the item's angle", function()
    local world = scene(box(0, 0, 10, 2, math.pi / 2), box(-99, 30, 198, 5))
    goesBy({ 0, 20 }, world, 0, 99)
    assert.same({ -2, 20, 0, 30 }, { world:getShape("body"):getBounds() })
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

it("a circle that has stopped just short of a gap as wide as it is goes on into that", function()
  local world = graze.newWorld()
  world:add("left", graze.newRectangle(29, 10, 1, 9))
  world:add("right", graze.newRectangle(31, 10, 1, 6))
  world:add("ball", graze.newCircle(30.5, 16.00002, 0.5))
  check.near({ 30.5, 11 }, { check.unpack({ world:move("ball", 30.5 + 2 ^ -22, 11) }, 1, 2) }, 1e-9)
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

describe("a large convex body", function()
  it("slides round another as a circle would", function()
    local function pathOf(disc)
      local world = graze.newWorld()
      world:add("a", disc(0, 0))
      world:add("b", disc(30, 230))
      return { check.unpack({ world:move("a", 100, 60) }, 1, 2) }
    end
    local function fine(x, y)
      local shape = graze.polygon.union(graze.newCircle(x, y, 100), nil, 1e-4)[1]
      shape:setAnchor(x, y)
      return shape
    end
    check.near(pathOf(function(x, y) return graze.newCircle(x, y, 100) end), pathOf(fine), 0.2)
  end)
end)
