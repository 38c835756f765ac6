local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local circle = graze.newCircle
local cup = scenes.cup

it("no query makes garbage", function()
  local a, out = circle(15, 11, 2), {}
  check.noGarbage(function()
    a:setPosition(15, 11)
    a:intersects(cup)
    a:intersections(cup, out)
    a:distance(cup)
    a:penetration(cup)
    a:sweep(cup, 1, 1)
    cup:rayCast(-1, 1, 5, 5)
    cup:containsPoint(1, 1)
    cup:getPoints(out)
  end)
end)
