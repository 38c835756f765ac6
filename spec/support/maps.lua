-- Pieces of Tiled maps, as Tiled exports them to Lua.
local graze = require "graze"
local tiled = require "graze.tiled"

local maps = {}

function maps.rectangle(x, y, width, height, properties)
  return {
    shape = "rectangle",
    x = x,
    y = y,
    width = width,
    height = height,
    properties = properties,
  }
end

function maps.with(base, changes)
  for name, value in pairs(changes or {}) do
    base[name] = value
  end
  return base
end

-- An orthogonal map, `side` cells square, whose one tileset is drawn at the grid's size.
function maps.build(side, tilewidth, tileheight, tileset, layers)
  local defaults = {
    name = "tiles",
    firstgid = 1,
    tilewidth = tilewidth,
    tileheight = tileheight,
    tilecount = 2,
    image = "tiles.png",
  }
  return {
    orientation = "orthogonal",
    width = side,
    height = side,
    tilewidth = tilewidth,
    tileheight = tileheight,
    tilesets = { maps.with(defaults, tileset) },
    layers = layers,
  }
end

-- The tiles of newMap: one with no shape, and one with a rectangle.
maps.PLAIN, maps.SHAPED = 1, 2

function maps.newMap(...)
  local shaped = { id = 1, objectGroup = { objects = { maps.rectangle(2, 4, 6, 8) } } }
  return maps.build(4, 16, 16, { tiles = { shaped } }, { ... })
end

function maps.tiles(width, data)
  return {
    type = "tilelayer",
    name = "ground",
    width = width,
    height = #data / width,
    data = data,
    x = 0,
    y = 0,
  }
end

function maps.objects(...) return { type = "objectgroup", name = "things", objects = { ... } } end

function maps.group(properties, ...)
  return { type = "group", name = "level", properties = properties, layers = { ... } }
end

function maps.solid(...) return maps.newMap(maps.group({ collidable = true }, ...)) end

function maps.tileObject(gid)
  local object = maps.rectangle(100, 100, 32, 64)
  object.gid = gid
  return object
end

function maps.boundsIn(map, options)
  local world, bounds = graze.newWorld(), {}
  for i, item in ipairs((tiled.load(world, map, options))) do
    bounds[i] = { world:getShape(item):getBounds() }
  end
  return bounds
end

return maps
