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

it("a one-way tile makes no seam with a wall, in an item's contacts", function()
  local level = graze.newWorld()
  level:add("wall", graze.newRectangle(-32, 0, 32, 12))
  level:add("body", graze.newRectangle(0, 3, 12, 20))
  level:add("tile", graze.newRectangle(0, 8, 32, 4), { oneWay = true })
  local contact = level:contacts("body")[1]
  assert.same({ "wall", 0, 1 }, { contact.other, contact.depth, contact.nx })
end)
