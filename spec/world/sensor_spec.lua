local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local circle = graze.newCircle
local worldOf = scenes.worldOf

local function radii(points)
  local least, most = math.huge, 0
  for i = 1, #points, 2 do
    local radius = math.sqrt(points[i] ^ 2 + points[i + 1] ^ 2)
    least, most = math.min(least, radius), math.max(most, radius)
  end
  return { least, most }
end

describe("a sensor", function()
  local world = worldOf(circle(5, 0, 1))
  world:setOptions(1, { sensor = true })

  it("lets casts, sweeps and light through", function()
    assert.is_nil(world:rayCast(0, 0, 9, 0))
    assert.is_nil(world:rayCastAny(0, 0, 9, 0))
    assert.same({ {}, 0 }, { world:rayCastAll(0, 0, 9, 0) })
    assert.is_nil(world:sweep(circle(0, 0, 1), 9, 0))
    check.near({ 0, 0, 9, 0 }, (world:rayBounce(0, 0, 1, 0, 9, 3)))
    check.near({ 9, 9 }, radii(world:visibility(0, 0, 9)), 1e-9)
  end)

  it("is seen by queries and by nearest", function()
    assert.same({ 1 }, (world:queryPoint(5, 0)))
    assert.same({ 1 }, (world:queryShape(circle(3, 0, 1))))
    check.near({ 1, 4, 4, 0 }, { world:nearest(0, 0) })
  end)
end)
