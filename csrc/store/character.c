// A character's options, and what it remembers of its last move.
#include "character.h"

// Version 1 has the steepest slope only as a rotation. This is Newton's method, as libm's atan2
// differs between platforms.
static double angleOf(GzVec rotation) {
  double angle = GZ_PI / 4;
  for (int step = 0; step < 6; step++) angle += gzFloatCross(gzRotation(angle), rotation);
  return gzClamp(angle, 0, GZ_PI / 2);
}

static void streamSupport(GzWorldStream *stream, GzSupport *support) {
  GzStream *bytes = &stream->bytes;
  support->rank = gzStreamRank(stream, support->rank);
  support->position = gzStreamVecSum(bytes, support->position);
  support->foot = gzStreamVecSum(bytes, support->foot);
  support->angle = gzStreamSum(bytes, support->angle);
  support->width = fabs(gzStreamSum(bytes, support->width));
  // In version 1, a floor that had got a new shape since did not carry, and so it starts afresh.
  const GzItem *floor = gzHasRank(stream->world, support->rank)
                            ? gzItem(stream->world, gzIdOf((uint32_t)support->rank))
                            : &(GzItem){0};
  if (gzStreamInteger(bytes, floor->version, 1) == floor->version) return;
  support->position = gzItemPosition(floor);
  support->angle = gzItemAngle(floor);
}

void gzStreamCharacter(GzWorldStream *stream, GzCharacter *self) {
  GzStream *bytes = &stream->bytes;
  GzCharacterOptions *options = &self->options;
  GzVec *directions[] = {&self->steepest, &self->floorNormal, &self->wallNormal};
  bool *flags[] = {&self->grounded, &self->onWall, &self->onCeiling, &self->crushed,
                   &self->dropping};
  // The first option, `up`, stands with the other directions.
  gzStreamOption(bytes, gzCharacterOptionTable, options);
  for (int i = 0; i < 3; i++) *directions[i] = gzStreamDirection(bytes, *directions[i]);
  gzStreamOptions(bytes, gzCharacterOptionTable + 1, options);
  if (bytes->input && bytes->version == 1) options->maxSlope = angleOf(self->steepest);
  for (int i = 0; i < 5; i++) *flags[i] = gzStreamInteger(bytes, *flags[i], 1);
  self->floorVelocity.x = gzStreamDouble(bytes, self->floorVelocity.x);
  self->floorVelocity.y = gzStreamDouble(bytes, self->floorVelocity.y);
  self->since = gzStreamTime(stream, self->since);
  self->version = (uint8_t)gzStreamInteger(bytes, self->version, 1);
  self->wall = gzStreamRank(stream, self->wall);
  self->crusher = gzStreamRank(stream, self->crusher);
  if (bytes->version >= 2 && !bytes->hashes) {
    self->ceiling = gzStreamRank(stream, self->ceiling);
    self->ceilingNormal = gzStreamDirection(bytes, self->ceilingNormal);
  }
  self->supportCount = gzStreamFew(bytes, self->supportCount, GZ_MOST_SUPPORTS);
  for (int i = 0; i < self->supportCount; i++) streamSupport(stream, &self->supports[i]);
  gzRequire(bytes,
            !gzIsZero(options->up) && isfinite(self->floorVelocity.x + self->floorVelocity.y) &&
                (self->supportCount > 0 || !self->grounded),
            "a character's numbers make no sense");
}
