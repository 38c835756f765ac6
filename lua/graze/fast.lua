-- Swaps hot methods for FFI calls, which LuaJIT compiles into its traces. Anything unusual goes to
-- the ordinary binding by a tail call, so conversions and errors are the same on both paths.
-- Each method has a function of its own, because LuaJIT keeps its traces by function.
local ffi = require "ffi"

local here = ...

---@param addresses table<string, lightuserdata>
---@return graze.FastCalls
local function callsAt(addresses)
  local calls, signature = {}, ffi.typeof("int (*const *)(void *, void *, double *)")
  for name, address in pairs(addresses) do
    calls[name] = ffi.cast(signature, address)[0]
  end
  return calls
end

---@param core table the private table that graze.core returns
return function(core)
  require(here .. ".shapes")(core, callsAt(core.shapeCalls))
  require(here .. ".world")(core, callsAt(core.worldCalls))
end
