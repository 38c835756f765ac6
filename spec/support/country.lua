-- A square of side 100 times `scale`, with obstacles, patches of sand and mud, and roads, all boxes on
-- even coordinates. At a scale of 10 it has 110, 30 and 6 of them.
local graze = require "graze"

local country = { costs = { sand = 1.5, mud = 3, road = 0.4 } }

-- Gives the world, and its boxes as cost_grid.lua takes them.
function country.new(random, scale)
  local world, boxes, side = graze.newWorld(), {}, 100 * scale
  local function even(least, most) return 2 * random:whole(least / 2, most / 2) end
  local function add(layer, width, height)
    local box = {
      even(0, side - width),
      even(0, side - height),
      width,
      height,
      country.costs[layer] or math.huge,
    }
    boxes[#boxes + 1] =
      world:add(box, graze.newRectangle(box[1], box[2], width, height), { layer = layer })
  end
  for _ = 1, 1.1 * scale * scale do
    add("wall", even(20, 60), even(20, 60))
  end
  for _ = 1, 0.3 * scale * scale + 0.5 do
    add(random:pick({ "sand", "mud" }), even(40, 160), even(40, 160))
  end
  for i = 1, math.max(2, 0.6 * scale) do
    local length, width = even(50 * scale, 90 * scale), even(10, 20)
    add("road", i % 2 == 0 and length or width, i % 2 == 0 and width or length)
  end
  return world, boxes
end

-- A place on even coordinates that touches no obstacle.
function country.place(random, world, scale)
  while true do
    local x, y = 2 * random:whole(1, 50 * scale - 1), 2 * random:whole(1, 50 * scale - 1)
    if not world:queryPoint(x, y, "wall")[1] then return x, y end
  end
end

return country
