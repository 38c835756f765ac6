// Turns the items near an eye into walls, by gzRayCast's rules.
#include "visibility.h"
#include "../base/trig.h"
#include "../collide/capsule.h"
#include "../collide/contain.h"
#include "../collide/separation.h"
#include "../shape/outline.h"
#include "../world/overlaps.h"
#include "horizon.h"

enum { DEEPEST_CHORD = 40 };

typedef struct {
  GzAllocator *allocator;
  GzWalls *walls;
  GzView view;
  GzRegion region; // that holds all that may be seen
  GzVec sides[2];  // of a narrow cone, by rising angle, or zero
  const GzItem *item;
  bool failed;
} Scene;

static void addWall(Scene *scene, GzVec from, GzVec to, double area, bool wide) {
  scene->failed |= !GZ_PUSH(scene->allocator, scene->walls,
                            (GzWall){.from = from, .to = to, .area = area, .wide = wide});
}

static bool isBeside(const Scene *scene, int side, GzVec point) {
  return (side ? 1 : -1) *
             gzTurn(gzSpan(gzVec(0, 0), scene->sides[side]), gzSpan(scene->view.eye, point)) >
         0;
}

// An edge with its solid on the left hides only what it faces. A thin one faces both ways.
static void addEdge(Scene *scene, GzVec from, GzVec to, bool thin) {
  for (int side = 0; side < 2 && !gzIsZero(scene->sides[0]); side++)
    if (isBeside(scene, side, from) && isBeside(scene, side, to)) return;
  double area = gzCross(gzSpan(scene->view.eye, to), gzSpan(scene->view.eye, from));
  if (area == 0 || (area < 0 && !thin)) return;
  GzVec first = area > 0 ? to : from, last = area > 0 ? from : to;
  if (gzBlocks(scene->item, gzPerp(gzSub(last, first))))
    addWall(scene, first, last, fabs(area), false);
}

// From a solid's boundary, nothing is seen in the directions that lead into it.
static void addWedge(Scene *scene, GzVec from, GzVec to) {
  if (gzIsZero(from) || gzIsZero(to)) return;
  if (gzBlocks(scene->item, gzPerp(gzSub(gzUnit(to), gzUnit(from)))))
    addWall(scene, from, to, 0, gzFloatCross(from, to) < 0);
}

// Nearer than this, rounding could put a wall behind the eye, so a wedge stands in for it.
static bool isWithinRounding(const Scene *scene, double distance, double size) {
  return distance <= GZ_DIRECTION_ERROR * (gzMaxAbs(scene->view.eye) + size);
}

static void addEdges(Scene *scene, const GzShape *shape) {
  GzVec eye = scene->view.eye;
  if (shape->strictlyConvex && shape->depth == 0 &&
      !gzBoxesMeet(gzAabb(shape), (GzBox){eye, eye})) {
    for (uint32_t i = 1; i < shape->count; i++)
      addEdge(scene, shape->points[i - 1], shape->points[i], false);
    return;
  }
  GzPieceIterator it;
  GzPiece piece;
  for (gzIteratePieces(&it, shape, scene->region); gzNextPiece(&it, &piece);) {
    GzVec ends[] = {piece.core.start, piece.core.direction.to}, heading = gzHeading(&piece.core);
    double side = gzSide(&piece.core, eye);
    if (side != 0 && shape->form == GZ_FORM_UNBOUNDED &&
        isWithinRounding(scene, fabs(side) / gzLength(heading), scene->view.radius) &&
        gzProject(&piece.core, eye) > gzFirstT(&piece.core)) {
      if (side < 0 || !shape->solid)
        addWedge(scene, gzScale(heading, -gzSign(side)), gzScale(heading, gzSign(side)));
    } else if (side != 0) {
      if (shape->form == GZ_FORM_UNBOUNDED) gzClipPiece(&piece, eye, 2 * scene->view.radius, ends);
      addEdge(scene, ends[0], ends[1], !shape->solid);
    } else if (shape->solid && gzLocateInPiece(&piece, eye) == GZ_ON_BOUNDARY) {
      if (shape->form != GZ_FORM_EDGES ||
          !(gzEqual(eye, piece.core.start) || gzEqual(eye, piece.core.direction.to)))
        addWedge(scene, heading, gzNegate(heading));
      else if (gzEqual(eye, piece.core.start))
        addWedge(scene, heading, gzSub(gzCornerBefore(shape, it.edge), eye));
    }
  }
}

// The arc between two points of a convex shape stays within their box, as it turns less than a
// quarter.
static void addArc(Scene *scene, const GzConvex *convex, GzVec from, GzVec to, int depth) {
  if (!gzRegionMeets(&scene->region, gzBoxAround(from, to)) || gzEqual(from, to)) return;
  GzVec normal = gzUnit(gzPerp(gzSub(from, to))), middle = gzSupportPoint(convex, normal);
  double flat =
      gzMax(GZ_FLATNESS * gzMin(convex->radius, scene->view.radius),
            GZ_LENGTH_ERROR * (gzMaxAbs(middle) + gzMaxAbs(convex->points[0]) + convex->radius));
  if (depth == DEEPEST_CHORD || gzDot(gzSub(middle, from), normal) <= flat) {
    addEdge(scene, from, to, false);
  } else {
    addArc(scene, convex, from, middle, depth + 1);
    addArc(scene, convex, middle, to, depth + 1);
  }
}

