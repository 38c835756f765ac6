local debugdraw = require "graze.debugdraw"
local graze = require "graze"

local GRID = 40
local ends = { { 200, 440 }, { 680, 200 }, { 280, 200 }, { 680, 440 } }
local held ---@type number[]?

local scene =
  { help = "Drag the ends. They snap to the grid, so you can make them parallel or collinear." }

function scene.update()
  local x, y = love.mouse.getPosition()
  if not love.mouse.isDown(1) then
    held = nil
  elseif held then
    held[1], held[2] = math.floor(x / GRID + 0.5) * GRID, math.floor(y / GRID + 0.5) * GRID
  else
    for _, point in ipairs(ends) do
      if graze.newCircle(point[1], point[2], 18):containsPoint(x, y) then held = point end
    end
  end
end

---@param from number[]
---@param to number[]
---@param color number[]
---@return graze.Segment
local function drawSegment(from, to, color)
  local segment = graze.newSegment(from[1], from[2], to[1], to[2])
  love.graphics.setColor(color[1], color[2], color[3], 0.2)
  if segment:getLength() > 0 then debugdraw.shape(graze.newLine(segment:unpack())) end
  love.graphics.setColor(color)
  debugdraw.shape(segment)
  love.graphics.circle("fill", from[1], from[2], 8)
  love.graphics.circle("line", to[1], to[2], 8)
  return segment
end

function scene.draw()
  love.graphics.setColor(1, 1, 1, 0.15)
  for i = 0, 24 * 15 do
    love.graphics.circle("fill", i % 24 * GRID, math.floor(i / 24) * GRID, 1.5)
  end
  local a, b =
    drawSegment(ends[1], ends[2], { 0.42, 0.68, 1 }), drawSegment(ends[3], ends[4], { 1, 0.7, 0.3 })
  local x, y = a:intersect(b)
  love.graphics.setColor(1, 1, 1)
  if x then love.graphics.circle("fill", x, y, 6) end

  -- The determinants, written out to show them. The verdict is graze's.
  local ux, uy, vx, vy =
    ends[2][1] - ends[1][1],
    ends[2][2] - ends[1][2],
    ends[4][1] - ends[3][1],
    ends[4][2] - ends[3][2]
  local wx, wy, area = ends[3][1] - ends[1][1], ends[3][2] - ends[1][2], ux * vy - uy * vx
  love.graphics.print(
    "A is the determinant of the two directions, and is 0 if they are parallel.\n"
      .. "The lines cross at t along the blue segment, and s along the orange. Both in 0 to 1 is a hit.",
    20,
    52
  )
  if area == 0 then return a:classify(b) .. "     A = 0" end
  return ("%s     A = %d     t = %.3f     s = %.3f"):format(
    a:classify(b),
    area,
    (wx * vy - wy * vx) / area,
    (wx * uy - wy * ux) / area
  )
end

return scene
