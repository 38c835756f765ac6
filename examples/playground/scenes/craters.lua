local debugdraw = require "graze.debugdraw"
local graze = require "graze"

local GRAVITY, BLAST = 900, 46
local world, grenades, blasts = graze.newWorld(), {}, 0
world:setGravity(0, GRAVITY)
debugdraw.colors.terrain, debugdraw.colors.hero = { 0.55, 0.85, 0.45 }, { 1, 1, 1 }

local outline = { 960, 570, 0, 570 }
for x = 0, 960, 8 do
  outline[#outline + 1], outline[#outline + 2] =
    x, 340 + 60 * math.sin(x / 110) + 14 * math.sin(x / 31)
end
world:add({}, graze.newPolygon(outline), { layer = "terrain" })
world:add({}, graze.newChain(0, 0, 0, 570, 960, 570, 960, 0), { layer = "bedrock" })

local SOLID = { "terrain", "bedrock" }
local GRENADE = { layer = "grenade", body = { filter = SOLID }, friction = 0.8, restitution = 0.3 }
local player = world:add({ vy = 0 }, graze.newCapsule(150, 200, 150, 216, 9), { layer = "hero" })
local hero = world:newCharacter(player, { stepHeight = 8, maxSlope = 1.1, filter = SOLID })

---@param crater graze.Shape
local function explode(crater)
  for _, item in ipairs((world:queryShape(crater, "terrain"))) do
    local pieces = graze.polygon.difference(world:getShape(item), crater, 0.3)
    world:remove(item)
    for _, piece in ipairs(pieces) do
      world:add({}, piece, { layer = "terrain" })
    end
  end
  blasts = blasts + 1
end

local scene =
  { help = "Hold the mouse button to throw grenades. Left and right walk, and space jumps." }
local reload = 0

function scene.keypressed(key)
  if key == "space" and hero:isOnFloor() then player.vy = -420 end
end

function scene.update(dt)
  local run = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
  local x, y, _, vy = hero:move(150 * run, player.vy + GRAVITY * dt, dt)
  player.vy, reload = vy, reload - dt
  if love.mouse.isDown(1) and reload <= 0 then
    -- It reaches the mouse in one second.
    local toX, toY = love.mouse.getPosition()
    local grenade = world:add({ fuse = 1.8 }, graze.newCircle(x, y, 4), GRENADE)
    world:setVelocity(grenade, toX - x, toY - y - GRAVITY / 2)
    reload, grenades[#grenades + 1] = 0.2, grenade
  end
  world:step(dt)
  for i = #grenades, 1, -1 do
    local grenade = grenades[i]
    grenade.fuse = grenade.fuse - dt
    if grenade.fuse <= 0 then
      x, y = world:getPosition(grenade)
      world:remove(table.remove(grenades, i))
      explode(graze.newCircle(x, y, BLAST))
    end
  end
end

function scene.draw()
  debugdraw.world(world)
  return ("blasts %d     pieces %d"):format(blasts, world:count() - #grenades - 2)
end

return scene
