// Within a quadrant a direction is (1 - u, u), and along it a wall is at 1 / (its nearness). The
// nearness is linear in u, so the horizon is the upper envelope of line segments, which halving and
// merging finds in n log n time. Walls that share an end share its u, so no light leaks there.
#include "horizon.h"
#include "../shape/ring.h"
#include "star.h"

enum { SECTORS = 1024 };

typedef struct GzEnvelopePiece {
  double first, last; // its range of u
  uint32_t wall;
} Piece;

typedef struct {
  GzAllocator *allocator;
  GzVec eye;
  const GzWall *walls;
  GzEnvelope *pieces; // a stack of envelopes
  uint32_t quadrant;
} Horizon;

// Quadrant 0 starts at the angle -pi.
static GzVec intoQuadrant(GzVec v, uint32_t quadrant) {
  if (quadrant & 1) v = gzPerp(v);
  return quadrant == 0 || quadrant == 3 ? gzNegate(v) : v;
}

static GzBearing bearingOf(const Horizon *horizon, const GzWall *wall, GzVec end) {
  GzVec v = wall->area == 0 ? end : gzSub(end, horizon->eye);
  uint32_t quadrant = v.x < 0 && v.y <= 0 ? 0 : v.y < 0 ? 1 : v.x > 0 ? 2 : 3;
  v = intoQuadrant(v, quadrant);
  return (GzBearing){quadrant, v.y / (v.x + v.y)};
}

static double nearness(const Horizon *horizon, uint32_t index, double u) {
  const GzWall *wall = &horizon->walls[index];
  // A wedge is nearer than any wall, and the cone's own is nearest.
  if (wall->area == 0) return DBL_MAX / (index == 0 ? 4 : 8);
  return gzFloatCross(gzVec(1 - u, u),
                      intoQuadrant(gzSub(wall->to, wall->from), horizon->quadrant)) /
         wall->area;
}

static Piece *pieceAt(const Horizon *horizon, size_t index) {
  return horizon->pieces->data + index;
}

// Adds to the envelope that starts at `base`. There is room.
static void extend(const Horizon *horizon, size_t base, Piece piece) {
  if (piece.last <= piece.first) return;
  Piece *slot = pieceAt(horizon, horizon->pieces->count);
  if (horizon->pieces->count > base && slot[-1].wall == piece.wall &&
      slot[-1].last == piece.first) {
    slot[-1].last = piece.last;
  } else {
    *slot = piece;
    horizon->pieces->count++;
  }
}

static void pushWall(const Horizon *horizon, uint32_t index) {
  const GzWall *wall = &horizon->walls[index];
  GzBearing from = wall->bearings[0], to = wall->bearings[1];
  uint32_t span = (to.quadrant - from.quadrant) & 3, step = (horizon->quadrant - from.quadrant) & 3;
  if (span == 0 && wall->wide && to.u <= from.u) span = 4;
  size_t base = horizon->pieces->count;
  if (step == 0 && span == 4) extend(horizon, base, (Piece){0, to.u, index});
  if (step <= span)
    extend(horizon, base, (Piece){step == 0 ? from.u : 0, step == span ? to.u : 1, index});
}

static void extendByNearer(const Horizon *horizon, size_t base, uint32_t a, uint32_t b,
                           double first, double last) {
  double before = nearness(horizon, a, first) - nearness(horizon, b, first),
         after = nearness(horizon, a, last) - nearness(horizon, b, last);
  bool crossing = (before < 0 && after > 0) || (before > 0 && after < 0);
  double middle =
      crossing ? gzMin(first + (last - first) * (before / (before - after)), last) : last;
  bool startsWithA = crossing ? before > 0 : before + after >= 0;
  extend(horizon, base, (Piece){first, middle, startsWithA ? a : b});
  extend(horizon, base, (Piece){middle, last, startsWithA ? b : a});
}

// Pushes the envelope of a range of walls.
static bool pushEnvelope(const Horizon *horizon, uint32_t first, uint32_t count) {
  GzEnvelope *pieces = horizon->pieces;
  size_t start = pieces->count;
  if (count == 1) {
    if (!GZ_RESERVE(horizon->allocator, pieces, start + 2)) return false;
    pushWall(horizon, first);
    return true;
  }
  if (!pushEnvelope(horizon, first, count / 2)) return false;
  size_t middle = pieces->count;
  if (!pushEnvelope(horizon, first + count / 2, count - count / 2)) return false;
  size_t end = pieces->count;
  if (start == middle || middle == end) return true;
  if (!GZ_RESERVE(horizon->allocator, pieces, end + 4 * (end - start))) return false;

  Piece *a = pieceAt(horizon, start), *b = pieceAt(horizon, middle), *endA = b,
        *endB = pieceAt(horizon, end);
  while (a < endA || b < endB) {
    double firstA = a < endA ? a->first : 2, firstB = b < endB ? b->first : 2, reached;
    if (firstA == firstB) {
      reached = gzMin(a->last, b->last);
      extendByNearer(horizon, end, a->wall, b->wall, firstA, reached);
    } else {
      const Piece *alone = firstA < firstB ? a : b;
      reached = gzMin(alone->last, gzMax(firstA, firstB));
      extend(horizon, end, (Piece){alone->first, reached, alone->wall});
    }
    if (firstA <= firstB && (a->first = reached) == a->last) a++;
    if (firstB <= firstA && (b->first = reached) == b->last) b++;
  }
  memmove(pieceAt(horizon, start), pieceAt(horizon, end), (pieces->count - end) * sizeof(Piece));
  pieces->count -= end - start;
  return true;
}

