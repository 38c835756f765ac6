-- Assertions that are cheap enough for loops of a million, and print doubles in full.
local check = {}

check.unpack = table.unpack or unpack

-- How many cases a property gets: few by default, all under `make test FULL=1`, and a tenth of all
-- under FULL=0.1.
function check.cases(quick, full)
  return math.max(quick, math.floor(full * (tonumber(os.getenv("FULL") or "") or 0)))
end

-- Seeds from 1, as many as check.cases gives, and the hard ones that follow.
function check.seeds(quick, full, ...)
  local seeds = { ... }
  for seed = 1, check.cases(quick, full) do
    seeds[#seeds + 1] = seed
  end
  return ipairs(seeds)
end

function check.show(value)
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for i, part in ipairs(value) do
    parts[i] = check.show(part)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

function check.that(condition, claim, ...)
  if not condition then error(claim .. " fails for " .. check.show({ ... }), 2) end
end

-- Compares lists; numbers may differ by the tolerance.
function check.near(expected, actual, tolerance)
  local same = #expected == #actual
  for i, value in ipairs(expected) do
    local numbers = type(value) == "number" and type(actual[i]) == "number"
    same = same
      and (value == actual[i] or numbers and math.abs(value - actual[i]) <= (tolerance or 1e-12))
  end
  if not same then
    error("expected " .. check.show(expected) .. ", got " .. check.show(actual), 2)
  end
end

function check.raises(text, action, ...)
  local succeeded, message = pcall(action, ...)
  if succeeded or not tostring(message):find(text, 1, true) then
    error(
      ("expected an error with %q, got %s"):format(text, succeeded and "none" or tostring(message)),
      2
    )
  end
end

-- Compiled traces count as garbage too, so the action has several rounds to become warm.
function check.noGarbage(action)
  if jit then jit.flush() end
  local least = math.huge
  collectgarbage("stop")
  for _ = 1, 20 do
    local before = collectgarbage("count")
    for _ = 1, 200 do
      action()
    end
    least = math.min(least, math.abs(collectgarbage("count") - before))
  end
  collectgarbage("restart")
  if least > 0 then error(least .. " KB of garbage", 2) end
end

-- Fails each allocation of the action in turn, calling `afterFailure` each time, until it succeeds.
function check.survivesNoMemory(action, afterFailure)
  local meter = require "meter"
  -- Neither LuaJIT's compiler nor the code that it has made survives a failed allocation.
  local compiling = jit and jit.status()
  if compiling then
    jit.off()
    jit.flush()
  end
  for allowed = 0, math.huge do
    local message = meter.call(action, allowed)
    if not message then
      if compiling then jit.on() end
      return allowed
    end
    check.that(message:find("not enough memory"), "a memory error", message)
    if afterFailure then afterFailure() end
  end
end

function check.lengthOf(path)
  local length = 0
  for i = 3, #path, 2 do
    length = length + math.sqrt((path[i] - path[i - 2]) ^ 2 + (path[i + 1] - path[i - 1]) ^ 2)
  end
  return length
end

return check
