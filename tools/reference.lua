-- Writes docs/reference from the LuaLS annotations, so that the editor and the manual have the same words.
-- It fails if anything public lacks its sentence.
local PAGES = {
  { "segments", "Segments, rays and lines", "definitions/straight" },
  { "shapes", "Shapes", "definitions/shapes" },
  { "world", "The world", "definitions/world" },
  { "queries", "Queries", "definitions/queries" },
  { "moving", "Moving", "definitions/moving" },
  { "character", "Characters", "definitions/character" },
  { "bodies", "Bodies", "definitions/bodies" },
  { "paths", "Paths", "definitions/paths" },
  { "polygon", "Polygons", "definitions/polygon" },
  { "saving", "Snapshots and saves", "definitions/saving" },
  { "tiled", "graze.tiled", "tiled" },
  { "debugdraw", "graze.debugdraw", "debugdraw" },
  { "bump", "graze.bump", "bump" },
}
local PRIVATE = { ["graze.tiled.Job"] = true, ["graze.bump.Trip"] = true }

-- A type ends at the first space that is outside all brackets.
local function splitType(text)
  local function blank(part) return ("_"):rep(#part) end
  local length = #text:gsub("%b()", blank):gsub("%b{}", blank):gsub("%b<>", blank):match("^%S+")
  return text:sub(1, length), text:sub(length + 2)
end

-- Reads one run of `---` lines.
local function parse(comment)
  local entry, words = { param = {}, ["return"] = {}, field = {}, values = {} }, {}
  local function takeWords()
    local text = table.concat(words, " ")
    words = {}
    return text
  end
  for line in comment:gmatch("%-%-%-([^\n]*)") do
    local tag, rest = line:match("^@(%a+) ?(.*)")
    local value, meaning = line:match('^| (%b"") # (.*)')
    if tag == "class" or tag == "alias" then
      entry.name, entry.type = rest:match("^([%w.]+):? ?(.*)")
      entry.text, entry.isAlias = takeWords(), tag == "alias"
    elseif tag == "return" then
      local type, named = splitType(rest)
      local name, text = named:match("^(%S*) ?(.*)")
      table.insert(entry[tag], { name = name, type = type, text = text })
    elseif tag == "param" or tag == "field" then
      local name, typed = rest:match("^(%S+) (.*)")
      local type, text = splitType(typed)
      text = tag == "field" and takeWords() .. text or text
      if name ~= "self" and name ~= "package" then
        table.insert(entry[tag], { name = name, type = type, text = text })
      end
    elseif value then
      table.insert(entry.values, { name = value, text = meaning })
    elseif line:find("^|") then
      entry.type = entry.type .. line
    elseif not tag then
      words[#words + 1] = line
    end
  end
  entry.text = entry.text or takeWords()
  return entry
end

local function namesOf(rows, optional)
  local names = {}
  for i, row in ipairs(rows) do
    names[i] = row.name:gsub("(.*)%?", optional or "%1")
  end
  return table.concat(names, ", ")
end

-- The public types and functions of a file, in order. A class that is only reopened has no words.
local function read(path)
  local file, entries, comment = assert(io.open(path)), {}, ""
  for line in (file:read("*a") .. "\n"):gmatch("(.-)\n") do
    if line:find("^%-%-%-") then
      comment = comment .. line .. "\n"
    else
      local entry, owner, name, arguments =
        parse(comment), line:match("^function (%a+)(%p%w+)%((.-)%)")
      if owner then
        local isMethod = owner:find("^%u")
        arguments = arguments:gsub("^self$", ""):gsub("^_$", "")
        entry.name = owner:lower() .. (isMethod and ":" .. name:sub(2) or name)
        entry.isFunction = true
        assert(namesOf(entry.param) == arguments, entry.name .. " needs a @param for each argument")
      end
      if
        owner or entry.name and not PRIVATE[entry.name] and (entry.text ~= "" or entry.field[1])
      then
        entries[#entries + 1] = entry
      end
      comment = ""
    end
  end
  file:close()
  return entries
end

local pageOf = {}
for _, page in ipairs(PAGES) do
  page.entries = read("lua/graze/" .. page[3] .. ".lua")
  for _, entry in ipairs(page.entries) do
    pageOf[entry.name] = page[1]
  end
end

-- A type in plain words, with links: `graze.Shape[]?` is a list of graze.Shape, or nil.
local function describe(type)
  type = type:gsub(
    "fun(%b())[^)]*",
    function(arguments) return "function" .. arguments:gsub(": [^,)]*", "") end
  )
  type = type:gsub("%b{}", "table"):gsub("%b<>", ""):gsub("%((function%b())%)", "%1")
  type = type:gsub("^T$", "any"):gsub("%[%]%[%]", " lists[]"):gsub("([^|]+)%[%]", "list of %1")
  type = type:gsub("%?", "|nil"):gsub("| ?", " or ")
  return (
    type:gsub("graze%.[%w.]+", function(name)
      local page = assert(pageOf[name], name .. " is not described")
      return ("[%s](%s.md#%s)"):format(name, page, (name:lower():gsub("%.", "")))
    end)
  )
end

local function sentence(entry, row)
  return row.text:find("[.)]$") and row.text
    or error(("%s needs a sentence for %s"):format(entry.name, row.name))
end

-- Neighbours with the same sentence, such as x and y, share a line.
local function list(entry, heading, rows)
  local lines, shared = { heading }, {}
  for i, row in ipairs(rows) do
    shared[#shared + 1] = row
    if not rows[i + 1] or rows[i + 1].text ~= row.text then
      local type = row.type and (" (%s)"):format(describe(shared[1].type)) or ""
      lines[#lines + 1] = ("- `%s`%s: %s\n"):format(namesOf(shared), type, sentence(entry, row))
      shared = {}
    end
  end
  return rows[1] and table.concat(lines) or ""
end

local function write(file, entry)
  file:write("\n## ", entry.name, "\n\n")
  if entry.isFunction then
    local results, arguments = namesOf(entry["return"]), namesOf(entry.param, "[%1]")
    file:write("```lua\n", results, results ~= "" and " = " or "", entry.name)
    file:write("(", arguments:gsub("%], %[", ", "), ")\n```\n\n")
  end
  file:write(sentence(entry, entry), "\n")
  if entry.isAlias and entry.type ~= "" then
    file:write("\nIts type is ", describe(entry.type), ".\n")
  end
  file:write(
    list(entry, "\nIt takes:\n\n", entry.param),
    list(entry, "\nIt gives:\n\n", entry["return"])
  )
  file:write(list(entry, "\n", entry.field), list(entry, "\n", entry.values))
end

for _, page in ipairs(PAGES) do
  local file = assert(io.open("docs/reference/" .. page[1] .. ".md", "w"))
  file:write("# ", page[2], "\n\n")
  file:write(
    ("<!-- Written by `make generate` from lua/graze/%s.lua. Do not edit. -->\n"):format(page[3])
  )
  for _, entry in ipairs(page.entries) do
    write(file, entry)
  end
  file:close()
end
