local debugdraw = require "graze.debugdraw"
local graze = require "graze"

local world, lifts = graze.newWorld(), {}
for _, item in ipairs((require("graze.tiled").load(world, require "level"))) do
  if item.layer.name == "lifts" then lifts[#lifts + 1] = item end
end
debugdraw.colors.coins, debugdraw.colors.hero = { 1, 0.9, 0.2 }, { 1, 1, 1 }

local player = world:add(
  { vy = 0, coins = 0 },
  graze.newCapsule(80, 470, 80, 490, 11),
  { layer = "hero" }
)
local hero = world:newCharacter(player, { stepHeight = 10 })
local pickups, time = world:newWatcher("hero", "coins"), 0

local scene = { help = "Left and right run, space jumps, and down drops through a one-way floor." }

function scene.keypressed(key)
  if key == "space" and hero:isOnFloor() then player.vy = -520 end
  if key == "down" then hero:dropThrough() end
end

---@param coin table
local function collect(_, coin)
  world:remove(coin)
  player.coins = player.coins + 1
end

function scene.update(dt)
  time = time + dt
  for _, lift in ipairs(lifts) do
    local phase = (1 - math.cos(time)) / 2
    world:update(
      lift,
      lift.object.x + phase * (lift.properties.dx or 0),
      lift.object.y + phase * (lift.properties.dy or 0)
    )
  end
  local run = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
  player.vy = select(4, hero:move(200 * run, player.vy + 1300 * dt, dt))
  if hero:isCrushed() then world:update(player, 80, 470) end
  pickups:poll(collect)
end

function scene.draw()
  debugdraw.world(world)
  love.graphics.setColor(1, 0.25, 0.35)
  debugdraw.hits((hero:getCollisions()))
  return ("coins %d     %s%s"):format(
    player.coins,
    hero:isOnFloor() and "on the floor" or "in the air",
    hero:isOnWall() and ", against a wall" or ""
  )
end

return scene
