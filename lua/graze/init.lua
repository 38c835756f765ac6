local VERSION = "0.3.0"

-- The folder may sit anywhere in a game, as `libs.graze` for one.
local here = (...):gsub("[./]init$", "")

-- A game may forbid unknown globals, or take these names for its own.
local jit, debug = package.loaded.jit, package.loaded.debug or {}

local love = package.loaded.love
if love and love._os == "Web" and not package.loaded["graze.core"] then
  -- graze.js answers this call. The empty table shows it where Lua keeps the node that such tables share.
  local open = package.loadlib("graze", "luaopen_graze_core", {}) ---@diagnostic disable-line: redundant-parameter
  package.loaded["graze.core"] = open and open()
    or error(
      "graze needs graze.js and graze.wasm, from its web zip, beside index.html, and "
        .. '<script src="graze.js"></script> before love.js. If they are there, the browser\'s console may '
        .. "say more. They are made for love.js 11.4.1, and do not work in love.thread",
      0
    )
elseif love and jit then
  require(here .. ".loader")(VERSION)
end
---@type table
local core = require "graze.core"
if core.graze.version ~= VERSION then
  error(
    ("graze's Lua files are version %s, but its binary is %s: build or install graze again"):format(
      VERSION,
      core.graze.version
    ),
    0
  )
end

-- With the compiler off, an FFI call is several times slower than the ordinary binding.
-- A sandbox may hide the libraries that the FFI path needs.
if
  jit
  and jit.status()
  and not core.isFast
  and debug.getmetatable
  and debug.getfenv
  and rawget(_G, "loadstring")
  and package.loaded.bit
  and pcall(require, "ffi")
then
  require(here .. ".fast")(core)
  core.isFast = true
end

---@type graze
return core.graze
