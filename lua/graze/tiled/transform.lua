-- Affine maps: (u, v) goes to (a u + c v + x, b u + d v + y).
---@type graze
local graze = require((...):match("^(.*)%.tiled%."))

---@class graze.tiled.Transform
---@field a number
---@field b number
---@field c number
---@field d number
---@field x number
---@field y number
local Transform = {}
Transform.__index = Transform

---@type fun(a: number, b: number, c: number, d: number, x: number, y: number): graze.tiled.Transform
local function new(a, b, c, d, x, y)
  return setmetatable({ a = a, b = b, c = c, d = d, x = x, y = y }, Transform)
end

---@param u number
---@param v number
---@return number x, number y
function Transform:apply(u, v)
  return self.a * u + self.c * v + self.x, self.b * u + self.d * v + self.y
end

---The map that does `inner` first.
---@param inner graze.tiled.Transform
---@return graze.tiled.Transform
function Transform:after(inner)
  local a, b, c, d = self.a, self.b, self.c, self.d
  return new(
    a * inner.a + c * inner.b,
    b * inner.a + d * inner.b,
    a * inner.c + c * inner.d,
    b * inner.c + d * inner.d,
    self:apply(inner.x, inner.y)
  )
end

---@param x number
---@param y number
---@return graze.tiled.Transform
local function shift(x, y) return new(1, 0, 0, 1, x, y) end

---A turn about the origin and then a shift. It goes through graze, whose sine is the same everywhere.
---@param degrees number
---@param x number
---@param y number
---@return graze.tiled.Transform
local function turn(degrees, x, y)
  local hand = graze.newSegment(0, 0, 1, 0)
  hand:setAngle(math.rad(degrees))
  local _, _, cos, sin = hand:unpack()
  return new(cos, sin, -sin, cos, x, y)
end

return { new = new, shift = shift, turn = turn }
