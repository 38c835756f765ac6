local check = require "spec.support.check"
local families = require "spec.support.families"
local graze = require "graze"
local meter = require "meter"
local newRandom = require "spec.support.random"

local function append(list, ...)
  for i = 1, select("#", ...) do
    list[#list + 1] = select(i, ...)
  end
end

local function checkAgainstBruteForce(flat)
  local objects, expected = {}, {}
  for i = 1, #flat, 4 do
    append(objects, graze.newSegment(check.unpack(flat, i, i + 3)))
  end
  for i, a in ipairs(objects) do
    for j = i + 1, #objects do
      local x, y = a:intersect(objects[j])
      if x then append(expected, i, j, x, y) end
    end
  end
  local found, count = graze.intersectAll(flat)
  check.near(expected, found, 0)
  check.near(expected, (graze.intersectAll(objects)), 0)
  assert.equal(#expected / 4, count)
  assert.is_true(count > 0)
end

local function walls(count, scaleOf)
  local random, flat = newRandom(count), {}
  for _ = 1, count do
    local spread, size, offset = scaleOf(random)
    local x, y = offset + random:real(0, spread), offset + random:real(0, spread)
    append(flat, x, y, x + random:real(-size, size), y + random:real(-size, size))
  end
  return flat
end

local function even() return 1000, 40, 0 end

describe("intersectAll", function()
  local cross = { 0, 0, 2, 2, 0, 2, 2, 0, 5, 5, 6, 6, 1, 0, 1, 9 }

  it("lists each meeting pair once, sorted, with its point", function()
    assert.same({ { 1, 2, 1, 1, 1, 4, 1, 1, 2, 4, 1, 1 }, 3 }, { graze.intersectAll(cross) })
    assert.same({ {}, 0 }, { graze.intersectAll({}) })
    assert.same({ {}, 0 }, { graze.intersectAll({ 0, 0, 1, 1 }) })
  end)

  it("refills `out`, with no garbage", function()
    local out = graze.intersectAll(cross)
    assert.equal(out, (graze.intersectAll({ 0, 0, 4, 0, 3, 0, 9, 0 }, out)))
    assert.same({ 1, 2, 3, 0 }, out)
    check.noGarbage(function() graze.intersectAll(cross, out) end)
  end)

  it("runs on the instruction set that the build forces", function()
    local forced = os.getenv("SIMD") or ""
    assert.matches(forced ~= "" and forced or "^%w+$", graze.simd)
  end)

  for seed, family in ipairs(families) do
    it("agrees with brute force: " .. family[1], function()
      local random, flat = newRandom(seed), {}
      for _ = 1, 120 do
        append(flat, check.unpack(family[2](random)))
      end
      checkAgainstBruteForce(flat)
      -- Long diagonals, whose boxes all meet, bring in the sweep line.
      for i = 1, 800 do
        append(flat, -1e12 - i, 0, -2e12 - i, 1e12)
      end
      checkAgainstBruteForce(flat)
    end)
  end

  it("agrees with brute force on even, clustered, far and mixed levels", function()
    checkAgainstBruteForce(walls(1000, even))
    checkAgainstBruteForce(walls(900, function(random)
      local scale = random:pick({ 1, 1e-6, 1e-12 })
      return 1000 * scale, 60 * scale, 0
    end))
    checkAgainstBruteForce(
      walls(800, function(random) return 1000, 60, random:pick({ 0, 1e15 }) end)
    )
    checkAgainstBruteForce(
      walls(700, function(random) return 1000, 10 ^ random:whole(-3, 4), 0 end)
    )
    checkAgainstBruteForce(walls(200, function() return 0, 0, 7 end))
  end)

  it("says what is wrong with a list, and leaves `out` alone", function()
    local out = { "kept" }
    check.raises("four numbers, but the list has 3", graze.intersectAll, { 1, 2, 3 }, out)
    check.raises("at index 3: number is NaN", graze.intersectAll, { 1, 2, 0 / 0, 4 }, out)
    check.raises(
      "at index 2: segment expected",
      graze.intersectAll,
      { graze.newSegment(0, 0, 1, 1), graze.newRay(0, 0, 1, 1) },
      out
    )
    check.raises("number or segment expected, got table", graze.intersectAll, { { 0, 0, 1, 1 } })
    check.raises("table expected, got string", graze.intersectAll, cross, "out")
    assert.same({ "kept" }, out)
  end)

  it("refuses more results than its limit", function()
    check.raises(
      "too many results: the limit is 16000000",
      graze.intersectAll,
      walls(5700, function() return 0, 0, 1 end)
    )
  end)

  it("turns every failed allocation into an error, and leaks nothing", function()
    local flat = walls(2000, even)
    local expected, found = graze.intersectAll(flat), nil
    local function bytesAfterFailures()
      assert.is_true(check.survivesNoMemory(function() found = graze.intersectAll(flat) end) > 3)
      collectgarbage()
      return meter.bytes() - collectgarbage("count") * 1024
    end
    assert.equal(bytesAfterFailures(), bytesAfterFailures())
    check.near(expected, found, 0)
  end)
end)
