// The contact points of two shapes.
#ifndef GZ_CONTACTS_H
#define GZ_CONTACTS_H

#include "../base/memory.h"
#include "convex_pieces.h"

typedef struct {
  GzVec point, normal;
  double depth;
  uint32_t item; // in a world
  uint16_t part, otherPart;
} GzContact;

// Two pieces that meet.
typedef struct {
  GzConvexPiece a, b;
  GzSeparation separation;
  uint32_t item;
  bool alone;  // it makes no seam with another item's pieces
  bool mended; // its own normal was that of a seam
} GzMeeting;

typedef GZ_ARRAY(GzContact) GzContacts;
typedef GZ_ARRAY(GzMeeting) GzMeetings;

// Adds the pieces that meet, of two shapes that intersect. `spare` is as for gzPenetration.
bool gzAddMeetings(GzAllocator *allocator, const GzShape *a, const GzShape *b, GzShape *spare,
                   uint32_t item, GzMeetings *meetings);

// Gives a piece whose normal is that of a seam the normal of the surface that it is part of.
void gzMendSeams(GzMeeting *meetings, size_t count, double tolerance);

// Writes a meeting's contacts, and gives how many.
int gzContactsOf(const GzMeeting *meeting, double tolerance, GzContact contacts[2]);

// Fills `contacts`. `meetings` is working memory.
GzStatus gzContacts(GzAllocator *allocator, const GzShape *a, const GzShape *b, GzShape *spare,
                    GzMeetings *meetings, GzContacts *contacts);

#endif
