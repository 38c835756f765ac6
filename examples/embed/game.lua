-- The host passes its world. A hero drops in and runs until the cliff stops it.
local graze = require "graze"
local world = ... --[[@as graze.World]]

local hero = world:newCharacter(world:add("hero", graze.newRectangle(20, 0, 10, 20)))
local x, y, _, vy = 0, 0, 0, 0
while not hero:isOnWall() do
  x, y, _, vy = hero:move(120, vy + 15, 1 / 60)
end
print(("the script's hero stops at %g, %g"):format(x, y))
