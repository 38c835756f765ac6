-- Worlds with gravity, and ways to step them.
local graze = require "graze"

local dynamics = { DT = 1 / 60, STEPS = { 1 / 240, 1 / 144, 1 / 60, 1 / 30, 1 / 20 } }

-- Its floor, whose top is y = 0, has these options.
function dynamics.withFloor(options)
  local world = graze.newWorld()
  world:setGravity(0, 900)
  world:add("floor", graze.newRectangle(-5000, 0, 10000, 16), options)
  return world
end

-- Calls `before(time)` ahead of each step, with the time at its end. Gives all the impacts.
function dynamics.play(world, seconds, dt, before)
  local all = {}
  dt = dt or dynamics.DT
  for frame = 1, math.floor(seconds / dt + 0.5) do
    if before then before(frame * dt) end
    for _, impact in ipairs((world:step(dt))) do
      all[#all + 1] = impact
    end
  end
  return all
end

function dynamics.speedOf(world, item)
  local vx, vy = world:getVelocity(item)
  return math.sqrt(vx * vx + vy * vy)
end

return dynamics
