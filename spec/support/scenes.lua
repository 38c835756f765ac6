-- Small worlds, and ways to move things in them.
local check = require "spec.support.check"
local graze = require "graze"
local placed = require("spec.support.bodies").placed

local box, scenes = graze.newRectangle, {}

-- A U with its opening toward +y.
scenes.cup = graze.newPolygon(0, 0, 30, 0, 30, 30, 20, 30, 20, 10, 10, 10, 10, 30, 0, 30)

-- The items are 1, 2, ...
function scenes.worldOf(...)
  local world = graze.newWorld()
  for i, shape in ipairs({ ... }) do
    world:add(i, shape)
  end
  return world
end

-- The mover is "body", and the rest are 1, 2, ...
function scenes.scene(body, ...)
  local world = graze.newWorld()
  world:add("body", body)
  for i, shape in ipairs({ ... }) do
    world:add(i, shape)
  end
  return world
end

-- Moves the body by a step, once or several times. Gives its position and its last collisions.
function scenes.push(world, dx, dy, times, filter)
  local x, y, collisions = world:getPosition("body")
  for _ = 1, times or 1 do
    x, y, collisions = world:move("body", x + dx, y + dy, filter, collisions)
  end
  return { x, y }, collisions
end

-- Moves the body by a step, and checks how far it gets.
function scenes.goesBy(expected, world, dx, dy, filter)
  local fromX, fromY = world:getPosition("body")
  local x, y, collisions = world:move("body", fromX + dx, fromY + dy, filter, {})
  check.near(expected, { x - fromX, y - fromY }, 1e-7)
  return collisions
end

function scenes.isAt(world, item, x, y) check.near({ x, y }, { world:getPosition(item) }, 1e-9) end

function scenes.always(response)
  return function() return response end
end

-- A filter that shoves the numbered items.
function scenes.crates(_, other) return type(other) == "number" and "push" or "slide" end

function scenes.addCrates(world, count, gap)
  for i = 1, count do
    world:add(i, box(i * (10 + gap), 0, 10, 10), { layer = "crate" })
  end
end

-- Fills a rectangle with tiles, of which the last may be cut short. All are placed at the origin.
function scenes.addTiles(world, size, x, y, width, height, options)
  local tiles = {}
  for left = x, x + width - 1, size do
    for top = y, y + height - 1, size do
      local tile =
        box(left, top, math.min(size, x + width - left), math.min(size, y + height - top))
      tiles[#tiles + 1] = world:add({}, placed(tile, 0, 0), options)
    end
  end
  return tiles
end

function scenes.update(world, tiles, ...)
  for _, tile in ipairs(tiles) do
    world:update(tile, ...)
  end
end

return scenes
