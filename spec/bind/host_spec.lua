-- What graze asks of the Lua that it runs in. In love.js each of these crosses between two copies of Lua.
local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local scenes = require "spec.support.scenes"

describe("graze in its host", function()
  local world = scenes.worldOf(graze.newCircle(5, 0, 1))

  it("raises an error through a message handler once, with its caller on the stack", function()
    local handled = 0
    local function caller() graze.newCircle(0, 0, -1) end
    local _, trace = xpcall(function() caller() end, function(message)
      handled = handled + 1
      return debug.traceback(message)
    end)
    assert.equal(1, handled)
    assert.matches("radius.*newCircle.*caller", trace)
  end)

  it("passes on any value that a filter raises, however often", function()
    local raised = {}
    local function filter()
      pcall(graze.newPolygon, 0, 0, 2, 2, 2, 0, 0, 2)
      error(raised)
    end
    for _ = 1, 20000 do
      assert(select(2, pcall(world.move, world, 1, 0, 0, "bad", 1)) ~= raised)
      assert(select(2, pcall(world.queryPoint, world, 5, 0, filter)) == raised)
    end
    assert.equal(1, (world:rayCast(0, 0, 9, 0)))
  end)

  it("works in a coroutine, where an error ends only that and a filter cannot yield", function()
    local step = coroutine.wrap(function()
      coroutine.yield(select(2, world:rayCast(0, 0, 9, 0)))
      world:add(1, graze.newPoint(0, 0))
    end)
    assert.equal(4, (step()))
    check.raises("already in the world", step)
    check.raises("yield", coroutine.wrap(function() world:queryPoint(5, 0, coroutine.yield) end))
  end)

  it("runs metamethods and finalizers that call the host and graze", function()
    local finalized = 0
    local function finalize() finalized = finalized + #("%s"):format(graze.newPoint(0, 0):getType()) end
    local point = setmetatable({}, { __index = function(_, name) return name:byte() - 119 end })
    for _ = 1, 2000 do
      getmetatable(newproxy and newproxy(true) or setmetatable({}, { __gc = finalize })).__gc =
        finalize
      assert(graze.newChain({ point, { 4, 6 } }):getBounds() == 1)
    end
    collectgarbage()
    collectgarbage()
    assert.equal(2000 * #"point", finalized)
  end)

  it("goes on as the memory grows", function()
    local large, tile = graze.newWorld(), graze.newRectangle(0, 0, 1, 1)
    for i = 1, 400000 do
      tile:setPosition(i % 1000, math.floor(i / 1000))
      large:add(i, tile)
    end
    assert.same({ { 300500 }, 1 }, { large:queryPoint(500.5, 300.5) })
    assert.equal("graze point at (1.5, 2)", tostring(graze.newPoint("1.5", 2)))
  end)

  it("writes and reads numbers as the host does", function()
    local random, numbers = newRandom(1), { 1e14, 1e-5, 1e-4, 1e30 }
    -- LuaJIT rounds a tie another way than C does.
    numbers[6] = not jit and 123456789012.125 or nil
    for i = 1, 300 do
      numbers[#numbers + 1] = random:real(-9, 9) * 10 ^ (i % 50 - 25)
    end
    for _, number in ipairs(numbers) do
      local point = graze.newPoint(("%.17g"):format(number), " -0x1f ")
      assert.same({ number, -31 }, { point:getPosition() })
      assert.equal(("graze point at (%.14g, -31)"):format(number), tostring(point))
    end
  end)
end)
