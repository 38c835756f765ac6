// Turns the items near an eye into walls, by gzRayCast's rules.
#include "visibility.h"
#include "../base/trig.h"
#include "../collide/contain.h"
#include "../collide/gap.h"
#include "../collide/rod.h"
#include "../shape/outline.h"
#include "../world/overlaps.h"
#include "horizon.h"

// Chords stray from a curve by at most this much of its radius, or of the view's if that is less.
#define FLATNESS 1e-3
enum { DEEPEST_CHORD = 40 };

typedef struct {
  GzAllocator *allocator;
  GzArray *walls;
  GzView view;
  GzBox reach;
  const GzItem *item;
  bool failed;
} Scene;

static void addWall(Scene *scene, GzVec from, GzVec to, double area, bool wide) {
  GzWall *slot = gzAppend(scene->allocator, scene->walls, sizeof *slot);
  if (slot) *slot = (GzWall){.from = from, .to = to, .area = area, .wide = wide};
  scene->failed |= !slot;
}

// An edge with its solid on the left hides only what it faces. A thin one faces both ways.
static void addEdge(Scene *scene, GzVec from, GzVec to, bool thin) {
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
    addWall(scene, from, to, 0, gzRoughCross(from, to) < 0);
}

// Nearer than this, rounding could put a wall behind the eye, so a wedge stands in for it.
static bool isHairFrom(const Scene *scene, double distance, double size) {
  return distance <= 0x1p-44 * (gzMagnitude(scene->view.eye) + size);
}

static void addEdges(Scene *scene, const GzShape *shape) {
  GzVec eye = scene->view.eye;
  if (shape->strict && shape->depth == 0 && !gzBoxesMeet(gzCover(shape), (GzBox){eye, eye})) {
    for (uint32_t i = 1; i < shape->count; i++)
      addEdge(scene, shape->points[i - 1], shape->points[i], false);
    return;
  }
  GzWalk walk;
  GzPart part;
  for (gzStartWalk(&walk, shape, gzProbeBox(scene->reach)); gzNextPart(&walk, &part);) {
    GzVec ends[] = {part.core.start, part.core.direction.to}, heading = gzHeading(&part.core);
    double side = gzSide(&part.core, eye);
    if (side != 0 && shape->form == GZ_ENDLESS &&
        isHairFrom(scene, fabs(side) / gzLength(heading), scene->view.radius) &&
        gzProject(&part.core, eye) > gzFirstT(&part.core)) {
      if (side < 0 || !shape->solid)
        addWedge(scene, gzScale(heading, -gzSign(side)), gzScale(heading, gzSign(side)));
    } else if (side != 0) {
      if (shape->form == GZ_ENDLESS) gzPartHull(&part, eye, 2 * scene->view.radius, ends);
      addEdge(scene, ends[0], ends[1], !shape->solid);
    } else if (shape->solid && gzLocateInPart(&part, eye) == GZ_ON_BOUNDARY) {
      if (shape->form != GZ_EDGES ||
          !(gzEqual(eye, part.core.start) || gzEqual(eye, part.core.direction.to)))
        addWedge(scene, heading, gzNegate(heading));
      else if (gzEqual(eye, part.core.start))
        addWedge(scene, heading, gzSub(gzCornerBefore(shape, walk.edge), eye));
    }
  }
}

// The arc between two points of a hull stays within their box, as it turns less than a quarter.
static void addArc(Scene *scene, const GzHull *hull, GzVec from, GzVec to, int depth) {
  if (!gzBoxesMeet(gzBoxAround(from, to), scene->reach) || gzEqual(from, to)) return;
  GzVec normal = gzUnit(gzPerp(gzSub(from, to))),
        middle = gzAdd(hull->points[0], gzHullReach(hull, normal));
  double flat =
      gzMax(FLATNESS * gzMin(hull->radius, scene->view.radius),
            0x1p-48 * (gzMagnitude(middle) + gzMagnitude(hull->points[0]) + hull->radius));
  if (depth == DEEPEST_CHORD || gzDot(gzSub(middle, from), normal) <= flat) {
    addEdge(scene, from, to, false);
  } else {
    addArc(scene, hull, from, middle, depth + 1);
    addArc(scene, hull, middle, to, depth + 1);
  }
}

static void addRound(Scene *scene, const GzShape *shape) {
  GzVec eye = scene->view.eye, axis = {1, 0};
  GzHull hull = gzHullOf(shape);
  GzPlace place = gzLocate(shape, eye);
  if (place == GZ_INSIDE) return;
  GzGap gap = {INFINITY, {0, 0}};
  if (gzBoxDistance(gzCover(shape), (GzBox){eye, eye}) < shape->radius)
    gap = gzGap(&(GzHull){&eye, 1, 0, false}, &hull, gzVec(0, 0));
  if (place == GZ_ON_BOUNDARY || isHairFrom(scene, gap.width, gzBoxMagnitude(gzCover(shape)))) {
    addWedge(scene, gzPerp(gap.normal), gzNegate(gzPerp(gap.normal)));
    return;
  }
  for (int i = 0; i < 4; i++, axis = gzPerp(axis))
    addArc(scene, &hull, gzAdd(hull.points[0], gzHullReach(&hull, axis)),
           gzAdd(hull.points[0], gzHullReach(&hull, gzPerp(axis))), 0);
}

GzStatus gzVisibility(GzWorld *world, GzWork *work, GzFilter *filter, GzView view) {
  const GzItem plain = {0};
  Scene scene = {&world->allocator,
                 &work->extra,
                 view,
                 gzBoxGrow((GzBox){view.eye, view.eye}, view.radius),
                 &plain,
                 false};
  work->extra.count = 0;
  if (view.spread < 2 * GZ_PI)
    addWall(&scene, gzRotation(view.angle + view.spread / 2),
            gzRotation(view.angle - view.spread / 2), 0, view.spread < GZ_PI);

  GzSmallShape small;
  GzOutline rim;
  gzTraceOutline(gzSmallRod(&small, view.eye, view.eye, view.radius), 0, &rim);
  size_t before = work->extra.count;
  for (uint32_t i = 0; i < rim.count; i++)
    addEdge(&scene, rim.points[(i + 1) % rim.count], rim.points[i], false);
  // A radius too small to round to a circle sees nothing.
  if (work->extra.count - before < GZ_CURVE_CHORDS)
    addWall(&scene, gzVec(1, 0), gzVec(1, 0), 0, true);

  GzGather gather = gzStartGather(world, filter->layers, &work->found);
  gzSearchBox(world, scene.reach, &gather.search);
  if (!gzFinishGather(&gather)) return GZ_NO_MEMORY;
  for (size_t i = 0; i < work->found.count; i++) {
    uint32_t id = gzIdOf((uint32_t)((const uint64_t *)work->found.data)[i]);
    scene.item = gzItem(world, id);
    if (scene.item->sensor || !gzAccepts(filter, id)) continue;
    const GzShape *shape = gzItemShape(scene.item, &small);
    (shape->radius > 0 ? addRound : addEdges)(&scene, shape);
  }
  if (scene.failed) return GZ_NO_MEMORY;
  return gzTraceHorizon(&world->allocator, view.eye, work->extra.data, (uint32_t)work->extra.count,
                        &work->spare, &work->results);
}
