-- The slowest call in scenes where many things touch, counted in plain moves.
local graze = require "graze"
local newRandom = require "spec.support.random"

local box, circle, DT, ROUNDS, TARGET = graze.newRectangle, graze.newCircle, 1 / 60, 3, 15000

local function timeOfPlainMove()
  local world, out, start = graze.newWorld(), {}, os.clock()
  world:add("floor", box(-1e6, 0, 2e6, 16))
  world:add("box", box(0, -16, 16, 16))
  for x = 1, 50000 do
    world:move("box", x, -15, "default", out)
  end
  return (os.clock() - start) / 50000
end

-- Each scene makes its calls through `timed`. A call's time is its least in several runs.
local function measure(title, scene)
  local times, plain = {}, math.huge
  for _ = 1, ROUNDS do
    local calls = 0
    plain = math.min(plain, timeOfPlainMove())
    scene(graze.newWorld(), newRandom(1), function(call, ...)
      local start = os.clock()
      local _, _, _, vy = call(...)
      calls = calls + 1
      times[calls] = math.min(times[calls] or math.huge, os.clock() - start)
      return vy
    end)
  end
  table.sort(times)
  local moves = times[#times] / plain
  print(
    ("%-44s worst %.2f ms, %.0f plain moves (%s %d)"):format(
      title .. ", " .. (jit and "LuaJIT" or _VERSION),
      times[#times] * 1e3,
      moves,
      moves <= TARGET and "meets" or "MISSES",
      TARGET
    )
  )
end

measure("50 round characters at a door", function(world, random, timed)
  world:add("floor", box(-5000, 0, 10000, 32))
  world:add("lintel", box(0, -1000, 16, 980))
  local heroes, vy = {}, {}
  for i = 1, 50 do
    world:add(
      i,
      circle(-22 - (i - 1) % 16 * 19 + random:unit(), -9 - math.floor((i - 1) / 16) * 19, 8)
    )
    heroes[i], vy[i] = world:newCharacter(i, { stepHeight = 4, cornerCorrection = 3 }), 0
  end
  for _ = 1, 200 do
    for i, hero in ipairs(heroes) do
      vy[i] = timed(
        hero.move,
        hero,
        120,
        hero:isOnFloor() and random:unit() < 0.02 and -300 or vy[i] + 15,
        DT
      )
    end
  end
end)

measure("200 characters born on one spot", function(world, random, timed)
  world:add("floor", box(-5000, 0, 10000, 32))
  for i = 1, 200 do
    world:newCharacter(world:add(i, circle(30 * random:unit(), -9 - 10 * random:unit(), 8)))
  end
  for i = 1, 200 do
    local hero = world:getCharacter(i)
    timed(hero.move, hero, 30, 15, DT)
  end
end)

measure("a blade and 100 balls", function(world, random, timed)
  for i = 0, 99 do
    world:add(
      i,
      circle(
        28 + i % 10 * 20 + 3 * random:unit(),
        8 + math.floor(i / 10) * 20 + 3 * random:unit(),
        8
      ),
      { layer = "ball" }
    )
  end
  world:add("blade", box(-20, -10, 16, 220))
  for x = -18, 220, 2 do
    timed(world.push, world, "blade", x, -10, 0, "ball")
  end
end)

measure("a group of 50 put inside tiles", function(world, _, timed)
  local parts = {}
  for i = 0, 399 do
    world:add(i, box(i % 20 * 16, math.floor(i / 20) * 16, 16, 16))
  end
  for i = 0, 49 do
    local x, y = i % 8 * 6, math.floor(i / 8) * 6
    parts[i + 1] = i % 2 == 0 and box(x, y, 7, 7) or circle(x + 3, y + 3, 4)
  end
  world:update(world:add("ship", graze.newGroup(parts)), 140.7, 138.3)
  timed(world.move, world, "ship", 141, 139)
end)
