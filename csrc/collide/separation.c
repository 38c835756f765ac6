// The signed distance from a's shift to the Minkowski difference. From outside, a walk along the
// near side finds it. From inside, it is the distance to the nearest edge: the separating-axis
// test.
#include "separation.h"
#include "ellipse_separation.h"
#include "minkowski.h"

// Up to here, trying every corner against every edge beats the walk, whose steps wait on each
// other.
enum { SMALL_POLYGON = 12 };

// Walks downhill to a nearest point. That is the vertex where the cursor stops if the result is 0,
// and otherwise lies on `edge`, which leaves it in that sense.
GZ_INLINE int descend(GzCursor *at, bool backward, GzMinkowskiEdge *edge) {
  int sense = GZ_FORWARD;
  GzVec vertex = gzVertex(at);
  *edge = gzEdgeFrom(at, GZ_FORWARD);
  GzVec arriving = gzNegate(edge->vector);
  if (backward || gzDot(vertex, edge->vector) >= 0) {
    sense = GZ_BACKWARD;
    *edge = gzEdgeFrom(at, GZ_BACKWARD);
  }
  for (uint32_t left = gzEdgeCount(at->a, at->b); gzDot(vertex, edge->vector) < 0; left--) {
    GzCursor next = *at;
    gzStep(&next, *edge, sense);
    vertex = gzVertex(&next);
    if (gzDot(vertex, edge->vector) > 0 || left == 0) return sense;
    *at = next;
    arriving = edge->vector;
    *edge = sense > 0 ? gzEdgeFrom(at, GZ_FORWARD) : gzEdgeFrom(at, GZ_BACKWARD);
  }
  // Between parallel edges a vertex is flat, and is the nearest point from the inside too.
  bool inside =
      sense * gzFloatCross(vertex, edge->vector) > 0 && sense * gzFloatCross(vertex, arriving) > 0;
  return inside ? sense : 0;
}

// A distance above 0 proves that the shift is outside, and is the true one.
GZ_INLINE GzSeparation measure(const GzCursor *at, GzMinkowskiEdge edge, int sense) {
  GzVec vertex = gzVertex(at),
        way = sense ? gzScale(gzPerp(edge.vector), -sense) : gzNegate(vertex);
  GzVec normal = gzUnit(way);
  return (GzSeparation){sense ? -gzDot(vertex, normal) : gzLength(vertex), normal};
}

// The direction from b to a, roughly.
GZ_INLINE GzVec facing(const GzConvex *a, const GzConvex *b, GzVec shift) {
  GzVec twice = gzAdd(gzSub(a->points[0], b->points[0]),
                      gzSub(a->points[a->count / 2], b->points[b->count / 2]));
  twice = gzAlong(twice, shift, 2);
  return gzIsZero(twice) ? gzVec(0, -1) : twice;
}

static GzSeparation separateCores(const GzConvex *a, const GzConvex *b, GzVec shift) {
  // Starting at the top left makes up the first choice among equal ways out of a box.
  GzCursor at = gzCursorToward(a, b, shift, gzVec(-1, -1));
  GzMinkowskiEdge edge, edges[2] = {{{1, 0}, at.i, at.j}};
  double most = -INFINITY;
  for (uint32_t left = gzEdgeCount(a, b); left > 0; left--) {
    edge = gzEdgeFrom(&at, GZ_FORWARD);
    gzStep(&at, edge, GZ_FORWARD);
    // The signed square of the distance beyond the edge's line.
    double cross = gzFloatCross(edge.vector, gzVertex(&at)),
           square = cross * fabs(cross) / gzDot(edge.vector, edge.vector);
    edges[!(square > most)] = edge;
    most = gzMax(square, most);
  }
  gzStep(&at, edges[0], GZ_FORWARD);
  GzSeparation widest = measure(&at, edges[0], GZ_FORWARD);
  // No edge normal separates two corners, or segments that lie end to end.
  if (widest.distance < -GZ_LENGTH_ERROR * gzMaxAbs(gzVertex(&at))) return widest;
  int sense = descend(&at, gzDot(gzVertex(&at), edges[0].vector) > 0, &edge);
  GzSeparation nearest = measure(&at, edge, sense);
  return nearest.distance > gzMax(widest.distance, 0) ? nearest : widest;
}

// The edge of b that a is farthest beyond, as a signed square. Two edges go at a time, with no
// branch.
GZ_INLINE double widestEdge(const GzConvex *a, const GzConvex *b, GzVec *widest) {
  GzVec origin = b->points[0], corners[SMALL_POLYGON], edges[SMALL_POLYGON + 1];
  edges[0] = gzSub(b->points[1], origin);
  for (uint32_t i = 0; i < a->count; i++) corners[i] = gzSub(a->points[i], origin);
  for (uint32_t j = 1; j < b->count; j++)
    edges[j] = gzSub(b->points[j + 1 < b->count ? j + 1 : 0], b->points[j]);
  edges[b->count] = edges[0];
  double most = -INFINITY;
  uint32_t best = 0;
  for (uint32_t j = 0; j < b->count; j += 2) {
    GzDuo xs = gzDuoFirsts(gzDuoLoad(edges + j), gzDuoLoad(edges + j + 1)),
          ys = gzDuoSeconds(gzDuoLoad(edges + j), gzDuoLoad(edges + j + 1)),
          least = gzDuoBoth(INFINITY);
    for (uint32_t i = 0; i < a->count; i++)
      least = gzDuoMin(least, gzDuoSub(gzDuoMul(ys, gzDuoBoth(corners[i].x)),
                                       gzDuoMul(xs, gzDuoBoth(corners[i].y))));
    double crosses[2];
    memcpy(crosses, &least, sizeof crosses);
    for (uint32_t k = j; k < j + 2 && k < b->count; k++) {
      double cross = crosses[k - j] + gzFloatCross(edges[k], gzSub(b->points[k], b->points[0])),
             square = cross * fabs(cross) / gzDot(edges[k], edges[k]);
      best ^= (best ^ k) & (0u - (square > most));
      most = gzMax(square, most);
    }
  }
  *widest = gzSub(b->points[best + 1 < b->count ? best + 1 : 0], b->points[best]);
  return most;
}

