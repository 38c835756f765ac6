-- Each call of graze.bump against that of bump.lua, which BUMP=path/to/bump.lua names.
local newRandom = require "spec.support.random"
local race = require "bench.race"

local path = os.getenv("BUMP") or ""
if path == "" then return print("graze.bump: set BUMP to race bump.lua") end

local COUNT, FRAMES = 500, 20

-- Each call is of `item`, which is at x, y and goes dx, dy. It gives a number for the two to agree on.
local CALLS = {
  { "move among tiles", "select(2, world:move(item, x + dx, y + dy, slide))" },
  { "move in the open", "select(2, world:move(item, x + dx, y + dy, never))" },
  { 'move, "touch"', "select(4, world:move(item, x + dx, y + dy, touch))", crowded = true },
  { 'move, "cross"', "select(4, world:move(item, x + dx, y + dy, cross))", crowded = true },
  { "move, a response of its own", "select(2, world:move(item, x + dx, y + dy, own))" },
  { "check, standing still", "select(4, world:check(item, x, y, cross))", crowded = true },
  { "project", "select(2, world:project(item, x, y, 12, 20, x + 9 * dx, y + 9 * dy))" },
  { "queryRect, small", "select(2, world:queryRect(x, y, 20, 24))" },
  { "queryRect, a screen", "select(2, world:queryRect(x - 200, y - 100, 400, 200))" },
  { "queryPoint", "select(2, world:queryPoint(x + 6, y + 23))" },
  { "querySegment, short", "select(2, world:querySegment(x + 6, y + 9, x + 7, y + 25))" },
  { "querySegmentWithCoords", "select(2, world:querySegmentWithCoords(x, y, x + 200, y + 70))" },
  { "update", "world:update(item, x + dx, y + dy) or 1" },
  { "update, a new size", "world:update(item, x, y, 12 + dx, 20) or 1" },
  { "remove and add", "world:remove(item) or world:add(item, x, y, 12, 20) and 1" },
  { "getItems", "i % 100 == 0 and select(2, world:getItems()) or 0" },
}

-- Each has a function of its own to compile. Items go back and forth about their places.
local LOOP = [[
  local world, items, FRAMES = ...
  local function slide(_, other) return other.isTile and "slide" end
  local function own(_, other) return other.isTile and "own" end
  local function never() end
  local function touch() return "touch" end
  local function cross() return "cross" end
  return function()
    local sum = 0
    for frame = 1, FRAMES do
      local dx, dy = frame %% 5 - 2, frame %% 4 * 1.5
      for i = 1, #items do
        local item = items[i]
        local x, y = item.x, item.y
        sum = sum + (%s)
      end
    end
    return sum
  end]]

local function contender(bump, call)
  local world, random, items = bump.newWorld(32), newRandom(1), {}
  world:addResponse("own", function(...) return bump.responses.slide(...) end)
  for i = 0, 1999 do
    world:add({ isTile = true }, i % 200 * 16, math.floor(i / 200) * 80 + 64, 16, 16)
  end
  for i = 1, COUNT do
    local x, y =
      random:real(0, call.crowded and 500 or 3000), random:whole(0, 9) * 80 + random:real(40, 44)
    items[i] = world:add({ x = x, y = y }, x, y, 12, 20)
  end
  return load(LOOP:format(call[2]))(world, items, FRAMES)
end

local original = dofile(path)
for _, call in ipairs(CALLS) do
  race(
    call[1],
    COUNT * FRAMES,
    0.05,
    { "graze", contender(require "graze.bump", call) },
    { "bump.lua", contender(original, call), 1 }
  )
end
