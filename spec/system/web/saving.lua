-- A game that is saved on one platform, and played on to a checksum on both.
local graze = require "graze"

local saving = {}

local function play(world)
  for frame = 1, 120 do
    world:move("hero", frame % 50, 90)
    world:step(1 / 60)
  end
  return world:checksum()
end

-- Gives the string in hexadecimal, and the checksum that it plays on to.
function saving.save()
  local world = graze.newWorld()
  world:setGravity(0, 900)
  world:add("bowl", graze.newChain(0, 0, 10, 90, 60, 100, 100, 0))
  world:add("hero", graze.newCapsule(40, 60, 40, 70, 4))
  for i = 1, 30 do
    world:add(
      i,
      graze.newRectangle(20 + i % 6 * 9, -2 * i, 6, 5, i),
      { body = true, restitution = 0.5 }
    )
  end
  play(world)
  local text = world:serialize():gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)
  return text .. " " .. play(world)
end

function saving.check(line)
  local text, checksum = line:match("saved (%x+) (%x+)")
  local world =
    graze.deserialize((text:gsub("..", function(pair) return string.char(tonumber(pair, 16)) end)))
  assert(play(world) == checksum, "the checksums differ")
end

return saving
