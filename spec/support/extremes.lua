-- Random calls to the whole API, with numbers from all over the legal range.
local api = require "spec.support.api"
local calls = require "spec.support.calls"
local check = require "spec.support.check"
local graze = require "graze"
local newRandom = require "spec.support.random"
local samples = require "spec.support.samples"

local NAMES, KINDS = {}, {}
for name, kinds in pairs(calls) do
  NAMES[#NAMES + 1], KINDS[name] = name, {}
  for kind in kinds:gmatch("%a+") do
    table.insert(KINDS[name], kind)
  end
end
table.sort(NAMES)

local SIZES = { 0, 1e-30, 3e-25, 1e-15, 1e-9, 1e-3, 1e7, 1e15, 2 ^ 53, 1e20, 1e24, 2.5e29, 1e30 }

local function size(random, game)
  local roll = random:unit()
  if roll < 0.45 then return random:whole(0, 20) end
  if roll < 0.65 then return random:real(0, 20) end
  return roll < 0.85 and game.scale * random:unit() or random:pick(SIZES)
end

local function number(random, game) return size(random, game) * random:pick({ 1, -1 }) end

local function newShape(random, game, types)
  local sample = samples.random(random, random:pick(types), random:unit() < 0.5)
  local function stretch(list)
    for i, value in ipairs(list) do
      if type(value) == "table" then
        stretch(value)
      elseif type(value) == "number" and random:unit() < 0.3 then
        list[i] = (value < 0 and number or size)(random, game)
      end
    end
  end
  stretch(sample)
  local built, shape = pcall(samples.build, sample)
  return built and shape or newShape(random, game, types)
end

local function shapeOf(types)
  return function(random, game)
    return random:unit() < 0.2 and game.Shape or newShape(random, game, types)
  end
end

local function either(...)
  local values = { ... }
  return function(random) return values[random:whole(1, #values + 1)] end
end

local function latest(class)
  return function(_, game) return game[class] end
end

local function item(random) return random:whole(1, 6) end

local kinds = {
  x = number,
  y = number,
  delta = number,
  angle = number,
  size = size,
  shape = shapeOf({ "group", check.unpack(samples.types) }),
  straight = shapeOf({ "segment", "ray", "line" }),
  segment = shapeOf({ "segment" }),
  chain = shapeOf({ "chain" }),
  item = item,
  anyItem = item,
  body = item,
  flag = either(true),
  out = either({}),
  rule = either("nonzero"),
  toKey = either(),
  callback = either(),
  filter = either(
    "default",
    { touching = false },
    function() return "push" end,
    function() return "bounce" end
  ),
  world = latest("World"),
  character = latest("Character"),
  watcher = latest("Watcher"),
  navigator = latest("Navigator"),
  field = latest("Field"),
  snapshot = latest("Snapshot"),
}
kinds.operand = kinds.shape

function kinds.parts(random, game) return { kinds.shape(random, game), kinds.shape(random, game) } end

function kinds.text(random, game) return kinds.shape(random, game):serialize() end

function kinds.points(random, game)
  local points = {}
  for i = 1, 4 * random:whole(2, 3) do
    points[i] = number(random, game)
  end
  return points
end
kinds.segments = kinds.points

function kinds.options(random, game)
  return {
    body = random:unit() < 0.3 and { mass = size(random, game), impacts = true },
    restitution = random:unit() < 0.3 and size(random, game),
    layer = random:pick({ "default", "default", "default", "default", "area", "link" }),
    oneWay = random:unit() < 0.2,
    sensor = random:unit() < 0.1,
    parent = random:unit() < 0.1 and item(random),
  }
end

function kinds.settings(random, game)
  return {
    stepHeight = size(random, game),
    cornerCorrection = size(random, game),
    launch = random:unit() < 0.5,
  }
end

function kinds.joins(random, game)
  return {
    join = random:pick({ "round", "miter", "bevel" }),
    cap = random:pick({ "round", "square" }),
    miterLimit = 1 + size(random, game),
  }
end

function kinds.navigation(random, game)
  return {
    bounds = { number(random, game), number(random, game), size(random, game), size(random, game) },
    radius = size(random, game),
    tolerance = random:unit() < 0.3 and size(random, game) or nil,
    costs = random:unit() < 0.5 and { area = size(random, game) } or nil,
    links = random:unit() < 0.2 and { link = size(random, game) } or nil,
  }
end

function kinds.reach(random, game) return { range = size(random, game) } end

-- Makes a game's calls through `call(name, function, ...)`, which stands for pcall.
return function(seed, count, call)
  local random = newRandom(seed)
  local game, functions =
    { World = graze.newWorld(), scale = random:pick(SIZES) },
    seed % 2 == 0 and api.public or api.classic
  for turn = 1, count do
    local name, arguments = turn % 8 == 0 and "World.add" or random:pick(NAMES), {}
    for i, kind in ipairs(KINDS[name]) do
      arguments[i] = kinds[kind](random, game)
    end
    -- These make as many points as they are asked for.
    if name == "World.rayBounce" then arguments[7] = random:whole(0, 20) end
    if name:find("^polygon") and name ~= "polygon.offset" then arguments[3] = nil end
    local passed, result = call(name, functions[name], check.unpack(arguments, 1, #KINDS[name]))
    local class = passed and type(result) == "userdata" and getmetatable(result).__name:sub(7)
    if class and class ~= "World" then game[class] = result end
  end
end
