---@meta
-- Types for the Lua language server. docs/segments.md has the details.

---@class graze
---@field version string
---@field simd "avx2"|"sse2"|"neon"|"portable" the instruction set in use
local graze = {}

---@alias graze.Kind "hit"|"out-of-range"|"parallel"|"collinear"

---A segment, ray or line.
---@class graze.Straight: graze.Shape
local Straight = {}

---@class graze.Segment: graze.Straight
local Segment = {}

---@type fun(x1: number, y1: number, x2: number, y2: number): graze.Segment
graze.newSegment = nil

---@type fun(x: number, y: number, dx: number, dy: number): graze.Straight
graze.newRay = nil

---@type fun(x1: number, y1: number, x2: number, y2: number): graze.Straight
graze.newLine = nil

---Where two segments given as numbers meet: `x, y, t, s, kind`, or `nil, kind`.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param x3 number
---@param y3 number
---@param x4 number
---@param y4 number
---@return number? x, number|graze.Kind y, number t, number s, graze.Kind kind
function graze.intersect(x1, y1, x2, y2, x3, y3, x4, y4) end

---Every meeting pair, as `{i, j, x, y, ...}`.
---@type fun(segments: number[]|graze.Segment[], out?: table): number[], integer
graze.intersectAll = nil

---@type fun(self: self, other: graze.Straight): graze.Kind
Straight.classify = nil

---The shared point with the least |t|. `s` and `kind` come only when `other` is straight too.
---@param other graze.Shape
---@return number? x, number|graze.Kind y, number t, number? s, graze.Kind? kind
function Straight:intersect(other) end

---@type fun(self: self, t: number): number, number
Straight.pointAt = nil

---The exact sign of cross(direction, point - start).
---@type fun(self: self, x: number, y: number): -1|0|1
Straight.side = nil

---Takes the constructor's four numbers.
---@type fun(self: self, x1: number, y1: number, x2: number, y2: number)
Straight.set = nil

---@type fun(self: self): number, number, number, number
Straight.unpack = nil

---@type fun(self: self): number
Segment.getLength = nil

---The first stretch of the segment that lies in `other`.
---@param other graze.Shape
---@return number? x1, number y1, number x2, number y2, number t1, number t2
function Segment:clip(other) end
