local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"

local LAYERS = { "a", "b", "c" }

-- A world and a plain list, changed together. Items are tables that hold their own shape.
local function newMirror(random, offset, side)
  local mirror = { world = graze.newWorld(), items = {} }
  local world, items = mirror.world, mirror.items

  function mirror.place()
    return offset + random:whole(0, side),
      offset + (random:unit() < 0.5 and random:whole(0, side) or random:real(0, side))
  end

  function mirror.shape()
    local type = random:pick(
      random:unit() < 0.1 and samples.types or { "segment", "circle", "rectangle", "capsule" }
    )
    local shape = samples.build(samples.random(random, type, random:unit() < 0.5))
    shape:setPosition(mirror.place())
    if type == "segment" then return graze.newSegment(shape:unpack()) end
    return random:unit() < 0.005 and graze.newCircle(offset - 1e6, offset, 1e6 + 3) or shape
  end

  function mirror.change(wanted)
    local roll, index = random:unit(), random:whole(1, #items)
    local item = items[index]
    if #items == 0 or roll < (#items < wanted and 0.5 or 0.1) then
      item = { shape = mirror.shape(), layer = random:pick(LAYERS), sensor = random:unit() < 0.1 }
      items[#items + 1] = world:add(item, item.shape, { layer = item.layer, sensor = item.sensor })
    elseif roll < 0.6 then
      world:remove(table.remove(items, index))
    elseif roll < 0.9 then
      local x, y = item.shape:getPosition()
      x, y = x + random:whole(-2, 2), y + random:real(-2, 2)
      if roll < 0.65 then
        x, y = mirror.place()
      end
      local angle = roll > 0.87 and random:real(0, 7) or nil
      item.shape:setPosition(x, y)
      if angle then item.shape:setAngle(angle) end
      world:update(item, x, y, angle)
    elseif roll < 0.95 then
      item.shape = mirror.shape()
      world:setShape(item, item.shape)
    else
      item.layer = random:pick(LAYERS)
      world:setOptions(item, { layer = item.layer })
    end
  end

  return mirror
end

local function newFilter(random)
  local skipped, kind = random:pick(LAYERS), random:whole(1, 4)
  local function isOther(item) return item.layer ~= skipped end
  if kind == 1 then
    return nil, function() return true end
  end
  if kind == 2 then
    return skipped, function(item) return not isOther(item) end
  end
  if kind == 3 then return isOther, isOther end
  return { "a", "c" }, function(item) return item.layer ~= "b" end
end

-- {item, answers...} for each item that answers, in order of the answer at `key`, then of insertion.
local function ranked(items, passes, key, ask)
  local found = {}
  for i, item in ipairs(items) do
    local answer = passes(item) and { item, ask(item) }
    if answer and answer[2] then
      found[#found + 1], answer.index = answer, i
    end
  end
  table.sort(
    found,
    function(a, b)
      return a[key] ~= b[key] and a[key] < b[key] or a[key] == b[key] and a.index < b.index
    end
  )
  return found
end

-- A shape alone cannot know that its face is buried. Where another's outline passes through the hit,
-- to within rounding, the world may give the normal that that one gives alone.
local function checkHit(items, expected, actual)
  local x, y, nx, ny = check.unpack(actual, 2, 5)
  if expected[1] and actual[1] and (expected[4] ~= nx or expected[5] ~= ny) then
    local rounding = 2 ^ -50 * math.max(math.abs(x), math.abs(y), 1)
    local reach = 2 ^ 10 * rounding
    for _, item in ipairs(items) do
      local hitX, hitY, hitNx, hitNy =
        item.shape:rayCast(x + reach * nx, y + reach * ny, x - reach * nx, y - reach * ny)
      if
        item ~= expected[1]
        and hitX
        and math.abs(hitX - x) + math.abs(hitY - y) <= rounding
        and math.abs(hitNx - nx) + math.abs(hitNy - ny) < 1e-9
      then
        expected = { expected[1], expected[2], expected[3], nx, ny, expected[6] }
      end
    end
  end
  check.near(expected, actual, 0)
end

local function compareQueries(mirror, random)
  local world, items = mirror.world, mirror.items
  local filter, passes = newFilter(random)
  local function blocks(item) return passes(item) and not item.sensor end
  local x, y = mirror.place()
  local toX, toY = mirror.place()
  local roll, probe = random:unit(), mirror.shape()
  if roll < 0.2 then
    toX = x
  elseif roll < 0.3 then
    x, y = x - 1e12, y - random:pick({ 0, 3e11 })
  end

  local hits = ranked(
    items,
    blocks,
    6,
    function(item) return item.shape:rayCast(x, y, toX, toY) end
  )
  checkHit(items, hits[1] or {}, { world:rayCast(x, y, toX, toY, filter) })
  check.that((world:rayCastAny(x, y, toX, toY, filter) ~= nil) == (#hits > 0), "rayCastAny")
  local all, count = world:rayCastAll(x, y, toX, toY, filter)
  check.that(count == #hits, "rayCastAll", count, #hits)
  for i, hit in ipairs(all) do
    checkHit(items, hits[i], { hit.item, hit.x, hit.y, hit.nx, hit.ny, hit.t })
  end

  local dx, dy = random:whole(-30, 30), random:whole(-30, 30)
  local swept = ranked(items, blocks, 6, function(item) return probe:sweep(item.shape, dx, dy) end)
  check.near(swept[1] or {}, { world:sweep(probe, dx, dy, filter) }, 0)

  local point, area =
    graze.newPoint(toX, toY), graze.newRectangle(toX, toY, math.abs(dx), math.abs(dy))
  local nearest = ranked(items, passes, 2, function(item) return point:distance(item.shape) end)[1]
  check.near(
    nearest and { nearest[1], nearest[2], nearest[5], nearest[6] } or {},
    { world:nearest(toX, toY, filter) },
    0
  )

  for shape, listed in pairs({
    [point] = world:queryPoint(toX, toY, filter, {}),
    [area] = world:queryRect(toX, toY, math.abs(dx), math.abs(dy), filter, {}),
    [probe] = world:queryShape(probe, filter),
  }) do
    local expected = {}
    for _, item in ipairs(items) do
      if passes(item) and shape:intersects(item.shape) then expected[#expected + 1] = item end
    end
    check.near(expected, listed)
  end
end

local function comparePairs(mirror, random)
  local filterA, passesA = newFilter(random)
  local filterB, passesB = newFilter(random)
  local expected = {}
  for i, a in ipairs(mirror.items) do
    for j, b in ipairs(passesA(a) and mirror.items or {}) do
      local reportedReversed = j < i and passesA(b) and passesB(a)
      if i ~= j and passesB(b) and not reportedReversed and a.shape:intersects(b.shape) then
        expected[#expected + 1], expected[#expected + 2] = a, b
      end
    end
  end
  check.near(expected, (mirror.world:queryPairs(filterA, filterB, {})))
end

describe("through a long run of changes", function()
  for seed, scene in ipairs({
    { 0, 30, 12 },
    { 0, 150, 250 },
    { 1e7, 150, 250 },
    { -1e12, 100, 100 },
  }) do
    it(
      ("every query matches brute force, with %d items at %g"):format(scene[3], scene[1]),
      function()
        local random = newRandom(seed)
        local mirror = newMirror(random, scene[1], scene[2])
        for round = 1, check.cases(150, 10000) do
          for _ = 1, random:pick({ 1, 1, 5, 60 }) do
            mirror.change(scene[3])
          end
          compareQueries(mirror, random)
          if round % 10 == 0 then comparePairs(mirror, random) end
        end
      end
    )
  end

  it("a ray that meets the tip of a buried segment gets the normal of what buries it", function()
    local world = graze.newWorld()
    world:add("block", graze.newRectangle(19, 5, 4, 4))
    world:add("buried", graze.newSegment(23, 7, 21, 7.125))
    local hits, count = world:rayCastAll(29, 9, 5, 1)
    check.near({ 2, 1, 0, 1, 0 }, { count, hits[1].nx, hits[1].ny, hits[2].nx, hits[2].ny }, 0)
  end)

  it("items added in a row, with a query after each, are all found", function()
    local world, count = graze.newWorld(), check.cases(5000, 200000)
    for i = 1, count do
      world:add(i, graze.newSegment(i, 0, i, 1))
      check.that(world:rayCast(i + 0.5, 0.5, 0, 0.5) == i, "the newest is hit", i)
    end
    assert.equal(count, select(2, world:rayCastAll(0, 0.5, count, 0.5)))
  end)
end)

describe("a large world that is edited a little at a time", function()
  it("answers as brute force does, in far-off zones too", function()
    local random, world, places = newRandom(9), graze.newWorld(), {}
    local ZONES = { 0, 0, 0, 0, 0, 0, 0, 0, 3e6, -1e10, 1e12, 2e12, -1e15 }
    for step = 1, check.cases(12000, 200000) do
      local item = step % 6000 + 1
      if world:has(item) then world:remove(item) end
      local x, y =
        random:pick(ZONES) + math.floor(step / 20) + random:whole(0, 400), random:whole(0, 400)
      places[item] = { x, y }
      world:add(item, graze.newRectangle(x, y, 4, 4), { layer = "layer " .. item % 3 })
      item = random:whole(1, 3000)
      local place = places[item]
      if place then
        place[1] = place[1] + random:whole(-9, 9)
        world:update(item, place[1], place[2])
      end
      local _, count = world:queryRect(x, y, 30, 30, "layer 1")
      for other, at in pairs(step % 100 == 0 and places or {}) do
        local meets = at[1] <= x + 30 and x <= at[1] + 4 and at[2] <= y + 30 and y <= at[2] + 4
        count = count - (meets and other % 3 == 1 and 1 or 0)
      end
      check.that(step % 100 > 0 or count == 0, "the same count", step)
    end
  end)
end)
