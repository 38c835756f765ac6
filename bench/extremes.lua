-- The slowest of many calls on small shapes with extreme numbers.
require "spec.support.helper"
local play = require "spec.support.extremes"

local FIRST, LAST = tonumber(os.getenv("FIRST") or 1), tonumber(os.getenv("LAST") or 1000)
local slowest, over = {}, 0
for seed = FIRST, LAST do
  collectgarbage()
  collectgarbage("stop")
  local turn = 0
  play(seed, 1000, function(name, call, ...)
    local start = os.clock()
    local passed, result = pcall(call, ...)
    local time = 1e3 * (os.clock() - start)
    turn, over = turn + 1, over + (time > 10 and 1 or 0)
    if time > (slowest[name] or { 5 })[1] then slowest[name] = { time, seed, turn } end
    return passed, result
  end)
end
for name, case in pairs(slowest) do
  print(("  %s took %.1f ms, at seed %d, turn %d"):format(name, case[1], case[2], case[3]))
end
print(
  ("%d of %d calls with extreme numbers took over 10 ms"):format(over, 1000 * (LAST - FIRST + 1))
)
