local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"

local function length(x, y) return math.sqrt(x * x + y * y) end

describe("a random walk", function()
  local SOLID = { "wall", "ledge" }
  local LEVELS = {
    ["tile maps"] = function(random, add)
      for i = 0, 143 do
        local x, y, roll = i % 12 * 5 - 30, math.floor(i / 12) * 5 - 30, random:unit()
        if roll < 0.2 then add(graze.newRectangle(x, y, 5, 5)) end
        if roll > 0.92 then
          add(graze.newTriangle(x, y + 5, x + 5, y + 5, x + 5 * random:whole(0, 1), y))
        end
      end
    end,
    wedges = function(random, add)
      local points = {}
      for i = 1, 24 do
        local angle, radius =
          i * math.pi / 12, i % 2 == 0 and random:real(25, 300) or random:real(14, 20)
        points[2 * i - 1], points[2 * i] = radius * math.cos(angle), radius * math.sin(angle)
      end
      add(
        random:unit() < 0.5 and graze.newChain(points, true)
          or graze.newPolygon({ -400, -400, 400, -400, 400, 400, -400, 400 }, points)
      )
    end,
    ["random shapes"] = function(random, add)
      for _ = 1, 14 do
        local sample = samples.any(random, random:unit() < 0.5)
        local shape = samples.build(
          sample[1] == "halfPlane" and { "halfPlane", 0, 60, sample[4], -30 } or sample
        )
        shape:translate(random:whole(-35, 25), random:whole(-35, 25))
        add(shape)
      end
    end,
  }

  -- A body, and the same less a margin, which must never touch anything.
  local function newBody(random, margin)
    local width, height, kind =
      random:pick({ 5, 2.5, random:real(1, 5) }), random:real(1, 5), random:whole(1, 14)
    local function make(less)
      if kind <= 4 then
        return graze.newRectangle(less, less, width - 2 * less, height - 2 * less)
      end
      if kind <= 7 then return graze.newCircle(0, 0, width / 2 - less) end
      if kind <= 9 then return graze.newCapsule(0, 0, kind - 8, height, width / 2 - less) end
      if kind == 10 then return graze.newEllipse(0, 0, width / 2 - less, height / 2 - less, 1) end
      if kind == 11 then
        return graze.newTriangle(less, less, 4 - 3 * less, less, less, 3 - 2 * less)
      end
      if kind == 12 then
        local right, bottom = width - less, height - 6 * less
        return graze.newPolygon(
          less,
          less,
          right,
          less,
          right,
          bottom,
          width / 2,
          height / 2 - 6 * less,
          less,
          bottom
        )
      end
      return graze.newSegment(0, 0, (kind - 13) * height * 0.9, (kind - 13) * height)
    end
    local body, heart = make(0), make(margin)
    heart:setAnchor(0, 0)
    return body, heart
  end

  -- A thin body has no margin to spare, so what it only grazes is cleared by a path just beside.
  local function isClear(world, heart, x, y, dx, dy, margin)
    local aside = heart:getType() == "segment" and margin / (length(dx, dy) + margin) or 0
    heart:setPosition(x, y)
    return not world:sweep(heart, dx, dy, function(item)
      if item == "body" or world:getOptions(item).oneWay then return false end
      for side = -1, 1, 2 do
        local beside = heart:clone()
        beside:translate(-dy * aside * side, dx * aside * side)
        if not beside:sweep(world:getShape(item), dx, dy) then return false end
      end
      return true
    end)
  end

  for name, build in pairs(LEVELS) do
    for _, offset in ipairs({ 0, 1e7 }) do
      it(("through %s at %g is never inside, beyond or stuck"):format(name, offset), function()
        local random, out = newRandom(#name), {}
        for level = 1, check.cases(12, 850) do
          local world, margin = graze.newWorld(), 1e-10 * offset + 3e-8
          local body, heart = newBody(random, margin)
          build(random, function(shape)
            shape:translate(offset, offset)
            world:add({}, shape, { layer = "wall" })
          end)
          -- One-way shapes may stop the body, but never hold it or let it through a wall.
          for _ = 1, level % 2 * 6 do
            local left, top = offset + random:real(-30, 20), offset + random:real(-30, 30)
            world:add(
              {},
              graze.newRectangle(left, top, 15, 1, random:pick({ 0, random:real(-1, 1) })),
              { layer = "ledge", oneWay = true }
            )
          end
          body:translate(offset, offset)
          world:add("body", body)
          local x, y, first = world:move("body", offset, offset)
          -- In a pocket that is too small for it, a body stays rather than go through a wall.
          local stuck = false
          for _, collision in ipairs(first) do
            stuck = stuck or collision.crushed
          end

          local dx, dy
          for step = 1, stuck and 0 or 200 do
            local function that(condition, claim)
              check.that(condition, claim, level, step, body, x, y, dx, dy)
            end
            if not dx or random:unit() < 0.2 then
              local reach = random:pick({ 0.5, 3, 3, 40 })
              dx, dy =
                random:real(-reach, reach) - (x - offset) / 30,
                random:real(-reach, reach) - (y - offset) / 30
              if random:unit() < 0.4 then
                dx, dy = 2.5 * random:whole(-1, 1), 2.5 * random:whole(-1, 1)
              end
            end
            body:setPosition(x, y)
            local obstacle = world:sweep(body, dx, dy, "wall")
              or world:cast("body", dx, dy, 0, "ledge")[1]
            local toX, toY, collisions = world:move("body", x + dx, y + dy, SOLID, out)
            that(
              obstacle or length(toX - x - dx, toY - y - dy) <= margin,
              "going the whole of a free way"
            )
            that(length(toX - x, toY - y) <= length(dx, dy) + margin, "gaining no distance")

            -- The path runs through each touch, and every contact is real.
            local atX, atY, time, headOn = x, y, 0, false
            for i = 1, #collisions + 1 do
              local collision = collisions[i]
              local touch = collision and collision.touch or { x = toX, y = toY }
              that(
                isClear(world, heart, atX, atY, touch.x - atX, touch.y - atY, margin),
                "a clear path"
              )
              atX, atY = touch.x, touch.y
              if collision then
                body:setPosition(atX, atY)
                local point = graze.newPoint(collision.point.x, collision.point.y)
                that(not collision.overlaps and collision.ti >= time, "collisions in order")
                that(
                  point:distance(body) + point:distance(world:getShape(collision.other))
                    < 1e3 * margin,
                  "a real contact"
                )
                time = collision.ti
                headOn = headOn
                  or math.abs(collision.normal.x * dy - collision.normal.y * dx) < 1e-9
              end
            end

            -- Stopped dead, other than head on, it must have no way that leads nearer the goal.
            if toX == x and toY == y and (dx ~= 0 or dy ~= 0) and not headOn then
              local turn = random:real(-1.4, 1.4)
              local cos, sin = math.cos(turn) / length(dx, dy), math.sin(turn) / length(dx, dy)
              local probeX, probeY = 0.01 * (dx * cos - dy * sin), 0.01 * (dx * sin + dy * cos)
              body:setPosition(x + probeX, y + probeY)
              heart:setPosition(x, y)
              -- A tip that is finer than the heart's margin blocks only the start of the way.
              local partWay = body:clone()
              partWay:translate(-0.9 * probeX, -0.9 * probeY)
              that(
                select(2, world:queryShape(body, SOLID)) > 0
                  or select(2, world:queryShape(partWay, SOLID)) > 0
                  or world:sweep(heart, probeX, probeY, "wall"),
                "being truly blocked"
              )
            end
            x, y = toX, toY
          end
        end
      end)
    end
  end
end)
