// The search runs backward, so a root's parent is the next point on the way to a goal.
#include "field.h"
#include "links.h"
#include "obstacles.h"
#include "place.h"

void gzFreeField(GzField *field) {
  gzFreeWavefront(&field->front);
  GZ_FREE_ARRAYS(&field->front.nav->allocator, &field->goals.raw, &field->targets.raw);
}

bool gzSetGoals(GzField *field, const GzVec *goals, size_t count) {
  if (!GZ_RESERVE(&field->front.nav->allocator, &field->goals, count)) return false;
  if (count != field->goals.count) field->version = 0;
  for (size_t i = 0; i < count; i++) {
    if (field->version != 0 && !gzEqual(field->goals.data[i], goals[i])) field->version = 0;
    field->goals.data[i] = goals[i];
  }
  field->goals.count = count;
  return true;
}

static void begin(GzField *field) {
  GzWavefront *front = &field->front;
  GzNavigator *nav = front->nav;
  if (!gzStartWavefront(front) || !GZ_RESIZE(&nav->job, &field->targets, field->goals.count))
    return;
  for (uint32_t i = 0; i < field->goals.count; i++) {
    GzVec source = field->targets.data[i] = field->goals.data[i];
    if (gzFindRoom(nav, &field->targets.data[i]) &&
        gzPlacePoint(nav, &source, NULL, &front->holders))
      gzAddSource(front, source, i, &front->holders);
  }
  gzFollowLinks(nav, &front->regions, true);
}

// An agent that steps past the corner of a road would be sent back to it, and past it again, for
// ever. So from close by it aims a little beyond, by less than it is away, which still takes it
// nearer.
static GzVec aimAcrossBorder(const GzWavefront *front, const GzRoot *root, GzVec point) {
  const GzNavigator *nav = front->nav;
  GzVec corner = root->point;
  double away = gzLength(gzSub(corner, point));
  if (away > nav->spacing / 2) return corner;
  while (root->kind == GZ_PAST_BORDER) root = &front->roots.data[root->parent];
  GzVec onward = gzSub(front->roots.data[root->parent].point, corner),
        aim = gzFlushVec(gzAlong(corner, onward, gzMin(0.875 * away / gzLength(onward), 1)));
  return gzHasRoom(nav, point, aim) ? aim : corner;
}

// Passes over the points that the agent is already at. It is at a link when its circle covers the
// entrance, as a body that others jostle could never stand on one exact point.
static GzNextStep stepAlong(const GzField *field, GzWay way, GzVec point) {
  const GzNavigator *nav = field->front.nav;
  const GzRoot *roots = field->front.roots.data, *root = &roots[way.root];
  double near = gzMax(2 * nav->pixel, GZ_CORNER_REACHED * nav->radius);
  GzNextStep step = {way.via, way.distance, GZ_NO_ITEM};
  if (!gzEqual(way.via, root->point) && gzMaxAbs(gzSub(way.via, point)) > near) return step;
  while (!gzIsOrigin(root) && gzMaxAbs(gzSub(root->point, point)) <= near)
    root = &roots[root->parent];
  if (root->kind == GZ_PAST_LINK && gzLength(gzSub(root->point, point)) <= nav->radius + 2 * near) {
    step.link = gzIdOf((uint32_t)nav->links.data[root->at / 2].rank);
    root = &roots[root->parent];
  }
  step.point = root->kind == GZ_AT_SOURCE     ? field->targets.data[root->at]
               : root->kind == GZ_PAST_BORDER ? aimAcrossBorder(&field->front, root, point)
                                              : root->point;
  return step;
}

bool gzFindNextStep(GzField *field, GzVec point, GzNextStep *step) {
  GzNavigator *nav = field->front.nav;
  if (gzHasNoRoom(nav)) return false;
  if (field->version != nav->version) begin(field);
  GzWay way = {.root = GZ_NONE};
  if (nav->job.status == GZ_OK && gzPlacePoint(nav, &point, NULL, &field->front.holders))
    way = gzFindWay(&field->front, point);
  field->version = nav->job.status == GZ_OK ? nav->version : 0;
  if (way.root != GZ_NONE) *step = stepAlong(field, way, point);
  return way.root != GZ_NONE;
}
