-- Generators of segment pairs, as eight numbers. Most are ones that plain arithmetic gets wrong.
local function eight(draw)
  return function(random)
    local numbers = {}
    for i = 1, 8 do
      numbers[i] = draw(random)
    end
    return numbers
  end
end

local uniform = eight(function(random) return random:real(0, 1000) end)

local function anyMagnitude(random)
  if random:unit() < 0.1 then return 0 end
  return random:pick({ -1, 1 }) * random:real(1, 2) * 2 ^ random:whole(-99, 98)
end

local function interpolated(base, places, low, high)
  return function(random)
    local n = base(random)
    for _, place in ipairs(places) do
      local t = random:real(low, high)
      for axis = 0, 1 do
        local value = n[1 + axis] + t * (n[3 + axis] - n[1 + axis])
        n[place + axis] = math.abs(value) < 1e-30 and 0 or value
      end
    end
    return n
  end
end

return {
  { "uniform", uniform },
  { "whole numbers", eight(function(random) return random:whole(0, 7) end) },
  { "uniform, far away", eight(function(random) return 1e9 + random:real(0, 1000) end) },
  { "whole numbers, far away", eight(function(random) return 1e9 + random:whole(0, 7) end) },
  { "T-junctions", interpolated(uniform, { 5 }, 0, 1) },
  { "nearly collinear", interpolated(uniform, { 5, 7 }, -1, 2) },
  { "tenths", eight(function(random) return random:whole(0, 12) * 0.1 end) },
  { "mixed magnitudes", eight(anyMagnitude) },
  { "mixed magnitudes, nearly collinear", interpolated(eight(anyMagnitude), { 5, 7 }, 0, 1) },
}
