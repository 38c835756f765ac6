-- Whole coordinates put a body's corners exactly on joints, which random real numbers never do.
local bodies = require "spec.support.bodies"
local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"

local box, triangle = graze.newRectangle, graze.newTriangle
local placed, stepper, MARGIN = bodies.placed, bodies.stepper, bodies.MARGIN

local function addTiles(world, size, x, y, width, height, options)
  local tiles, across, down = {}, math.min(size, width), math.min(size, height)
  for left = x, x + width - 1, across do
    for top = y, y + height - 1, down do
      tiles[#tiles + 1] = world:add({}, placed(box(left, top, across, down), 0, 0), options)
    end
  end
  return tiles
end

local function update(world, tiles, ...)
  for _, tile in ipairs(tiles) do
    world:update(tile, ...)
  end
end

describe("among tiles,", function()
  it("a joint that strikes a body's corner pushes it straight out, as the face would", function()
    local outlines = {
      { 0, 0, 6, -8, 0, -16, -6, -8 },
      { 0, 0, 4, -9, 0, -9 },
      { 0, 0, 9, -5, 5, -9 },
      { 0, 0, 12, 0, 12, -16, 0, -16 },
      { 0, 0, 6, -10, 0, -6, -6, -10 },
      { 0, 0, -9, -2, -5, -5, -2, -9 },
      { 0, 0, 4, -5, 8, 0, 8, -16, 0, -16 },
    }
    local random = newRandom(7)
    for run = 1, check.cases(1000, 20000) do
      local world, outline, gap = graze.newWorld(), random:pick(outlines), random:whole(0, 1)
      local dx, dy = random:pick({ -2, -1, -0.3, 0, 0.3, 1, 2 }), -random:pick({ 1.1, 2, 3 })
      local turn, oneWay = random:pick({ 0, 0, 0.004, -0.05 }), random:unit() < 0.3
      world:add("body", placed(graze.newPolygon(outline), 0, -gap))
      local step = stepper(world, "body", false)
      local halves = placed(graze.newGroup({ box(-32, 0, 32, 4), box(0, 0, 32, 4) }), 0, 0)
      local lift = random:unit() < 0.3 and { world:add("lift", halves, { oneWay = oneWay }) }
        or addTiles(world, 8, -32, 0, 64, 4, { oneWay = oneWay })
      step(0, 0, 1)
      update(world, lift, dx, dy, turn)
      step(0, 0, 1)
      local nx, ny, depth = math.sin(turn), -math.cos(turn), 0
      for i = 1, #outline, 2 do
        depth = math.max(depth, (dx - outline[i]) * nx + (dy + gap - outline[i + 1]) * ny)
      end
      local x, y = world:getPosition("body")
      check.that(
        math.abs(x - depth * nx) + math.abs(y + gap - depth * ny) < MARGIN,
        "the face's normal",
        run,
        outline,
        { dx, dy, turn, gap, oneWay },
        { x, y }
      )
    end
  end)

  it("a one-way lift catches a point that a joint passes under", function()
    local world = graze.newWorld()
    local lift = addTiles(world, 8, -32, 0, 64, 4, { oneWay = true })
    world:add("body", placed(triangle(0, 0, 4, -16, -4, -16), 1.5, 0))
    world:move("body", 1.5, 0)
    update(world, lift, 3.7, -2)
    check.near({ 1.5, -2 }, { check.unpack({ world:move("body", 1.5, 0) }, 1, 2) }, MARGIN)
  end)

  it("a one-way joint holds a point that comes down on it at a slant", function()
    for _, x in ipairs({ 0, 24 }) do
      local world, body = graze.newWorld(), placed(triangle(0, 0, 4, -16, 0, -16), x, -4)
      addTiles(world, 8, -32, 0, 64, 4, { oneWay = true })
      body:translate(2, 0)
      check.near({ x, 0, 0, -1, 0.5 }, { check.unpack({ world:sweep(body, -4, 8) }, 2, 6) }, MARGIN)
      world:add("body", body)
      check.near({ x - 2, 0 }, { check.unpack({ world:move("body", x - 2, 4) }, 1, 2) }, MARGIN)
    end
  end)

  it("a slanted ceiling that comes down is no corner to dodge", function()
    local world, turn = graze.newWorld(), 0.3
    local nx, ny = -math.sin(turn), math.cos(turn)
    local ceiling = addTiles(world, 8, -32, -4, 64, 4)
    update(world, ceiling, 0, 0, turn)
    world:add("body", placed(box(0, 0, 8, 16), -8, 0))
    local step = stepper(world, "body", true, { cornerCorrection = 4 })
    step(0, 0, 1)
    update(world, ceiling, 0, 0.5, turn)
    step(0, 0, 1)
    check.near({ -8 + 0.5 * ny * nx, 0.5 * ny * ny }, { world:getPosition("body") }, MARGIN)
  end)

  local SHAPES = {
    box(-4, -8, 8, 16),
    box(-6, -8, 12, 16),
    graze.newCircle(0, 0, 8),
    graze.newCapsule(0, -4, 0, 4, 4),
    graze.newPolygon(0, -8, 4, 0, 0, 8, -4, 0),
    triangle(0, 8, 4, -8, 0, -8),
    triangle(-8, 8, 8, 8, 0, -8),
    graze.newPolygon(-4, 8, 0, 4, 4, 8, 4, -8, -4, -8),
    graze.newGroup({ box(-4, -8, 8, 8), triangle(-4, 0, 4, 0, 0, 8) }),
  }

  -- Gives the positions of a body beside a wandering lift, until it is crushed.
  local function play(seed, size, turns)
    local random, world, path = newRandom(seed), graze.newWorld(), {}
    local function speed(most)
      return turns and random:real(-most, most) or random:pick({ -4, -2, -1, 0, 1, 2, 4 })
    end
    random:unit()
    addTiles(world, size, -96, 96, 192, 8)
    addTiles(world, size, -104, -96, 8, 200)
    addTiles(world, size, 96, -96, 8, 200)
    local oneWay = random:unit() < 0.4
    local height = math.min(random:pick({ 4, 8, 16 }), oneWay and 8 or 16)
    local lift = addTiles(world, size, -32, 0, 64, height, { oneWay = oneWay })
    local shape, x = random:pick(SHAPES):clone(), 4 * random:whole(-10, 10)
    world:add("body", placed(shape, x, random:pick({ -8, -8, -16, height + 8, height + 16 })))
    local options = random:unit() < 0.5
        and { stepHeight = random:pick({ 0, 4 }), cornerCorrection = random:pick({ 0, 2 }) }
      or nil
    local step, liftX, liftY, dx, dy, vx, vy =
      stepper(world, "body", options, options), 0, 0, 0, 0, 0, 0
    step(0, 0, 1)
    for frame = 1, 40 do
      if random:unit() < 0.3 then
        dx, dy = speed(6), speed(4)
      end
      if random:unit() < 0.3 then
        vx, vy = random:pick({ -4, -2, 0, 0, 2, 4 }), random:pick({ -4, -2, 0, 0, 2, 4, 4 })
      end
      liftX, liftY = liftX + dx, liftY + dy
      update(world, lift, liftX, liftY, turns and frame / 100)
      if select(2, step(vx, vy, 1)) then return path end
      path[2 * frame - 1], path[2 * frame] = world:getPosition("body")
    end
    return path
  end

  it("a body goes where it would among whole shapes", function()
    for _, seed in
      check.seeds(100, 20000, 133, 233, 2669, 2786, 3510, 11354, 14041, 14144, 25637, 35345)
    do
      check.near(play(seed, 999), play(seed, 8), 1e-4)
    end
  end)

  it("a character dodges a turning lift as it would a whole one", function()
    for _, seed in ipairs({ 327, 1865, 3035, 12629, 14835 }) do
      check.near(play(seed, 999, true), play(seed, 8, true), 1e-4)
    end
  end)
end)
