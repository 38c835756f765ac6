local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local box, circle, segment, triangle =
  graze.newRectangle, graze.newCircle, graze.newSegment, graze.newTriangle
local always, goesBy, scene = scenes.always, scenes.goesBy, scenes.scene

describe("a move", function()
  it("makes no garbage with `out`, as the list grows and shrinks", function()
    local world, out, frame = scene(box(0, 0, 4, 4), box(-9, 5, 99, 1), box(9, -9, 1, 99)), {}, 0
    local hero = world:newCharacter(world:add("hero", circle(-5, 0, 1)))
    check.noGarbage(function()
      frame = frame + 1
      world:move("body", frame % 2 * 20, frame % 3 * 9 - 5, "default", out)
      hero:move(0, frame % 3 * 9 - 9, 1)
    end)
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

local world
before_each(function() world = graze.newWorld() end)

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

  it("tells the parts of groups that met", function()
    world:add("body", graze.newGroup({ box(0, 0, 4, 4), box(4, 2, 4, 2) }))
    world:add("wall", graze.newGroup({ box(50, -9, 1, 1), box(40, -9, 1, 1), box(20, 3, 4, 9) }))
    local x, _, collisions = world:move("body", 30, 0)
    assert.same({ 12, 2, 3 }, { x, collisions[1].part, collisions[1].otherPart })
  end)
end)

describe("a list of collisions", function()
  it("has every bounce, even those at the same place", function()
    world = scenes.scene(box(0.5, 0, 10, 10), box(11, -50, 10, 100), box(-10, -50, 10, 100))
    local _, _, collisions = world:move("body", 4.25, 0, scenes.always("bounce"))
    assert.equal(4, #collisions)
    for i, collision in ipairs(collisions) do
      check.near({ 2 - i % 2, (i - 0.5) / 3.75 }, { collision.other, collision.ti })
    end
  end)
end)
