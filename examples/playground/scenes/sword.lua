local debugdraw = require "graze.debugdraw"
local graze = require "graze"

local SWING, SPEED, PARTS = 2.6, 24, { "body", "head", "shield" }
local world, hits = graze.newWorld(), {}
debugdraw.colors.hero, debugdraw.colors.sword = { 1, 1, 1 }, { 1, 0.9, 0.2 }

local player = world:add(
  { x = 480, y = 310, aim = 0 },
  graze.newCircle(480, 310, 16),
  { layer = "hero" }
)
local blade = graze.newTriangle(500, 305, 600, 310, 500, 315)
blade:setAnchor(player.x, player.y)
local sword = world:add({}, blade, { layer = "sword", parent = player })

local orc = graze.newGroup({
  graze.newCapsule(0, 0, 0, 26, 14),
  graze.newCircle(0, -24, 11),
  graze.newRectangle(16, -14, 6, 50),
})
for i = 1, 7 do
  local shape = i % 2 == 0 and orc:scaled(-1, 1) or orc:clone()
  shape:setPosition(
    480 + (90 + 14 * i) * math.cos(i * 0.9),
    310 + (90 + 14 * i) * math.sin(i * 0.9)
  )
  world:add({}, shape, { layer = "orc" })
end

local scene =
  { help = "The arrows walk, the mouse aims, and space swings. No swing is too fast to hit." }
local left, struck, last, score = 0, {}, "nothing", 0

function scene.keypressed(key)
  if key == "space" and left == 0 then
    left, struck = SWING, {}
  end
end

---@param less string
---@param more string
---@return number
local function axis(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

function scene.update(dt)
  player.x, player.y = world:move(
    player,
    player.x + 200 * dt * axis("left", "right"),
    player.y + 200 * dt * axis("up", "down")
  )
  local turn = math.min(left, SPEED * dt)
  if left == 0 then
    local x, y = love.mouse.getPosition()
    player.aim = math.atan2(y - player.y, x - player.x) - SWING / 2
  else
    -- The cast covers this frame's whole arc.
    for _, hit in ipairs((world:cast(sword, 0, 0, turn, "orc", hits))) do
      if not struck[hit.item] then
        struck[hit.item], last, score =
          { hit.x, hit.y, hit.nx, hit.ny }, PARTS[hit.otherPart], score + 1
      end
    end
  end
  left, player.aim = left - turn, player.aim + turn
  world:update(sword, player.x, player.y, player.aim)
end

function scene.draw()
  debugdraw.world(world)
  love.graphics.setColor(1, 0.25, 0.35)
  for _, hit in pairs(struck) do
    debugdraw.hit(unpack(hit))
  end
  return ("struck %d     last hit: %s"):format(score, last)
end

return scene
