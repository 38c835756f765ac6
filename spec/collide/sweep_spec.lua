local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"
local scenes = require "spec.support.scenes"

local box, circle, ellipse, segment =
  graze.newRectangle, graze.newCircle, graze.newEllipse, graze.newSegment

local HAIR = 2 ^ -48

describe("sweep", function()
  it("gives the point on a face, and a corner's own normal", function()
    check.near({ 50, 100, 0, 1, 0.99 }, { circle(50, 200, 1):sweep(box(0, 0, 100, 100), 0, -100) })
    local x, y, _, _, t =
      circle(2.34812546, 40.4136238, 0.5):sweep(box(1, 39, 1, 1), 0, -0.106166691)
    check.near({ 2, 40, 0.51545885064228 }, { x, y, t })
  end)

  it("gives the face's normal when corners meet too", function()
    assert.same({ -1, 0, 0.5 }, { select(3, box(0, 0, 4, 4):sweep(box(8, 0, 4, 4), 8, 0)) })
    check.near(
      { 8, 4, -(0.5 ^ 0.5), -(0.5 ^ 0.5), 0.5 },
      { box(2, -4, 4, 4):sweep(graze.newTriangle(8, 4, 12, 0, 12, 2), 4, 8) }
    )
  end)

  it("decides the end of the move exactly", function()
    assert.equal(1, select(5, circle(0, 0, 2):sweep(circle(9, 12, 3), 6, 8)))
    assert.is_nil(circle(0, 0, 2):sweep(circle(9, 12, 3 - HAIR), 6, 8))
    assert.is_nil(graze.newPoint(0.1, 0):sweep(segment(0.1 + 0.2, -1, 0.1 + 0.2, 1), 0.2, 0))
  end)

  it("catches thin shapes end on, and ellipses", function()
    assert.same({ 5, 0, -1, 0, 0.5 }, { segment(0, 0, 1, 0):sweep(segment(5, 0, 9, 0), 8, 0) })
    check.near({ 0, 3, 0, -1, 2e-6 }, { ellipse(0, 0, 5, 1):sweep(segment(-9, 3, 9, 3), 0, 1e6) })
  end)
end)
local cup = scenes.cup

describe("a turning sweep", function()
  local sword = segment(0, 0, 10, 0)

  it("meets what its tip only passes between two frames", function()
    check.near({ 0, 5, 1, 0, 0.5 }, { sword:sweep(graze.newPoint(0, 5), 0, 0, math.pi) }, 1e-8)
    assert.is_nil(sword:sweep(circle(0, 11.001, 1), 0, 0, math.pi))
    assert.is_nil(sword:sweep(circle(0, 5, 1), 0, 0, -math.pi))
  end)

  it("may make many turns", function()
    -- The tip points at the wall at each whole turn, and the tenth is the first to reach it.
    local t = select(5, sword:sweep(graze.newLine(19.5, 0, 19.5, 1), 20, 0, 40 * math.pi))
    assert.is_true(t > 0.49 and t < 0.5)
    assert.is_nil(circle(0, 0, 1):sweep(segment(-5, 1 + 1e-7, 5, 1 + 1e-7), 0, 0, 6000))
  end)

  it("turns a ray, and refuses two unbounded shapes or too many turns", function()
    local ray = graze.newRay(0, 0, 1, 0)
    check.near({ 0.5 }, { (select(5, ray:sweep(graze.newPoint(0, 1e6), 0, 0, math.pi))) }, 1e-9)
    check.raises("bounded", ray.sweep, ray, ray, 0, 0, 1)
    check.raises("the limit is 1024 full turns", sword.sweep, sword, cup, 0, 0, 6500)
  end)

  it("misses nothing that dense sampling finds, and stops in touch", function()
    local random, hits = newRandom(8), 0
    local function draw(case)
      return case % 7 == 0 and samples.random(random, "group", false)
        or samples.any(random, case % 2 == 0)
    end
    for case = 1, check.cases(300, 30000) do
      local first, second = draw(case), draw(case + 1)
      local a, b = samples.build(first), samples.build(second)
      local dx, dy, turn = random:real(-9, 9), random:real(-9, 9), random:real(-9, 9)
      b:translate(random:whole(-9, 9), random:whole(-9, 9))
      local possible, x, y, nx, ny, t = pcall(a.sweep, a, b, dx, dy, turn)
      local function that(condition, claim)
        check.that(condition, claim, case, first, second, dx, dy, turn)
      end
      local function at(time)
        local copy = a:clone()
        copy:translate(dx * time, dy * time)
        copy:setAngle(a:getAngle() + turn * time)
        return copy
      end
      that(possible or x:find("bounded"), "an answer")
      if possible and not a:intersects(b) then
        for step = 1, 100 do
          local depth = at((t or 1) * step / 100):penetration(b)
          that(
            not depth
              or depth < 1e-7 and t and step == 100
              or depth < 1e-7 and (first[1] .. second[1]):find("ellipse"),
            "nothing earlier"
          )
        end
        if t then
          local point = graze.newPoint(x, y)
          that(
            at(t):distance(b) < 2e-8 and point:distance(b) + point:distance(at(t)) < 1e-6,
            "a contact on both"
          )
          that(math.abs(nx * nx + ny * ny - 1) < 1e-12, "a unit normal")
          hits = hits + 1
        end
      end
    end
    assert.is_true(hits > 50)
  end)
end)
