local check = require "spec.support.check"
local graze = require "graze"

local box, circle, segment = graze.newRectangle, graze.newCircle, graze.newSegment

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

local function itemsOf(list, key)
  local items = {}
  for i, record in ipairs(list) do
    items[i] = record[type(key) == "string" and key or "item"]
  end
  return items
end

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

describe("world:contacts", function()
  it("gives the deepest contact with each item, sensors included", function()
    world:add("coin", circle(-1, -5, 2), { sensor = true })
    local contacts = world:contacts("hero")
    assert.same({ 1, 2, "coin" }, itemsOf(contacts, "other"))
    assert.same({ other = "coin", x = 0.5, y = -5, nx = 1, ny = 0, depth = 1 }, contacts[3])
    assert.same({ "coin" }, itemsOf(world:contacts("hero", { touching = false }), "other"))
  end)

  it("gives the floor's normal at a joint, resting or sunk", function()
    for _, place in ipairs({ { 0, -10 }, { 6, -10 }, { -1, -7 }, { 7, -7 } }) do
      world:update("hero", place[1], place[2])
      local contacts, count = world:contacts("hero")
      assert.equal(2, count)
      for _, contact in ipairs(contacts) do
        assert.same({ 0, -1, place[2] + 10 }, { contact.nx, contact.ny, contact.depth })
      end
      assert.same({ 0, -1, 0 }, { select(4, world:sweep(world:getShape("hero"), 1, 0, "solid")) })
    end
  end)
end)

describe("world:cast", function()
  it("ignores the floor that it rests on, and lists the rest by t", function()
    world:add("far", circle(41, -5, 1))
    world:add("near", box(20, -20, 1, 20))
    world:add("inside", circle(5, -5, 1))
    local hits = world:cast("hero", 40, 0, 0)
    assert.same({ "inside", "near", "far" }, itemsOf(hits))
    assert.same({ item = "near", x = 20, y = -5, nx = -1, ny = 0, t = 0.25 }, hits[2])
    assert.same({ 0, -10 }, { world:getPosition("hero") })
    assert.same({ 2 }, itemsOf(world:cast("hero", 0, 5, 0, "solid")))
  end)

  it("swings a sword through every target", function()
    world:add("blade", segment(100, 0, 130, 0))
    world:add("fly", graze.newPoint(100, 20))
    world:add("orc", circle(80, 0, 2), { sensor = true })
    local hits = world:cast("blade", 0, 0, math.pi, { sensors = true })
    assert.same({ "fly", "orc" }, itemsOf(hits))
    check.near({ 0.5, 1 - math.asin(0.1) / math.pi }, itemsOf(hits, "t"), 1e-8)
    assert.same({ "fly" }, itemsOf(world:cast("blade", 0, 0, math.pi)))
  end)

  it("lets a point or a rolling ball run along tiles and chains", function()
    world:add("rail", graze.newChain(48, 0, 60, 0, 60, 9))
    world:add("rail 2", segment(60, 0, 70, 0))
    world:add("dot", graze.newPoint(-10, 0))
    world:add("ball", circle(-10, -3, 3))
    assert.same({}, (world:cast("dot", 50, 0, 0, "solid")))
    assert.same({}, (world:cast("ball", 75, 0, 25, { ignore = "hero" })))
  end)
end)

describe("a filter's", function()
  it("`ignore` skips a family, and an item that is gone skips nothing", function()
    assert.same({ 1, 2, 3, 4 }, (world:queryRect(-99, -99, 198, 198, { ignore = "sword" })))
    assert.same({ "hero" }, (world:queryPoint(5, -5, { "hero", ignore = "ghost" })))
    assert.is_nil(world:rayCast(-5, -5, 30, -5, { ignore = "hero" }))
  end)

  it("`sensors` stops casts, sweeps and light", function()
    local shot = { "hurt", sensors = true }
    assert.same(
      { "sword", 14, -6 },
      { check.unpack({ world:rayCast(14, -16, 14, 4, shot) }, 1, 3) }
    )
    assert.equal("sword", (world:sweep(circle(14, -16, 1), 0, 12, shot)))
    assert.is_nil(world:rayCast(14, -16, 14, 4, "hurt"))
    assert.is_false(graze.newPolygon((world:visibility(14, -16, 30, shot))):containsPoint(14, -2))
  end)

  it("`touching` tells whether there is room, and lets a resting shape be swept", function()
    local loose = { "solid", touching = false }
    assert.same({}, (world:queryShape(box(0, -20, 10, 20), loose)))
    assert.same({ 2 }, (world:queryRect(0, -20, 10, 20.001, loose)))
    assert.same({}, (world:queryPoint(5, 0, loose)))
    assert.same({}, (world:queryPairs(loose, loose)))
    assert.is_nil(world:sweep(box(0, -20, 10, 20), 30, 0, loose))
    assert.same({ 2, 5, 0, 0, -1, 0 }, { world:sweep(box(0, -20, 10, 20), 3, 1, loose) })
    world:newWatcher("hero", loose):poll(error)
  end)

  it("unknown key is an error, and __call makes it a function", function()
    check.raises("unknown key 'sensor'", world.rayCast, world, 0, 0, 1, 1, { sensor = true })
    check.raises("touching must be true or false", world.queryPoint, world, 0, 0, { touching = 0 })
    check.raises("unknown key 'x'", world.newWatcher, world, { "solid", x = 1 })
    local odd = setmetatable({}, { __call = function(_, item) return item == 1 or item == 3 end })
    assert.same({ 1, 3 }, (world:queryRect(-99, -99, 198, 198, odd)))
  end)

  it("keys make no garbage, nor do casts and contacts", function()
    local filter, outs = { "solid", ignore = "hero", sensors = true, touching = false }, { {}, {} }
    check.noGarbage(function()
      world:update("hero", 0, -9)
      world:rayCast(5, -20, 5, 9, filter)
      world:cast("hero", 9, 9, 1, filter, outs[1])
      world:contacts("hero", filter, outs[2])
      world:getBounds("spark")
    end)
  end)
end)

it("a one-way tile makes no seam with a wall, in an item's contacts", function()
  local level = graze.newWorld()
  level:add("wall", graze.newRectangle(-32, 0, 32, 12))
  level:add("body", graze.newRectangle(0, 3, 12, 20))
  level:add("tile", graze.newRectangle(0, 8, 32, 4), { oneWay = true })
  local contact = level:contacts("body")[1]
  assert.same({ "wall", 0, 1 }, { contact.other, contact.depth, contact.nx })
end)
