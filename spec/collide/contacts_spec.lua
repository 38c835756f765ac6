local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local box, circle = graze.newRectangle, graze.newCircle
local cup = scenes.cup

local function numbersOf(a, b)
  local numbers = {}
  for _, c in ipairs((a:contacts(b))) do
    for _, number in ipairs({ c.x, c.y, c.nx, c.ny, c.depth }) do
      numbers[#numbers + 1] = number
    end
  end
  return numbers
end

describe("contacts", function()
  local floor = box(0, 0, 20, 10)

  it("are the two ends of a face on a face", function()
    check.near({ 15, 0, 0, -1, 0, 20, 0, 0, -1, 0 }, numbersOf(box(15, -4, 9, 4), floor))
    check.near(
      { 2, 0.5, 0, -1, 1, 6, 0.5, 0, -1, 1 },
      numbersOf(graze.newCapsule(2, -1, 6, -1, 2), floor)
    )
    check.near(
      { 2, 0, 0, -1, 0, 6, 0, 0, -1, 0 },
      numbersOf(box(2, -4, 4, 4), graze.newHalfPlane(0, 0, 0, -1))
    )
  end)

  it("are one point, midway between the surfaces, for a corner or a curve", function()
    check.near({ 5, 0.5, 0, -1, 1 }, numbersOf(graze.newTriangle(5, 1, 0, -9, 9, -9), floor))
    check.near({ 5, 0.5, 0, 1, 1 }, numbersOf(floor, circle(5, -1, 2)))
    check.near({ 3.5, 0, -1, 0, 1 }, numbersOf(circle(0, 0, 4), circle(5, 0, 2)))
    check.near({ 5, 0.5, 0, -1, 1 }, numbersOf(graze.newEllipse(5, -2, 4, 3), floor), 1e-9)
    check.near({ 5, 0.5, 0, 1, 1 }, numbersOf(floor, graze.newEllipse(5, -2, 4, 3)), 1e-9)
  end)

  it("are those of each touching piece of a concave shape", function()
    check.near({ 10, 12, 1, 0, 0, 12, 10, 0, 1, 0 }, numbersOf(circle(12, 12, 2), cup))
    for _, contact in ipairs((box(12, 5, 4, 6):contacts(cup))) do
      assert.same({ 0, 1, 5 }, { contact.nx, contact.ny, contact.depth })
    end
  end)

  it("are none apart, and one for a shape wholly inside", function()
    assert.same({ {}, 0 }, { circle(15, 20, 2):contacts(cup) })
    check.near({ 3, 20, -1, 0, 4 }, numbersOf(circle(3, 20, 1), cup), 1.01)
  end)

  it("make no garbage with `out`, nor does a turning sweep", function()
    local ball, body, out = circle(12, 12, 2), graze.newGroup({ floor, circle(15, 11, 3) }), {}
    local sword = box(40, 0, 30, 2)
    check.noGarbage(function()
      ball:contacts(cup, out)
      ball:contacts(body, out)
      sword:sweep(cup, 0, 0, 3)
      body:getArea()
    end)
  end)
end)
