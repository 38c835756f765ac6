-- Bodies against closed forms and plain geometry, for every kind of shape, step and unit.
local bodies = require "spec.support.bodies"
local check = require "spec.support.check"
local dynamics = require "spec.support.dynamics"
local graze = require "graze"
local newRandom = require "spec.support.random"
local scenes = require "spec.support.scenes"

local box, play, placed = graze.newRectangle, dynamics.play, bodies.placed

local SHAPES = { check.unpack(bodies.BODIES) }
table.insert(SHAPES, function() return graze.newSegment(-6, -2, 6, 2) end)
table.insert(SHAPES, function() return graze.newChain(-6, 4, 0, -4, 6, 4) end)
table.insert(SHAPES, function() return graze.newPoint(0, 0) end)

local function sized(newShape, unit) return placed(newShape(0), 0, 0):scaled(unit) end

-- A unit is a pixel, or a metre of 32.
local function each(quick, full, property)
  for _, seed in check.seeds(quick, full) do
    local random = newRandom(seed + 100)
    local unit, dt = random:pick({ 1, 1 / 32 }), random:pick(dynamics.STEPS)
    property(
      random,
      { seed = seed, unit = unit, dt = dt, shape = sized(SHAPES[seed % #SHAPES + 1], unit) }
    )
  end
end

local function within(fraction, expected, actual, claim, case)
  check.that(
    math.abs(actual - expected) <= fraction * math.abs(expected),
    claim,
    case.seed,
    expected,
    actual
  )
end

describe("a body", function()
  it("slides by Coulomb's law over tiles, or lies exactly still", function()
    each(60, 2000, function(random, case)
      local world, angle, friction, unit =
        graze.newWorld(), random:real(0.02, 1), random:real(0, 1), case.unit
      world:setGravity(0, 900 * unit)
      for i = -2, 90 do
        world:add(
          i,
          placed(box(32 * i * unit, 0, 32 * unit, 32 * unit), 0, 0, angle),
          { friction = friction }
        )
      end
      world:add("body", placed(case.shape, 0, -20 * unit), { body = true })
      play(world, 1, case.dt)
      local before, expected =
        dynamics.speedOf(world, "body"), math.sin(angle) - friction * math.cos(angle)
      play(world, 1, case.dt)
      if expected > 0.01 then
        within(
          0.01,
          900 * unit * expected,
          dynamics.speedOf(world, "body") - before,
          "Coulomb's law",
          case
        )
      elseif expected < -0.15 then
        local x, y = world:getPosition("body")
        play(world, 1, case.dt)
        check.near({ x, y }, { world:getPosition("body") }, 0)
        check.near({ 0, 0 }, { world:getVelocity("body") }, 0)
      end
    end)
  end)

  it("rebounds to the square of its restitution", function()
    each(60, 2000, function(random, case)
      local world, restitution, height =
        dynamics.withFloor(), random:real(0.3, 1), random:real(100, 900) * case.unit
      local gravity = 900 * case.unit
      world:setGravity(0, gravity)
      local bottom = select(4, case.shape:getBounds())
      world:add(
        "body",
        placed(case.shape, 0, -height - bottom),
        { body = true, restitution = restitution }
      )
      local highest, rising = 0, false
      for _ = 1, 4 / case.dt do
        world:step(case.dt)
        local _, vy = world:getVelocity("body")
        if rising and vy >= 0 then
          -- The top of the arc was between two steps.
          highest = vy * vy / (2 * gravity) - select(4, world:getBounds("body"))
          break
        end
        rising = vy < 0
      end
      within(0.01, restitution ^ 2 * height, highest, "the rebound", case)
    end)
  end)

  it("keeps its speed over the seams of a floor, and along a row of crates", function()
    each(40, 1000, function(random, case)
      local world, unit = dynamics.withFloor(), case.unit
      local crates = case.seed % 3 == 0
      local speed = random:pick({ crates and 60 or 5, 40, 130, 600 }) * unit
      world:setGravity(0, 900 * unit)
      for i = -3, 45 do
        world:add(i, box(16 * i * unit, -16 * unit, 16 * unit, 16 * unit), { body = crates })
      end
      local bottom = select(4, case.shape:getBounds())
      world:add("body", placed(case.shape, 0, -17 * unit - bottom), { body = true })
      play(world, 0.5, case.dt)
      world:setVelocity("body", speed, 0)
      play(world, 1, case.dt)
      -- A round body dips between soft crates, and pays a little at each. A catch would cost half.
      within(crates and 0.03 or 1e-9, speed, world:getVelocity("body"), "the speed", case)
    end)
  end)
end)

describe("bodies", function()
  it("keep their momentum, and gain no energy", function()
    each(30, 1000, function(random, case)
      local world, masses, unit = graze.newWorld(), {}, case.unit
      for i = 1, 9 do
        local x, y = (i % 3 - 1) * 40 * unit, (math.floor((i - 1) / 3) - 1) * 40 * unit
        masses[i] = 10 ^ random:real(-1, 1)
        world:add(i, placed(sized(random:pick(SHAPES), unit), x, y), {
          body = { mass = masses[i] },
          friction = random:unit(),
          restitution = random:pick({ 0, 0.5, 1 }),
        })
        world:setVelocity(i, -x * random:real(1, 6), -y * random:real(1, 6))
      end
      local function totals()
        local x, y, energy = 0, 0, 0
        for i, mass in ipairs(masses) do
          local vx, vy = world:getVelocity(i)
          x, y, energy = x + mass * vx, y + mass * vy, energy + mass * (vx * vx + vy * vy)
        end
        return { x, y }, energy
      end
      local momentum, energy = totals()
      play(world, 1, case.dt)
      check.near(momentum, (totals()), 1e-6)
      check.that(
        select(2, totals()) <= energy * 1.001,
        "energy",
        case.seed,
        energy,
        select(2, totals())
      )
    end)
  end)

  it("never enter or cross a wall, at any speed, mass or pressure", function()
    each(20, 600, function(random, case)
      local world, unit, walls = graze.newWorld(), case.unit, {}
      local room =
        placed(graze.newPolygon(-60, -50, 60, -60, 70, 40, 0, 70, -70, 50), 0, 0):scaled(unit)
      world:add("room", graze.newChain(room:getPoints(), true))
      for i = 1, 2 do
        walls[i] = placed(
          sized(random:pick(bodies.BODIES), unit),
          (60 * i - 90) * unit,
          40 * unit,
          random:unit()
        )
        world:add(-i, walls[i])
      end
      world:setGravity(0, random:pick({ 0, 900, 1e5 }) * unit)
      for i = 0, 14 do
        local shape = sized(random:pick(SHAPES), unit)
        world:add(
          i,
          placed(
            shape,
            (i % 5 - 2) * 21 * unit,
            (math.floor(i / 5) * 21 - 35) * unit,
            random:real(0, 6)
          ),
          {
            body = { mass = 10 ^ random:whole(-3, 3) },
            friction = random:pick({ 0, 1 }),
            restitution = random:pick({ 0, 1 }),
          }
        )
      end
      for _ = 1, 40 do
        local most = 10 ^ random:whole(2, 6) * unit
        world:setVelocity(random:whole(0, 14), random:real(-most, most), random:real(-most, most))
        world:step(case.dt)
        for i = 0, 14 do
          local shape = world:getShape(i)
          check.that(room:containsPoint(shape:getCenter()), "staying in the room", case.seed, i)
          for _, wall in ipairs({ world:getShape("room"), check.unpack(walls) }) do
            check.that((shape:penetration(wall) or 0) < 1e-6, "keeping out of walls", case.seed, i)
          end
        end
      end
    end)
  end)

  it("come to rest in a pile, and fall when its floor goes", function()
    each(10, 200, function(random, case)
      local world, unit = dynamics.withFloor({ friction = 0.5 }), case.unit
      world:setGravity(0, 900 * unit)
      scenes.addTiles(world, 1000, -1000 - 50 * unit, -1000, 1000, 1000)
      scenes.addTiles(world, 1000, 50 * unit, -1000, 1000, 1000)
      for i = 0, 23 do
        local x, y = i % 4 * 23 - 35 + random:real(-1, 1), -12 - 22 * math.floor(i / 4)
        world:add(
          i,
          placed(sized(random:pick(bodies.BODIES), unit), x * unit, y * unit),
          { body = true, friction = 0.5 }
        )
      end
      play(world, 6, case.dt)
      local sum = world:checksum()
      play(world, 0.5, case.dt)
      check.that(sum == world:checksum(), "rest", case.seed)
      world:remove("floor")
      play(world, 0.5, case.dt)
      local falling = 0
      for i = 0, 23 do
        falling = falling + (select(2, world:getVelocity(i)) > 100 * unit and 1 or 0)
      end
      check.that(falling > 18, "falling", case.seed, falling)
    end)
  end)
end)
