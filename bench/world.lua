-- The world against love.physics, inside LÖVE.
local graze = require "graze"
local race = require "bench.race"
local random = require("spec.support.random")(1)
local physics = love.physics

local function newWalls(count)
  local walls, side = {}, 40 * math.sqrt(count)
  for i = 1, count do
    local x, y, angle, length =
      random:real(0, side), random:real(0, side), random:real(0, 2 * math.pi), random:real(10, 60)
    walls[i] = { x, y, x + length * math.cos(angle), y + length * math.sin(angle) }
  end
  return walls, side
end

local function grazeWorld(walls)
  local world = graze.newWorld()
  for _, wall in ipairs(walls) do
    world:add(wall, graze.newSegment(unpack(wall)))
  end
  world:rayCast(0, 0, 1, 1)
  return world
end

local function physicsWorld(walls)
  local world = physics.newWorld()
  local ground = physics.newBody(world)
  for _, wall in ipairs(walls) do
    physics.newFixture(ground, physics.newEdgeShape(unpack(wall)))
  end
  return world
end

local closest
local function keepClosest(_, _, _, _, _, t)
  closest = t
  return t
end

local function physicsRay(world, x1, y1, x2, y2)
  closest = 1
  world:rayCast(x1, y1, x2, y2, keepClosest)
  return closest
end

local function rays()
  local walls, side = newWalls(10000)
  local ours, theirs, list = grazeWorld(walls), physicsWorld(walls), {}
  for i = 1, 20000 do
    local x, y, angle = random:real(0, side), random:real(0, side), random:real(0, 2 * math.pi)
    list[i] = { x, y, x + 500 * math.cos(angle), y + 500 * math.sin(angle) }
  end
  race("a ray among 10,000 walls", #list, 0.001, {
    "graze",
    function()
      local sum = 0
      for _, ray in ipairs(list) do
        local _, _, _, _, _, t = ours:rayCast(ray[1], ray[2], ray[3], ray[4])
        sum = sum + (t or 1)
      end
      return sum
    end,
  }, {
    "love.physics",
    function()
      local sum = 0
      for _, ray in ipairs(list) do
        sum = sum + physicsRay(theirs, ray[1], ray[2], ray[3], ray[4])
      end
      return sum
    end,
    15,
  })
end

local FRAMES = 10

-- The same circles for each contender.
local function newSwarm(count, seed)
  local swarm, own = {}, require("spec.support.random")(seed)
  for i = 1, count do
    swarm[i] =
      { x = own:real(0, 2000), y = own:real(0, 2000), dx = own:real(-2, 2), dy = own:real(-2, 2) }
  end
  return swarm
end

local function step(ball)
  ball.x, ball.y = (ball.x + ball.dx) % 2000, (ball.y + ball.dy) % 2000
  return ball.x, ball.y
end

local function grazeFrames(swarm, targets)
  local world, out = graze.newWorld(), {}
  for _, ball in ipairs(swarm) do
    world:add(ball, graze.newCircle(ball.x, ball.y, 4), { layer = "bullet" })
  end
  for _, target in ipairs(targets or {}) do
    world:add(target, graze.newCircle(target.x, target.y, 16), { layer = "target" })
  end
  return function()
    local total = 0
    for _ = 1, FRAMES do
      for _, ball in ipairs(swarm) do
        world:update(ball, step(ball))
      end
      total = total + select(2, world:queryPairs("bullet", targets and "target", out))
    end
    return total
  end
end

local function circles()
  local world, swarm = physics.newWorld(0, 0, false), newSwarm(5000, 2)
  for _, ball in ipairs(swarm) do
    ball.body = physics.newBody(world, ball.x, ball.y, "dynamic")
    physics.newFixture(ball.body, physics.newCircleShape(4)):setSensor(true)
  end
  -- Box2D finds a new pair a step late, so the counts differ a little.
  race("5,000 moving circles, a frame", FRAMES, 0.2, { "graze", grazeFrames(newSwarm(5000, 2)) }, {
    "love.physics",
    function()
      local total = 0
      for _ = 1, FRAMES do
        for _, ball in ipairs(swarm) do
          ball.body:setPosition(step(ball))
        end
        world:update(1 / 60)
        for _, contact in ipairs(world:getContacts()) do
          total = total + (contact:isTouching() and 1 or 0)
        end
      end
      return total
    end,
    10,
  })
end

local function bullets()
  local swarm, targets = newSwarm(5000, 3), newSwarm(50, 4)
  race(
    "5,000 bullets and 50 targets, a frame",
    FRAMES,
    0,
    { "graze", grazeFrames(newSwarm(5000, 3), targets) },
    {
      "double loop",
      function()
        local total = 0
        for _ = 1, FRAMES do
          for _, ball in ipairs(swarm) do
            local x, y = step(ball)
            for i = 1, #targets do
              local dx, dy = targets[i].x - x, targets[i].y - y
              if dx * dx + dy * dy <= 400 then total = total + 1 end
            end
          end
        end
        return total
      end,
      1,
    }
  )
end

local function light()
  local ours, theirs, out, aims = graze.newWorld(), physics.newWorld(), {}, {}
  local ground = physics.newBody(theirs)
  for i = 1, 200 do
    local x, y, width, height =
      random:real(0, 1000), random:real(0, 1000), random:real(10, 40), random:real(10, 40)
    ours:add(i, graze.newRectangle(x, y, width, height))
    physics.newFixture(
      ground,
      physics.newRectangleShape(x + width / 2, y + height / 2, width, height)
    )
    for ray = 0, 11 do
      aims[#aims + 1] = math.atan2(
        y + ray % 2 * height - 500,
        x + math.floor(ray / 2) % 2 * width - 500
      ) + (math.floor(ray / 4) - 1) * 1e-4
    end
  end
  -- One side gives an outline and the other rays, so their answers are not compared.
  race("a light among 200 boxes", 10, nil, {
    "graze",
    function()
      for _ = 1, 10 do
        ours:visibility(500, 500, 800, nil, out)
      end
    end,
  }, {
    "2,400 love.physics rays",
    function()
      for _ = 1, 10 do
        for _, aim in ipairs(aims) do
          physicsRay(theirs, 500, 500, 500 + 800 * math.cos(aim), 500 + 800 * math.sin(aim))
        end
      end
    end,
    20,
  })
end

local function building()
  local walls = newWalls(100000)
  race(
    "building 100,000 walls, each",
    #walls,
    0.001,
    { "graze", function() return (select(6, grazeWorld(walls):rayCast(0, 0, 999, 999))) end },
    { "love.physics", function() return physicsRay(physicsWorld(walls), 0, 0, 999, 999) end, 1 }
  )

  -- A world takes all its memory from Lua's allocator.
  local meter = require "meter"
  collectgarbage()
  collectgarbage()
  local before, world = meter.bytes(), grazeWorld(walls)
  collectgarbage()
  print(
    ("memory for each of %d walls: %.0f bytes (at most 200)"):format(
      world:count(),
      (meter.bytes() - before) / #walls
    )
  )
end

for _, benchmark in ipairs({ rays, circles, bullets, light, building }) do
  benchmark()
end
