-- Draws shapes.svg, queries.svg and polygons.svg from graze's own answers: `make figures`.
local graze = require "graze"

local BLUE, ORANGE, RED = "#2b6cb0", "#dd8a1f", "#c53030"
local WINDOW = graze.newRectangle(4, 4, 112, 92)
local parts

local function add(format, ...) parts[#parts + 1] = format:format(...) end

local function path(points, closed)
  local text = {}
  for i, value in ipairs(points) do
    text[i] = ("%.4g"):format(value)
  end
  return "M" .. table.concat(text, " ") .. (closed and "Z" or "")
end

local function draw(shape, color, dashed)
  local type = shape:getType()
  local thin = type == "segment" or type == "chain"
  local rings = path(shape:getPoints(), not thin)
  for _, hole in ipairs((shape:getHoles())) do
    rings = rings .. path(hole, true)
  end
  add(
    '<path d="%s" stroke="%s" fill="%s" stroke-dasharray="%s"/>',
    rings,
    color,
    (thin or dashed) and "none" or color,
    dashed and "3" or "none"
  )
end

local function dot(x, y, color)
  add('<circle cx="%.4g" cy="%.4g" r="3" fill="%s" fill-opacity="1"/>', x, y, color or RED)
end

local function stroke(x, y, dx, dy) draw(graze.newSegment(x, y, x + dx, y + dy), RED) end

local function hit(x, y, nx, ny, t)
  dot(x, y)
  stroke(x, y, 16 * nx, 16 * ny)
  return t
end

local function ghost(shape, dx, dy)
  local copy = shape:clone()
  copy:translate(dx, dy)
  draw(copy, ORANGE, true)
end

local function sheet(name, columns, panels)
  parts = {}
  add(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="11">',
    120 * columns,
    120 * math.ceil(#panels / columns)
  )
  add('<rect width="100%%" height="100%%" fill="white"/>')
  for i, panel in ipairs(panels) do
    add(
      '<g transform="translate(%d %d)" fill-opacity=".2" fill-rule="evenodd" stroke-width="1.5">',
      (i - 1) % columns * 120,
      math.floor((i - 1) / columns) * 120
    )
    if type(panel[2]) == "function" then
      panel[2]()
    else
      draw(panel[2], BLUE)
    end
    add('<text x="60" y="110" text-anchor="middle" fill-opacity="1">%s</text></g>', panel[1])
  end
  local file = assert(io.open("docs/" .. name .. ".svg", "w"))
  file:write(table.concat(parts, "\n"), "\n</svg>\n")
  file:close()
end

local function endless(x, y, showsStart)
  return function()
    local x1, y1, x2, y2 = graze.newSegment(x, y, 180, 0):clip(WINDOW)
    draw(graze.newSegment(x1, y1, x2, y2), BLUE)
    if showsStart then dot(x, y, BLUE) end
  end
end

sheet("shapes", 6, {
  { "point", function() dot(60, 50, BLUE) end },
  { "segment", graze.newSegment(30, 70, 90, 30) },
  { "ray", endless(30, 75, true) },
  { "line", endless(-60, 100) },
  { "circle", graze.newCircle(60, 50, 34) },
  { "ellipse", graze.newEllipse(60, 50, 46, 22, -0.5) },
  { "capsule", graze.newCapsule(35, 65, 85, 35, 17) },
  { "rectangle", graze.newRectangle(20, 35, 72, 45, -0.2) },
  { "triangle", graze.newTriangle(20, 85, 100, 75, 50, 15) },
  {
    "polygon",
    graze.newPolygon({ 15, 20, 60, 35, 105, 12, 95, 88, 25, 82 }, { 45, 50, 80, 50, 65, 72 }),
  },
  { "chain", graze.newChain(12, 75, 45, 20, 90, 70, 40, 80, 105, 20) },
  {
    "halfPlane",
    function()
      add('<path d="M4 65L116 40V96H4Z" fill="%s"/>', BLUE)
      draw(graze.newSegment(4, 65, 116, 40), BLUE)
      stroke(60, 52.5, -5, -22.4)
    end,
  },
})

local wall = graze.newPolygon(60, 30, 108, 20, 104, 90, 48, 84)
local apart, sunk = graze.newCircle(22, 26, 15), graze.newCircle(50, 52, 20)
local ray = graze.newSegment(8, 70, 116, 45)

local function scene(name, shape, annotate)
  return {
    name,
    function()
      draw(wall, BLUE)
      if shape then draw(shape, ORANGE) end
      annotate()
    end,
  }
end

sheet("queries", 4, {
  scene(
    "intersects",
    sunk,
    function() dot(select(2, sunk:distance(wall)), (select(3, sunk:distance(wall)))) end
  ),
  scene("intersections", sunk, function()
    local points = sunk:intersections(wall)
    dot(points[1], points[2])
    dot(points[3], points[4])
  end),
  scene("distance", apart, function()
    local _, ax, ay, bx, by = apart:distance(wall)
    stroke(ax, ay, bx - ax, by - ay)
  end),
  scene("penetration", sunk, function()
    local depth, nx, ny = sunk:penetration(wall)
    ghost(sunk, depth * nx, depth * ny)
    stroke(50, 52, depth * nx, depth * ny)
  end),
  scene("sweep", apart, function()
    local t = hit(apart:sweep(wall, 30, 70))
    ghost(apart, 30 * t, 70 * t)
  end),
  scene("rayCast", ray, function() hit(wall:rayCast(ray:unpack())) end),
  scene("clip", ray, function()
    local x1, y1, x2, y2 = ray:clip(wall)
    stroke(x1, y1, x2 - x1, y2 - y1)
  end),
  scene("containsPoint", nil, function() dot(80, 55) end),
})

local polygon = graze.polygon
local block, disc = graze.newRectangle(14, 14, 60, 56), graze.newCircle(74, 62, 30)
local notched = polygon.difference(block:scaled(1.5, 1.35), graze.newCircle(48, 48, 16), 1)
local star = { 60, 8, 86, 90, 16, 38, 104, 38, 34, 90 }

local function result(name, shapes, ...)
  local inputs = { ... }
  return {
    name,
    function()
      for _, input in ipairs(inputs) do
        draw(input, ORANGE, true)
      end
      for _, shape in ipairs(shapes) do
        draw(shape, BLUE)
      end
    end,
  }
end

local corners, triangles = polygon.triangulate(notched), {}
for i = 1, #corners, 6 do
  triangles[#triangles + 1] = graze.newTriangle(table.unpack(corners, i, i + 5))
end
local filled, both = polygon.fill(star), polygon.union(block, disc)
local outline = graze.newChain(star, true)

sheet("polygons", 6, {
  result("union", both),
  result("difference", polygon.difference(block, disc), disc),
  result("intersection", polygon.intersection(block, disc), block, disc),
  result("xor", (polygon.xor(block, disc))),
  result("offset 8", polygon.offset(both, 8), both[1]),
  result("offset -12", polygon.offset(both, -12), both[1]),
  result("fill", filled),
  result("split", polygon.split(both, graze.newLine(90, 0, 30, 100)), both[1]),
  result("simplify", polygon.simplify(both, 5), both[1]),
  result("hull", { polygon.hull(star) }, outline),
  result("triangulate", triangles),
  result("decompose", (polygon.decompose(notched))),
})
