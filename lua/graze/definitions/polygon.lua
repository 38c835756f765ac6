---@meta

---Cuts, joins and grows shapes. Its results are ordinary polygons.
---@class graze.polygon
local polygon = {}

---A bounded shape, a group, or a list of them, which stands for their union. Thin shapes have no area.
---@alias graze.Operand graze.Shape|graze.Shape[]

---Joins shapes.
---@param a graze.Operand A shape, or a list of them.
---@param b? graze.Operand More shapes to join to those.
---@param tolerance? number How far the edges that replace a curve may be from it. By default 0.1% of its radius.
---@return graze.Shape[] polygons One polygon for each connected piece.
---@return integer count How many there are.
function polygon.union(a, b, tolerance) end

---Cuts one shape out of another.
---@param a graze.Operand What to cut from.
---@param b graze.Operand What to take away.
---@param tolerance? number How far the edges that replace a curve may be from it. By default 0.1% of its radius.
---@return graze.Shape[] polygons One polygon for each connected piece.
---@return integer count How many there are.
function polygon.difference(a, b, tolerance) end

---Finds what is in both of two shapes.
---@param a graze.Operand A shape, or a list of them.
---@param b graze.Operand The other.
---@param tolerance? number How far the edges that replace a curve may be from it. By default 0.1% of its radius.
---@return graze.Shape[] polygons One polygon for each connected piece.
---@return integer count How many there are.
function polygon.intersection(a, b, tolerance) end

---Finds what is in one of two shapes, but not in both.
---@param a graze.Operand A shape, or a list of them.
---@param b graze.Operand The other.
---@param tolerance? number How far the edges that replace a curve may be from it. By default 0.1% of its radius.
---@return graze.Shape[] polygons One polygon for each connected piece.
---@return integer count How many there are.
function polygon.xor(a, b, tolerance) end

---Grows or shrinks shapes. A thin shape grows into a band.
---@param a graze.Operand A shape, or a list of them.
---@param distance number How far the outline moves out. A negative one shrinks.
---@param options? graze.OffsetOptions|number The form of corners and ends, or just a tolerance.
---@return graze.Shape[] polygons One polygon for each connected piece.
---@return integer count How many there are.
function polygon.offset(a, distance, options) end

---The form of an offset. Every field may be left out.
---@class graze.OffsetOptions
---@field join? "round"|"miter"|"bevel" Whether corners are round, sharp or cut straight across. By default "round".
---@field miterLimit? number A sharp corner that is longer than this many times the distance is cut off. By default 2.
---Whether a thin shape's ends are round, squared off beyond the end, or cut at it. By default "round".
---@field cap? "round"|"square"|"flat"
---@field tolerance? number How far the edges that replace a curve may be from it. By default 0.1% of its radius.

---Drops points from outlines, and makes no new crossing.
---@param a graze.Operand A shape, or a list of them.
---@param tolerance number How far a dropped point may be from the new outline.
---@return graze.Shape[] polygons One polygon for each connected piece.
---@return integer count How many there are.
function polygon.simplify(a, tolerance) end

---Makes polygons of outlines that may cross themselves or each other.
---@param rings graze.Points[]|graze.Points A list of closed outlines, or just one.
---@param rule? graze.FillRule What counts as inside. By default "evenodd".
---@return graze.Shape[] polygons One polygon for each connected piece.
---@return integer count How many there are.
function polygon.fill(rings, rule) end

---What `fill` takes to be inside. A ring counts 1 round the points in it if it runs clockwise on a screen,
---and else -1.
---@alias graze.FillRule
---| "evenodd" # The points whose count is odd.
---| "nonzero" # Those whose count is not 0.
---| "positive" # Those whose count is above 0.
---| "negative" # Those whose count is below 0.

---Cuts shapes in two along a line.
---@param a graze.Operand A shape, or a list of them.
---@param line graze.Shape A line, or a segment or ray, which stands for its line.
---@return graze.Shape[] right The polygons where `line:side` gives 1.
---@return graze.Shape[] left Those where it gives -1.
function polygon.split(a, line) end

---Cuts a segment or chain where it enters and leaves shapes. The stretches keep their order and direction.
---@param line graze.Shape A segment or chain.
---@param a graze.Operand A shape, or a list of them.
---@param tolerance? number How far the edges that replace a curve may be from it. By default 0.1% of its radius.
---@return graze.Shape[] inside The chains that are inside `a`, or along its boundary.
---@return graze.Shape[] outside Those that are outside it.
function polygon.clip(line, a, tolerance) end

---Wraps points in the smallest convex shape that holds them.
---@param points graze.Points|number The points, or the first of their numbers.
---@param ... number The rest of the numbers.
---@return graze.Shape shape The new shape.
function polygon.hull(points, ...) end

---Cuts shapes into triangles, for drawing. It is a constrained Delaunay triangulation, with no new points.
---@param a graze.Operand A shape, or a list of them.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return number[] triangles Six numbers for each: `{x1, y1, x2, y2, x3, y3, ...}`.
---@return integer count How many triangles there are.
function polygon.triangulate(a, out) end

---Cuts shapes into convex polygons.
---@param a graze.Operand A shape, or a list of them.
---@param maxPoints? integer The most corners that a piece may have: 8 for love.physics. By default there is no limit.
---@return graze.Shape[] polygons The pieces.
---@return integer count How many there are.
function polygon.decompose(a, maxPoints) end
