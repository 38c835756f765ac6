local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"

local box = graze.newRectangle
local DT, GRAVITY = 1 / 60, 900

-- Each stands on the point (0, 0), where its position is.
local BODIES = {
  box = function() return box(-6, -20, 12, 20) end,
  circle = function() return graze.newCircle(0, -8, 8) end,
  capsule = function() return graze.newCapsule(0, -14, 0, -6, 6) end,
}

-- A game whose whole scene is turned by an angle. Its own numbers are those of the upright scene.
local function newGame(newBody, angle, options)
  local game, cos, sin = { world = graze.newWorld(), vy = 0 }, math.cos(angle), math.sin(angle)
  local function turn(x, y, sign) return x * cos - sign * y * sin, sign * x * sin + y * cos end

  function game.add(name, shape, oneWay)
    shape:setAnchor(0, 0)
    shape:setAngle(angle)
    game.world:add(name, shape, { oneWay = oneWay and { turn(0, -1, 1) } })
  end

  function game.place(name, x, y) game.world:update(name, turn(x, y, 1)) end

  function game.run(frames, vx, each)
    for frame = 1, frames do
      if each then each(frame) end
      local turnedX, turnedY = turn(vx, game.vy + GRAVITY * DT, 1)
      local x, y, leftX, leftY = game.hero:move(turnedX, turnedY, DT)
      game.x, game.y = turn(x, y, -1)
      game.vx, game.vy = turn(leftX, leftY, -1)
    end
  end

  function game.isAt(x, y) check.near({ x or game.x, y or game.y }, { game.x, game.y }, 1e-7) end

  game.add("hero", newBody())
  options = options or {}
  options.up = { turn(0, -1, 1) }
  game.hero = game.world:newCharacter("hero", options)
  return game
end

local function ramp(degrees)
  return graze.newTriangle(50, 0, 350, 0, 350, -300 * math.tan(math.rad(degrees)))
end

