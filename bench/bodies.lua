-- W12 and W13, in LÖVE beside love.physics: a horde, and a pile. Each is played once by each engine
-- in turn, several times over. Overlap is the mean and the worst, as a part of the smaller size.
local graze = require "graze"
local newRandom = require "spec.support.random"

local DT, ROUNDS = 1 / 60, 2
local circle, box = graze.newCircle, graze.newRectangle

-- An engine takes walls as boxes, and bodies by their centres.
local function newGraze(gravity, friction)
  local world, out, count = graze.newWorld(), {}, 0
  world:setGravity(0, gravity)
  return {
    wall = function(x, y, w, h) world:add({}, box(x, y, w, h), { friction = friction }) end,
    body = function(x, y, square)
      local shape = square and box(x - 8, y - 8, 16, 16) or circle(x, y, 8)
      count = count + 1
      return world:add(count, shape, { body = true, friction = friction })
    end,
    position = function(body, square)
      local x, y = world:getPosition(body)
      return square and x + 8 or x, square and y + 8 or y
    end,
    velocity = function(body) return world:getVelocity(body) end,
    send = function(body, vx, vy) world:setVelocity(body, vx, vy) end,
    step = function() world:step(DT, out) end,
  }
end

local function newPhysics(gravity, friction)
  local physics = love.physics
  physics.setMeter(32)
  local world = physics.newWorld(0, gravity, false)
  local ground = physics.newBody(world)
  return {
    wall = function(x, y, w, h)
      local shape = physics.newRectangleShape(x + w / 2, y + h / 2, w, h)
      physics.newFixture(ground, shape):setFriction(friction or 0)
    end,
    body = function(x, y, square)
      local body = physics.newBody(world, x, y, "dynamic")
      local shape = square and physics.newRectangleShape(16, 16) or physics.newCircleShape(8)
      physics.newFixture(body, shape):setFriction(friction or 0)
      body:setFixedRotation(true)
      body:setMass(1)
      return body
    end,
    position = function(body) return body:getPosition() end,
    velocity = function(body) return body:getLinearVelocity() end,
    send = function(body, vx, vy) body:setLinearVelocity(vx, vy) end,
    step = function() world:update(DT) end,
  }
end

local function overlapOf(engine, bodies, squares, walls)
  local world, sum, worst, count, inWalls = graze.newWorld(), 0, 0, 0, 0
  for i, body in ipairs(bodies) do
    local x, y = engine.position(body, squares[i])
    world:add(i, squares[i] and box(x - 8, y - 8, 16, 16) or circle(x, y, 8))
  end
  local pairs, n = world:queryPairs()
  for i = 1, 2 * n, 2 do
    local depth = world:getShape(pairs[i]):penetration(world:getShape(pairs[i + 1])) or 0
    if depth > 0 then
      sum, worst, count = sum + depth, math.max(worst, depth), count + 1
    end
  end
  for _, wall in ipairs(walls) do
    inWalls = inWalls
      + select(2, world:queryShape(box(wall[1], wall[2], wall[3], wall[4]), { touching = false }))
  end
  return ("overlap %.2f / %.1f%%, %d in walls"):format(
    100 * sum / count / 16,
    100 * worst / 16,
    inWalls
  )
end

local function addWalls(engine, walls)
  for _, wall in ipairs(walls) do
    engine.wall(wall[1], wall[2], wall[3], wall[4])
  end
end

