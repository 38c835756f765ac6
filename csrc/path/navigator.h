// A mesh of the places where a circle's centre has room among a world's items. It follows the
// world, and is always just what a new one would be.
//
// An area is an item that has a cost. Its outline is cut into short borders, which are walls of the
// mesh that a path can cross at their ends.
#ifndef GZ_NAVIGATOR_H
#define GZ_NAVIGATOR_H

#include "../polygon/edges.h"
#include "../polygon/mesh.h"
#include "../world/world.h"
#include "id_set.h"
#include "open_list.h"

#define GZ_MAX_BORDERS 1000000
#define GZ_SPACING_FAULT                                                                           \
  "spacing is too fine: the limit is " GZ_TEXT(                                                    \
      GZ_MAX_BORDERS) " edges round the items that have costs"

typedef struct {
  GzBox bounds;
  double radius;
  double tolerance; // or 0 for GZ_PATH_BULGE of the radius
  double spacing;
} GzNavigatorOptions;

// Which layers are areas and links, and the cost or price of each.
typedef struct {
  uint64_t areas, links;
  double of[GZ_MAX_LAYERS];
} GzPrices;

typedef enum { GZ_NO_PART, GZ_OBSTACLE, GZ_AREA, GZ_LINK } GzPartPlayed;

// An item as the mesh has it.
typedef struct {
  GzBox aabb;
  GzPoints outline; // of a large obstacle: two points for each edge
  GzPartPlayed part;
} GzKnownItem;

// A sector is the open space of one cost at a vertex. It runs leftward from one edge to another.
typedef struct {
  uint32_t first; // its first half-edge, which also stands for it
  uint32_t last;  // the vertex at the far end of its last edge
  bool wide;      // it is half a turn or more, so a path can turn there
  bool crosses;   // it has a neighbour of another cost
} GzSector;

// Its ends are the nearest places with room.
typedef struct {
  GzVec ends[2];
  double price;
  uint64_t rank; // of its item
  bool oneWay;
} GzLink;

typedef struct {
  GZ_ARRAY(GzKnownItem) items; // by id
  GZ_ARRAY(GzBox) damage;      // where the mesh is out of date
  GZ_ARRAY(GzSector) sectors;  // by half-edge
  GZ_ARRAY(double) costs;      // by triangle, or empty where there are no layers of areas
  GZ_ARRAY(uint8_t) waysOut;   // by triangle: see dead_ends.c
  GzIds labels;                // by triangle. Those that are connected have labels in one set
  GzIds regions, queued;       // by label: its parent in its set, and a count for the search
  GzIds hints;                 // for each cell of a grid over the room, a triangle near it
  uint32_t hintsAcross;
  GZ_ARRAY(GzLink) links;
  // Link k has the ends 2 k and 2 k + 1. Each key is a triangle or a region, then an end within it.
  GzKeys endsByTriangle, endsByRegion;
  GzIdSet withEnds; // the triangles that hold any
  GzIdSet visited;  // for one search at a time, as are the next two
  GzOpenList open;
  GzIds found;
  GzMesh mesh;
  GzObserver observer;
  GzAllocator allocator;
  GzJob job;
  GzWorld *world;
  GzPrices prices;
  GzBox bounds, room; // for the whole circle, and for its centre
  double radius;      // less its give
  double tolerance, spacing;
  double pixel, reach; // the farthest that an obstacle's outline is outside its AABB
  uint32_t ignored;    // as in the filter
  uint64_t version;    // goes up with each change
  bool centered;       // its points had to be rounded to the centres of pixels
  bool asking;         // its filter is running
} GzNavigator;

// Its bounds are too narrow for the circle, so it has no mesh.
GZ_INLINE bool gzHasNoRoom(const GzNavigator *nav) { return nav->room.min.x > nav->room.max.x; }

GZ_INLINE bool gzBlocksPaths(const GzMesh *mesh, uint32_t edge) {
  return mesh->edges.data[edge].wall && !mesh->edges.data[edge].divides;
}

// Of a unit of length in a half-edge's triangle.
GZ_INLINE double gzCostAt(const GzNavigator *nav, uint32_t edge) {
  return nav->costs.count > 0 ? nav->costs.data[edge / 3] : 1;
}

// Whether a straight way ends at a half-edge, because it is blocked or its cost changes.
GZ_INLINE bool gzEndsView(const GzNavigator *nav, uint32_t edge) {
  return gzBlocksPaths(&nav->mesh, edge) ||
         gzCostAt(nav, edge) != gzCostAt(nav, gzTwin(&nav->mesh, edge));
}

// It must not move in memory, and the world must outlast it.
void gzInitNavigator(GzNavigator *nav, GzWorld *world, GzNavigatorOptions options);
void gzFreeNavigator(GzNavigator *nav);
// The next call makes a new one.
void gzDiscardMesh(GzNavigator *nav);
void gzSetPrices(GzNavigator *nav, const GzPrices *prices);

// Brings the mesh up to date. Every other call needs this first, and the world's index ready.
GzStatus gzFollowWorld(GzNavigator *nav, GzFilter *filter);

// In an order that depends only on their points.
bool gzListTriangles(const GzNavigator *nav, GzAllocator *allocator, GzPoints *triangles);

#endif
