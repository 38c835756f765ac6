local debugdraw = require "graze.debugdraw"
local graze = require "graze"

local RADIUS = 620
local world = graze.newWorld()
for _, shape in ipairs({
  graze.newChain({ 10, 50, 950, 50, 950, 570, 10, 570 }, true),
  graze.newRectangle(150, 130, 110, 60, 0.3),
  graze.newRectangle(600, 440, 60, 60),
  graze.newRectangle(420, 130, 30, 30, 0.8),
  graze.newCircle(690, 190, 55),
  graze.newCircle(270, 340, 18),
  graze.newEllipse(250, 470, 90, 32, 0.35),
  graze.newCapsule(790, 320, 850, 420, 20),
  graze.newPolygon(420, 460, 470, 490, 510, 450, 500, 540, 410, 530),
  graze.newSegment(580, 290, 620, 350),
}) do
  world:add({}, shape)
end

local pixels = love.image.newImageData(256, 256)
pixels:mapPixel(function(x, y)
  local near = math.max(1 - math.sqrt((x - 127.5) ^ 2 + (y - 127.5) ^ 2) / 128, 0)
  return 1, 0.7 + 0.25 * near, 0.35 + 0.3 * near, 0.9 * near ^ 1.6
end)
local glow = love.graphics.newImage(pixels)

local light, laser, aim = {}, {}, 0.2
local scene = { help = "The light and the laser follow the mouse." }

function scene.update(dt)
  local x, y = love.mouse.getPosition()
  aim = aim + dt / 8
  world:visibility(x, y, RADIUS, nil, light)
  world:rayBounce(x, y, math.cos(aim), math.sin(aim), 2200, 12, nil, laser)
end

function scene.draw()
  local x, y = love.mouse.getPosition()
  local fan = { { x, y, 0.5, 0.5 } }
  for i = 0, #light, 2 do
    local px, py = light[i % #light + 1], light[i % #light + 2]
    fan[#fan + 1] = { px, py, 0.5 + (px - x) / RADIUS / 2, 0.5 + (py - y) / RADIUS / 2 }
  end
  local mesh = love.graphics.newMesh(fan, "fan")
  mesh:setTexture(glow)
  love.graphics.draw(mesh)
  mesh:release()
  debugdraw.world(world)
  love.graphics.setColor(1, 0.25, 0.35)
  love.graphics.line(laser)
  love.graphics.setColor(1, 1, 1)
  debugdraw.hit(x, y)
  return ("the light has %d corners, and the laser %d legs"):format(#light / 2, #laser / 2 - 1)
end

return scene
