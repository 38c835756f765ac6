-- Runs the Lua examples of each page in order, in one scope. A `--> text` comment gives what the
-- `print` on its line must write.
local function examplesOf(path)
  local file = assert(io.open(path))
  local text = file:read("*a")
  file:close()
  local blocks = {}
  for block in text:gmatch("```lua\n(.-)```") do
    blocks[#blocks + 1] = block
  end
  return table.concat(blocks)
end

local function printed(...)
  local words = {}
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    words[i] = type(value) == "number" and ("%.6g"):format(value) or tostring(value)
  end
  return table.concat(words, " ")
end

describe("the examples in", function()
  for path in io.popen("ls README.md docs/*.md"):lines() do
    local code = examplesOf(path)
    -- The tutorial needs LÖVE, so it has a spec of its own.
    if code ~= "" and path ~= "docs/tutorial.md" then
      it(path .. " print what they say", function()
        local expected, actual = {}, {}
        for text in code:gmatch("%-%-> ([^\n]*)") do
          expected[#expected + 1] = text
        end
        local chunk = assert((loadstring or load)("local print = ... " .. code, "@" .. path))
        chunk(function(...) actual[#actual + 1] = printed(...) end)
        assert.same(expected, actual)
      end)
    end
  end
end)

it("the two worlds of examples/rollback.lua agree", function()
  local line
  local file = assert(io.open("examples/rollback.lua"))
  local chunk = assert((loadstring or load)("local print = ... " .. file:read("*a")))
  file:close()
  chunk(function(text) line = text end)
  assert.matches(": (%x+) and %1$", line)
end)
