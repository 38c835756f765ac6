local check = require "spec.support.check"
local graze = require "graze"

local segment, ray, line = graze.newSegment, graze.newRay, graze.newLine

local function misses(kind, a, b)
  assert.same({ nil, kind }, { a:intersect(b) })
  assert.same({ kind, false, false }, { b:classify(a), a:intersects(b), b:intersects(a) })
end

local function meets(expected, a, b, tolerance)
  check.near(expected, { a:intersect(b) }, tolerance or 0)
  assert.same({ expected[5], true, true }, { b:classify(a), a:intersects(b), b:intersects(a) })
end

describe("parallel", function()
  it("is two segments that run the same way on different lines", function()
    misses("parallel", segment(0, 0, 4, 2), segment(0, 1, 4, 3))
    misses("parallel", segment(0, 0, 4, 0), segment(9, 1, 7, 1))
  end)

  it(
    "holds however close the lines are",
    function() misses("parallel", segment(0, 0, 1e30, 0), segment(0, 1e-30, 1e30, 1e-30)) end
  )

  it(
    "does not hold for lines one bit away from parallel",
    function() misses("out-of-range", segment(0, 0, 1, 1), segment(0, 1, 1, 2 + 2 ^ -51)) end
  )
end)

describe("collinear", function()
  it("gives the first shared point of an overlap", function()
    meets({ 2, 2, 0.5, 0, "collinear" }, segment(0, 0, 4, 4), segment(2, 2, 6, 6))
    meets({ 2, 2, 0.5, 1, "collinear" }, segment(0, 0, 4, 4), segment(6, 6, 2, 2))
    meets({ 0, 1, 0, 0.25, "collinear" }, segment(0, 1, 0, 2), segment(0, 0, 0, 4))
  end)

  it(
    "counts touching end to end",
    function() meets({ 3, 1, 0, 0, "collinear" }, segment(3, 1, 5, 0), segment(3, 1, 1, 2)) end
  )

  it("misses across a gap", function()
    misses("collinear", segment(0, 0, 50, 50), segment(51, 51, 100, 100))
    misses("collinear", segment(0, 0, 1, 0), segment(1 + 2 ^ -52, 0, 2, 0))
  end)

  it("clips to the overlap, in the first segment's direction", function()
    assert.same({ 3, 0, 0, 0, 0.25, 1 }, { segment(4, 0, 0, 0):clip(segment(-5, 0, 3, 0)) })
    assert.is_nil(segment(4, 0, 0, 0):clip(segment(5, 0, 6, 0)))
  end)
end)

describe("out-of-range", function()
  it("is lines that cross beyond either end of either segment", function()
    misses("out-of-range", segment(0, 0, 1, 0), segment(2, -1, 2, 1))
    misses("out-of-range", segment(0, 0, 1, 0), segment(-1, -1, -1, 1))
    misses("out-of-range", segment(0, 0, 4, 0), segment(2, 1, 2, 3))
    misses("out-of-range", segment(0, 0, 4, 0), segment(2, 3, 2, 1))
  end)

  it(
    "includes an end that lies on the other's extension",
    function() misses("out-of-range", segment(0, 0, 50, 0), segment(51, 10, 100, 0)) end
  )

  it("includes a surveyed T-junction that stops 1e-10 short", function()
    local side =
      segment(500252.3613696803, 3268279.9946693764, 500197.6337180652, 3268255.400276749)
    misses(
      "out-of-range",
      side,
      segment(499815.091, 3269179.825000001, 500224.99754436983, 3268267.697473286)
    )
  end)
end)

