local debugdraw = require "graze.debugdraw"
local graze = require "graze"

local world, bullets, found = graze.newWorld(), {}, {}
local hits, milliseconds = 0, 0

---@param bullet table
local function fire(bullet)
  local angle, speed =
    love.math.random(36) * math.pi / 18 + love.timer.getTime() / 3, love.math.random(90, 260)
  bullet.x, bullet.y, bullet.vx, bullet.vy =
    480, 310, speed * math.cos(angle), speed * math.sin(angle)
end

for i = 1, 5000 do
  bullets[i] = world:add({}, graze.newCircle(0, 0, 1.5), { layer = "bullet" })
  fire(bullets[i])
  local head = love.math.random() * 1.5
  bullets[i].x, bullets[i].y = 480 + head * bullets[i].vx, 310 + head * bullets[i].vy
end
for i = 1, 30 do
  local x, y = 480 + (230 + 7 * i) * math.cos(2.4 * i), 310 + (130 + 4 * i) * math.sin(2.4 * i)
  world:add(
    {},
    i % 2 == 0 and graze.newCircle(x, y, 12) or graze.newRectangle(x, y, 24, 24, i),
    { layer = "target" }
  )
end
local shield = world:add({}, graze.newCapsule(0, 0, 0, 70, 10), { layer = "target" })
debugdraw.colors.target = { 1, 0.48, 0.55 }

local scene = { help = "The mouse holds a shield." }

function scene.update(dt)
  local start = love.timer.getTime()
  world:update(shield, love.mouse.getPosition())
  for _, bullet in ipairs(bullets) do
    bullet.x, bullet.y = bullet.x + bullet.vx * dt, bullet.y + bullet.vy * dt
    if math.abs(bullet.x - 480) > 480 or math.abs(bullet.y - 310) > 280 then fire(bullet) end
    world:update(bullet, bullet.x, bullet.y)
  end
  local _, count = world:queryPairs("bullet", "target", found)
  for i = 1, 2 * count, 2 do
    fire(found[i])
  end
  hits = hits + count
  milliseconds = 0.9 * milliseconds + 100 * (love.timer.getTime() - start)
end

function scene.draw()
  love.graphics.setColor(0.4, 0.87, 0.9)
  for _, bullet in ipairs(bullets) do
    love.graphics.rectangle("fill", bullet.x - 1, bullet.y - 1, 2, 2)
  end
  debugdraw.world(world, "target")
  return ("5,000 bullets     moving and colliding %.2f ms     whole frame %.1f ms     hits %d"):format(
    milliseconds,
    1000 * love.timer.getAverageDelta(),
    hits
  )
end

return scene
