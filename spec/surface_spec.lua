local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"

local box, circle = graze.newRectangle, graze.newCircle

-- Ground of flat and sloped columns: as tiles in any order, as one group and as one polygon.
local function newGround(random, scale)
  local outline, tiles, joints, y = {}, {}, {}, 0
  for i = 0, 7 do
    local left, right, toY =
      16 * i * scale, 16 * (i + 1) * scale, y + scale * random:pick({ 0, 0, 0, 8, -8, 16 })
    local tile = y == toY and box(left, y, right - left, 200)
      or graze.newPolygon(left, y, right, toY, right, 200, left, 200)
    if y == toY and scale ~= 1 then
      tile = graze.newPolygon(left, y, right, y, right, 200, left, 200)
    end
    table.insert(tiles, random:whole(1, #tiles + 1), tile)
    outline[#outline + 1], outline[#outline + 2], joints[i], y =
      { left, y }, { right, toY }, { left, y }, toY
  end
  outline[#outline + 1], outline[#outline + 2] = { 128 * scale, 200 }, { 64 * scale, 199 }
  outline[#outline + 1] = { 0, 200 }
  local worlds = { graze.newWorld(), graze.newWorld(), graze.newWorld() }
  local whole = graze.newPolygon(outline)
  worlds[1]:add(1, whole)
  worlds[2]:add(1, graze.newGroup(tiles))
  for i, tile in ipairs(tiles) do
    worlds[3]:add(i, tile)
  end
  return worlds, joints, whole
end

describe("at a joint of tiles", function()
  it("rays and sweeps meet what they would on one polygon", function()
    local random = newRandom(2)
    for level = 1, check.cases(60, 6000) do
      local worlds, joints, whole = newGround(random, level % 3 == 0 and 0.1 or 1)
      for case = 1, 20 do
        local x, y = check.unpack(joints[random:whole(1, 7)])
        local dx, dy = random:whole(-8, 8) + 0.25, random:whole(1, 8)
        local fromX, fromY = x - dx, y - dy
        local body = random:pick({
          box(fromX, fromY - 4, 4, 4),
          box(fromX - 4, fromY - 4, 4, 4),
          circle(fromX, fromY - 2, 2),
          graze.newTriangle(fromX, fromY, fromX - 1, fromY - 4, fromX + 1, fromY - 4),
        })
        local function ask(world)
          if case % 2 == 0 then
            return { select(4, world:rayCast(fromX, fromY, x + dx, y + dy)) }
          end
          return {
            select(
              4,
              world:sweep(body, 2 * dx, 2 * dy, case % 4 == 1 and { touching = false } or nil)
            ),
          }
        end
        local expected = not whole:intersects(
          case % 2 == 0 and graze.newPoint(fromX, fromY) or body
        ) and ask(worlds[1])
        for i = 2, expected and 3 or 0 do
          local actual = ask(worlds[i])
          actual[4] = nil
          local same, fault = pcall(check.near, expected, actual, 1e-9)
          check.that(same, "the same surface", level, case, i, body, dx, dy, fault)
        end
      end
    end
  end)

  it("a sunken ball has the floor's normal on both", function()
    local tiles = { graze.newRectangle(0, 100, 16, 16), graze.newRectangle(16, 100, 16, 16) }
    local world, ball = graze.newWorld(), graze.newCircle(13, 95, 8)
    for i, shape in ipairs({ tiles[1], tiles[2], ball }) do
      world:add(i, shape)
    end
    for _, contacts in ipairs({ world:contacts(3), (ball:contacts(graze.newGroup(tiles))) }) do
      assert.same(
        { 0, -1, 0, -1 },
        { contacts[1].nx, contacts[1].ny, contacts[2].nx, contacts[2].ny }
      )
    end
  end)

  it("a ray along the floor meets nothing, and a list has the floor's normal for both", function()
    local world = graze.newWorld()
    for i = 3, 1, -1 do
      world:add(i, box(16 * i, 0, 16, 16))
    end
    assert.is_nil(world:rayCast(20, 0, 99, 0))
    assert.same({}, (world:rayCastAll(20, 0, 99, 0)))
    local hits = world:rayCastAll(0, -4, 40, 1)
    assert.same({ 2, 0, -1, 0, -1 }, { #hits, hits[1].nx, hits[1].ny, hits[2].nx, hits[2].ny })
  end)
end)

describe("a hit's point", function()
  it("is never inside the solid, so a ray sent on from it hits again", function()
    local random, hits = newRandom(3), 0
    for case = 1, check.cases(4000, 400000) do
      local sample = case % 13 == 0 and samples.random(random, "group", false)
        or samples.any(random, case % 5 == 0)
      local shape, offset = samples.build(sample), case % 3 == 0 and 1e7 or 0
      shape:translate(offset, offset)
      local x1, y1, x2, y2 =
        random:real(-20, 30), random:real(-20, 30), random:real(0, 10), random:real(0, 10)
      local x, y, nx, ny = shape:rayCast(offset + x1, offset + y1, offset + x2, offset + y2)
      if case % 2 == 0 then
        local body =
          samples.build(samples.random(random, samples.types[random:whole(5, 12)], false))
        body:setPosition(offset + x1, offset + y1)
        x, y = nil, nil
        if not body:intersects(shape) then
          x, y = body:sweep(shape, x2 - x1, y2 - y1)
        end
      elseif x and shape:getArea() > 0 and sample[1] ~= "group" and case % 5 > 0 then
        check.that(shape:rayCast(x, y, x - nx, y - ny), "a second hit", case, sample)
      end
      if x then
        local contained, onBoundary = shape:containsPoint(x, y)
        check.that(onBoundary or not contained, "a point outside", case, sample, x, y)
        hits = hits + 1
      end
    end
    assert.is_true(hits > 1000)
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

describe("a one-way shape stops a sweep just when it stops a move", function()
  it("for a circle that is leaving a chain as it grazes the peak", function()
    local world = graze.newWorld()
    world:add("ledge", graze.newChain(0, 0, 20, -5, 40, 0), { oneWay = true })
    assert.is_nil(world:sweep(circle(0.55624991629668, -4.5721764439446, 5), 21.18, -5.8107))
  end)

  it("for round and square bodies near a ledge's corner", function()
    local random, stopped = newRandom(5), 0
    for case = 1, check.cases(1000, 50000) do
      local world, x, y = graze.newWorld(), random:real(-20, 5), random:real(-14, 6)
      local body =
        random:pick({ circle(x, y, 5), box(x, y, 6, 6), graze.newCapsule(x, y, x, y - 6, 4) })
      world:add(
        "ledge",
        random:pick({ box(0, 0, 40, 4), graze.newChain(0, 0, 20, -5, 40, 0) }),
        { oneWay = true, layer = "ledge" }
      )
      world:add("body", body)
      local dx, dy = random:real(0, 30), random:pick({ 0, random:real(-9, 9) })
      local blocked = select(4, world:check("body", x + dx, y + dy)) > 0
      check.that(
        blocked == (world:sweep(body, dx, dy, "ledge") ~= nil),
        "one rule",
        case,
        body,
        dx,
        dy
      )
      stopped = stopped + (blocked and 1 or 0)
    end
    assert.is_true(stopped > 50)
  end)
end)
