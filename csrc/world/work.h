// The memory that queries work in and leave their results in. It is kept between queries, so that
// they need not allocate.
#ifndef GZ_WORK_H
#define GZ_WORK_H

#include "../collide/contacts.h"
#include "../collide/surface.h"
#include "../polygon/overlay.h"
#include "item.h"

typedef GZ_ARRAY(struct GzWall) GzWalls;
typedef GZ_ARRAY(struct GzEnvelopePiece) GzEnvelope;

typedef struct {
  GzHit hit;
  uint64_t rank; // ends in the item's id
} GzWorldHit;

typedef struct GzWork {
  GzIds ids, places;
  GzKeys keys;
  GzPoints points;
  GZ_ARRAY(GzIdPair) pairs, sortedPairs;
  GZ_ARRAY(GzWorldHit) hits;
  GzMeetings meetings;
  GzContacts contacts;
  GzWalls walls;
  GzEnvelope envelope;
  GZ_ARRAY(struct GzCollision) collisions;
  GZ_ARRAY(struct GzNeighbour) neighbours, unclear;
  GZ_ARRAY(struct GzObstacle) obstacles;
  GZ_ARRAY(GzConvexPiece) pieces;
  GZ_ARRAY(GzFace) faces;
  GZ_ARRAY(struct GzOffer) exits;
  GZ_ARRAY(struct GzTarget) targets;
  GZ_ARRAY(struct GzPlanned) planned;
  GZ_ARRAY(struct GzChange) changes;
  GZ_ARRAY(struct GzRestoration) restorations;
  GZ_ARRAY(struct GzText) names;
  GZ_ARRAY(struct GzAwake) awake;
  GZ_ARRAY(struct GzParticle) particles;
  GZ_ARRAY(GzConvexPiece) bodyPieces;
  GZ_ARRAY(GzIdPair) bodyPairs;
  GZ_ARRAY(struct GzConstraint) constraints;
  GZ_ARRAY(struct GzContactKey) contactKeys;
  GZ_ARRAY(struct GzApproachingContact) approaches;
  GZ_ARRAY(struct GzCrushedBody) crushed;
  GZ_ARRAY(struct GzImpact) impacts;
  GzIds sleepers, tallies; // the latter is by id, and all 0 between steps
  GzOperands operands;
  GzEdges edges;
  GzPolygons polygons[2];
  GzShapeBuffer body, trial; // copies of shapes: the one that moves, and one tried elsewhere
  struct GzWork *inner;      // for a query inside a filter
  struct GzWork *nested;     // for an item that this one shoves
  uint8_t planner;           // the role of the first item planned
  double subStep;            // of the step that was planned, or 0 if that changes nothing
} GzWork;

// A query inside a filter takes the next work down. All zero is an empty stack.
typedef struct {
  GzWork first;
  int depth; // of filters now running
} GzWorkStack;

// The work for a query at the present depth, or NULL when there is no memory.
GzWork *gzTakeWork(GzAllocator *allocator, GzWorkStack *stack);
GzWork *gzNestedWork(GzAllocator *allocator, GzWork *work);
size_t gzBytesOfWork(const GzWork *work);
void gzFreeWork(GzAllocator *allocator, GzWorkStack *stack);

// Sorts the hits by t, then by order of insertion.
void gzSortHits(GzWork *work);

#endif
