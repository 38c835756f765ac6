local core = require "graze.core"

-- With the compiler off, an FFI call is several times slower than the ordinary binding.
if jit and jit.status() then require("graze.fast")(core) end

---@type graze
return core.graze
