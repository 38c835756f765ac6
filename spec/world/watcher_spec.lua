local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local circle = graze.newCircle
local worldOf = scenes.worldOf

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
