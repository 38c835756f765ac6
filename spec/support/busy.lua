-- A seeded game with every kind of state. A frame depends only on its number and the world, so it
-- can be played again after a rollback.
local graze = require "graze"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"

local box, busy = graze.newRectangle, {}

function busy.newWorld(seed)
  local world, random = graze.newWorld(), newRandom(seed)
  world:add("room", graze.newChain({ -99, -99, 99, -99, 99, 60, -99, 60 }, true))
  world:add("sea", graze.newHalfPlane(0, 70, 0, -1), { sensor = true, layer = "zone" })
  for i = 1, 12 do
    world:add(i, box(16 * i - 112, 44, 16, 16), { surfaceVelocity = i > 9 and { -30, 0 } })
    world:add(i + 0.5, box(16 * i - 112, 0, 16, 2), { oneWay = true })
  end
  for i, type in ipairs(samples.types) do
    local shape = samples.build(samples.random(random, type, false))
    shape:setAngle(i)
    shape:setAnchor(1 / 3, i)
    world:add(type, shape, { sensor = true, layer = "zone" })
  end
  world:add(
    "cave",
    graze.newPolygon({ 60, -90, 90, -90, 90, -60, 60, -60 }, { 70, -80, 80, -80, 75, -70 })
  )
  world:add("plank", box(-40, 0, 50, 4), { oneWay = { 0.1, -1 } })
  world:add(true, box(40, -40, 20, 30))
  for i = 1, 4 do
    local item = world:add("hero " .. i, box(12 * i, 20 - i % 2 * 30, 10, 14), { layer = "body" })
    world:add("sword " .. i, graze.newCircle(12 * i, 0, 3), { parent = item, sensor = true })
    world:newCharacter(item, {
      stepHeight = i,
      cornerCorrection = 2,
      launch = i > 2,
      filter = ({ "default", { "default", "body", ignore = "cave" }, { sensors = false } })[i],
    })
  end
  return world
end

local function respond(_, other) return tostring(other):find("^crate") and "push" or "slide" end

-- Gives what the frame saw, as text.
function busy.step(world, frame, watcher)
  local random, seen = newRandom(frame), {}
  local function see(...)
    for i = 1, select("#", ...) do
      local value = select(i, ...)
      seen[#seen + 1] = type(value) == "number" and ("%.17g"):format(value) or tostring(value)
    end
  end
  if frame % 11 == 0 then
    local plank = world:getShape("plank")
    plank:setAnchor(plank:getCenter())
    world:setShape("plank", plank)
  end
  local swing = math.abs(frame % 60 - 30)
  world:update("plank", swing - 40, 20 - swing, swing / 90)
  see(select(2, world:push(true, 40, swing * 1.7 - 40, nil, "body")))
  for i = 1, 4 do
    local hero = world:getCharacter("hero " .. i)
    see(hero:isOnFloor(), hero:isCrushed(), hero:getFloor())
    see(hero:getWall())
    see(hero:getCeiling())
    if random:unit() < 0.01 then world:teleport("hero " .. i, 0, -70) end
    see(hero:getFloorVelocity())
    if random:unit() < 0.05 then hero:dropThrough() end
    if random:unit() < 0.02 then hero:setOptions({ stepHeight = random:whole(0, 5) }) end
    see(hero:move(random:whole(-150, 150), random:unit() < 0.1 and -1500 or 200, 1 / 60))
  end
  local crate, roll = "crate " .. random:whole(1, 6), random:unit()
  local shape =
    random:pick({ box(0, -30, 8, 8), graze.newCircle(-20, -30, 5), box(9, -30, 9, 5, 1) })
  if not world:has(crate) then
    world:add(crate, shape, { layer = random:pick({ "body", "new " .. frame % 5 }) })
  elseif roll < 0.1 then
    world:remove(crate)
  elseif roll < 0.15 then
    world:setShape(crate, shape)
  elseif roll < 0.2 then
    world:setOptions(crate, { parent = random:pick({ false, "plank", 3 }), sensor = roll < 0.16 })
  else
    local x, y = world:getPosition(crate)
    x, y = world:move(crate, x + random:whole(-9, 9), y + 9, respond)
    see(x, y)
  end
  local ball = "ball " .. random:whole(1, 5)
  if not world:has(ball) then
    world:setGravity(0, 900)
    world:add(
      ball,
      shape,
      { body = { impacts = true, mass = 1 + roll }, friction = 1, restitution = roll / 2 }
    )
  elseif random:unit() < 0.03 then
    world:remove(ball)
  elseif random:unit() < 0.05 then
    world:applyImpulse(ball, random:whole(-200, 200), -100)
  end
  for _, impact in ipairs((world:step(frame % 7 == 0 and 1 / 25 or 1 / 60))) do
    see(impact.item, impact.other, impact.x, impact.speed)
  end
  see(world:rayCast(-90, -50, 90, random:whole(0, 60)))
  see(world:queryRect(-20, 0, 60, 50)[3])
  if watcher then watcher:poll(see, see) end
  return table.concat(seen, " ")
end

return busy
