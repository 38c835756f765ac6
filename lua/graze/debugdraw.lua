-- Draws shapes, worlds and hits in LÖVE, through the current transform.
---@type graze
local graze = require((...):match("^(.*)[./]"))

local debugdraw = {}

local FILL, NORMAL_LENGTH = 0.22, 24
local PALETTE = {
  { 0.42, 0.68, 1 },
  { 1, 0.7, 0.3 },
  { 0.45, 0.88, 0.6 },
  { 1, 0.48, 0.55 },
  { 0.75, 0.6, 1 },
  { 0.4, 0.87, 0.9 },
}

---The corners of the screen, in the coordinates being drawn in.
---@return graze.Shape
local function view()
  local width, height = love.graphics.getDimensions()
  if love.graphics.getCanvas() then
    width, height = love.graphics.getCanvas():getDimensions()
  end
  local corners = {}
  for i, corner in ipairs({ { 0, 0 }, { width, 0 }, { width, height }, { 0, height } }) do
    corners[i] = { love.graphics.inverseTransformPoint(corner[1], corner[2]) }
  end
  return graze.newPolygon(corners)
end

---@param points number[]
local function shade(points)
  local r, g, b, a = love.graphics.getColor()
  love.graphics.setColor(r, g, b, a * FILL)
  -- LÖVE cannot cut every polygon into triangles. Those keep only their outline.
  local cut, pieces = true, { points }
  if not love.math.isConvex(points) then
    cut, pieces = pcall(love.math.triangulate, points)
  end
  for _, piece in ipairs(cut and pieces or {}) do
    love.graphics.polygon("fill", piece)
  end
  love.graphics.setColor(r, g, b, a)
end

---@param shape graze.Shape
local function drawEndless(shape)
  local screen = view()
  local points, count = shape:intersections(screen)
  local x, y = shape:getPosition()
  if shape:getType() == "ray" and screen:containsPoint(x, y) then
    points[2 * count + 1], points[2 * count + 2] = x, y
  end
  if #points < 4 then return end
  love.graphics.line(points)
  if shape:getType() ~= "halfPlane" then return end
  local _, nx, ny = graze.newPoint(x, y):penetration(shape)
  local left, top, right, bottom = screen:getBounds()
  local far = right - left + bottom - top
  local x1, y1, x2, y2 = points[1], points[2], points[#points - 1], points[#points]
  shade({
    x1 + far * ny,
    y1 - far * nx,
    x1 - far * ny,
    y1 + far * nx,
    x2 - far * (nx + ny),
    y2 + far * (nx - ny),
    x2 + far * (ny - nx),
    y2 - far * (nx + ny),
  })
end

---Draws any shape in the current colour.
---@param shape graze.Shape
function debugdraw.shape(shape)
  local type = shape:getType()
  if type == "ray" or type == "line" or type == "halfPlane" then return drawEndless(shape) end
  if type == "group" then
    for _, part in ipairs((shape:getParts())) do
      debugdraw.shape(part)
    end
    return
  end
  local points, count = shape:getPoints()
  if count == 1 then
    return love.graphics.circle("fill", points[1], points[2], 2 * love.graphics.getLineWidth())
  end
  if count == 2 or type == "chain" then return love.graphics.line(points) end
  local holes, holeCount = shape:getHoles()
  if holeCount == 0 then shade(points) end
  love.graphics.polygon("line", points)
  for _, hole in ipairs(holes) do
    love.graphics.polygon("line", hole)
  end
end

---Marks a point, and its normal if one is given. It takes what `rayCast` and `sweep` give.
---@param x number?
---@param y number
---@param nx number?
---@param ny number?
function debugdraw.hit(x, y, nx, ny)
  if not x then return end
  love.graphics.circle("fill", x, y, 4)
  if nx then love.graphics.line(x, y, x + NORMAL_LENGTH * nx, y + NORMAL_LENGTH * ny) end
end

---Marks each of a move's collisions, or of `rayCastAll`'s hits.
---@param list table[]
function debugdraw.hits(list)
  for _, hit in ipairs(list) do
    local point, normal = hit.point or hit, hit.normal or { x = hit.nx, y = hit.ny }
    debugdraw.hit(point.x, point.y, normal.x, normal.y)
  end
end

---The colour of each layer. Set your own here; the rest get one when they are first drawn.
---@type table<string, number[]>
debugdraw.colors = {}
local layersSeen = 0

---Draws the items on screen, coloured by layer. Sensors are faint, and one-way shapes have a tick.
---@param world graze.World
---@param filter? graze.Filter
function debugdraw.world(world, filter)
  love.graphics.push("all")
  for _, item in ipairs((world:queryShape(view(), filter))) do
    local options, shape = world:getOptions(item), world:getShape(item)
    local layer, side = tostring(options.layer), options.oneWay
    if not debugdraw.colors[layer] then
      debugdraw.colors[layer], layersSeen = PALETTE[layersSeen % #PALETTE + 1], layersSeen + 1
    end
    local color = debugdraw.colors[layer]
    love.graphics.setColor(color[1], color[2], color[3], options.sensor and 0.5 or 1)
    debugdraw.shape(shape)
    if type(side) == "table" then
      local x, y = shape:getCenter()
      love.graphics.line(x, y, x + NORMAL_LENGTH / 2 * side[1], y + NORMAL_LENGTH / 2 * side[2])
    end
  end
  love.graphics.pop()
end

return debugdraw
