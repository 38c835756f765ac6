---@meta

---@class graze
local graze = {}

---Any shape. Its position is its anchor: the first point given to its constructor, until `setAnchor` picks
---another.
---@class graze.Shape
local Shape = {}

---A thin line of many segments.
---@class graze.Chain: graze.Shape
local Chain = {}

---Points, as `{x1, y1, x2, y2, ...}`, or as a list of `{x, y}` or of `{x = x, y = y}`.
---@alias graze.Points number[]|number[][]|{x: number, y: number}[]

---Makes a point.
---@param x number Where it is.
---@param y number Where it is.
---@return graze.Shape shape The new shape.
function graze.newPoint(x, y) end

---Makes a solid circle.
---@param x number Its centre.
---@param y number Its centre.
---@param radius number Its radius.
---@return graze.Shape shape The new shape.
function graze.newCircle(x, y, radius) end

---Makes a solid ellipse.
---@param x number Its centre.
---@param y number Its centre.
---@param radiusX number Half of its width and of its height, before it is turned.
---@param radiusY number Half of its width and of its height, before it is turned.
---@param angle? number How far it is turned about its centre. By default 0.
---@return graze.Shape shape The new shape.
function graze.newEllipse(x, y, radiusX, radiusY, angle) end

---Makes a capsule: all that is within a radius of a segment.
---@param x1 number The centre of one round end.
---@param y1 number The centre of one round end.
---@param x2 number The centre of the other.
---@param y2 number The centre of the other.
---@param radius number Half of its thickness.
---@return graze.Shape shape The new shape.
function graze.newCapsule(x1, y1, x2, y2, radius) end

---Makes a solid rectangle.
---@param x number Its top-left corner.
---@param y number Its top-left corner.
---@param width number Its size.
---@param height number Its size.
---@param angle? number How far it is turned about that corner. By default 0.
---@return graze.Shape shape The new shape.
function graze.newRectangle(x, y, width, height, angle) end

---Makes a solid triangle.
---@param points graze.Points|number Its three corners in any order, or the first of their six numbers.
---@param ... number The other five numbers.
---@return graze.Shape shape The new shape.
function graze.newTriangle(points, ...) end

---Makes a solid polygon, convex or concave. An outline that crosses itself is an error: `polygon.fill`
---takes those.
---@param points graze.Points|number Its outline, in either winding, or the first of its numbers.
---@param ... graze.Points|number The points of each hole, or the rest of the numbers.
---@return graze.Shape shape The new shape.
function graze.newPolygon(points, ...) end

---Makes a thin line through some points. It has no inside, even when it is closed, and it may cross
---itself.
---@param points graze.Points|number Its points, or the first of their numbers.
---@param ... number|boolean The rest of the numbers. A last argument of `true` joins its end to its start.
---@return graze.Chain chain The new shape.
function graze.newChain(points, ...) end

---Makes a shape that is solid on one side of an endless line.
---@param x number A point on that line.
---@param y number A point on that line.
---@param nx number The direction toward the empty side.
---@param ny number The direction toward the empty side.
---@return graze.Shape shape The new shape.
function graze.newHalfPlane(x, y, nx, ny) end

---Makes one shape of many, which may overlap or touch. Its anchor is its first part's.
---@param parts graze.Shape[] Bounded shapes, which are copied. A group among them is replaced by its parts.
---@return graze.Shape shape The new shape.
function graze.newGroup(parts) end

---Tests whether two shapes overlap or touch. It is the quickest of the queries.
---@param other graze.Shape Any other shape.
---@return boolean intersects Whether they share a point.
function Shape:intersects(other) end

---Tests whether a point is in this shape.
---@param x number The point.
---@param y number The point.
---@return boolean contained Whether it is inside or on the boundary.
---@return boolean onBoundary Whether it is exactly on the boundary.
function Shape:containsPoint(x, y) end

---Measures the gap between two shapes. If they intersect, both points are one that they share.
---@param other graze.Shape Any other shape.
---@return number distance The gap, which is 0 just when they intersect.
---@return number ax The nearest point of this shape.
---@return number ay The nearest point of this shape.
---@return number bx The nearest point of the other.
---@return number by The nearest point of the other.
function Shape:distance(other) end

---Finds the way out of an overlap: moving this shape by `depth * nx, depth * ny` leaves the two touching.
---That is the shortest way for convex pairs, and a short one for the rest. With no way out, it gives
---`math.huge, 0, 0`.
---@param other graze.Shape Any other shape.
---@return number? depth How far to move, or nil if they are apart. A touch has a depth of 0, even if it is wedged.
---@return number nx Which way to move, as a unit vector.
---@return number ny Which way to move, as a unit vector.
function Shape:penetration(other) end

---Lists where two shapes press on each other: one point for a corner or a curve, the two ends of a face on
---a face, and those of each piece of a concave shape or a group.
---@param other graze.Shape Any other shape.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return graze.Contact[] contacts The contacts.
---@return integer count How many there are.
function Shape:contacts(other, out) end

---A place where two shapes overlap or touch.
---@class graze.Contact
---@field x number The point, midway between the two surfaces.
---@field y number The point, midway between the two surfaces.
---@field nx number The normal, which points toward the shape or item that asked.
---@field ny number The normal, which points toward the shape or item that asked.
---@field depth number How far they overlap along the normal.
---@field other? any The item that was met, from `world:contacts`.
---@field part? integer If a group asked, which of its parts.
---@field otherPart? integer If a group was met, which of its parts.

