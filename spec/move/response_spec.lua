local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local box, circle, segment = graze.newRectangle, graze.newCircle, graze.newSegment
local always, goesBy, isAt, push, scene =
  scenes.always, scenes.goesBy, scenes.isAt, scenes.push, scenes.scene

local function summary(collisions)
  local words = {}
  for i, collision in ipairs(collisions) do
    words[i] = collision.type .. " " .. collision.other
  end
  return table.concat(words, ", ")
end

describe("a move", function()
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

  it("is stopped by a sensor if its filter says so", function()
    local world = scene(box(0, 0, 2, 2))
    world:add("gate", box(12, -9, 5, 99), { sensor = true })
    goesBy({ 10, 0 }, world, 30, 0, always("slide"))
  end)
end)

local world
before_each(function() world = graze.newWorld() end)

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
    isAt(world, "ball", 0, 0)
  end)
end)
