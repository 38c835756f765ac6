local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local circle, ellipse = graze.newCircle, graze.newEllipse

local HAIR = 2 ^ -48
local cup = scenes.cup

describe("distance", function()
  it("gives the closest points", function()
    check.near({ 3, 0.6, 0.8, 2.4, 3.2 }, { circle(0, 0, 1):distance(circle(3, 4, 1)) })
    check.near({ 2, 0, 3, 0, 5 }, { ellipse(0, 0, 9, 3):distance(graze.newLine(-1e9, 5, 1e9, 5)) })
    check.near({ 3, 15, 13, 15, 10 }, { graze.newPoint(15, 13):distance(cup) })
  end)

  it("finds them on the flat side of the thinnest ellipse", function()
    for _, thickness in ipairs({ 1e-7, 1e-14 }) do
      check.near(
        { 40, 30, 0, 30, 40 },
        { ellipse(0, 0, 100, thickness):distance(graze.newPoint(30, 40)) },
        1e-7
      )
    end
  end)

  it(
    "is above 0 for the least of gaps",
    function() assert.equal(HAIR, (circle(0, 0, 4):distance(circle(6 + HAIR, 0, 2)))) end
  )
end)
