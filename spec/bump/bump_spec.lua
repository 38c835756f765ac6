local always = require("spec.support.scenes").always
local bump = require "graze.bump"

-- The mover is "body", and the rest are 1, 2, ...
local function scene(body, ...)
  local world = bump.newWorld()
  for i, r in ipairs({ ... }) do
    world:add(i, r[1], r[2], r[3], r[4])
  end
  world:add("body", body[1], body[2], body[3], body[4])
  return world
end

local BODY, FLOOR = { 0, 0, 10, 10 }, { -100, 20, 200, 10 }

describe("graze.bump", function()
  it("keeps, resizes and removes rectangles", function()
    local world = scene(BODY, FLOOR)
    world:update("body", 1, 2)
    assert.same({ 1, 2, 10, 10 }, { world:getRect("body") })
    world:update("body", 1, 2, 30, 4)
    assert.same({ "body" }, (world:queryPoint(30, 5)))
    assert.same({ { 1, "body" }, 2 }, { world:getItems() })
    world:remove(1)
    assert.same({ false, true, 1 }, { world:hasItem(1), world:hasItem("body"), world:countItems() })
  end)

  it("refuses bad calls, and stays as it was", function()
    local world = scene(BODY, FLOOR)
    assert.error(function() world:add("body", 5, 5, 1, 1) end)
    assert.error(function() world:add("flat", 5, 5, 1, 0) end)
    assert.error(function() world:update("body", 0 / 0, 0) end)
    assert.error(function() world:move("nobody", 0, 0) end)
    assert.error(function() world:remove("nobody") end)
    assert.error(
      function() world:move("body", 0, 40, always("push")) end,
      "unknown response 'push'"
    )
    assert.same({ 0, 0, 10, 10 }, { world:getRect("body") })
    assert.same({ "body" }, (world:queryPoint(5, 1)))
  end)

  it("answers the cell calls", function()
    local world = bump.newWorld(10)
    assert.same({ 3, 0 }, { world:toCell(25, -1) })
    assert.same({ 20, -10 }, { world:toWorld(3, 0) })
    assert.same({ 0, {} }, { world:countCells(), world.rows })
  end)

  it("leaves what is only touched out of queries", function()
    local world = scene(BODY)
    assert.same({ {}, 0 }, { world:queryRect(10, 0, 5, 5) })
    assert.same({ {}, 0 }, { world:queryPoint(10, 5) })
    assert.same({ {}, 0 }, { world:querySegment(-5, 0, 15, 0) })
    assert.same({ {}, 0 }, { world:querySegment(-5, 5, 0, 5) })
    assert.same({ { "body" }, 1 }, { world:queryRect(9, 0, 5, 5) })
    assert.same({ {}, 0 }, { world:queryRect(9, 0, 5, 5, always(false)) })
  end)

  it("lists a segment's items from the one that it starts in", function()
    local world = scene(BODY, { 30, 0, 10, 10 }, { 15, 0, 5, 10 }, { -50, -50, 100, 100 })
    assert.same({ { "body", 2, 1 }, 3 }, { world:querySegment(5, 5, 45, 5) })
    local hits = world:querySegmentWithCoords(5, 5, 45, 5)
    assert.same({ item = "body", ti1 = 0, ti2 = 0.125, x1 = 5, y1 = 5, x2 = 10, y2 = 5 }, hits[1])
    assert.same({ {}, 0 }, { world:querySegment(5, 5, 5, 5) })
  end)

  it("projects a rectangle through all that is on its line", function()
    local cols = scene(BODY, { 60, 0, 5, 5 }, { 35, 0, 5, 5 }):project("body", 0, 0, 10, 10, 100, 0)
    assert.same({ 2, 0.25, 1, 0.5 }, { cols[1].other, cols[1].ti, cols[2].other, cols[2].ti })
  end)

  it("stops at a touch, and moves nothing in a check", function()
    local world = scene(BODY, FLOOR)
    local x, y = world:check("body", 40, 40, always("touch"))
    assert.same({ 10, 10, 0, 0, 10, 10 }, { x, y, world:getRect("body") })
    world:move("body", 40, 40, always("touch"))
    assert.same({ "body" }, (world:queryPoint(19, 19)))
  end)

  it("reports an overlap and leaves an item that stands still", function()
    local x, y, cols = scene(BODY, { 8, -5, 20, 20 }):check("body")
    assert.same({ 0, 0, true, { x = -2, y = 0 } }, { x, y, cols[1].overlaps, cols[1].touch })
  end)

  it("lifts an item that is sunk in tiles", function()
    local world = scene({ 5, 11, 10, 10 }, { 0, 20, 10, 10 }, { 10, 20, 10, 10 })
    local x, y = world:move("body", 8, 11.25)
    assert.same({ 8, 10 }, { x, y })
  end)

  it("runs a response of the game's own, in that world alone", function()
    local world = scene(BODY, FLOOR)
    world:addResponse(
      "slide",
      function(_, col, ...)
        return bump.responses[col.normal.y < 0 and "slide" or "cross"](world, col, ...)
      end
    )
    assert.equal(10, (select(2, world:move("body", 0, 50))))
    world:update("body", 0, 50)
    assert.equal(0, (select(2, world:move("body", 0, 0))))
    assert.equal(30, (select(2, scene({ 0, 50, 10, 10 }, FLOOR):move("body", 0, 0))))
  end)

  it("asks a filter once about what it hits, whatever the response", function()
    for response, stop in pairs({ slide = 10, touch = 10, bounce = -20, cross = 40, own = 10 }) do
      for _, start in ipairs({ 0, 10 }) do
        local world, asked = scene({ 0, start, 10, 10 }, FLOOR), 0
        world:addResponse("own", bump.responses.slide)
        local _, y, _, count = world:move("body", 90, 40, function()
          asked = asked + 1
          return asked == 1 and response
        end)
        assert.same({ response, stop, 1, 1 }, { response, y, count, asked })
      end
    end
  end)

  it("stops at the deepest of many touches that it starts in", function()
    local world = scene(BODY, { 9, 0, 10, 10 }, { 2, 0, 10, 10 }, { 5, 0, 10, 10 })
    local x, y, cols, count = world:move("body", 4, 0, always("touch"))
    assert.same({ -8, 0, 1, 2, -80 }, { x, y, count, cols[1].other, cols[1].ti })
  end)

  it("honours an assignment to world.responses, or to a field of it", function()
    local world = scene(BODY, FLOOR)
    world.responses.slide = bump.responses.cross
    assert.equal(40, (select(2, world:check("body", 0, 40))))
    world.responses = { slide = bump.responses.bounce }
    assert.equal(-20, (select(2, world:check("body", 0, 40))))
  end)

  it("lets a filter make a check of its own", function()
    local world = scene(BODY, FLOOR, { -100, 40, 200, 10 })
    local _, y = world:move("body", 0, 80, function(_, other)
      world:check(1, -100, 60, always(false))
      return other == 2 and "slide"
    end)
    assert.equal(30, y)
  end)

  for _, route in ipairs({ "the mover", "response functions" }) do
    describe("through " .. route, function()
      local function routed(world)
        for name, response in pairs(route == "the mover" and {} or bump.responses) do
          world:addResponse(name, response)
        end
        return world
      end

      it("gives every field of a slide into a corner", function()
        local world = routed(scene(BODY, FLOOR, { 35, -50, 10, 70 }))
        local x, y, cols, count = world:move("body", 40, 40)
        assert.same({ 25, 10, 2 }, { x, y, count })
        assert.same({
          item = "body",
          other = 2,
          type = "slide",
          overlaps = false,
          ti = 0.5,
          move = { x = 30, y = 0 },
          normal = { x = -1, y = 0 },
          touch = { x = 25, y = 10 },
          slide = { x = 25, y = 10 },
          itemRect = { x = 10, y = 10, w = 10, h = 10 },
          otherRect = { x = 35, y = -50, w = 10, h = 70 },
        }, cols[2])
        world:move("body", -50, 50)
        assert.same({ 0.25, { x = 40, y = 10 } }, { cols[1].ti, cols[1].slide })
      end)

      it("bounces", function()
        local x, y, cols = routed(scene(BODY, FLOOR)):move("body", 40, 40, always("bounce"))
        assert.same({ 40, -20, { x = 40, y = -20 } }, { x, y, cols[1].bounce })
      end)

      it("crosses what it begins in, and what it meets", function()
        local world = routed(scene(BODY, FLOOR, { -5, -5, 20, 8 }))
        local _, y, cols = world:move("body", 0, 40, always("cross"))
        assert.same({ 40, 2, 1 }, { y, cols[1].other, cols[2].other })
        assert.same(
          { true, -30, { x = 0, y = -15 } },
          { cols[1].overlaps, cols[1].ti, cols[1].touch }
        )
      end)

      it("names the block over the middle of a head", function()
        for x, block in pairs({ [9] = 1, [13] = 2 }) do
          local world = routed(scene({ x, 20, 10, 10 }, { 0, 0, 16, 16 }, { 16, 0, 16, 16 }))
          local _, _, cols, count = world:move("body", x, 10)
          assert.same({ 1, block, 16 * block - 16 }, { count, cols[1].other, cols[1].otherRect.x })
        end
      end)

      it("passes the seam between a long floor and a short one", function()
        local world = routed(scene(BODY, { 10, 10, 4, 4 }, { -200, 10, 210, 4 }))
        local x, y = world:move("body", 2, 2)
        assert.same({ 2, 0 }, { x, y })
      end)

      it("never snags on tiles of an awkward size", function()
        for _, size in ipairs({ 0.1, 1 / 3, 7.7, 1e4 / 7 }) do
          local world, x, y = routed(scene({ 0, 0, 0.7 * size, 1.3 * size })), 0, 0
          for i = 0, 60 do
            world:add(i, i * size, 3 * size, size, size)
          end
          for _ = 1, 500 do
            local goal = x + size / 10
            x, y = world:move("body", goal, y + size / 10)
            assert.equal(goal, x)
          end
          assert.near(1.7 * size, y, 1e-9 * size)
        end
      end)
    end)
  end
end)
