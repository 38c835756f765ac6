-- Fields, costs and craters, and paths against the last release.
local country = require "spec.support.country"
local graze = require "graze"
local check = require "spec.support.check"
local newGrid = require "spec.support.cost_grid"
local newRandom = require "spec.support.random"
local race = require "bench.race"
local release = require "bench.release"

local out = {}

local function amongBoxes(library, radius, tolerance)
  local world, random, places = library.newWorld(), newRandom(1), {}
  for i = 1, 1000 do
    world:add(
      i,
      library.newRectangle(
        random:real(0, 2940),
        random:real(0, 2940),
        random:real(20, 60),
        random:real(20, 60)
      )
    )
  end
  local nav =
    world:newNavigator({ bounds = { 0, 0, 3000, 3000 }, radius = radius, tolerance = tolerance })
  while #places < 4000 do
    local x, y = random:real(0, 3000), random:real(0, 3000)
    if nav:nearest(x, y) == x and select(3, nav:findPath(x, y, 1500, 1500, out)) then
      places[#places + 1], places[#places + 2] = x, y
    end
  end
  return nav, places
end

local function chase(title, radius, tolerance, target)
  local nav, agents = amongBoxes(graze, radius, tolerance)
  local field = nav:newField()
  local function frames(costOf)
    return function()
      local total = 0
      for frame = 1, 3 do
        local goalX, goalY = nav:nearest(1500 + frame, 1500)
        field:setGoal(goalX, goalY)
        for i = 1, #agents, 2 do
          total = total + costOf(agents[i], agents[i + 1], goalX, goalY)
        end
      end
      return total
    end
  end
  race(
    title,
    3,
    1e-3,
    { "graze", frames(function(x, y) return (select(3, field:next(x, y))) end) },
    {
      "a search each",
      frames(
        function(x, y, goalX, goalY) return check.lengthOf(nav:findPath(x, y, goalX, goalY, out)) end
      ),
      jit and target,
    }
  )
end

chase("W14: a frame of 2,000 agents", 0, nil, 12)
chase("W14 at radius 8", 8, 0.8, 12)

local function pathsAmongBoxes(library)
  local nav, at = amongBoxes(library, 0)
  return function()
    local total = 0
    for i = 1, 400, 2 do
      total = total + check.lengthOf(nav:findPath(at[i], at[i + 1], at[i + 2], at[i + 3], out))
    end
    return total
  end
end

local function pathThroughForest(library, tolerance)
  local world, random = library.newWorld(), newRandom(1)
  for i = 1, 1000 do
    world:add(i, library.newCircle(random:real(0, 2530), random:real(0, 2530), random:real(6, 14)))
  end
  world:add("wall", library.newRectangle(1260, 0, 10, 0.85 * 2530))
  local nav =
    world:newNavigator({ bounds = { 0, 0, 2530, 2530 }, radius = 6, tolerance = tolerance })
  return function() return check.lengthOf(nav:findPath(1100, 100, 1430, 100, out)) end
end

if release then
  race(
    "W9: a path",
    200,
    1e-9,
    { "graze", pathsAmongBoxes(graze) },
    { "release", pathsAmongBoxes(release), 1 }
  )
  local before = pathThroughForest(release)
  race("W15: a forest", 1, 1e-9, { "graze", pathThroughForest(graze) }, { "release", before, 2 })
  race(
    "W15, tolerance 0.6",
    1,
    0.01,
    { "graze", pathThroughForest(graze, 0.6) },
    { "release", before, 5 }
  )
end

local function craters()
  local points = { 80000, 700, 0, 700 }
  for i = 0, 20000 do
    points[#points + 1], points[#points + 2] = i * 4, 300 + 40 * math.sin(i / 30) + i * 7 % 3
  end
  local world, whole = graze.newWorld(), graze.newPolygon(points)
  local options, shapes = { bounds = { 0, 0, 80000, 700 }, radius = 5 }, { [true] = whole }
  shapes[false] = graze.polygon.difference(whole, graze.newCircle(380, 300, 15))[1]
  world:add("terrain", whole)
  local nav, isWhole = world:newNavigator(options), true
  race("A crater in 20,000 points", 1, 0, {
    "graze",
    function()
      isWhole = not isWhole
      world:setShape("terrain", shapes[isWhole])
      return nav:nearest(9, 9)
    end,
  }, { "a build", function() return world:newNavigator(options):nearest(9, 9) end, 10 })
end
craters()

-- Only LuaJIT runs the grid's 20,000,000 steps in good time.
if not jit then return end
local random, count, sum, worst, seconds = newRandom(1), 0, 0, 0, 0
local world, boxes = country.new(random, 10)
local nav, grid =
  world:newNavigator({ bounds = { 0, 0, 1000, 1000 }, costs = country.costs, spacing = 8 }),
  newGrid(1000, 2, boxes)
for _ = 1, 5 do
  local goalX, goalY = country.place(random, world, 10)
  local cheapest = grid(goalX, goalY)
  for _ = 1, 200 do
    local x, y = country.place(random, world, 10)
    local start = os.clock()
    local _, _, reached, cost = nav:findPath(x, y, goalX, goalY, out)
    assert(reached == (cheapest(x, y) < math.huge))
    local excess = reached and cost / cheapest(x, y) - 1 or 0
    count, sum, worst, seconds =
      count + 1, sum + excess, math.max(worst, excess), seconds + os.clock() - start
  end
end
print(
  ("W16: %.2f ms a path. Over the grid's cost: %.2f%% on average (at most 0.5), %.2f%% at worst (at most 3)"):format(
    1e3 * seconds / count,
    100 * sum / count,
    100 * worst
  )
)
