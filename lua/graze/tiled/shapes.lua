-- Tiled's objects as shapes.
local root = (...):match("^(.*)%.tiled%.")
---@type graze
local graze = require(root)
local fields = require(root .. ".tiled.fields")
local transform = require(root .. ".tiled.transform")

local atan2 = math.atan2 or math.atan ---@diagnostic disable-line: deprecated

local shapes = {}

---@param place graze.tiled.Transform
---@param points graze.Vector[]
---@return number[]
local function mapped(place, points)
  local numbers = {}
  for i, point in ipairs(points) do
    numbers[2 * i - 1], numbers[2 * i] = place:apply(
      fields.read("a point's", point, "x", "number"),
      fields.read("a point's", point, "y", "number")
    )
  end
  return numbers
end

---@param place graze.tiled.Transform
---@param points graze.Vector[]
---@return graze.Shape
function shapes.polygon(place, points) return graze.newPolygon(mapped(place, points)) end

---@param place graze.tiled.Transform
---@param width number
---@param height number
---@return graze.Shape
function shapes.box(place, width, height)
  local x, y = place:apply(width, height)
  if (place.b == 0 and place.c == 0) or (place.a == 0 and place.d == 0) then
    return graze.newRectangle(
      math.min(place.x, x),
      math.min(place.y, y),
      math.abs(x - place.x),
      math.abs(y - place.y)
    )
  end
  return shapes.polygon(
    place,
    { { x = 0, y = 0 }, { x = width, y = 0 }, { x = width, y = height }, { x = 0, y = height } }
  )
end

---An affine map takes an ellipse to an ellipse, whose axes are the map's singular vectors.
---@param place graze.tiled.Transform
---@param width number
---@param height number
---@return graze.Shape
local function ellipse(place, width, height)
  local x, y = place:apply(width / 2, height / 2)
  local a, b, c, d =
    place.a * width / 2, place.b * width / 2, place.c * height / 2, place.d * height / 2
  local turning, mirroring =
    math.sqrt((a + d) ^ 2 + (b - c) ^ 2) / 2, math.sqrt((a - d) ^ 2 + (b + c) ^ 2) / 2
  if turning == 0 or mirroring == 0 then return graze.newCircle(x, y, turning + mirroring) end
  if b == 0 and c == 0 then return graze.newEllipse(x, y, math.abs(a), math.abs(d)) end
  return graze.newEllipse(
    x,
    y,
    turning + mirroring,
    math.abs(turning - mirroring),
    (atan2(b - c, a + d) + atan2(b + c, a - d)) / 2
  )
end

---Stretched or sheared, a capsule is no longer one, and becomes its outline.
---@param place graze.tiled.Transform
---@param width number
---@param height number
---@return graze.Shape
local function capsule(place, width, height)
  local radius = math.min(width, height) / 2
  if
    math.abs(place.a) == math.abs(place.d)
    and math.abs(place.b) == math.abs(place.c)
    and place.a * place.c == -place.b * place.d
  then
    local x, y = place:apply(radius, radius)
    local toX, toY = place:apply(width - radius, height - radius)
    return graze.newCapsule(x, y, toX, toY, radius * math.sqrt(place.a ^ 2 + place.b ^ 2))
  end
  local points =
    graze.newCapsule(radius, radius, width - radius, height - radius, radius):getPoints()
  for i = 1, #points, 2 do
    points[i], points[i + 1] = place:apply(points[i], points[i + 1])
  end
  return #points >= 6 and graze.newPolygon(points) or shapes.box(place, width, height)
end

---@param place graze.tiled.Transform
---@param object table
---@param kind string
---@param repairs? boolean
---@return graze.Shape
local function path(place, object, kind, repairs)
  local points = mapped(place, fields.read("its", object, kind, "list"))
  if #points <= 2 then return graze.newPoint(points[1] or place.x, points[2] or place.y) end
  if kind ~= "polygon" or #points < 6 then return graze.newChain(points) end
  if not repairs or pcall(graze.newPolygon, points) then return graze.newPolygon(points) end
  local pieces = graze.polygon.fill({ points })
  return #pieces == 1 and pieces[1]
    or pieces[1] and graze.newGroup(pieces)
    or graze.newChain(points, true)
end

---An object turns on the screen, about its projected position.
---@param object table
---@param projection graze.tiled.Transform
---@return graze.tiled.Transform
function shapes.placeOf(object, projection)
  local x, y = fields.read("its", object, "x", "number"), fields.read("its", object, "y", "number")
  return transform.turn(fields.read("its", object, "rotation", "number", 0), projection:apply(x, y))
end

local MARKS = { "polygon", "polyline", "ellipse", "capsule", "point", "text" }

---JSON and the oldest Lua exports have no `shape`, but a field named after any that is not a rectangle.
---@param object table
---@return string
function shapes.kindOf(object)
  if fields.has(object.shape) then return fields.read("its", object, "shape", "string") end
  for _, kind in ipairs(MARKS) do
    if fields.has(object[kind]) then return kind end
  end
  return "rectangle"
end

---@param object table any but a tile object
---@param projection graze.tiled.Transform from the object's coordinates to pixels
---@param outer graze.tiled.Transform from those pixels to the world
---@param repairs? boolean a polygon that crosses itself
---@return graze.Shape
function shapes.of(object, projection, outer, repairs)
  local kind, place = shapes.kindOf(object), outer:after(shapes.placeOf(object, projection))
  -- Tiled draws text upright on any grid.
  if kind ~= "text" then
    place = place:after(transform.new(projection.a, projection.b, projection.c, projection.d, 0, 0))
  end
  if kind == "point" then return graze.newPoint(place.x, place.y) end
  if kind == "polygon" or kind == "polyline" then return path(place, object, kind, repairs) end
  local make = ({ rectangle = shapes.box, text = shapes.box, ellipse = ellipse, capsule = capsule })[kind]
  if not make then
    error(("graze does not know the shape '%s'; draw it as a polygon"):format(kind), 0)
  end
  return make(
    place,
    fields.read("its", object, "width", "number"),
    fields.read("its", object, "height", "number")
  )
end

return shapes
