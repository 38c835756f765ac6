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

// Each of an outline's edges is in the first free slot from that of its hash. Probing stops after a
// few, so that many equal edges cost no more. An edge that is missed only adds damage.
enum { MOST_PROBES = 32 };

static uint32_t *firstSlotOf(const GzIds *table, const GzVec edge[2]) {
  uint64_t bits[2];
  memcpy(bits, edge, sizeof bits);
  uint64_t hash = gzScramble((bits[0] << 29 | bits[0] >> 35) ^ bits[1] ^ bits[1] >> 32);
  return table->data + (hash * (table->count - MOST_PROBES) >> 32);
}

static bool isPartner(const GzPoints *outline, const bool *paired, size_t index,
                      const GzVec edge[2]) {
  return index < outline->count / 2 && !paired[index] &&
         gzEqual(outline->data[2 * index], edge[0]) &&
         gzEqual(outline->data[2 * index + 1], edge[1]);
}

// Pairs off the edges that two outlines share: `paired` has those of the old one, then the new. An
// edge's partner nearly always follows the last one's.
static void pairEdges(GzNavigator *nav, const GzPoints *before, const GzPoints *after,
                      bool *paired) {
  GzIds table = {0};
  if (!GZ_FILL(&nav->job, &table, before->count + MOST_PROBES, 0xff)) return;
  for (size_t i = 0; i < before->count / 2; i++) {
    uint32_t *slot = firstSlotOf(&table, before->data + 2 * i);
    for (int probes = 1; *slot != GZ_NONE && probes < MOST_PROBES; probes++) slot++;
    *slot = (uint32_t)i;
  }
  for (size_t i = 0, partner = 0; i < after->count / 2; i++, partner++) {
    const GzVec *edge = after->data + 2 * i;
    for (int probes = 0; probes < MOST_PROBES && !isPartner(before, paired, partner, edge);
         probes++)
      partner = firstSlotOf(&table, edge)[probes];
    if (isPartner(before, paired, partner, edge))
      paired[partner] = paired[before->count / 2 + i] = true;
  }
  gzFreeArray(&nav->allocator, &table.raw);
}

// The edges that differ make closed loops, and nothing changes outside those. Each run of them gets
// a box. The boxes of one loop meet, so the repair joins them, and takes in all that the loop
// holds.
static void damageRuns(GzNavigator *nav, const GzPoints *outline, const bool *paired) {
  GzBox run = gzNowhere();
  for (size_t i = 0; i <= outline->count; i += 2) {
    if (i < outline->count && !paired[i / 2]) {
      run = gzBoxUnion(run, gzBoxAround(outline->data[i], outline->data[i + 1]));
    } else if (run.min.x <= run.max.x) {
      addDamage(nav, gzBoxGrow(run, 4 * nav->pixel));
      run = gzNowhere();
    }
  }
}

static void damageDifference(GzNavigator *nav, const GzPoints *before, const GzPoints *after) {
  GZ_ARRAY(bool) paired = {0};
  if (!GZ_FILL(&nav->job, &paired, (before->count + after->count) / 2, 0)) return;
  pairEdges(nav, before, after, paired.data);
  damageRuns(nav, before, paired.data);
  damageRuns(nav, after, paired.data + before->count / 2);
  gzFreeArray(&nav->allocator, &paired.raw);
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
