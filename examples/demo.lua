-- lua demo.lua SEGMENTS PICTURE: shows the four cases, then finds every intersection in a file of
-- four numbers a segment and draws them to an SVG file.
local graze = require "graze"

local a = graze.newSegment(0, 0, 4, 4)
print("Against the segment (0, 0)-(4, 4):")
for _, ends in ipairs({ { 0, 4, 4, 0 }, { 5, 0, 5, 9 }, { 1, 0, 5, 4 }, { 2, 2, 6, 6 } }) do
  local b = graze.newSegment(ends[1], ends[2], ends[3], ends[4])
  local x, y, t, s = a:intersect(b)
  local place = x and ("at %g, %g (t = %g, s = %g)"):format(x, y, t, s) or "no shared point"
  print(("  (%g, %g)-(%g, %g)"):format(b:unpack()), ("%-13s %s"):format(a:classify(b), place))
end

---@type number[]
local numbers = {}
for line in io.lines(arg[1]) do
  for word in line:gsub("^\239\187\191", ""):gsub("#.*", ""):gmatch("[^%s,]+") do
    numbers[#numbers + 1] = tonumber(word)
      or error(("%s: %q is not a number"):format(arg[1], word), 0)
  end
end
local found, count = graze.intersectAll(numbers)

local low, high = numbers[1] or 0, numbers[1] or 0
for _, number in ipairs(numbers) do
  low, high = math.min(low, number), math.max(high, number)
end
---@param value number
---@return number
local function scaled(value) return 20 + 760 * (value - low) / (high > low and high - low or 1) end

local svg = assert(io.open(arg[2], "w"))
svg:write('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 800">\n')
svg:write('<rect width="800" height="800" fill="white"/>\n<path stroke="#345" stroke-width="2" d="')
for i = 1, #numbers, 2 do
  svg:write(
    ("%s%g %g"):format(i % 4 == 1 and "M" or "L", scaled(numbers[i]), scaled(numbers[i + 1]))
  )
end
svg:write('"/>\n')
for i = 1, 4 * count, 4 do
  svg:write(
    ('<circle cx="%g" cy="%g" r="4" fill="#e43"/>\n'):format(
      scaled(found[i + 2]),
      scaled(found[i + 3])
    )
  )
end
svg:write("</svg>\n")
assert(svg:close())
print(("%d pairs meet among %d segments, drawn in %s"):format(count, #numbers / 4, arg[2]))
