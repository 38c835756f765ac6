---@meta

---@class graze.World
local World = {}

---Which items a query sees: a layer's name, a list of names, or a function that gives true for an item
---that counts. Names are much the faster, and one that no item has matches nothing. A function may be
---asked about an item more than once, and may query the world but not change it. Its errors reach the
---caller. A table with `__call` is a function.
---@alias graze.Filter string|graze.FilterTable|(fun(item: any): any)

---A list of layers, with some settings. With settings and no names, it means every layer.
---@class graze.FilterTable
---@field [integer] string The name of a layer.
---Skips that item, and all that are attached to it or it to them. One that is not in the world skips
---nothing.
---@field ignore? any
---@field sensors? boolean Whether rays, sweeps, casts and light stop at sensors too. By default false.
---With `false`, the `query` calls, `sweep`, `contacts` and watchers skip what is only touched, as a move
---leaves it. By default true.
---@field touching? boolean

---Lists the items that hold a point, sensors included.
---@param x number The point.
---@param y number The point.
---@param filter? graze.Filter Which items count. By default all do.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return any[] items The items, in the order that they were added.
---@return integer count How many there are.
function World:queryPoint(x, y, filter, out) end

---Lists the items that overlap or touch an upright rectangle, sensors included.
---@param x number Its top-left corner.
---@param y number Its top-left corner.
---@param width number Its size.
---@param height number Its size.
---@param filter? graze.Filter Which items count. By default all do.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return any[] items The items, in the order that they were added.
---@return integer count How many there are.
function World:queryRect(x, y, width, height, filter, out) end

---Lists the items that overlap or touch a shape, sensors included.
---@param shape graze.Shape Any shape.
---@param filter? graze.Filter Which items count. By default all do.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return any[] items The items, in the order that they were added.
---@return integer count How many there are.
function World:queryShape(shape, filter, out) end

---Lists every pair of items that overlap or touch, sensors included.
---@param filterA? graze.Filter Which items may be the first of a pair. By default all may.
---@param filterB? graze.Filter Which may be the second. By default all may.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return any[] pairs `{a1, b1, a2, b2, ...}`, with each pair once.
---@return integer count How many pairs there are.
function World:queryPairs(filterA, filterB, out) end

---Lists what an item overlaps or touches, with sensors but without what it is attached to.
---@param item any An item of this world.
---@param filter? graze.Filter Which items count. By default all do.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return graze.Contact[] contacts The deepest contact with each of them.
---@return integer count How many there are.
function World:contacts(item, filter, out) end

---Makes a watcher, which tells when pairs of items begin and cease to overlap or touch.
---@param filterA? graze.Filter Which items may be the first of a pair. By default all may.
---@param filterB? graze.Filter Which may be the second. By default all may.
---@return graze.Watcher watcher The new watcher.
function World:newWatcher(filterA, filterB) end

---Remembers which pairs met when it was last polled.
---@class graze.Watcher
local Watcher = {}

---Calls back for the pairs that have parted since the last poll, and then for those that have met. The
---callbacks may change the world. An error in one is raised after the rest have run.
---@param onEnter? (fun(a: any, b: any)) Called for each pair that has met.
---@param onExit? (fun(a: any, b: any)) Called for each pair that has parted.
function Watcher:poll(onEnter, onExit) end

---Finds the first item that a ray hits. An item that it starts inside is no hit.
---@param x1 number The start of the ray.
---@param y1 number The start of the ray.
---@param x2 number Its end.
---@param y2 number Its end.
---@param filter? graze.Filter Which items count. By default all do.
---@return any item The item, or nil.
---@return number x The point of the hit.
---@return number y The point of the hit.
---@return number nx The normal: a unit vector that points out of the surface that was hit.
---@return number ny The normal: a unit vector that points out of the surface that was hit.
---@return number t How far along the ray that is, from 0 at its start to 1 at its end.
---@return integer? part If a group was hit, which of its parts, from 1.
function World:rayCast(x1, y1, x2, y2, filter) end

---Tests whether anything is in the way of a ray. It is the quickest test of a line of sight.
---@param x1 number The start of the ray.
---@param y1 number The start of the ray.
---@param x2 number Its end.
---@param y2 number Its end.
---@param filter? graze.Filter Which items count. By default all do.
---@return any item Some item in the way, which need not be the nearest, or nil.
function World:rayCastAny(x1, y1, x2, y2, filter) end

