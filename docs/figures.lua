-- Draws the manual's figures from graze's own answers: `make figures`.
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

local function arrow(x1, y1, x2, y2)
  local head = graze.newChain(x2 - 4, y2 - 2.5, x2, y2, x2 - 4, y2 + 2.5)
  head:setAnchor(x2, y2)
  head:setAngle(math.atan(y2 - y1, x2 - x1))
  draw(head, RED)
  stroke(x1, y1, x2 - x1, y2 - y1)
end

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
    '<svg xmlns="http://www.w3.org/2000/svg" width="%d" viewBox="0 0 %d %d" font-family="sans-serif" font-size="11">',
    160 * columns,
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

local function box(x, y, width, height) return graze.newRectangle(x, y, width, height) end

local function worldOf(shapes, options)
  local world = graze.newWorld()
  for i, shape in ipairs(shapes) do
    world:add(i, shape, options)
  end
  return world
end

local function drawItems(world)
  for _, item in ipairs((world:getItems())) do
    draw(world:getShape(item), type(item) == "number" and BLUE or ORANGE)
  end
end

local function normal(name, shape, x1, y1, x2, y2)
  return {
    name,
    function()
      local x, y, nx, ny = shape:rayCast(x1, y1, x2, y2)
      draw(shape, BLUE)
      draw(graze.newSegment(x1, y1, x, y), ORANGE, true)
      dot(x, y)
      arrow(x, y, x + 30 * nx, y + 30 * ny)
      add(
        '<text x="60" y="12" text-anchor="middle" fill-opacity="1">%.1g, %.1g</text>',
        nx + 0,
        ny + 0
      )
    end,
  }
end

sheet("normals", 3, {
  normal("a floor's normal", box(10, 70, 100, 20), 15, 25, 75, 85),
  normal("a wall's", box(80, 22, 20, 68), 15, 85, 100, 45),
  normal("a slope's", graze.newTriangle(20, 90, 100, 30, 100, 90), 10, 68, 100, 68),
})

-- The dashed box is where the mover began, and the red line is the way of its middle.
local function moved(name, world, start, dx, dy, response)
  return {
    name,
    function()
      local x, y = world:getPosition(world:add("mover", start))
      local middleX, middleY = start:getCenter()
      local function filter(_, other) return other == "crate" and "push" or response end
      local endX, endY, collisions = world:move("mover", x + dx, y + dy, filter)
      local fromX, fromY = middleX, middleY
      drawItems(world)
      draw(start, ORANGE, true)
      for _, collision in ipairs(collisions) do
        local toX, toY = collision.touch.x - x + middleX, collision.touch.y - y + middleY
        if collision.touch.x == endX and collision.touch.y == endY then break end
        stroke(fromX, fromY, toX - fromX, toY - fromY)
        fromX, fromY = toX, toY
      end
      arrow(fromX, fromY, endX - x + middleX, endY - y + middleY)
    end,
  }
end

local ground, aloft, walker = box(6, 76, 108, 14), box(8, 12, 16, 16), box(8, 60, 16, 16)
local store = worldOf({ ground })
store:add("crate", box(44, 52, 24, 24))

sheet("responses", 4, {
  moved("slide", worldOf({ ground }), aloft, 84, 90, "slide"),
  moved("touch", worldOf({ ground }), aloft, 84, 90, "touch"),
  moved("bounce", worldOf({ ground }), aloft, 84, 90, "bounce"),
  moved("push", store, walker, 60, 0, "slide"),
})

local function squeezed(name, wallShape, distance)
  return {
    name,
    function()
      local world, crate = worldOf({ wallShape, box(8, 14, 12, 76) }), box(40, 50, 24, 24)
      world:add("crate", crate, { layer = "crate" })
      local shoved = world:push(2, 8 + distance, 14, 0, "crate")
      drawItems(world)
      draw(crate, ORANGE, true)
      arrow(10, 30, 8 + distance, 30)
      if shoved[1].crushed then draw(world:getShape("crate"), RED) end
    end,
  }
end

sheet("squeeze", 3, {
  squeezed("shoved", box(102, 14, 12, 76), 52),
  squeezed("crushed", box(102, 14, 12, 76), 70),
  squeezed("squeezed out", graze.newTriangle(80, 90, 114, 14, 114, 90), 56),
})

-- Each side of a round room has the colour of what a character takes it for.
local function surfaces()
  local function corner(i)
    return 60 + 44 * math.cos(i * math.pi / 18), 50 + 44 * math.sin(i * math.pi / 18)
  end
  for i = 1, 36 do
    local x1, y1 = corner(i)
    local side = graze.newSegment(x1, y1, corner(i + 1))
    local world, x, y = worldOf({ side }), side:getCenter()
    local hero = world:newCharacter(world:add("hero", graze.newCircle(60, 50, 1)))
    hero:move(x - 60, y - 50, 1)
    draw(side, hero:isOnFloor() and BLUE or hero:isOnCeiling() and RED or ORANGE)
  end
  for _, label in ipairs({
    { 60, 86, BLUE, "floor" },
    { 60, 22, RED, "ceiling" },
    { 31, 54, ORANGE, "wall" },
  }) do
    add(
      '<text x="%d" y="%d" text-anchor="middle" fill="%s" fill-opacity="1">%s</text>',
      table.unpack(label)
    )
  end
end

local function shelf() return worldOf({ box(20, 48, 80, 6) }, { oneWay = true }) end

sheet("floors", 3, {
  { "what a surface is", surfaces },
  moved("one-way, going up", shelf(), box(52, 76, 16, 16), 0, -68, "slide"),
  moved("and coming down", shelf(), box(52, 4, 16, 16), 0, 68, "slide"),
})

local town = worldOf({ box(34, 4, 14, 56), box(72, 40, 14, 56) })
local function navigator(radius)
  return town:newNavigator({ bounds = { 4, 4, 112, 92 }, radius = radius })
end

local function way(radius)
  return function()
    drawItems(town)
    draw(graze.newChain((navigator(radius):findPath(16, 16, 104, 84))), RED)
    draw(graze.newCircle(16, 16, math.max(radius, 1)), ORANGE)
    dot(104, 84)
  end
end

local function headings()
  local field = navigator(0):newField()
  field:setGoal(104, 84)
  drawItems(town)
  dot(104, 84)
  for x = 16, 110, 22 do
    for y = 12, 90, 19 do
      local nextX, nextY = field:next(x, y)
      local scale = 11 / graze.newSegment(x, y, nextX, nextY):getLength()
      if scale < 1 and not town:queryPoint(x, y)[1] then
        arrow(x, y, x + scale * (nextX - x), y + scale * (nextY - y))
      end
    end
  end
end

sheet("paths", 3, { { "a path", way(0) }, { "with a radius", way(8) }, { "a field", headings } })
