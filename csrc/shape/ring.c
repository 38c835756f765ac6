// Simplifies and orients rings, on exact signs. The area is the shoelace formula, in expansions.
#include "ring.h"
#include "../exact/expansion.h"

// Products of inputs span 505 bits, a sum of millions 23 more, and terms do not overlap.
enum { AREA_TERMS = 540 };

static bool runsThrough(GzVec from, GzVec point, GzVec to) {
  return gzOrient(from, point, to) == 0 && gzBefore(from, point) == gzBefore(point, to);
}

uint32_t gzSimplifyPath(GzVec *points, uint32_t count) {
  uint32_t kept = 1;
  for (uint32_t i = 1; i < count; i++) {
    if (gzEqual(points[i], points[kept - 1])) continue;
    if (kept > 1 && runsThrough(points[kept - 2], points[kept - 1], points[i])) kept--;
    points[kept++] = points[i];
  }
  return kept;
}

uint32_t gzSimplifyRing(GzVec *points, uint32_t count) {
  points[count] = points[0];
  count = gzSimplifyPath(points, count + 1);
  if (count == 1) {
    points[1] = points[0];
    return 2;
  }
  if (count > 3 && runsThrough(points[count - 2], points[0], points[1])) {
    count--;
    memmove(points, points + 1, count * sizeof *points);
    points[count - 1] = points[0];
  }
  return count;
}

bool gzIsFlat(const GzVec *points, uint32_t count, GzSpan *ends) {
  *ends = gzSpan(points[0], points[0]);
  for (uint32_t i = 1; i < count; i++) {
    if (gzOrient(ends->from, ends->to, points[i]) != 0) return false;
    if (gzBefore(points[i], ends->from)) ends->from = points[i];
    if (gzBefore(ends->to, points[i])) ends->to = points[i];
  }
  return true;
}

int gzWind(GzVec *ring, uint32_t count, int sign) {
  double terms[AREA_TERMS];
  GzExact area = {terms, 0};
  for (uint32_t i = 1; i < count; i++) {
    gzExactAddProduct(&area, 1, (GzExact){&ring[i - 1].x, 1}, (GzExact){&ring[i].y, 1});
    gzExactAddProduct(&area, -1, (GzExact){&ring[i - 1].y, 1}, (GzExact){&ring[i].x, 1});
  }
  int found = gzSign(gzExactValue(area));
  if (found == -sign) gzReverse(ring, count);

  return found;
}

void gzReverse(GzVec *points, size_t count) {
  for (size_t i = 0; i < count / 2; i++) {
    GzVec first = points[i];
    points[i] = points[count - 1 - i];
    points[count - 1 - i] = first;
  }
}

bool gzIsConvex(const GzVec *ring, uint32_t corners) {
  int laps = 0;
  GzVec previous = ring[corners - 1];
  for (uint32_t i = 0; i < corners; previous = ring[i++]) {
    if (gzOrient(previous, ring[i], ring[i + 1]) <= 0) return false;
    laps += gzBefore(ring[i], previous) && gzBefore(ring[i], ring[i + 1]);
  }
  return laps == 1;
}
