local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local box, circle, segment = graze.newRectangle, graze.newCircle, graze.newSegment
local worldOf = scenes.worldOf

describe("a world", function()
  it("holds any value as an item, and lists them as they were added", function()
    local world, items = graze.newWorld(), { {}, "name", 0, 2.5, true, print }
    for _, item in ipairs(items) do
      assert.equal(item, world:add(item, circle(0, 0, 1)))
    end
    world:remove("name")
    world:add("name", circle(0, 0, 1))
    assert.same({ { items[1], 0, 2.5, true, print, "name" }, 6 }, { world:getItems() })
    assert.same(
      { true, false, false, 6 },
      { world:has(0), world:has(1), world:has(nil), world:count() }
    )
    world:clear()
    assert.same({ {}, false, 0 }, { world:getItems(), world:has(0), world:count() })
  end)

  it("copies shapes in and out", function()
    local shape = box(1, 2, 3, 4)
    local world = worldOf(shape)
    shape:translate(50, 0)
    world:getShape(1):translate(50, 0)
    assert.same({ 1, 2 }, { world:getPosition(1) })
    world:update(1, 10, 20, math.pi / 2)
    world:update(1, 0, 0)
    assert.same({ -4, 0, 0, 3 }, { world:getShape(1):getBounds() })
  end)

  it("changes only the options that are given", function()
    local world = graze.newWorld()
    world:add(1, box(0, 0, 1, 1), { layer = "lift", oneWay = { 3, 4 } })
    world:setOptions(1, { sensor = true })
    assert.same({ layer = "lift", sensor = true, oneWay = { 0.6, 0.8 } }, world:getOptions(1))
    world:setOptions(1, { layer = "wall", oneWay = false })
    assert.same({ layer = "wall", sensor = true, oneWay = false }, world:getOptions(1))
    assert.same(
      { {}, { 1 } },
      { world:queryPoint(0, 0, "lift"), (world:queryPoint(0, 0, { "unused", "wall" })) }
    )
  end)

  it("refuses bad input, and is left as it was", function()
    local dot = graze.newPoint(0, 0)
    local world = worldOf(dot)
    for message, call in pairs({
      ["already in the world"] = { "add", 1, dot },
      ["nil, false or NaN"] = { "add", 0 / 0, dot },
      ["shape expected"] = { "add", 2, {} },
      ["unknown option 'oneway'"] = { "add", 2, dot, { oneway = true } },
      ["layer must be a name"] = { "add", 2, dot, { layer = 3 } },
      ["sensor must be true or false"] = { "setOptions", 1, { sensor = "no" } },
      ["oneWay: a direction cannot be 0, 0"] = { "setOptions", 1, { oneWay = { 0, 0 } } },
      ["not in the world"] = { "update", 2, 0, 0 },
      ["NaN"] = { "update", 1, 5, 5, 0 / 0 },
      ["number expected, got boolean"] = { "update", 1, 5, 5, false },
      ["infinite"] = { "rayCast", 0, 0, math.huge, 0 },
      ["width is negative"] = { "queryRect", 0, 0, -1, 1, "default", {} },
      ["list of layer names"] = { "rayCast", 0, 0, 1, 1, { default = true } },
      ["layer name, list of names or function expected"] = { "nearest", 0, 0, 5 },
      ["too many bounces"] = { "rayBounce", 0, 0, 1, 0, 9, 1e9 },
      ["needs a direction"] = { "rayBounce", 0, 0, 0, 0, 9, 1 },
    }) do
      check.raises(message, world[call[1]], world, check.unpack(call, 2))
      check.raises("world expected", world[call[1]], dot, check.unpack(call, 2))
    end
    assert.same({ { 1 }, 1 }, { world:queryPoint(0, 0) })
  end)
end)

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

describe("a world", function()
  it("refuses a rectangle of negative height", function()
    local world = graze.newWorld()
    check.raises("height is negative", world.queryRect, world, 0, 0, 1, -1, nil, {})
  end)
end)
