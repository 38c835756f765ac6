local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local box, circle, segment = graze.newRectangle, graze.newCircle, graze.newSegment
local worldOf = scenes.worldOf

describe("a filter", function()
  local world = worldOf(circle(0, 0, 5), circle(4, 0, 5), circle(30, 0, 5))

  it("may ask the world", function()
    local function isCrowded(item) return select(2, world:queryShape(world:getShape(item))) > 1 end
    assert.same({ 1, 2 }, (world:queryRect(-50, -50, 99, 99, isCrowded)))
  end)

  it("may not change it", function()
    for _, call in ipairs({
      { "remove", 1 },
      { "update", 1, 9, 9 },
      { "add", 4, circle(0, 0, 1) },
      { "clear" },
      { "move", 1, 9, 9, "default", {} },
      { "setShape", 1, circle(0, 0, 1) },
      { "setOptions", 1, {} },
    }) do
      check.raises(
        "a filter cannot change the world",
        world.queryPoint,
        world,
        0,
        0,
        function() world[call[1]](world, check.unpack(call, 2)) end
      )
    end
  end)

  it("passes its error to the caller, and leaves the world usable", function()
    local fault = {}
    assert.equal(
      fault,
      select(2, pcall(world.rayCast, world, -9, 0, 9, 0, function() error(fault) end))
    )
    local function bottomless() return world:nearest(0, 0, bottomless) end
    check.raises("filters within filters", bottomless)
    world:update(3, 40, 0)
    assert.same({ 3, 5, 45, 0 }, { world:nearest(50, 0) })
  end)
end)

local function radii(points)
  local least, most = math.huge, 0
  for i = 1, #points, 2 do
    local radius = math.sqrt(points[i] ^ 2 + points[i + 1] ^ 2)
    least, most = math.min(least, radius), math.max(most, radius)
  end
  return { least, most }
end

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

local world
before_each(function()
  world = graze.newWorld()
  for i = 1, 4 do
    world:add(i, box(16 * i - 32, 0, 16, 16), { layer = "solid" })
  end
  world:add("hero", box(0, -10, 10, 10), { layer = "hero" })
  world:add("sword", box(10, -6, 8, 2), { parent = "hero", layer = "hurt", sensor = true })
  world:add("spark", circle(20, -5, 1), { parent = "sword" })
end)

describe("a filter's", function()
  it("`ignore` skips a family, and an item that is gone skips nothing", function()
    assert.same({ 1, 2, 3, 4 }, (world:queryRect(-99, -99, 198, 198, { ignore = "sword" })))
    assert.same({ "hero" }, (world:queryPoint(5, -5, { "hero", ignore = "ghost" })))
    assert.is_nil(world:rayCast(-5, -5, 30, -5, { ignore = "hero" }))
  end)

  it("`sensors` stops casts, sweeps and light", function()
    local shot = { "hurt", sensors = true }
    assert.same(
      { "sword", 14, -6 },
      { check.unpack({ world:rayCast(14, -16, 14, 4, shot) }, 1, 3) }
    )
    assert.equal("sword", (world:sweep(circle(14, -16, 1), 0, 12, shot)))
    assert.is_nil(world:rayCast(14, -16, 14, 4, "hurt"))
    assert.is_false(graze.newPolygon((world:visibility(14, -16, 30, shot))):containsPoint(14, -2))
  end)

  it("`touching` tells whether there is room, and lets a resting shape be swept", function()
    local loose = { "solid", touching = false }
    assert.same({}, (world:queryShape(box(0, -20, 10, 20), loose)))
    assert.same({ 2 }, (world:queryRect(0, -20, 10, 20.001, loose)))
    assert.same({}, (world:queryPoint(5, 0, loose)))
    assert.same({}, (world:queryPairs(loose, loose)))
    assert.is_nil(world:sweep(box(0, -20, 10, 20), 30, 0, loose))
    assert.same({ 2, 5, 0, 0, -1, 0 }, { world:sweep(box(0, -20, 10, 20), 3, 1, loose) })
    world:newWatcher("hero", loose):poll(error)
  end)

  it("unknown key is an error, and __call makes it a function", function()
    check.raises("unknown key 'sensor'", world.rayCast, world, 0, 0, 1, 1, { sensor = true })
    check.raises("touching must be true or false", world.queryPoint, world, 0, 0, { touching = 0 })
    check.raises("unknown key 'x'", world.newWatcher, world, { "solid", x = 1 })
    local odd = setmetatable({}, { __call = function(_, item) return item == 1 or item == 3 end })
    assert.same({ 1, 3 }, (world:queryRect(-99, -99, 198, 198, odd)))
  end)

  it("keys make no garbage, nor do casts and contacts", function()
    local filter, outs = { "solid", ignore = "hero", sensors = true, touching = false }, { {}, {} }
    check.noGarbage(function()
      world:update("hero", 0, -9)
      world:rayCast(5, -20, 5, 9, filter)
      world:cast("hero", 9, 9, 1, filter, outs[1])
      world:contacts("hero", filter, outs[2])
      world:getBounds("spark")
    end)
  end)
end)

it("`touching = false` keeps half-planes that are the same, but not opposite ones", function()
  local level = worldOf(graze.newHalfPlane(0, 0, 0, -1), graze.newHalfPlane(0, 0, 0, 1))
  local probe = graze.newHalfPlane(0, 0, 0, -1)
  assert.same({ 1, 2 }, (level:queryShape(probe)))
  assert.same({ 1 }, (level:queryShape(probe, { touching = false })))
end)
