local debugdraw = require "graze.debugdraw"
local graze = require "graze"

local world, impacts, hits = graze.newWorld(), {}, 0
world:setGravity(0, 900)

local function build()
  world:clear()
  world:add({}, graze.newChain({ 20, 60, 940, 60, 940, 560, 20, 560 }, true), { layer = "wall" })
  for row = 0, 13 do
    for column = 0, 13 - row do
      local crate = graze.newRectangle(480 + 28 * column + 14 * row, 536 - 24 * row, 24, 24)
      world:add({}, crate, { layer = "crate", body = true, friction = 0.5 })
    end
  end
end
build()

local BALL = { layer = "ball", body = { mass = 20, impacts = true }, restitution = 0.3 }
local scene = { help = "Hold the mouse button to fire at the pile. R builds it again." }
local reload = 0

function scene.keypressed(key)
  if key == "r" then build() end
end

function scene.update(dt)
  reload = reload - dt
  if love.mouse.isDown(1) and reload <= 0 then
    local x, y = love.mouse.getPosition()
    world:setVelocity(
      world:add({}, graze.newCircle(60, 400, 16), BALL),
      2 * (x - 60),
      2 * (y - 500)
    )
    reload = 0.3
  end
  hits = hits + select(2, world:step(dt, impacts))
end

function scene.draw()
  debugdraw.world(world)
  love.graphics.setColor(1, 1, 1)
  debugdraw.hits(impacts)
  return ("bodies %d     impacts %d"):format(world:count() - 1, hits)
end

return scene
