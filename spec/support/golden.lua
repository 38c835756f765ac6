-- A hash of many results. It shows that platforms agree to the bit, not that they are right.
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"

local hash = 0.0

-- Splits by arithmetic, as C libraries print and round differently.
local function mix(value)
  if type(value) == "table" then
    for _, part in ipairs(value) do
      mix(part)
    end
    return
  end
  local size = type(value) == "number" and math.min(math.abs(value + 0.0), 1e30) or #tostring(value)
  hash = (hash * 3 + (value == size and 1 or 2)) % 16777213
  while size > 0 and size < 1 do
    size = size * 65536
  end
  for _ = 1, 4 do
    hash = (hash * 16807 + math.fmod(size - size % 1, 16777213)) % 16777213
    size = size % 1 * 1048576
  end
end

local function record(...) mix({ ... }) end

local random = newRandom(7)
for i = 1, 3000 do
  local a, b =
    samples.build(samples.any(random, i % 2 == 0)), samples.build(samples.any(random, i % 2 == 0))
  if i % 3 == 0 then a:setAngle(random:real(-100, 100)) end
  record(a:intersects(b), a:distance(b))
  record(a:intersections(b))
  record(a:penetration(b))
  record(a:sweep(b, random:real(-9, 9), random:real(-9, 9)))
  record(a:rayCast(-3, random:real(0, 9), 14, random:real(0, 9)))
end

return { actual = ("%06x"):format(hash), expected = "d4594a" }
