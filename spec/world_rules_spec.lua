local check = require "spec.support.check"
local graze = require "graze"

local circle, box, segment = graze.newCircle, graze.newRectangle, graze.newSegment

local function worldOf(...)
  local world = graze.newWorld()
  for i, shape in ipairs({ ... }) do
    world:add(i, shape)
  end
  return world
end

local function radii(points)
  local least, most = math.huge, 0
  for i = 1, #points, 2 do
    local radius = math.sqrt(points[i] ^ 2 + points[i + 1] ^ 2)
    least, most = math.min(least, radius), math.max(most, radius)
  end
  return { least, most }
end

describe("an item", function()
  it(
    "is by default solid from all sides, in the default layer",
    function()
      assert.same(
        { layer = "default", sensor = false, oneWay = false },
        worldOf(circle(0, 0, 1)):getOptions(1)
      )
    end
  )

  it("cannot be nil or false", function()
    local world = graze.newWorld()
    check.raises("nil, false or NaN", world.add, world, nil, circle(0, 0, 1))
    check.raises("nil, false or NaN", world.add, world, false, circle(0, 0, 1))
  end)

  it("takes a new shape's position, and keeps its options and place in lists", function()
    local world = worldOf(circle(0, 0, 1), circle(50, 9, 1))
    world:setOptions(1, { sensor = true })
    world:setShape(1, box(49, 8, 4, 4))
    assert.same({ 49, 8 }, { world:getPosition(1) })
    assert.same({ 1, 2 }, (world:queryPoint(50, 9)))
    assert.is_true(world:getOptions(1).sensor)
  end)

  it("is teleported by an update, which keeps its angle unless one is given", function()
    local world = worldOf(box(0, 0, 4, 2, 1), segment(20, -99, 20, 99))
    world:update(1, 50, 0)
    assert.same({ 1, 50, 0 }, { world:getShape(1):getAngle(), world:getPosition(1) })
    world:update(1, 50, 0, 0)
    assert.same({ 50, 0, 54, 2 }, { world:getShape(1):getBounds() })
  end)
end)

describe("a layer", function()
  it("is found when its first item joins a large world that is in use", function()
    local world = graze.newWorld()
    for i = 0, 1023 do
      world:add(i, box(i % 32 * 10, math.floor(i / 32) * 10, 4, 4))
    end
    for i = 1, 20 do
      local name, x, y = "layer " .. i, i * 10 + 7, i * 7 % 32 * 10 + 7
      assert.same({}, (world:queryPoint(x, y)))
      world:add(name, circle(x, y, 1), { layer = name })
      assert.same({ name }, (world:queryPoint(x, y, name)))
      assert.equal(name, (world:rayCast(-9, y, 999, y, name)))
      assert.equal(name, (world:nearest(0, 0, name)))
    end
  end)

  it("that no item has matches nothing, and nor does an empty list", function()
    local world = worldOf(circle(5, 0, 1))
    for _, filter in ipairs({ "ghost", { "ghost" }, {} }) do
      assert.is_nil(world:rayCast(0, 0, 9, 0, filter))
      assert.is_nil(world:nearest(0, 0, filter))
      assert.same({ {}, 0 }, { world:queryRect(0, 0, 9, 9, filter, { "stale" }) })
    end
  end)
end)

describe("a sensor", function()
  local world = worldOf(circle(5, 0, 1))
  world:setOptions(1, { sensor = true })

  it("lets casts, sweeps and light through", function()
    assert.is_nil(world:rayCast(0, 0, 9, 0))
    assert.is_nil(world:rayCastAny(0, 0, 9, 0))
    assert.same({ {}, 0 }, { world:rayCastAll(0, 0, 9, 0) })
    assert.is_nil(world:sweep(circle(0, 0, 1), 9, 0))
    check.near({ 0, 0, 9, 0 }, (world:rayBounce(0, 0, 1, 0, 9, 3)))
    check.near({ 9, 9 }, radii(world:visibility(0, 0, 9)), 1e-9)
  end)

  it("is seen by queries and by nearest", function()
    assert.same({ 1 }, (world:queryPoint(5, 0)))
    assert.same({ 1 }, (world:queryShape(circle(3, 0, 1))))
    check.near({ 1, 4, 4, 0 }, { world:nearest(0, 0) })
  end)
end)

describe("the order of insertion", function()
  it("settles ties, even when an item takes the place of a removed one", function()
    local wall = box(4, -5, 2, 10)
    local world = worldOf(wall, wall, wall)
    world:remove(1)
    world:add(1, wall)
    world:update(2, 4, -5)
    local hits = world:rayCastAll(0, 0, 9, 0)
    assert.same({ 2, 3, 1 }, { hits[1].item, hits[2].item, hits[3].item })
    assert.equal(2, (world:rayCast(0, 0, 9, 0)))
    assert.equal(2, (world:sweep(circle(0, 0, 1), 9, 0)))
    assert.equal(2, (world:nearest(0, 0)))
  end)
end)