static uint32_t sectorOf(GzBearing bearing) {
  return (bearing.quadrant * (SECTORS / 4) + (uint32_t)(bearing.u * (SECTORS / 4.0))) % SECTORS;
}

// Most walls are wholly behind others. A coarse pass notes how far sight can reach in each sector,
// and drops the walls beyond that. Gives how many are left.
static uint32_t dropHidden(GzVec eye, GzWall *walls, uint32_t count) {
  double reach[SECTORS];
  for (int i = 0; i < SECTORS; i++) reach[i] = INFINITY;
  for (const GzWall *wall = walls; wall < walls + count; wall++) {
    uint32_t first = sectorOf(wall->bearings[0]),
             span = (sectorOf(wall->bearings[1]) - first) % SECTORS;
    if (span > SECTORS / 2 && !wall->wide) continue;
    GzVec from = gzSub(wall->from, eye), to = gzSub(wall->to, eye);
    double farthest = wall->area > 0 ? gzMax(gzDot(from, from), gzDot(to, to)) : 0;
    for (uint32_t i = first + 1; i < first + span; i++)
      reach[i % SECTORS] = gzMin(reach[i % SECTORS], farthest);
  }
  uint32_t kept = 0;
  for (const GzWall *wall = walls; wall < walls + count; wall++) {
    uint32_t first = sectorOf(wall->bearings[0]),
             span = (sectorOf(wall->bearings[1]) - first) % SECTORS;
    GzVec nearest = gzSub(gzBoxClamp(gzBoxAround(wall->from, wall->to), eye), eye);
    double most = 0;
    for (uint32_t i = first; i <= first + span; i++) most = gzMax(most, reach[i % SECTORS]);
    if (wall->area == 0 || gzDot(nearest, nearest) <= most) walls[kept++] = *wall;
  }
  return kept;
}

static GzVec pointOn(const Horizon *horizon, uint32_t index, double u) {
  const GzWall *wall = &horizon->walls[index];
  if (wall->area == 0) return horizon->eye;
  GzVec ends[] = {wall->from, wall->to};
  for (int i = 0; i < 2; i++) {
    GzBearing bearing = wall->bearings[i];
    if ((bearing.quadrant == horizon->quadrant && bearing.u == u) ||
        (bearing.quadrant == ((horizon->quadrant + 1) & 3) && bearing.u == 0 && u == 1))
      return ends[i];
  }
  GzVec direction = intoQuadrant(gzVec(1 - u, u), (4 - horizon->quadrant) & 3);
  return gzBoxClamp(
      gzBoxAround(wall->from, wall->to),
      gzAlong(horizon->eye, direction, 1 / gzMax(nearness(horizon, index, u), GZ_SMALLEST)));
}

static bool coincide(GzVec a, GzVec b) {
  return gzMaxAbs(gzSub(a, b)) <= GZ_SUPPORT_ERROR * gzMaxAbs(a);
}

GzStatus gzTraceHorizon(GzAllocator *allocator, GzVec eye, GzWall *walls, uint32_t count,
                        GzEnvelope *pieces, GzPoints *points) {
  Horizon horizon = {allocator, eye, walls, pieces, 0};
  for (GzWall *wall = walls; wall < walls + count; wall++) {
    wall->bearings[0] = bearingOf(&horizon, wall, wall->from);
    wall->bearings[1] = bearingOf(&horizon, wall, wall->to);
  }
  count = dropHidden(eye, walls, count);
  uint32_t firstWall = count, lastWall = count;
  size_t used = 0, apex = 0;
  for (; horizon.quadrant < 4; horizon.quadrant++) {
    pieces->count = 0;
    if (!pushEnvelope(&horizon, 0, count) ||
        !GZ_RESERVE(allocator, points, used + 2 * pieces->count + 1))
      return GZ_NO_MEMORY;
    GzVec *outline = points->data;
    for (const Piece *piece = pieces->data; piece < pieceAt(&horizon, pieces->count); piece++) {
      // Narrower pieces are rounding between walls that line up.
      if (piece->last - piece->first < GZ_LENGTH_ERROR) continue;
      GzVec start = pointOn(&horizon, piece->wall, piece->first);
      if (piece->wall == lastWall && walls[lastWall].area > 0)
        used--;
      else if (used == 0 || !coincide(outline[used - 1], start))
        outline[used++] = start;
      if (walls[piece->wall].area > 0)
        outline[used++] = pointOn(&horizon, piece->wall, piece->last);
      if (piece->wall == 0) apex = used - 1;
      if (firstWall == count) firstWall = piece->wall;
      lastWall = piece->wall;
    }
  }

  // The outline began and ended at the angle pi, where a wall may simply go on.
  GzVec *outline = points->data;
  if (used > 3 && firstWall == lastWall && walls[lastWall].area > 0) {
    memmove(outline, outline + 1, (used -= 2) * sizeof *outline);
    apex -= apex > 0;
  } else if (used > 1 && coincide(outline[0], outline[used - 1])) {
    used--;
  }
  size_t start = walls[0].area == 0 ? apex % used : outline[0].y >= eye.y && outline[0].x < eye.x;
  gzReverse(outline, start);
  gzReverse(outline + start, used - start);
  gzReverse(outline, used);
  bool narrow = false;
  for (const GzWall *wall = walls; wall < walls + count; wall++) narrow |= wall->wide;
  points->count = used;
  return gzMakeStarShaped(allocator, eye, narrow, points) ? GZ_OK : GZ_NO_MEMORY;
}
