-- LuaJIT may run finalizers when it leaves a trace, which can be in the middle of an FFI wrapper.
local check = require "spec.support.check"
local graze = require "graze"

if not (jit and jit.status()) then return end

-- Only y = 0 hits. That is rare, so it leaves the trace inside the wrapper, with finalizers due.
local function checkAmidFinalizers(finalize, isRight)
  local running, finalized, wrong = true, 0, 0
  local function onCollect()
    finalized = finalized + 1
    -- Not every time, or a batch of finalizers could undo its own changes.
    if running and finalized % 3 == 0 then finalize() end
  end
  for round = 1, check.cases(12, 40) do
    jit.flush() -- an exit that has been compiled runs no finalizers
    for _ = 1, 2000 do
      getmetatable(newproxy(true)).__gc = onCollect
    end
    local before = finalized
    repeat
      local cycleEnded = collectgarbage("step")
    until finalized > before or cycleEnded
    for i = 1, 2000 do
      if not isRight(i % (4 + round) * 50) then wrong = wrong + 1 end
    end
  end
  running = false
  check.that(finalized > 0, "running finalizers")
  assert.equal(0, wrong)
end

describe("a finalizer that calls graze", function()
  local world, wall, other

  before_each(function()
    world, wall, other = graze.newWorld(), graze.newRectangle(8, -1, 1, 2), graze.newCircle(0, 0, 1)
    world:add("wall", wall)
  end)

  local function moveOther() other:setPosition(777, 888) end

  local function castsRight(y)
    local item, x, _, nx, _, t = world:rayCast(0, y, 16, y)
    if y > 0 then return item == nil end
    return item == "wall" and x == 8 and nx == -1 and t == 0.5
  end

  it("does not spoil a shape's answer", function()
    checkAmidFinalizers(
      moveOther,
      function(y) return wall:rayCast(0, y, 16, y) == (y == 0 and 8 or nil) end
    )
  end)

  it("does not spoil a world's answer", function() checkAmidFinalizers(moveOther, castsRight) end)

  it("does not spoil a list", function()
    local out, otherOut = {}, {}
    world:add("far", graze.newCircle(500, 500, 1))
    checkAmidFinalizers(function() world:queryPoint(500, 500, nil, otherOut) end, function(y)
      local items, count = world:queryRect(0, y, 16, 1, nil, out)
      return count == (y == 0 and 1 or 0) and items[1] == (y == 0 and "wall" or nil)
    end)
  end)

  it("may remove and add items", function()
    local far = graze.newCircle(500, 500, 1)
    world:add("far", far)
    -- The two swap places in the world each time, so a stale place names the wrong one.
    checkAmidFinalizers(function()
      world:remove("wall")
      world:remove("far")
      world:add("wall", wall)
      world:add("far", far)
    end, castsRight)
  end)
end)
