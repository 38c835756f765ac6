#include "contact.h"
#include "../collide/gap.h"

enum { MOST_STEPS = 80 };

// A convex piece of the body and one of the item.
typedef struct {
  const GzBody *body;
  double slop;
  bool upright; // both are boxes along the axes, perhaps rounded
  GzBox box;    // if so, the item's core
  GzHull a, b;  // if not, the two pieces; b's radius is set either way
  GzVec wall;   // the normal of a half-plane, or zero
} Pair;

typedef struct {
  const GzItem *item;
  GzVec motion; // zero for an overlap
  const GzDrop *drop;
  bool found;
  GzContact *contact;
} Hunt;

GZ_INLINE GzGap gapAt(const Pair *pair, GzVec shift) {
  if (!pair->upright)
    return gzIsZero(pair->wall)
               ? gzGap(&pair->a, &pair->b, shift)
               : (GzGap){gzGapAlong(&pair->a, &pair->b, shift, pair->wall), pair->wall};
  const GzBody *body = pair->body;
  GzVec at = gzAdd(body->position, shift);
  GzVec before = gzSub(gzSub(pair->box.min, body->core.max), at),
        after = gzSub(at, gzSub(pair->box.max, body->core.min));
  GzVec gaps = gzUpper(before, after),
        signs = {before.x >= after.x ? -1 : 1, before.y >= after.y ? -1 : 1};
  double reach = pair->a.radius + pair->b.radius;
  if (reach > 0 && gaps.x > 0 && gaps.y > 0) {
    double length = gzLength(gaps);
    return (GzGap){length - reach, {signs.x * gaps.x / length, signs.y * gaps.y / length}};
  }
  return gaps.x > gaps.y ? (GzGap){gaps.x - reach, {signs.x, 0}}
                         : (GzGap){gaps.y - reach, {0, signs.y}};
}

// The side or corner of a hull that is farthest in a direction.
typedef struct {
  GzVec point;
  double low, high; // its extent across the direction, from an origin
} Feature;

static Feature featureOf(const GzHull *hull, GzVec direction, GzVec origin, double slop) {
  Feature feature = {hull->oval ? gzAdd(hull->points[0], gzHullReach(hull, direction))
                                : hull->points[0],
                     INFINITY, -INFINITY};
  uint32_t count = hull->oval ? 0 : hull->count;
  for (uint32_t i = 1; i < count; i++)
    if (gzDot(gzSub(hull->points[i], feature.point), direction) > 0)
      feature.point = hull->points[i];
  feature.low = feature.high = gzRoughCross(direction, gzSub(feature.point, origin));
  for (uint32_t i = 0; i < count; i++) {
    if (gzDot(gzSub(feature.point, hull->points[i]), direction) > 4 * slop) continue;
    double across = gzRoughCross(direction, gzSub(hull->points[i], origin));
    feature.low = gzMin(feature.low, across);
    feature.high = gzMax(feature.high, across);
  }
  return feature;
}

// Fills in the point and the resting place. Gives how wide the contact is.
GZ_INLINE double describe(const Pair *pair, GzVec shift, GzContact *contact) {
  const GzBody *body = pair->body;
  GzVec normal = contact->normal, face;
  double width, reach = pair->a.radius + pair->b.radius;
  if (pair->upright) {
    GzBox own = gzBoxShift(body->core, gzAdd(body->position, shift));
    GzBox shared = {gzBoxClamp(pair->box, own.min), gzBoxClamp(pair->box, own.max)};
    face = gzVec(normal.x < 0 ? pair->box.min.x : pair->box.max.x,
                 normal.y < 0 ? pair->box.min.y : pair->box.max.y);
    GzVec middle = gzBoxCenter(shared);
    contact->point =
        gzAlong(gzVec(normal.x == 0 ? middle.x : face.x, normal.y == 0 ? middle.y : face.y), normal,
                pair->b.radius);
    width = normal.x * normal.y != 0 ? 0
            : normal.x == 0 ? gzMin(own.max.x - pair->box.min.x, pair->box.max.x - own.min.x)
                            : gzMin(own.max.y - pair->box.min.y, pair->box.max.y - own.min.y);
  } else {
    Feature theirs = featureOf(&pair->b, normal, body->position, pair->slop);
    Feature own = featureOf(&pair->a, gzNegate(normal), gzSub(body->position, shift), pair->slop);
    bool endless = !gzIsZero(pair->wall);
    double low = endless ? -own.high : gzClamp(-own.high, theirs.low, theirs.high),
           high = endless ? -own.low : gzClamp(-own.low, theirs.low, theirs.high);
    face = theirs.point;
    double along = (low + high) / 2 - gzRoughCross(normal, gzSub(face, body->position));
    contact->point =
        gzAlong(gzAlong(face, gzPerp(normal), along), normal, pair->b.oval ? 0 : pair->b.radius);
    width = endless ? INFINITY : gzMin(-own.low - theirs.low, theirs.high + own.high);
  }
  contact->rest = NAN;
  if (body->convex && !pair->a.oval && !pair->b.oval && normal.x * normal.y == 0) {
    GzVec rest = gzAlong(gzSub(face, normal.x + normal.y < 0 ? body->core.max : body->core.min),
                         normal, reach);
    contact->rest = normal.x == 0 ? rest.y : rest.x;
  }
  return width;
}

