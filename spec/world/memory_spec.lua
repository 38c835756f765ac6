local check = require "spec.support.check"
local graze = require "graze"
local meter = require "meter"
local scenes = require "spec.support.scenes"

local box, circle, segment = graze.newRectangle, graze.newCircle, graze.newSegment
local worldOf = scenes.worldOf

describe("a world", function()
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

  it("that is dropped after a large query does not pile up", function()
    local out = {}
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
      local points = {}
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
