---@meta
-- Types for the Lua language server. docs/polygons.md has the details.

---A bounded shape, or a list that stands for the union of its shapes.
---@alias graze.Operand graze.Shape|graze.Shape[]
---@alias graze.Combine fun(a: graze.Operand, b: graze.Operand, tolerance?: number): graze.Shape[], integer

---@class graze.polygon
---@field difference graze.Combine
---@field intersection graze.Combine
---@field xor graze.Combine
local polygon = {}

---@class graze
---@field polygon graze.polygon

---@type fun(a: graze.Operand, b?: graze.Operand, tolerance?: number): graze.Shape[], integer
polygon.union = nil

---@type fun(line: graze.Shape, a: graze.Operand, tolerance?: number): graze.Shape[], graze.Shape[]
polygon.clip = nil

---@class graze.OffsetOptions
---@field join? "round"|"miter"|"bevel"
---@field miterLimit? number
---@field cap? "round"|"square"|"flat"
---@field tolerance? number

---Grows, or shrinks by a negative distance.
---@type fun(a: graze.Operand, distance: number, options?: number|graze.OffsetOptions): graze.Shape[], integer
polygon.offset = nil

---@type fun(a: graze.Operand, tolerance: number): graze.Shape[], integer
polygon.simplify = nil

---@alias graze.FillRule "evenodd"|"nonzero"|"positive"|"negative"

---Makes polygons of outlines that may cross.
---@type fun(rings: graze.Points[]|graze.Points, rule?: graze.FillRule): graze.Shape[], integer
polygon.fill = nil

---Gives the polygons on side 1 of the line, and those on side -1.
---@type fun(a: graze.Operand, line: graze.Shape): graze.Shape[], graze.Shape[]
polygon.split = nil

---@type fun(points: graze.Points|number, ...: number): graze.Shape
polygon.hull = nil

---Six numbers for each triangle.
---@type fun(a: graze.Operand, out?: number[]): number[], integer
polygon.triangulate = nil

---@type fun(a: graze.Operand, maxPoints?: integer): graze.Shape[], integer
polygon.decompose = nil
