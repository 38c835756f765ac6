-- 500 bodies running and jumping in a tile map. BUMP=path/to/bump.lua races that library too.
local graze = require "graze"
local newRandom = require "spec.support.random"
local race = require "bench.race"
local release = require "bench.release"

local BODIES, FRAMES, DT = 500, 100, 1 / 60

local function newLevel(newShape, library)
  library = library or graze
  local world, random, solid, bodies = library.newWorld(), newRandom(1), {}, {}
  local function fill(x, y)
    if solid[x + 200 * y] then return end
    solid[x + 200 * y] = world:add(
      { isTile = true },
      library.newRectangle(16 * x, 16 * y, 16, 16),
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
    local shape = newShape(library, random:real(20, 3160), random:real(20, 760))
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
local function record(newShape, library)
  local world, bodies = newLevel(newShape, library)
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
  return world, bodies, goals
end

-- Answers with the sum of the heights reached. Each replay has a function of its own to compile.
local REPLAY = [[
  local FRAMES, world, bodies, goals, filter, out = ...
  local used = 0
  return function()
    local sum = 0
    for _ = 1, FRAMES do
      for i = 1, #bodies do
        local _, y = world:move(bodies[i], goals[used + 2 * i - 1], goals[used + 2 * i], filter, out)
        sum = sum + y
      end
      used = used + 2 * #bodies
    end
    return sum
  end]]

local function tilesOnly(_, other) return other.isTile and "slide" end

local function moving(newShape, filter, library)
  local world, bodies, goals = record(newShape, library)
  return load(REPLAY)(FRAMES, world, bodies, goals, filter or "tile", not filter and {} or nil)
end

local function bumping(bump, newShape)
  local ours, bodies, goals = record(newShape)
  local world = bump.newWorld(32)
  for _, item in ipairs((ours:getItems())) do
    local left, top, right, bottom = ours:getShape(item):getBounds()
    world:add(item, left, top, right - left, bottom - top)
  end
  return load(REPLAY)(FRAMES, world, bodies, goals, tilesOnly)
end

local STEPS = [[
  local FRAMES, DT, bodies, steer = ...
  return function()
    for _ = 1, FRAMES do
      for i = 1, #bodies do
        local body = bodies[i]
        local _, _, vx, vy = body.hero:move(body.vx, body.vy, DT)
        body.vy = vy
        steer(body, vy == 0, vx == 0)
      end
    end
    return bodies[1].vy ^ 2
  end]]

local function stepping(newShape, library)
  local world, bodies = newLevel(newShape, library)
  for _, body in ipairs(bodies) do
    body.hero = world:newCharacter(body, { filter = "tile" })
  end
  return load(STEPS)(FRAMES, DT, bodies, steer)
end

local function box(library, x, y) return library.newRectangle(x, y, 12, 20) end
local function circle(library, x, y) return library.newCircle(x, y, 8) end
local function capsule(library, x, y) return library.newCapsule(x, y, x, y + 8, 6) end

local MOVES = FRAMES * BODIES
if release then
  race(
    "a box's move",
    MOVES,
    0,
    { "graze", moving(box) },
    { "BASE", moving(box, nil, release), 1.2 }
  )
  race(
    "a character's step",
    MOVES,
    0,
    { "graze", stepping(box) },
    { "BASE", stepping(box, release), 1.25 }
  )
end
local onWeb = love and love._os == "Web"
local path = os.getenv("BUMP") or ""
for _, style in ipairs({
  { "a layer and out", nil, onWeb and 7 or 11 },
  { "a function and no out", tilesOnly, not onWeb and 10 or nil },
}) do
  local contenders = { { "graze", moving(box, style[2]) } }
  if path ~= "" then contenders[2] = { "bump.lua", bumping(dofile(path), box), style[3] } end
  race("a box's move, " .. style[1], MOVES, 0.01, contenders[1], contenders[2])
end
local dropIn = { "graze", bumping(require "graze.bump", box) }
local original = path ~= "" and { "bump.lua", bumping(dofile(path), box), 3 } or nil
race("a box's move, through graze.bump", MOVES, 0.01, dropIn, original)
race("a circle's move", MOVES, nil, { "graze", moving(circle) }, { "a box's", moving(box), 0.5 })
race("a capsule's move", MOVES, nil, { "graze", moving(capsule) }, { "a box's", moving(box), 0.5 })
race("a character's step", MOVES, nil, { "graze", stepping(box) }, { "a move", moving(box), 0.25 })
