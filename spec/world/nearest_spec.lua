local check = require "spec.support.check"
local geos = require "geos"
local graze = require "graze"
local newRandom = require "spec.support.random"
local outlines = require "spec.support.outlines"
local scenes = require "spec.support.scenes"

describe("world:nearestAll", function()
  local world = scenes.worldOf(
    graze.newCircle(9, 0, 1),
    graze.newPoint(0, 5),
    graze.newPoint(-5, 0),
    graze.newRectangle(-1, -1, 2, 2)
  )

  local function items(...)
    local found = world:nearestAll(0, 0, ...)
    for i, record in ipairs(found) do
      found[i] = record.item
    end
    return found
  end

  it("lists the nearest first, with ties in order of adding, up to and at maxDistance", function()
    assert.same(
      { { 4, 2, 3, 1 }, { 4, 2, 3 }, { 4, 2 }, {} },
      { items(9, 8), items(9, 7.9), items(2, 8), items(0, 8) }
    )
    assert.same(
      { { { item = 1, distance = 2, x = 10, y = 0 } }, 1 },
      { world:nearestAll(12, 0, 1) }
    )
  end)

  it("counts only what its filter takes", function()
    assert.same({ 3, 1 }, items(2, 99, function(item) return item % 2 == 1 end))
  end)

  it("makes no garbage with `out`, and refuses a negative number", function()
    local out = {}
    check.noGarbage(function() world:nearestAll(0, 0, 3, 99, nil, out) end)
    check.raises("count is negative", world.nearestAll, world, 0, 0, -1, 1)
    check.raises("maxDistance is negative", world.nearestAll, world, 0, 0, 1, -1)
  end)

  it("agrees with GEOS's distances", function()
    for seed = 1, check.cases(10, 1000) do
      local random, level, distances = newRandom(seed), graze.newWorld(), {}
      for i = 1, 100 do
        local shape =
          graze.newRectangle(random:real(-50, 50), random:real(-50, 50), 3, 9, random:real(0, 7))
        level:add(i, shape)
        if i % 2 == 0 then level:update(i, shape:getPosition()) end
        distances[i] = select(3, geos.compare(outlines.text({ shape }), "POINT(0 0)"))
      end
      local count, most, expected, actual = random:whole(1, 40), random:real(5, 60), {}, {}
      for i, found in ipairs((level:nearestAll(0, 0, count, most))) do
        actual[i] = distances[found.item]
        check.near(
          { actual[i], actual[i] },
          { found.distance, check.lengthOf({ 0, 0, found.x, found.y }) }
        )
      end
      table.sort(distances)
      for i = 1, count do
        expected[i] = distances[i] <= most and distances[i] or nil
      end
      check.near(expected, actual)
    end
  end)
end)
