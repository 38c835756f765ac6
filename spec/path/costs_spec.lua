local check = require "spec.support.check"
local country = require "spec.support.country"
local graze = require "graze"
local newGrid = require "spec.support.cost_grid"
local newRandom = require "spec.support.random"

local box = graze.newRectangle

-- Each item is {shape, layer}.
local function level(items, options)
  local world = graze.newWorld()
  for i, item in ipairs(items) do
    world:add(i, item[1], { layer = item[2] })
  end
  options.bounds = options.bounds or { 0, 0, 100, 100 }
  return world:newNavigator(options), world
end

local function costOf(nav, ...) return (select(4, nav:findPath(...))) end

describe("a navigator with costs", function()
  it("counts the length inside an area at its cost, and the dearest of two", function()
    local nav = level(
      { { box(20, 0, 40, 100), "sand" }, { box(50, 0, 20, 100), "mud" } },
      { costs = { sand = 2, mud = 5 }, spacing = 10 }
    )
    local path, count, reached, cost, links = nav:findPath(0, 50, 100, 50)
    assert.same({ { 0, 50, 100, 50 }, 2, true, {} }, { path, count, reached, links })
    check.near({ 20 + 30 * 2 + 20 * 5 + 30 }, { cost })
  end)

  it("gives a cost only if it was given costs or links", function()
    assert.equal(3, select("#", level({}, {}):findPath(0, 0, 3, 4)))
    assert.equal(5, costOf(level({}, { costs = {} }), 0, 0, 3, 4))
  end)

  it("refracts by Snell's law, at a border of any angle", function()
    for seed = 1, 40 do
      local random = newRandom(seed)
      local turn, cost, incidence = random:real(0, 7), random:real(1.1, 6), random:real(0, 1.3)
      local refraction = math.asin(math.sin(incidence) / cost)
      local area = graze.newHalfPlane(50, 50, -math.cos(turn), -math.sin(turn))
      local nav = level({ { area, "mud" } }, { costs = { mud = cost } })
      local x1, y1 = 50 - 40 * math.cos(turn + incidence), 50 - 40 * math.sin(turn + incidence)
      local x2, y2 = 50 + 30 * math.cos(turn + refraction), 50 + 30 * math.sin(turn + refraction)
      assert(area:containsPoint(x2, y2))
      local excess = costOf(nav, x1, y1, x2, y2) / (40 + 30 * cost) - 1
      check.that(excess > -1e-9 and excess < 1e-3, "the cost", seed, excess)
    end
  end)

  it("takes a road at the critical angle, and goes round a dear circle", function()
    local nav = level({ { box(0, 60, 100, 10), "road" } }, { costs = { road = 0.6 } })
    check.near({ 80 * 0.6 + 2 * 10 * 0.8 }, { costOf(nav, 10, 50, 90, 50) }, 0.01)
    nav = level({ { graze.newCircle(50, 50, 20), "mud" } }, { costs = { mud = 9 } })
    check.near(
      { 2 * math.sqrt(40 ^ 2 - 20 ^ 2) + 20 * math.pi / 3 },
      { costOf(nav, 10, 50, 90, 50) },
      0.05
    )
  end)

  it("finds no free way between tiles of mud, or between mud and a wall", function()
    for _, angle in ipairs({ 0, 0.4 }) do
      local items = {}
      for i = 0, 59 do
        local tile = box(30 + i % 3 * 10, -50 + math.floor(i / 3) * 10, 10, 10)
        tile:setAnchor(50, 50)
        tile:setAngle(angle)
        items[i + 1] = { tile, math.floor(i / 3) == 9 and "wall" or "mud" }
      end
      local dx, dy = 40 * math.cos(angle), 40 * math.sin(angle)
      check.near(
        { 50 + 30 * 4 },
        { costOf(level(items, { costs = { mud = 4 } }), 50 - dx, 50 - dy, 50 + dx, 50 + dy) },
        0.1
      )
    end
  end)

  it("is still stopped by a thin wall that lies along a border", function()
    for order = 0, 1 do
      local items = { { box(50, 0, 20, 100), "mud" } }
      table.insert(items, 1 + order, { graze.newSegment(50, 0, 50, 100), "wall" })
      assert.is_false((select(3, level(items, { costs = { mud = 2 } }):findPath(10, 50, 90, 50))))
    end
  end)

  it("follows areas that come, move and go, whatever its filter names", function()
    local nav, world = level({}, { costs = { mud = 3 }, filter = "wall", spacing = 10 })
    local empty, costs = world:save(), { costOf(nav, 0, 50, 100, 50) }
    for _, change in ipairs({
      function() world:add("mud", box(40, 0, 10, 100), { layer = "mud", sensor = true }) end,
      function() world:update("mud", 95, 0) end,
      function() world:restore(empty) end,
      -- This layer now takes the number that mud had.
      function() world:add("grass", box(40, 0, 10, 100), { layer = "grass" }) end,
      function() world:setOptions("grass", { layer = "mud" }) end,
    }) do
      change()
      costs[#costs + 1] = costOf(nav, 0, 50, 100, 50)
    end
    check.near({ 100, 120, 110, 100, 100, 120 }, costs)
  end)

  it("is within 0.5% of Dijkstra on a fine grid on average, and 3% at worst", function()
    local sum, count = 0, 0
    for seed = 1, check.cases(3, 100) do
      local random = newRandom(seed)
      local world, boxes = country.new(random, 2)
      local nav =
        world:newNavigator({ bounds = { 0, 0, 200, 200 }, costs = country.costs, spacing = 4 })
      local goalX, goalY = country.place(random, world, 2)
      local cheapest, field = newGrid(200, 2, boxes)(goalX, goalY), nav:newField()
      field:setGoal(goalX, goalY)
      for _ = 1, 30 do
        local x, y = country.place(random, world, 2)
        local _, _, reached, cost = nav:findPath(x, y, goalX, goalY)
        local expected = cheapest(x, y)
        assert.equal(expected < math.huge, reached)
        -- The grid's own ways are too long by less than this, but only where they take many steps.
        for _, found in
          ipairs(reached and expected > 30 and { cost, (select(3, field:next(x, y))) } or {})
        do
          check.that(math.abs(found / expected - 1) < 0.03, "the cost", seed, x, y, found, expected)
          sum, count = sum + found / expected - 1, count + 1
        end
      end
    end
    check.that(count > 100 and math.abs(sum / count) < 0.005, "the average", sum, count)
  end)

  it("says what is wrong", function()
    local function refuses(text, options) check.raises(text, level, {}, options) end
    refuses("costs: mud: a cost must be positive", { costs = { mud = 0 } })
    refuses("costs: mud: number is infinite", { costs = { mud = math.huge } })
    refuses("costs: {layer = number} expected, but one key is a number", { costs = { "mud" } })
    refuses("links: {layer = number} expected, got string", { links = "door" })
    refuses("links: door: a price cannot be negative", { links = { door = -1 } })
    refuses("both a cost and links", { links = { door = 1 }, costs = { door = 1 } })
    refuses("spacing is too fine", { spacing = 0 })
    refuses("tolerance must be at least a millionth", { radius = 1, tolerance = 0 })
    local nav = level({ { box(0, 0, 90, 90), "mud" } }, { costs = { mud = 2 }, spacing = 2e-4 })
    check.raises("the limit is 1000000 edges", nav.findPath, nav, 0, 0, 1, 1)
  end)
end)
