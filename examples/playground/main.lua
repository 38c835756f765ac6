-- Each scene is one short file. The number keys choose among them.

---@class Scene
---@field help string
---@field update fun(dt: number)
---@field draw fun(): string it gives the line of figures to show
---@field keypressed? fun(key: string)

local NAMES =
  { "segments", "shapes", "light", "platformer", "bullets", "sword", "craters", "guards" }
local current = 7

---@return Scene
local function scene() return require("scenes." .. NAMES[current]) end

function love.load()
  love.graphics.setBackgroundColor(0.07, 0.08, 0.12)
  love.graphics.setFont(love.graphics.newFont(15))
  love.graphics.setLineWidth(2)
  love.graphics.setLineJoin("bevel")
end

---@param key string
function love.keypressed(key)
  if key == "escape" then love.event.quit() end
  if NAMES[tonumber(key)] then current = tonumber(key) end
  if scene().keypressed then scene().keypressed(key) end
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
    love.graphics.print(i .. "  " .. name, 116 * i - 100, 11)
  end
  love.graphics.setColor(1, 1, 1, 0.5)
  love.graphics.print(scene().help, 20, 613)
  love.graphics.setColor(1, 1, 1)
  love.graphics.print(figures, 20, 589)
end
