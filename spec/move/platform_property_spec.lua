-- The mover's laws in a world that moves. Under FULL=1 they see over a million frames.
local bodies = require "spec.support.bodies"
local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local scenes = require "spec.support.scenes"

local box, segment = graze.newRectangle, graze.newSegment
local BODIES, MARGIN, placed, stepper = bodies.BODIES, bodies.MARGIN, bodies.placed, bodies.stepper
local addTiles = scenes.addTiles
local GRAVITY = 900

local function wave(frame, period) return 1 - math.abs(1 - frame % period * 2 / period) end

describe("in a world that moves,", function()
  it("a squeezed body stays on its side, and is crushed just when it has no room", function()
    local random = newRandom(1)
    for run = 1, check.cases(150, 4000) do
      -- The scene is turned. In its own frame a piston goes right, toward a wall at x = 100.
      local angle = random:pick({ 0, math.pi / 2, random:real(0, 7) })
      local cos, sin = math.cos(angle), math.sin(angle)
      local world, kind, thick =
        graze.newWorld(), random:whole(1, #BODIES), random:pick({ 1, 4, 40 })
      local body = placed(BODIES[kind](0), 50 * cos, 50 * sin, angle)
      local left, _, right = BODIES[kind](0):getBounds()
      world:add("body", body, { layer = "body" })
      world:add(
        "wall",
        placed(random:pick({ segment(100, -99, 100, 99), box(100, -99, 2, 198) }), 0, 0, angle)
      )
      local piston = random:pick({
        box(-thick, -40, thick, 80),
        graze.newPolygon(0, -40, 0, 40, -thick - 9, 40, -thick, 0, -thick - 9, -40),
        graze.newGroup({ box(-thick, -40, thick, 41), box(-thick, 1, thick, 39) }),
      })
      world:add("piston", placed(piston, 0, 0, angle))
      local pushes = random:unit() < 0.5
      local step = stepper(world, "body", random:unit() < 0.5, { up = { sin, -cos } })
      local period, farthest = pushes and random:pick({ 2, 6, 60 }) or random:whole(15, 40) * 2, 50
      step(0, 0, 1 / 60)
      for frame = 1, 80 do
        local face = 35 + 63.7 * wave(frame, period)
        local shoved
        if pushes then
          shoved = world:push("piston", face * cos, face * sin, nil, "body")[1]
        else
          world:update("piston", face * cos, face * sin)
        end
        local _, crushed = step(0, 0, 1 / 60)
        local x, y = world:getPosition("body")
        farthest = math.min(math.max(farthest, face - left), 100 - right)
        local noRoom = face - left > 100 - right
        check.that(
          math.abs(x * cos + y * sin - farthest) < MARGIN and math.abs(y * cos - x * sin) < MARGIN,
          "keeping its place",
          run,
          frame,
          kind,
          x * cos + y * sin,
          farthest
        )
        check.that(crushed == noRoom, "being crushed", run, frame, kind, crushed)
        check.that(not shoved or shoved.crushed or not noRoom, "a push's report", run, frame)
      end
    end
  end)

  -- A room of thin walls, cut in two by another. Platforms pass through all of them.
  local function busyRoom(seed, tiled, reversed)
    local random, entries, room = newRandom(seed), {}, { still = {}, solids = {}, bodies = {} }
    local function add(item, shape, options) entries[#entries + 1] = { item, shape, options } end
    local function addStrip(name, x, y, width, height, options)
      local count, items = tiled and width / 10 or 1, {}
      for i = 1, count do
        items[i] = name .. " " .. i
        local tile = box(x + (i - 1) * width / count, y, width / count, height)
        add(items[i], placed(tile, 0, 0), options)
      end
      return items
    end
    room.still = addStrip("floor", -150, 100, 300, 2)
    for i, shape in ipairs({
      graze.newChain(-150, 100, -150, -100, 150, -100, 150, 100),
      segment(0, -100, 0, 100),
      graze.newTriangle(80, 100, 150, 100, 150, random:real(20, 80)),
    }) do
      add(i, shape)
      room.still[#room.still + 1] = i
    end
    addStrip("ledge", -120, random:real(30, 70), 240, 3, { oneWay = true })
    local platforms = {}
    for i = 1, 4 do
      local oneWay, half = random:unit() < 0.3, 10 * random:whole(2, 4)
      local platform = {
        items = addStrip("platform " .. i, -half, -3, 2 * half, 6, { oneWay = oneWay }),
        x = random:real(-120, 120),
        dx = random:pick({ 0, random:real(-90, 90) }),
        dy = random:real(60, 180),
        spin = random:pick({ 0, 0, random:real(-2, 2) }),
        period = random:real(3, 6),
        pushes = random:unit() < 0.3,
      }
      platforms[i] = platform
      for _, item in ipairs(oneWay and {} or platform.items) do
        room.solids[#room.solids + 1] = item
      end
    end
    for i = 1, 6 do
      local kind, side = random:whole(1, #BODIES), i % 2 * 2 - 1
      local body = { item = "body " .. i, side = side, kind = kind, vx = 0, vy = 0 }
      body.heart = placed(BODIES[kind](MARGIN), 0, 0)
      add(body.item, placed(BODIES[kind](0), side * (10 + 11 * i), 10), { layer = "body" })
      room.bodies[i] = body
    end
    local world, dt = graze.newWorld(), random:pick({ 1 / 30, 1 / 60, 1 / 144 })
    for i = 1, #entries do
      world:add(check.unpack(entries[reversed and #entries + 1 - i or i]))
    end
    local function movePlatforms(time, pushing)
      for _, p in ipairs(platforms) do
        local t = wave(time, p.period)
        for _, item in ipairs(p.items) do
          local move = pushing and p.pushes and world.push or world.update
          move(world, item, p.x + p.dx * t, -70 + p.dy * t, p.spin * time, "body")
        end
      end
    end
    movePlatforms(0)
    local function respond(_, other) return tostring(other):find("^body") and "push" or "slide" end
    for i, body in ipairs(room.bodies) do
      body.step = stepper(world, body.item, i <= 4, {
        stepHeight = random:pick({ 0, 4 }),
        cornerCorrection = random:pick({ 0, 3 }),
        filter = i % 3 == 0 and respond or nil,
      })
    end
    function room.run(frame, pushing, each)
      movePlatforms(frame * dt, pushing)
      for _, body in ipairs(room.bodies) do
        if random:unit() < 0.05 then body.vx = random:real(-200, 200) end
        if random:unit() < 0.02 then body.vy = -350 end
        body.vy, body.crushed = body.step(body.vx, math.min(body.vy + GRAVITY * dt, 600), dt)
        if each then each(body) end
      end
    end
    return world, room
  end

  it("no body crosses a wall, and one that is not crushed is inside nothing", function()
    for _, seed in check.seeds(12, 1000, 500) do
      local world, room = busyRoom(seed, seed % 2 == 0)
      local frame = 0
      local function checkBody(body)
        local x, y = world:getPosition(body.item)
        body.heart:setPosition(x, y)
        local inside = {}
        for _, item in ipairs((world:queryShape(body.heart))) do
          inside[item] = true
        end
        check.that(
          x * body.side > 0 and math.abs(x) < 150 and math.abs(y) < 100,
          "keeping to its half",
          seed,
          frame,
          body.item,
          body.kind
        )
        for _, list in ipairs({ room.still, body.crushed and {} or room.solids }) do
          for _, item in ipairs(list) do
            check.that(not inside[item], "keeping out", seed, frame, body.item, body.kind, item)
          end
        end
      end
      while frame < 400 do
        frame = frame + 1
        room.run(frame, true, checkBody)
      end
    end
  end)

  it("the order of insertion changes no position", function()
    for _, seed in check.seeds(8, 300, 102, 108, 178, 195, 233) do
      local first, room = busyRoom(seed, true)
      local second, other = busyRoom(seed, true, true)
      for frame = 1, 200 do
        room.run(frame)
        other.run(frame)
        for _, body in ipairs(room.bodies) do
          local x, y = first:getPosition(body.item)
          local otherX, otherY = second:getPosition(body.item)
          check.that(
            math.abs(x - otherX) + math.abs(y - otherY) < MARGIN,
            "one position",
            seed,
            frame,
            body.item,
            body.kind,
            x - otherX,
            y - otherY
          )
        end
      end
    end
  end)

  it("cutting floors, walls and platforms into tiles changes no position", function()
    local function play(seed, size)
      local random, world, path = newRandom(seed), graze.newWorld(), {}
      addTiles(world, size, -96, 100, 192, 8)
      addTiles(world, size, -104, -92, 8, 200)
      addTiles(world, size, 96, -92, 8, 200)
      addTiles(world, size, -96, 60, 192, 4, { oneWay = true })
      local lift = addTiles(world, size, -32, -2, 64, 4, { oneWay = random:unit() < 0.5 })
      local dx, dy, spin = random:real(-40, 40), random:real(20, 90), random:pick({ 0, 0.3 })
      local kind, dt = random:whole(1, #BODIES), random:pick({ 1 / 30, 1 / 60 })
      world:add("body", placed(BODIES[kind](0), random:whole(-30, 30), -30))
      local step, vx, vy = stepper(world, "body", random:unit() < 0.7), 0, 0
      for frame = 1, 200 do
        local t = wave(frame, 150)
        for _, tile in ipairs(lift) do
          world:update(tile, dx * t, dy * t, spin * t)
        end
        if random:unit() < 0.05 then vx = random:pick({ 0, 120, -120, random:real(-99, 99) }) end
        if random:unit() < 0.03 then vy = -random:real(200, 350) end
        vy = step(vx, vy + GRAVITY * dt, dt)
        path[2 * frame - 1], path[2 * frame] = world:getPosition("body")
      end
      return path, kind
    end
    for _, seed in check.seeds(40, 1000, 363, 395, 477, 870, 1063, 5471) do
      local whole, kind = play(seed, 999)
      for i, value in ipairs((play(seed, 8))) do
        check.that(
          math.abs(value - whole[i]) < 1e-4,
          "one path",
          seed,
          kind,
          i / 2,
          value,
          whole[i]
        )
      end
    end
  end)

  it("a one-way floor that rises or turns into a falling body catches it", function()
    local random = newRandom(4)
    for run = 1, check.cases(200, 6000) do
      local world, kind = graze.newWorld(), random:whole(1, #BODIES)
      local dt, rise, spin =
        random:pick({ 1 / 30, 1 / 60, 1 / 240 }), random:real(0, 200), random:real(-1, 1)
      local plank = random:pick({ box(-200, 0, 400, 4), segment(-200, 0, 200, 0) })
      world:add("plank", placed(plank, 0, 0), { oneWay = true })
      world:add("body", placed(BODIES[kind](0), random:real(-90, 90), -random:real(12, 60)))
      local step, vy = stepper(world, "body", random:unit() < 0.5), 0
      for frame = 1, 0.6 / dt do
        local height, angle = -rise * frame * dt, spin * frame * dt
        world:update("plank", 0, height, angle)
        vy = step(0, vy + GRAVITY * dt, dt)
        local x, y = world:getPosition("body")
        local above = x * math.sin(angle) - (y - height) * math.cos(angle)
        check.that(above > 4.9, "staying above", run, frame, kind, above)
      end
    end
  end)
end)
