local check = require "spec.support.check"
local country = require "spec.support.country"
local graze = require "graze"
local meter = require "meter"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"
local scenes = require "spec.support.scenes"

local box = graze.newRectangle

local function newField(shapes, options)
  local world = scenes.worldOf(check.unpack(shapes))
  return world:newNavigator({ bounds = { 0, 0, 100, 100 } }):newField(options), world
end

-- Shapes of every kind and angle, as walls, mud, roads and links, in a square of side 60.
local LAYERS = { "wall", "wall", "mud", "road" }
local function addAny(random, world)
  local shape =
    samples.build(samples.random(random, samples.types[random:whole(5, 12)], random:unit() < 0.5))
  shape:translate(random:whole(0, 55), random:whole(0, 55))
  if random:unit() > 0.1 then return world:add({}, shape, { layer = random:pick(LAYERS) }) end
  shape = graze.newSegment(
    random:whole(0, 60),
    random:whole(0, 60),
    random:real(0, 60),
    random:real(0, 60)
  )
  world:add({}, shape, { layer = "link", oneWay = random:unit() < 0.5 })
end

local function newMixture(random)
  local world = graze.newWorld()
  for _ = 1, 25 do
    addAny(random, world)
  end
  return world,
    {
      bounds = { 0, 0, 60, 60 },
      filter = "wall",
      radius = random:pick({ 0.1, 0.5, 1 }),
      tolerance = random:pick({ false, 0.1 }) or nil,
      costs = { mud = 3, road = 0.3 },
      spacing = 2,
      links = { link = random:pick({ 0, 5 }) },
    }
end

