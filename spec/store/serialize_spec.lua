local busy = require "spec.support.busy"
local check = require "spec.support.check"
local fnv = require "fnv"
local graze = require "graze"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"

local box = graze.newRectangle

local function played(seed, frames)
  local world = busy.newWorld(seed)
  for frame = 1, frames do
    busy.step(world, frame)
  end
  return world
end

local function sealed(body) return body .. fnv(body) end

local function withByte(text, at, byte)
  return text:sub(1, at - 1) .. string.char(byte) .. text:sub(at + 1)
end

describe("a string", function()
  it("gives a world that plays on to the same bits", function()
    for seed = 1, check.cases(3, 100) do
      local unbroken, world = busy.newWorld(seed), busy.newWorld(seed)
      for frame = 1, 150 do
        check.that(busy.step(world, frame) == busy.step(unbroken, frame), "one frame", seed, frame)
        if frame % 3 == 0 then world = graze.deserialize(world:serialize()) end
        check.that(world:checksum() == unbroken:checksum(), "one checksum", seed, frame)
      end
    end
  end)

  it("gives any shape back, however it was posed", function()
    local random = newRandom(1)
    local function looks(shape)
      local all = { shape:getType(), shape:getAngle(), shape:getArea(), shape:getPosition() }
      for _, part in ipairs((shape:getParts())) do
        all[#all + 1] =
          { part:getHoles(), select(2, pcall(part.getPoints, part)), part:getBounds() }
      end
      return all
    end
    for _ = 1, check.cases(500, 20000) do
      local shape = samples.build(samples.any(random, random:unit() < 0.5))
      if random:unit() < 0.5 then shape:setAngle(random:real(-4, 4)) end
      if random:unit() < 0.3 then shape = shape:scaled(random:pick({ 2, -1 }), 2) end
      if random:unit() < 0.5 then shape:setAnchor(random:real(-9, 9), 1) end
      if random:unit() < 0.2 then shape = shape:getParts()[1] end
      local copy = graze.deserialize(shape:serialize())
      assert.same(looks(shape), looks(copy))
      shape:translate(1e3, 0.1)
      copy:translate(1e3, 0.1)
      assert.same(looks(shape), looks(copy))
    end
  end)

  local function loadFixture(version)
    local file = assert(io.open("spec/fixtures/world-" .. version .. ".graze", "rb"))
    local world = graze.deserialize(file:read("*a"))
    file:close()
    return world
  end

  it("of version 2 always loads", function()
    local world = loadFixture(2)
    local hero, floor = world:getCharacter("hero"), world:getOptions("floor")
    assert.same({ 0, 600 }, { world:getGravity() })
    assert.same({ 0.5, 0.25 }, { floor.friction, floor.restitution })
    assert.same({ 30, 0 }, world:getOptions("belt").surfaceVelocity)
    assert.same({ 6, -7 }, { world:getVelocity("ball") })
    assert.same({
      mass = 2,
      damping = 0.5,
      maxSpeed = 300,
      gravityScale = 2,
      impacts = true,
      filter = { "default", "crate" },
    }, world:getOptions("sled").body)
    assert.same(
      { "belt", 0.5, "roof", 0, 1 },
      { hero:getFloor(), hero:getOptions().maxSlope, hero:getCeiling() }
    )
    -- The stack sleeps on, and falls when its floor goes.
    world:step(1 / 60)
    assert.same({ 0, 0 }, { world:getVelocity("crate 3") })
    world:remove("floor")
    world:step(1 / 60)
    assert.is_true(select(2, world:getVelocity("crate 1")) > 0)
  end)

  it("of version 1 always loads", function()
    local world = loadFixture(1)
    assert.same({ 0, 0, 16, 2 }, { world:getBounds(7.5) })
    assert.same({ layer = "default", sensor = false, oneWay = { 0, -1 } }, world:getOptions(7.5))
    assert.same(
      { "hero 2", 850 },
      { world:getOptions("sword 2").parent, world:getShape("cave"):getArea() }
    )
    for _, type in ipairs(samples.types) do
      assert.equal(type, world:getShape(type):getType())
    end
    assert.same({ "room", "sea", 1, 1.5 }, { check.unpack(world:getItems(), 1, 4) })
    assert.is_truthy(world:getCharacter("hero 4") and world:has(true))
    check.near({ math.rad(50) }, { world:getCharacter("hero 4"):getOptions().maxSlope })
  end)

  it("has a checksum that sees poses, options and order, but not the items' values", function()
    local function sum(first, second, x, options)
      local world = graze.newWorld()
      world:add(first, box(x, 0, 1, 1), options)
      world:add(second, box(1 - x, 0, 1, 1))
      return world:checksum()
    end
    assert.matches("^" .. ("%x"):rep(16) .. "$", sum(1, 2, 0))
    assert.equal(sum(1, 2, 0), sum({}, "b", 0))
    assert.not_equal(sum(1, 2, 0), sum(1, 2, 1))
    assert.not_equal(sum(1, 2, 0), sum(1, 2, 0, { sensor = true }))
  end)

  it("takes other items through toKey and toItem, or says why not", function()
    local world, items = graze.newWorld(), { a = { id = "a" }, b = { id = "b" } }
    world:add(items.a, box(1, 0, 1, 1))
    world:add("plain", box(2, 0, 1, 1))
    world:add(items.b, box(3, 0, 1, 1))
    local text = world:serialize(function(item) return item.id end)
    local copy = graze.deserialize(text, function(key) return items[key] end)
    assert.same({ 3, 2 }, { (copy:getPosition(items.b)), (copy:getPosition("plain")) })
    check.raises("has no key", world.serialize, world)
    check.raises("has no key", world.serialize, world, function() end)
    check.raises(
      "two items have the key 'plain'",
      world.serialize,
      world,
      function() return "plain" end
    )
    check.raises("came or went", world.serialize, world, function(item)
      world:add(world:count(), box(0, 0, 1, 1))
      return item.id
    end)
    check.raises("does not know the key 'a'", graze.deserialize, text, function() end)
    check.raises("another key has given", graze.deserialize, text, function() return items.a end)
  end)

  it("that is cut, damaged, newer or not graze's is an error that says which", function()
    local text = played(1, 5):serialize()
    for _, length in ipairs({ 3, 20, 99, #text - 1 }) do
      check.raises("cut short", graze.deserialize, text:sub(1, length))
    end
    check.raises("damaged", graze.deserialize, withByte(text, 99, 255 - text:byte(99)))
    check.raises("newer", graze.deserialize, sealed(withByte(text, 17, 3):sub(1, -9)))
    check.raises("not graze's", graze.deserialize, "return {}")
    check.raises("not graze's", graze.deserialize, (text:gsub("\r\n", "\n")))
    assert.equal(text, sealed(text:sub(1, -9)))
  end)

  it("that holds a number past the limit is refused", function()
    -- 2^99 is below 1e30, and twice that is above it.
    local large, world = 2 ^ 99, graze.newWorld()
    world:add(1, box(large, 0, large, 1), { friction = large, surfaceVelocity = { large, 0 } })
    world:add(2, graze.newCapsule(large, 0, 0, 0, large), { body = { mass = large } })
    world:setVelocity(2, large, 0)
    world:setGravity(large, 0)
    local body, refused = world:serialize():sub(1, -9), 0
    for at in body:gmatch("()\32\70") do
      check.that(
        not pcall(graze.deserialize, sealed(body:sub(1, at - 1) .. "\48" .. body:sub(at + 1))),
        "refusing",
        at
      )
      refused = refused + 1
    end
    check.that(refused >= 10, "finding the numbers", refused)
  end)

  it("with a right checksum and wrong content is refused, or is safe to use", function()
    local random, loaded = newRandom(2), 0
    local function use(value)
      if not value.count then
        return value:distance(box(0, 0, 9, 9)), value:getArea(), value:serialize()
      end
      for _, item in ipairs((value:getItems())) do
        local hero = value:getCharacter(item)
        pcall(value.move, value, item, 9, 9)
        if hero then pcall(hero.move, hero, 50, 50, 0.1) end
      end
      return value:visibility(0, 0, 50), value:queryPairs(), value:serialize()
    end
    for _ = 1, check.cases(30, 10000) do
      local source = samples.build(samples.any(random, true))
      if random:unit() < 0.5 then
        local world = graze.newWorld()
        world:add("shape", source)
        world:add(1, box(-9, 10, 40, 2), { oneWay = true })
        world:add(2, graze.newCircle(0, 9, 2), { parent = 1 })
        world:newCharacter(world:add(3, box(5, 0, 2, 4)), { filter = { "default" } }):move(0, 99, 1)
        source = world
      end
      local body = source:serialize():sub(1, -9)
      for _ = 1, 100 do
        local text = body
        for _ = 1, random:whole(1, 3) do
          local at = random:whole(19, #text)
          text = withByte(
            text,
            at,
            random:pick({ 0, 1, 255, random:whole(0, 255), (text:byte(at) + 1) % 256 })
          )
        end
        local opened, value = pcall(graze.deserialize, sealed(text))
        check.that(opened or value:find("damaged") or value:find("key"), "a clear error", value)
        if opened then
          loaded = loaded + 1
          pcall(use, value)
        end
      end
    end
    check.that(loaded > 100, "some strings loading", loaded)
  end)
end)

describe("a loaded world", function()
  local function reloaded(world) return graze.deserialize(world:serialize()) end

  it("keeps strings, numbers and booleans, and has keys for items if there is no toItem", function()
    local world = graze.newWorld()
    for _, item in ipairs({ "7", 7, -0.5, 2 ^ 53, true, "a\0b", { id = "table" } }) do
      world:add(item, box(0, 0, 1, 1))
    end
    local copy = graze.deserialize(world:serialize(function(item) return item.id end))
    assert.same({ "7", 7, -0.5, 2 ^ 53, true, "a\0b", "table" }, (copy:getItems()))
  end)

  it("keeps an attached item's offset and turn", function()
    local world = graze.newWorld()
    world:add("arm", box(0, 0, 9, 1))
    world:add("hand", box(9, 0, 2, 1), { parent = "arm" })
    world:update("hand", 9, 0, 0.5)
    local copy = reloaded(world)
    copy:update("arm", 0, 0, math.pi / 2)
    check.near({ 0, 9 }, { copy:getPosition("hand") })
    check.near({ math.pi / 2 + 0.5 }, { copy:getShape("hand"):getAngle() })
  end)

  it("keeps what a character met in its last move, less the collisions", function()
    local world = graze.newWorld()
    world:add("roof", box(-99, -9, 198, 4))
    world:add("wall", box(5, -99, 4, 198))
    world:newCharacter(world:add("hero", box(0, 0, 1, 1))):move(9, -9, 1)
    local hero = reloaded(world):getCharacter("hero")
    assert.same({ false, true, true }, { hero:isOnFloor(), hero:isOnWall(), hero:isOnCeiling() })
    assert.same({ "wall", -1, 0 }, { hero:getWall() })
    assert.same({ {}, 0 }, { hero:getCollisions() })
  end)

  it("keeps a character's filter, unless that is a function", function()
    for _, case in ipairs({
      { filter = "far", stop = 29 },
      { filter = { "near", "far" }, stop = 9 },
      { filter = { "near", "far", ignore = "near" }, stop = 29 },
      { filter = { "zone", "far", sensors = false }, stop = 29 },
      { filter = function() end, stop = 9 },
    }) do
      local world = graze.newWorld()
      world:add("near", box(10, -9, 1, 20), { layer = "near" })
      world:add("zone", box(20, -9, 1, 20), { layer = "zone", sensor = true })
      world:add("far", box(30, -9, 1, 20), { layer = "far" })
      world:newCharacter(world:add("hero", box(0, 0, 1, 1)), { filter = case.filter })
      local copy = reloaded(world)
      assert.equal(world:serialize(), copy:serialize())
      assert.equal(case.stop, (copy:getCharacter("hero"):move(99, 0, 1)))
    end
  end)
end)

describe("a checksum", function()
  local function sum(x, filter, watched)
    local world = graze.newWorld()
    world:newCharacter(world:add("hero", box(0, 0, 1, 1)), { filter = filter })
    world:add("other", graze.newTriangle(0, 0, 1, 0, 0, 1))
    world:update("other", x, x, x)
    if watched then world:newWatcher():poll() end
    return world:checksum()
  end

  it(
    "leaves out watchers and filters",
    function() assert.equal(sum(0), sum(0, "default", true)) end
  )

  it("does not tell -0 from 0", function() assert.equal(sum(0), sum(-1 / math.huge)) end)

  it("counts changes, even those that are undone", function()
    local world = graze.newWorld()
    world:add(1, box(0, 0, 1, 1))
    world:update(1, 5, 0)
    local before = world:checksum()
    world:update(1, 0, 0)
    world:update(1, 5, 0)
    assert.not_equal(before, world:checksum())
  end)
end)

describe("the format", function()
  local ZERO, ONE, MINUS_ONE = ("\0"):rep(8), "\0\0\0\0\0\0\240\63", "\0\0\0\0\0\0\240\191"
  local function u4(number) return string.char(number, 0, 0, 0) end

  -- A circle at the origin, field by field as docs/format.md gives version 1.
  local function circle(radius, angle)
    local part = "\5\0" .. radius .. u4(1) .. u4(2) .. ZERO:rep(4) .. ZERO:rep(4) .. (angle or ZERO)
    local record = u4(0) .. part .. "\0"
    return sealed("\137graze\r\n" .. u4(19 + #record + 8) .. u4(0) .. "\1\0\1" .. record)
  end

  it("is as the manual gives it", function()
    local shape = graze.deserialize(circle(ONE))
    assert.same({ "circle", -1, -1, 1, 1 }, { shape:getType(), shape:getBounds() })
  end)

  it(
    "has its shapes checked as their constructors check them",
    function() check.raises("do not suit its type", graze.deserialize, circle(MINUS_ONE)) end
  )

  it("has one zero, so that equal shapes give equal strings", function()
    local turned = graze.deserialize(circle(ONE, ("\0"):rep(7) .. "\128"))
    assert.equal(graze.deserialize(circle(ONE)):serialize(), turned:serialize())
  end)
end)