---Lists all that a ray goes through.
---@param x1 number The start of the ray.
---@param y1 number The start of the ray.
---@param x2 number Its end.
---@param y2 number Its end.
---@param filter? graze.Filter Which items count. By default all do.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return graze.Hit[] hits The first hit on each item, nearest first.
---@return integer count How many there are.
function World:rayCastAll(x1, y1, x2, y2, filter, out) end

---A hit of `rayCastAll` or `cast`.
---@class graze.Hit
---@field item any The item that was hit.
---@field x number The point of the hit.
---@field y number The point of the hit.
---@field nx number The normal of the face by which it came in.
---@field ny number The normal of the face by which it came in.
---@field t number How much of the ray or the motion comes before the hit, from 0 to 1.
---@field part? integer Which part of a group: of the one that a ray hit, or of the one that was cast.
---@field otherPart? integer If a cast hit a group, which of its parts.

---Follows a ray as it reflects, as a laser does. A corner or a cusp is one bounce.
---@param x number Its start.
---@param y number Its start.
---@param dx number Its direction.
---@param dy number Its direction.
---@param distance number How far it goes in all.
---@param maxBounces integer How often it may reflect.
---@param filter? graze.Filter Which items count. By default all do.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return number[] points `{x, y, ...}`: the start, each bounce, and where it ends.
---@return integer count How many points there are.
function World:rayBounce(x, y, dx, dy, distance, maxBounces, filter, out) end

---Finds the first item that a shape would hit as it moves. Nothing is moved.
---@param shape graze.Shape Any shape. It need not be in the world.
---@param dx number The motion.
---@param dy number The motion.
---@param filter? graze.Filter Which items count. By default all do.
---@return any item The item, or nil.
---@return number x The point where they meet.
---@return number y The point where they meet.
---@return number nx The normal: a unit vector that points out of the surface that was hit.
---@return number ny The normal: a unit vector that points out of the surface that was hit.
---@return number t How much of the motion comes before the hit, from 0 to 1.
---@return integer? part If a group was hit, which of its parts, from 1.
function World:sweep(shape, dx, dy, filter) end

---Lists all that an item would enter as it moves, or begins inside. It passes over what it only touches,
---and what it is attached to. Nothing is moved.
---@param item any An item of this world.
---@param dx number The motion.
---@param dy number The motion.
---@param turn? number How far it turns about its anchor on the way. By default 0.
---@param filter? graze.Filter Which items count. By default all do.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return graze.Hit[] hits The first hit on each item, earliest first.
---@return integer count How many there are.
function World:cast(item, dx, dy, turn, filter, out) end

---Finds the item that is nearest to a point, sensors included.
---@param x number The point.
---@param y number The point.
---@param filter? graze.Filter Which items count. By default all do.
---@return any item The item, or nil.
---@return number distance How far its shape is, which is 0 if it holds the point.
---@return number px Its nearest point.
---@return number py Its nearest point.
function World:nearest(x, y, filter) end

---Lists the items that are nearest to a point, sensors included.
---@param x number The point.
---@param y number The point.
---@param count integer The most items to list.
---@param maxDistance? number The farthest that an item may be, that distance included. By default there is no limit.
---@param filter? graze.Filter Which items count. By default all do.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return graze.Near[] nearest The items, nearest first.
---@return integer count How many there are.
function World:nearestAll(x, y, count, maxDistance, filter, out) end

---An answer of `nearestAll`.
---@class graze.Near
---@field item any The item.
---@field distance number How far its shape is.
---@field x number Its nearest point.
---@field y number Its nearest point.

---Finds all that can be seen from a point. Draw it as a fan of triangles from the eye, or make it a
---polygon.
---@param x number The eye.
---@param y number The eye.
---@param radius number How far it sees.
---@param filter? graze.Filter Which items block the view. By default all but sensors do.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return number[] points The outline of the view as `{x, y, ...}`, by angle from -π.
---@return integer count How many points there are. An eye with no room to see has fewer than 3.
function World:visibility(x, y, radius, filter, out) end

---Finds all that can be seen from a point, in a range of directions.
---@param x number The eye.
---@param y number The eye.
---@param radius number How far it sees.
---@param angle number The direction of the middle of the cone.
---@param spread number The cone's whole width, as an angle.
---@param filter? graze.Filter Which items block the view. By default all but sensors do.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return number[] points The outline of the view as `{x, y, ...}`, starting with the eye.
---@return integer count How many points there are. An eye with no room to see has fewer than 3.
function World:visibilityCone(x, y, radius, angle, spread, filter, out) end
