-- What the FFI paths share.
local ffi = require "ffi"

local type = type

---Numbers go to C and come back through this array.
local io = ffi.new("double[8]") --[[@as number[] ]]

---@param x any
---@param y any
---@param index integer
---@return boolean
local function put(index, x, y)
  if type(x) ~= "number" or type(y) ~= "number" then return false end
  io[index], io[index + 1] = x, y
  return true
end

---@alias graze.FastCalls table<string, fun(a: any, b: any, io: number[]): integer> below 0 is a refusal

return { io = io, put = put }
