local check = require "spec.support.check"
local graze = require "graze"
local meter = require "meter"

local circle, box, segment = graze.newCircle, graze.newRectangle, graze.newSegment

local function worldOf(...)
  local world = graze.newWorld()
  for i, shape in ipairs({ ... }) do
    world:add(i, shape)
  end
  return world
end

local function walls(...)
  local world = graze.newWorld()
  for i, ends in ipairs({ ... }) do
    world:add(i, segment(check.unpack(ends)))
  end
  return world
end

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

  it("has 64 layers", function()
    local world, dot = graze.newWorld(), graze.newPoint(0, 0)
    for i = 1, 64 do
      world:add(i, dot, { layer = "layer " .. i })
    end
    check.raises("layer 'extra' is one too many", world.add, world, 65, dot, { layer = "extra" })
    assert.same(
      { 1, 32, 33, 64 },
      (world:queryPoint(0, 0, { "layer 64", "layer 33", "layer 32", "layer 1" }, {}))
    )
  end)

  it("reuses the number of a layer that has been emptied", function()
    local world, dot = graze.newWorld(), graze.newPoint(0, 0)
    for i = 1, 200 do
      world:add(i, dot, { layer = "room " .. i })
      if i > 9 then world:remove(i - 9) end
    end
    assert.same({ 195 }, (world:queryPoint(0, 0, { "room 1", "room 131", "room 195" })))
  end)

  it("keeps items alive until they are removed, and is itself collected", function()
    local alive, world = setmetatable({}, { __mode = "v" }), graze.newWorld()
    alive.kept = world:add({ world = world }, circle(0, 0, 1))
    alive.removed = world:add({}, circle(0, 0, 1))
    world:remove(alive.removed)
    world:rayCast(0, 0, 1, 1)
    collectgarbage()
    assert.is_true(alive.kept ~= nil and alive.removed == nil)
    world = nil -- luacheck: no unused
    collectgarbage()
    collectgarbage()
    assert.is_nil(next(alive))
  end)

  it("made every frame does not pile up", function()
    local points = {}
    for i = 1, 20000 do
      points[i] = i * i % 977
    end
    local big = graze.newChain(points)
    collectgarbage()
    local lived = meter.bytes()
    local _, peak = meter.call(function()
      for _ = 1, 1000 do
        worldOf(big)
      end
    end)
    assert.is_true(peak < 8 * lived + 2e7, peak)
  end)

  it("survives a failed allocation at every point", function()
    local world, notched = graze.newWorld(), graze.newPolygon(0, 0, 9, 0, 9, 9, 5, 5, 0, 9)
    local function verify()
      for _, item in ipairs((world:getItems())) do
        assert.is_true(world:has(item))
      end
      assert.equal(world:count(), select(2, world:queryRect(-1e3, -1e3, 2e3, 2e3)))
    end
    local actions = {}
    for i = 1, 40 do
      local options = { layer = "layer " .. i % 5 }
      local shape = i % 2 == 0 and notched or segment(i, 0, 0, i)
      actions[#actions + 1] = function() world:add(i, shape, options) end
      actions[#actions + 1] = function() world:update(i, i, i % 7, 1) end
      actions[#actions + 1] = function() world:queryPairs() end
    end
    local watcher, hero = world:newWatcher(), nil
    for _, action in ipairs({
      function() world:setShape(1, notched) end,
      function() world:setOptions(1, { layer = "new" }) end,
      function()
        world:rayCastAll(-9, 3, 99, 4, function() return world:queryPoint(5, 5) end)
      end,
      function() world:rayBounce(-9, 3, 1, 0, 99, 9) end,
      function() world:sweep(notched, 9, 9) end,
      function() world:visibility(-5, 5, 99) end,
      function() watcher:poll() end,
      function() world:move(2, 30, 30) end,
      function() hero = world:newCharacter(4) end,
      function() hero:move(9, 9, 1) end,
    }) do
      actions[#actions + 1] = action
    end
    local failures = 0
    for _, action in ipairs(actions) do
      failures = failures + check.survivesNoMemory(action, verify)
    end
    assert.is_true(failures > 100 and world:count() == 40)
  end)

  it("makes no garbage with `out`", function()
    local world, outs, frame =
      worldOf(circle(0, 0, 5), box(3, 0, 9, 9), segment(20, -9, 20, 9)), { {}, {}, {}, {} }, 0
    local watcher, shape = world:newWatcher(), circle(-9, 0, 1)
    check.noGarbage(function()
      frame = frame + 1
      world:update(1, frame % 2 * -20, 0)
      world:rayCast(-50, 1, 50, 1, "default")
      world:rayCastAll(-10, 1, 50, 1, nil, outs[1])
      world:rayBounce(15, 1, 1, 0, 99, 5, nil, outs[2])
      world:queryRect(0, 0, 30, 30, nil, outs[3])
      world:queryPairs(nil, nil, outs[3])
      world:visibility(15, 0, 50, nil, outs[4])
      world:sweep(shape, 30, 0)
      world:nearest(0, 30)
      watcher:poll(type, type)
    end)
  end)

  it("never writes into a table of the user's that is left in `out`", function()
    local item, world, out = {}, graze.newWorld(), {}
    world:add(item, circle(0, 0, 1))
    world:queryPoint(0, 0, nil, out)
    assert.same(
      { { item = item, x = -1, y = 0, nx = -1, ny = 0, t = 0.25 } },
      (world:rayCastAll(-2, 0, 2, 0, nil, out))
    )
    assert.is_nil(next(item))
  end)
end)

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

describe("a ray", function()
  it("misses what is beside it, or only a point off its path", function()
    assert.is_nil(walls({ 1, 2, 1, -2 }):rayCast(0, 0, 0, -1e9))
    assert.is_nil(walls({ 10, 10, 10, 10 }):rayCast(0, 0, 1e9, 0))
    assert.is_nil(
      worldOf(box(-0.875, -11.5, 1.75, 23)):rayCast(-3.869416, 13.0693407, 0.130584, 13.0693407)
    )
  end)

  it("hits a wall square on, a tip, and nothing behind its start", function()
    assert.same({ 1, 0, 0, -1, 0, 0.25 }, { walls({ 0, -10, 0, 10 }):rayCast(-1, 0, 3, 0) })
    check.near(
      { 1, 50, 50, -(0.5 ^ 0.5), 0.5 ^ 0.5, 0.5 },
      { walls({ 0, 0, 50, 50 }, { 50, 50, 0, 100 }, { 0, 100, 0, 0 }):rayCast(25, 50, 75, 50) }
    )
    assert.same(
      { 1, 100, 50, -1, 0, 0.5 },
      { walls({ 100, 0, 100, 100 }, { 0, 100, 0, 50 }, { 0, 50, 0, 0 }):rayCast(50, 50, 150, 50) }
    )
  end)

  it("passes sensors, and one-way shapes from behind", function()
    local world = graze.newWorld()
    world:add("coin", circle(0, -5, 1), { sensor = true })
    world:add("ledge", box(-5, 0, 10, 2), { oneWay = true })
    assert.equal("ledge", (world:rayCast(0, -9, 0, 9)))
    assert.equal("ledge", (world:sweep(circle(0, -9, 1), 0, 20)))
    assert.is_nil(world:rayCastAny(0, 9, 0, -9))
    assert.is_nil(world:rayCastAny(-9, 1, 9, 1))
    assert.is_nil(world:sweep(circle(0, 1, 1), 0, -20))
    assert.same({ "coin", "ledge" }, (world:queryRect(0, -9, 0, 20)))
  end)

  it("finds the face of a one-way shape that stops it, behind one that does not", function()
    local world = graze.newWorld()
    world:add(1, graze.newChain(0, -10, 0, 50, 100, 50), { oneWay = true })
    assert.same({ 1, 20, 50, 0, -1, 0.5 }, { world:rayCast(-10, 20, 50, 80) })
    assert.same({ 1, 20, 50, 0, -1, 0.5 }, { world:sweep(circle(-10, 19, 1), 60, 60) })
  end)

  it("bounces off a seam as off a flat floor, and comes back out of a sharp corner", function()
    check.near(
      { -8, -10, 16, 0, 40, -10 },
      (worldOf(box(16, 0, 16, 16), box(0, 0, 16, 16)):rayBounce(-8, -10, 12, 5, 52, 3))
    )
    local path = worldOf(graze.newChain({ 0, 0, 100, 0, 100, 1 }, true)):rayBounce(
      50,
      0.25,
      -50,
      -0.249999999,
      120,
      1000
    )
    check.near({ 70 }, { path[#path - 1] }, 0.01)
  end)

  it("bounces until its distance or its bounces run out", function()
    local room = worldOf(graze.newChain({ 0, 0, 10, 0, 10, 10, 0, 10 }, true))
    check.near({ 5, 5, 10, 5, 0, 5, 3, 5 }, (room:rayBounce(5, 5, 9, 0, 18, 9)))
    check.near({ 5, 5, 10, 5, 0, 5 }, (room:rayBounce(5, 5, 9, 0, 99, 1)))
    check.near({ 5, 5, 10, 10, 0, 0, 10, 10 }, (room:rayBounce(5, 5, 1, 1, 99, 2)))
  end)
end)

describe("visibility", function()
  local room = graze.newChain({ -10, -10, 10, -10, 10, 10, -10, 10 }, true)

  it(
    "lists corners and shadows by angle",
    function()
      check.near(
        { -10, -10, 10, -10, 10, -4, 5, -2, 5, 2, 10, 4, 10, 10, -10, 10 },
        (worldOf(room, box(5, -2, 1, 4)):visibility(0, 0, 99))
      )
    end
  )

  it("gets through the narrowest slit", function()
    for y = -0.9, 0.9, 0.07 do
      local world = worldOf(segment(2, -3, 2, y), segment(2, y + 1e-6, 2, 3), segment(8, -5, 8, 5))
      local outline = graze.newChain(world:visibility(0, 0, 99), true)
      check.near({ 8 }, { (outline:rayCast(0, 0, 20, 10 * (y + 5e-7))) }, 1e-9)
    end
  end)

  it("finds where walls cross", function()
    local points = worldOf(room, segment(2, -4, 6, 4), segment(6, -4, 2, 4)):visibility(0, 0, 99)
    check.near({ -10, -10, 5, -10, 2, -4, 4, 0, 2, 4, 5, 10, -10, 10 }, points)
  end)

  it("sees both ways from a thin wall, and only outward from a solid", function()
    assert.equal(4, select(2, worldOf(room, segment(0, -5, 0, 5)):visibility(0, 0, 99)))
    check.near(
      { -10, -10, 10, -10, 10, 0, 0, 0, 0, 10, -10, 10 },
      (worldOf(room, box(0, 0, 5, 5)):visibility(0, 0, 99))
    )
  end)

  it("is blocked by what the eye is only a rounding error outside", function()
    local random = require("spec.support.random")(1)
    for _ = 1, 100 do
      local x, angle = random:whole(1, 30) / 10, random:real(-1, 1)
      for _, shape in ipairs({
        circle(x, 0, 0.5),
        graze.newLine(x, 0, x + angle, 1),
        graze.newHalfPlane(x, 0, -1, angle),
      }) do
        local world = worldOf(shape)
        local _, eyeX, eyeY = world:rayCast(-9, 0, 9, 0)
        local blocked = world:rayCast(eyeX, eyeY, eyeX + 5, eyeY) ~= nil
        assert.equal(
          not blocked,
          graze
            .newChain(world:visibility(eyeX, eyeY, 5), true)
            :intersects(circle(eyeX + 5, eyeY, 0.1))
        )
      end
    end
  end)

  it("starts a cone at the eye", function()
    check.near(
      { 0, 0, 0, 10, -10, 10, -10, -10, 0, -10 },
      (worldOf(room):visibilityCone(0, 0, 99, math.pi, math.pi))
    )
    assert.same({ 0, 0 }, (worldOf(room):visibilityCone(0, 0, 99, 1, 0)))
    assert.same({ 1, 2 }, (worldOf(room):visibility(1, 2, 0)))
  end)
end)

describe("a watcher", function()
  it("loses no event to an error, such as being polled from its own callback", function()
    local watcher, told =
      worldOf(circle(0, 0, 1), circle(0, 0, 1), circle(0, 0, 1)):newWatcher(), {}
    check.raises("from its own callback", watcher.poll, watcher, function(a, b)
      told[#told + 1] = 10 * a + b
      watcher:poll()
    end)
    watcher:poll(error, error)
    assert.same({ 12, 13, 23 }, told)
  end)

  it("reports pairs as they end and begin, even after a removal", function()
    local world, log = graze.newWorld(), {}
    world:add("coin", circle(0, 0, 1), { layer = "coin" })
    world:add("gem", circle(9, 0, 1), { layer = "coin" })
    world:add("hero", circle(0, 0, 1), { layer = "hero" })
    local watcher = world:newWatcher("hero", "coin")
    local function poll()
      watcher:poll(function(a, b)
        log[#log + 1] = a .. " meets " .. b
        if b == "gem" then world:remove(b) end
      end, function(a, b) log[#log + 1] = a .. " leaves " .. b end)
    end
    poll()
    poll()
    world:update("hero", 9, 0)
    poll()
    poll()
    assert.same({ "hero meets coin", "hero leaves coin", "hero meets gem", "hero leaves gem" }, log)
  end)
end)
