---@meta
-- Types for the Lua language server. docs/shapes.md has the details.

---@class graze
local graze = {}

---@alias graze.Type "segment"|"ray"|"line"|"halfPlane"|"point"|"circle"|"capsule"|"ellipse"
---| "rectangle"|"triangle"|"polygon"|"chain"|"group"
---@alias graze.Points number[]|{x: number, y: number}[]|number[][]

---@class graze.Shape
local Shape = {}

---@class graze.Chain: graze.Shape
local Chain = {}

---@type fun(x: number, y: number): graze.Shape
graze.newPoint = nil

---@type fun(x: number, y: number, radius: number): graze.Shape
graze.newCircle = nil

---@type fun(x: number, y: number, radiusX: number, radiusY: number, angle?: number): graze.Shape
graze.newEllipse = nil

---@type fun(x1: number, y1: number, x2: number, y2: number, radius: number): graze.Shape
graze.newCapsule = nil

---x, y is the top-left corner, which it turns about.
---@type fun(x: number, y: number, width: number, height: number, angle?: number): graze.Shape
graze.newRectangle = nil

---@type fun(x1: number|graze.Points, ...: number): graze.Shape
graze.newTriangle = nil

---An outline, convex or concave, then any holes.
---@type fun(points: graze.Points|number, ...: graze.Points|number): graze.Shape
graze.newPolygon = nil

---A thin polyline. A last argument of true closes it.
---@type fun(points: graze.Points|number, ...: number|boolean): graze.Chain
graze.newChain = nil

---Solid behind the normal.
---@type fun(x: number, y: number, nx: number, ny: number): graze.Shape
graze.newHalfPlane = nil

---The union of bounded parts, which are copied. Its anchor is the first part's.
---@type fun(parts: graze.Shape[]): graze.Shape
graze.newGroup = nil

---Posed copies. A shape that is no group is its own only part.
---@type fun(self: self, out?: table): graze.Shape[], integer
Shape.getParts = nil

---A new shape, scaled about the anchor along the world's axes. A negative scale mirrors.
---@type fun(self: self, sx: number, sy?: number): graze.Shape
Shape.scaled = nil

---@type fun(self: self): number
Shape.getArea = nil

---@class graze.Contact
---@field x number
---@field y number
---@field nx number
---@field ny number
---@field depth number
---@field other? any the item, in a world
---@field part? integer
---@field otherPart? integer

---Normals point toward this shape.
---@type fun(self: self, other: graze.Shape, out?: table): graze.Contact[], integer
Shape.contacts = nil

---@type fun(self: self, other: graze.Shape): boolean
Shape.intersects = nil

---Where the outlines meet, in order of x, then y.
---@type fun(self: self, other: graze.Shape, out?: table): number[], integer
Shape.intersections = nil

---@param other graze.Shape
---@return number distance, number ax, number ay, number bx, number by
function Shape:distance(other) end

---Moving this shape by depth * n leaves the two touching.
---@param other graze.Shape
---@return number? depth, number nx, number ny
function Shape:penetration(other) end

---The first contact as this shape moves by t * (dx, dy), and turns by t * turn about its anchor.
---@param other graze.Shape
---@param dx number
---@param dy number
---@param turn? number
---@return number? x, number y, number nx, number ny, number t, integer? part
function Shape:sweep(other, dx, dy, turn) end

---Where the ray comes onto the shape from outside.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return number? x, number y, number nx, number ny, number t, integer? part
function Shape:rayCast(x1, y1, x2, y2) end

---@param x number
---@param y number
---@return boolean contained, boolean onBoundary
function Shape:containsPoint(x, y) end

---@return number x1, number y1, number x2, number y2
function Shape:getBounds() end

---The outline, ready to draw.
---@type fun(self: self, out?: table): number[], integer
Shape.getPoints = nil

---@type fun(self: self): number[][], integer
Shape.getHoles = nil

---An ellipse gives both radii, and a shape with none gives 0.
---@type fun(self: self): number, number?
Shape.getRadius = nil

---@type fun(self: self): number, number
Shape.getPosition = nil

---@type fun(self: self, x: number, y: number)
Shape.setPosition = nil

---@type fun(self: self, dx: number, dy: number)
Shape.translate = nil

---@type fun(self: self): number
Shape.getAngle = nil

---@type fun(self: self, angle: number)
Shape.setAngle = nil

---Makes this point the shape's position, without moving the shape.
---@type fun(self: self, x: number, y: number)
Shape.setAnchor = nil

---The centre of mass.
---@type fun(self: self): number, number
Shape.getCenter = nil

---@type fun(self: self): graze.Type
Shape.getType = nil

---@generic T: graze.Shape
---@param self T
---@return T
function Shape.clone(self) end

---@type fun(self: self): string
Shape.serialize = nil

---@type fun(self: self, out?: table): number[], integer
Chain.selfIntersections = nil
