-- Under FULL=1 these see over 50,000 paths.
local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local newGraph = require "spec.support.visibility_graph"
local samples = require "spec.support.samples"

local function boxRing(x, y, width, height)
  return { x, y, x + width, y, x + width, y + height, x, y + height }
end

-- In a square of side 8: tiles, or triangles and thin walls that may be on whole coordinates.
local function newLevel(random)
  local kind, world = random:whole(1, 3), graze.newWorld()
  local draw = kind == 3 and random.real or random.whole
  local rings =
    { boxRing(-1, -1, 10, 1), boxRing(-1, 8, 10, 1), boxRing(-1, -1, 1, 10), boxRing(8, -1, 1, 10) }
  for i = 1, random:whole(1, kind == 1 and 16 or 7) do
    local x, y = draw(random, 0, 7), draw(random, 0, 7)
    local points = { x, y }
    for k = 3, random:pick({ 4, 6 }) do
      points[k] = points[2 - k % 2] + draw(random, -4, 4)
    end
    local shape = graze.polygon.hull(kind == 1 and boxRing(x, y, 1, 1) or points)
    world:add(i, shape)
    rings[#rings + 1] = #shape:getPoints() > 2 and shape:getPoints() or nil
  end
  local function place()
    while true do
      local x, y = random:whole(0, 16) / 2, random:whole(0, 16) / 2
      if kind == 3 or random:unit() < 0.3 then
        x, y = random:real(0, 8), random:real(0, 8)
      end
      if not world:queryPoint(x, y)[1] then return x, y end
    end
  end
  return world, rings, place
end

local function anyShape(random, side)
  local type = random:pick({
    "group",
    "rectangle",
    samples.types[random:whole(5, 12)],
    samples.types[random:whole(5, 12)],
  })
  if random:unit() < 0.04 then type = samples.types[random:whole(1, 4)] end
  local shape = samples.build(samples.random(random, type, random:unit() < 0.5))
  shape:translate(random:whole(-5, side - 5), random:whole(-5, side - 5))
  return shape
end

describe("a path", function()
  it("for a point is as short as a visibility graph's, and is found just when that is", function()
    local detours, unreachable = 0, 0
    for seed = 1, check.cases(60, 5000) do
      local random = newRandom(seed)
      local world, rings, place = newLevel(random)
      local nav = world:newNavigator({ bounds = { 0, 0, 8, 8 } })
      for _ = 1, 5 do
        local x1, y1 = place()
        local x2, y2 = place()
        local path, count, reached = nav:findPath(x1, y1, x2, y2)
        local expected = newGraph(rings)(x1, y1, x2, y2)
        check.that(reached == (expected ~= nil), "reaching the goal", seed, x1, y1, x2, y2, path)
        check.that(
          not reached or math.abs(check.lengthOf(path) - expected) <= 1e-9,
          "the length",
          seed,
          path,
          expected
        )
        check.that(
          path[1] == x1
            and path[2] == y1
            and (path[#path - 1] == x2 and path[#path] == y2) == reached,
          "its ends",
          seed,
          path
        )
        detours, unreachable = detours + (count > 2 and 1 or 0), unreachable + (reached and 0 or 1)
      end
    end
    check.that(detours > 50 and unreachable > 2, "hard cases", detours, unreachable)
  end)

  it("for a circle is within 1% of that for a point among finer outlines", function()
    for seed = 1, check.cases(30, 2000) do
      local random = newRandom(seed)
      local world, grown, radius = graze.newWorld(), graze.newWorld(), random:real(0.2, 2)
      for i = 1, 5 do
        local shape =
          samples.build(samples.random(random, samples.types[random:whole(5, 12)], false))
        shape:translate(random:real(0, 30), random:real(0, 30))
        world:add(i, shape)
        grown:add(i, graze.newGroup((graze.polygon.offset(shape, radius * 1.011, 1e-3))))
      end
      local nav = world:newNavigator({ bounds = { -50, -50, 140, 140 }, radius = radius })
      local fine = grown:newNavigator({ bounds = { -50, -50, 140, 140 } })
      for _ = 1, 5 do
        local x1, y1 = fine:nearest(random:real(0, 40), random:real(0, 40))
        local x2, y2 = fine:nearest(random:real(0, 40), random:real(0, 40))
        local other, _, open = fine:findPath(x1, y1, x2, y2)
        local path, _, reached = nav:findPath(x1, y1, x2, y2)
        check.that(
          not open or reached and check.lengthOf(path) <= 1.001 * check.lengthOf(other),
          "no longer",
          seed,
          path,
          other
        )
      end
    end
  end)

  it("keeps clear of every kind of obstacle, and a circle that follows it arrives", function()
    for seed = 1, check.cases(60, 3000) do
      local random, world = newRandom(seed), graze.newWorld()
      local radius = random:pick({ 0.5, 1, random:real(0.1, 2) })
      for i = 1, 14 do
        world:add(i, anyShape(random, 60), { layer = "wall" })
      end
      local nav =
        world:newNavigator({ bounds = { 0, 0, 60, 60 }, radius = radius, filter = "wall" })
      world:add("body", graze.newCircle(0, 0, radius))
      for _ = 1, 5 do
        local path = nav:findPath(
          random:real(0, 60),
          random:real(0, 60),
          random:real(0, 60),
          random:real(0, 60)
        )
        if path[1] then world:update("body", path[1], path[2]) end
        for i = 3, #path, 2 do
          local leg =
            graze.newCapsule(path[i - 2], path[i - 1], path[i], path[i + 1], radius * (1 - 1e-6))
          check.that(not world:queryShape(leg, "wall")[1], "clearance", seed, path, i)
          -- Grazing a curve turns a move a little, so it takes a second to get there.
          world:move("body", path[i], path[i + 1], "wall")
          local x, y = world:move("body", path[i], path[i + 1], "wall")
          check.that(
            math.abs(x - path[i]) + math.abs(y - path[i + 1]) < 1e-4 * radius,
            "arriving",
            seed,
            path,
            i,
            x,
            y
          )
        end
      end
    end
  end)

  it(
    "at a tolerance keeps its radius clear, and strays no farther than that from a curve",
    function()
      for seed = 1, check.cases(30, 1000) do
        local random, world = newRandom(seed), graze.newWorld()
        local radius, tolerance = random:pick({ 0, 1, 5 }), 10 ^ random:real(-3, 0.5)
        local shape =
          samples.build(samples.random(random, samples.types[random:whole(5, 12)], false))
        world:add(1, shape)
        local corners = world
          :newNavigator({ bounds = { -99, -99, 198, 198 }, radius = radius, tolerance = tolerance })
          :getTriangles()
        for i = 1, #corners, 2 do
          local distance = graze.newPoint(corners[i], corners[i + 1]):distance(shape)
          check.that(
            distance > 50
              or distance >= radius * (1 - 1e-6) and distance <= radius + tolerance + 1e-9,
            "a corner",
            seed,
            distance
          )
        end
      end
    end
  )

  it("is a new navigator's after craters in a large terrain, with things buried in it", function()
    for seed = 1, check.cases(4, 200) do
      local random, world, points = newRandom(seed), graze.newWorld(), { 2020, 70, -20, 70 }
      for x = -20, 2020, 4 do
        points[#points + 1], points[#points + 2] = x, 30 + random:whole(0, 6)
      end
      world:add("terrain", graze.newPolygon(points))
      for i = 1, 200 do
        world:add(i, graze.newRectangle(random:whole(0, 2000), random:whole(20, 60), 1, 1))
      end
      local options = { bounds = { 0, 0, 2000, 60 }, radius = seed % 2 }
      local nav = world:newNavigator(options)
      for _ = 1, 10 do
        nav:nearest(0, 0)
        for _ = 1, random:whole(1, 3) do
          local x = random:pick({ 0, random:whole(0, 2000), random:whole(0, 100) })
          local tool = random:unit() < 0.5 and graze.newCircle(x, random:whole(25, 60), 9)
            or graze.newRectangle(x, random:whole(25, 60), 20, 15)
          local parts = graze.polygon[random:unit() < 0.8 and "difference" or "union"](
            world:getShape("terrain"),
            tool
          )
          world:setShape("terrain", parts[2] and graze.newGroup(parts) or parts[1])
        end
        local fresh = world:newNavigator(options)
        check.near(fresh:getTriangles(), nav:getTriangles(), 0)
        check.near(fresh:findPath(5, 5, 90, 55), nav:findPath(5, 5, 90, 55), 0)
      end
    end
  end)

  it("from a navigator that has followed many changes is that of a new one, to the bit", function()
    for seed = 1, check.cases(10, 300) do
      local random, world = newRandom(seed), graze.newWorld()
      local tiles = seed % 2 == 0
      local function newShape()
        return tiles
            and graze.newRectangle(
              4 * random:whole(0, 24),
              4 * random:whole(0, 24),
              4 * random:whole(0, 3),
              4
            )
          or anyShape(random, 200)
      end
      local side = tiles and 100 or 200
      local options = {
        bounds = { 0, 0, side, side },
        radius = random:pick({ 0, 0, 2, 0.7 }),
        filter = "default",
      }
      for i = 1, tiles and 250 or 50 do
        world:add(i, newShape())
      end
      local nav, snapshot = world:newNavigator(options), world:save()
      for step = 1, 30 do
        for _ = 1, random:whole(1, 3) do
          local item, roll = random:pick((world:getItems())), random:unit()
          local x, y = world:getPosition(item)
          if roll < 0.4 then
            world:update(
              item,
              x + 4 * random:whole(-1, 1),
              y + 4 * random:whole(-1, 1),
              tiles and 0 or random:real(0, 1)
            )
          elseif roll < 0.55 then
            world:remove(item)
          elseif roll < 0.7 then
            world:add({}, newShape())
          elseif roll < 0.8 then
            world:setShape(item, newShape())
          elseif roll < 0.9 then
            world:setOptions(
              item,
              { sensor = random:unit() < 0.3, layer = random:pick({ "default", "other" }) }
            )
          else
            world[roll < 0.95 and "save" or "restore"](world, snapshot)
          end
        end
        local fresh = graze.deserialize(world:serialize(tostring), tostring):newNavigator(options)
        local function ask(navigator)
          local places = newRandom(step)
          local function whole() return places:whole(0, side / 2) * 2 end
          return {
            navigator:getTriangles(),
            { navigator:findPath(whole(), whole(), whole(), whole()) },
            { navigator:findPath(whole(), whole(), whole(), whole()) },
            { navigator:nearest(whole(), whole()) },
          }
        end
        local followed, expected = ask(nav), ask(fresh)
        check.near(expected[1], followed[1], 0)
        assert.same({ check.unpack(expected, 2) }, { check.unpack(followed, 2) })
      end
    end
  end)
end)
