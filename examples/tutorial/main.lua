local graze = require "graze"
local debugdraw = require "graze.debugdraw"

local world = graze.newWorld()
local player = { vy = 0 }
world:add(player, graze.newRectangle(60, 500, 20, 30), { layer = "player" })

local function direction(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

function love.draw()
  debugdraw.world(world)
  love.graphics.print(player.message or "", 40, 40) -- for step 6
end

local function addWall(shape) world:add({ response = "slide" }, shape, { layer = "wall" }) end

addWall(graze.newRectangle(0, 560, 800, 40))
addWall(graze.newRectangle(0, 0, 800, 20))
addWall(graze.newRectangle(0, 0, 20, 600))
addWall(graze.newRectangle(780, 0, 20, 600))

local GRAVITY = 1200
local hero = world:newCharacter(player, { filter = function(_, other) return other.response end })

local function movePlayer(dt)
  player.vy = player.vy + GRAVITY * dt
  if love.keyboard.isDown("space") and hero:isOnFloor() then player.vy = -460 end
  local _, _, _, vy = hero:move(200 * direction("left", "right"), player.vy, dt)
  player.vy = vy
end

addWall(graze.newTriangle(200, 560, 360, 480, 360, 560))
addWall(graze.newRectangle(360, 480, 200, 80))
addWall(graze.newRectangle(20, 240, 540, 20))

local lift, time = { response = "slide" }, 0
world:add(lift, graze.newRectangle(560, 570, 220, 10), { layer = "lift", oneWay = true })

local function moveLift(dt)
  time = time + dt
  world:update(lift, 560, 395 + 175 * math.cos(1.5 * time))
end

world:setGravity(0, GRAVITY)
for i = 1, 3 do
  local shape = graze.newRectangle(420, 300 + 40 * i, 32, 32)
  world:add({ response = "push" }, shape, { layer = "crate", body = true, friction = 0.6 })
end

local bats = {}
for i = 1, 8 do
  local body = { gravityScale = 0, filter = { "wall", "bat" } }
  bats[i] = world:add({}, graze.newCircle(20 + 20 * i, 280, 8), { layer = "bat", body = body })
end
world:add({}, graze.newTriangle(60, 240, 60, 190, 90, 205), { layer = "flag", sensor = true })

local navigator = world:newNavigator({ bounds = { 0, 0, 800, 600 }, radius = 8, filter = "wall" })
local field = navigator:newField()

local function moveBats()
  field:setGoal(world:getPosition(player))
  for _, bat in ipairs(bats) do
    local x, y = world:getPosition(bat)
    local nextX, nextY = field:next(x, y)
    local dx, dy = (nextX or x) - x, (nextY or y) - y
    local length = math.max(math.sqrt(dx * dx + dy * dy), 1)
    world:setVelocity(bat, 40 * dx / length, 40 * dy / length)
  end
end

local function restart(message)
  player.message, player.vy = message, 0
  world:teleport(player, 60, 500)
  for i, bat in ipairs(bats) do
    world:teleport(bat, 20 + 20 * i, 280)
  end
end

function love.update(dt)
  dt = math.min(dt, 1 / 20)
  moveLift(dt)
  moveBats()
  world:step(dt)
  movePlayer(dt)
  if hero:isCrushed() then restart("Last try: squashed") end
  if world:contacts(player, "bat")[1] then restart("Last try: caught") end
  if world:contacts(player, "flag")[1] then restart("Last try: you won!") end
end