describe("a field", function()
  it("gives the next corner and what remains, and the goal at the goal", function()
    local field = newField({ box(40, 0, 20, 70) })
    assert.is_nil(field:next(10, 30))
    field:setGoal(90, 30)
    assert.same({ 40, 70, 120 }, { field:next(10, 30) })
    assert.same({ 60, 70, 70 }, { field:next(40, 70) })
    assert.same({ 90, 30, 0 }, { field:next(90, 30) })
  end)

  it("leads to the cheapest of a list of goals, however that is written", function()
    local field = newField({ box(40, 0, 20, 70) })
    for _, goals in ipairs({ { 61, 10, 39, 50 }, { { 61, 10 }, { x = 39, y = 50 } } }) do
      field:setGoal(goals)
      assert.same(
        { { 39, 50, 40 }, { 61, 10, 5 } },
        { { field:next(39, 10) }, { field:next(64, 14) } }
      )
    end
    field:setGoal({})
    assert.is_nil(field:next(39, 10))
  end)

  it("takes a point or a goal with no room from the nearest place that has some", function()
    local field = newField({ box(40, 0, 20, 70) })
    field:setGoal(58, 30)
    assert.same(
      { { 60, 30, 10 }, { 40, 70, 100 } },
      { { field:next(70, 30) }, { field:next(43, 30) } }
    )
  end)

  it("gives nil beyond its range, and follows a door", function()
    local field, world = newField({ box(40, 0, 20, 100) }, { range = 50 })
    field:setGoal(30, 50)
    assert.is_nil(field:next(70, 50))
    world:remove(1)
    assert.same({ { 30, 50, 50 }, {} }, { { field:next(80, 50) }, { field:next(80.001, 50) } })
  end)

  it("works only as far out as it is asked", function()
    local world = country.new(newRandom(1), 10)
    local nav =
      world:newNavigator({ bounds = { 0, 0, 1000, 1000 }, radius = 2, costs = country.costs })
    local x, y = nav:nearest(500, 500)
    local function memoryToReach(toX, toY)
      collectgarbage()
      local field, before = nav:newField(), meter.bytes()
      field:setGoal(x, y)
      field:next(x, y)
      before = math.max(before, meter.bytes())
      assert(field:next(toX, toY))
      return meter.bytes() - before
    end
    assert.is_true(10 * memoryToReach(x + 20, y) < memoryToReach(10, 10))
  end)

  it("with no costs is as short as a path, which searches the other way", function()
    for seed = 1, check.cases(20, 1500) do
      local random = newRandom(seed)
      local world, options = newMixture(random)
      local nav = world:newNavigator({ bounds = options.bounds, radius = seed % 2 / 2 })
      local field, corners = nav:newField(), nav:getTriangles()
      -- These are in the mesh, where the two must agree to rounding.
      local function place()
        local at = 6 * random:whole(1, #corners / 6) - 5
        return (corners[at] + corners[at + 2] + corners[at + 4]) / 3,
          (corners[at + 1] + corners[at + 3] + corners[at + 5]) / 3
      end
      local goalX, goalY = place()
      field:setGoal(goalX, goalY)
      for _ = 1, 30 do
        local x, y = place()
        local path, _, reached = nav:findPath(x, y, goalX, goalY)
        check.near({ reached and check.lengthOf(path) or nil }, { ({ field:next(x, y) })[3] }, 1e-9)
      end
    end
  end)

  it("brings an agent to its goal, even if it oversteps or is jostled", function()
    local arrivals, links = 0, 0
    for _, seed in check.seeds(15, 900, 25, 455, 789, 1117, 5916) do
      local random = newRandom(seed)
      local world, options = newMixture(random)
      local nav = world:newNavigator(options)
      local field, goalX, goalY =
        nav:newField(), nav:nearest(random:real(0, 60), random:real(0, 60))
      field:setGoal(goalX, goalY)
      world:add("agent", graze.newCircle(0, 0, options.radius))
      for manner = 1, 9 do
        local x, y = nav:nearest(random:real(0, 60), random:real(0, 60))
        local cost, stride, steps = ({ field:next(x, y) })[3], options.radius / 2, 0
        world:teleport("agent", x, y)
        while cost and check.lengthOf({ x, y, goalX, goalY }) > options.radius do
          local toX, toY, _, link = field:next(x, y)
          local length = check.lengthOf({ x, y, toX, toY })
          local part = (manner % 3 > 0 or stride < length) and stride / length or 1
          local jostle = manner % 3 == 2 and stride / 2 or 0
          if link then
            world:teleport("agent", toX, toY)
            x, y, links = toX, toY, links + 1
          else
            x, y = world:move(
              "agent",
              x + part * (toX - x) + jostle * random:real(-1, 1),
              y + part * (toY - y) + jostle * random:real(-1, 1),
              "wall"
            )
          end
          steps = steps + 1
          check.that(
            steps < 200 + 2 * cost / 0.3 / stride,
            "arriving",
            seed,
            manner,
            x,
            y,
            toX,
            toY
          )
        end
        arrivals = arrivals + (cost and 1 or 0)
      end
    end
    check.that(arrivals > 90 and links > 5, "enough cases", arrivals, links)
  end)

  it("gives a new one's bits, whatever has changed and whatever was asked before", function()
    for seed = 1, check.cases(6, 300) do
      local random = newRandom(seed)
      local world, options = newMixture(random)
      if seed % 3 == 0 then
        options.radius, options.spacing = 0, 4
      end
      local nav = world:newNavigator(options)
      local field = nav:newField()
      for _ = 1, 12 do
        local item = random:pick((world:getItems()))
        local x, y = world:getPosition(item)
        if random:unit() < 0.5 then
          world:update(item, x + random:whole(-2, 2), y)
        else
          world:remove(item)
          addAny(random, world)
        end
        local fresh = graze.deserialize(world:serialize(tostring), tostring):newNavigator(options)
        local other, places, answers = fresh:newField(), {}, {}
        field:setGoal({ x, y, 30, 30 })
        other:setGoal({ x, y, 30, 30 })
        local function ask(navigator, asked, place)
          local nextX, nextY, cost = asked:next(place[1], place[2])
          local path, _, reached, total = navigator:findPath(place[1], place[2], x, y)
          return { nextX, nextY, cost, path, reached, total }
        end
        for i = 1, 8 do
          places[i] = { random:whole(0, 60), random:whole(0, 60) }
          answers[i] = ask(nav, field, places[i])
        end
        for i = 8, 1, -1 do
          assert.same(answers[i], ask(fresh, other, places[i]))
        end
      end
    end
  end)

  it("makes no garbage as its goals move", function()
    local field, goals, frame = newField({ box(40, 0, 20, 70) }), { 5, 5, 90, 90 }, 0
    check.noGarbage(function()
      frame = frame + 1
      field:setGoal(90, frame % 50)
      field:next(10, 10)
      field:setGoal(goals)
      field:next(10, 10)
    end)
  end)

  it("survives any failed allocation, and keeps its goal after a bad one", function()
    local world = scenes.worldOf(
      box(40, 0, 20, 100),
      graze.newPolygon((graze.newCircle(80, 80, 5):getPoints()))
    )
    world:add("mud", box(60, 0, 40, 20), { layer = "mud" })
    world:add("link", graze.newSegment(30, 10, 70, 10), { layer = "link" })
    local nav = world:newNavigator({
      bounds = { 0, 0, 100, 100 },
      costs = { mud = 2 },
      links = { link = 1 },
      spacing = 20,
    })
    local field = nav:newField()
    check.survivesNoMemory(function() field:setGoal(90, 10) end)
    check.raises("at index 4: number is NaN", field.setGoal, field, { 1, 1, 2, 0 / 0 })
    check.survivesNoMemory(function() assert(select(3, field:next(10, 10)) == 61) end)
    world:update(2, 10, 70)
    check.survivesNoMemory(function() assert(select(4, nav:findPath(10, 10, 90, 10)) == 61) end)
    check.raises("range: number is negative", nav.newField, nav, { range = -1 })
    check.raises("unknown option 'radius'", nav.newField, nav, { radius = 1 })
  end)
end)