static bool isFace(const Pair *pair, GzVec normal) {
  if (pair->upright) return normal.x * normal.y == 0;
  Feature feature = featureOf(&pair->b, normal, pair->body->position, pair->slop);
  return pair->b.radius > 0 || !gzIsZero(pair->wall) || feature.high - feature.low > 4 * pair->slop;
}

// A one-way shape stops only what comes from outside it, onto its solid side. Its corner is no
// wall to a round body that is not coming down.
static bool stopsOneWay(const Pair *pair, const Hunt *hunt, double startGap, GzVec normal) {
  GzVec side = hunt->item->oneWay;
  return startGap >= -16 * pair->slop && gzDot(normal, side) > 0x1p-30 &&
         (gzDot(hunt->motion, side) < 0 || gzDot(normal, side) > 0.65 || isFace(pair, normal));
}

// The other side of a corner is on the hand where the gap opens.
static GZ_NOINLINE GzVec normalBeside(const Pair *pair, GzVec shift, GzVec normal) {
  GzVec aside = gzScale(gzPerp(normal), 64 * pair->slop);
  GzGap left = gapAt(pair, gzAdd(shift, aside)), right = gapAt(pair, gzSub(shift, aside));
  return left.width > right.width ? left.normal : right.normal;
}

// A skin rounds corners, and so tilts the normal at a seam. The side next to the corner is truer.
static void preferSide(const Pair *pair, GzVec motion, GzContact *contact) {
  GzVec round = contact->normal;
  double nearest = 0.85;
  for (const GzHull *hull = &pair->a; hull; hull = hull == &pair->a ? &pair->b : NULL) {
    for (uint32_t i = 0; i < hull->count; i++) {
      GzVec side = gzUnit(gzPerp(gzSub(hull->points[(i + 1) % hull->count], hull->points[i])));
      if (gzDot(side, round) < 0) side = gzNegate(side);
      if (gzDot(side, round) <= nearest || gzDot(side, motion) >= 0) continue;
      double gap = gzGapAlong(&pair->a, &pair->b, gzVec(0, 0), side);
      if (gap < -pair->slop / 2) continue;
      nearest = gzDot(side, round);
      contact->normal = side;
      contact->t = gzClamp(-gap / gzDot(side, motion), 0, contact->key);
    }
  }
}

// The gap is convex in t, so Newton's method finds where it reaches -slop and never oversteps.
GZ_INLINE void huntInPair(const Pair *pair, Hunt *hunt) {
  GzVec motion = hunt->motion;
  GzGap gap = gapAt(pair, gzVec(0, 0));
  GzContact found = {.key = gap.width, .normal = gap.normal};
  if (gzIsZero(motion)) {
    if (gap.width >= gzMin(hunt->contact->key, -pair->slop / 4)) return;
    describe(pair, motion, &found);
  } else {
    double startGap = gap.width, t = 0, closing;
    for (int step = 1;; step++) {
      closing = -gzDot(gap.normal, motion);
      double room = gzMax(gap.width + pair->slop, 0);
      if (closing <= pair->slop / 16 || room > closing * (gzMin(hunt->contact->key, 1) - t)) return;
      found.key = t + room / closing;
      if (room <= pair->slop / 16 || step == MOST_STEPS || found.key == t) break;
      t = found.key;
      gap = gapAt(pair, gzScale(motion, t));
    }
    if (hunt->item->isOneWay && !stopsOneWay(pair, hunt, startGap, gap.normal)) return;
    found.normal = gap.normal;
    found.t = gzClamp(t + gap.width / closing, 0, 1);
    if (!pair->upright && pair->body->skin > 0 && pair->body->radius + pair->b.radius == 0 &&
        !pair->a.oval && gzIsZero(pair->wall))
      preferSide(pair, motion, &found);
    if (found.t * closing <= pair->slop / 4) found.t = 0;
    // Where corners meet exactly, a neighbour's face is the truer contact.
    found.corner =
        describe(pair, gzScale(motion, found.t), &found) <= 4 * pair->slop + 2 * pair->body->skin;
    if (hunt->drop && hunt->item->isOneWay &&
        gzDot(gzSub(found.point, hunt->drop->point), hunt->drop->normal) > -4096 * pair->slop)
      return;
    if (found.corner) {
      found.key += pair->slop / 4 / closing;
      found.otherNormal = normalBeside(pair, gzScale(motion, found.t), found.normal);
    }
    if (startGap < -16 * pair->slop) found.rest = NAN;
    if (found.key >= hunt->contact->key) return;
  }
  *hunt->contact = found;
  hunt->found = true;
}

