-- Seeded random calls over the whole API. Where there are FFI wrappers, twin games make the same
-- calls, one through them and one through the classic C functions, and must see the same bits.
local api = require "spec.support.api" -- made by support/helper.lua
local calls = require "spec.support.calls"
local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"

local unpack = check.unpack
local function pack(...) return { n = select("#", ...), ... } end

local function sortedKeys(map, keyType)
  local keys = {}
  for key in pairs(map) do
    if type(key) == keyType then keys[#keys + 1] = key end
  end
  table.sort(keys)
  return keys
end

local function usesWorld(name)
  return not name:find("^graze") and not name:find("^Shape") and not name:find("^polygon")
end

local NAMES, WORLD_NAMES, WRAPPED, CHARACTER_GETTERS = sortedKeys(calls, "string"), {}, {}, {}
for _, name in ipairs(NAMES) do
  if usesWorld(name) then table.insert(WORLD_NAMES, name) end
  if api.public[name] ~= api.classic[name] then table.insert(WRAPPED, name) end
  if name:find("^Character%.is") or name:find("^Character%.get") then
    table.insert(CHARACTER_GETTERS, api.classic[name])
  end
end

local function classOf(value)
  local metatable = type(value) == "userdata" and getmetatable(value)
  return metatable and (metatable.__name or ""):match("^graze%.(.*)")
end

local function append(list, ...)
  local values, length = { ... }, #list
  for i = 1, #values do
    list[length + i] = values[i]
  end
end

-- Adds a value to a flat list. A table gives its contents, and a shape what its getters see.
local function record(list, value)
  local kind = type(value)
  if kind == "number" or kind == "string" or kind == "boolean" then
    list[#list + 1] = value
  elseif kind == "table" then
    for i = 1, value.n or #value do
      record(list, value[i])
    end
    for _, key in ipairs(sortedKeys(value, "string")) do
      list[#list + 1] = key
      record(list, value[key])
    end
  elseif classOf(value) == "Shape" then
    local x, y = value:getPosition()
    local centerX, centerY = value:getCenter()
    append(list, value:getType(), x, y, centerX, centerY, value:getAngle(), value:getBounds())
    append(list, value:getRadius())
    if value:getType() == "group" then return record(list, (value:getParts())) end
    -- Those fix a round shape, whose outline is long.
    if value:getRadius() > 0 then return list end
    local bounded, points = pcall(value.getPoints, value)
    append(list, unpack(bounded and points or { pcall(value.unpack, value) }))
    for _, hole in ipairs((value:getHoles())) do
      append(list, unpack(hole))
    end
  else
    list[#list + 1] = classOf(value) or kind
  end
  return list
end

local function checkSame(claim, a, b)
  for i = 1, math.max(#a, #b) do
    local x, y = a[i], b[i]
    if not (x == y and (x ~= 0 or 1 / x == 1 / y) or x ~= x and y ~= y) then
      local from = math.max(1, i - 8)
      check.that(false, claim, { unpack(a, from, i + 3) }, { unpack(b, from, i + 3) })
    end
  end
end

-- All that getters can see of a call's shapes, and of the game's world and character.
local function snapshot(game, name, arguments)
  local list, world = {}, game.World
  for i = 1, arguments.n do
    if classOf(arguments[i]) then record(list, arguments[i]) end
  end
  if not usesWorld(name) then return list end
  record(list, world:count())
  for _, item in ipairs((world:getItems())) do
    local options = world:getOptions(item)
    record(list, item)
    append(list, options.layer, options.sensor, world:getPosition(item))
    record(list, options.oneWay)
    record(list, options.parent)
    record(list, options.body and { options.body, world:getVelocity(item) })
    record(list, world:getShape(item))
  end
  for _, getter in ipairs(game.Character and CHARACTER_GETTERS or {}) do
    record(list, { getter(game.Character) })
  end
  return list
end

-- Arguments ---------------------------------------------------------------------------------------

local ITEMS = { "a", "b", "c", "d", "e", "f", "7", 7, 1, 2, 0.5, true, { "g" }, { "h" }, { "i" } }
local LAYERS = { "default", "red", "green", "blue" }
local RESPONSES = {
  true,
  true,
  "slide",
  "touch",
  "bounce",
  "cross",
  "push",
  function(_, x, y) return y, x end,
  "unknown",
}
local RAISED = { "raised on purpose" }
local step

local function number(low, high)
  return function(random)
    return random:unit() < 0.6 and random:whole(low, high) or random:real(low, high)
  end
end

-- Often at or beside the last shape, so that points touch it.
local function coordinate(axis)
  local anywhere = number(-2, 22)
  return function(random, game)
    if not game.Shape or random:unit() < 0.55 then return anywhere(random) end
    return select(axis, game.Shape:getPosition()) + random:pick({ 0, 0, 0, 1 })
  end
end

-- Mostly one of the types. The last shape comes back at times, so that poses build up.
local function shapeOf(types)
  return function(random, game)
    local roll = random:unit()
    if roll < 0.15 and game.Shape then return game.Shape end
    local type = random:pick(roll < 0.3 and samples.types or types)
    game.Shape = samples.build(samples.random(random, type, random:unit() < 0.6))
    if roll > 0.6 then game.Shape:translate(random:whole(0, 12), random:whole(0, 12)) end
    return game.Shape
  end
end

local kinds = {
  x = coordinate(1),
  y = coordinate(2),
  delta = number(-12, 12),
  size = number(0, 9),
  angle = number(-7, 7),
  shape = shapeOf({
    "rectangle",
    "segment",
    "circle",
    "capsule",
    "triangle",
    "polygon",
    "chain",
    "group",
  }),
  straight = shapeOf({ "segment", "ray", "line" }),
  segment = shapeOf({ "segment" }),
  chain = shapeOf({ "chain" }),
  flag = function(random) return random:unit() < 0.5 end,
  anyItem = function(random) return random:pick(ITEMS) end,
  world = function(_, game) return game.World end,
  character = function(_, game) return game.Character end,
  watcher = function(_, game) return game.Watcher end,
  navigator = function(_, game) return game.Navigator end,
  field = function(_, game) return game.Field end,
  reach = function(random) return { range = random:whole(0, 40) } end,
  snapshot = function(_, game) return game.Snapshot end,
  toKey = function()
    return function(item) return item[1] end
  end,
}

function kinds.text(random, game) return kinds.shape(random, game):serialize() end

function kinds.item(random, game)
  return random:pick(random:unit() < 0.9 and game.World:getItems() or ITEMS)
end

function kinds.body(random, game)
  local found = {}
  for _, item in ipairs((game.World:getItems())) do
    if game.World:getOptions(item).body then found[#found + 1] = item end
  end
  return random:pick(found) or random:pick(ITEMS)
end

-- A filter's own calls get a list of their own.
function kinds.out(random, game)
  return random:unit() < 0.7 and not game.nested and game.out or { "stale", "stale", "stale" }
end

function kinds.parts(random, game)
  local parts = {}
  for i = 1, random:whole(0, 3) do
    parts[i] = kinds.shape(random, game)
  end
  return parts
end

function kinds.operand(random, game) return random:pick({ kinds.shape, kinds.parts })(random, game) end

function kinds.rule(random) return random:pick({ "evenodd", "nonzero", "positive", "negative" }) end

function kinds.points(random) return samples.random(random, random:pick({ "polygon", "chain" }))[2] end

function kinds.segments(random, game)
  local list, numbers = {}, random:unit() < 0.5
  for i = 1, 4 * random:whole(0, 4) do
    list[i] = (numbers and kinds.x or kinds.segment)(random, game)
  end
  return list
end

-- When the game's fuse runs out, a function filter raises an error or makes a call of its own.
function kinds.filter(random, game)
  local roll = random:unit()
  if roll < 0.25 then return random:pick(LAYERS) end
  if roll < 0.35 then
    return {
      random:unit() < 0.5 and random:pick(LAYERS) or nil,
      ignore = random:pick(ITEMS),
      sensors = ({ true, false })[random:whole(1, 3)],
      touching = ({ true, false })[random:whole(1, 3)],
    }
  end
  if roll < 0.5 then return { random:pick(LAYERS), "unused", random:pick(LAYERS) } end
  local skipped, response = random:pick(ITEMS), random:pick(RESPONSES)
  return function(item, other)
    game.fuse = game.fuse - 1
    if game.fuse == 0 and roll < 0.6 then
      game.raised = true
      error(RAISED)
    elseif game.fuse == 0 then
      game.nested = true
      local passed, fault = pcall(step, game, random:pick(WORLD_NAMES))
      game.nested, game.fault = false, not passed and fault
    end
    return (other or item) ~= skipped and response or nil
  end
end

function kinds.callback(random, game)
  local raises = random:unit() < 0.2
  return function(a, b)
    record(game.log, { a, b, game.World:has(a) })
    if raises then error(RAISED) end
  end
end

local function draw(game, kind)
  if kind:find("?", 1, true) and game.random:unit() < 0.35 then return nil end
  return (kinds[kind:match("%a+")](game.random, game))
end

function kinds.options(random)
  return {
    layer = random:unit() < 0.8 and random:pick(LAYERS) or nil,
    sensor = ({ true, false })[random:whole(1, 8)],
    oneWay = ({ true, false, { 1, -2 }, { 0, 0 } })[random:whole(1, 24)],
    surfaceVelocity = ({ false, { 3, -1 } })[random:whole(1, 8)],
    friction = ({ false, 0.5 })[random:whole(1, 8)],
    restitution = ({ 0.5, 1 })[random:whole(1, 8)],
    body = ({
      false,
      true,
      { mass = 3, impacts = true },
      { filter = { "red", "default" }, maxSpeed = 4 },
    })[random:whole(1, 9)],
    parent = ({ false, random:pick(ITEMS), random:pick(ITEMS) })[random:whole(1, 8)],
  }
end

function kinds.settings(random, game)
  local options = samples.characterOptions(random)
  options.filter = draw(game, "filter?")
  return options
end

function kinds.joins(random, game)
  local size = draw(game, "size")
  return random:unit() < 0.3 and size
    or {
      join = random:pick({ "miter", "bevel" }),
      cap = random:pick({ "square", "flat" }),
      miterLimit = 1 + size,
    }
end

function kinds.navigation(random, game)
  return {
    bounds = { -2, -2, random:whole(1, 30), 24 },
    radius = random:pick({ 0, 0.5, 2 }),
    tolerance = random:unit() < 0.5 and 0.1 or nil,
    costs = random:unit() < 0.5 and { red = 3, green = 0.5 } or nil,
    links = random:unit() < 0.1 and { blue = 1 } or nil,
    spacing = random:whole(1, 4),
    filter = draw(game, "filter?"),
  }
end

-- BAD values must raise an error, but for the lenient kinds. The odd ones may or may not.
local BAD = { 0 / 0, math.huge, -math.huge, 1e31, -1e31, true, io.stdout }
local LENIENT = { item = true, anyItem = true, body = true, flag = true }
for name in ("sensor oneWay parent ignore sensors touching launch"):gmatch("%a+") do
  LENIENT[name] = true
end

local function odd(random)
  local values = pack(
    nil,
    false,
    "3",
    "nan",
    "text",
    -1,
    -1 / math.huge,
    1e-40,
    1e30,
    {},
    { x = 1 }
  )
  local index = random:whole(1, values.n + 2)
  if index <= values.n then return values[index] end
  return index == values.n + 1 and graze.newWorld() or graze.newPoint(1, 2)
end

-- Spoils an argument, or a value within it. Tells whether the call must now fail.
local function spoil(random, arguments, argumentKinds)
  local holder, key = arguments, random:whole(1, arguments.n)
  local kind, value = argumentKinds[key]:match("%a+"), arguments[key]
  local strict = not LENIENT[kind]
  if type(value) == "table" and strict and kind ~= "out" and random:unit() < 0.6 then
    local inner = random:pick(sortedKeys(value, #value > 0 and "number" or "string"))
    if inner then
      holder, key, strict = value, inner, not LENIENT[inner]
    end
  end
  local bad = random:unit() < 0.5
  if bad then
    holder[key] = random:pick(BAD)
  else
    holder[key] = odd(random)
  end
  return bad and strict
end

-- World queries against pair queries --------------------------------------------------------------

local function rootOf(world, item)
  local parent = world:getOptions(item).parent
  return parent and rootOf(world, parent) or item
end

local function passes(world, filter, item)
  if type(filter) == "function" then return filter(item) end
  local layer = world:getOptions(item).layer
  if type(filter) == "table" and filter.ignore then
    if world:has(filter.ignore) and rootOf(world, filter.ignore) == rootOf(world, item) then
      return false
    end
    if #filter == 0 then return true end
  end
  for _, name in ipairs(type(filter) == "table" and filter or { filter or layer }) do
    if name == layer then return true end
  end
end

-- {item, answers...} for each item that answers, by the answer at `key` and then by insertion.
local function ranked(world, filter, key, ask)
  local found = {}
  for _, item in ipairs((world:getItems())) do
    local answer = passes(world, filter, item) and { item, ask(world:getShape(item), item) }
    if answer and answer[2] then
      local at = #found + 1
      while key and at > 1 and found[at - 1][key] > answer[key] do
        at = at - 1
      end
      table.insert(found, at, answer)
    end
  end
  return found
end

local function runsAlongEdge(ray, shape)
  if not ray:intersects(shape) then return false end
  local x1, y1, x2, y2 = ray:unpack()
  if shape:getType() == "group" then
    for _, part in ipairs((shape:getParts())) do
      if runsAlongEdge(ray, part) then return true end
    end
    return false
  end
  if shape:getType() == "halfPlane" then
    return select(2, shape:containsPoint(x1, y1)) and select(2, shape:containsPoint(x2, y2))
  end
  local bounded, outline = pcall(shape.getPoints, shape)
  if not bounded then return ray:classify(shape) == "collinear" end
  for _, ring in ipairs({ outline, unpack((shape:getHoles())) }) do
    for i = 1, #ring, 2 do
      local j = (i + 1) % #ring + 1
      if ray:side(ring[i], ring[i + 1]) == 0 and ray:side(ring[j], ring[j + 1]) == 0 then
        return true
      end
    end
  end
end

-- The hits of a cast, or nil where a pair cannot tell: at a one-way item or along an edge.
local function hitsOf(world, filter, cast, ray)
  local unsure
  local hits = ranked(world, filter, 6, function(shape, item)
    local options = world:getOptions(item)
    if options.sensor and not (type(filter) == "table" and filter.sensors) then return nil end
    unsure = unsure or options.oneWay and cast(shape) or ray and runsAlongEdge(ray, shape)
    return cast(shape)
  end)
  return not unsure and hits or nil
end

local function rayHits(world, x1, y1, x2, y2, filter)
  local function cast(shape) return shape:rayCast(x1, y1, x2, y2) end
  return hitsOf(world, filter, cast, graze.newSegment(x1, y1, x2, y2))
end

-- Where several items are hit at one place, the normal may be that of their joint surface.
local function checkHit(hits, index, actual)
  local expected = { unpack(hits[index] or {}) }
  for i, other in ipairs(hits) do
    if i ~= index and math.abs(other[6] - expected[6]) < 1e-9 then
      check.near({ expected[2], expected[3] }, { actual[2], actual[3] })
      expected[2], expected[3], expected[4], expected[5] = unpack(actual, 2, 5)
    end
  end
  check.near(expected, actual, 0)
end

local function meeting(world, shape, filter)
  local items = ranked(world, filter, nil, function(other) return shape:intersects(other) end)
  for i, answer in ipairs(items) do
    items[i] = answer[1]
  end
  return items
end

-- Each takes a call's results, then its arguments.
local audits = {}

audits["World.rayCast"] = function(results, ...)
  local hits = rayHits(...)
  if hits then checkHit(hits, 1, results) end
end

audits["World.rayCastAny"] = function(results, ...)
  local hits = rayHits(...)
  local found = not hits or #hits == 0 and results[1] == nil
  for _, hit in ipairs(hits or {}) do
    found = found or hit[1] == results[1]
  end
  check.that(found, "some item in the way", results[1], hits)
end

audits["World.rayCastAll"] = function(results, ...)
  local hits = rayHits(...)
  if not hits then return end
  check.near({ #hits, #hits }, { #results[1], results[2] })
  for i, hit in ipairs(results[1]) do
    checkHit(hits, i, { hit.item, hit.x, hit.y, hit.nx, hit.ny, hit.t, hit.part })
  end
end

audits["World.sweep"] = function(results, world, shape, dx, dy, filter)
  local hits = hitsOf(world, filter, function(other) return shape:sweep(other, dx, dy) end)
  if hits then checkHit(hits, 1, results) end
end

audits["World.contacts"] = function(results, world, item, filter)
  local expected, listed = {}, {}
  for _, other in ipairs(meeting(world, world:getShape(item), filter)) do
    if rootOf(world, other) ~= rootOf(world, item) then expected[#expected + 1] = other end
  end
  for i, contact in ipairs(results[1]) do
    listed[i] = contact.other
  end
  check.near(expected, listed)
end

audits["World.nearest"] = function(results, world, x, y, filter)
  local point = graze.newPoint(x, y)
  local best = ranked(world, filter, 2, function(shape) return point:distance(shape) end)[1] or {}
  check.near({ best[1], best[2], best[5], best[6] }, results, 0)
end

audits["World.queryShape"] = function(results, world, shape, filter)
  check.near(meeting(world, shape, filter), results[1], 0)
  check.near({ #results[1] }, { results[2] })
end

audits["World.queryPoint"] = function(results, world, x, y, filter)
  audits["World.queryShape"](results, world, graze.newPoint(x, y), filter)
end

audits["World.queryRect"] = function(results, world, x, y, width, height, filter)
  audits["World.queryShape"](results, world, graze.newRectangle(x, y, width, height), filter)
end

audits["World.queryPairs"] = function(results, world, filterA, filterB)
  local expected, listed = {}, {}
  for _, a in ipairs((world:getItems())) do
    listed[a] = {}
    for _, b in
      ipairs(passes(world, filterA, a) and meeting(world, world:getShape(a), filterB) or {})
    do
      if a ~= b and not (listed[b] and listed[b][a]) then
        listed[a][b], expected[#expected + 1], expected[#expected + 2] = true, a, b
      end
    end
  end
  check.near(expected, results[1], 0)
  check.near({ #expected / 2 }, { results[2] })
end

-- Playing -----------------------------------------------------------------------------------------

-- Makes one call, checks it, and adds what came of it to the game's log.
function step(game, name)
  local random, argumentKinds, arguments = game.random, {}, { n = 0 }
  for kind in calls[name]:gmatch("%S+") do
    arguments.n = arguments.n + 1
    argumentKinds[arguments.n], arguments[arguments.n] = kind, draw(game, kind)
  end
  local spoilt = arguments.n > 0 and random:unit() < 0.25
  local mustFail = spoilt and spoil(random, arguments, argumentKinds)
  local before, outer = snapshot(game, name, arguments), not game.nested
  local function claim(text) return name .. ": " .. text end

  if outer then
    game.fuse, game.raised, game.name, game.arguments = random:whole(1, 3), false, name, arguments
  end
  local call = outer and game.call or pcall
  local results = pack(call(game.functions[name], unpack(arguments, 1, arguments.n)))
  local passed, after = results[1], snapshot(game, name, arguments)
  game.fuse = 0
  record(game.log, results)
  append(game.log, unpack(after))

  if game.fault then error(game.fault, 0) end
  check.that(not (mustFail and passed), claim("refusing a bad argument"))
  check.that(not game.raised or results[2] == RAISED, claim("passing on a filter's error"))
  if not passed then checkSame(claim("a failed call changing nothing"), before, after) end
  if not outer then checkSame(claim("a filter changing nothing"), before, after) end
  if passed and not spoilt then
    -- No pair query tells what only touches.
    local audit = audits[name]
    for i = 2, arguments.n do
      if type(arguments[i]) == "table" and arguments[i].touching == false then audit = nil end
    end
    if audit then audit({ unpack(results, 2, results.n) }, unpack(arguments, 1, arguments.n)) end
    local class = outer and classOf(results[2])
    if class and class ~= "World" then game[class] = results[2] end
  end
  return passed and not spoilt
end

-- Keeps the world stocked.
local function nextName(game, names)
  if game.World:count() < 6 then return "World.add" end
  if not game.Character then return "World.newCharacter" end
  if not game.Watcher then return "World.newWatcher" end
  if not game.Navigator then return "World.newNavigator" end
  if not game.Field then return "Navigator.newField" end
  if not game.Snapshot then return "World.save" end
  return game.random:pick(names)
end

-- `call` stands for pcall.
local function newGame(seed, functions, call)
  local game = { random = newRandom(seed), functions = functions, call = call, fuse = 0, out = {} }
  game.World = graze.newWorld()
  return game
end

-- Plays the game, and its twin if any. `onGood` gets the name of each good call that succeeds.
local function play(seed, names, onGood, game, twin)
  local function takeTurn()
    game.log = {}
    if step(game, nextName(game, names)) then onGood(game.name) end
    if not twin then return end
    twin.log = {}
    step(twin, nextName(twin, names))
    checkSame("the public and classic calls agreeing", game.log, twin.log)
  end
  for turn = 1, 250 do
    local passed, fault = pcall(takeTurn)
    if not passed then
      local arguments = check.show(record({}, game.arguments))
      error(("seed %d, turn %d, %s%s\n%s"):format(seed, turn, game.name, arguments, fault), 0)
    end
  end
end

describe("random calls", function()
  it("cover the whole API", function() assert.same(sortedKeys(api.public, "string"), NAMES) end)

  it("agree with pair queries and classic calls, and change nothing if they fail", function()
    local unmade = {}
    for _, name in ipairs(NAMES) do
      unmade[name] = true
    end
    local function onGood(name) unmade[name] = nil end
    for seed = 1, check.cases(9, 75) do
      local twin = #WRAPPED > 0 and newGame(seed, api.classic, pcall)
      local names = ({ WORLD_NAMES, NAMES, twin and WRAPPED or NAMES })[seed % 3 + 1]
      play(seed, names, onGood, newGame(seed, api.public, pcall), twin)
    end
    -- Any call that chance left out gets a game of its own.
    for seed, name in ipairs(sortedKeys(unmade, "string")) do
      play(seed, { name }, onGood, newGame(seed, api.public, pcall))
    end
    assert.same({}, unmade)
  end)

  if not (jit and jit.status()) then return end

  it("take the FFI path where there is one", function()
    local classicOf, good, fast, fellBack, everFellBack = {}, {}, {}, false, false
    for _, name in ipairs(WRAPPED) do
      classicOf[api.public[name]], good[name], fast[name] = api.classic[name], 0, 0
    end
    local function unhook(...)
      debug.sethook()
      return ...
    end
    local function watch(public, ...)
      fellBack = false
      debug.sethook(function()
        if debug.getinfo(2, "f").func ~= classicOf[public] then return end
        fellBack, everFellBack = true, true
      end, "c")
      return unhook(pcall(public, ...))
    end
    local function count(name)
      if not good[name] then return end
      good[name], fast[name] = good[name] + 1, fast[name] + (fellBack and 0 or 1)
    end

    -- Compiled code calls no hooks. The wrappers stay in place with the compiler off.
    jit.off()
    jit.flush()
    finally(function() jit.on() end)
    for seed = 1, math.ceil(#WRAPPED / 4) do
      play(seed, WRAPPED, count, newGame(seed, api.public, watch))
    end
    check.that(everFellBack, "seeing a wrapper fall back")
    for _, name in ipairs(WRAPPED) do
      check.that(fast[name] > good[name] / 10, "a share of FFI calls", name, fast[name], good[name])
    end
  end)
end)
