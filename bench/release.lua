-- Gives the graze that `make bench BASE=commit` has built, beside today's. False without one.
local folder = os.getenv("BASE_FOLDER")
if not folder or folder == "" then return false end

local ours, path, cpath = {}, package.path, package.cpath
local function setAside(modules)
  for name, module in pairs(package.loaded) do
    if name:find("^graze") then
      modules[name], package.loaded[name] = module, nil
    end
  end
  return modules
end

setAside(ours)
package.path = ("%s/lua/?.lua;%s/lua/?/init.lua"):format(folder, folder)
package.cpath = ("%s/build/%s/?.so"):format(folder, jit and "jit" or _VERSION:sub(5))
local release = require "graze"
setAside({})
package.path, package.cpath = path, cpath
for name, module in pairs(ours) do
  package.loaded[name] = module
end
return release
