local ROUNDS = 9

local host = love and (jit and "LÖVE" or "love.js") or jit and "LuaJIT" or _VERSION

-- Runs the contenders, each {name, function [, target]}, in turn, graze first, and prints the best
-- time of each for one of `units`. Given a `leeway`, their answers must agree to that fraction.
return function(title, units, leeway, ...)
  local contenders, best, answers, garbage = { ... }, {}, {}, math.huge
  for _ = 1, ROUNDS do
    for i, contender in ipairs(contenders) do
      collectgarbage()
      collectgarbage("stop")
      local kilobytes, start = collectgarbage("count"), os.clock()
      answers[i] = contender[2]()
      best[i] = math.min(best[i] or math.huge, (os.clock() - start) * 1e9 / units)
      if i == 1 then
        garbage = math.min(garbage, (collectgarbage("count") - kilobytes) * 1024 / units)
      end
      collectgarbage("restart")
    end
  end
  io.write(("%-44s graze %8.1f ns, %.0f B garbage"):format(title .. ", " .. host, best[1], garbage))
  for i = 2, #contenders do
    local name, target, ratio = contenders[i][1], contenders[i][3], best[i] / best[1]
    assert(
      not leeway or math.abs(answers[i] - answers[1]) <= leeway * answers[1],
      ("%s answers %s, graze %s"):format(name, answers[i], answers[1])
    )
    io.write((" | %s %.1f, %.3gx"):format(name, best[i], ratio))
    if target then
      io.write((" (%s %.3gx)"):format(ratio >= target and "meets" or "MISSES", target))
    end
  end
  print()
end
