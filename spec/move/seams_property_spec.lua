-- Whole coordinates put a body's corners exactly on joints, which random real numbers never do.
local bodies = require "spec.support.bodies"
local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local scenes = require "spec.support.scenes"

local box, triangle = graze.newRectangle, graze.newTriangle
local placed, stepper = bodies.placed, bodies.stepper
local addTiles, update = scenes.addTiles, scenes.update

local function length(x, y) return math.sqrt(x * x + y * y) end

describe("sliding over seams", function()
  -- Each makes the tile between two points, solid on the side of (dx, dy).
  local TILES = {
    function(x1, y1, x2, y2) return graze.newSegment(x1, y1, x2, y2) end,
    function(x1, y1, x2, y2, dx, dy)
      return graze.newPolygon(x1, y1, x2, y2, x2 + dx, y2 + dy, x1 + dx, y1 + dy)
    end,
    function(x1, y1, x2, y2, dx, dy)
      if x1 ~= x2 and y1 ~= y2 then return graze.newTriangle(x1, y1, x2, y2, x2 + dx, y2 + dy) end
      return graze.newRectangle(
        math.min(x1, x2 + dx),
        math.min(y1, y2 + dy),
        math.abs(x2 + dx - x1),
        math.abs(y2 + dy - y1)
      )
    end,
    function(x1, y1, x2, y2, dx, dy)
      local x, y = (x1 + x2 + dx) / 2, (y1 + y2 + dy) / 2
      return graze.newPolygon(x1, y1, x2, y2, x2 + dx, y2 + dy, x, y, x1 + dx, y1 + dy)
    end,
  }

  for _, offset in ipairs({ 0, 1e7 }) do
    it("never snags on a floor, wall, ceiling or ramp at " .. offset, function()
      local random = newRandom(1)
      for run = 1, check.cases(150, 6000) do
        local size = random:pick({ 16, 1, 0.1, 32.3, 1000 })
        local ux, uy = check.unpack(random:pick({
          { 1, 0 },
          { -1, 0 },
          { 0, 1 },
          { 0, -1 },
          { 1, 1 },
          { 1, -0.5 },
          { -1, 0.3 },
        }))
        local side, unit = random:pick({ 1, -1 }), length(ux, uy)
        local dx, dy, world, tile =
          -uy * side * size, ux * side * size, graze.newWorld(), random:pick(TILES)
        for i = 1, 60 do
          local k = i * 37 % 60 - 8
          world:add(
            i,
            tile(
              offset + ux * size * k,
              offset + uy * size * k,
              offset + ux * size * (k + 1),
              offset + uy * size * (k + 1),
              dx,
              dy
            )
          )
        end
        local x, y, width, height =
          offset - 4 * dx,
          offset - 4 * dy,
          size * random:pick({ 1, random:real(0.2, 2) }),
          size * random:real(0.2, 2)
        world:add(
          "body",
          random:pick({
            graze.newRectangle(x, y, width, height),
            graze.newRectangle(x, y, width, width),
            graze.newCircle(x, y, width),
            graze.newCapsule(x, y, x, y + height, width / 2),
            graze.newRectangle(x, y, width, height, 1),
            graze.newPoint(x, y),
            graze.newEllipse(x, y, width, height),
            graze.newPolygon(
              x,
              y,
              x + width,
              y,
              x + width,
              y + height,
              x + width / 2,
              y + height / 2,
              x,
              y + height
            ),
          })
        )
        x, y = world:move("body", x + 9 * dx, y + 9 * dy)
        local speed, press =
          size * random:pick({ 0.25, 1, random:real(0.01, 1) }),
          random:pick({ 0, 0.25, 1, random:unit() })
        for _ = 1, 40 do
          local toX, toY =
            world:move("body", x + ux * speed + dx * press, y + uy * speed + dy * press)
          check.that(
            length(toX - x - ux * speed, toY - y - uy * speed) < 1e-10 * (offset + 99 * size * unit),
            "full speed",
            run,
            world:getShape("body"),
            world:getShape(1),
            toX - x,
            toY - y,
            ux * speed,
            uy * speed
          )
          x, y = toX, toY
        end
      end
    end)
  end
end)

describe("among tiles,", function()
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
