local busy = require "spec.support.busy"
local check = require "spec.support.check"
local graze = require "graze"
local meter = require "meter"
local newRandom = require "spec.support.random"

local box, circle = graze.newRectangle, graze.newCircle

describe("a snapshot", function()
  it("rolls a busy game back, any number of times and in any order, to the same bits", function()
    local FRAMES, random = 120, newRandom(1)
    for seed = 1, check.cases(2, 500) do
      local unbroken, world = busy.newWorld(seed), busy.newWorld(seed)
      local watchers = { unbroken:newWatcher("body"), world:newWatcher("body") }
      local seen, sums, snapshots = {}, {}, {}
      for frame = 1, FRAMES do
        seen[frame] = busy.step(unbroken, frame, watchers[1])
        sums[frame] = unbroken:checksum()
      end
      local frame, saved = 0, {}
      for rollback = 1, 200 do
        for _ = 1, math.min(random:whole(1, 6), FRAMES - frame) do
          frame = frame + 1
          check.that(
            busy.step(world, frame, watchers[2]) == seen[frame],
            "the same frame",
            seed,
            rollback
          )
        end
        check.that(world:checksum() == sums[frame], "the same checksum", seed, rollback)
        local slot = random:whole(1, math.min(#saved + 1, 6))
        snapshots[slot], saved[slot] = world:save(snapshots[slot]), frame
        -- A wrong guess, or the end of the level.
        for _ = 1, random:whole(0, 3) do
          busy.step(world, random:whole(200, 999), watchers[2])
        end
        if random:unit() < 0.05 then world:clear() end
        if random:unit() < 0.03 then
          world:clear()
          world:save()
        end
        slot = random:unit() < 0.7 and slot or random:whole(1, #saved)
        world:restore(snapshots[slot])
        frame = saved[slot]
      end
    end
  end)

  it("keeps its items alive, and tells apart those that took one place in turn", function()
    local world = graze.newWorld()
    local empty = world:save()
    world:add({ name = "first" }, box(0, 0, 1, 1))
    local first = world:save()
    world:restore(empty)
    local second = world:add({ name = "second" }, box(0, 0, 1, 1))
    collectgarbage()
    world:restore(first)
    assert.same({ { { name = "first" } }, false }, { (world:getItems()), world:has(second) })
  end)

  it("sets back a character's collisions, and makes later handles as new", function()
    local world = graze.newWorld()
    world:add("floor", box(-9, 1, 99, 1))
    local hero = world:newCharacter(world:add("hero", box(0, 0, 1, 1)))
    hero:move(0, 1, 1)
    local snapshot, entered = world:save(), 0
    local late, watcher = world:newCharacter(world:add("late", box(5, 0, 1, 1))), world:newWatcher()
    late:move(0, 1, 1)
    hero:move(0, -1, 1)
    world:update("hero", 0, 0)
    watcher:poll()
    world:restore(snapshot)
    watcher:poll(function() entered = entered + 1 end, error)
    assert.same({ "floor", false, 1 }, { hero:getCollisions()[1].other, late:isOnFloor(), entered })
    check.raises("no longer in the world", late.move, late, 0, 0, 1)
  end)

  it("is refused by another world, in a filter and in a watcher's callback", function()
    local world = graze.newWorld()
    world:add(1, box(0, 0, 2, 2))
    world:add(2, box(1, 1, 2, 2))
    local snapshot, watcher = world:save(), world:newWatcher()
    local function restore() world:restore(snapshot) end
    check.raises("another world's", world.restore, graze.newWorld(), snapshot)
    check.raises("another world's", world.save, graze.newWorld(), snapshot)
    check.raises("snapshot expected", world.restore, world, {})
    check.raises("cannot change the world", world.queryPoint, world, 1, 1, restore)
    check.raises("callback cannot restore", watcher.poll, watcher, restore)
  end)

  it("leaves the world as it was when memory runs out", function()
    local world = busy.newWorld(1)
    local watcher = world:newWatcher()
    busy.step(world, 1, watcher)
    local snapshot, saved = world:save(), world:checksum()
    world:clear()
    world:add("other", circle(0, 0, 1))
    local cleared = world:checksum()
    local failures = check.survivesNoMemory(
      function() world:restore(snapshot) end,
      function()
        assert.same(
          { cleared, { "other" }, false },
          { world:checksum(), (world:getItems()), world:has("room") }
        )
      end
    )
    assert.same({ true, saved }, { failures > 10, world:checksum() })
  end)

  it("makes no garbage when it is refilled, and holds only what has changed", function()
    local world = busy.newWorld(1)
    for i = 100, 9999 do
      world:add(i, box(i * 20, 0, 9, 9))
    end
    world:newWatcher("body"):poll()
    local snapshot = world:save()
    check.noGarbage(function()
      world:update(1, 0, 0)
      world:save(snapshot)
      world:update(1, 5, 5)
      world:restore(snapshot)
    end)
    collectgarbage()
    local before, kept = meter.bytes(), {}
    for i = 1, 10 do
      kept[i] = world:save()
    end
    collectgarbage()
    check.that(meter.bytes() - before < #kept * 30000, "sharing the walls", meter.bytes() - before)
  end)

  it("sets back an item's layer, for queries too", function()
    local world = graze.newWorld()
    world:add("door", box(0, 0, 2, 2), { layer = "shut" })
    world:add("ball", circle(0, 0, 2), { layer = "shut" })
    world:update("ball", 1, 1)
    world:queryPoint(1, 1)
    local snapshot = world:save()
    world:setOptions("door", { layer = "open" })
    world:setOptions("ball", { layer = "open" })
    assert.same({ "door", "ball" }, (world:queryPoint(1, 1, "open")))
    world:restore(snapshot)
    assert.same({ "door", "ball" }, (world:queryPoint(1, 1, "shut")))
    assert.same({}, (world:queryPoint(1, 1, "open")))
  end)

  it("sets back shapes, options and the order of insertion", function()
    local world = graze.newWorld()
    world:add("a", box(0, 0, 2, 2), { oneWay = true })
    world:add("b", circle(9, 0, 1), { parent = "a", sensor = true })
    local snapshot = world:save()
    world:setOptions("b", { parent = false, sensor = false })
    world:setShape("b", graze.newTriangle(0, 0, 5, 0, 0, 5))
    world:remove("a")
    world:add("a", circle(0, 0, 7))
    world:restore(snapshot)
    assert.same({ "a", "b" }, (world:getItems()))
    assert.same({ layer = "default", sensor = false, oneWay = { 0, -1 } }, world:getOptions("a"))
    assert.same(
      { layer = "default", sensor = true, oneWay = false, parent = "a" },
      world:getOptions("b")
    )
    world:update("a", 10, 0)
    assert.same({ 18, -1, 20, 1 }, { world:getBounds("b") })
  end)

  it("sets back an item's latest character, with its options and filter", function()
    local world = graze.newWorld()
    world:add("floor", box(-99, 10, 198, 9))
    world:add("step", box(20, 7, 79, 3))
    local hero = world:newCharacter(world:add("hero", box(0, 0, 10, 10)), { stepHeight = 4 })
    hero:move(0, 1, 1)
    local snapshot = world:save()
    hero:setOptions({ stepHeight = 0, filter = "nothing" })
    world:newCharacter("hero")
    world:restore(snapshot)
    assert.equal(hero, world:getCharacter("hero"))
    check.near({ 30, -3, 30, 0 }, { hero:move(30, 1, 1) }, 1e-9)
  end)

  it("leaves a later character its options", function()
    local world = graze.newWorld()
    world:add("floor", box(-99, 10, 159, 9))
    world:add("step", box(15, 7, 45, 3))
    world:add("ramp", graze.newTriangle(20, 7, 60, 7, 60, -23))
    world:add("hero", box(0, 0, 10, 10))
    local snapshot = world:save()
    local hero = world:newCharacter("hero", { launch = true, stepHeight = 4 })
    world:restore(snapshot)
    local vx, vy
    for _ = 1, 60 do
      vx, vy = select(3, hero:move(300, 15, 1 / 60))
      if not hero:isOnFloor() then break end
    end
    -- The ramp rises by 3 in 4.
    check.near({ 240, -180 }, { vx, vy }, 1e-9)
  end)

  it("keeps a character's first 32 collisions", function()
    local world = graze.newWorld()
    for i = 1, 40 do
      world:add(i, box(2 * i, 0, 1, 1), { sensor = true })
    end
    local hero = world:newCharacter(world:add("hero", box(0, 0, 1, 1)))
    hero:move(99, 0, 1)
    assert.equal(40, select(2, hero:getCollisions()))
    local snapshot = world:save()
    hero:move(1, 0, 1)
    world:restore(snapshot)
    local list, count = hero:getCollisions()
    assert.same({ 32, 1, 32 }, { count, list[1].other, list[32].other })
  end)

  it("cannot be taken in a filter, but can in a watcher's callback", function()
    local world, snapshot = graze.newWorld(), nil
    world:add(1, box(0, 0, 2, 2))
    world:add(2, box(1, 1, 2, 2))
    local function save() snapshot = world:save() end
    check.raises("filter", world.queryPoint, world, 1, 1, save)
    world:newWatcher():poll(save)
    world:clear()
    world:restore(snapshot)
    assert.equal(2, world:count())
  end)
end)
