// Every field of each struct that a save or a snapshot holds. A new field fails to compile here,
// which a check of the size would miss where there is padding. Store the field, under a new version
// of the format, and then add it below. A snapshot copies all but the world whole, so a new
// pointer, or a new field of the world, also needs code in world/snapshot.c.
#include "../move/character.h"

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wmissing-field-initializers"
#endif

#define FIELDS(Struct, ...)                                                                        \
  GZ_UNUSED static Struct copyOf##Struct(Struct it) { return (Struct){__VA_ARGS__}; }

FIELDS(GzPose, it.position, it.anchor, it.angle)
FIELDS(GzItem, {it.leaf}, it.order, it.storage, it.tree, it.waiting, it.sensor, it.isOneWay,
       it.attached, it.version, it.marked, it.changed, it.fresh, it.answered, {{it.plain[0]}},
       it.state, it.updatedAt)
FIELDS(GzMotionRecord, it.from, it.fromAngle, it.frame, it.frameTurn, it.teleportedAt)
FIELDS(GzItemState, it.placedAt, it.movedAt, it.memory, it.parent, it.firstChild, it.nextSibling,
       it.previousSibling, it.motion, it.offset, it.turn, it.oneWay, it.surface)
FIELDS(GzDynamics, it.options, it.filter, it.velocity, it.rest, it.contactCount, {it.sides[0]},
       {it.contacts[0]})
FIELDS(GzBodyFilter, it.layers, it.kind)
FIELDS(GzRest, it.time, it.island, it.islandSize, it.surroundings)
FIELDS(GzRememberedContact, it.other, it.push, it.rub)
FIELDS(GzBodyMemory, it.body, it.character, it.carried, it.ridden, it.pins)
FIELDS(GzPin, it.rank, it.normal, it.point)
FIELDS(GzSupport, it.rank, it.position, it.foot, it.angle, it.width)
FIELDS(GzCharacter, it.options, it.steepest, it.asks, it.layers, it.since, it.version, it.grounded,
       it.onWall, it.onCeiling, it.crushed, it.dropping, it.wall, it.ceiling, it.crusher,
       it.floorNormal, it.wallNormal, it.ceilingNormal, it.floorVelocity, it.supportCount,
       {it.supports[0]})
FIELDS(GzWorld, it.allocator, it.kernels, it.items, it.count, it.vacancy, it.added,
       {it.layerSizes[0]}, {it.trees[0]}, {it.searched[0]}, {it.waiting[0]}, it.stale,
       it.rearranged, it.edited, it.work, it.clock, it.plannedAt, it.tracks, it.changed, it.wasted,
       it.savedAt, it.observers, it.gravity, it.steppedAt, it.bodies, it.bodiesChanged)

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
