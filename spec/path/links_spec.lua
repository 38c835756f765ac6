local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"

-- Rooms side by side, each 25 wide. A link is {name, x1, y1, x2, y2 [, oneWay]}.
local function rooms(links, price, radius)
  local world = graze.newWorld()
  for x = 25, 75, 25 do
    world:add(x, graze.newSegment(x, 0, x, 100))
  end
  for _, link in ipairs(links) do
    world:add(
      link[1],
      graze.newSegment(check.unpack(link, 2, 5)),
      { layer = "link", oneWay = link[6] }
    )
  end
  return world:newNavigator({
    bounds = { 0, 0, 100, 100 },
    links = { link = price },
    radius = radius,
  }),
    world
end

describe("a link", function()
  it("joins its ends both ways at its price, and the path names it", function()
    local nav = rooms({ { "a", 20, 50, 30, 50 }, { "b", 90, 10, 40, 50 } }, 7)
    assert.same(
      { { 10, 50, 20, 50, 30, 50, 40, 50, 90, 10, 90, 30 }, 6, true, 54, { [2] = "a", [4] = "b" } },
      { nav:findPath(10, 50, 90, 30) }
    )
    assert.same({ { 90, 10, 40, 50 }, 2, true, 7, { "b" } }, { nav:findPath(90, 10, 40, 50) })
  end)

  it("may start where another ends, and is a chain's first and last points", function()
    local nav, world = rooms({ { "a", 10, 10, 30, 10 } }, 1)
    world:add("b", graze.newChain(30, 10, 10, 90, 60, 10), { layer = "link" })
    assert.same(
      { { 10, 10, 30, 10, 60, 10 }, 3, true, 2, { "a", "b" } },
      { nav:findPath(10, 10, 60, 10) }
    )
  end)

  it("is taken only where it is cheaper than walking", function()
    for price, links in pairs({ [59] = { [2] = "a" }, [61] = {} }) do
      local _, _, _, cost, taken =
        rooms({ { "a", 10, 20, 10, 80 } }, price):findPath(10, 10, 10, 90)
      assert.same({ math.min(80, 20 + price), links }, { cost, taken })
    end
  end)

  it(
    "that is one-way leads only from first to last, and a path ends as near as links take it",
    function()
      local nav = rooms({ { "a", 10, 50, 30, 50, true }, { "b", 60, 50, 40, 50, true } }, 0)
      assert.same(
        { { 10, 50, 30, 50, 50, 50 }, 3, false, 20, { "a" } },
        { nav:findPath(10, 50, 90, 50) }
      )
      local field = nav:newField()
      field:setGoal(10, 10)
      assert.is_nil(field:next(30, 50))
      field:setGoal(40, 10)
      assert.same(
        { { 60, 50, 45 }, { 40, 50, 40, "b" } },
        { { field:next(65, 50) }, { field:next(60, 50) } }
      )
    end
  )

  it("has its ends moved to where there is room, and is left out if one is off the map", function()
    local nav, world = rooms({ { "a", 24, 50, 26, 50 } }, 0, 5)
    local path, _, _, _, links = nav:findPath(10, 50, 40, 50)
    check.near({ 10, 50, 20, 50, 30, 50, 40, 50 }, path, 1e-5)
    assert.same({ [2] = "a" }, links)
    world:setShape("a", graze.newSegment(10, 50, 40, -1))
    assert.is_false((select(3, nav:findPath(10, 50, 40, 50))))
  end)

  it("is given by a field once the agent's circle covers its entrance", function()
    local field = rooms({ { "a", 10, 50, 40, 50 } }, 3, 2):newField()
    field:setGoal(40, 60)
    assert.same(
      { { 10, 50, 16 }, { 40, 50, 14, "a" } },
      { { field:next(10, 47) }, { field:next(10, 49) } }
    )
  end)

  it("gives the costs that Floyd and Warshall do, and never leads an agent in a ring", function()
    for seed = 1, check.cases(40, 2000) do
      local random, links, places, costs = newRandom(seed), {}, {}, {}
      local price = random:pick({ 0, 0, 4 })
      for i = 1, 10 do
        places[i] = { 25 * random:whole(0, 3) + 5 * random:whole(1, 4), 10 * random:whole(1, 3) }
      end
      for i, a in ipairs(places) do
        costs[i] = {}
        for k, b in ipairs(places) do
          local together = math.floor(a[1] / 25) == math.floor(b[1] / 25)
          costs[i][k] = together and check.lengthOf({ a[1], a[2], b[1], b[2] }) or math.huge
        end
      end
      for name = 1, 9 do
        local i, k, oneWay = random:whole(1, 10), random:whole(1, 10), random:unit() < 0.5
        links[name] = { name, places[i][1], places[i][2], places[k][1], places[k][2], oneWay }
        costs[i][k] = math.min(costs[i][k], price)
        if not oneWay then costs[k][i] = math.min(costs[k][i], price) end
      end
      for via = 1, 10 do
        for i = 1, 10 do
          for k = 1, 10 do
            costs[i][k] = math.min(costs[i][k], costs[i][via] + costs[via][k])
          end
        end
      end
      local nav = rooms(links, price)
      local field, goalX, goalY = nav:newField(), places[1][1], places[1][2]
      field:setGoal(goalX, goalY)
      for i, place in ipairs(places) do
        local x, y = place[1], place[2]
        local _, _, reached, cost = nav:findPath(x, y, goalX, goalY)
        check.near(
          { costs[i][1], costs[i][1] },
          { reached and cost or math.huge, ({ field:next(x, y) })[3] or math.huge }
        )
        for _ = 1, reached and 20 or 0 do
          x, y = field:next(x, y)
        end
        check.that(not reached or x == goalX and y == goalY, "arriving", seed, i)
      end
    end
  end)

  it("makes no garbage with `out`, and leaves nothing of the last path", function()
    local nav, out = rooms({ { "a", 20, 50, 30, 50 } }, 7), {}
    check.noGarbage(function() nav:findPath(10, 50, 40, 50, out) end)
    assert.same({}, (select(5, nav:findPath(10, 50, 10, 60, out))))
  end)

  it("must be a segment or a chain", function()
    local nav, world = rooms({}, 1)
    world:add("pad", graze.newCircle(5, 5, 2), { layer = "link" })
    check.raises("must be a segment or a chain", nav.findPath, nav, 1, 1, 2, 2)
    world:remove("pad")
    assert.is_true((select(3, nav:findPath(1, 1, 2, 2))))
  end)
end)
