---@meta
-- Types for the Lua language server. docs/world.md and docs/moving.md have the details.

---@class graze
local graze = {}

---@type fun(): graze.World
graze.newWorld = nil

---Opens what `serialize` gave.
---@type fun(text: string, toItem?: fun(key: string|number|boolean): any): any
graze.deserialize = nil

---A list of layer names, or every layer if it has only keys.
---@class graze.FilterTable
---@field [integer] string
---@field ignore? any skips that item and its family
---@field sensors? boolean casts, sweeps and light stop at sensors too
---@field touching? boolean false skips what is only touched

---@alias graze.Filter string|graze.FilterTable|(fun(item: any): any)
---@alias graze.Response "slide"|"touch"|"bounce"|"cross"|"push"
---@alias graze.CustomResponse fun(collision: graze.Collision, goalX: number, goalY: number): number?, number?
---@alias graze.Answer graze.Response|graze.CustomResponse|boolean|nil
---@alias graze.MoveFilter string|graze.FilterTable|(fun(item: any, other: any): graze.Answer)
---@alias graze.Vector {x: number, y: number}

---@class graze.Options
---@field layer? string
---@field sensor? boolean
---@field oneWay? boolean|number[] true is solid from above; otherwise the normal of the solid side
---@field parent? any the item that it is attached to; false lets go
---@field surfaceVelocity? number[]|false carries what stands on it, as a belt does
---@field body? boolean|graze.BodyOptions makes it a body, which `step` moves
---@field friction? number|false
---@field restitution? number|false 0 does not bounce, and 1 loses no speed

---@class graze.BodyOptions
---@field mass? number
---@field gravityScale? number
---@field damping? number
---@field maxSpeed? number|false
---@field filter? string|string[]|false the layers that it meets
---@field impacts? boolean `step` lists its hits

---@class graze.Impact
---@field item any
---@field other any
---@field x number
---@field y number
---@field nx number
---@field ny number
---@field speed number how fast they closed

---@class graze.Hit
---@field item any
---@field x number
---@field y number
---@field nx number
---@field ny number
---@field t number
---@field part? integer of a group: the one hit by a ray, or the one that was cast
---@field otherPart? integer of a group hit by a cast

---@class graze.Collision
---@field item any
---@field other any
---@field type graze.Response|"custom"
---@field ti number the fraction of the move that was spent
---@field overlaps boolean it began inside the other
---@field normal graze.Vector
---@field touch graze.Vector the item's position at contact
---@field point graze.Vector where they met
---@field crushed? true the other squeezes it, and there is no room
---@field part? integer of the item, if it is a group
---@field otherPart? integer of the other, if it is a group

---@class graze.World
local World = {}

---Adds a copy of the shape.
---@generic T
---@param item T
---@param shape graze.Shape
---@param options? graze.Options
---@return T
function World:add(item, shape, options) end

---@type fun(self: self, item: any)
World.remove = nil

---@type fun(self: self, item: any): boolean
World.has = nil

---@type fun(self: self): integer
World.count = nil

---@type fun(self: self, out?: table): any[], integer
World.getItems = nil

---@type fun(self: self)
World.clear = nil

---Puts an item somewhere with no motion: riders stay, and nothing is struck.
---@type fun(self: self, item: any, x: number, y: number, angle?: number)
World.teleport = nil

---Moves an item, with no collisions. Riders follow it.
---@type fun(self: self, item: any, x: number, y: number, angle?: number)
World.update = nil

---@type fun(self: self, item: any): number, number
World.getPosition = nil

---@type fun(self: self, item: any): number
World.getAngle = nil

---@type fun(self: self, item: any): number, number, number, number
World.getBounds = nil

---The deepest contact with each item that it meets.
---@type fun(self: self, item: any, filter?: graze.Filter, out?: table): graze.Contact[], integer
World.contacts = nil

---The first hit on each item that it would enter, or begins inside. Nothing moves.
---@param item any
---@param dx number
---@param dy number
---@param turn? number
---@param filter? graze.Filter
---@param out? table
---@return graze.Hit[], integer
function World:cast(item, dx, dy, turn, filter, out) end

---A copy, as the item is now posed.
---@type fun(self: self, item: any): graze.Shape
World.getShape = nil

---@type fun(self: self, item: any, shape: graze.Shape)
World.setShape = nil

---@type fun(self: self, item: any): graze.Options
World.getOptions = nil

---Changes the options that are given.
---@type fun(self: self, item: any, options: graze.Options)
World.setOptions = nil

---Gives `item, x, y, nx, ny, t` and a group's part, or nil.
---@type fun(self: self, x1: number, y1: number, x2: number, y2: number, filter?: graze.Filter): any, ...: number
World.rayCast = nil

---@type fun(self: self, x1: number, y1: number, x2: number, y2: number, filter?: graze.Filter): any
World.rayCastAny = nil

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? graze.Filter
---@param out? table
---@return graze.Hit[], integer
function World:rayCastAll(x1, y1, x2, y2, filter, out) end

---@param x number
---@param y number
---@param dx number
---@param dy number
---@param distance number
---@param maxBounces integer
---@param filter? graze.Filter
---@param out? table
---@return number[] path, integer
function World:rayBounce(x, y, dx, dy, distance, maxBounces, filter, out) end

---Gives `item, x, y, nx, ny, t` and a group's part, or nil.
---@type fun(self: self, shape: graze.Shape, dx: number, dy: number, filter?: graze.Filter): any, ...: number
World.sweep = nil

