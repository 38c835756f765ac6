local check = require "spec.support.check"
local graze = require "graze"

local circle, box, segment = graze.newCircle, graze.newRectangle, graze.newSegment

-- The mover is "body", and the rest are 1, 2, ...
local function scene(body, ...)
  local world = graze.newWorld()
  world:add("body", body)
  for i, shape in ipairs({ ... }) do
    world:add(i, shape)
  end
  return world
end

local function push(world, dx, dy, times, filter)
  local x, y, collisions = world:getPosition("body")
  for _ = 1, times or 1 do
    x, y, collisions = world:move("body", x + dx, y + dy, filter, collisions)
  end
  return { x, y }, collisions
end

local function summary(collisions)
  local words = {}
  for i, collision in ipairs(collisions) do
    words[i] = collision.type .. " " .. collision.other
  end
  return table.concat(words, ", ")
end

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

  it("responds as its filter says", function()
    for response, expected in pairs({
      slide = { 10, 20 },
      touch = { 10, 10 },
      bounce = { 0, 20 },
      cross = { 20, 20 },
      [true] = { 10, 20 },
      [false] = { 20, 20 },
    }) do
      local place, collisions = push(
        scene(box(0, 0, 10, 10), box(20, -50, 5, 100)),
        20,
        20,
        1,
        function(item, other) return item == "body" and other == 1 and response end
      )
      assert.same(expected, place)
      assert.equal(
        response and (response == true and "slide" or response) .. " 1" or "",
        summary(collisions)
      )
    end
  end)

  it("bounces off a seam as off a flat floor", function()
    local world =
      scene(graze.newTriangle(84, -24, 92, -24, 88, -16), box(0, 0, 96, 16), box(96, 0, 96, 16))
    check.near({ 99, -22 }, push(world, 15, 30, 1, function() return "bounce" end))
  end)

  it("reports each sensor once, in order, and none beyond a wall", function()
    local world = scene(box(0, 0, 2, 2), box(-9, 12, 999, 5), box(90, -50, 5, 99))
    for name, shape in pairs({
      far = circle(99, 11, 1),
      coin = circle(50, 11, 0.1),
      zone = box(-5, -5, 40, 30),
      line = segment(20, 0, 20, 20),
    }) do
      world:add(name, shape, { sensor = true })
    end
    assert.equal(
      "cross zone, slide 1, cross line, cross coin, slide 2",
      summary(select(2, push(world, 200, 200)))
    )
  end)

  it("meets only the layers named, and one-way shapes from their side", function()
    local world = scene(box(0, 20, 4, 4), box(-9, 15, 20, 1))
    world:add("ledge", box(-9, 5, 20, 4), { layer = "ledge", oneWay = true })
    assert.same({ 0, 3 }, (push(world, 0, -17, 1, "ledge")))
    assert.same({ 0, 4 }, (push(world, 0, 1, 1, "ledge")))
    assert.same({ 0, -6 }, (push(world, 0, -10, 1, { "ledge" })))
    assert.same({ 0, 1 }, (push(world, 0, 50, 2, "ledge")))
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

  it("makes no garbage with `out`, as the list grows and shrinks", function()
    local world, out, frame = scene(box(0, 0, 4, 4), box(-9, 5, 99, 1), box(9, -9, 1, 99)), {}, 0
    local hero = world:newCharacter(world:add("hero", circle(-5, 0, 1)))
    check.noGarbage(function()
      frame = frame + 1
      world:move("body", frame % 2 * 20, frame % 3 * 9 - 5, "default", out)
      hero:move(0, frame % 3 * 9 - 9, 1)
    end)
  end)
end)