for name, newBody in pairs(BODIES) do
  for _, angle in ipairs({ 0, 2 }) do
    describe(("a %s character, in a scene turned by %g,"):format(name, angle), function()
      local half = name == "circle" and 8 or 6
      local game, hero
      local function start(options, groundless)
        game = newGame(newBody, angle, options)
        hero = game.hero
        if not groundless then game.add("ground", box(-999, 0, 1998, 16)) end
      end
      local function staysDown(frame) assert(frame == 1 or hero:isOnFloor(), "left the floor") end

      it("knows floor, wall and ceiling", function()
        start()
        game.add("wall", box(40, -99, 9, 99))
        game.add("roof", box(-99, -50, 139, 9))
        game.run(60, 100)
        game.isAt(40 - half, 0)
        check.near({ true, true, false, 0, 0, "ground" }, {
          hero:isOnFloor(),
          hero:isOnWall(),
          hero:isOnCeiling(),
          game.vx,
          game.vy,
          (hero:getFloor()),
        })
        assert.equal(2, select(2, hero:getCollisions()))
        game.vy = -3000
        game.run(1, -60)
        check.near(
          { false, false, true, -60, 0 },
          { hero:isOnFloor(), hero:isOnWall(), hero:isOnCeiling(), game.vx, game.vy }
        )
      end)

      it("stands still on a slope, and keeps one speed up and down it", function()
        start()
        game.add("ramp", ramp(50))
        game.run(70, 120, staysDown)
        local x, y = game.x, game.y
        game.run(100, 0, staysDown)
        game.isAt(x, y)
        for _, speed in ipairs({ 120, -120 }) do
          game.run(20, speed, staysDown)
          check.near(
            { 40, speed },
            { math.sqrt((game.x - x) ^ 2 + (game.y - y) ^ 2), game.vx },
            1e-7
          )
          x, y = game.x, game.y
        end
      end)

      it("does not creep when it lands on a slope", function()
        start()
        game.add("ramp", ramp(30))
        game.place("hero", 200, -150)
        game.run(60, 0)
        game.isAt(200)
        assert.equal("ramp", (hero:getFloor()))
      end)

      it("cannot climb a steep slope, and slides off it", function()
        start({ stepHeight = 4 })
        game.add("cliff", ramp(60))
        game.run(90, 200, staysDown)
        game.isAt(nil, 0)
        assert.is_true(hero:isOnWall())
        game.place("hero", 90, -120)
        game.run(90, 200)
        game.isAt(nil, 0)
      end)

      it("stays on the ground over hills at speed, yet jumps freely", function()
        start()
        game.add("hills", graze.newChain(20, 0, 80, -60, 140, 0, 170, -30, 200, -30, 230, 0))
        game.run(40, 600, staysDown)
        assert.is_true(game.x > 300)
        game.run(25, -600, staysDown)
        local y = game.y
        game.vy = -700
        game.run(1, -60)
        game.isAt(nil, y - 685 * DT)
        assert.is_false(hero:isOnFloor())
      end)

      it("climbs steps up to its step height, slowly or fast", function()
        for _, speed in ipairs({ 30, 900 }) do
          start({ stepHeight = 5 })
          for i = 1, 3 do
            game.add(i, box(20 * i, -5 * i, 200, 5))
          end
          game.add("high", box(100, -20.5, 200, 5.5))
          game.run(300, speed, staysDown)
          game.isAt(nil, -15)
          assert.is_true(game.x > 90 and game.x < 100)
          game.run(9000 / speed, -speed, staysDown)
          game.isAt(nil, 0)
        end
      end)

      it("climbs stairs whose treads are narrower than it is", function()
        start({ stepHeight = 4 })
        for i = 1, 20 do
          game.add(i, box(20 + 4 * i, -4 * i, 500, 4))
        end
        game.run(120, 120, staysDown)
        game.isAt(nil, -80)
      end)

      it("walks over any ground of gentle slopes, however it is cut up", function()
        local random = newRandom(3)
        for _ = 1, check.cases(25, 2000) do
          start(nil, true)
          game.add("start", box(-99, 0, 99, 9))
          local x, y = 0, 0
          for i = 1, 8 do
            local width = random:pick({ 4, 8, 16 })
            local toY = y + width * random:whole(-2, 2) / 2
            game.add(
              i,
              i % 2 == 0 and graze.newSegment(x, y, x + width, toY)
                or graze.newPolygon(x, y, x + width, toY, x + width, 200, x, 200)
            )
            x, y = x + width, toY
          end
          game.add("end", box(x, y, 999, 9))
          game.place("hero", -random:whole(10, 30), 0)
          game.run(130, random:pick({ 120, 300 }), function(frame)
            staysDown(frame)
            assert.is_false(hero:isOnWall())
          end)
          game.isAt(nil, y)
        end
      end)

      it("drops through a sinking lift, and through a ramp that it runs down", function()
        start(nil, true)
        game.add("lift", box(-50, 0, 100, 4), true)
        game.run(1, 0)
        hero:dropThrough()
        game.run(60, 0, function(frame) game.place("lift", 0, frame) end)
        assert.is_true(game.y > 400)

        start(nil, true)
        game.add("ramp", graze.newSegment(-400, -190, 400, 210), true)
        game.run(20, 120)
        hero:dropThrough()
        game.run(60, 120)
        assert.is_true(game.y > 400)
      end)

      it("walks along a moving platform of several tiles", function()
        start(nil, true)
        for i = 0, 9 do
          game.add(i, box(16 * i - 8, 0, 16, 16))
        end
        game.run(1, 0)
        game.run(60, 40, function(frame)
          for i = 0, 9 do
            game.place(i, frame, -frame)
          end
        end)
        game.isAt(100, -60)
      end)

      it("steps through a low doorway", function()
        start({ stepHeight = 8 })
        game.add("sill", box(20, -2, 50, 2))
        game.add("lintel", box(20, -40, 50, 17))
        game.run(45, 60)
        assert.is_true(game.x > 40)
      end)

      it("jumps up through a one-way floor, and drops through it", function()
        start()
        game.add("left", box(-50, -40, 50, 8), true)
        game.add("right", box(0, -40, 50, 8), true)
        game.vy = -330
        game.run(60, 0)
        game.isAt(0, -40)
        hero:dropThrough()
        game.run(60, 0)
        game.isAt(0, 0)
        hero:dropThrough()
        game.run(9, 0, staysDown)
      end)

      it("rides a platform every way, one-way or not", function()
        for _, oneWay in ipairs({ false, true }) do
          start(nil, true)
          game.add("lift", box(-30, 0, 60, 4), oneWay)
          game.run(1, 0)
          game.run(100, 0, function(frame)
            staysDown(frame)
            game.place("lift", 3 * frame, 200 * math.sin(frame / 9))
          end)
          game.isAt(300, 200 * math.sin(100 / 9))
        end
      end)

      it("is caught by a rising one-way lift", function()
        start(nil, true)
        game.add("lift", box(-30, 50, 60, 2), true)
        game.run(40, 0, function(frame) game.place("lift", 0, -5 * frame) end)
        game.isAt(0, -150)
      end)

      it("is pushed by a wall, until it is crushed", function()
        start()
        game.add("piston", box(-22, -60, 2, 60))
        game.add("wall", box(100, -60, 20, 60))
        game.run(10, 0, function(frame) game.place("piston", 10 * frame, 0) end)
        game.isAt(80 + half, 0)
        assert.is_false(hero:isCrushed())
        game.run(3, 0, function() game.place("piston", 110, 0) end)
        game.isAt(100 - half, 0)
        assert.is_true(hero:isCrushed())
        game.place("piston", 0, 0)
        game.run(1, 0)
        assert.is_false(hero:isCrushed())
      end)
    end)
  end
end
