local check = require "spec.support.check"
local graze = require "graze"

describe("a long shove", function()
  local world, asked
  local function all(_, other)
    asked = asked + 1
    return other == "ground" and "slide" or "push"
  end
  before_each(function()
    world, asked = graze.newWorld(), 0
  end)

  it("ends short down an endless slope, with nothing inside anything", function()
    world:add("ball", graze.newCircle(0, 0, 7))
    world:add(1, graze.newRectangle(-2, -7, 8, 8, 3))
    world:add(2, graze.newRectangle(-17, -15, 9, 7, 3))
    world:add(3, graze.newTriangle(-15, -17, -20, 0, -17, 3))
    world:add("ground", graze.newHalfPlane(0, 20, 7, -5))
    assert.is_true(world:move("ball", -2e10, 6, all) < -1000)
    -- A question follows a test of a pair, and four items have moved.
    assert.is_true(asked < 4 * 2 ^ 17)
    for _, item in ipairs({ "ball", 1, 2, 3 }) do
      for _, contact in ipairs((world:contacts(item))) do
        assert.is_true(contact.depth < 1e-6)
      end
    end
  end)

  it("ends in one long step, which takes the whole row along", function()
    world:add("plow", graze.newRectangle(-9, -9, 4, 12))
    world:add("ground", graze.newHalfPlane(0, 3, 0, -1))
    for i = 0, 2 do
      world:add(i, graze.newEllipse(10 * i, 0, 5, 3))
    end
    world:push("plow", 4991, -9, 0, all)
    -- It would ask about each of the three at each of 4,000 steps.
    assert.is_true(asked < 3 * 4000)
    for i = 0, 2 do
      check.near({ 5000 + 10 * i, 0 }, { world:getPosition(i) }, 1e-5)
    end
  end)
end)

describe("a heap", function()
  it("of balls goes before a blade, with few questions for each ball", function()
    local world, asked = graze.newWorld(), 0
    for i = 0, 99 do
      world:add(
        i,
        graze.newCircle(28 + i % 10 * 20 + i * 7 % 3, 8 + math.floor(i / 10) * 20 + i * 5 % 4, 8)
      )
    end
    world:add("blade", graze.newRectangle(-20, -10, 16, 220))
    local function all()
      asked = asked + 1
      return "push"
    end
    for x = 0, 220, 2 do
      asked = 0
      for _, shoved in ipairs((world:push("blade", x, -10, 0, all))) do
        assert.is_false(shoved.crushed)
      end
      -- 16 shoves each, twice over, and each asks about its six neighbours a few times.
      assert.is_true(asked < 100 * 16 * 2 * 6 * 3)
    end
    assert.same({}, (world:queryPairs({ touching = false })))
  end)

  it("of 256 crates in a row is pushed", function()
    local world = graze.newWorld()
    for i = 0, 256 do
      world:add(i, graze.newRectangle(10 * i, 0, 10, 10))
    end
    world:move(0, 3, 0, function() return "push" end)
    assert.equal(2563, (world:getPosition(256)))
  end)
end)
