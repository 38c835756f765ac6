local debugdraw = require "graze.debugdraw"
local graze = require "graze"

local RADIUS, SIGHT, SPREAD = 12, 260, 1.1
local world = graze.newWorld()
for _, shape in ipairs({
  graze.newChain({ 20, 60, 940, 60, 940, 560, 20, 560 }, true),
  graze.newRectangle(470, 60, 20, 170),
  graze.newRectangle(470, 390, 20, 170),
  graze.newRectangle(150, 180, 150, 40, 0.3),
  graze.newCircle(240, 420, 45),
  graze.newChain(620, 160, 820, 160, 820, 260),
  graze.newPolygon(640, 380, 760, 340, 800, 460, 720, 420),
}) do
  world:add({}, shape, { layer = "wall" })
end
local leaf = graze.newRectangle(474, 232, 12, 156)
leaf:setAnchor(480, 310)
local door = world:add({}, leaf, { layer = "wall" })

local MUD = 3
world:add({}, graze.newEllipse(680, 290, 110, 50), { layer = "mud", sensor = true })
world:add({}, graze.newSegment(60, 300, 900, 300), { layer = "teleporter", sensor = true })
debugdraw.colors.mud = { 0.7, 0.45, 0.2 }

local nav = world:newNavigator({
  bounds = { 20, 60, 920, 500 },
  radius = RADIUS,
  tolerance = 1,
  filter = "wall",
  costs = { mud = MUD },
  links = { teleporter = 20 },
})
local player = world:add({ path = {} }, graze.newCircle(80, 500, RADIUS), { layer = "hero" })
debugdraw.colors.hero = { 1, 1, 1 }
local guards = {}
for i, posts in ipairs({ { 100, 110, 400, 480 }, { 880, 110, 560, 500 }, { 880, 500, 380, 120 } }) do
  local guard = { posts = posts, post = 3, angle = 0, alarm = 0, path = {}, cone = {} }
  guards[i] = world:add(guard, graze.newCircle(posts[1], posts[2], RADIUS), { layer = "guard" })
end

local teleports = 0

---Gives whether it has got as far as it can.
---@param body table
---@param goalX number
---@param goalY number
---@param step number
---@return boolean
local function walk(body, goalX, goalY, step)
  local x, y = world:getPosition(body)
  local path, count, _, _, links = nav:findPath(x, y, goalX, goalY, body.path)
  if world:queryPoint(x, y, "mud")[1] then step = step / MUD end
  for i = 2, count do
    if links[i - 1] then
      world:teleport(body, path[2 * i - 1], path[2 * i])
      teleports = teleports + 1
      return false
    end
    local dx, dy = path[2 * i - 1] - x, path[2 * i] - y
    local length = math.sqrt(dx * dx + dy * dy)
    local part = length > step and step / length or 1
    x, y = world:move(body, x + part * dx, y + part * dy, "wall")
    if length > step then
      body.heading = math.atan2(dy, dx)
      return false
    end
    step = step - length
  end
  return true
end

local scene = {
  help = "You walk to the mouse. Guards chase what they see, round mud and by teleporter. M shows the mesh.",
}
local time, showsMesh, triangles = 0, false, {}

function scene.keypressed(key) showsMesh = showsMesh ~= (key == "m") end

function scene.update(dt)
  time = time + dt
  world:push(door, 480, 310, 0.6 * time, { "hero", "guard" })
  local mouseX, mouseY = love.mouse.getPosition()
  walk(player, mouseX, mouseY, 220 * dt)
  local playerX, playerY = world:getPosition(player)
  for _, guard in ipairs(guards) do
    local x, y = world:getPosition(guard)
    world:visibilityCone(x, y, SIGHT, guard.angle, SPREAD, "wall", guard.cone)
    local dx, dy = playerX - x, playerY - y
    local distance = math.sqrt(dx * dx + dy * dy)
    local ahead = dx * math.cos(guard.angle) + dy * math.sin(guard.angle)
    local sees = distance < SIGHT
      and ahead > distance * math.cos(SPREAD / 2)
      and not world:rayCastAny(x, y, playerX, playerY, "wall")
    guard.alarm = sees and 3 or guard.alarm - dt
    if guard.alarm > 0 then
      walk(guard, playerX, playerY, 150 * dt)
    elseif walk(guard, guard.posts[guard.post], guard.posts[guard.post + 1], 80 * dt) then
      guard.post = 4 - guard.post
    end
    guard.angle = guard.angle + 6 * dt * math.sin((guard.heading or 0) - guard.angle)
  end
end

function scene.draw()
  local t, count = nav:getTriangles(triangles)
  love.graphics.setLineJoin("none")
  love.graphics.setColor(1, 1, 1, 0.12)
  for i = 1, showsMesh and 6 * count or 0, 6 do
    love.graphics.line(t[i], t[i + 1], t[i + 2], t[i + 3], t[i + 4], t[i + 5], t[i], t[i + 1])
  end
  local chasing = 0
  for _, guard in ipairs(guards) do
    local cone, calm = guard.cone, guard.alarm <= 0
    chasing = chasing + (calm and 0 or 1)
    love.graphics.setColor(1, calm and 0.9 or 0.3, 0.3, 0.2)
    for i = 3, #cone - 3, 2 do
      love.graphics.polygon(
        "fill",
        cone[1],
        cone[2],
        cone[i],
        cone[i + 1],
        cone[i + 2],
        cone[i + 3]
      )
    end
    if #guard.path >= 4 then love.graphics.line(guard.path) end
  end
  debugdraw.world(world, { "wall", "mud", "hero", "guard" })
  love.graphics.setColor(0.8, 0.4, 1)
  love.graphics.circle("line", 60, 300, 18)
  love.graphics.circle("line", 900, 300, 18)
  return ("triangles %d     chasing %d     teleports %d"):format(count, chasing, teleports)
end

return scene
