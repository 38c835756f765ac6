-- The same numbers on every Lua version, and in the C benchmarks.
local Random = {}
Random.__index = Random

function Random:unit()
  self.seed = self.seed * 16807 % 2147483647
  return self.seed / 2147483647
end

-- Two draws, so that every bit of the double is in play.
function Random:real(low, high) return low + (high - low) * (self:unit() + self:unit() / 2 ^ 31) end

function Random:whole(low, high) return low + math.floor(self:unit() * (high - low + 1)) end

function Random:pick(list) return list[self:whole(1, #list)] end

return function(seed) return setmetatable({ seed = seed * 48271.0 % 2147483647 }, Random) end
