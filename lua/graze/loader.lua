-- Loads the binary that `make love` put in this folder, wherever LÖVE runs the game from.
local files = require "love.filesystem"
local debug, jit = package.loaded.debug, require "jit"

-- jit.os takes Android for Linux and iOS for macOS, and two threads cannot open love.system at once.
local system = package.loaded.love._os:gsub(" ", "")

local EXTRACTED = "graze-binaries"
local folder = debug and debug.getinfo(1, "S").source:match("^@(.*)/")
  or (...):gsub("%.loader$", ""):gsub("%.", "/")

---@param path string a file in LÖVE's file system
---@return function? open, string? fault
local function link(path)
  local real = files.getRealDirectory(path) .. "/" .. path
  if system == "Windows" and real:find("[\128-\255]") then
    -- Lua takes a path in the local code page. Once loaded, a library answers to its bare name.
    local ffi = require "ffi"
    ffi.cdef [[
      int MultiByteToWideChar(unsigned, unsigned long, const char *, int, wchar_t *, int);
      void *LoadLibraryW(const wchar_t *);
    ]]
    local wide = ffi.new("wchar_t[?]", #real + 1)
    ffi.C.MultiByteToWideChar(65001, 0, real:gsub("/", "\\"), -1, wide, #real + 1)
    if ffi.C.LoadLibraryW(wide) ~= nil then real = path:match("[^/]*$") end
  end
  return package.loadlib(real, "luaopen_graze_core")
end

---No system loads a library from inside an archive, so a copy goes in the save folder. Each copy has
---a name of its own and is used only if whole, so two games starting at once cannot collide.
---@param bytes string
---@param extension string
---@return string path
local function extract(bytes, extension)
  local prefix = tostring(#bytes)
  for _, name in ipairs(files.getDirectoryItems(EXTRACTED)) do
    local path = EXTRACTED .. "/" .. name
    if name:find(prefix, 1, true) == 1 and files.read(path) == bytes then return path end
  end
  local path = ("%s/%s-%d-%d-%p%s"):format(
    EXTRACTED,
    prefix,
    os.time(),
    os.clock() * 1e6,
    {},
    extension
  )
  -- A try fails if another game makes one of the folders first, so each level of the path gets one.
  for _ in ("%s/%s/"):format(files.getSaveDirectory(), EXTRACTED):gmatch("/") do
    if files.createDirectory(EXTRACTED) then break end
  end
  local written, fault = files.write(path, bytes)
  if not written then error("graze cannot copy its binary to the save folder: " .. fault, 0) end
  return path
end

---Provides graze.core, unless it is installed in the ordinary way.
---@param version string of the Lua files
return function(version)
  local extension = system == "Windows" and ".dll" or ".so"
  local path = ("%s/bin/%s-%s/graze%s"):format(folder, system, jit.arch, extension)
  ---@param problem string
  local function refuse(problem)
    -- LÖVE's own searcher finds a library that was built into an Android app, for one.
    if pcall(require, "graze.core") then return end
    error(
      ("graze: %s %s. Run `make love` on or for %s %s, and copy build/love/graze into the game."):format(
        path,
        problem,
        system,
        jit.arch
      ),
      0
    )
  end

  if package.loaded["graze.core"] or package.preload["graze.core"] then return end
  local bytes = files.read(path)
  if not bytes then return refuse("is missing") end
  -- Running a binary that was built for another Lua could crash, so its label is read first.
  local builtVersion, lua = bytes:match("graze ([%w.-]+) for Lua (%d+)")
  if not builtVersion then return refuse("is not graze's binary") end
  if lua ~= "501" then return refuse(("was built for Lua 5.%d, not LuaJIT"):format(lua % 100)) end
  if builtVersion ~= version then
    return refuse(("is version %s, but the Lua files are %s"):format(builtVersion, version))
  end

  local open, fault = link(path)
  if not open then
    -- If two threads make LÖVE's first write at once, one may write outside the save folder.
    local lock = require("love.thread").getChannel(EXTRACTED)
    open, fault = link(lock:performAtomic(function() return extract(bytes, extension) end))
  end
  if not open then return refuse(("does not load (%s)"):format(fault)) end
  package.loaded["graze.core"] = open()
end
