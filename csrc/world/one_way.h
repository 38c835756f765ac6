// The one rule for what a one-way item stops.
#ifndef GZ_ONE_WAY_H
#define GZ_ONE_WAY_H

#include "../collide/entry.h"
#include "world.h"

// A piece of a body on its way into a piece of a one-way item.
typedef struct {
  const GzConvexPiece *a, *b;
  GzVec shift; // a's, at the entry
  GzVec motion;
  double depth;        // up to which it only touches
  const GzShape *body; // all that moves by `shift`, if there is more to it than a, or else NULL
  uint64_t since;      // the motions of one-way items count from this tick of the clock
} GzApproach;

bool gzOneWayStops(const GzWorld *world, uint32_t id, const GzApproach *approach,
                   const GzEntry *entry);

// The first hit of a ray on a face that a one-way item has toward its solid side.
bool gzRayCastOneWay(const GzItem *item, GzVec from, GzVec to, GzHit *hit);

#endif