describe("a filter", function()
  it("applies to light and to bouncing rays", function()
    local world = worldOf(segment(3, -99, 3, 99))
    for _, filter in ipairs({ "other", function() return false end }) do
      check.near({ 9, 9 }, radii(world:visibility(0, 0, 9, filter)), 1e-9)
      check.near({ 0, 0, 9, 0 }, (world:rayBounce(0, 0, 1, 0, 9, 3, filter)))
    end
  end)

  it("nests 16 deep, and no deeper", function()
    local world = worldOf(circle(0, 0, 1))
    local function nest(depth)
      return depth == 0 or world:queryPoint(0, 0, function() return nest(depth - 1) end)
    end
    assert.same({ 1 }, (nest(16)))
    check.raises("the limit is 16", nest, 17)
  end)

  it("decides which item of a pair comes first", function()
    local world, out = worldOf(circle(0, 0, 1), circle(2, 0, 1)), {}
    world:setOptions(2, { layer = "hero" })
    for _ = 1, 2 do
      assert.same({ { 2, 1 }, 1 }, { world:queryPairs("hero", "default", out) })
      assert.same({ { 1, 2 }, 1 }, { world:queryPairs("default", "hero", out) })
    end
  end)
end)

describe("light", function()
  it("has a rim of 64 chords", function()
    local points, count = graze.newWorld():visibility(0, 0, 9)
    assert.equal(64, count)
    check.near({ 9, 9 }, radii(points), 1e-9)
  end)

  it("passes a one-way shape from behind only", function()
    local world = graze.newWorld()
    world:add(1, segment(-99, 3, 99, 3), { oneWay = true })
    local function lights(eyeY, y)
      return (graze.newPolygon((world:visibility(0, eyeY, 9))):containsPoint(0, y))
    end
    assert.same({ false, true }, { lights(0, 6), lights(6, 0) })
  end)

  it("follows a round shape to 0.1% of its radius, or of the view's if that is less", function()
    for _, radius in ipairs({ 10, 5000 }) do
      local points = worldOf(circle(20 + radius, 0, radius)):visibility(0, 0, 99)
      local outline = graze.newChain(points, true)
      for slope = -0.3, 0.3, 0.01 do
        local x, y = outline:rayCast(0, 0, 99, 99 * slope)
        local off = math.sqrt((x - 20 - radius) ^ 2 + y ^ 2) - radius
        check.that(math.abs(off) <= math.min(radius, 99) / 1000, "nearness", radius, slope, off)
      end
    end
  end)
end)

it("a ray may be given a million bounces, and no more", function()
  local world = graze.newWorld()
  check.near({ 0, 0, 9, 0 }, (world:rayBounce(0, 0, 1, 0, 9, 1e6)))
  check.raises("too many bounces", world.rayBounce, world, 0, 0, 1, 0, 9, 1.1e6)
end)

describe("a ray", function()
  it("uses up its distance over any number of bounces", function()
    local world = worldOf(segment(0, -9, 0, 9), segment(10, -9, 10, 9))
    check.near({ 5, 0, 10, 0, 0, 0, 10, 0, 0, 0, 3, 0 }, (world:rayBounce(5, 0, 1, 0, 38, 9)), 1e-9)
  end)

  it("is not stopped by the inside of a one-way solid's underside", function()
    local world = graze.newWorld()
    world:add(1, graze.newPolygon(0, 0, 10, 0, 10, 4, 20, 4, 20, 8, 0, 8), { oneWay = true })
    assert.is_nil(world:rayCast(-5, 1, 5, 11))
  end)

  it("from far away finds an item that was added outside a world in use", function()
    local world = graze.newWorld()
    for i = 1, 100 do
      world:add(i, box(i, 0, 1, 1))
    end
    world:queryPoint(0, 0)
    world:add("outpost", box(1e6, -5, 10, 10))
    assert.equal("outpost", (world:rayCast(1e9, 0.5, 0, 0.5)))
  end)
end)

describe("a world", function()
  it("finds each of its 64 layers alone", function()
    local world, out = graze.newWorld(), {}
    for i = 1, 64 do
      world:add(i, circle(5, 0, 1), { layer = "layer " .. i })
    end
    for i = 1, 64 do
      assert.equal(i, (world:rayCast(0, 0, 9, 0, "layer " .. i)))
      assert.same({ i }, (world:queryPoint(5, 0, { "layer " .. i }, out)))
    end
  end)

  it("refuses a rectangle of negative height", function()
    local world = graze.newWorld()
    check.raises("height is negative", world.queryRect, world, 0, 0, 1, -1, nil, {})
  end)

  it("that is dropped after a large query does not pile up", function()
    local meter, out = require "meter", {}
    local function frame()
      local world = worldOf(segment(0, -9, 0, 9), segment(10, -9, 10, 9))
      world:rayBounce(5, 0, 1, 0, 1e9, 5000, nil, out)
      world:add(3, circle(0, 0, 1))
    end
    frame()
    collectgarbage()
    local lived = meter.bytes()
    local frames = math.ceil(4 * lived / 8e4) + 50
    local _, peak = meter.call(function()
      for _ = 1, frames do
        frame()
      end
    end)
    assert.is_true(peak < 3 * lived + 2e6, peak)
  end)

  for _, mode in ipairs(_VERSION >= "Lua 5.4" and { "incremental", "generational" } or {}) do
    it("that has outlived collections does not pile up, in " .. mode .. " mode", function()
      local meter, points = require "meter", {}
      for i = 1, 20000 do
        points[i] = i * i % 977
      end
      local big, before = graze.newChain(points), collectgarbage(mode)
      collectgarbage()
      local lived = meter.bytes()
      local _, peak = meter.call(function()
        for _ = 1, lived / 4e4 do
          worldOf(big, big, big)
        end
      end)
      assert.equal(mode, collectgarbage(before))
      assert.is_true(peak < 3 * lived + 2e6, peak)
    end)
  end
end)
