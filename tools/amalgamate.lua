-- Joins C files into one, on standard output: lua amalgamate.lua FILE...
-- Headers come first, each once. A private name that an earlier file took gets a number.

-- These headers are compiled once for each instruction set, so each includer gets its own copy.
local TEMPLATES = { "/lanes%.h$", "/search_%a+%.h$" }

local headers, taken = {}, {}

---@param path string
---@param seen table<string, boolean> the templates that this file has already
---@return string text without the project's #include lines
local function expand(path, seen)
  local file = assert(io.open(path))
  local text = file:read("*a")
  file:close()
  return (
    text:gsub('#include "(.-)"\n', function(name)
      if name == "graze.h" then return "" end
      local header, steps = path:gsub("[^/]*$", "") .. name, 1
      while steps > 0 do
        header, steps = header:gsub("[%w_]+/%.%./", "")
      end
      if seen[header] or headers[header] then return "" end
      seen[header] = true
      for _, pattern in ipairs(TEMPLATES) do
        if header:find(pattern) then return expand(header, seen) end
      end
      headers[header] = true
      local body = expand(header, {})
      headers[#headers + 1] = ("// ==== %s\n%s\n"):format(header, body)
      return ""
    end)
  )
end

---@param text string
---@return string[] tokens which join up to the text
local function tokenize(text)
  local tokens, at = {}, 1
  while at <= #text do
    local token = text:match("^[%w_]+", at)
      or text:match("^%s+", at)
      or text:match("^//[^\n]*", at)
      or text:match("^#include[^\n]*", at)
      or text:match("^%->", at)
      or text:sub(at, at)
    if token == '"' or token == "'" then
      local last = at + 1
      while text:sub(last, last) ~= token do
        last = last + (text:sub(last, last) == "\\" and 2 or 1)
      end
      token = text:sub(at, last)
    end
    tokens[#tokens + 1], at = token, at + #token
  end
  return tokens
end

---Visits each identifier but the members of structs.
---@param tokens string[]
---@param visit fun(index: integer, isDeclared: boolean)
local function eachName(tokens, visit)
  local code, open = {}, {}
  for i, token in ipairs(tokens) do
    if not token:find("^%s") and not token:find("^//") then code[#code + 1] = i end
  end
  ---@param k integer
  ---@return string
  local function at(k) return tokens[code[k]] or "" end
  for k, i in ipairs(code) do
    local token, before = tokens[i], at(k - 1)
    if token == "{" or token == "(" then
      local isTagged = token == "{" and at(k - 2) == "struct"
      open[#open + 1] = (isTagged or before == "union") and "struct" or before
    elseif token == "}" or token == ")" then
      open[#open] = nil
    elseif token:find("^[%a_]") and before ~= "." and before ~= "->" then
      local inside = open[#open]
      local isFirstOfMacro = #open == 1 and before == "(" and inside:find("^%u[%u_]+$")
      local isEnumerator = #open == 1 and inside == "enum" and before:find("^[{,]")
      local isAtTop = #open == 0 and at(k + 1):find("^[%[({=;,]") and not token:find("^[%u_]+$")
      local isDeclared = isFirstOfMacro or isEnumerator or isAtTop
      if inside ~= "struct" or token:find("^%u") then visit(i, isDeclared and true or false) end
    end
  end
end

---@param text string
---@return table<string, true> names those that it declares outside functions, but for macros
local function declaredIn(text)
  local tokens, names = tokenize((text:gsub("\\\n", ""):gsub("\n#[^\n]*", ""))), {}
  eachName(tokens, function(i, isDeclared)
    if isDeclared then names[tokens[i]] = true end
  end)
  return names
end

---@param name string
---@return boolean
local function isPrivate(name)
  if name:find("^[gG]zLanes") then return true end
  for _, prefix in ipairs({ "[gG][zZ]", "graze_", "[lL][uU][aA]", "_" }) do
    if name:find("^" .. prefix) then return false end
  end
  return not ({ struct = 1, union = 1, enum = 1, defined = 1, sizeof = 1, void = 1 })[name]
end

---@param path string
---@return string
local function unit(path)
  -- A plain call's Lua name must survive a change of its C name.
  local text = expand(path, {}):gsub("\nGZ_PLAIN%((%w+),", '\nGZ_PLAIN_AS(%1, "%1",')
  local tokens, names = tokenize(text), {}
  for name in pairs(declaredIn(text)) do
    if isPrivate(name) then
      taken[name] = (taken[name] or 0) + 1
      names[name] = taken[name] > 1 and name .. "_" .. taken[name] or name
    end
  end
  eachName(tokens, function(i) tokens[i] = names[tokens[i]] or tokens[i] end)
  for macro in text:gmatch("\n#define ([%w_]+)") do
    tokens[#tokens + 1] = "#undef " .. macro .. "\n"
  end
  return ("// ==== %s\n%s\n"):format(path, table.concat(tokens))
end

local units = {}
for i, path in ipairs(arg) do
  units[i] = unit(path)
end

-- Every file now sees every header, and no compiler warns of a macro that hides an earlier name.
local joined = table.concat(headers)
local declared = declaredIn(joined)
for macro in joined:gmatch("\n#define ([%w_]+)") do
  assert(not declared[macro], macro .. " is a macro in one header and is declared in another")
end
io.write('#include "graze.h"\n\n', joined, table.concat(units))
