-- Saving and restoring 500 moving circles among still boxes, and loading a level from a string.
local graze = require "graze"
local newRandom = require "spec.support.random"
local race = require "bench.race"

local MOVERS, FRAMES = 500, 200

local function newLevel(walls)
  local world, random, side = graze.newWorld(), newRandom(1), 40 * math.sqrt(walls)
  for i = 1, walls do
    world:add(-i, graze.newRectangle(random:real(0, side), random:real(0, side), 16, 16))
  end
  return world, random, side
end

for _, walls in ipairs({ 10000, 100000 }) do
  local world, random, side = newLevel(walls)
  local xs, ys, snapshots = {}, {}, {}
  for i = 1, MOVERS do
    xs[i], ys[i] = random:real(0, side), random:real(0, side)
    world:add(i, graze.newCircle(xs[i], ys[i], 8))
  end
  local function update(frame)
    for i = 1, MOVERS do
      world:update(i, xs[i] + frame % 2, ys[i])
    end
  end
  -- The query at the end of each frame has every contender pay for the index.
  local function frames(action)
    return function()
      for frame = 1, FRAMES do
        action(frame)
        world:nearest(0, 0)
      end
    end
  end
  world:save()
  for frame = 1, 2 do
    update(frame)
    snapshots[frame] = world:save()
  end
  local refilled, updating = world:save(), { "500 updates", frames(update), 1 }
  local saving = frames(function() world:save(refilled) end)
  local restoring = frames(function(frame) world:restore(snapshots[frame % 2 + 1]) end)
  race("a save among " .. walls, FRAMES, nil, { "graze", saving }, updating)
  race("a restore among " .. walls, FRAMES, nil, { "graze", restoring }, updating)
end

local text = newLevel(100000):serialize()
race(
  "a wall loaded from a string",
  100000,
  0,
  { "graze", function() return graze.deserialize(text):count() end },
  { "a script", function() return newLevel(100000):count() end, 1 }
)
