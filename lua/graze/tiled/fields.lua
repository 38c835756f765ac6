-- Reads the fields of a Lua or JSON export, and names any that is malformed.
local fields = {}

---@param value any
---@param least number
---@param most number
---@return number?
local function within(value, least, most)
  local number = tonumber(value)
  return number and number >= least and number <= most and number or nil
end

---Some JSON decoders give every number as a float.
---@param number number?
---@return integer?
local function whole(number) return number and number % 1 == 0 and math.floor(number) or nil end

---@param value any
---@return table[]?
local function list(value)
  if type(value) ~= "table" or value[1] == nil and next(value) then return nil end
  for i = 1, #value do
    if type(value[i]) ~= "table" then return nil end
  end
  return value
end

---What each kind is called, and a function that gives a value of it, or nothing.
---@type table<string, {[1]: string, [2]: fun(value: any): any}>
local KINDS = {
  number = { "a finite number", function(value) return within(value, -1e300, 1e300) end },
  size = { "a positive number", function(value) return within(value, 1e-300, 1e300) end },
  integer = { "a 32-bit integer", function(value) return whole(within(value, -2 ^ 31, 2 ^ 32)) end },
  count = { "a count", function(value) return whole(within(value, 0, 2 ^ 31)) end },
  string = { "a string", function(value) return type(value) == "string" and value end },
  table = { "a table", function(value) return type(value) == "table" and value end },
  list = { "a list of tables", list },
}

---Each JSON decoder has a null of its own: nil, a userdata, a function or an empty table.
---@param value any
---@return boolean
function fields.has(value)
  local kind = type(value)
  if kind == "table" then return next(value) ~= nil end
  return value == true or kind == "number" or kind == "string"
end

---@param value any
---@return string
function fields.show(value)
  if type(value) == "string" then return ("'%s'"):format(value:sub(1, 80)) end
  if type(value) == "number" then return ("%.14g"):format(value) end
  return (value == nil or type(value) == "boolean") and tostring(value) or "a " .. type(value)
end

---@param what string
---@param expected string
---@param value any
function fields.refuse(what, expected, value)
  error(("%s must be %s, not %s"):format(what, expected, fields.show(value)), 0)
end

---@param whose string the start of an error, such as "the map's"
---@param source table
---@param name string
---@param kind string|string[] one of KINDS, or the words that it may be
---@param default? any without one, the field is required
---@return any
function fields.read(whose, source, name, kind, default)
  local value = source[name]
  if default ~= nil and not fields.has(value) then return default end
  if type(kind) == "string" then
    return KINDS[kind][2](value) or fields.refuse(whose .. " " .. name, KINDS[kind][1], value)
  end
  for _, word in ipairs(kind) do
    if value == word then return word end
  end
  fields.refuse(whose .. " " .. name, "one of " .. table.concat(kind, ", "), value)
end

-- Deeper than any real map nests, so that a table which holds itself is an error.
fields.DEEPEST = 200

---A value as the Lua export has it. JSON wraps each element of a list with its type, within classes too.
---@param kind any
---@param value any
---@param depth integer
---@return any
local function unwrap(kind, value, depth)
  if type(value) == "number" then value = whole(within(value, -2 ^ 53, 2 ^ 53)) or value end
  if kind == "object" then return { id = value } end
  if type(value) ~= "table" then return value end
  if depth > fields.DEEPEST then error("its properties, or a tile's, hold themselves", 0) end
  local plain = {}
  for key, member in pairs(value) do
    local wrapped = type(key) == "number" and type(member) == "table" and member.type
    if wrapped then member = member.value end
    plain[key] = unwrap(wrapped, member, depth + 1)
  end
  return plain
end

---Properties by name, as the Lua export has them. JSON has had a list since Tiled 1.2.
---@param whose string
---@param source table
---@return table<string, any>
function fields.properties(whose, source)
  local properties = fields.read(whose, source, "properties", "table", {})
  if properties[1] == nil then return properties end
  local byName = {}
  for _, property in ipairs(fields.read(whose, source, "properties", "list")) do
    local name, value =
      fields.read(whose .. " property's", property, "name", "string"), property.value
    if
      fields.has(value)
      or value == false
      or property.type == "class"
      or property.type == "list"
    then
      byName[name] = unwrap(property.type, value, 0)
    end
  end
  return byName
end

return fields
