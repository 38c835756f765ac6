local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"

describe("visibility", function()
  -- How far the outline is from the eye in a direction.
  local function reach(outline, x, y, dx, dy)
    local t = select(5, graze.newChain(outline, true):rayCast(x, y, x + 2 * dx, y + 2 * dy))
    return t and 2 * t or 0
  end

  it("reaches as far as rays do", function()
    local random, RADIUS = newRandom(6), 25
    for scene = 1, check.cases(60, 5000) do
      local world, whole, curved = graze.newWorld(), scene % 2 == 0, scene % 3 == 0
      for i = 1, random:whole(0, 25) do
        local shape = samples.build(samples.any(random, whole))
        shape:translate(random:whole(-20, 10), random:whole(-20, 10))
        if curved or shape:getRadius() == 0 then
          world:add(i, shape, { sensor = i == 1, oneWay = i == 2 and shape:getType() == "segment" })
        end
      end
      local x, y = random:whole(-5, 5) + (whole and 0 or random:unit()), random:whole(-5, 5)
      local facing, spread = random:real(-7, 7), random:pick({ 7, 7, random:real(0, 6.2) })
      local outline = world:visibilityCone(x, y, RADIUS, facing, spread)
      outline[#outline + 1], outline[#outline + 2] = outline[1], outline[2]
      for i = 1, #outline - 2, 2 do
        check.that(
          (outline[i] - x) * (outline[i + 3] - y) - (outline[i + 1] - y) * (outline[i + 2] - x)
            > -1e-9,
          "a fan",
          scene
        )
      end
      -- Mistakes are likeliest just beside a corner.
      local aims = {}
      for _, item in ipairs(not curved and world:getItems() or {}) do
        local bounded, points = pcall(function() return (world:getShape(item):getPoints()) end)
        for i = 1, bounded and #points or 0, 2 do
          aims[#aims + 1] = (math.atan2 or math.atan)(points[i + 1] - y, points[i] - x)
            + random:pick({ -1e-3, 1e-3 })
        end
      end
      for ray = 1, #aims + 60 do
        -- Flattening moves a silhouette, so with curves the truth lies between neighbouring rays.
        local angle, least, most = aims[ray] or random:real(0, 2 * math.pi), math.huge, 0
        for turn = curved and -8 or 0, curved and 8 or 0 do
          local aim = angle + turn * math.abs(turn) / 400
          local t = select(
            6,
            world:rayCast(x, y, x + RADIUS * math.cos(aim), y + RADIUS * math.sin(aim))
          ) or 1
          least, most = math.min(least, t), math.max(most, t)
        end
        if math.abs((angle - facing + math.pi) % (2 * math.pi) - math.pi) > spread / 2 then
          least, most = 0, 0
        end
        local seen = reach(outline, x, y, RADIUS * math.cos(angle), RADIUS * math.sin(angle))
        check.that(
          seen >= math.min(least, 0.9987) - 1e-9 and seen <= most + (curved and 2e-3 or 1e-9),
          "the same reach",
          scene,
          angle,
          seen,
          least,
          most
        )
      end
    end
  end)
end)
