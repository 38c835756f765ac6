---@meta

---What `require "graze"` gives.
---@class graze
---@field version string The version of graze, such as "0.3.0".
---@field simd "avx2"|"sse2"|"neon"|"portable" The instruction set in use. It changes no result.
---@field polygon graze.polygon The calls that cut, join and grow shapes.
local graze = {}

---A segment, ray or line. It has every method of a shape too.
---@class graze.Straight: graze.Shape
local Straight = {}

---A straight shape with two ends.
---@class graze.Segment: graze.Straight
local Segment = {}

---How two straight shapes lie.
---@alias graze.Kind
---| "hit" # Their lines cross within both shapes, ends included.
---| "out-of-range" # Their lines cross outside one of the shapes, or both.
---| "parallel" # They have the same direction, on different lines.
---| "collinear" # One line holds both. They may or may not share a point.

---Makes a segment, along which `t` runs from 0 to 1. One of zero length is a point, with a `t` of 0.
---@param x1 number Its start.
---@param y1 number Its start.
---@param x2 number Its end.
---@param y2 number Its end.
---@return graze.Segment segment The new shape.
function graze.newSegment(x1, y1, x2, y2) end

---Makes a ray, which has a start and no end.
---@param x number Its start, where `t` is 0.
---@param y number Its start, where `t` is 0.
---@param dx number Its direction, which is also one unit of `t`. It cannot be 0, 0.
---@param dy number Its direction, which is also one unit of `t`. It cannot be 0, 0.
---@return graze.Straight ray The new shape.
function graze.newRay(x, y, dx, dy) end

---Makes a line, which has no ends.
---@param x1 number The point where `t` is 0.
---@param y1 number The point where `t` is 0.
---@param x2 number Another point, where `t` is 1.
---@param y2 number Another point, where `t` is 1.
---@return graze.Straight line The new shape.
function graze.newLine(x1, y1, x2, y2) end

---Finds where this meets another shape. If they share many points, it gives the one whose `t` is nearest
---to 0. Two straight shapes that miss give `nil, kind`.
---@param other graze.Shape Any other shape.
---@return number? x The point, or nil.
---@return number|graze.Kind y The point's y, or the kind after a miss.
---@return number t How far along this shape the point is.
---@return number? s How far along the other it is, if that is straight too.
---@return graze.Kind? kind How the two lie, if the other is straight too.
function Straight:intersect(other) end

---Does what `a:intersect(b)` does, for two segments that are given as numbers.
---@param x1 number The start of the first.
---@param y1 number The start of the first.
---@param x2 number Its end.
---@param y2 number Its end.
---@param x3 number The start of the second.
---@param y3 number The start of the second.
---@param x4 number Its end.
---@param y4 number Its end.
---@return number? x The point, or nil.
---@return number|graze.Kind y The point's y, or the kind after a miss.
---@return number t How far along the first the point is, from 0 to 1.
---@return number s How far along the second it is.
---@return graze.Kind kind How the two lie.
function graze.intersect(x1, y1, x2, y2, x3, y3, x4, y4) end

---Finds every pair of segments that meet.
---@param segments number[]|graze.Segment[] Four numbers for each segment, or a list of segments.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return number[] found `{i, j, x, y, ...}`: segments i and j meet at x, y. Each pair comes once, sorted, with i < j.
---@return integer count How many pairs there are.
function graze.intersectAll(segments, out) end

---Says how two straight shapes lie, without finding the point.
---@param other graze.Straight Another segment, ray or line.
---@return graze.Kind kind One of the four cases.
function Straight:classify(other) end

---Finds the first stretch of this segment that lies in a shape.
---@param other graze.Shape Any other shape.
---@return number? x1 The start of the stretch, or nil.
---@return number y1 The start of the stretch, or nil.
---@return number x2 Its end.
---@return number y2 Its end.
---@return number t1 How far along the segment those two are, from 0 to 1.
---@return number t2 How far along the segment those two are, from 0 to 1.
function Segment:clip(other) end

---Finds a point along this shape.
---@param t number How far along, where 0 and 1 are as for its constructor.
---@return number x The point.
---@return number y The point.
function Straight:pointAt(t) end

---Says exactly which side of this shape's line a point is on: the sign of cross(direction, point - start).
---@param x number The point.
---@param y number The point.
---@return integer side 1 on its right as you go along it on a screen, -1 on its left, and 0 on the line.
function Straight:side(x, y) end

---Changes this shape, as if it were made again.
---@param x1 number Its start.
---@param y1 number Its start.
---@param x2 number Its second point, or a ray's direction.
---@param y2 number Its second point, or a ray's direction.
function Straight:set(x1, y1, x2, y2) end

---Gives the four numbers that would make this shape as it now lies.
---@return number x1 Its start.
---@return number y1 Its start.
---@return number x2 Its second point, or a ray's direction.
---@return number y2 Its second point, or a ray's direction.
function Straight:unpack() end

---Measures the segment.
---@return number length The distance between its ends.
function Segment:getLength() end
