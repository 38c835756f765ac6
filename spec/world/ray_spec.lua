local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local scenes = require "spec.support.scenes"

local box, circle, segment = graze.newRectangle, graze.newCircle, graze.newSegment
local worldOf = scenes.worldOf

local function walls(...)
  local world = graze.newWorld()
  for i, ends in ipairs({ ... }) do
    world:add(i, segment(check.unpack(ends)))
  end
  return world
end

describe("a ray", function()
  it("misses what is beside it, or only a point off its path", function()
    assert.is_nil(walls({ 1, 2, 1, -2 }):rayCast(0, 0, 0, -1e9))
    assert.is_nil(walls({ 10, 10, 10, 10 }):rayCast(0, 0, 1e9, 0))
    assert.is_nil(
      worldOf(box(-0.875, -11.5, 1.75, 23)):rayCast(-3.869416, 13.0693407, 0.130584, 13.0693407)
    )
  end)

  it("hits a wall square on, a tip, and nothing behind its start", function()
    assert.same({ 1, 0, 0, -1, 0, 0.25 }, { walls({ 0, -10, 0, 10 }):rayCast(-1, 0, 3, 0) })
    check.near(
      { 1, 50, 50, -(0.5 ^ 0.5), 0.5 ^ 0.5, 0.5 },
      { walls({ 0, 0, 50, 50 }, { 50, 50, 0, 100 }, { 0, 100, 0, 0 }):rayCast(25, 50, 75, 50) }
    )
    assert.same(
      { 1, 100, 50, -1, 0, 0.5 },
      { walls({ 100, 0, 100, 100 }, { 0, 100, 0, 50 }, { 0, 50, 0, 0 }):rayCast(50, 50, 150, 50) }
    )
  end)

  it("passes sensors, and one-way shapes from behind", function()
    local world = graze.newWorld()
    world:add("coin", circle(0, -5, 1), { sensor = true })
    world:add("ledge", box(-5, 0, 10, 2), { oneWay = true })
    assert.equal("ledge", (world:rayCast(0, -9, 0, 9)))
    assert.equal("ledge", (world:sweep(circle(0, -9, 1), 0, 20)))
    assert.is_nil(world:rayCastAny(0, 9, 0, -9))
    assert.is_nil(world:rayCastAny(-9, 1, 9, 1))
    assert.is_nil(world:sweep(circle(0, 1, 1), 0, -20))
    assert.same({ "coin", "ledge" }, (world:queryRect(0, -9, 0, 20)))
  end)

  it("finds the face of a one-way shape that stops it, behind one that does not", function()
    local world = graze.newWorld()
    world:add(1, graze.newChain(0, -10, 0, 50, 100, 50), { oneWay = true })
    assert.same({ 1, 20, 50, 0, -1, 0.5 }, { world:rayCast(-10, 20, 50, 80) })
    assert.same({ 1, 20, 50, 0, -1, 0.5 }, { world:sweep(circle(-10, 19, 1), 60, 60) })
  end)

  it("bounces off a seam as off a flat floor, and comes back out of a sharp corner", function()
    check.near(
      { -8, -10, 16, 0, 40, -10 },
      (worldOf(box(16, 0, 16, 16), box(0, 0, 16, 16)):rayBounce(-8, -10, 12, 5, 52, 3))
    )
    local path = worldOf(graze.newChain({ 0, 0, 100, 0, 100, 1 }, true)):rayBounce(
      50,
      0.25,
      -50,
      -0.249999999,
      120,
      1000
    )
    check.near({ 70 }, { path[#path - 1] }, 0.01)
  end)

  it("bounces until its distance or its bounces run out", function()
    local room = worldOf(graze.newChain({ 0, 0, 10, 0, 10, 10, 0, 10 }, true))
    check.near({ 5, 5, 10, 5, 0, 5, 3, 5 }, (room:rayBounce(5, 5, 9, 0, 18, 9)))
    check.near({ 5, 5, 10, 5, 0, 5 }, (room:rayBounce(5, 5, 9, 0, 99, 1)))
    check.near({ 5, 5, 10, 10, 0, 0, 10, 10 }, (room:rayBounce(5, 5, 1, 1, 99, 2)))
  end)
end)

it("a ray may be given a million bounces, and no more", function()
  local world = graze.newWorld()
  check.near({ 0, 0, 9, 0 }, (world:rayBounce(0, 0, 1, 0, 9, 1e6)))
  check.raises("too many bounces", world.rayBounce, world, 0, 0, 1, 0, 9, 1.1e6)
end)

describe("a ray", function()
  it("uses up its distance over any number of bounces", function()
    local world = worldOf(segment(0, -9, 0, 9), segment(10, -9, 10, 9))
    check.near({ 5, 0, 10, 0, 0, 0, 10, 0, 0, 0, 3, 0 }, (world:rayBounce(5, 0, 1, 0, 38, 9)), 1e-9)
  end)

  it("is not stopped by the inside of a one-way solid's underside", function()
    local world = graze.newWorld()
    world:add(1, graze.newPolygon(0, 0, 10, 0, 10, 4, 20, 4, 20, 8, 0, 8), { oneWay = true })
    assert.is_nil(world:rayCast(-5, 1, 5, 11))
  end)

  it("from far away finds an item that was added outside a world in use", function()
    local world = graze.newWorld()
    for i = 1, 100 do
      world:add(i, box(i, 0, 1, 1))
    end
    world:queryPoint(0, 0)
    world:add("outpost", box(1e6, -5, 10, 10))
    assert.equal("outpost", (world:rayCast(1e9, 0.5, 0, 0.5)))
  end)
end)

describe("rayBounce", function()
  it("keeps its slope and length among tiles, however it grazes their corners", function()
    local random = newRandom(4)
    for level = 1, check.cases(150, 15000) do
      local world = graze.newWorld()
      world:add("room", graze.newChain({ 0, 0, 160, 0, 160, 160, 0, 160 }, true))
      for i = 1, 12 do
        world:add(i, box(16 * random:whole(0, 9), 16 * random:whole(0, 9), 16, 16))
      end
      local x, y = 8 * random:whole(1, 19), 8 * random:whole(1, 19)
      local dx, dy = random:pick({ -3, -1, 1, 2, 5 }), random:pick({ -2, -1, 1, 3 })
      local path = not world:queryPoint(x, y)[1] and world:rayBounce(x, y, dx, dy, 1000, 1000)
      check.that(
        not path or math.abs(check.lengthOf(path) - 1000) < 1e-6,
        "the whole length",
        level,
        path
      )
      for i = 3, path and #path or 0, 2 do
        local u, v = math.abs(path[i] - path[i - 2]), math.abs(path[i + 1] - path[i - 1])
        check.that(math.abs(u * math.abs(dy) - v * math.abs(dx)) < 1e-6, "one slope", level, i)
        check.that(u + v > 1e-6 or i == #path - 1, "no second bounce on a spot", level, i)
      end
    end
  end)

  it("comes back out of a cusp", function()
    for _, other in ipairs({
      circle(0, -10, 10),
      graze.newSegment(-50, 0, 50, 0),
      box(-50, -9, 100, 9),
    }) do
      for _, y in ipairs({ 0, 1e-13, 1e-9, 1e-4, 0.1 }) do
        local world = graze.newWorld()
        world:add(1, circle(0, 10, 10))
        world:add(2, other)
        local path = world:rayBounce(-30, y, 1, 0, 100, 1e5)
        check.that(
          math.abs(check.lengthOf(path) - 100) < 1e-4,
          "the whole length",
          other,
          y,
          #path,
          check.lengthOf(path)
        )
        check.that(y == 0 or path[#path - 1] < 0, "staying on its side", other, y)
      end
    end
  end)
end)
