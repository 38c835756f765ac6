local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"
local scenes = require "spec.support.scenes"

describe("visibility", function()
  -- How far the outline is from the eye in a direction.
  local function reach(outline, x, y, dx, dy)
    local t = select(5, graze.newChain(outline, true):rayCast(x, y, x + 2 * dx, y + 2 * dy))
    return t and 2 * t or 0
  end

  it("is a valid polygon, even for an eye on a wall", function()
    local function try(shape, x, y) graze.newPolygon((scenes.worldOf(shape):visibility(x, y, 150))) end
    try(
      graze.newChain({ 0, 0, 1600, 0, 1600, 1000, 0, 1000 }, true),
      63.224763452645746,
      136.62459288566586
    )
    try(graze.newCircle(847, 464, 19.409799538277927), 973, 547)
    for seed = 1, check.cases(20, 4000) do
      local random, world, out = newRandom(seed), graze.newWorld(), {}
      local origin = random:pick({ 0, 1000, 1e7 })
      for i = 1, 25 do
        local shape = samples.build(samples.any(random, seed % 2 == 0))
        shape:translate(origin + random:whole(-30, 30), origin + random:whole(-30, 30))
        world:add(i, shape)
      end
      for view = 1, 200 do
        local draw = view % 4 == 0 and random.whole or random.real
        local x, y = origin + draw(random, -30, 30), origin + draw(random, -30, 30)
        local _, hitX, hitY = world:rayCast(x, y, origin, origin)
        if hitX and view % 3 == 0 then
          local back = random:pick({ 0, 0, 10 ^ random:real(-16, -6) })
          x, y = hitX + back * (x - hitX), hitY + back * (y - hitY)
        end
        local spread = random:pick({
          7,
          7,
          random:real(0, 6.3),
          2 * math.pi - 10 ^ random:real(-15, -6),
          math.pi,
        })
        local _, count =
          world:visibilityCone(x, y, 25, random:pick({ 0, random:real(-4, 4) }), spread, nil, out)
        local valid, fault = pcall(graze.newPolygon, out)
        check.that(valid or count < 3, "being valid", seed, view, spread, fault)
      end
    end
  end)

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
