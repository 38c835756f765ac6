-- Draws shapes, worlds and hits in LÖVE, through the current transform.
---@type graze
local graze = require((...):match("^(.*)[./]"))

---What `require "graze.debugdraw"` gives. It draws in LÖVE, through the current transform.
---@class graze.debugdraw
---The `{r, g, b}` of each layer. Set your own here. The rest get one when they are first drawn.
---@field colors table<string, number[]>
local debugdraw = { colors = {} }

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
  local target = love.graphics.getCanvas()
  -- With a depth or stencil buffer, LÖVE gives the targets as nested tables.
  while type(target) == "table" do
    target = target[1] or target.depthstencil
  end
  if target then
    width, height = target:getDimensions()
  end
  local corners = {}
  for i, corner in ipairs({ { 0, 0 }, { width, 0 }, { width, height }, { 0, height } }) do
    corners[i] = { love.graphics.inverseTransformPoint(corner[1], corner[2]) }
  end
  return graze.newPolygon(corners)
end

local triangles = {}

---@param shape graze.Shape
local function shade(shape)
  local r, g, b, a = love.graphics.getColor()
  love.graphics.setColor(r, g, b, a * FILL)
  local t, count = graze.polygon.triangulate(shape, triangles)
  for i = 1, 6 * count, 6 do
    love.graphics.polygon("fill", t[i], t[i + 1], t[i + 2], t[i + 3], t[i + 4], t[i + 5])
  end
  love.graphics.setColor(r, g, b, a)
end

---@param shape graze.Shape
local function drawUnbounded(shape)
  local screen = view()
  local points, count = shape:intersections(screen)
  local x, y = shape:getPosition()
  if shape:getType() == "ray" and screen:containsPoint(x, y) then
    points[2 * count + 1], points[2 * count + 2] = x, y
  end
  if #points >= 4 then love.graphics.line(points) end
  if shape:getType() ~= "halfPlane" then return end
  local corners = screen:getPoints()
  for i = 1, #corners, 2 do
    if shape:containsPoint(corners[i], corners[i + 1]) then
      points[#points + 1], points[#points + 2] = corners[i], corners[i + 1]
    end
  end
  if #points >= 6 then shade(graze.polygon.hull(points)) end
end

---Draws a shape in the current colour.
---@param shape graze.Shape Any shape.
function debugdraw.shape(shape)
  local type = shape:getType()
  if type == "ray" or type == "line" or type == "halfPlane" then return drawUnbounded(shape) end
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
  shade(shape)
  love.graphics.polygon("line", points)
  for _, hole in ipairs((shape:getHoles())) do
    love.graphics.polygon("line", hole)
  end
end

---Marks a point and its normal, as in `debugdraw.hit(shape:rayCast(x1, y1, x2, y2))`.
---@param x number? The point. With nil it draws nothing.
---@param y number? The point. With nil it draws nothing.
---@param nx? number The normal. By default none is drawn.
---@param ny? number The normal. By default none is drawn.
function debugdraw.hit(x, y, nx, ny)
  if not x then return end
  love.graphics.circle("fill", x, y, 4)
  if nx then love.graphics.line(x, y, x + NORMAL_LENGTH * nx, y + NORMAL_LENGTH * ny) end
end

---Marks the point and normal of each of a list.
---@param list table[] A move's collisions, or the hits of `rayCastAll`.
function debugdraw.hits(list)
  for _, hit in ipairs(list) do
    local point, normal = hit.point or hit, hit.normal or { x = hit.nx, y = hit.ny }
    debugdraw.hit(point.x, point.y, normal.x, normal.y)
  end
end

local layersSeen = 0

---Draws the items on screen, coloured by layer. Sensors are faint, one-way shapes have a tick, and a body
---has a line to where its velocity would take it in a tenth of a second.
---@param world graze.World The world.
---@param filter? graze.Filter Which items to draw. By default all.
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
    local x, y = shape:getCenter()
    if options.body then
      local vx, vy = world:getVelocity(item)
      love.graphics.line(x, y, x + vx / 10, y + vy / 10)
    end
    if type(side) == "table" then
      love.graphics.line(x, y, x + NORMAL_LENGTH / 2 * side[1], y + NORMAL_LENGTH / 2 * side[2])
    end
  end
  love.graphics.pop()
end

return debugdraw
