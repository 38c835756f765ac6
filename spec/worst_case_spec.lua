-- Where a method changes to bound its cost, the answers must not.
local check = require "spec.support.check"
local graze = require "graze"
local meter = require "meter"
local newRandom = require "spec.support.random"

-- Long diagonal edges, each inside the box of the next.
local function spiral(count, offset)
  local points = {}
  for i = 1, count do
    local radius, side = 1000 + i + offset, i % 4
    points[2 * i - 1], points[2 * i] =
      ({ 1, 0, -1, 0 })[side + 1] * radius, ({ 0, 1, 0, -1 })[side + 1] * radius
  end
  return points
end

describe("long diagonals", function()
  it("meet just where a last edge crosses them", function()
    local outer, points = graze.newChain(spiral(2000, 2)), spiral(2000, 0)
    assert.is_false(outer:intersects(graze.newChain(points)))
    assert.same({}, (graze.newChain(points):selfIntersections()))
    points[4001], points[4002] = 3003, 0
    local inner = graze.newChain(points)
    assert.is_true(outer:intersects(inner))
    assert.same({ 0, 3002, 0 }, { check.unpack({ outer:distance(inner) }, 1, 3) })
    assert.same({ 3002, 0 }, (outer:intersections(inner)))
  end)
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

describe("a long shove", function()
  local world, asked
  local function all(_, other)
    asked = asked + 1
    return other == "ground" and "slide" or "push"
  end
  before_each(function()
    world, asked = graze.newWorld(), 0
  end)

  it("ends short down an endless slope, with nothing inside anything", function()
    world:add("ball", graze.newCircle(0, 0, 7))
    world:add(1, graze.newRectangle(-2, -7, 8, 8, 3))
    world:add(2, graze.newRectangle(-17, -15, 9, 7, 3))
    world:add(3, graze.newTriangle(-15, -17, -20, 0, -17, 3))
    world:add("ground", graze.newHalfPlane(0, 20, 7, -5))
    assert.is_true(world:move("ball", -2e10, 6, all) < -1000)
    -- A question follows a test of a pair, and four items have moved.
    assert.is_true(asked < 4 * 2 ^ 17)
    for _, item in ipairs({ "ball", 1, 2, 3 }) do
      for _, contact in ipairs((world:contacts(item))) do
        assert.is_true(contact.depth < 1e-6)
      end
    end
  end)

  it("ends in one long step, which takes the whole row along", function()
    world:add("plow", graze.newRectangle(-9, -9, 4, 12))
    world:add("ground", graze.newHalfPlane(0, 3, 0, -1))
    for i = 0, 2 do
      world:add(i, graze.newEllipse(10 * i, 0, 5, 3))
    end
    world:push("plow", 4991, -9, 0, all)
    -- It would ask about each of the three at each of 4,000 steps.
    assert.is_true(asked < 3 * 4000)
    for i = 0, 2 do
      check.near({ 5000 + 10 * i, 0 }, { world:getPosition(i) }, 1e-5)
    end
  end)
end)

describe("a narrow cone", function()
  it("sees what a ray does, and asks about nothing behind it", function()
    local random, world = newRandom(1), graze.newWorld()
    for i = 1, 300 do
      local x, y = random:real(-99, 99), random:real(-99, 99)
      world:add(
        i,
        i % 2 == 0 and graze.newRectangle(x, y, 3, 2, x) or graze.newSegment(x, y, x + 4, y - 3)
      )
    end
    for _ = 1, 100 do
      local angle, spread, asked = random:real(-4, 4), random:real(0.01, 0.4), 0
      local cone = graze.newPolygon((world:visibilityCone(0, 0, 90, angle, spread, function()
        asked = asked + 1
        return true
      end)))
      local turn, reach = angle + spread * random:real(-0.5, 0.5), random:real(0, 89)
      local x, y = reach * math.cos(turn), reach * math.sin(turn)
      assert.equal(not world:rayCast(0, 0, x, y), (cone:containsPoint(x, y)))
      assert.is_true(asked < 150)
    end
  end)
end)

describe("a world", function()
  local function crowd()
    local world = graze.newWorld()
    for i = 1, 400 do
      world:add(i, graze.newCircle(0, 0, 1))
    end
    return world
  end

  it("gives back the memory of a large query", function()
    local world = crowd()
    collectgarbage()
    local before = meter.bytes() - collectgarbage("count") * 1024
    assert.equal(400 * 399 / 2, select(2, world:queryPairs()))
    world:queryPoint(9, 9)
    collectgarbage()
    local held = meter.bytes() - collectgarbage("count") * 1024 - before
    check.that(held < 1e6, "little held", held)
  end)

  it("leaves a stopped collector stopped", function()
    local weak = setmetatable({}, { __mode = "v" })
    collectgarbage("stop")
    finally(function() collectgarbage("restart") end)
    weak[1] = {}
    for _ = 1, 300 do
      crowd():queryPoint(0, 0)
    end
    assert.is_table(weak[1])
  end)
end)

describe("a watcher", function()
  local world = graze.newWorld()
  world:add("a", graze.newPoint(0, 0))
  world:add("b", graze.newPoint(0, 0))

  it("cannot be polled from its own filter", function()
    local watcher
    watcher = world:newWatcher(function() return watcher:poll() end)
    check.raises("from its own callback or filter", watcher.poll, watcher)
  end)

  it("is polled within callbacks only so deep", function()
    local function onEnter() world:newWatcher():poll(onEnter) end
    check.raises("too many polls within callbacks: the limit is 64", onEnter)
    world:newWatcher():poll()
  end)
end)
