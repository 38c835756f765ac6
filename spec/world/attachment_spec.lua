local check = require "spec.support.check"
local graze = require "graze"

local box, circle = graze.newRectangle, graze.newCircle

local world
before_each(function()
  world = graze.newWorld()
  for i = 1, 4 do
    world:add(i, box(16 * i - 32, 0, 16, 16), { layer = "solid" })
  end
  world:add("hero", box(0, -10, 10, 10), { layer = "hero" })
  world:add("sword", box(10, -6, 8, 2), { parent = "hero", layer = "hurt", sensor = true })
  world:add("spark", circle(20, -5, 1), { parent = "sword" })
end)

describe("an attached item", function()
  it("keeps its pose relative to its parent", function()
    world:update("hero", 100, 0, math.pi / 2)
    assert.same({ math.pi / 2, 96, 10 }, { world:getAngle("sword"), world:getPosition("sword") })
    assert.same({ 94, 19, 96, 21 }, { world:getBounds("spark") })
    world:update("hero", 0, -50, 0)
    world:move("hero", 5, 99)
    assert.same({ "spark" }, (world:queryPoint(25, -5)))
  end)

  it(
    "takes a new relative pose when it is updated, and stays when its parent is reshaped",
    function()
      world:update("sword", -8, -6, math.pi)
      world:setShape("hero", box(0, -5, 10, 5))
      world:update("hero", 1, -5)
      assert.same({ math.pi, -7, -6 }, { world:getAngle("sword"), world:getPosition("sword") })
      assert.same({ -17, -7 }, { world:getPosition("spark") })
    end
  )

  it("goes with its parent, unless it has let go", function()
    world:add("hat", circle(5, -12, 1), { parent = "hero" })
    assert.equal("hero", world:getOptions("hat").parent)
    world:setOptions("hat", { layer = "hats" })
    world:setOptions("spark", { parent = false })
    world:remove("hero")
    assert.same({ 1, 2, 3, 4, "spark" }, (world:getItems()))
    assert.is_false(world:has("hat"))
    assert.is_nil(world:getOptions("spark").parent)
  end)

  it("refuses a missing parent, a cycle and too deep a chain, and nothing changes", function()
    check.raises(
      "the parent is not in the world",
      world.add,
      world,
      "x",
      circle(0, 0, 1),
      { parent = "ghost" }
    )
    check.raises("cycle", world.setOptions, world, "hero", { parent = "spark", layer = "new" })
    check.raises("cycle", world.setOptions, world, "hero", { parent = "hero" })
    assert.same({ 7, "hero" }, { world:count(), world:getOptions("hero").layer })
    for depth = 1, 64 do
      world:add(-depth, circle(0, 0, 1), { parent = depth == 1 and 1 or 1 - depth })
    end
    check.raises("the limit is 64", world.add, world, "x", circle(0, 0, 1), { parent = -64 })
    check.raises("the limit is 64", world.setOptions, world, "hero", { parent = -62 })
    world:update("spark", 1e30, 0)
    check.raises("larger than 1e30", world.update, world, "hero", 1e30, 0)
    assert.same({ 0, -10 }, { world:getPosition("hero") })
  end)

  it("is never in its family's way", function()
    assert.equal(30, (world:move("hero", 30, -10)))
    assert.same({}, (world:cast("spark", -30, 0, 0)))
    assert.same({}, (world:contacts("sword")))
  end)
end)
