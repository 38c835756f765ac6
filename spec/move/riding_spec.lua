local check = require "spec.support.check"
local graze = require "graze"
local scenes = require "spec.support.scenes"

local box = graze.newRectangle
local crates, isAt = scenes.crates, scenes.isAt
local DT = 1 / 60

local world
before_each(function() world = graze.newWorld() end)

describe("a character", function()
  local hero
  local function add(name, x, y, options)
    local character = world:newCharacter(world:add(name, box(x, y, 12, 20)), options)
    character:move(0, 15, DT)
    return character
  end
  before_each(function()
    world:add("floor", box(-999, 20, 1099, 9))
    hero = add("hero", 0, 0)
  end)

  it("is carried by the floor under more of it, in any order of insertion", function()
    for _, case in ipairs({ { 99, 10 }, { 90, 0 } }) do
      world:add("lift", box(100, 20, 99, 9))
      world:update("hero", case[1], 0)
      hero:move(0, 15, DT)
      world:update("lift", 110, 20)
      hero:move(0, 15, DT)
      isAt(world, "hero", case[1] + case[2], 0)
      world:remove("lift")
    end
  end)

  it("carries a stack up a ramp and through a jump, in any order of update", function()
    world:add("ramp", graze.newTriangle(20, 20, 420, 20, 420, -280))
    local stack = { hero, add("middle", 0, -20), add("top", 0, -40) }
    for frame = 1, 60 do
      for turn = 1, 3 do
        local i = (turn * (frame % 2 + 1) + frame) % 3 + 1
        stack[i]:move(i == 1 and 120 or 0, i == 1 and frame == 60 and -300 or 15, DT)
      end
    end
    local x, y = world:getPosition("hero")
    check.near({ 8 + 110 * 0.8 + 2, -110 * 0.6 - 4.5 }, { x, y }, 0.6)
    isAt(world, "middle", x, y - 20)
    isAt(world, "top", x, y - 40)
  end)

  it("takes two riders along together, in any order of insertion", function()
    for _, side in ipairs({ -1, 1 }) do
      add("one", 6 * side, -20)
      add("other", -6 * side, -20)
      hero:move(-3, -2, 1)
      isAt(world, "one", 6 * side - 3, -22)
      isAt(world, "other", -6 * side - 3, -22)
      world:remove("one")
      world:remove("other")
      world:update("hero", 0, 0)
    end
  end)

  it("rides a floor with those that it touches, in any order of update", function()
    local row = { hero, add(2, 12, 0), add(3, 24, 0) }
    for frame = 1, 12 do
      world:update("floor", 1.5 * frame - 999, 20)
      for turn = 1, 3 do
        row[(turn * (frame % 2 + 1) + frame) % 3 + 1]:move(0, 15, DT)
      end
      isAt(world, "hero", 1.5 * frame, 0)
      isAt(world, 2, 12 + 1.5 * frame, 0)
    end
  end)

  it("shoves a stack along a rising lift, before the stack has had its move", function()
    hero:setOptions({ filter = crates })
    local stack = { add(1, 12, 0), add(2, 12, -20) }
    for frame = 1, 10 do
      world:update("floor", -999, 20 - frame)
      hero:move(120, 15, DT)
      stack[1]:move(0, 15, DT)
      stack[2]:move(0, 15, DT)
      isAt(world, 1, 12 + 2 * frame, -frame)
      isAt(world, 2, 12 + 2 * frame, -20 - frame)
    end
  end)

  it("is not crushed between a lift and another that is in the air", function()
    add("jumper", 4, -21)
    world:update("floor", -999, 17)
    hero:move(0, 15, DT)
    assert.is_false(hero:isCrushed())
    isAt(world, "jumper", 4, -23)
  end)

  it("lifts one that has only just been put on its head, and keeps its one-way lift", function()
    world:setOptions("floor", { oneWay = true })
    world:newCharacter(world:add("new", box(0, -20, 12, 20)))
    world:update("floor", -999, 19)
    hero:move(0, 15, DT)
    isAt(world, "hero", 0, -1)
    isAt(world, "new", 0, -21)
  end)

  it("lifts one that has yet to move no farther than a roof, in a push", function()
    world:setOptions("hero", { layer = "hero" })
    world:newCharacter(world:add("new", box(0, -20, 12, 20)))
    world:add("roof", box(-99, -30, 198, 8))
    world:push("floor", -999, 15, 0, "hero")
    isAt(world, "new", 0, -22)
  end)

  it("does not shift another by walking into it against a conveyor", function()
    local other = add("other", 12, 0)
    for frame = 1, 10 do
      world:update("floor", -999 - 3 * frame, 20)
      hero:move(120, 15, DT)
      other:move(0, 15, DT)
      isAt(world, "other", 12 - 3 * frame, 0)
    end
  end)

  it("leaves another on its floor, when a lift that turns pushes both", function()
    local other = add("other", 16, 0)
    local lift = box(-99, 20, 198, 9)
    lift:setAnchor(0, 20)
    world:setShape("floor", lift)
    local function all() return "push" end
    for frame = 1, 60 do
      world:push("floor", 0, 20 - frame, frame / 600, all)
      hero:move(60, 15, DT)
      other:move(0, 15, DT)
      assert.is_true(other:isOnFloor())
    end
  end)

  it("walks and jumps with a rider that fits its slot exactly", function()
    world:setShape("hero", graze.newPolygon(0, 0, 20, 0, 20, 20, 0, 20, 0, 16, 12, 16, 12, 4, 0, 4))
    local rider = graze.newPolygon(12, 4, 12, 16, -12, 16, -12, -9, -4, -9, -4, 4)
    world:newCharacter(world:add("rider", rider)):move(0, 15, DT)
    hero:move(-3, 1, 1)
    hero:move(0, -5, 1)
    isAt(world, "hero", -3, -5)
    isAt(world, "rider", 9, -1)
  end)

  it("makes room in a row that was put too tight, and stays in its place", function()
    world:add("ceiling", box(-999, -9, 1099, 5))
    local row = {}
    for i = 1, 3 do
      row[i] = world:newCharacter(world:add(i, box(11.9 * i, 0, 12, 20)))
    end
    for i = 1, 3 do
      row[i]:move(0, 15, DT)
    end
    for i = 1, 3 do
      check.near({ 11.9 * i, 0 }, { world:getPosition(i) }, 0.3)
    end
    assert.same({}, (world:queryPairs({ touching = false })))
  end)

  it("stops under a roof that its rider meets", function()
    add("rider", 0, -20)
    world:add("roof", box(-99, -35, 999, 9))
    hero:move(0, -99, 1)
    isAt(world, "hero", 0, -6)
    isAt(world, "rider", 0, -26)
  end)

  it("carries a rider by the function filter that the rider has just been given", function()
    world:add("beam", box(20, -30, 4, 20))
    local rider = add("rider", 0, -20)
    rider:setOptions({ filter = function(_, other) return other ~= "beam" or nil end })
    hero:move(30, 15, 1)
    isAt(world, "rider", 30, -20)
  end)

  it("does not carry one that is dropping through it", function()
    world:setOptions("hero", { oneWay = true })
    add("rider", 0, -20):dropThrough()
    hero:move(5, 15, 1)
    isAt(world, "rider", 0, -20)
  end)
end)
