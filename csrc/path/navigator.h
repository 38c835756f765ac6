// A mesh of the places where a circle's centre has room among a world's items. It follows the
// world, and is always just what a new one would be.
#ifndef GZ_NAVIGATOR_H
#define GZ_NAVIGATOR_H

#include "../polygon/mesh.h"
#include "../world/world.h"

// An item as the mesh has it.
typedef struct {
  GzBox aabb;
  bool blocks;
} GzKnownItem;

// The open space at a vertex runs leftward from one wall to another. A path can turn there only if
// that is half a turn or more.
typedef struct {
  uint32_t first; // the first wall's half-edge, or GZ_NONE where no path turns
  uint32_t last;  // the vertex at the other end of the last
} GzWedge;

// What the search with this number has found of a wedge or a triangle.
typedef struct {
  double distance;
  uint64_t search;
} GzVisit;

// A part of a search that waits its turn, by least estimate.
typedef struct {
  double estimate;
  uint32_t root, edge, left, right;
} GzOpenNode;

typedef GZ_ARRAY(GzOpenNode) GzOpenList;

typedef struct {
  GZ_ARRAY(GzKnownItem) items; // by id
  GZ_ARRAY(GzBox) damage;      // where the mesh is out of date
  GZ_ARRAY(GzWedge) wedges;    // by half-edge
  GZ_ARRAY(GzVisit) visits;    // by half-edge
  GzIds labels;                // by triangle. Those that are connected have labels in one set
  GzIds regions, queued;       // by label: its parent in its set, and a count for the search
  GzIds starts, goals;         // the triangles that hold a path's ends
  GZ_ARRAY(struct GzRoot) roots;
  GzOpenList open;
  GzMesh mesh;
  GzObserver observer;
  GzAllocator allocator;
  GzJob job;
  GzWorld *world;
  GzBox room;          // for the centre
  double radius;       // less its give
  double pixel, reach; // the farthest that an obstacle's outline is outside its AABB
  uint32_t ignored;    // as in the filter
  uint64_t searches;
  bool centered; // its points had to be rounded to the centres of pixels
  bool asking;   // its filter is running
} GzNavigator;

// Its bounds are too narrow for the circle, so it has no mesh.
GZ_INLINE bool gzHasNoRoom(const GzNavigator *nav) { return nav->room.min.x > nav->room.max.x; }

// It must not move in memory, and the world must outlast it.
void gzInitNavigator(GzNavigator *nav, GzWorld *world, GzBox bounds, double radius);
void gzFreeNavigator(GzNavigator *nav);
// The next call makes a new one.
void gzDiscardMesh(GzNavigator *nav);

// Brings the mesh up to date. Every other call needs this first, and the world's index ready.
GzStatus gzFollowWorld(GzNavigator *nav, GzFilter *filter);

// In an order that depends only on their points.
bool gzListTriangles(const GzNavigator *nav, GzAllocator *allocator, GzPoints *triangles);

#endif
