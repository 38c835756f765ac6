-- How much longer each call takes on ten times as much of its worst input. Those marked true have
-- their cost stated in docs/performance.md, or an output that grows as fast.
local graze = require "graze"
local polygon = graze.polygon

local function points(count, place)
  local list = {}
  for i = 1, count do
    list[2 * i - 1], list[2 * i] = place(i)
  end
  return list
end

-- Long diagonals: a spiral, and a comb whose teeth fit between those of another.
local function spiral(count, offset)
  return graze.newChain(points(count, function(i)
    local radius = 1000 + i + offset
    return ({ 1, 0, -1, 0 })[i % 4 + 1] * radius, ({ 0, 1, 0, -1 })[i % 4 + 1] * radius
  end))
end

local function teeth(count)
  local list = points(count + 1, function(i) return i + i % 2 * count, i % 2 * count end)
  list[#list + 1], list[#list + 2], list[#list + 3], list[#list + 4] = count + 2, -0.5, 0, -0.5
  return list
end

local function comb(count) return graze.newPolygon(teeth(count)) end

local function disc(count, x, y)
  return graze.newPolygon(
    points(
      count,
      function(i)
        return x + 100 * math.cos(2 * math.pi * i / count),
          y + 100 * math.sin(2 * math.pi * i / count)
      end
    )
  )
end

local function slivers(count)
  local list = {}
  for i = 1, count do
    list[i] = graze.newSegment(i, 0, i + count, count)
  end
  return list
end

local function heap(count)
  local list = {}
  for i = 1, count do
    list[i] = graze.newRectangle(i / count, i % 7 / 7, 9, 9)
  end
  return list
end

local function worldOf(shapes, body)
  local world = graze.newWorld()
  for i, shape in ipairs(shapes) do
    world:add(i, shape)
  end
  if body then world:add("body", body) end
  world:queryPoint(0, 0)
  return world
end

local box = graze.newRectangle
local function spirals(n) return spiral(n, 0), spiral(n, 2) end
local function discs(n) return disc(n, 0, 0), disc(n, 30, 150) end
local function group(n) return graze.newGroup(heap(n / 40)) end
local function amongSlivers(n) return worldOf(slivers(n), box(n, n / 2, 0.1, 0.1)) end
local function fewSlivers(n) return amongSlivers(n / 10) end
local function inRow(n)
  local posts = {}
  for i = 1, n do
    posts[i] = box(2 * i, 0, 1, 20)
  end
  return worldOf(posts, box(-9, 9, 1, 1))
end
local function cast(w)
  return w:rayCastAll(0, 9, 1e6, 9), w:sweep(box(0, 9, 1, 1), 1e6, 0), w:cast("body", 1e6, 0, 0)
end
local function inHeap(n) return worldOf(heap(n / 10), box(3, 3, 1, 1)) end
local function navigator(n)
  return worldOf(slivers(n / 4)):newNavigator({ bounds = { 0, -9, n, n } })
end

local CASES = {
  { "newPolygon", teeth, graze.newPolygon },
  { "newGroup", function(n) return heap(n / 10) end, graze.newGroup, true },
  { "intersectAll", slivers, graze.intersectAll },
  { "setAngle, scaled", comb, function(a) return a:setAngle(1), a:scaled(2) end },
  { "getArea of a group", group, function(a) return a:getArea() end, true },
  { "selfIntersections", spirals, function(a) return a:selfIntersections() end },
  { "intersects", spirals, function(a, b) return a:intersects(b) end },
  { "intersections", spirals, function(a, b) return a:intersections(b) end },
  {
    "penetration, contacts, apart",
    spirals,
    function(a, b) return a:penetration(b), a:contacts(b) end,
  },
  {
    "distance",
    function(n) return spirals(n / 20) end,
    function(a, b) return a:distance(b) end,
    true,
  },
  {
    "sweep",
    function(n) return spirals(n / 20) end,
    function(a, b) return a:sweep(b, 0.1, 0) end,
    true,
  },
  {
    "convex pairs",
    discs,
    function(a, b) return a:penetration(b), a:contacts(b), a:distance(b), a:sweep(b, 9, 9) end,
  },
  { "penetration of a comb", comb, function(a) return box(900, 500, 99, 99):penetration(a) end },
  {
    "rayCast, clip, containsPoint",
    comb,
    function(a)
      return a:rayCast(0, 9, 1e9, 9),
        graze.newSegment(0, 9, 1e9, 9):clip(a),
        a:containsPoint(999, 99)
    end,
  },
  { "serialize, deserialize", comb, function(a) return graze.deserialize(a:serialize()) end },
  { "add, then a query", slivers, worldOf },
  { "casts along a row", inRow, cast },
  { "casts among long diagonals", fewSlivers, cast, true },
  {
    "queries, nearest",
    amongSlivers,
    function(w) return w:queryRect(0, 0, 1e9, 9), w:nearest(999, 99) end,
  },
  { "visibility", amongSlivers, function(w) return w:visibility(0, 99, 1e9) end },
  { "queryPairs", fewSlivers, function(w) return w:queryPairs() end, true },
  { "contacts in a heap", inHeap, function(w) return w:contacts("body") end, true },
  { "a move among slivers", amongSlivers, function(w) return w:check("body", 1e9, 0) end },
  { "a move out of a heap", inHeap, function(w) return w:check("body", 5, 5) end, true },
  {
    "a convex move",
    function(n) return worldOf({ disc(n, 30, 230) }, disc(n, 0, 0)) end,
    function(w) return w:check("body", 200, 60) end,
  },
  {
    "save, restore, checksum",
    amongSlivers,
    function(w) return w:restore(w:save()), w:checksum() end,
  },
  { "difference", comb, function(a) return polygon.difference(a, box(0, 9, 1e9, 9)) end },
  { "offset", comb, function(a) return polygon.offset(a, 0.1, 0.05) end },
  { "simplify", comb, function(a) return polygon.simplify(a, 9) end, true },
  {
    "triangulate, decompose",
    comb,
    function(a) return polygon.triangulate(a), polygon.decompose(a) end,
  },
  {
    "triangulate, of smooth hills",
    function(n)
      return graze.newPolygon(points(n + 2, function(i)
        if i > n then return i == n + 1 and n or 0, 500 end
        return i, 100 * math.sin(9 * i / n)
      end))
    end,
    function(a) return polygon.triangulate(a) end,
  },
  { "hull", teeth, polygon.hull },
  {
    "a navigator's mesh",
    function(n) return n end,
    function(n) return navigator(n):nearest(0, 0) end,
  },
  { "findPath", navigator, function(nav) return nav:findPath(0, 99, 1e9, 99) end, true },
}

local function time(case, size)
  local a, b = case[2](size)
  local best, spent = math.huge, 0
  for _ = 1, 20 do
    local start = os.clock()
    if b then
      case[3](a, b)
    else
      case[3](a)
    end
    best, spent = math.min(best, os.clock() - start), spent + os.clock() - start
    if spent > 0.5 then break end
  end
  return best
end

io.stdout:setvbuf("line")
for _, case in ipairs(CASES) do
  local small, large = time(case, 2000), time(case, 20000)
  local verdict = large <= 20 * small and "" or case[4] and " (as stated)" or " (MISSES 20x)"
  print(("%-32s %9.2f ms, %5.1fx%s"):format(case[1], 1e3 * large, large / small, verdict))
end
