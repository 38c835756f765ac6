---@meta

---@class graze
local graze = {}

---A level: items, each with a shape and options. An item is any Lua value but nil, false or NaN. A call
---that is given an item that is not in the world raises an error, unless it says otherwise.
---@class graze.World
local World = {}

---Makes an empty world. It has no bounds and no cell size.
---@return graze.World world The new world.
function graze.newWorld() end

---Puts an item into the world, which keeps it alive.
---@generic T
---@param item T Your own value for it, usually a table. It must not be in the world yet.
---@param shape graze.Shape Its shape and place. The world takes a copy.
---@param options? graze.Options Its layer, and how it behaves.
---@return T item The same item.
function World:add(item, shape, options) end

---How an item behaves. Every field may be left out.
---@class graze.Options
---@field layer? string The name by which filters know it. By default "default".
---Whether moves, rays and light pass through it, unless a filter says otherwise. Overlap queries still
---see it. By default false.
---@field sensor? boolean
---`true` makes it solid only from above, and `{nx, ny}` only from the side that this points to. By default
---false.
---@field oneWay? boolean|number[]
---@field parent? any An item that it follows, and is removed with. `false` lets go.
---`{vx, vy}` carries what stands on it, as a belt does, by its part along the surface. `false` takes it
---away.
---@field surfaceVelocity? number[]|false
---`true` or a table makes it a body, which `world:step` moves. `false` makes it a wall again.
---@field body? boolean|graze.BodyOptions
---How much bodies rub on it. A contact has the geometric mean of its two items' frictions, or the only one
---that is given, or else 0. `false` takes it away.
---@field friction? number|false
---How much bodies bounce: 0, the default, not at all, and 1 with no loss of speed. A contact has the
---greater of its two items'. `false` takes it away.
---@field restitution? number|false

---Takes an item out of the world, with all that is attached to it.
---@param item any An item of this world.
function World:remove(item) end

---Tests whether something is in the world.
---@param item any Any value.
---@return boolean has Whether it is an item of this world.
function World:has(item) end

---Counts the items.
---@return integer count How many there are.
function World:count() end

---Lists every item.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return any[] items The items, in the order that they were added.
---@return integer count How many there are.
function World:getItems(out) end

---Removes every item.
function World:clear() end

---Moves an item with no collisions, as for a platform or a door. This is a motion: a character that
---stands on the item is carried with it, however far it goes. To respawn or reset something, use
---`teleport`.
---@param item any An item of this world.
---@param x number Its new position.
---@param y number Its new position.
---@param angle? number Its new angle. By default it keeps the one that it has.
function World:update(item, x, y, angle) end

---Puts an item somewhere with no motion. Whoever stood on it stays behind, attached items come along, and
---what it lands on takes the shortest way out. A teleported character has no floor, wall or ceiling.
---@param item any An item of this world.
---@param x number Its new position.
---@param y number Its new position.
---@param angle? number Its new angle. By default it keeps the one that it has.
function World:teleport(item, x, y, angle) end

---Says where an item is.
---@param item any An item of this world.
---@return number x Its shape's anchor: the top-left corner of a rectangle, or the centre of a circle.
---@return number y Its shape's anchor: the top-left corner of a rectangle, or the centre of a circle.
function World:getPosition(item) end

---Says how far an item is turned.
---@param item any An item of this world.
---@return number angle Its angle.
function World:getAngle(item) end

---Gives the upright box round an item as two corners. `queryRect` takes a corner and a size instead.
---@param item any An item of this world.
---@return number left Its least x and y.
---@return number top Its least x and y.
---@return number right Its greatest x and y.
---@return number bottom Its greatest x and y.
function World:getBounds(item) end

---Gives an item's shape as it now lies.
---@param item any An item of this world.
---@return graze.Shape shape A copy, so changing it does not change the item.
function World:getShape(item) end

---Gives an item another shape. A character keeps its floor, and no other item moves.
---@param item any An item of this world.
---@param shape graze.Shape The shape, which carries its own position. The world takes a copy.
function World:setShape(item, shape) end

---Gives an item's options.
---@param item any An item of this world.
---@return graze.Options options A new table of `layer`, `sensor`, `oneWay`, and the others that are set.
function World:getOptions(item) end

---Changes some of an item's options.
---@param item any An item of this world.
---@param options graze.Options The changes. What is left out stays as it is.
function World:setOptions(item, options) end