describe("hit", function()
  it("gives the point, and how far along each segment it is", function()
    meets({ 1, 1, 0.5, 0.5, "hit" }, segment(0, 0, 2, 2), segment(0, 2, 2, 0))
    meets({ 200, 100, 0.5, 0.75, "hit" }, segment(200, 150, 200, 50), segment(50, 100, 250, 100))
  end)

  it("works on plain numbers", function()
    assert.same({ 1, 0, 0.25, 0.5, "hit" }, { graze.intersect(0, 0, 4, 0, 1, -1, 1, 1) })
    assert.same({ nil, "parallel" }, { graze.intersect(0, 0, 4, 0, 0, 1, 4, 1) })
  end)

  it("stays exactly on an upright segment", function()
    local wall, shot = segment(600, 0, 600, 450), segment(100.5, 225, 700, 301)
    meets(
      { 600, 288.3227689741451, 0.6407172643869892, 0.8331943286071727, "hit" },
      wall,
      shot,
      1e-12
    )
    assert.equal(600, (shot:intersect(wall)))
  end)

  it(
    "clips to the one point, twice",
    function()
      assert.same({ 1, 1, 1, 1, 0.5, 0.5 }, { segment(0, 0, 2, 2):clip(segment(0, 2, 2, 0)) })
    end
  )
end)

describe("endpoints", function()
  it("meet the middle of a segment, whichever way it runs", function()
    meets({ 585, 95, 0, 1 / 6, "hit" }, segment(585, 95, 581, 98), segment(585, 105, 585, 45))
    meets({ 585, 95, 1, 5 / 6, "hit" }, segment(581, 98, 585, 95), segment(585, 45, 585, 105))
    meets({ 3, 2, 2 / 3, 0, "hit" }, segment(3, 4, 3, 1), segment(3, 2, 4, 2))
  end)

  it("meet each other", function()
    meets({ 2, 0, 0, 1, "hit" }, segment(2, 0, 2, 1), segment(1, 0, 2, 0))
    meets({ 0, 0, 0, 0, "hit" }, segment(0, 0, 1, 0), segment(0, 0, 0, 1))
  end)

  it("come back bit for bit, even at a joint that is almost straight", function()
    local x, y = 35.280785, 203.2859
    meets(
      { x, y, 1, 1, "hit" },
      segment(31.485935, 199.49142, x, y),
      segment(36.99131, 204.99626, x, y)
    )
    x, y = 13.3928956, 52.5274816
    meets(
      { x, y, 1, 1, "hit" },
      segment(13.3930069, 52.5275117, x, y),
      segment(13.392838775, 52.527573275, x, y)
    )
  end)
end)

describe("zero length", function()
  it("is a point, with t = 0", function()
    meets({ 1, 1, 0, 0.25, "collinear" }, segment(1, 1, 1, 1), segment(0, 0, 4, 4))
    misses("collinear", segment(5, 5, 5, 5), segment(0, 0, 4, 4))
    misses("parallel", segment(10, 10, 10, 10), ray(0, 0, 1, 0))
  end)

  it("is collinear with any other point", function()
    meets({ 1, 2, 0, 0, "collinear" }, segment(1, 2, 1, 2), segment(1, 2, 1, 2))
    misses("collinear", segment(1, 2, 1, 2), segment(1, 3, 1, 3))
  end)

  it("judges the doubles given, not the decimals typed", function()
    misses("parallel", segment(0, 0, -2, -3), segment(-0.2, -0.3, -0.2, -0.3))
    misses("parallel", segment(0, 0, 2.1, 1.2), segment(0.7, 0.4, 0.7, 0.4))
  end)
end)

describe("rays", function()
  it(
    "measure t in units of their direction, without end",
    function() meets({ 100, 0, 50, 0.5, "hit" }, ray(0, 0, 2, 0), segment(100, -10, 100, 10)) end
  )

  it("miss what is behind or beside them", function()
    misses("out-of-range", ray(0, 0, 1, 0), segment(-1, -1, -1, 1))
    misses("parallel", ray(0, 0, 0, -1), segment(1, 2, 1, -2))
    misses("collinear", ray(0, 0, -1, 0), ray(1, 0, 1, 0))
  end)

  it(
    "keep a direction too small to add to their start",
    function()
      meets(
        { 2 ^ 61, 0, 2 ^ 120, 0.5, "hit" },
        ray(2 ^ 60, 0, 2 ^ -60, 0),
        segment(2 ^ 61, -1, 2 ^ 61, 1)
      )
    end
  )
end)

