local check = require "spec.support.check"
local geos = require "geos"
local graze = require "graze"
local newRandom = require "spec.support.random"
local outlines = require "spec.support.outlines"

local offset = graze.polygon.offset

local function areaOf(shape, distance, options)
  return outlines.area((offset(shape, distance, options)))
end

describe("an offset", function()
  local square = graze.newRectangle(0, 0, 10, 10)

  it("has sharp, cut or bevelled corners", function()
    assert.same(
      { -1, -1, 11, -1, 11, 11, -1, 11 },
      (offset(square, 1, { join = "miter" })[1]:getPoints())
    )
    check.near({ 142 }, { areaOf(square, 1, { join = "bevel" }) })
    check.near(
      { 144 - 4 * (math.sqrt(2) - 1.25) ^ 2 },
      { areaOf(square, 1, { join = "miter", miterLimit = 1.25 }) }
    )
  end)

  it("cuts a miter off at twice the distance, by default", function()
    local spike = graze.newPolygon(0, -1, 100, 0, 0, 1)
    check.near({ 106 }, { (select(3, offset(spike, 3, { join = "miter" })[1]:getBounds())) })
  end)

  it("that shrinks has its joins at the inner corners", function()
    local room = graze.newPolygon(0, 0, 10, 0, 10, 4, 4, 4, 4, 10, 0, 10)
    check.near(
      { 28, 28.5 },
      { areaOf(room, -1, { join = "miter" }), areaOf(room, -1, { join = "bevel" }) }
    )
  end)

  it("caps the ends of segments, open chains and points, but not a closed chain", function()
    for cap, areas in pairs({ flat = { 20, 40, 0, 80 }, square = { 24, 44, 4, 80 } }) do
      for i, shape in ipairs({
        graze.newSegment(0, 0, 6, 8),
        graze.newChain(0, 0, 10, 0, 10, 10),
        graze.newPoint(1, 1),
        graze.newChain({ 0, 0, 10, 0, 10, 10, 0, 10 }, true),
      }) do
        check.near(
          { cap, i, areas[i] },
          { cap, i, areaOf(shape, 1, { join = "miter", cap = cap }) }
        )
      end
    end
  end)

  it("leaves curves round, and takes a tolerance either way", function()
    for _, shape in ipairs({
      graze.newCircle(0, 0, 5),
      graze.newCapsule(0, 0, 9, 0, 2),
      graze.newEllipse(0, 0, 9, 1),
    }) do
      assert.equal(
        areaOf(shape, 1, 0.1),
        areaOf(shape, 1, { join = "miter", cap = "flat", tolerance = 0.1 })
      )
    end
  end)

  it("agrees with GEOS on every join and cap", function()
    for seed = 1, check.cases(150, 20000) do
      local random, points, count = newRandom(seed), {}, 3 + seed % 7
      -- GEOS cuts corners of its own where edges are short for the distance, so these are long.
      for i = 1, count do
        local angle, radius =
          2 * math.pi * (i + random:real(-0.2, 0.2)) / count, random:real(30, 100)
        points[2 * i - 1], points[2 * i] = radius * math.cos(angle), radius * math.sin(angle)
      end
      local thin = seed % 2 == 0
      local shape, distance =
        (thin and graze.newChain or graze.newPolygon)(points), random:real(0.2, 1)
      local options = {
        join = random:pick({ "round", "miter", "bevel" }),
        cap = random:pick({ "round", "square", "flat" }),
        miterLimit = random:real(1.05, 4),
        tolerance = 1e-5,
      }
      distance = not thin and seed % 4 == 1 and -distance or distance
      local missed = geos.missBuffer(
        thin and outlines.lineText(points) or outlines.text({ shape }),
        distance,
        options.join,
        options.cap,
        options.miterLimit,
        outlines.text((offset(shape, distance, options)))
      )
      check.that(missed < 2e-3, "agreeing", seed, options.join, options.cap, missed)
    end
  end)

  it("says what is wrong with its options", function()
    check.raises("unknown join 'mitre'", offset, square, 1, { join = "mitre" })
    check.raises("unknown cap 'butt'", offset, square, 1, { cap = "butt" })
    check.raises("unknown option 'limit'", offset, square, 1, { limit = 2 })
    check.raises("miterLimit must be at least 1", offset, square, 1, { miterLimit = 0.5 })
    check.raises("tolerance must be positive", offset, square, 1, { tolerance = 0 })
  end)
end)
