-- The loader on Windows, in a folder whose name is not ASCII. Debian has no LÖVE for Windows, so this
-- stands in for the calls that the loader makes of it.
local function read(path) return assert(io.open("build/love/" .. path, "rb")):read("*a") end
local root = io.popen("cd"):read("*l"):gsub("%s+$", "")

package.path = "build/love/?.lua"
_G.love, package.cpath, package.loaded["love.data"] = {}, "", {}
package.loaded["love.filesystem"] =
  { read = read, getRealDirectory = function() return root .. "/build/cross/José" end }
for name, path in pairs({ graze = "init", ["graze.loader"] = "loader" }) do
  package.preload[name] = loadstring(read("graze/" .. path .. ".lua"), "@graze/" .. path .. ".lua")
end
assert(require("graze").newCircle(0, 0, 1):containsPoint(1, 0))
print("the loader passed on " .. jit.os)
