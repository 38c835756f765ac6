local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"

local box, circle, group, segment =
  graze.newRectangle, graze.newCircle, graze.newGroup, graze.newSegment

local function pair() return group({ box(0, 0, 10, 10), box(10, 0, 10, 10) }) end

describe("a group", function()
  it("copies its parts, flattens groups, and takes its first part's anchor", function()
    local head = circle(3, 4, 1)
    local body = group({ head, pair() })
    head:translate(50, 0)
    local parts, count = body:getParts()
    assert.same({ "group", 3, 3, 4 }, { body:getType(), count, body:getPosition() })
    assert.same({ "circle", 10, 0 }, { parts[1]:getType(), parts[3]:getPosition() })
    assert.same({ 0, 0, 20, 10 }, { body:getBounds() })
  end)

  it("poses its parts, and gives them posed", function()
    local body = group({ circle(0, 0, 1), box(4, 0, 2, 1, math.pi / 2) })
    body:setAngle(math.pi / 2)
    body:setPosition(10, 10)
    local part = body:clone():getParts()[2]
    assert.same({ math.pi, 10, 14 }, { part:getAngle(), part:getPosition() })
    assert.same({ 8, 13, 10, 14 }, { part:getBounds() })
  end)

  it("names the part that is hit, as other shapes do not", function()
    assert.same({ 15, 0, 0, -1, 0.5, 2 }, { pair():rayCast(15, -5, 15, 5) })
    assert.same({ 20, 5, 1, 0, 0.5, 2 }, { circle(26, 5, 1):sweep(pair(), -10, 0) })
    assert.equal(2, select(6, circle(15, 5, 1):sweep(pair(), 1, 0)))
    assert.equal(5, select("#", pair():sweep(circle(26, 5, 1), 10, 0)))
    assert.equal(5, select("#", box(0, 0, 1, 1):rayCast(-1, 0.5, 1, 0.5)))
    local world = graze.newWorld()
    world:add("pair", pair())
    world:add("ball", circle(15, -5, 1))
    assert.equal(2, select(7, world:rayCast(18, -5, 18, 5)))
    assert.equal(2, select(7, world:sweep(circle(18, -5, 1), 0, 9)))
    assert.equal(2, world:cast("ball", 0, 9, 0)[1].otherPart)
    assert.equal(2, world:cast("pair", 0, -9, 0)[1].part)
    local hits = world:rayCastAll(15, -9, 15, 5)
    assert.same({ nil, 2 }, { hits[1].part, hits[2].part })
    assert.is_nil(world:rayCastAll(15, 5, 15, -9, nil, { hits[2] })[1].part)
  end)

  it("has no surface at a seam", function()
    assert.same({ true, false }, { pair():containsPoint(10, 5) })
    assert.same({ true, true }, { pair():containsPoint(10, 0) })
    assert.is_nil(pair():rayCast(5, 5, 30, 5))
    assert.same({ 10, 0, 0, -1 }, { check.unpack({ pair():rayCast(-20, -5, 40, 5) }, 1, 4) })
    assert.same({ 0, 5, 20, 5 }, (pair():intersections(segment(-5, 5, 25, 5))))
    assert.same({ 0, 5, 20, 5, 0.25, 0.75 }, { segment(-10, 5, 30, 5):clip(pair()) })
    check.near({ 2, 0, -1 }, { box(9, -2, 2, 4):penetration(pair()) }, 1e-6)
    for _, contact in ipairs((box(5, -2, 6, 4):contacts(pair()))) do
      assert.same({ 0, -1, 2 }, { contact.nx, contact.ny, contact.depth })
    end
    local world = graze.newWorld()
    world:add(1, pair())
    assert.equal(64, select(2, world:visibility(5, 5, 99)))
  end)

  it("is hit again by a ray that leaves it and comes back", function()
    local cup = group({ box(0, 0, 4, 10), box(4, 6, 4, 4), box(8, 0, 4, 10) })
    assert.same({ 8, 2, -1, 0, 0.75, 3 }, { cup:rayCast(2, 2, 10, 2) })
  end)

  it("counts what its parts share once, in its area and centre", function()
    check.near({ 200, 10, 5 }, { pair():getArea(), pair():getCenter() }, 1e-9)
    local ell =
      group({ box(0, 0, 10, 4), box(0, 0, 4, 10), box(0, 0, 4, 10), segment(0, 0, 50, 50) })
    check.near({ 64, 3.875, 3.875 }, { ell:getArea(), ell:getCenter() }, 1e-9)
    local lens = 2 * math.pi / 3 - math.sqrt(3) / 2
    check.near(
      { 2 * math.pi - lens },
      { group({ circle(0, 0, 1), circle(1, 0, 1) }):getArea() },
      1e-5
    )
    check.near({ math.pi }, { group({ circle(0, 0, 1), circle(0, 0, 1) }):getArea() }, 1e-5)
    local pill = graze.newCapsule(0, 0, 10, 0, 1)
    check.near({ 90 + math.pi / 2 }, { group({ pill, box(-2, 0, 16, 5) }):getArea() }, 1e-4)
  end)

  it("refuses no parts, an unbounded part and too many", function()
    check.raises("at least one part", group, {})
    check.raises("list of shapes expected", group, circle(0, 0, 1))
    check.raises("at index 2: a ray is unbounded", group, { pair(), graze.newRay(0, 0, 1, 0) })
    check.raises("at index 1: shape expected", group, { 5 })
    check.raises("see getParts", pair().getPoints, pair())
    local many = {}
    for i = 1, 2049 do
      many[i] = pair()
    end
    check.raises("too many parts: the limit is 4096", group, many)
    many[2049] = nil
    assert.equal(4096, select(2, group(many):getParts()))
  end)

  it("answers as its parts do", function()
    local random = newRandom(4)
    for case = 1, check.cases(400, 60000) do
      local whole = case % 2 == 0
      local sample, otherSample = samples.random(random, "group", whole), samples.any(random, whole)
      for i = #sample + 1, case % 9 == 0 and 30 or 0 do
        sample[i] = samples.random(random, "triangle", whole)
      end
      local body, other = samples.build(sample), samples.build(otherSample)
      if not whole then body:setAngle(random:real(-4, 4)) end
      other:translate(random:whole(-9, 9), random:whole(-9, 9))
      local dx, dy, x, y =
        random:whole(-20, 20), random:whole(-20, 20), random:whole(-9, 20), random:whole(-9, 20)
      local distance, swept, cast, holds = math.huge, math.huge, math.huge, false
      local parts = body:getParts()
      for _, part in ipairs(parts) do
        distance = math.min(distance, (part:distance(other)))
        swept = math.min(swept, select(5, other:sweep(part, dx, dy)) or math.huge)
        cast = math.min(cast, select(5, part:rayCast(x, y, x + dx, y + dy)) or math.huge)
        holds = holds or part:containsPoint(x, y)
      end
      local function that(condition, claim) check.that(condition, claim, case, sample, otherSample) end
      that(
        body:intersects(other) == (distance == 0) and body:distance(other) == distance,
        "distance"
      )
      that(body:containsPoint(x, y) == holds, "containsPoint")
      local t, part = select(5, other:sweep(body, dx, dy))
      that(not t and swept > 1 or t and math.abs(t - swept) < 1e-7, "sweep")
      that(
        not t or math.abs(select(5, other:sweep(parts[part], dx, dy)) - t) < 1e-7,
        "the part swept"
      )
      that(holds or (select(5, body:rayCast(x, y, x + dx, y + dy)) or math.huge) == cast, "rayCast")
    end
  end)
end)

describe("a seam between two parts", function()
  it("is inside the group, even where a third part's curve touches it", function()
    local joined = graze.newGroup({
      graze.newRectangle(4, 8, 5, 3),
      graze.newCircle(7, 10, 2),
      graze.newRectangle(9, 6, 2, 5),
    })
    assert.same({ true, false }, { joined:containsPoint(9, 10) })
  end)
end)
