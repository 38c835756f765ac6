---@meta

---@class graze.World
local World = {}

---Finds ways round a world's items, for a circle of one radius. It follows the world's changes by itself.
---@class graze.Navigator
local Navigator = {}

---Makes a navigator.
---@param options graze.NavigatorOptions Where it works, and for whom.
---@return graze.Navigator navigator The new navigator.
function World:newNavigator(options) end

---What a navigator is for. Only `bounds` must be given.
---@class graze.NavigatorOptions
---The rectangle that ways stay in, as `{x, y, width, height}`.
---@field bounds number[]|{x: number, y: number, width: number, height: number}
---@field radius? number The radius of those who use it. By default 0.
---@field filter? graze.Filter Which items are obstacles. By default all but sensors are.
---How far beyond the radius a rounded corner may stand. A larger one is quicker, and closes tighter gaps.
---By default 0.5% of the radius.
---@field tolerance? number
---What a unit of length costs inside the items of each layer named, where open ground costs 1. The dearest
---counts where they overlap. By default there are none.
---@field costs? table<string, number>
---How far apart the points are at which a way may cross the outline of such an item. By default 1/128 of
---the longer side of `bounds`.
---@field spacing? number
---The price of going from one end to the other of a segment or chain in each layer named. One with the
---`oneWay` option leads only from its first point to its last. By default there are none.
---@field links? table<string, number>

---Finds the shortest or cheapest way between two points. A point that is inside a wall or outside `bounds`
---is first moved to the nearest place with room, and `reached` is about that place.
---@param x1 number The start.
---@param y1 number The start.
---@param x2 number The goal.
---@param y2 number The goal.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return number[] points The way, as `{x, y, ...}`, from the start on.
---@return integer count How many points there are.
---@return boolean reached False if the goal is shut off. The way then ends as near to it as it can.
---@return number cost What the way costs. Only a navigator with `costs` or `links` gives this and the next.
---@return table<integer, any> links `links[i]` is the item that leads from point i to the next, if one does.
function Navigator:findPath(x1, y1, x2, y2, out) end

---Finds the nearest place where the circle has room.
---@param x number Any point.
---@param y number Any point.
---@return number? x That place, which is the same point if it has room, or nil if there is no room anywhere.
---@return number y That place, which is the same point if it has room, or nil if there is no room anywhere.
function Navigator:nearest(x, y) end

---Gives the open ground as triangles, for drawing.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return number[] triangles Six numbers for each: `{x1, y1, x2, y2, x3, y3, ...}`.
---@return integer count How many triangles there are.
function Navigator:getTriangles(out) end

---Tells any number of agents the way to one goal.
---@class graze.Field
local Field = {}

---Makes a field, which has no goal yet.
---@param options? graze.FieldOptions How far it reaches.
---@return graze.Field field The new field.
function Navigator:newField(options) end

---How far a field reaches.
---@class graze.FieldOptions
---@field range? number The greatest cost from which it leads to the goal. By default there is no limit.

---Sets where the field leads. A goal with no room is moved as for `findPath`.
---@param x number|graze.Points The goal's x, or a list of goals, of which each agent gets its cheapest.
---@param y? number The goal's y, if it is one point.
function Field:setGoal(x, y) end

---Says where an agent should head. One that keeps doing so, and does not step past that point, arrives.
---@param x number Where the agent is.
---@param y number Where the agent is.
---@return number? nextX The point to head for, or nil if no goal can be reached.
---@return number nextY The point to head for, or nil if no goal can be reached.
---@return number cost What remains of the way.
---@return any link A link, if the agent's circle covers its entrance. The point is then its exit.
function Field:next(x, y) end
