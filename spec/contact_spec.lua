local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"

local box, circle, segment = graze.newRectangle, graze.newCircle, graze.newSegment
local cup = graze.newPolygon(0, 0, 30, 0, 30, 30, 20, 30, 20, 10, 10, 10, 10, 30, 0, 30)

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

describe("penetration with a concave shape is 0 for a touch", function()
  it(
    "in a corner, with a way out",
    function() check.near({ 0, 0.5 ^ 0.5, 0.5 ^ 0.5 }, { box(10, 10, 4, 4):penetration(cup) }) end
  )

  it("wedged in a slot, with none", function()
    assert.equal(0, (box(10, 10, 10, 4):penetration(cup)))
    assert.equal(0, (cup:penetration(circle(15, 20, 5))))
  end)

  it("but not for a shape that lies in it from edge to edge", function()
    assert.is_true(cup:penetration(cup) > 1)
    assert.is_true(segment(0, 0, 10, 10):penetration(cup) > 1)
  end)
end)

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
