local check = require "spec.support.check"
local geos = require "geos"
local graze = require "graze"
local newRandom = require "spec.support.random"
local outlines = require "spec.support.outlines"

local function clip(line, a)
  local sides = { graze.polygon.clip(line, a) }
  for _, chains in ipairs(sides) do
    for i, chain in ipairs(chains) do
      chains[i] = chain:getPoints()
    end
  end
  return sides
end

describe("clipping a path", function()
  local square = graze.newRectangle(0, 0, 10, 10)

  it(
    "gives its stretches inside and outside, in order and direction",
    function()
      assert.same({
        { { 10, 2, 0, 2 }, { 0, 8, 5, 8, 5, 10 } },
        { { 15, 2, 10, 2 }, { 0, 2, -5, 2, -5, 8, 0, 8 }, { 5, 10, 5, 15 } },
      }, clip(graze.newChain(15, 2, -5, 2, -5, 8, 5, 8, 5, 15), square))
    end
  )

  it("counts a stretch along the outline as inside, and a touch as nothing", function()
    assert.same(
      { { { 0, 0, 5, 0 } }, { { -5, 0, 0, 0 } } },
      clip(graze.newSegment(-5, 0, 5, 0), square)
    )
    assert.same({ {}, { { -5, 5, 5, -5 } } }, clip(graze.newSegment(-5, 5, 5, -5), square))
  end)

  it("goes on through seams and its own crossings, and follows itself back", function()
    local tiles = { square, graze.newRectangle(10, 0, 10, 10), graze.newRectangle(5, 0, 10, 10) }
    local loop = { 1, 1, 19, 8, 19, 1, 1, 7, 10, 4 }
    assert.same({ { loop }, {} }, clip(graze.newChain(loop), tiles))
    assert.same({ {}, { loop } }, clip(graze.newChain(loop), {}))
  end)

  it("agrees with GEOS on the length inside, and loses none", function()
    for seed = 1, check.cases(200, 30000) do
      local random = newRandom(seed)
      local draw, ring, points = seed % 2 == 0 and random.whole or random.real, {}, {}
      for i = 1, 16 do
        ring[i] = draw(random, 0, 8)
      end
      -- GEOS counts a stretch once however often the path runs along it, so this one never turns back.
      for i = 1, 10, 2 do
        points[i], points[i + 1] = i - 2 + draw(random, 0, 1), draw(random, 0, 8)
      end
      local shapes = seed % 2 == 0 and { graze.polygon.hull(ring) } or graze.polygon.fill(ring)
      local lengths = { 0, 0 }
      for side, chains in ipairs(clip(graze.newChain(points), shapes)) do
        for _, chain in ipairs(chains) do
          lengths[side] = lengths[side] + check.lengthOf(chain)
          check.that(chain[1] < chain[#chain - 1], "the direction", seed, chain)
        end
      end
      local expected = geos.lengthWithin(outlines.lineText(points), outlines.text(shapes))
      check.near(
        { seed, expected, check.lengthOf(points) - expected },
        { seed, lengths[1], lengths[2] },
        1e-8
      )
    end
  end)

  it("takes only a segment or a chain", function()
    check.raises(
      "segment or chain expected, got ray",
      graze.polygon.clip,
      graze.newRay(0, 0, 1, 0),
      square
    )
    check.raises("#2", graze.polygon.clip, graze.newSegment(0, 0, 1, 0))
  end)
end)
