-- Dijkstra on a square lattice, with steps in 80 directions. The cost of a step is exact, as each
-- cell has one cost. It shares no code with graze.
local REACH = 5

local function gcd(a, b) return b == 0 and a or gcd(b, a % b) end

-- The cells that a step crosses, as offsets, each with the length inside it. A step along a line of
-- the lattice has two cells, and takes the cheaper.
local function newStep(dx, dy, stride)
  local step = { to = dx + dy * stride, alongLine = dx * dy == 0 }
  if step.alongLine then
    local cell = math.min(dx, 0) + math.min(dy, 0) * stride
    step[1], step[2] = cell, cell - (dx == 0 and 1 or stride)
    return step
  end
  local pieces = math.abs(dx * dy)
  for i = 0.5, pieces do
    local cell = math.floor(dx * i / pieces) + math.floor(dy * i / pieces) * stride
    if step[#step - 1] ~= cell then
      step[#step + 1], step[#step + 2] = cell, 0
    end
    step[#step] = step[#step] + math.sqrt(dx * dx + dy * dy) / pieces
  end
  return step
end

local function push(heap, keys, node, key)
  local at = #heap + 1
  while at > 1 and key < keys[math.floor(at / 2)] do
    local parent = math.floor(at / 2)
    heap[at], keys[at], at = heap[parent], keys[parent], parent
  end
  heap[at], keys[at] = node, key
end

local function pop(heap, keys)
  local node, key, count, at = heap[1], keys[1], #heap, 1
  while 2 * at < count do
    local child = 2 * at + (keys[2 * at + 1] < keys[2 * at] and 1 or 0)
    if keys[count] <= keys[child] then break end
    heap[at], keys[at], at = heap[child], keys[child], child
  end
  heap[at], keys[at] = heap[count], keys[count]
  heap[count] = nil
  return node, key
end

-- Boxes are {x, y, width, height, cost}, on multiples of the pitch, and an obstacle costs math.huge.
-- Gives a function from a goal to a function from a point to its cost, all on the lattice.
return function(side, pitch, boxes)
  local cells = math.floor(side / pitch)
  local stride, costs, steps = cells + 2 * REACH + 2, {}, {}
  local function nodeAt(x, y)
    return math.floor(x / pitch) + REACH + 2 + (math.floor(y / pitch) + REACH + 1) * stride
  end
  local function paint(x, y, width, height, change)
    for row = y, math.min(y + height, side) - pitch, pitch do
      for cell = nodeAt(x, row), nodeAt(math.min(x + width, side), row) - 1 do
        costs[cell] = change(costs[cell])
      end
    end
  end
  for cell = 1, stride * stride do
    costs[cell] = math.huge
  end
  paint(0, 0, side, side, function() return 0 end)
  for _, box in ipairs(boxes) do
    paint(box[1], box[2], box[3], box[4], function(cost) return math.max(cost, box[5]) end)
  end
  paint(0, 0, side, side, function(cost) return cost > 0 and cost or 1 end)
  for dx = -REACH, REACH do
    for dy = -REACH, REACH do
      if gcd(math.abs(dx), math.abs(dy)) == 1 then steps[#steps + 1] = newStep(dx, dy, stride) end
    end
  end

  -- Two obstacles that share only a corner are not passed between.
  local function isPinched(node)
    local a, b, c, d = costs[node], costs[node - 1], costs[node - stride - 1], costs[node - stride]
    return math.min(a, c) == math.huge or math.min(b, d) == math.huge
  end

  return function(goalX, goalY)
    local least, heap, keys = {}, { nodeAt(goalX, goalY) }, { 0 }
    for node = 1, #costs do
      least[node] = node == heap[1] and 0 or math.huge
    end
    while heap[1] do
      local node, distance = pop(heap, keys)
      for s = 1, distance == least[node] and not isPinched(node) and #steps or 0 do
        local step, cost = steps[s], 0
        if step.alongLine then cost = math.min(costs[node + step[1]], costs[node + step[2]]) end
        for i = 1, step.alongLine and 0 or #step, 2 do
          cost = cost + costs[node + step[i]] * step[i + 1]
        end
        if distance + cost < least[node + step.to] then
          least[node + step.to] = distance + cost
          push(heap, keys, node + step.to, distance + cost)
        end
      end
    end
    return function(x, y) return least[nodeAt(x, y)] * pitch end
  end
end
