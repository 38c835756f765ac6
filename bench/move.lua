-- 500 bodies running and jumping in a tile map, measured in empty C calls.
local empty = require "empty"
local graze = require "graze"
local newRandom = require "spec.support.random"
local race = require "bench.race"

local BODIES, FRAMES, DT = 500, 100, 1 / 60

local function newLevel(newShape)
  local world, random, solid, bodies = graze.newWorld(), newRandom(1), {}, {}
  local function fill(x, y)
    if solid[x + 200 * y] then return end
    solid[x + 200 * y] = world:add(
      {},
      graze.newRectangle(16 * x, 16 * y, 16, 16),
      { layer = "tile" }
    )
  end
  for i = 0, 199 do
    fill(i, 0)
    fill(i, 49)
    fill(i % 2 * 199, math.floor(i / 4))
  end
  while world:count() < 1900 do
    local x, y = random:whole(1, 190), random:whole(2, 47)
    for i = 0, random:whole(2, 8) do
      fill(x + i, y)
    end
  end
  while #bodies < BODIES do
    local shape = newShape(random:real(20, 3160), random:real(20, 760))
    if select(2, world:queryShape(shape, "tile")) == 0 then
      local x, y = shape:getPosition()
      bodies[#bodies + 1] =
        world:add({ x = x, y = y, vx = random:real(-150, 150), vy = 0, wait = 0 }, shape)
    end
  end
  return world, bodies
end

local function steer(body, onFloor, onWall)
  if onWall then body.vx = -body.vx end
  if onFloor then
    body.wait = (body.wait + 1) % 30
    body.vy = body.wait == 0 and -350 or 0
  end
  body.vy = body.vy + 900 * DT
end

-- The game's own work is not the mover's, so a first run records each goal and the race replays them.
local function moving(newShape)
  local world, bodies = newLevel(newShape)
  local out, goals = {}, {}
  for frame = 1, 60 + 9 * FRAMES do
    for _, body in ipairs(bodies) do
      local x, y = body.x + body.vx * DT, body.y + body.vy * DT
      if frame > 60 then
        goals[#goals + 1], goals[#goals + 2] = x, y
      end
      if frame == 61 then
        body.startX, body.startY = body.x, body.y
      end
      body.x, body.y = world:move(body, x, y, "tile", out)
      if body.y > y then body.vy = 0 end
      steer(body, body.y < y, body.x ~= x)
    end
  end
  for _, body in ipairs(bodies) do
    world:update(body, body.startX, body.startY)
  end
  local used = 0
  return function()
    for _ = 1, FRAMES do
      for i = 1, BODIES do
        world:move(bodies[i], goals[used + 2 * i - 1], goals[used + 2 * i], "tile", out)
      end
      used = used + 2 * BODIES
    end
  end
end

local function stepping(newShape)
  local world, bodies = newLevel(newShape)
  for _, body in ipairs(bodies) do
    body.hero = world:newCharacter(body, { filter = "tile" })
  end
  return function()
    for _ = 1, FRAMES do
      for i = 1, BODIES do
        local body = bodies[i]
        local _, _, vx, vy = body.hero:move(body.vx, body.vy, DT)
        body.vy = vy
        steer(body, vy == 0, vx == 0)
      end
    end
  end
end

local function calls()
  for _ = 1, FRAMES * BODIES * 30 do
    empty:call()
  end
end

local function box(x, y) return graze.newRectangle(x, y, 12, 20) end
local function circle(x, y) return graze.newCircle(x, y, 8) end
local function capsule(x, y) return graze.newCapsule(x, y, x, y + 8, 6) end

local MOVES = FRAMES * BODIES
race("a box's move", MOVES, nil, { "graze", moving(box) }, { "30 empty calls", calls, 1 })
race("a circle's move", MOVES, nil, { "graze", moving(circle) }, { "a box's", moving(box), 0.5 })
race("a capsule's move", MOVES, nil, { "graze", moving(capsule) }, { "a box's", moving(box), 0.5 })
race("a character's step", MOVES, nil, { "graze", stepping(box) }, { "a move", moving(box), 0.25 })