static void addRound(Scene *scene, const GzShape *shape) {
  GzVec eye = scene->view.eye, axis = {1, 0};
  GzConvex convex = gzConvexOf(shape);
  GzLocation place = gzLocate(shape, eye);
  if (place == GZ_INSIDE) return;
  GzSeparation separation = {INFINITY, {0, 0}};
  if (gzBoxDistance(gzAabb(shape), (GzBox){eye, eye}) < shape->radius)
    separation = gzSeparation(&(GzConvex){.points = &eye, .count = 1}, &convex, gzVec(0, 0));
  if (place == GZ_ON_BOUNDARY ||
      isWithinRounding(scene, separation.distance, gzBoxMaxAbs(gzAabb(shape)))) {
    addWedge(scene, gzPerp(separation.normal), gzNegate(gzPerp(separation.normal)));
    return;
  }
  for (int i = 0; i < 4; i++, axis = gzPerp(axis))
    addArc(scene, &convex, gzSupportPoint(&convex, axis), gzSupportPoint(&convex, gzPerp(axis)), 0);
}

// From inside a group, light passes from part to part. A wall that has the group before it is a
// seam.
static void dropSeams(Scene *scene, const GzShape *group, size_t first) {
  GzWalls *walls = scene->walls;
  size_t kept = first;
  for (const GzWall *wall = walls->data + first; wall < walls->data + walls->count; wall++) {
    GzVec middle = gzScale(gzAdd(wall->from, wall->to), 0.5),
          toward = gzSub(scene->view.eye, middle);
    if (wall->area > 0 &&
        gzLocate(group, gzFlushVec(gzAlong(middle, toward, GZ_NORMAL_ERROR))) == GZ_OUTSIDE)
      walls->data[kept++] = *wall;
  }
  walls->count = kept;
}

// Added to a large angle, the spread would be lost in rounding.
static GzVec sideOfCone(GzView view, double turn) {
  return fabs(view.angle) <= 4 * GZ_PI ? gzRotation(view.angle + turn)
                                       : gzRotate(gzRotation(view.angle), gzRotation(turn));
}

// A radius too small to round to a circle sees nothing.
static void addRim(Scene *scene) {
  GzSmallShape small;
  GzOutline rim;
  GzVec eye = scene->view.eye;
  bool round = true;
  gzTraceOutline(gzSmallCapsule(&small, eye, eye, scene->view.radius), 0, &rim);
  for (uint32_t i = 0; i < rim.count; i++) {
    GzVec from = rim.points[(i + 1) % rim.count], to = rim.points[i];
    round &= gzOrient(eye, to, from) > 0;
    addEdge(scene, from, to, false);
  }
  if (!round) addWall(scene, gzVec(1, 0), gzVec(1, 0), 0, true);
}

GzStatus gzVisibility(GzWorld *world, GzWork *work, GzFilter *filter, GzView view) {
  const GzItem plain = {0};
  GzBox start = gzBoxGrow((GzBox){view.eye, view.eye}, view.radius);
  GzVec way = {0, 0};
  Scene scene = {
      .allocator = &world->allocator, .walls = &work->walls, .view = view, .item = &plain};
  work->walls.count = 0;
  if (view.spread < 2 * GZ_PI) {
    GzVec first = sideOfCone(view, -view.spread / 2), last = sideOfCone(view, view.spread / 2);
    addWall(&scene, last, first, 0, view.spread < GZ_PI);
    // A narrow cone is within a box that moves along its axis.
    if (view.spread < 1) {
      scene.sides[0] = first;
      scene.sides[1] = last;
      way = gzScale(gzUnit(gzAdd(first, last)), view.radius);
      start = gzBoxGrow((GzBox){view.eye, view.eye},
                        view.radius * (view.spread / 2 + GZ_DIRECTION_ERROR));
    }
  }
  scene.region = gzIsZero(way) ? gzBoxRegion(start) : gzSweptRegion(start, way);
  addRim(&scene);
  GzSmallShape small;
  GzGather gather = gzStartGather(world, filter->layers, &work->keys);
  gzSearchSweep(world, start, way, &gather.search);
  if (!gzFinishGather(&gather)) return GZ_NO_MEMORY;
  for (size_t i = 0; i < work->keys.count; i++) {
    uint32_t id = gzIdOf((uint32_t)(work->keys.data)[i]);
    scene.item = gzItem(world, id);
    if (!gzStopsCasts(filter, scene.item) || !gzAccepts(world, filter, id)) continue;
    const GzShape *shape = gzItemShape(scene.item, &small);
    size_t first = work->walls.count;
    GzPartIterator parts;
    gzIterateParts(&parts, shape, scene.region);
    for (const GzShape *part; (part = gzNextPart(&parts));)
      (part->radius > 0 ? addRound : addEdges)(&scene, part);
    if (gzIsGroup(shape) && gzLocate(shape, view.eye) == GZ_INSIDE) dropSeams(&scene, shape, first);
  }
  if (scene.failed) return GZ_NO_MEMORY;
  return gzTraceHorizon(&world->allocator, view.eye, work->walls.data, (uint32_t)work->walls.count,
                        &work->envelope, &work->points);
}
