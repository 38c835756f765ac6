-- Swaps each plain call (csrc/bind/call.h) for a wrapper that goes through the FFI, which LuaJIT
-- compiles into its traces. Each has a function of its own, because LuaJIT keeps traces by function.
local ffi = require "ffi"

local here = ...

---@class graze.CallDescription
---@field owner table holds the Lua binding
---@field name string
---@field arguments string
---@field results string
---@field entry lightuserdata
---@field kinds? string of its list's values
---@field keys? string[] of its list's records
---@field pool? table

local ENTRY = ffi.typeof("int (*const *)(void *, void *, double *, void *)")

---@param core table the private table that graze.core returns
return function(core)
  local sourceOf = require(here .. ".wrapper")
  local shared = require(here .. ".shared")(core)
  shared.hold = ffi.cast(ENTRY, core.ffi.hold)[0]
  shared.commit = ffi.cast(ENTRY, core.ffi.commit)[0]
  local handles = {}
  for _, metatable in ipairs({
    core["graze.Character"],
    core["graze.Navigator"],
    core["graze.Field"],
  }) do
    handles[metatable.__index] = metatable
  end
  for _, call in ipairs(core.calls) do
    local source = sourceOf(call):gsub("%$(%u+)", core.ffi)
    local make = assert(loadstring(source, "=graze's " .. call.name))
    call.owner[call.name] = make(
      shared,
      call.owner[call.name],
      ffi.cast(ENTRY, call.entry)[0],
      call.pool,
      handles[call.owner]
    )
  end
end
