-- Each scene is one short file. The number keys choose among them, as does a click on a name.

---@class Scene
---@field help string
---@field update fun(dt: number)
---@field draw fun(): string it gives the line of figures to show
---@field keypressed? fun(key: string)

local NAMES = {
  "segments",
  "shapes",
  "light",
  "platformer",
  "bullets",
  "sword",
  "craters",
  "guards",
  "horde",
  "pile",
}
local current, lefts = 7, {}

---@return Scene
local function scene() return require("scenes." .. NAMES[current]) end

function love.load()
  love.graphics.setBackgroundColor(0.07, 0.08, 0.12)
  love.graphics.setFont(love.graphics.newFont(15))
  love.graphics.setLineWidth(2)
  love.graphics.setLineJoin("bevel")
  lefts[1] = 16
  for i, name in ipairs(NAMES) do
    lefts[i + 1] = lefts[i] + love.graphics.getFont():getWidth(name) + 38
  end
end

---@param key string
function love.keypressed(key)
  if key == "escape" then love.event.quit() end
  if key:match("^%d$") then current = (tonumber(key) - 1) % 10 + 1 end
  if scene().keypressed then scene().keypressed(key) end
end

---@param x number
---@param y number
function love.mousepressed(x, y)
  for i = 1, #NAMES do
    if y < 40 and x >= lefts[i] then current = i end
  end
end

---@param dt number
function love.update(dt) scene().update(math.min(dt, 1 / 30)) end

function love.draw()
  love.graphics.push("all")
  local figures = scene().draw()
  love.graphics.pop()

  love.graphics.setColor(0.11, 0.13, 0.19)
  love.graphics.rectangle("fill", 0, 0, 960, 40)
  love.graphics.rectangle("fill", 0, 580, 960, 60)
  for i, name in ipairs(NAMES) do
    love.graphics.setColor(1, 1, 1, i == current and 1 or 0.4)
    love.graphics.print(i % 10 .. " " .. name, lefts[i], 11)
  end
  love.graphics.setColor(1, 1, 1, 0.5)
  love.graphics.print(scene().help, 20, 613)
  love.graphics.setColor(1, 1, 1)
  love.graphics.print(figures, 20, 589)
end
