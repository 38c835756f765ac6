-- Two players' worlds play one game over a link that delivers inputs late. Each guesses the other's
-- input, and rolls back when the truth arrives. Run it with: lua examples/rollback.lua
local graze = require "graze"

local FRAMES, DT = 600, 1 / 60

---@param player integer
---@param frame integer
---@return integer run -1, 0 or 1, or 2 to jump
local function inputOf(player, frame) return math.floor(frame / (7 + 6 * player)) * 7 % 4 - 1 end

---@class Peer
---@field world graze.World
---@field speeds number[] the game's own state, which it must save for itself
---@field inputs integer[][] by player, then frame
---@field history {snapshot: graze.Snapshot, speeds: number[]}[]

---@return Peer
local function newPeer()
  local world = graze.newWorld()
  world:add("room", graze.newChain({ 0, 0, 200, 0, 200, 100, 0, 100 }, true))
  world:add("lift", graze.newRectangle(70, 96, 60, 4))
  for player = 1, 2 do
    world:newCharacter(world:add(player, graze.newRectangle(60 * player, 60, 12, 20)))
  end
  return { world = world, speeds = { 0, 0 }, inputs = { {}, {} }, history = {} }
end

---Saves the state before a frame in a ring of sixteen, and plays the frame.
---@param peer Peer
---@param frame integer
local function step(peer, frame)
  local world, slot = peer.world, frame % 16 + 1
  local old = peer.history[slot]
  peer.history[slot] =
    { snapshot = world:save(old and old.snapshot), speeds = { peer.speeds[1], peer.speeds[2] } }
  world:push(
    "lift",
    70,
    96 - math.abs(frame % 100 - 50),
    0,
    function(_, other) return other ~= "room" and "push" or "slide" end
  )
  for player, inputs in ipairs(peer.inputs) do
    local hero, input = assert(world:getCharacter(player)), inputs[frame] or inputs[#inputs] or 0
    local vy = input == 2 and hero:isOnFloor() and -250 or peer.speeds[player] + 900 * DT
    peer.speeds[player] = select(4, hero:move(input == 2 and 0 or 120 * input, vy, DT))
  end
end

local peers, rollbacks = { newPeer(), newPeer() }, 0
for frame = 1, FRAMES do
  for player, peer in ipairs(peers) do
    local other, from = 3 - player, frame
    local theirs, arrived = peer.inputs[other], frame == FRAMES and frame or frame - 3 * player
    peer.inputs[player][frame] = inputOf(player, frame)
    for late = #theirs + 1, arrived do
      if inputOf(other, late) ~= (theirs[late - 1] or 0) then from = math.min(from, late) end
      theirs[late] = inputOf(other, late)
    end
    if from < frame then
      local saved = peer.history[from % 16 + 1]
      peer.world:restore(saved.snapshot)
      peer.speeds, rollbacks = saved.speeds, rollbacks + 1
    end
    for again = from, frame do
      step(peer, again)
    end
  end
end

local first, second = peers[1].world:checksum(), peers[2].world:checksum()
print(("after %d frames and %d rollbacks: %s and %s"):format(FRAMES, rollbacks, first, second))
assert(first == second and rollbacks > 0, "the worlds differ")
