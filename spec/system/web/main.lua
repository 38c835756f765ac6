-- Runs the specs that the file `specs` lists, inside love.js, where busted cannot run. A spec that needs a
-- native helper is skipped.
local SKIP = {}
local function skip() error(SKIP) end
for _, name in ipairs({ "meter", "rational", "geos", "fnv", "zlib" }) do
  package.loaded[name] = setmetatable({}, { __index = skip, __call = skip })
end
require "graze"
require "spec.support.helper"
assert = require "luassert"

-- The first expects no love.data. An error from that ends a game in love.js, even under pcall.
local UNSUITED = {
  ["that cannot be loaded says where and why, and leaves the world as it was"] = true,
  ["names damaged data and malformed options"] = true,
}

local passed, skipped, failed, setups, teardowns = 0, 0, 0, {}, {}

local function try(name, action)
  local succeeded, fault = pcall(action)
  if fault == SKIP then
    skipped = skipped + 1
  elseif not succeeded then
    failed = failed + 1
    print(name, fault)
  end
  return succeeded
end

function before_each(action) setups[#setups + 1] = action end
function finally(action) teardowns[#teardowns + 1] = action end

function describe(name, action)
  local outer = #setups
  try(name, action)
  setups = { unpack(setups, 1, outer) }
end

function it(name, action)
  local succeeded = try(name, function()
    if UNSUITED[name] then skip() end
    for _, setup in ipairs(setups) do
      setup()
    end
    action()
  end)
  passed = passed + (succeeded and 1 or 0)
  while teardowns[1] do
    table.remove(teardowns)()
  end
end

require "spec.smoke"
print("saved " .. require("spec.system.web.saving").save())
for path in love.filesystem.lines("specs") do
  describe(path, love.filesystem.load(path))
end
print(
  ("%s: %d specs passed, %d were skipped and %d failed"):format(
    failed == 0 and "PASSED" or "FAILED",
    passed,
    skipped,
    failed
  )
)
