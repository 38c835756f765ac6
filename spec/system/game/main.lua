-- A game that loads graze by the name in GRAZE_NAME, here and in a thread, and then exits.
local CHECK = [[
  local name = ...
  local graze = require(name)
  assert(graze.newCircle(0, 0, 1):intersects(graze.newPoint(1, 0)))
  assert(require(name .. ".tiled").load and require(name .. ".debugdraw").world)
  assert(require(name .. ".init") == graze)
]]

local name = os.getenv("GRAZE_NAME")
local thread = love.thread.newThread(CHECK)
thread:start(name)
local succeeded, fault = pcall(loadstring(CHECK), name)
thread:wait()
print(not succeeded and fault or thread:getError() or "loaded")
os.exit(0)
