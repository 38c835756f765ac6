local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"

describe("a closed room", function()
  local function isNear(points, i, x, y, within)
    return math.abs(points[i] - x) + math.abs(points[i + 1] - y) < within
  end

  local function isInCorner(corners, x, y)
    for i = 1, #corners, 2 do
      if isNear(corners, i, x, y, 1e-4) then return true end
    end
  end

  local function newRoom(random, offset, asChain)
    local corners, world, count = {}, graze.newWorld(), random:whole(5, 24)
    for i = 1, count do
      local angle, radius = (i + random:real(0, 0.9)) * 2 * math.pi / count, random:real(20, 300)
      corners[2 * i - 1], corners[2 * i] =
        offset + radius * math.cos(angle), offset + radius * math.sin(angle)
    end
    for i = 1, asChain and 0 or #corners, 2 do
      world:add(
        i,
        graze.newSegment(
          corners[i],
          corners[i + 1],
          corners[(i + 1) % #corners + 1],
          corners[(i + 2) % #corners + 1]
        )
      )
    end
    if asChain then world:add(1, graze.newChain(corners, true)) end
    return world, corners, graze.newPolygon(corners)
  end

  for _, offset in ipairs({ 0, 1e7 }) do
    it("lets out no ray aimed at a corner, straight or bouncing, at " .. offset, function()
      local random, path = newRandom(5), {}
      for room = 1, check.cases(20, 2000) do
        local world, corners, floor = newRoom(random, offset, room % 2 == 0)
        for ray = 1, 500 do
          local x, y, corner =
            offset + random:real(-2, 2),
            offset + random:real(-2, 2),
            2 * random:whole(1, #corners / 2)
          local dx, dy = corners[corner - 1] - x, corners[corner] - y
          check.that(world:rayCast(x, y, x + 20 * dx, y + 20 * dy), "a hit", room, ray)
          if ray % 10 == 0 then
            local _, count = world:rayBounce(x, y, dx, dy, 1e5, 12, nil, path)
            check.that(count == 14, "every bounce", room, ray, count)
            for i = 3, 2 * count, 2 do
              check.that(floor:containsPoint(path[i], path[i + 1]), "staying in", room, ray)
              check.that(
                not isNear(path, i - 2, path[i], path[i + 1], 1e-6)
                  or isInCorner(corners, path[i], path[i + 1]),
                "no second hit",
                room,
                ray
              )
            end
          end
        end
      end
    end)
  end
end)
