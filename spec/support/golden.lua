-- A hash of many results. It shows that platforms agree to the bit, not that they are right.
local graze = require "graze"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"

local hash = 0.0

-- Splits by arithmetic, as C libraries print and round differently.
local function mix(value)
  if type(value) == "table" then
    for _, part in ipairs(value) do
      mix(part)
    end
    for _, key in ipairs({ "x", "y", "nx", "ny", "t", "depth", "part", "otherPart" }) do
      if value[key] then mix(value[key]) end
    end
    return
  end
  local size = type(value) == "number" and math.min(math.abs(value + 0.0), 1e30) or #tostring(value)
  hash = (hash * 3 + (value == size and 1 or 2)) % 16777213
  while size > 0 and size < 1 do
    size = size * 65536
  end
  for _ = 1, 4 do
    hash = (hash * 16807 + math.fmod(size - size % 1, 16777213)) % 16777213
    size = size % 1 * 1048576
  end
end

local function record(...) mix({ ... }) end

local random = newRandom(7)
for i = 1, 3000 do
  local a, b =
    samples.build(samples.any(random, i % 2 == 0)), samples.build(samples.any(random, i % 2 == 0))
  if i % 3 == 0 then a:setAngle(random:real(-100, 100)) end
  record(a:intersects(b), a:distance(b))
  record(a:intersections(b))
  record(a:penetration(b))
  record(a:sweep(b, random:real(-9, 9), random:real(-9, 9)))
  record(a:rayCast(-3, random:real(0, 9), 14, random:real(0, 9)))
  record(a:contacts(b))
  if i % 10 == 0 then
    local group =
      samples.build(samples.random(random, "group", i % 20 == 0)):scaled(random:real(-2, 2), 1)
    record(group:distance(b))
    record(group:sweep(b, random:real(-9, 9), random:real(-9, 9), random:real(-9, 9)))
    record(a:getArea(), i % 100 == 0 and group:getArea(), group:contacts(b))
  end
end

local polygon, terrain = graze.polygon, {}
local function recordShapes(shapes)
  for _, shape in ipairs(shapes) do
    record(shape:getPoints(), (shape:getHoles()))
  end
end
for i = 1, 60 do
  local shape = samples.build(samples.random(random, samples.types[i % 8 + 5], i % 2 == 0))
  terrain = polygon[({ "union", "xor", "difference", "union" })[i % 4 + 1]](terrain, shape, 0.05)
  recordShapes(polygon.offset(shape, 1, { join = "miter", cap = "square" }))
  recordShapes((polygon.clip(graze.newChain(0, 0, 9, 7, -3, 5), shape)))
  recordShapes(polygon.intersection(polygon.offset(shape, 1), polygon.offset(terrain, -0.2, 0.05)))
end
recordShapes(polygon.split(terrain, graze.newLine(0, 1, 9, 8)))
recordShapes(polygon.decompose(polygon.simplify(terrain, 0.3), 8))
recordShapes(polygon.fill(polygon.triangulate(terrain), "nonzero"))
recordShapes({ polygon.hull((polygon.triangulate(terrain))) })

local world = graze.newWorld()
for i = 1, 150 do
  local shape = samples.build(samples.random(random, samples.types[i % 8 + 5], i % 2 == 0))
  shape:translate(random:whole(0, 150), random:whole(0, 150))
  world:add(i, shape, {
    sensor = i % 11 == 0,
    oneWay = i % 13 == 0,
    parent = i % 17 == 0 and i - 1 or nil,
    surfaceVelocity = i % 3 == 0 and { 2, 1 },
  })
end
local hero, collisions = world:newCharacter(9, { stepHeight = 1 }), {}
local nav = world:newNavigator({ bounds = { 0, 0, 160, 160 }, radius = 0.5 })
local snapshot = world:save()
for i = 1, 1500 do
  if i % 100 == 90 then world:save(snapshot) end
  if i % 100 == 0 then
    world:restore(snapshot)
    record(world:checksum():byte(1, -1))
    record(nav:findPath(i % 160, 0, 80, i / 10))
    record(nav:nearest(80, i / 10))
    for _, near in ipairs((world:nearestAll(80, i / 10, 3, 50))) do
      record(near.item, near.distance, near.x)
    end
  end
  local item, dx, dy = i % 40 + 1, random:real(-9, 9), random:real(-9, 9)
  local x, y = world:getPosition(item)
  record(world:move(item, x + dx, y + dy, nil, collisions))
  for _, collision in ipairs(collisions) do
    record(collision.other, collision.ti, collision.normal.x, collision.point.y)
  end
  if i % 20 == 0 then pcall(hero.setOptions, hero, samples.characterOptions(random)) end
  if i % 30 == 0 then world:teleport(item, x - dx, y - dy) end
  record(hero:move(dx, dy + 3, 0.5))
  record(hero:getOptions().maxSlope, hero:getCeiling())
  record(world:rayCast(x, y, x + 9 * dx, y + 9 * dy))
  if i % 10 == 0 then record(world:cast(item, dx, dy, i % 3), world:contacts(item)) end
  if i % 7 == 0 then
    record(world:push(item, x + dy, y - dx, i / 100))
    record(world:getPosition(item % 40 + 1))
  end
  if i % 50 == 0 then
    record(world:visibility(x, y, 40), world:rayBounce(x, y, dx, dy, 300, 9), world:queryPairs())
  end
end
record(nav:getTriangles())

for i = 100, 150 do
  world:setOptions(i, { layer = i % 2 == 0 and "mud" or "road" })
end
world:add("link", graze.newSegment(10, 10, 150, 140), { layer = "link" })
nav = world:newNavigator({
  bounds = { 0, 0, 160, 160 },
  radius = 0.5,
  tolerance = 0.1,
  costs = { mud = 3, road = 0.3 },
  links = { link = 2 },
})
local field = nav:newField()
field:setGoal({ 5, 5, 150, 20 })
for i = 1, 40 do
  record(nav:findPath(4 * i, 0, 80, 4 * i))
  record(field:next(4 * i, 160 - i))
end

world:setGravity(1, 30)
world:add("bin", graze.newChain({ -20, -20, 190, -20, 190, 190, -20, 190 }, true))
for i = 41, 150 do
  pcall(
    world.setOptions,
    world,
    i,
    { body = { mass = i / 50, impacts = true }, friction = i % 2, restitution = i % 3 / 4 }
  )
end
for i = 1, 120 do
  world:applyImpulse(41, i % 9, -3)
  record(world:step(1 / 30), world:getVelocity(41))
end
-- The stored format is the same byte for byte.
local text = world:serialize()
for i = 1, #text do
  record(text:byte(i))
end

return { actual = ("%06x"):format(hash), expected = "95052a" }
