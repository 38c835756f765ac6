// How items have moved. Riding, strikes and one-way shapes all read the one record that an item
// keeps, GzMotionRecord. An update is a motion. A teleport ends the record, and a new shape is no
// break in it.
#ifndef GZ_MOTION_H
#define GZ_MOTION_H

#include "../base/trig.h"
#include "item.h"

// A motion of an item's anchor, and the angle that it ended at.
typedef struct {
  GzVec from, to;
  double turn, angle;
} GzRigidMotion;

GZ_INLINE GzRigidMotion gzAtRest(GzVec position, double angle) {
  return (GzRigidMotion){position, position, 0, angle};
}
GZ_INLINE bool gzIsAtRest(GzRigidMotion motion) {
  return motion.turn == 0 && gzEqual(motion.from, motion.to);
}

// How far a motion takes the point that starts here.
GZ_INLINE GzVec gzShiftAt(GzRigidMotion motion, GzVec point) {
  GzVec shift = gzSub(motion.to, motion.from), arm = gzSub(point, motion.from);
  return motion.turn == 0 ? shift
                          : gzAdd(shift, gzSub(gzRotate(arm, gzRotation(motion.turn)), arm));
}

// Whether two items move as one rigid body, like the tiles of a platform or of a still floor.
GZ_INLINE bool gzMoveAsOne(GzRigidMotion a, GzRigidMotion b, double tolerance) {
  return fabs(a.turn - b.turn) <= GZ_NORMAL_ERROR &&
         gzMaxAbs(gzSub(gzShiftAt(a, b.from), gzSub(b.to, b.from))) <= tolerance;
}

// Its last motion, if that came after this tick of the clock.
GzRigidMotion gzMotionSince(const GzItem *item, uint64_t since);

GZ_INLINE bool gzHasTeleported(const GzItem *item, uint64_t since) {
  return item->state && item->state->motion.teleportedAt > since;
}

// An item's frame goes along with its updates, but stays put when a new shape brings another
// anchor. This gives the frame for a pose.
GZ_INLINE GzRigidMotion gzFrameAt(const GzItem *item, GzVec position, double angle) {
  const GzMotionRecord *record = item->state ? &item->state->motion : NULL;
  if (!record || (gzIsZero(record->frame) && record->frameTurn == 0))
    return gzAtRest(position, angle);
  return gzAtRest(gzAdd(position, gzRotate(record->frame, gzRotation(angle))),
                  angle + record->frameTurn);
}

// The item has a new shape, and the old one had this pose.
void gzNoteNewAnchor(GzItem *item, GzVec oldPosition, double oldAngle);
void gzNoteTeleport(GzItem *item, uint64_t clock);

// At the turning point of its way, a platform moves by a rounding. That counts as rest.
GZ_INLINE bool gzMoves(GzRigidMotion motion, double tolerance) {
  return !gzMoveAsOne(motion, gzAtRest(motion.from, 0), tolerance);
}

#endif
