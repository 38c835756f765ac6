-- A game that loads graze by the name in GRAZE_NAME, here and in several threads at once, and then exits.
local CHECK = [[
  local name = ...
  local graze = require(name)
  assert(graze.newCircle(0, 0, 1):intersects(graze.newPoint(1, 0)))
  assert(require(name .. ".tiled").load and require(name .. ".debugdraw").world)
  assert(require(name .. ".init") == graze)
]]

local name = os.getenv("GRAZE_NAME")
local threads = {}
for i = 1, 4 do
  threads[i] = love.thread.newThread(CHECK)
  threads[i]:start(name)
end
local _, fault = pcall(loadstring(CHECK), name)
for _, thread in ipairs(threads) do
  thread:wait()
  fault = fault or thread:getError()
end
print(fault or "loaded")
os.exit(0)
