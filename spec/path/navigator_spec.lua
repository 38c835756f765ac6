local check = require "spec.support.check"
local graze = require "graze"
local meter = require "meter"
local scenes = require "spec.support.scenes"

local box, segment = graze.newRectangle, graze.newSegment

local function level(shapes, radius, filter)
  local world = scenes.worldOf(check.unpack(shapes))
  return world:newNavigator({ bounds = { 0, 0, 100, 100 }, radius = radius, filter = filter }),
    world
end

local function reaches(nav, ...) return (select(3, nav:findPath(...))) end

describe("a navigator", function()
  it("goes straight where it can, and round corners where not", function()
    local nav = level({ box(40, 0, 20, 70) })
    assert.same({ { 1, 2, 30, 4 }, 2, true }, { nav:findPath(1, 2, 30, 4) })
    assert.same({ { 5, 5, 5, 5 }, 2, true }, { nav:findPath(5, 5, 5, 5) })
    assert.same({ { 10, 10, 40, 70, 60, 70, 90, 10 }, 4, true }, { nav:findPath(10, 10, 90, 10) })
  end)

  it("does not pass between tiles that share a corner, or through a thin wall", function()
    assert.is_false(reaches(level({ box(0, 50, 50, 50), box(50, 0, 50, 50) }), 10, 10, 90, 90))
    local nav = level({ segment(50, 0, 50, 50), segment(50, 50, 60, 100) })
    assert.same({ { 10, 20, 50, 20 }, 2, false }, { nav:findPath(10, 20, 90, 20) })
  end)

  it("takes a corridor just as wide as the circle, at any angle, and none narrower", function()
    for _, angle in ipairs({ 0, 0.3 }) do
      local walls = { box(-200, -200, 195, 400), box(5, -200, 200, 400) }
      for i, wall in ipairs(walls) do
        wall:setAnchor(0, 0)
        wall:setAngle(angle)
        wall:setPosition(50, 50)
        walls[i] = graze.newGroup((graze.polygon.intersection(wall, box(0, 30, 100, 40))))
      end
      assert.is_true(reaches(level(walls, 5), 10, 10, 90, 90))
      assert.is_false(reaches(level(walls, 5.0001), 10, 10, 90, 90))
    end
  end)

  it("is stopped by unbounded and enormous shapes", function()
    for _, shape in ipairs({
      graze.newLine(0, 50, 1, 50),
      graze.newRay(-1e20, 50, 1, 0),
      box(-1e25, 50, 2e25, 1),
      segment(-1e15, 50 + 1e14, 1e15, 50 - 1e14),
    }) do
      assert.is_false(reaches(level({ shape }, 1), 10, 10, 10, 90))
    end
    assert.same(
      { { 60, 10, 30, 50, 60, 90 }, 3, true },
      { level({ graze.newRay(30, 50, 1, 0) }):findPath(60, 10, 60, 90) }
    )
    assert.same({ 20, 50 }, { level({ graze.newHalfPlane(0, 50, 0, -1) }):nearest(20, 99) })
    assert.is_nil(level({ graze.newHalfPlane(0, -500, 0, -1) }):nearest(20, 20))
  end)

  it("takes an end with no room from the nearest place that has some", function()
    local nav = level({ box(40, 0, 20, 70) })
    assert.same({ { 40, 10, 0, 10 }, 2, true }, { nav:findPath(45, 10, -30, 10) })
    assert.same({ {}, 0, false }, { level({}, 51):findPath(1, 1, 2, 2) })
    assert.same({ {}, 0 }, { level({ box(-1, -1, 200, 200) }):getTriangles() })
  end)

  it("starts just where a move has left a circle, against a face or a corner", function()
    for _, from in ipairs({ { 20, 50 }, { 20, 85 }, { 33, 95 } }) do
      local nav, world = level({ box(40, 0, 20, 70) }, 5, { ignore = "body" })
      world:add("body", graze.newCircle(from[1], from[2], 5))
      local x, y = world:move("body", 40, 69, function() return "touch" end)
      assert.same({ x, y }, { check.unpack(nav:findPath(x, y, 90, 10), 1, 2) })
      assert.same({ x, y }, { nav:nearest(x, y) })
    end
  end)

  it("keeps a point on its side of a thin wall that a move has left it against", function()
    for y = 1, 40 do
      local nav, world = level({ segment(-1, 40, 101, 33 + y / 7) })
      local atX, atY = world:move(
        world:add("body", graze.newPoint(6, 5), { sensor = true }),
        6,
        95,
        function() return "touch" end
      )
      assert.same({ true, false }, { reaches(nav, atX, atY, 6, 5), reaches(nav, atX, atY, 6, 95) })
    end
    assert.same({ 100, 37 }, { level({}):nearest(1e10, 37) })
  end)

  it("follows a door, a restore and a clear, and layers that come later", function()
    local nav, world = level({}, 1, "door")
    assert.is_true(reaches(nav, 10, 10, 90, 10))
    world:add("door", segment(50, 0, 50, 100), { layer = "door" })
    local shut = world:save()
    assert.is_false(reaches(nav, 10, 10, 90, 10))
    world:update("door", 50, 0, 1)
    assert.is_true(reaches(nav, 60, 90, 90, 10))
    world:restore(shut)
    assert.is_false(reaches(nav, 10, 10, 90, 10))
    world:clear()
    assert.is_true(reaches(nav, 10, 10, 90, 10))
  end)

  it("asks a function only about what has changed, and again after an error", function()
    local asked, fails = {}, false
    local nav, world = level({ segment(50, 0, 50, 100), box(1, 1, 1, 1) }, 0, function(item)
      asked[#asked + 1] = item
      return assert(not fails, "no answer")
    end)
    nav:nearest(0, 0)
    world:update(2, 3, 3)
    nav:nearest(0, 0)
    assert.same({ 1, 2, 2 }, asked)
    fails = true
    world:setOptions(1, {})
    check.raises("no answer", nav.nearest, nav, 0, 0)
    fails = false
    assert.is_false(reaches(nav, 10, 10, 90, 10))
  end)

  it("makes no garbage with `out`, as a door turns", function()
    local nav, world = level({ box(40, 0, 20, 30), box(45, 40, 2, 30) }, 2)
    local out, angle = {}, 0
    check.noGarbage(function()
      angle = (angle + 0.125) % 1
      world:update(2, 45, 40, angle)
      nav:findPath(10, 10, 90, 10, out)
    end)
  end)

  it("that is dropped does not pile up, even after an error", function()
    local world, out = graze.newWorld(), {}
    for i = 1, 300 do
      world:add(i, box(i * 37 % 1000, i * 91 % 1000, 9, 9))
    end
    for _, filter in ipairs({ "default", function(item) return item < 300 or error("no") end }) do
      local function frame()
        local nav = world:newNavigator({ bounds = { 0, 0, 999, 999 }, radius = 2, filter = filter })
        pcall(nav.findPath, nav, 1, 1, 2, 2, out)
      end
      collectgarbage()
      local lived, once = meter.bytes(), select(2, meter.call(frame))
      local _, peak = meter.call(function()
        for _ = 1, 10 * lived / once + 20 do
          frame()
        end
      end)
      check.that(peak < 4 * (lived + once), "a low peak", peak)
    end
  end)

  it("says what is wrong", function()
    local nav, world = level({ box(1, 1, 1, 1) })
    local function refuses(text, options) check.raises(text, world.newNavigator, world, options) end
    refuses("bounds", nil)
    refuses("bounds: {x, y, width, height} expected", {})
    refuses("bounds: height: number expected", { bounds = { 0, 0, 9 } })
    refuses("bounds are empty", { bounds = { x = 0, y = 0, width = 0, height = 9 } })
    refuses("radius: number is negative", { bounds = { 0, 0, 9, 9 }, radius = -1 })
    refuses("unknown option 'cellSize'", { bounds = { 0, 0, 9, 9 }, cellSize = 1 })
    check.raises("number is NaN", nav.findPath, nav, 0, 0, 0 / 0, 0)
    nav = world:newNavigator({
      bounds = { 0, 0, 9, 9 },
      filter = function() return nav:nearest(0, 0) end,
    })
    check.raises("a navigator's filter cannot use it", nav.nearest, nav, 0, 0)
  end)

  it("survives any failed allocation, and leaks nothing", function()
    local function failEverywhere()
      local shapes = { segment(50, 0, 50, 100) }
      for i = 1, 20 do
        shapes[#shapes + 1] = box(4 * i, 80, 1, 1)
      end
      local nav, world = level(shapes)
      check.survivesNoMemory(function() nav:nearest(0, 0) end)
      world:update(2, 10, 10)
      check.survivesNoMemory(function() assert(not reaches(nav, 0, 0, 90, 90)) end)
      assert.same({ { 10, 9, 10, 12 }, 2, true }, { nav:findPath(10, 9, 10, 12) })
    end
    local held = {}
    for i = 1, 2 do
      failEverywhere()
      collectgarbage()
      collectgarbage()
      held[i] = meter.bytes() - collectgarbage("count") * 1024
    end
    assert.equal(held[1], held[2])
  end)

  it("follows a change of its filter's `ignore`", function()
    local filter = { ignore = 1 }
    local nav = level({ segment(30, 0, 30, 100), segment(70, 0, 70, 100) }, 0, filter)
    assert.same({ { 50, 9, 9, 9 }, 2, true }, { nav:findPath(50, 9, 9, 9) })
    filter.ignore = 2
    assert.same({ { 50, 9, 30, 9 }, 2, false }, { nav:findPath(50, 9, 9, 9) })
    assert.is_true(reaches(nav, 50, 9, 90, 9))
  end)

  it("mends its mesh beside a large curve, whose tangents stand out of its box", function()
    local pillar = graze.newCapsule(50, 50, 49, 49.97, 30)
    local nav, world = level({ pillar, box(1, 1, 1, 1) })
    nav:nearest(0, 0)
    for i = -20, 20 do
      world:setShape(2, box(80.001, 50 + i / 20, 0.001, 0.001))
      local new = world:newNavigator({ bounds = { 0, 0, 100, 100 } })
      check.near(new:getTriangles(), nav:getTriangles(), 0)
    end
  end)

  it("passes sensors, and is blocked both ways by a one-way item", function()
    local nav, world = level({ segment(0, 50, 100, 50) })
    world:setOptions(1, { oneWay = true })
    assert.same({ false, false }, { reaches(nav, 9, 9, 9, 90), reaches(nav, 9, 90, 9, 9) })
    world:setOptions(1, { sensor = true })
    assert.is_true(reaches(nav, 9, 9, 9, 90))
  end)

  it("keeps the whole circle within its bounds, however they are written", function()
    for _, bounds in ipairs({ { 10, -40, 30, 20 }, { x = 10, y = -40, width = 30, height = 20 } }) do
      local nav = graze.newWorld():newNavigator({ bounds = bounds, radius = 4 })
      check.near({ 14, -36 }, { nav:nearest(-99, -99) }, 4e-6)
      check.near({ 36, -24 }, { nav:nearest(99, 99) }, 4e-6)
    end
  end)

  it("ends as near as it can to the goal itself, if the room nearest that is shut off", function()
    -- The goal is in a slab. Its nearest room is a pocket, which is nearer the slab's top than its side.
    local slab = graze.newPolygon(
      { 30, 15, 100, 15, 100, 100, 30, 100 },
      { 70, 45, 80, 45, 80, 55, 70, 55 }
    )
    local path, count, reached = level({ slab }):findPath(5, 50, 60, 50)
    assert.same({ { 5, 50, 30, 50 }, 2, false }, { path, count, reached })
  end)

  it("finds a gap beside a large curve that is 1% wider, and 0.03% of the curve", function()
    local gap = 2 * 0.5 * 1.01 + 0.0003 * 40
    for degrees = 0, 10 do
      local nx, ny = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
      local wall = graze.newHalfPlane(30 + (40 + gap) * nx, 50 + (40 + gap) * ny, -nx, -ny)
      assert.is_true(reaches(level({ graze.newCircle(30, 50, 40), wall }, 0.5), 30, 3, 30, 97))
    end
  end)

  it("gives triangles that cover just where the centre may be, into `out`", function()
    local out, area = {}, 0
    local points, count = level({ box(40, -9, 20, 200) }, 5):getTriangles(out)
    assert.equal(out, points)
    for i = 1, count do
      area = area + graze.newTriangle(check.unpack(points, 6 * i - 5, 6 * i)):getArea()
    end
    check.near({ 2 * 30 * 90, 6 * count }, { area, #points }, 0.01)
  end)
end)

describe("a path between vertices that many triangles share", function()
  it("goes by the tangents of a circle", function()
    local world = graze.newWorld()
    world:add(1, graze.newCircle(50, 50, 40))
    local path, _, reached =
      world:newNavigator({ bounds = { 0, 0, 100, 100 } }):findPath(0, 0, 100, 100)
    local length = 0
    for i = 3, #path, 2 do
      length = length + math.sqrt((path[i] - path[i - 2]) ^ 2 + (path[i + 1] - path[i - 1]) ^ 2)
    end
    assert.is_true(reached)
    assert.near(2 * math.sqrt(5000 - 1600) + 80 * math.asin(40 / math.sqrt(5000)), length, 0.1)
  end)
end)
