---@meta

---@class graze.World
local World = {}

---Moves an item toward a goal, and slides it along what is in the way.
---@param item any An item of this world. It cannot be a ray, a line or a half-plane.
---@param goalX number The position that it tries to reach.
---@param goalY number The position that it tries to reach.
---@param filter? graze.MoveFilter What is in its way, and how it responds. By default it slides on all but sensors.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return number x The position where it ended.
---@return number y The position where it ended.
---@return graze.Collision[] collisions What it met, in order.
---@return integer count How many there are.
function World:move(item, goalX, goalY, filter, out) end

---Gives the answer that `move` would, but moves nothing.
---@param item any An item of this world.
---@param goalX number The position that it would try to reach.
---@param goalY number The position that it would try to reach.
---@param filter? graze.MoveFilter As for `move`.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return number x The position where it would end.
---@return number y The position where it would end.
---@return graze.Collision[] collisions What it would meet, in order.
---@return integer count How many there are.
function World:check(item, goalX, goalY, filter, out) end

---Something that a move met.
---@class graze.Collision
---@field item any The item that moved.
---@field other any The item that it met.
---@field type graze.Response|"custom" How it responded.
---@field ti number The time of impact: how much of the move had been spent, from 0 at its start to 1 at its end.
---@field overlaps boolean Whether it began inside the other.
---@field normal graze.Vector A unit vector that points out of the other, toward the item. A level floor's is 0, -1.
---@field touch graze.Vector The item's position when they met.
---@field point graze.Vector The point where they met.
---@field crushed? true Set if the other squeezes the item, and there is no room.
---@field part? integer If the item is a group, which of its parts.
---@field otherPart? integer If the other is a group, which of its parts.

---A point or a direction.
---@class graze.Vector
---@field x number Its coordinates.
---@field y number Its coordinates.

---What a move meets: a layer's name, a list of names, or a function that is given the item that moves and
---another, and says how to respond.
---@alias graze.MoveFilter string|graze.FilterTable|(fun(item: any, other: any): graze.Answer)

---What a move's filter gives. `true` is "slide", and `nil` or `false` ignores the other item.
---@alias graze.Answer graze.Response|graze.CustomResponse|boolean|nil

---What an item does when it meets another.
---@alias graze.Response
---| "slide" # It goes on along the obstacle. This is the default.
---| "touch" # It stops.
---| "bounce" # It reflects the rest of its move.
---| "cross" # It passes through, and reports that once. This is the default for sensors.
---| "push" # It shoves the other as far as that can go, and stops where that does.

---A response of your own. It is given the collision and the goal, and gives a new goal, or nil to stop.
---@alias graze.CustomResponse fun(collision: graze.Collision, goalX: number, goalY: number): number?, number?

---Takes an item all the way to a pose, and shoves others out of its way, however fast or thin it is. What
---it shoves slides along every other solid item, and shoves its own kind. A function filter is asked about
---each pair. For the pusher, "push" or `true` shoves. For what is shoved, "push", "cross" and nil are as
---in a move, and the rest slide.
---@param item any An item of this world.
---@param x number Its new position.
---@param y number Its new position.
---@param angle? number Its new angle. By default it keeps the one that it has.
---@param filter? graze.MoveFilter Which items it shoves. By default that is all of them, the level too.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return graze.Shoved[] shoved The items that it shoved.
---@return integer count How many there are.
function World:push(item, x, y, angle, filter, out) end

---An answer of `push`.
---@class graze.Shoved
---@field item any The item that was shoved.
---Whether the push left it inside something. A character may yet slip out in its own move, so ask its
---`isCrushed` after that.
---@field crushed boolean
