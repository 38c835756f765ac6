-- Each case loads graze in an interpreter of its own.
local interpreter = jit and "luajit" or "lua" .. _VERSION:match("%d%.%d")

local function run(setting)
  local path = os.tmpname()
  local file = assert(io.open(path, "w"))
  file:write(
    setting,
    [[

    setmetatable(_G, { __index = function(_, name) error("undeclared " .. name, 2) end })
    local graze = require "graze"
    local world = graze.newWorld()
    world:add(1, graze.newCircle(5, 0, 1), { layer = "a" })
    local _, x = world:rayCast(0, 0, 8, 0, { "a" })
    io.write(("%g"):format(x), " ", type(require("graze.tiled").load), " ", type(require("graze.bump").newWorld))
  ]]
  )
  file:close()
  local pipe = io.popen(("%s %s 2>&1"):format(interpreter, path))
  local said = pipe:read("*a")
  pipe:close()
  os.remove(path)
  return said
end

describe("graze loads under strict globals", function()
  for name, setting in pairs({
    alone = "",
    ["with the game's own bit, jit and love"] = "bit, jit, love = 1, 2, 3",
    ["without the global debug"] = "debug = nil",
    ["without debug"] = "debug, package.loaded.debug = nil, nil",
    ["with only a part of debug"] = "package.loaded.debug = { traceback = debug.traceback }",
    ["without a compiler of strings"] = "load, loadstring = nil, nil",
    ["without ffi"] = "package.loaded.ffi, package.preload.ffi = nil, nil",
  }) do
    it(name, function() assert.equal("4 function function", run(setting)) end)
  end
end)

-- Later versions unload libraries last of all.
if _VERSION ~= "Lua 5.1" then return end

it("finalizers may use graze while the state closes, whenever their objects were made", function()
  local script = [[
    local function finalize() local w = GRAZE.newWorld() w:add(1, GRAZE.newCircle(0, 0, 1)) w:save() end
    local function keep()
      local object = newproxy and newproxy(true) or setmetatable({}, { __gc = finalize })
      getmetatable(object).__gc = finalize
      return object
    end
    OLDER = keep()
    GRAZE = require("graze")
    NEWER = keep()]]
  local pipe = io.popen(("%s -e '%s' 2>&1; echo $?"):format(interpreter, script))
  assert.equal("0\n", pipe:read("*a"))
  pipe:close()
end)
