local debugdraw = require "graze.debugdraw"
local graze = require "graze"

local SHAPES = {
  graze.newEllipse(0, 0, 140, 70, -0.4),
  graze.newPolygon(-120, -110, 0, -50, 130, -130, 100, 120, -20, 60, -130, 130),
  graze.newCircle(0, 0, 90),
  graze.newCapsule(-70, 40, 70, -40, 45),
  graze.newRectangle(-100, -60, 200, 120),
  graze.newTriangle(-110, 80, 110, 80, 0, -110),
  graze.newChain(-130, 70, -50, -90, 60, 80, -30, 50, 130, -80),
  graze.newSegment(-110, -60, 110, 60),
  graze.newPoint(0, 0),
  graze.newRay(0, 0, 2, -1),
  graze.newLine(0, 0, 1, 2),
  graze.newHalfPlane(0, 0, -1, -2),
}

local a, b, held =
  { x = 300, y = 330, kind = 1, angle = 0 }, { x = 660, y = 300, kind = 2, angle = 0 }, nil
local scene = { help = "Drag the shapes. A and B change them. Hold R to turn the first." }

---@param body table
---@return graze.Shape
local function shapeOf(body)
  local shape = SHAPES[body.kind]:clone()
  shape:setAnchor(0, 0)
  shape:setAngle(shape:getAngle() + body.angle)
  shape:setPosition(body.x, body.y)
  return shape
end

function scene.keypressed(key)
  local body = key == "a" and a or key == "b" and b
  if body then body.kind = body.kind % #SHAPES + 1 end
end

function scene.update(dt)
  local x, y = love.mouse.getPosition()
  local pointer = graze.newPoint(x, y)
  if love.keyboard.isDown("r") then a.angle = a.angle + dt end
  if not love.mouse.isDown(1) then
    held = nil
  elseif held then
    held.body.x, held.body.y = x + held.dx, y + held.dy
  else
    local body = pointer:distance(shapeOf(a)) <= pointer:distance(shapeOf(b)) and a or b
    held = { body = body, dx = body.x - x, dy = body.y - y }
  end
end

function scene.draw()
  local first, second = shapeOf(a), shapeOf(b)
  love.graphics.setColor(1, 0.7, 0.3)
  debugdraw.shape(second)
  love.graphics.setColor(0.42, 0.68, 1)
  debugdraw.shape(first)
  local names = first:getType() .. " and " .. second:getType()

  love.graphics.setColor(1, 1, 1)
  local depth, nx, ny = first:penetration(second)
  if not depth then
    local distance, ax, ay, bx, by = first:distance(second)
    love.graphics.line(ax, ay, bx, by)
    return ("%s     distance %.2f"):format(names, distance)
  end
  local points, count = first:intersections(second)
  for i = 1, 2 * count, 2 do
    debugdraw.hit(points[i], points[i + 1])
  end
  if depth < math.huge then
    first:translate(depth * nx, depth * ny)
    love.graphics.setColor(0.45, 0.88, 0.6, 0.5)
    debugdraw.shape(first)
  end
  return ("%s     outlines meet at %d points     depth %.2f"):format(names, count, depth)
end

return scene
