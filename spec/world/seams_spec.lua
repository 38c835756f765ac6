local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"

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

it(
  "a ray from very far away hits what it would hit alone, whatever runs along beside it",
  function()
    local random = require("spec.support.random")(1)
    for _ = 1, check.cases(2000, 200000) do
      local far, world = 10 ^ random:real(9, 18), graze.newWorld()
      local rock =
        graze.polygon.hull(0, 0, random:real(-9, 9), random:real(-9, 9), random:real(-9, 9), -9)
      local y, gap = random:real(-9, 0), random:real(1, 40)
      world:add("rock", rock)
      world:add("shore", graze.newRectangle(10, gap, far, 10))
      local expected = rock:rayCast(far, y, -far / 9, y) and "rock"
      assert.equal(expected, (world:rayCast(far, y, -far / 9, y)))
      assert.equal(expected and 1 or 0, (select(2, world:rayCastAll(far, y, -far / 9, y))))
    end
  end
)
