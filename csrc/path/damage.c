// A small item damages its whole box. A large obstacle keeps its outline, so that a crater in it
// damages only the edges that differ.
#include "damage.h"
#include "../base/sort.h"
#include "../shape/group.h"
#include "obstacles.h"

// With up to this many points, an obstacle is as quickly mended whole.
enum { FEW_POINTS = 64 };

// A box outside the room is moved to its edge, as it may still join two boxes that are inside.
static void addDamage(GzNavigator *nav, GzBox box) {
  GzBox all = gzBoxGrow(nav->room, 4 * nav->pixel);
  if (nav->damage.count <= GZ_MOST_DAMAGE)
    (void)GZ_ADD(&nav->job, &nav->damage,
                 (GzBox){gzBoxClamp(all, box.min), gzBoxClamp(all, box.max)});
}

static void damageWhole(GzNavigator *nav, const GzKnownItem *item) {
  GzBox box = gzBoxGrow(item->aabb, nav->reach);
  if ((item->part == GZ_OBSTACLE || item->part == GZ_AREA) &&
      gzBoxesMeet(box, gzBoxGrow(nav->room, 4 * nav->pixel)))
    addDamage(nav, box);
}

// The edges of both outlines, by hash. Each slot counts how often the old one has its edge, less
// how often the new one has.
typedef struct {
  const GzVec *edge;
  int32_t balance;
} Tally;
typedef GZ_ARRAY(Tally) Tallies;

static Tally *tallyOf(const Tallies *table, const GzVec edge[2]) {
  uint64_t bits[4], hash = 0;
  memcpy(bits, edge, sizeof bits);
  for (int i = 0; i < 4; i++) hash = (hash << 17 | hash >> 47) + bits[i];
  for (size_t slot = gzScramble(hash ^ hash >> 32);; slot++) {
    Tally *tally = &table->data[slot & (table->count - 1)];
    if (!tally->edge) tally->edge = edge;
    if (gzEqual(tally->edge[0], edge[0]) && gzEqual(tally->edge[1], edge[1])) return tally;
  }
}

// The edges that differ make closed loops, and nothing changes outside those. Each run of them gets
// a box. The boxes of one loop meet, so the repair joins them, and takes in all that the loop
// holds.
static void damageRuns(GzNavigator *nav, const Tallies *table, const GzPoints *outline) {
  GzBox run = gzNowhere();
  for (size_t i = 0; i <= outline->count; i += 2) {
    if (i < outline->count && tallyOf(table, outline->data + i)->balance != 0) {
      run = gzBoxUnion(run, gzBoxAround(outline->data[i], outline->data[i + 1]));
    } else if (run.min.x <= run.max.x) {
      addDamage(nav, gzBoxGrow(run, 4 * nav->pixel));
      run = gzNowhere();
    }
  }
}

static void damageDifference(GzNavigator *nav, const GzPoints *before, const GzPoints *after) {
  Tallies table = {0};
  if (!GZ_FILL(&nav->job, &table,
               (size_t)2 << gzHighestBit((uint32_t)(before->count + after->count) / 4 * 3), 0))
    return;
  for (size_t i = 0; i < before->count; i += 2) tallyOf(&table, before->data + i)->balance++;
  for (size_t i = 0; i < after->count; i += 2) tallyOf(&table, after->data + i)->balance--;
  damageRuns(nav, &table, before);
  damageRuns(nav, &table, after);
  gzFreeArray(&nav->allocator, &table.raw);
}

static GzPartPlayed partPlayedBy(const GzNavigator *nav, GzFilter *filter, uint32_t id) {
  if (!gzHasItem(nav->world, id)) return GZ_NO_PART;
  const GzItem *item = gzItem(nav->world, id);
  uint64_t layer = (uint64_t)1 << item->leaf.layer;
  if (nav->prices.areas & layer) return GZ_AREA;
  if (nav->prices.links & layer) return GZ_LINK;
  return filter->layers & layer && gzStopsCasts(filter, item) && gzAccepts(nav->world, filter, id)
             ? GZ_OBSTACLE
             : GZ_NO_PART;
}

static void measure(GzNavigator *nav, const GzItem *item, GzKnownItem *known) {
  GzSmallShape small;
  const GzShape *shape = gzItemShape(item, &small);
  gzFailUnless(&nav->job,
               known->part != GZ_LINK || shape->type == GZ_SEGMENT || shape->type == GZ_CHAIN,
               GZ_BAD_LINK);
  known->aabb = gzItemAabb(item);
  nav->reach = gzMax(nav->reach, gzReachOfOutline(nav, shape));
  size_t points = 0;
  for (uint32_t i = 0; i < gzPartCount(shape); i++) points += gzPart(shape, i)->count;
  if (known->part == GZ_OBSTACLE && points > FEW_POINTS)
    known->outline = gzOutlineOfObstacle(nav, shape);
}

bool gzLearnItem(GzNavigator *nav, GzFilter *filter, uint32_t id) {
  while (nav->items.count <= id)
    if (!GZ_ADD(&nav->job, &nav->items, (GzKnownItem){0})) return false;
  GzKnownItem old = nav->items.data[id], now = {.part = partPlayedBy(nav, filter, id)};
  if (now.part != GZ_NO_PART) measure(nav, gzItem(nav->world, id), &now);
  if (old.outline.count > 0 && now.outline.count > 0) {
    damageDifference(nav, &old.outline, &now.outline);
  } else {
    damageWhole(nav, &old);
    damageWhole(nav, &now);
  }
  gzFreeArray(&nav->allocator, &old.outline.raw);
  nav->items.data[id] = now;
  return old.part != GZ_NO_PART || now.part != GZ_NO_PART;
}

void gzForgetItems(GzNavigator *nav) {
  while (nav->items.count > 0)
    gzFreeArray(&nav->allocator, &nav->items.data[--nav->items.count].outline.raw);
  nav->reach = 0;
}