---Lists where the outlines of two shapes meet. A straight stretch that they share gives its ends, and one
---circle drawn twice gives none.
---@param other graze.Shape Any other shape.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return number[] points `{x, y, ...}`, in order of x and then y.
---@return integer count How many points there are.
function Shape:intersections(other, out) end

---Lists where a chain meets itself, leaving out the joints of neighbouring edges.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return number[] points The points, as `{x, y, ...}`.
---@return integer count How many points there are.
function Chain:selfIntersections(out) end

---Finds where a ray comes onto this shape from outside. A start inside it, or on a thin shape, is no hit,
---though coming back is. A start on a solid's boundary is a hit when the ray heads inward. The point is
---never inside the solid, so a ray can be sent on from it.
---@param x1 number The start of the ray.
---@param y1 number The start of the ray.
---@param x2 number Its end.
---@param y2 number Its end.
---@return number? x The point of the hit, or nil.
---@return number y The point of the hit, or nil.
---@return number nx The normal: a unit vector that points out of the surface that was hit.
---@return number ny The normal: a unit vector that points out of the surface that was hit.
---@return number t How far along the ray that is, from 0 at its start to 1 at its end.
---@return integer? part If a group was hit, which of its parts, from 1.
function Shape:rayCast(x1, y1, x2, y2) end

---Finds where this shape would first hit another as it moves. Nothing is moved. If they already intersect,
---`t` is 0, and the normal is that of `penetration`, or else against the motion.
---@param other graze.Shape Any other shape.
---@param dx number The motion.
---@param dy number The motion.
---@param turn? number How far it turns about its anchor on the way. By default 0. One shape must then be bounded.
---@return number? x The point where they meet, or nil.
---@return number y The point where they meet, or nil.
---@return number nx The normal: a unit vector that points out of the surface that was hit.
---@return number ny The normal: a unit vector that points out of the surface that was hit.
---@return number t How much of the motion comes before the hit, from 0 to 1.
---@return integer? part If a group was hit, which of its parts, from 1.
function Shape:sweep(other, dx, dy, turn) end

---Says where this shape is.
---@return number x Its anchor.
---@return number y Its anchor.
function Shape:getPosition() end

---Moves this shape to a place. Posing always starts from the points as built, so errors never add up. It
---takes time in proportion to the number of points.
---@param x number Where its anchor goes.
---@param y number Where its anchor goes.
function Shape:setPosition(x, y) end

---Moves this shape by an amount.
---@param dx number The motion.
---@param dy number The motion.
function Shape:translate(dx, dy) end

---Says how far this shape is turned.
---@return number angle Its angle.
function Shape:getAngle() end

---Turns this shape about its anchor.
---@param angle number Its new angle.
function Shape:setAngle(angle) end

---Picks the point that is this shape's position, and that it turns about. The shape does not move.
---@param x number The point, in the world's coordinates.
---@param y number The point, in the world's coordinates.
function Shape:setAnchor(x, y) end

---Makes a copy that is scaled about its anchor, along the world's axes. Scaled unevenly, a circle becomes
---an ellipse, a capsule or a turned rectangle becomes a polygon, and the angle starts again from 0.
---@param sx number The scale along x. A negative one mirrors.
---@param sy? number The scale along y. By default `sx`.
---@return graze.Shape shape The new shape.
function Shape:scaled(sx, sy) end

---Makes a copy that can be posed by itself.
---@generic T: graze.Shape
---@param self T
---@return T shape The copy.
function Shape.clone(self) end

---Says what sort of shape this is.
---@return graze.Type type The name of its type.
function Shape:getType() end

---The name of a shape's type, after its constructor.
---@alias graze.Type "segment"|"ray"|"line"|"halfPlane"|"point"|"circle"|"capsule"|"ellipse"
---| "rectangle"|"triangle"|"polygon"|"chain"|"group"

---Gives the upright box round this shape as two corners, not as a corner and a size.
---@return number left Its least x and y.
---@return number top Its least x and y.
---@return number right Its greatest x and y. They are infinite where the shape has no end.
---@return number bottom Its greatest x and y. They are infinite where the shape has no end.
function Shape:getBounds() end

---Finds the middle of this shape.
---@return number x Its centre of mass.
---@return number y Its centre of mass.
function Shape:getCenter() end

---Measures this shape.
---@return number area Its area, which is 0 for a thin shape.
function Shape:getArea() end

---Gives the radius of a round shape.
---@return number radius That of a circle or capsule, the first of an ellipse's two, or else 0.
---@return number? radiusY The second radius of an ellipse.
function Shape:getRadius() end

---Gives the outline, ready for `love.graphics.polygon` or `line`. A curve becomes 64 edges. An unbounded
---shape is an error, and so is a group: draw its parts.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return number[] points The points, as `{x, y, ...}`.
---@return integer count How many points there are.
function Shape:getPoints(out) end

---Gives the outlines of a polygon's holes.
---@return number[][] holes A list of `{x, y, ...}` for each hole.
---@return integer count How many there are.
function Shape:getHoles() end

---Gives copies of a group's parts, as they now lie. Any other shape is its own only part.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return graze.Shape[] parts The parts.
---@return integer count How many there are.
function Shape:getParts(out) end
