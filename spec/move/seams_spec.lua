local bodies = require "spec.support.bodies"
local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local scenes = require "spec.support.scenes"

local box, segment, triangle = graze.newRectangle, graze.newSegment, graze.newTriangle
local MARGIN, placed, stepper = bodies.MARGIN, bodies.placed, bodies.stepper
local addTiles, goesBy, scene, update = scenes.addTiles, scenes.goesBy, scenes.scene, scenes.update

describe("a thin body", function()
  it(
    "slides along a slope from its very tip",
    function()
      goesBy({ 6, 6 }, scene(segment(16, 16, 16, 8), triangle(0, 0, 16, 16, 0, 16)), -4, 16)
    end
  )

  it("slides along a floor from the joint with a slope", function()
    local world = scene(graze.newPoint(16, 0), box(0, 0, 16, 16), triangle(16, 0, 16, 16, 0, 16))
    goesBy({ -4, 0 }, world, -4, 16)
    world = scene(graze.newPoint(0, 0), box(0, 0, 16, 16), triangle(0, 0, 0, 16, -16, 16))
    local normal = goesBy({ 4, 0 }, world, 4, 16)[1].normal
    check.near({ 0, -1 }, { normal.x, normal.y }, 1e-7)
  end)
end)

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
end)
