-- The release's zip on Windows, in a folder whose name is not ASCII. Debian has no LÖVE for Windows, so this
-- stands in for the calls that the loader makes of it.
local function read(path) return assert(io.open("build/cross/zip/" .. path, "rb")):read("*a") end
local root = io.popen("cd"):read("*l"):gsub("%s+$", "")

package.path = "build/cross/zip/?.lua;?.lua"
package.loaded.love, package.cpath = { _os = "Windows" }, ""
package.loaded["love.filesystem"] =
  { read = read, getRealDirectory = function() return root .. "/build/cross/José" end }
for name, path in pairs({ graze = "init", ["graze.loader"] = "loader" }) do
  package.preload[name] = loadstring(read("graze/" .. path .. ".lua"), "@graze/" .. path .. ".lua")
end
dofile("spec/smoke.lua")
print("the loader passed on " .. jit.os)
