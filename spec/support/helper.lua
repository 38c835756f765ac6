-- Runs before the specs. graze takes its allocator as it loads, so the meter goes in first.
require "meter"

-- Every public function by name, such as "graze.newWorld" or "World.add".
local function functions()
  local found = {}
  for key, value in pairs(require "graze.core") do
    local class = key:match("^graze%.(%u%a+)$")
    for name, method in pairs(class and value.__index or key == "graze" and value or {}) do
      if type(method) == "function" then found[(class or key) .. "." .. name] = method end
    end
  end
  for name, value in pairs(require("graze.core").graze.polygon) do
    found["polygon." .. name] = value
  end
  return found
end

-- On LuaJIT, loading graze swaps some of the classic C functions for FFI wrappers.
local classic = functions()
require "graze"
package.loaded["spec.support.api"] = { classic = classic, public = functions() }

require "rational"
require "geos"
