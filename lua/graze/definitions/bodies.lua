---@meta

---@class graze.World
local World = {}

---The `body` option of an item. Every field may be left out. `friction` and `restitution` stand beside
---`body`, as walls can have them too.
---@class graze.BodyOptions
---@field mass? number A heavier body is harder to push. By default 1.
---@field gravityScale? number How much gravity it feels: 0 floats, and less than 0 rises. By default 1.
---Drag, as in love.physics. At 1, it loses about two thirds of its speed each second. By default 0.
---@field damping? number
---It never goes faster, even when others squeeze it. By default, or with `false`, there is no limit.
---@field maxSpeed? number|false
---The layer or layers that it meets. Two bodies meet only if each names the other. By default, or with
---`false`, it meets everything.
---@field filter? string|string[]|false
---@field impacts? boolean Whether `step` lists its hits. By default false.

---Moves every body for one frame.
---@param dt number The frame's time, which may vary from 1/240 to 1/20. 0 changes nothing.
---@param out? table A table to refill and return, so that the call makes no garbage.
---@return graze.Impact[] impacts The hits of the bodies that have the `impacts` option.
---@return integer count How many there are.
function World:step(dt, out) end

---A hit in a step. Lying or sliding on something is no hit. If both items have `impacts`, each gets one.
---@class graze.Impact
---@field item any The body that has the `impacts` option.
---@field other any The wall or body that it hit.
---@field x number The point where they met.
---@field y number The point where they met.
---@field nx number The normal, which points toward `item`.
---@field ny number The normal, which points toward `item`.
---@field speed number How fast the two closed.

---Sets the gravity of bodies. Characters do not feel it.
---@param gx number The acceleration, in units a second squared. It is 0, 0 at first.
---@param gy number The acceleration, in units a second squared. It is 0, 0 at first.
function World:setGravity(gx, gy) end

---Gives the gravity of bodies.
---@return number gx The acceleration.
---@return number gy The acceleration.
function World:getGravity() end

---Sets how fast a body goes.
---@param item any An item that is a body.
---@param vx number Its velocity, in units a second.
---@param vy number Its velocity, in units a second.
function World:setVelocity(item, vx, vy) end

---Says how fast a body goes.
---@param item any An item that is a body.
---@return number vx Its velocity, which is exactly 0, 0 at rest.
---@return number vy Its velocity, which is exactly 0, 0 at rest.
function World:getVelocity(item) end

---Kicks a body.
---@param item any An item that is a body.
---@param ix number The impulse. Divided by the body's mass, it is added to its velocity.
---@param iy number The impulse. Divided by the body's mass, it is added to its velocity.
function World:applyImpulse(item, ix, iy) end
