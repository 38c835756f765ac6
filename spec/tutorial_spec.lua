-- Plays each step of the tutorial, as a reader builds it, with a stand-in for LÖVE's keys and drawing.
local function read(path)
  local file = assert(io.open(path))
  local text = file:read("*a")
  file:close()
  return text
end

local steps = {}
for block in read("docs/tutorial.md"):gmatch("```lua\n(.-)```") do
  steps[#steps + 1] = (steps[#steps] or ""):gsub("function love%.update.*", "") .. block
end

describe("the tutorial's game", function()
  local world, player, held

  local function start(step)
    local function same(...) return ... end
    local graphics = setmetatable({
      getDimensions = function() return 800, 600 end,
      getColor = function() return 1, 1, 1, 1 end,
    }, { __index = function() return same end })
    _G.love = { graphics = graphics, keyboard = { isDown = function(key) return key == held end } }
    world, player = assert((loadstring or load)(steps[step] .. "return world, player"))()
  end

  -- Holds a key for some seconds, or until the player has something to be told.
  local function play(key, seconds)
    held = key
    for _ = 1, 60 * seconds do
      if not player.message then love.update(1 / 60) end
    end
    love.draw()
    return world:getBounds(player)
  end

  local function feet(key, seconds) return (select(4, play(key, seconds))) end

  after_each(function() _G.love = nil end)

  it("flies at 200 pixels a second", function()
    start(1)
    assert.near(260, play("right", 1), 1e-9)
    assert.near(330, feet("up", 1), 1e-9)
  end)

  it("lands, stops at a wall and jumps", function()
    start(2)
    assert.same({ 20, 530, 40, 560 }, { play("left", 1) })
    assert.near(560 - 460 ^ 2 / (2 * 1200), feet("space", 0.39), 4)
  end)

  it("climbs the slope", function()
    start(3)
    assert.near(480, feet("right", 2), 1e-9)
  end)

  it("rides the lift to the ledge", function()
    start(4)
    play("right", 4)
    assert.near(220, feet(nil, 2 * math.pi - 4), 0.1)
  end)

  it("stacks the crates, and pushes them", function()
    start(5)
    play(nil, 2)
    assert.equal(3, select(2, world:queryRect(434, 385, 1, 94, "crate")))
    play("right", 2.3)
    assert.truthy(world:queryRect(500, 470, 60, 1, "crate")[1])
  end)

  it("is lost by one who stands still", function()
    start(6)
    play(nil, 10)
    assert.equal("Last try: caught", player.message)
  end)

  it("is won by way of the lift", function()
    start(6)
    play("right", 3)
    play(nil, 2 * math.pi - 3.3)
    play("left", 4)
    assert.equal("Last try: you won!", player.message)
  end)

  it(
    "is examples/tutorial",
    function() assert.equal(steps[6], read("examples/tutorial/main.lua")) end
  )
end)
