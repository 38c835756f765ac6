local check = require "spec.support.check"
local graze = require "graze"
local play = require "spec.support.extremes"

local function hasNaN(value, ...)
  for _, inner in pairs(type(value) == "table" and value or {}) do
    if hasNaN(inner) then return true end
  end
  return value ~= value or select("#", ...) > 0 and hasNaN(...)
end

describe("calls with extreme numbers", function()
  it("give numbers, or an error of graze's own", function()
    for seed = 1, check.cases(40, 10000) do
      play(seed, 1000, function(name, call, ...)
        local function judge(passed, ...)
          check.that(not passed or not hasNaN(...), "no NaN", seed, name, ...)
          check.that(
            passed or not (...):find("attempt to") and not (...):find("memory"),
            "a clear error",
            seed,
            name,
            ...
          )
          return passed, ...
        end
        return judge(pcall(call, ...))
      end)
    end
  end)
end)

describe("at extreme sizes", function()
  local function worldOf(shape)
    local world = graze.newWorld()
    world:add(1, shape)
    return world
  end

  it("an ellipse that is swept at from far away faces the motion", function()
    for _, far in ipairs({ 1e18, 1e20, 1e25 }) do
      local _, _, nx =
        graze.newCircle(-far, 0, 1):sweep(graze.newEllipse(0, 0, 5, 3, 0.5), 2 * far, 0)
      assert.is_true(nx < -0.5)
    end
  end)

  it("a ray meets in a world what it meets alone", function()
    local flat, ellipse = graze.newRectangle(0, 2 ^ 53, 9, 0.5), graze.newEllipse(-1e24, -5, 1e7, 7)
    assert.equal(
      flat:rayCast(4, 2 ^ 53, 4, 2 ^ 54),
      (select(2, worldOf(flat):rayCast(4, 2 ^ 53, 4, 2 ^ 54)))
    )
    assert.equal(1, (worldOf(ellipse):rayCast(-1e24, 4, 0, -1e24)))
  end)

  it("boxes that rounding has flattened keep their own contacts", function()
    local world, y = worldOf(graze.newRectangle(0, 2 ^ 53 - 64, 9e6, 64)), 2 ^ 53
    world:add(2, graze.newRectangle(1e6, y, 1e6, 0.5))
    world:add(3, graze.newRectangle(5e6, y, 1e6, 0.5))
    local contacts = world:contacts(1)
    assert.same({ y, y }, { contacts[1].y, contacts[2].y })
    check.near({ 1.5e6, 5.5e6 }, { contacts[1].x, contacts[2].x }, 0.5e6)
  end)

  it("a cone keeps its spread", function()
    local points = graze.newWorld():visibilityCone(0, 0, 10, 1e15, 0.1)
    check.near({ 5 }, { graze.newPolygon(points):getArea() }, 0.02)
  end)
end)
