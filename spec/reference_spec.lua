-- Compares docs/reference with what graze really has.
local graze = require "graze"

-- The text under each heading of some pages.
local function sections(pages)
  local found, name = {}, nil
  for line in io.popen("cd docs/reference && cat " .. pages):lines() do
    name = line:match("^## (.*)") or name
    if name then found[name] = (found[name] or "") .. line .. "\n" end
  end
  return found
end

local function methodsOf(object) return debug.getmetatable(object).__index end

local function sortedKeys(set)
  local keys = {}
  for key in pairs(set) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

local function assertSameFunctions(pages, owners)
  local real, described = {}, {}
  for prefix, owner in pairs(owners) do
    for name, value in pairs(owner) do
      if type(value) == "function" then real[prefix .. name] = true end
    end
  end
  for name, text in pairs(sections(pages)) do
    -- Every shape has the one table of methods.
    name = name:gsub("^straight:", "shape:"):gsub("^segment:", "shape:"):gsub("^chain:", "shape:")
    if text:find("```") then described[name] = true end
  end
  assert.same(sortedKeys(real), sortedKeys(described))
end

describe("the reference", function()
  local NOT_BUMP = "$(ls | grep -v bump)"

  it("has every function, and no other", function()
    local world, point = graze.newWorld(), graze.newPoint(0, 0)
    local navigator = world:newNavigator({ bounds = { 0, 0, 1, 1 } })
    assertSameFunctions(NOT_BUMP, {
      ["graze."] = graze,
      ["polygon."] = graze.polygon,
      ["tiled."] = require "graze.tiled",
      ["debugdraw."] = require "graze.debugdraw",
      ["shape:"] = methodsOf(point),
      ["world:"] = methodsOf(world),
      ["watcher:"] = methodsOf(world:newWatcher()),
      ["character:"] = methodsOf(world:newCharacter(world:add(1, point))),
      ["navigator:"] = methodsOf(navigator),
      ["field:"] = methodsOf(navigator:newField()),
    })
  end)

  it("has every function of graze.bump", function()
    local bump = require "graze.bump"
    assertSameFunctions(
      "bump.md",
      { ["bump."] = bump, ["rect."] = bump.rect, ["world:"] = methodsOf(bump.newWorld()) }
    )
  end)

  it("has every field of records and options", function()
    local world, group = graze.newWorld(), graze.newGroup({ graze.newCircle(0, 0, 4) })
    world:add("wall", group, { friction = 1, restitution = 0, surfaceVelocity = { 1, 0 } })
    group:translate(20, 0)
    world:add("ball", group, { body = { impacts = true, maxSpeed = 999, filter = "default" } })
    world:setVelocity("ball", -900, 0)
    local hero = world:newCharacter(
      world:add("hero", graze.newCircle(0, 99, 4)),
      { snapDistance = 1, filter = "default" }
    )
    local described = sections(NOT_BUMP)
    local function assertFields(name, record)
      for field in pairs(record) do
        assert.matches("\n%- `[^`]*%f[%w]" .. field .. "%f[%W][^`]*`", described["graze." .. name])
      end
    end
    assertFields("Options", world:getOptions("wall"))
    assertFields("BodyOptions", world:getOptions("ball").body)
    assertFields("CharacterOptions", hero:getOptions())
    assertFields("Hit", world:cast("ball", -20, 0)[1])
    assertFields("Collision", select(3, world:check("ball", 0, 0))[1])
    assertFields("Near", world:nearestAll(0, 0, 1)[1])
    assertFields("Impact", world:step(1 / 60)[1])
    world:update("ball", 7, 0)
    assertFields("Contact", world:contacts("ball")[1])
    assertFields("Shoved", world:push("wall", 9, 0, 0, "default")[1])
  end)
end)
