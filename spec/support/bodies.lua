-- Placing and stepping bodies, for the laws of a world that moves.
local graze = require "graze"

local box, bodies = graze.newRectangle, { MARGIN = 1e-6 }

-- Each is about the origin, at most 10 from it, and less a margin all round.
bodies.BODIES = {
  function(less) return box(less - 6, less - 8, 12 - 2 * less, 16 - 2 * less) end,
  function(less) return graze.newCircle(0, 0, 7 - less) end,
  function(less) return graze.newCapsule(0, -4, 0, 4, 5 - less) end,
  function(less) return graze.newEllipse(0, 0, 5 - less, 8 - less) end,
  function(less)
    local k = 1 - less
    return graze.newPolygon(-7 * k, 0, 0, -8 * k, 7 * k, 0, 3 * k, 8 * k, -3 * k, 8 * k)
  end,
  function(less)
    local k = 1 - less
    return graze.newPolygon(-6 * k, -8 * k, 0, -3 * k, 6 * k, -8 * k, 6 * k, 8 * k, -6 * k, 8 * k)
  end,
  function(less)
    return graze.newGroup({
      box(less - 5, less - 2, 10 - 2 * less, 10 - 2 * less),
      graze.newCircle(0, -4, 4 - less),
    })
  end,
}

function bodies.placed(shape, x, y, angle)
  shape:setAnchor(0, 0)
  shape:setPosition(x, y)
  shape:setAngle(angle or 0)
  return shape
end

-- Gives a function that takes one step of a character, or of a plain body, and says if it is crushed.
function bodies.stepper(world, item, asCharacter, options)
  local hero, out = asCharacter and world:newCharacter(item, options), {}
  return function(vx, vy, dt)
    if hero then return select(4, hero:move(vx, vy, dt)), hero:isCrushed() end
    local x, y = world:getPosition(item)
    local _, toY = world:move(item, x + vx * dt, y + vy * dt, options and options.filter, out)
    local crushed = false
    for _, collision in ipairs(out) do
      crushed = crushed or collision.crushed == true
    end
    return math.abs(toY - y - vy * dt) < bodies.MARGIN and vy or 0, crushed
  end,
    hero
end

return bodies
