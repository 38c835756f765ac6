// Reads an item's record of motion, and carries it over a new shape.
#include "motion.h"

GzRigidMotion gzMotionSince(const GzItem *item, uint64_t since) {
  GzRigidMotion motion = gzAtRest(gzItemPosition(item), gzItemAngle(item));
  if (!item->state || item->updatedAt <= since) return motion;
  double turn = motion.angle - item->state->motion.fromAngle;
  motion.from = item->state->motion.from;
  // A game may wrap its angles, and an update has no path, so it turned the short way.
  if (turn != 0) motion.turn = remainder(turn, 2 * GZ_PI);
  return motion;
}

// The record is kept in range, so that a save can always hold it.
void gzNoteNewAnchor(GzItem *item, GzVec oldPosition, double oldAngle) {
  GzMotionRecord *record = &item->state->motion;
  GzVec position = gzItemPosition(item);
  double angle = gzItemAngle(item);
  if (gzEqual(position, oldPosition) && angle == oldAngle) return;
  GzRigidMotion frame = gzFrameAt(item, oldPosition, oldAngle),
                back = {oldPosition, record->from, record->fromAngle - oldAngle, 0};
  record->from = gzClampToRange(gzAdd(position, gzShiftAt(back, position)));
  record->fromAngle = gzClamp(angle + back.turn, -GZ_LARGEST, GZ_LARGEST);
  record->frame = gzClampToRange(gzUnrotate(gzSub(frame.to, position), gzRotation(angle)));
  record->frameTurn = gzClamp(frame.angle - angle, -GZ_LARGEST, GZ_LARGEST);
}

void gzNoteTeleport(GzItem *item, uint64_t clock) {
  item->state->placedAt = clock;
  item->state->motion = (GzMotionRecord){
      .from = gzItemPosition(item), .fromAngle = gzItemAngle(item), .teleportedAt = clock};
}