-- Each gives the milliseconds of a frame, and of its step alone, and a remark. With `copies`, there
-- are that many hordes side by side.
local function horde(newEngine, copies)
  local engine, random, walls, bodies = newEngine(0), newRandom(1), {}, {}
  for copy = 0, (copies or 1) - 1 do
    local left = 2500 * copy
    for _, wall in ipairs({
      { -1032, -1032, 2064, 32 },
      { -1032, 1000, 2064, 32 },
      { -1032, -1000, 32, 2000 },
      { 1000, -1000, 32, 2000 },
    }) do
      walls[#walls + 1] = { left + wall[1], wall[2], wall[3], wall[4] }
    end
    for i = 0, 35 do
      walls[#walls + 1] = { left + i % 6 * 200 - 516, math.floor(i / 6) * 200 - 516, 32, 32 }
    end
    local cell = 0
    while #bodies < 5000 * (copy + 1) do
      local x, y = cell % 74 * 20 - 730, math.floor(cell / 74) * 20 - 730
      local byPillar = math.max(math.abs(x), math.abs(y)) < 530
        and math.abs(x % 200 - 100) < 26
        and math.abs(y % 200 - 100) < 26
      if not byPillar then
        bodies[#bodies + 1] = engine.body(left + x + random:real(-1, 1), y + random:real(-1, 1))
      end
      cell = cell + 1
    end
  end
  addWalls(engine, walls)
  local whole, steps, position, send = 0, 0, engine.position, engine.send
  for frame = 1, 900 do
    local start, playerX, playerY =
      os.clock(), 200 * math.cos(frame * DT / 4), 200 * math.sin(frame * DT / 4)
    for i = 1, #bodies do
      local x, y = position(bodies[i])
      local dx, dy = playerX + 2500 * math.floor((i - 1) / 5000) - x, playerY - y
      local scale = 60 / math.sqrt(dx * dx + dy * dy)
      send(bodies[i], dx * scale, dy * scale)
    end
    local sent = os.clock()
    engine.step()
    if frame > 600 then
      whole, steps = whole + os.clock() - start, steps + os.clock() - sent
    end
  end
  return whole / 0.3, steps / 0.3, overlapOf(engine, bodies, {}, walls)
end

local function pile(newEngine)
  local engine, random, walls, bodies, squares = newEngine(900, 0.5), newRandom(1), {}, {}, {}
  for i = 0, 41 do
    walls[#walls + 1] = { 16 * i - 16, 0, 16, 16 }
  end
  for i = 0, 119 do
    walls[#walls + 1] = { i % 2 * 656 - 16, -16 - 16 * math.floor(i / 2), 16, 16 }
  end
  addWalls(engine, walls)
  for i = 1, 1000 do
    local row = math.floor((i - 1) / 25)
    squares[i] = i % 2 == 0
    bodies[i] = engine.body(
      13 + (i - 1) % 25 * 25 + row % 2 * 12 + random:real(-1, 1),
      -12 - 20 * row,
      squares[i]
    )
  end
  local steps, resting, movedAt = 0, 0, 0
  for frame = 1, 480 do
    local start = os.clock()
    engine.step()
    if frame > 60 and frame <= 180 then steps = steps + os.clock() - start end
    if frame > 420 then resting = resting + os.clock() - start end
    for _, body in ipairs(bodies) do
      local vx, vy = engine.velocity(body)
      if vx * vx + vy * vy > 1 then movedAt = frame end
    end
  end
  local remark = ("%s, %s, and then %.3f ms"):format(
    overlapOf(engine, bodies, squares, walls),
    movedAt == 480 and "never still" or ("still at %.1f s"):format(movedAt * DT),
    resting / 0.06
  )
  return steps / 0.12, steps / 0.12, remark
end

local function race(title, scene, target)
  local engines, best, bestStep, remarks = { newGraze, love and newPhysics }, {}, {}, {}
  for _ = 1, ROUNDS do
    for i, newEngine in ipairs(engines) do
      local whole, step, remark = scene(newEngine)
      best[i], bestStep[i], remarks[i] =
        math.min(best[i] or whole, whole), math.min(bestStep[i] or step, step), remark
    end
  end
  print(("%s: graze %.2f ms (the step %.2f), %s"):format(title, best[1], bestStep[1], remarks[1]))
  if best[2] then
    print(
      ("  love.physics %.2f ms, %.1fx (target %dx), %s"):format(
        best[2],
        best[2] / best[1],
        target,
        remarks[2]
      )
    )
  end
  return bestStep[1]
end

race("W13, a pile of 1,000", pile, 3)
local one = race("W12, a horde of 5,000", horde, 8)
local _, ten = horde(newGraze, 10)
print(("ten such hordes: a step takes %.1f times as long (at most 13)"):format(ten / one))
