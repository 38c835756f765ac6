-- Appended to the playground's main.lua: plays each scene with scripted input, checks that the input
-- had its effect, and takes a screenshot.
do
  local mouse, held, texts = { 0, 0 }, {}, {}
  function love.mouse.getPosition() return mouse[1], mouse[2] end
  function love.mouse.isDown() return held.button end
  function love.keyboard.isDown(...) return held[...] end
  local write = love.graphics.print
  function love.graphics.print(text, ...)
    texts[#texts + 1] = text
    return write(text, ...)
  end

  local function wait(frames)
    for _ = 1, frames do
      texts = {}
      coroutine.yield()
    end
  end

  local function drag(x, y, toX, toY)
    mouse, held.button = { x, y }, true
    wait(1)
    mouse = { toX, toY }
    wait(1)
    held.button = false
    wait(1)
  end

  local function hold(key, frames)
    held[key] = true
    love.keypressed(key)
    wait(frames)
    held[key] = false
  end

  local function shows(text)
    assert(
      table.concat(texts, "\n"):find(text),
      "no " .. text .. " in " .. table.concat(texts, "\n")
    )
  end

  local function shoot(name)
    love.graphics.captureScreenshot(name .. ".png")
    wait(2)
  end

  local script = coroutine.wrap(function()
    wait(1)
    shows("blasts")

    local world, g = require("graze").newWorld(), love.graphics
    world:add(1, require("graze").newRectangle(0, 0, 8, 8))
    for _, targets in ipairs({
      { stencil = true },
      { depthstencil = g.newCanvas(8, 8, { format = "depth16" }) },
    }) do
      targets[1] = g.newCanvas(8, 8)
      g.setCanvas(targets)
      require("graze.debugdraw").world(world)
      g.setCanvas()
      assert(select(4, targets[1]:newImageData():getPixel(4, 4)) > 0, "nothing drawn on a canvas")
    end

    hold("1", 2)
    shows("hit")
    shoot("segments")
    drag(680, 440, 360, 240)
    shows("out%-of%-range")
    drag(360, 240, 520, 80)
    shows("parallel")
    drag(520, 80, 840, 120)
    drag(280, 200, 600, 240)
    shows("collinear")

    hold("2", 2)
    shows("distance")
    drag(300, 330, 520, 330)
    shows("depth")
    shoot("shapes")
    for _ = 1, 12 do
      hold("a", 1)
      hold("b", 1)
      hold("b", 1)
      hold("r", 3)
    end

    mouse = { 470, 330 }
    hold("3", 30)
    shows("corners")
    shoot("light")

    hold("4", 30)
    shows("on the floor")
    hold("right", 150)
    hold("space", 12)
    shows("in the air")
    shows("coins [1-9]")
    shoot("platformer")
    hold("r", 170)
    shows("coins 0")

    hold("5", 60)
    shows("hits [1-9]")
    shoot("bullets")

    mouse = { 560, 400 }
    hold("6", 2)
    hold("space", 12)
    shows("struck [1-9]")
    shoot("sword")

    mouse, held.button = { 600, 330 }, true
    hold("7", 150)
    held.button = false
    shows("blasts [1-9]")
    shoot("craters")

    mouse = { 300, 300 }
    hold("8", 90)
    hold("m", 30)
    shows("chasing [1-9]")
    shoot("guards")
    mouse = { 900, 240 }
    wait(150)
    shows("teleports [1-9]")

    mouse = { 500, 305 }
    hold("9", 240)
    shows("heels [1-9]")
    hold("space", 6)
    shoot("horde")

    mouse, held.button = { 640, 420 }, true
    hold("0", 70)
    held.button = false
    shows("impacts [1-9]")
    shoot("pile")
    print("played")
    os.exit(0)
  end)

  local update = love.update
  function love.update()
    script()
    update(1 / 60)
  end

  function love.errorhandler(fault)
    print(debug.traceback(fault))
    os.exit(1)
  end
end
