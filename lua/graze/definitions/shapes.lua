---@meta

---@class graze.Shape
---@field intersects fun(self: self, other: graze.Shape): boolean
