local check = require "spec.support.check"
local families = require "spec.support.families"
local graze = require "graze"
local newRandom = require "spec.support.random"
local oracle = require "spec.support.oracle"

local constructors = { segment = graze.newSegment, ray = graze.newRay, line = graze.newLine }

local function isNear(exact, value, scale)
  return math.abs((exact - value):toNumber()) <= 1e-12 * scale
end

local function checkOnSegment(x, y, t, exactT, x1, y1, x2, y2)
  local between = math.min(x1, x2) <= x
    and x <= math.max(x1, x2)
    and math.min(y1, y2) <= y
    and y <= math.max(y1, y2)
  if exactT:sign() == 0 then return t == 0 and x == x1 and y == y1 end
  if exactT:compare(1) == 0 then return t == 1 and x == x2 and y == y2 end
  return between and 0 <= t and t <= 1
end

local function checkPair(kindA, kindB, n)
  local a, b =
    constructors[kindA](check.unpack(n, 1, 4)), constructors[kindB](check.unpack(n, 5, 8))
  local kind, exact = oracle.intersect(
    oracle.straight(kindA, check.unpack(n, 1, 4)),
    oracle.straight(kindB, check.unpack(n, 5, 8))
  )
  local function claim(condition, text) check.that(condition, text, kindA, kindB, n) end

  local meets = exact ~= nil
  claim(a:classify(b) == kind and b:classify(a) == kind, "the kind")
  claim(a:intersects(b) == meets and b:intersects(a) == meets, "the verdict")
  if kindA ~= "ray" then
    local reversed = constructors[kindA](n[3], n[4], n[1], n[2])
    claim(reversed:classify(b) == kind and b:classify(reversed) == kind, "the reversed kind")
    claim(
      reversed:intersects(b) == meets and b:intersects(reversed) == meets,
      "the reversed verdict"
    )
  end
  local x, y, t, s = a:intersect(b)
  claim((x ~= nil) == meets, "a point just when they meet")
  if not meets then return end

  local largest = math.max(math.abs(x), math.abs(y))
  for _, number in ipairs(n) do
    largest = math.max(largest, math.abs(number))
  end
  claim(
    isNear(exact.t, t, math.max(1, math.abs(t))) and isNear(exact.s, s, math.max(1, math.abs(s))),
    "t and s"
  )
  claim(isNear(exact.x, x, largest) and isNear(exact.y, y, largest), "the point")
  claim(kindA ~= "segment" or checkOnSegment(x, y, t, exact.t, check.unpack(n, 1, 4)), "lying on a")
  claim(kindB ~= "segment" or checkOnSegment(x, y, s, exact.s, check.unpack(n, 5, 8)), "lying on b")
end

-- Turns the segment at n[i] into the numbers of another kind, if it has a direction.
local function recast(kind, n, i)
  local dx, dy = n[i + 2] - n[i], n[i + 3] - n[i + 1]
  local function usable(d) return d == 0 or math.abs(d) >= 1e-30 and math.abs(d) <= 1e30 end
  if dx == 0 and dy == 0 or not (usable(dx) and usable(dy)) then return "segment" end
  if kind == "ray" then
    n[i + 2], n[i + 3] = dx, dy
  end
  return kind
end

describe("against exact rationals", function()
  for seed, family in ipairs(families) do
    local name, draw = family[1], family[2]

    it("segments agree: " .. name, function()
      local random = newRandom(seed)
      for _ = 1, check.cases(1500, 1000000) do
        checkPair("segment", "segment", draw(random))
      end
    end)

    it("all nine pairings agree: " .. name, function()
      local random, kinds = newRandom(100 + seed), { "segment", "ray", "line" }
      for _ = 1, check.cases(1000, 100000) do
        local n = draw(random)
        checkPair(recast(random:pick(kinds), n, 1), recast(random:pick(kinds), n, 5), n)
      end
    end)
  end
end)