static GZ_NOINLINE void huntInHulls(const Pair *pair, Hunt *hunt) { huntInPair(pair, hunt); }

static void huntInPiece(Pair *pair, const GzShape *shape, GzBox cover, Hunt *hunt) {
  pair->slop = gzMax(pair->body->slop, 0x1p-46 * shape->radius);
  if (shape->form == GZ_EDGES && !gzIsManyPieces(pair->body, shape)) {
    pair->b = gzHullOf(shape);
    huntInHulls(pair, hunt);
    return;
  }
  // Edges are cut down to the neighbourhood, where doubles are as fine as the body's own.
  GzVec center = gzBoxCenter(cover), ends[2];
  double nearby = 2 * (gzLength(gzBoxSize(cover)) + gzLength(hunt->motion) + shape->radius);
  if (shape->type == GZ_HALF_PLANE) pair->wall = gzUnit(shape->points[1]);
  GzWalk walk;
  GzPart part;
  for (gzStartWalk(&walk, shape, gzProbeSweep(cover, hunt->motion)); gzNextPart(&walk, &part);) {
    pair->b = gzPartHull(&part, center, nearby, ends);
    huntInHulls(pair, hunt);
  }
}

static GZ_NOINLINE void huntInShape(const GzBody *body, const GzShape *shape, Hunt *hunt) {
  GzSmallShape small;
  const GzShape *own = gzItemShape(&body->item, &small);
  Pair pair = {.body = body, .slop = body->slop};
  if (body->convex) {
    pair.a = gzHullOf(own);
    if (!pair.a.oval) pair.a.radius += body->skin;
    huntInPiece(&pair, shape, gzBodyCover(body), hunt);
    return;
  }
  GzWalk walk;
  GzPart part;
  for (gzStartWalk(&walk, own,
                   gzProbeSweep(gzBoxGrow(gzCover(shape), body->skin), gzNegate(hunt->motion)));
       gzNextPart(&walk, &part);) {
    pair.a = (GzHull){own->points + walk.edge, 2, gzSkinAgainst(body, shape), false};
    huntInPiece(&pair, shape, gzBoxGrow(gzPartCover(&part), body->skin), hunt);
  }
}

GZ_INLINE bool run(const GzBody *body, Hunt hunt) {
  Pair pair;
  bool upright = body->upright && body->skin == 0;
  if (upright && hunt.item->storage == GZ_PLAIN_BOX) {
    pair.box = gzItemCover(hunt.item);
    pair.b.radius = 0;
  } else {
    GzSmallShape small;
    const GzShape *shape = gzItemShape(hunt.item, &small);
    if (!upright || !shape->upright) {
      huntInShape(body, shape, &hunt);
      return hunt.found;
    }
    pair.box =
        shape->form == GZ_ROD ? gzBoxAround(shape->points[0], shape->points[1]) : gzCover(shape);
    pair.b.radius = shape->radius;
  }
  pair.body = body;
  pair.slop = gzMax(body->slop, 0x1p-46 * pair.b.radius);
  pair.upright = true;

  pair.a.oval = pair.b.oval = false;
  pair.a.radius = body->radius;
  huntInPair(&pair, &hunt);
  return hunt.found;
}

bool gzFindEntry(const GzBody *body, const GzItem *item, GzVec motion, const GzDrop *drop,
                 GzContact *contact) {
  return !gzIsZero(motion) && run(body, (Hunt){item, motion, drop, false, contact});
}

bool gzFindOverlap(const GzBody *body, const GzItem *item, GzContact *contact) {
  return run(body, (Hunt){item, {0, 0}, NULL, false, contact});
}
