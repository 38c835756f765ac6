local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local box, circle = graze.newRectangle, graze.newCircle
local worldOf = scenes.worldOf

describe("a world", function()
  it("has 64 layers", function()
    local world, dot = graze.newWorld(), graze.newPoint(0, 0)
    for i = 1, 64 do
      world:add(i, dot, { layer = "layer " .. i })
    end
    check.raises("layer 'extra' is one too many", world.add, world, 65, dot, { layer = "extra" })
    assert.same(
      { 1, 32, 33, 64 },
      (world:queryPoint(0, 0, { "layer 64", "layer 33", "layer 32", "layer 1" }, {}))
    )
  end)

  it("reuses the number of a layer that has been emptied", function()
    local world, dot = graze.newWorld(), graze.newPoint(0, 0)
    for i = 1, 200 do
      world:add(i, dot, { layer = "room " .. i })
      if i > 9 then world:remove(i - 9) end
    end
    assert.same({ 195 }, (world:queryPoint(0, 0, { "room 1", "room 131", "room 195" })))
  end)
end)

describe("a layer", function()
  it("is found when its first item joins a large world that is in use", function()
    local world = graze.newWorld()
    for i = 0, 1023 do
      world:add(i, box(i % 32 * 10, math.floor(i / 32) * 10, 4, 4))
    end
    for i = 1, 20 do
      local name, x, y = "layer " .. i, i * 10 + 7, i * 7 % 32 * 10 + 7
      assert.same({}, (world:queryPoint(x, y)))
      world:add(name, circle(x, y, 1), { layer = name })
      assert.same({ name }, (world:queryPoint(x, y, name)))
      assert.equal(name, (world:rayCast(-9, y, 999, y, name)))
      assert.equal(name, (world:nearest(0, 0, name)))
    end
  end)

  it("that no item has matches nothing, and nor does an empty list", function()
    local world = worldOf(circle(5, 0, 1))
    for _, filter in ipairs({ "ghost", { "ghost" }, {} }) do
      assert.is_nil(world:rayCast(0, 0, 9, 0, filter))
      assert.is_nil(world:nearest(0, 0, filter))
      assert.same({ {}, 0 }, { world:queryRect(0, 0, 9, 9, filter, { "stale" }) })
    end
  end)
end)

describe("a world", function()
  it("finds each of its 64 layers alone", function()
    local world, out = graze.newWorld(), {}
    for i = 1, 64 do
      world:add(i, circle(5, 0, 1), { layer = "layer " .. i })
    end
    for i = 1, 64 do
      assert.equal(i, (world:rayCast(0, 0, 9, 0, "layer " .. i)))
      assert.same({ i }, (world:queryPoint(5, 0, { "layer " .. i }, out)))
    end
  end)
end)