---@type fun(self: self, x: number, y: number, filter?: graze.Filter, out?: table): any[], integer
World.queryPoint = nil

---@param x number
---@param y number
---@param width number
---@param height number
---@param filter? graze.Filter
---@param out? table
---@return any[], integer
function World:queryRect(x, y, width, height, filter, out) end

---@type fun(self: self, shape: graze.Shape, filter?: graze.Filter, out?: table): any[], integer
World.queryShape = nil

---Gives `{a1, b1, a2, b2, ...}` and the number of pairs.
---@type fun(self: self, filterA?: graze.Filter, filterB?: graze.Filter, out?: table): any[], integer
World.queryPairs = nil

---Gives `item, distance, px, py`, or nil.
---@type fun(self: self, x: number, y: number, filter?: graze.Filter): any, ...: number
World.nearest = nil

---@alias graze.Near {item: any, distance: number, x: number, y: number}
---@return graze.Near[], integer
function World:nearestAll(x, y, count, maxDistance, filter, out) end

---@type fun(self: self, x: number, y: number, radius: number, filter?: graze.Filter, out?: table): number[], integer
World.visibility = nil

---@param x number
---@param y number
---@param radius number
---@param angle number
---@param spread number the cone's whole width
---@param filter? graze.Filter
---@param out? table
---@return number[], integer
function World:visibilityCone(x, y, radius, angle, spread, filter, out) end

---@class graze.Watcher
---@field poll fun(self: self, onEnter?: fun(a: any, b: any), onExit?: fun(a: any, b: any))

---@type fun(self: self, filterA?: graze.Filter, filterB?: graze.Filter): graze.Watcher
World.newWatcher = nil

---@param item any
---@param goalX number
---@param goalY number
---@param filter? graze.MoveFilter
---@param out? table
---@return number x, number y, graze.Collision[], integer
function World:move(item, goalX, goalY, filter, out) end

---The same as `move`, but nothing moves.
World.check = World.move

---Takes an item to a pose, and shoves what the filter names out of its way.
---@param item any
---@param x number
---@param y number
---@param angle? number
---@param filter? graze.MoveFilter
---@param out? table
---@return {item: any, crushed: boolean}[], integer
function World:push(item, x, y, angle, filter, out) end

---@type fun(self: self, gx: number, gy: number)
World.setGravity = nil

---@type fun(self: self): number, number
World.getGravity = nil

---@type fun(self: self, item: any, vx: number, vy: number)
World.setVelocity = nil

---@type fun(self: self, item: any): number, number
World.getVelocity = nil

---Adds the impulse, divided by the body's mass, to its velocity.
---@type fun(self: self, item: any, ix: number, iy: number)
World.applyImpulse = nil

---Advances every body, and gives the hits of those that have `impacts`.
---@type fun(self: self, dt: number, out?: table): graze.Impact[], integer
World.step = nil

---The item's latest character.
---@type fun(self: self, item: any): graze.Character?
World.getCharacter = nil

---@class graze.Snapshot

---A given snapshot is refilled.
---@type fun(self: self, snapshot?: graze.Snapshot): graze.Snapshot
World.save = nil

---@type fun(self: self, snapshot: graze.Snapshot)
World.restore = nil

---Sixteen hex digits.
---@type fun(self: self): string
World.checksum = nil

---@type fun(self: self, toKey?: fun(item: any): string|number|boolean): string
World.serialize = nil

---@class graze.CharacterOptions
---@field up? number[]
---@field maxSlope? number
---@field stepHeight? number
---@field snapDistance? number|false
---@field cornerCorrection? number
---@field launch? boolean
---@field filter? graze.MoveFilter|false

---@type fun(self: self, item: any, options?: graze.CharacterOptions): graze.Character
World.newCharacter = nil

---@class graze.Character
---@field isOnFloor fun(self: self): boolean
---@field isOnWall fun(self: self): boolean
---@field isOnCeiling fun(self: self): boolean
---@field isCrushed fun(self: self): boolean
---@field getFloor fun(self: self): any, number, number
---@field getWall fun(self: self): any, number, number
---@field getCeiling fun(self: self): any, number, number
---@field getOptions fun(self: self): graze.CharacterOptions
---@field getFloorVelocity fun(self: self): number, number
---@field getCrusher fun(self: self): any
---@field setOptions fun(self: self, options: graze.CharacterOptions)
---@field getCollisions fun(self: self): graze.Collision[], integer
---@field dropThrough fun(self: self)
local Character = {}

---Gives the position, and the velocity that is left.
---@param vx number
---@param vy number
---@param dt number
---@return number x, number y, number vx, number vy
function Character:move(vx, vy, dt) end

---@class graze.NavigatorOptions
---@field bounds number[]|{x: number, y: number, width: number, height: number}
---@field radius? number
---@field filter? graze.Filter
---@field tolerance? number
---@field costs? table<string, number>
---@field spacing? number
---@field links? table<string, number>

---@type fun(self: self, options: graze.NavigatorOptions): graze.Navigator
World.newNavigator = nil

---@class graze.Navigator
---@field nearest fun(self: self, x: number, y: number): number?, number
---@field getTriangles fun(self: self, out?: number[]): number[], integer
---@field newField fun(self: self, options?: {range: number?}): graze.Field
local Navigator = {}

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param out? number[]
---@return number[] points, integer count, boolean reached, number cost, table<integer, any> links
function Navigator:findPath(x1, y1, x2, y2, out) end

---@class graze.Field
---@field setGoal fun(self: self, x: number|table, y?: number)
---@field next fun(self: self, x: number, y: number): number?, number, number, any
