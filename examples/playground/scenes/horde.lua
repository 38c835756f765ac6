local debugdraw = require "graze.debugdraw"
local graze = require "graze"

local COUNT, RADIUS, SPEED = 1500, 4, 70
local world, orcs, milliseconds = graze.newWorld(), {}, 0
for _, shape in ipairs({
  graze.newChain({ 20, 60, 940, 60, 940, 560, 20, 560 }, true),
  graze.newRectangle(400, 60, 20, 210),
  graze.newRectangle(400, 340, 20, 220),
  graze.newChain(600, 160, 780, 160, 780, 300, 700, 300),
  graze.newCircle(620, 440, 45),
}) do
  world:add({}, shape, { layer = "wall" })
end
local player = world:add({}, graze.newCircle(860, 480, 14), { layer = "hero" })
local nav = world:newNavigator({
  bounds = { 20, 60, 920, 500 },
  radius = RADIUS,
  tolerance = 0.5,
  filter = "wall",
})
local field = nav:newField()
debugdraw.colors.hero = { 1, 1, 1 }
for i = 1, COUNT do
  local shape = graze.newCircle(40 + i % 34 * 10, 80 + math.floor(i / 34) * 10, RADIUS)
  orcs[i] = world:add({}, shape, { layer = "orc", body = { maxSpeed = 6 * SPEED } })
end

local scene = { help = "You follow the mouse, and wade through the horde. Space knocks it back." }

function scene.keypressed(key)
  if key ~= "space" then return end
  local x, y = world:getPosition(player)
  for _, orc in ipairs((world:queryShape(graze.newCircle(x, y, 110), "orc"))) do
    local orcX, orcY = world:getPosition(orc)
    world:applyImpulse(orc, 9 * (orcX - x), 9 * (orcY - y))
  end
end

function scene.update(dt)
  local start, x, y = love.timer.getTime(), world:getPosition(player)
  local mouseX, mouseY = love.mouse.getPosition()
  x, y = world:move(player, x + 4 * dt * (mouseX - x), y + 4 * dt * (mouseY - y), "wall")
  field:setGoal(x, y)
  for _, orc in ipairs(orcs) do
    local orcX, orcY = world:getPosition(orc)
    local nextX, nextY = field:next(orcX, orcY)
    local dx, dy = (nextX or orcX) - orcX, (nextY or orcY) - orcY
    local scale, vx, vy = SPEED / math.sqrt(dx * dx + dy * dy + 1e-9), world:getVelocity(orc)
    -- It steers toward the velocity that it wants, so a knock-back takes a moment to wear off.
    world:setVelocity(orc, vx + 8 * dt * (scale * dx - vx), vy + 8 * dt * (scale * dy - vy))
  end
  world:step(dt)
  milliseconds = 0.9 * milliseconds + 100 * (love.timer.getTime() - start)
end

function scene.draw()
  love.graphics.setColor(0.45, 0.88, 0.6)
  for _, orc in ipairs(orcs) do
    local x, y = world:getPosition(orc)
    love.graphics.circle("fill", x, y, RADIUS, 8)
  end
  debugdraw.world(world, { "wall", "hero" })
  local x, y = world:getPosition(player)
  local _, near = world:queryShape(graze.newCircle(x, y, 40), "orc")
  return ("%d bodies     steering and stepping %.2f ms     at your heels %d"):format(
    COUNT,
    milliseconds,
    near
  )
end

return scene
