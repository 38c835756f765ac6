---@meta

---@class graze.World
local World = {}

---Moves an item as the hero of a platformer: along slopes, up steps and with platforms. Its `is` and `get`
---calls describe its last move.
---@class graze.Character
local Character = {}

---Makes a character for an item.
---@param item any An item of this world. It cannot be a body.
---@param options? graze.CharacterOptions How it walks.
---@return graze.Character character The new character.
function World:newCharacter(item, options) end

---How a character walks. Every field may be left out.
---@class graze.CharacterOptions
---What it meets, as for `world:move`. Every response but "push", "cross" and nil blocks it. By default, or
---with `false`, it meets everything.
---@field filter? graze.MoveFilter|false
---@field stepHeight? number The highest ledge that it walks up, or down without falling. By default 0.
---The steepest floor, as an angle. A surface that faces down, and is tilted by no more than this, is a
---ceiling. All between the two is a wall. By default `math.rad(50)`.
---@field maxSlope? number
---How far it reaches down to stay on the ground. By default, or with `false`, that is as far as a floor
---can drop in one move.
---@field snapDistance? number|false
---How far it is nudged aside, to clear a corner that it jumps into or that comes down on it. By default 0.
---@field cornerCorrection? number
---@field launch? boolean Whether it keeps its velocity along a slope when it runs off the end. By default false.
---@field up? number[] Which way is up. By default `{0, -1}`.

---Finds the character of an item.
---@param item any An item of this world.
---@return graze.Character? character The latest that was made for it, or nil.
function World:getCharacter(item) end

---Moves the character for one frame. Call it in every frame, even when it stands still, as this is when it
---rides its floor.
---@param vx number Its velocity, with your gravity added. On a floor, the sideways speed is along the slope.
---@param vy number Its velocity, with your gravity added. On a floor, the sideways speed is along the slope.
---@param dt number The frame's time. 0 changes nothing.
---@return number x The position where it ended.
---@return number y The position where it ended.
---@return number vx The velocity that is left, to keep for the next frame.
---@return number vy The velocity that is left, to keep for the next frame.
function Character:move(vx, vy, dt) end

---Tests whether it stands on something.
---@return boolean onFloor Whether it has a floor, and so may jump.
function Character:isOnFloor() end

---Tests whether it is against a wall.
---@return boolean onWall Whether its last move met one.
function Character:isOnWall() end

---Tests whether it has hit its head.
---@return boolean onCeiling Whether its last move met a ceiling.
function Character:isOnCeiling() end

---Says what it stands on.
---@return any item The floor, or nil. Of two, it is the one under more of the character.
---@return number nx The floor's normal.
---@return number ny The floor's normal.
function Character:getFloor() end

---Says which wall it touches, even if it did not run into it.
---@return any item The wall, or nil.
---@return number nx The wall's normal, which points the way of a wall jump.
---@return number ny The wall's normal, which points the way of a wall jump.
function Character:getWall() end

---Says which ceiling it touches, even if it did not run into it.
---@return any item The ceiling, or nil. Of two, it is the one over more of the character.
---@return number nx The ceiling's normal.
---@return number ny The ceiling's normal.
function Character:getCeiling() end

---Says how fast its floor carried it, belts included.
---@return number vx That velocity, which you can add to a jump.
---@return number vy That velocity, which you can add to a jump.
function Character:getFloorVelocity() end

---Tests whether it is squeezed with no way out. Kill a character on this, after its move.
---@return boolean crushed Whether its last move left it inside something.
function Character:isCrushed() end

---Says what crushes it.
---@return any item The item that it is left inside, or nil.
function Character:getCrusher() end

---Lists all that its last move met.
---@return graze.Collision[] collisions The collisions. The next move refills this table.
---@return integer count How many there are.
function Character:getCollisions() end

---Lets it fall through the one-way floor that it stands on, at its next move.
function Character:dropThrough() end

---Gives its options.
---@return graze.CharacterOptions options A new table of them.
function Character:getOptions() end

---Changes some of its options.
---@param options graze.CharacterOptions The changes. What is left out stays as it is.
function Character:setOptions(options) end