GzSeparation gzWidestAxis(const GzConvex *a, const GzConvex *b) {
  GzVec zero = {0, 0}, edges[2];
  if (a->count > SMALL_POLYGON || b->count > SMALL_POLYGON) return separateCores(a, b, zero);
  double ofB = widestEdge(a, b, &edges[0]), ofA = widestEdge(b, a, &edges[1]),
         square = gzMax(ofA, ofB);
  edges[1] = gzNegate(edges[1]);
  GzVec normal = gzOutwardNormal(edges[ofA > ofB]);
  return (GzSeparation){normal.x * normal.y == 0 ? gzSeparationAlong(a, b, zero, normal)
                                                 : copysign(sqrt(fabs(square)), square),
                        normal};
}

static GzSeparation separateDeep(const GzConvex *a, const GzConvex *b, GzVec shift) {
  if (a->ellipse || b->ellipse) return gzEllipseSeparation(a, b, shift);
  GzSeparation cores = a->count + b->count == 2
                           ? gzPointSeparation(gzAdd(gzSub(a->points[0], b->points[0]), shift))
                           : separateCores(a, b, shift);
  cores.distance -= a->radius + b->radius;
  return cores;
}

GzSeparation gzSeparation(const GzConvex *a, const GzConvex *b, GzVec shift) {
  if (!a->ellipse && !b->ellipse && a->count + b->count > 2) {
    GzCursor at = gzCursorToward(a, b, shift, facing(a, b, shift));
    GzMinkowskiEdge edge;
    int sense = descend(&at, false, &edge);
    GzSeparation cores = measure(&at, edge, sense);
    if (cores.distance > 0)
      return (GzSeparation){cores.distance - (a->radius + b->radius), cores.normal};
  }
  return separateDeep(a, b, shift);
}

// Finds a triangle of vertices around the origin. The same mix of a's corners lies in both cores.
static bool findShared(GzCursor at, double margin, GzVec *point) {
  GzCursor far = gzCursorToward(at.a, at.b, at.shift, gzPerp(at.tangent));
  GzVec apex = gzVertex(&far), from = gzVertex(&at);
  int sense = gzFloatCross(apex, from) > 0 ? GZ_FORWARD : GZ_BACKWARD;
  for (uint32_t left = gzEdgeCount(at.a, at.b); left > 0; left--) {
    GzVec corner = at.a->points[at.i];
    gzStep(&at, gzEdgeFrom(&at, sense), sense);
    GzVec to = gzVertex(&at);
    double ofFrom = sense * gzFloatCross(to, apex), ofTo = sense * gzFloatCross(apex, from),
           ofApex = sense * gzFloatCross(from, to);
    from = to;
    if (ofFrom < 0) continue;
    double sum = ofFrom + ofTo + ofApex, size = gzMax(gzMaxAbs(apex), gzMaxAbs(to));
    *point = gzAlong(gzAlong(corner, gzSub(at.a->points[at.i], corner), ofTo / sum),
                     gzSub(at.a->points[far.i], corner), ofApex / sum);
    // A thin triangle would magnify the rounding of the mix.
    return gzMin(gzMin(ofFrom, ofTo), ofApex) > margin * size &&
           sum > GZ_VALUE_IS_SURE * size * size;
  }
  return false;
}

bool gzConvexNearest(const GzConvex *a, const GzConvex *b, double margin, GzNearest *nearest) {
  GzVec zero = {0, 0}, onA = a->points[0], onB = b->points[0];
  GzSeparation cores;
  if (a->count + b->count == 2) {
    cores = gzPointSeparation(gzSub(onA, onB));
  } else {
    GzCursor at = gzCursorToward(a, b, zero, facing(a, b, zero));
    GzMinkowskiEdge edge;
    int sense = descend(&at, false, &edge);
    cores = measure(&at, edge, sense);
    if (cores.distance <= 0) {
      if (sense) at.tangent = gzScale(edge.vector, sense);
      bool found = findShared(at, margin, &onA);
      *nearest = (GzNearest){0, onA, onA};
      return found;
    }
    onA = a->points[at.i];
    onB = b->points[at.j];
    // Clamping keeps a point on an edge along an axis exactly there.
    if (sense && edge.i != at.i)
      onA = gzBoxClamp(gzBoxAround(onA, a->points[edge.i]),
                       gzAlong(onB, cores.normal, cores.distance));
    else if (sense)
      onB = gzBoxClamp(gzBoxAround(onB, b->points[edge.j]),
                       gzAlong(onA, cores.normal, -cores.distance));
  }
  double radius = a->radius + b->radius, distance = cores.distance - radius;
  if (distance > 0) {
    *nearest = (GzNearest){distance, gzAlong(onA, cores.normal, -a->radius),
                           gzAlong(onB, cores.normal, b->radius)};
  } else {
    onB = gzAlong(onB, gzSub(onA, onB), b->radius / radius);
    *nearest = (GzNearest){0, onB, onB};
  }
  return fabs(distance) > margin;
}
