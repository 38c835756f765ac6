-- Placing and stepping bodies, for the laws of a world that moves.
local bodies = { MARGIN = 1e-6 }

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
