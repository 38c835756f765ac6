-- The laws of characters that meet each other.
local bodies = require "spec.support.bodies"
local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"

local box, placed, DT = graze.newRectangle, bodies.placed, 1 / 60
local CONVEX = 5 -- of bodies.BODIES

describe("among characters that jump, teleport and change shape,", function()
  it("none is crushed or inside anything, as nothing closes in", function()
    for _, seed in check.seeds(40, 2000) do
      local world, random, heroes = graze.newWorld(), newRandom(seed), {}
      local roof = -random:whole(56, 74)
      world:add(
        "room",
        graze.newChain({ -40, 0, 40, 0, 40, roof, -40, roof - random:pick({ 0, 20 }) }, true)
      )
      world:add("belt", box(-40, -1, 40, 1), { surfaceVelocity = { random:whole(-60, 60), 0 } })
      for i = 1, 3 do
        local kind = random:pick({ 1, random:whole(1, CONVEX) })
        world:add(i, placed(bodies.BODIES[kind](0), random:whole(-3, 3), 8 - 18 * i))
        local options =
          { cornerCorrection = random:pick({ 0, 4 }), stepHeight = random:pick({ 0, 4 }) }
        heroes[i] = { world:newCharacter(i, options), vx = 0, vy = 0 }
      end
      for frame = 1, 150 do
        for i, hero in ipairs(heroes) do
          local roll, shape = random:unit(), world:getShape(i)
          if roll < 0.02 then
            shape:translate(random:whole(-20, 20), 0)
            local x, y = shape:getPosition()
            if math.abs(x) < 30 and not world:queryShape(shape, { ignore = i })[1] then
              world:teleport(i, x, y)
            end
          elseif roll < 0.1 then
            shape:setAnchor(shape:getCenter())
            world:setShape(i, shape)
          elseif roll < 0.15 then
            hero.vx = random:pick({ 0, 0, -90, 90 })
          elseif roll < 0.25 and hero[1]:isOnFloor() then
            hero.vy = -330
          end
          hero.vy = select(4, hero[1]:move(hero.vx, hero.vy + 15, DT))
          check.that(not hero[1]:isCrushed(), "no crush", seed, frame, i)
          for item = 1, 3 do
            for _, contact in ipairs((world:contacts(item))) do
              check.that(contact.depth < 1e-6, "no overlap", seed, frame, item, contact.other)
            end
          end
        end
      end
    end
  end)

  it("a lift's new shapes and anchors change no rider's path", function()
    local function play(seed, reshapes)
      local world, random, path, vy = graze.newWorld(), newRandom(seed), {}, 0
      world:add("lift", placed(box(-90, 0, 180, 6), 0, 0), { oneWay = random:unit() < 0.5 })
      world:add("hero", placed(bodies.BODIES[random:whole(1, CONVEX)](0), 0, -9))
      local hero, dx, dy = world:newCharacter("hero"), random:real(-2, 2), random:real(-2, 2)
      for frame = 1, 90 do
        local x, y = world:getPosition("lift")
        world:update("lift", x + dx, y + dy)
        local shape = world:getShape("lift")
        shape:setAnchor(random:real(-50, 50), random:real(-50, 50))
        if reshapes then world:setShape("lift", shape) end
        if random:unit() < 0.03 and hero:isOnFloor() then vy = -200 end
        vy = select(4, hero:move(0, vy + 15, DT))
        path[2 * frame - 1], path[2 * frame] = world:getPosition("hero")
      end
      return path
    end
    for _, seed in check.seeds(30, 1000) do
      check.near(play(seed, false), play(seed, true), 1e-6)
    end
  end)
end)
