---@meta

---@class graze
local graze = {}

---@class graze.Shape
local Shape = {}

---@class graze.World
local World = {}

---A world as it once was. It has no methods, and belongs to the world that made it.
---@class graze.Snapshot

---Takes a snapshot. That is not allowed in a filter.
---@param snapshot? graze.Snapshot An older snapshot to refill, so that the call makes no garbage.
---@return graze.Snapshot snapshot The world as it is now.
function World:save(snapshot) end

---Puts the world back as it was. That is not allowed in a filter, or in a watcher's callback.
---@param snapshot graze.Snapshot A snapshot of this world. It can be restored any number of times.
function World:restore(snapshot) end

---Sums up the whole level, so that two players can compare their worlds. It leaves out watchers, filters
---and the items' own values. It counts changes, so compare worlds that have had the same calls.
---@return string checksum Sixteen hex digits.
function World:checksum() end

---Writes the world as a string for a saved game. Watchers, function filters and characters' last
---collisions are left out.
---@param toKey? (fun(item: any): string|number|boolean) Names each item that is not itself a string, number or boolean.
---@return string text Binary data, so write it to a file with "wb".
function World:serialize(toKey) end

---Writes this shape as a string.
---@return string text Binary data, so write it to a file with "wb".
function Shape:serialize() end

---Opens what `serialize` gave, in this release or any earlier one. A string that is cut short, damaged,
---newer or not graze's is an error that says which.
---@param text string The data.
---@param toItem? (fun(key: string|number|boolean): any) Gives the item for a name. By default the name is the item.
---@return any loaded A new world or shape.
function graze.deserialize(text, toItem) end
