// Walks a group's tree of parts, and within a part its tree of edges.
#include "convex_pieces.h"

// Clipping keeps this many times the region's coordinates, so that an edge keeps its direction.
enum { CLIP_REACH = 32 };

GzConvexPiece gzWholeConvexPiece(const GzShape *shape) {
  if (shape->form == GZ_FORM_CAPSULE)
    return gzCapsulePiece(shape->points[0], shape->points[1], shape->radius);
  GzBox box = gzAabb(shape);
  if (shape->axisAligned) return gzBoxPiece(box);
  // A box that rounding has flattened may be on the stack, where its piece must not refer to it.
  if (shape->form == GZ_FORM_EDGES && (box.min.x == box.max.x || box.min.y == box.max.y))
    return gzCapsulePiece(box.min, box.max, 0);
  GzConvex convex = gzConvexOf(shape);
  return (GzConvexPiece){.core = box,
                         .radius = shape->radius,
                         .points = shape->points,
                         .count = convex.count,
                         .ellipse = convex.ellipse,
                         .rough = convex.rough};
}

GzSeparation gzGeneralSeparation(const GzConvexPiece *a, const GzConvexPiece *b, GzVec shift) {
  GzVec corners[2][4];
  GzConvex first = gzConvexOfPiece(a, corners[0]), second = gzConvexOfPiece(b, corners[1]);
  return gzSeparation(&first, &second, shift);
}

double gzPieceSeparationAlong(const GzConvexPiece *a, const GzConvexPiece *b, GzVec shift,
                              GzVec normal) {
  GzVec corners[2][4];
  GzConvex first = gzConvexOfPiece(a, corners[0]), second = gzConvexOfPiece(b, corners[1]);
  return gzSeparationAlong(&first, &second, shift, normal);
}

void gzIterateConvex(GzConvexIterator *it, const GzShape *shape, GzRegion region, bool clips) {
  gzIterateParts(&it->parts, shape, region);
  it->inEdges = false;
  it->reach = clips ? CLIP_REACH * gzBoxMaxAbs(region.bounds) + GZ_LEAST_SCALE : INFINITY;
}

static bool isWhole(const GzShape *shape, double reach) {
  if (shape->form == GZ_FORM_ELLIPSE || gzIsCircle(shape)) return true;
  return shape->convex && shape->count <= GZ_MOST_CORNERS + 1 && shape->form != GZ_FORM_UNBOUNDED &&
         gzBoxMaxAbs(gzAabb(shape)) <= reach;
}

bool gzNextConvex(GzConvexIterator *it, GzConvexPiece *piece) {
  GzPiece edge;
  while (!it->inEdges || !gzNextPiece(&it->edges, &edge)) {
    const GzShape *part = gzNextPart(&it->parts);
    if (!part) return false;
    it->edges.shape = part;
    it->inEdges = !isWhole(part, it->reach);
    if (!it->inEdges) {
      *piece = gzWholeConvexPiece(part);
      piece->part = (uint16_t)it->parts.number;
      return true;
    }
    gzIteratePieces(&it->edges, part, it->parts.region);
  }
  GzVec ends[] = {edge.core.start, edge.core.direction.to};
  if (gzBoxMaxAbs(gzStraightBounds(&edge.core)) > it->reach)
    gzClipPiece(&edge, gzBoxCenter(it->parts.region.bounds), it->reach + edge.radius, ends);
  *piece = gzCapsulePiece(ends[0], ends[1], edge.radius);
  piece->part = (uint16_t)it->parts.number;
  piece->ofSolid = it->edges.shape->solid && edge.radius == 0 && piece->count == 2;
  return true;
}

static size_t complexityOf(const GzShape *shape) {
  return shape->form == GZ_FORM_UNBOUNDED ? 0 : gzShapeSize(shape);
}

void gzIterateConvexPairs(GzConvexPairs *it, const GzShape *a, const GzShape *b, GzVec motion,
                          double margin, bool clips) {
  it->swapped = complexityOf(b) < complexityOf(a);
  it->motion = motion;
  it->margin = margin;
  it->clips = clips;
  GzConvexIterator *outer = it->swapped ? &it->ofB : &it->ofA,
                   *inner = it->swapped ? &it->ofA : &it->ofB;
  GzRegion region = gzSweptRegion(gzBoxGrow(gzAabb(it->swapped ? a : b), margin),
                                  it->swapped ? motion : gzNegate(motion));
  gzIterateConvex(outer, it->swapped ? b : a, region, clips);
  gzIterateConvex(inner, it->swapped ? a : b, region, clips);
  inner->parts.waiting = 0;
}

bool gzNextConvexPair(GzConvexPairs *it) {
  GzConvexIterator *outer = it->swapped ? &it->ofB : &it->ofA,
                   *inner = it->swapped ? &it->ofA : &it->ofB;
  GzConvexPiece *first = it->swapped ? &it->b : &it->a, *second = it->swapped ? &it->a : &it->b;
  while (!gzNextConvex(inner, second)) {
    if (!gzNextConvex(outer, first)) return false;
    GzBox box = gzBoxGrow(gzConvexPieceAabb(first), it->margin);
    gzIterateConvex(inner, inner->parts.shape,
                    gzSweptRegion(box, it->swapped ? gzNegate(it->motion) : it->motion), it->clips);
  }
  return true;
}

double gzExtentOfPieces(const GzConvexPiece *pieces, size_t count, GzVec direction) {
  double extent = -INFINITY;
  for (size_t i = 0; i < count; i++) {
    GzVec corners[4];
    GzConvex convex = gzConvexOfPiece(&pieces[i], corners);
    extent = gzMax(extent, gzDot(gzSupportPoint(&convex, direction), direction));
  }
  return extent;
}