describe("lines", function()
  it(
    "reach backwards",
    function() meets({ -3, 0, -3, -1, "hit" }, line(0, 0, 1, 0), line(-3, 1, -3, 2)) end
  )

  it("give the shared point nearest their start", function()
    meets({ -2, 0, -2, 1, "collinear" }, line(0, 0, 1, 0), segment(-5, 0, -2, 0))
    meets({ 0, 0, 0, -7, "collinear" }, line(0, 0, 1, 0), line(7, 0, 8, 0))
  end)
end)

describe("accessors", function()
  it("set and unpack the constructor's numbers", function()
    for _, shape in ipairs({ segment(0, 0, 1, 1), ray(0, 0, 1, 1), line(0, 0, 1, 1) }) do
      shape:set(0.1, 2, 3, 4)
      assert.same({ 0.1, 2, 3, 4 }, { shape:unpack() })
    end
  end)

  it("give points, sides and length", function()
    local a = segment(1, 1, 4, 5)
    assert.same({ 2.5, 3 }, { a:pointAt(0.5) })
    assert.same({ 7, 9 }, { ray(1, 1, 3, 4):pointAt(2) })
    assert.same({ 0.1, 0.3 }, { segment(1e9, 7, 0.1, 0.3):pointAt(1) })
    assert.same({ 1, -1, 0 }, { a:side(1, 2), a:side(2, 1), a:side(7, 9) })
    assert.equal(5, a:getLength())
  end)

  it("read numeric strings, and tiny numbers as 0", function()
    assert.same({ 1.5, 16, 0, 0 }, { segment("1.5", "0x10", 1e-31, -1e-300):unpack() })
    assert.same({ 0, 0, 0, 0, "hit" }, { graze.intersect(0, 0, "1", 0, 0, 1e-40, 0, 1) })
  end)

  it("make no garbage", function()
    local a, b = segment(0, 0, 2, 2), segment(0, 2, 2, 0)
    check.noGarbage(function()
      a:set(0, 0, 3, 3)
      return a:intersects(b), a:intersect(b), a:clip(b), graze.intersect(0, 0, 2, 2, 0, 2, 2, 0)
    end)
  end)
end)

describe("errors", function()
  local a = segment(0, 0, 1, 1)

  it("name the argument and the cause", function()
    check.raises(
      "#2 to 'newSegment' (number is NaN)",
      function() graze.newSegment(0, 0 / 0, 1, 1) end
    )
    check.raises(
      "#8 to 'intersect' (number is infinite)",
      function() graze.intersect(0, 0, 1, 1, 0, 0, 1, 1 / 0) end
    )
    check.raises("#3 to 'set' (number is larger than 1e30)", function() a:set(5, 5, -2e30, 5) end)
    check.raises("#1 to 'set' (number expected, got boolean)", function() a:set(true, 5, 5, 5) end)
    check.raises("#1 to 'intersects' (shape expected, got table)", function() a:intersects({}) end)
    check.raises("shape expected, got nil", a.intersects, a, nil)
    check.raises("segment expected, got ray", a.clip, ray(0, 0, 1, 0), a)
    assert.same({ 0, 0, 1, 1 }, { a:unpack() })
  end)

  it("refuse a ray or line with no direction", function()
    check.raises("a ray needs a direction", ray, 1, 1, 0, 1e-40)
    check.raises("a line needs a direction", line, 1, 1, 1, 1)
    local beam = ray(0, 0, 1, 0)
    check.raises("a ray needs a direction", beam.set, beam, 5, 5, 0, 0)
    assert.same({ 0, 0, 1, 0 }, { beam:unpack() })
  end)

  it("refuse impostors, also in a hot loop", function()
    local impostors = { io.stdout, setmetatable({}, getmetatable(a)), "text" }
    if newproxy then
      impostors[4] = newproxy(true)
      getmetatable(impostors[4]).__metatable = getmetatable(a)
    end
    for _, method in ipairs({ a.intersects, a.intersect, a.classify, a.clip }) do
      for _, impostor in ipairs(impostors) do
        for _ = 1, 100 do
          method(a, a)
          check.raises("shape expected", method, a, impostor)
          check.raises("shape expected", method, impostor, a)
        end
      end
    end
  end)
end)
