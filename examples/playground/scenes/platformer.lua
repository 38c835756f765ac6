local debugdraw = require "graze.debugdraw"
local graze = require "graze"

local world, lifts = graze.newWorld(), {}
for _, item in ipairs((require("graze.tiled").load(world, require "level"))) do
  if item.layer.name == "lifts" then lifts[#lifts + 1] = item end
  item.isCoin = item.layer.name == "coins"
end
debugdraw.colors.coins, debugdraw.colors.hero = { 1, 0.9, 0.2 }, { 1, 1, 1 }

local player = world:add(
  { vy = 0, coins = 0 },
  graze.newCapsule(80, 470, 80, 490, 11),
  { layer = "hero" }
)

---@param other any
---@return graze.Response
local function respond(_, other)
  return other.isCrate and "push" or other.isCoin and "cross" or "slide"
end

local hero = world:newCharacter(player, { stepHeight = 10, cornerCorrection = 6, filter = respond })
local pickups = world:newWatcher("hero", "coins")

local plank = graze.newRectangle(700, 326, 180, 8)
plank:setAnchor(790, 330)
local seesaw = world:add({}, plank)
local crusher = world:add({}, graze.newRectangle(34, 380, 28, 60))

-- Crates, and one that paces to be stood on. Each has a velocity.
local others = {}
for i, x in ipairs({ 740, 790, 590 }) do
  local isCrate = i < 3
  local shape = graze.newRectangle(x, isCrate and 130 or 510, 28, 28)
  others[i] = world:add(
    { isCrate = isCrate, vx = isCrate and 0 or 50, vy = 0 },
    shape,
    { layer = "body" }
  )
  world:newCharacter(others[i], { filter = respond })
end
local time = 0

local scene =
  { help = "Left and right run, space jumps, down drops through a one-way floor, and R rewinds." }

function scene.keypressed(key)
  if key == "space" and hero:isOnFloor() then player.vy = -520 end
  if key == "down" then hero:dropThrough() end
end

---@param coin table
local function collect(_, coin)
  world:remove(coin)
  player.coins = player.coins + 1
end

-- The world saves itself. The game's own numbers go beside each snapshot.
local REWIND, history, newest, kept = 600, {}, 0, 0
local bodies = { player, others[1], others[2], others[3] }

local function remember()
  newest, kept = newest % REWIND + 1, math.min(kept + 1, REWIND)
  local moment = history[newest] or {}
  history[newest] = moment
  moment.snapshot, moment.time, moment.coins = world:save(moment.snapshot), time, player.coins
  for i, body in ipairs(bodies) do
    moment[2 * i - 1], moment[2 * i] = body.vx or 0, body.vy
  end
end

local function rewind()
  if kept == 0 then return end
  local moment = history[newest]
  newest, kept = (newest - 2) % REWIND + 1, kept - 1
  world:restore(moment.snapshot)
  time, player.coins = moment.time, moment.coins
  for i, body in ipairs(bodies) do
    body.vx, body.vy = moment[2 * i - 1], moment[2 * i]
  end
end

function scene.update(dt)
  if love.keyboard.isDown("r") then return rewind() end
  remember()
  time = time + dt
  for _, lift in ipairs(lifts) do
    local phase = (1 - math.cos(time)) / 2
    world:update(
      lift,
      lift.object.x + phase * (lift.properties.dx or 0),
      lift.object.y + phase * (lift.properties.dy or 0)
    )
  end
  world:update(seesaw, 790, 330, 0.4 * math.sin(time))
  world:push(crusher, 34, 432 - 52 * math.cos(2 * time), nil, { "hero", "body" })
  for _, body in ipairs(others) do
    local character = assert(world:getCharacter(body))
    local x, _, vx, vy = character:move(body.vx, body.vy + 1300 * dt, dt)
    body.vy = vy
    if vx == 0 or (x - 630) * vx > 0 and math.abs(x - 630) > 50 then body.vx = -body.vx end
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
