// The cheapest ways at any angle, outward from some sources. A path is one search from its start,
// which is aimed at its goal. A field is one search backward from its goals, which keeps what it
// has seen, and goes on whenever a point is asked about that it has yet to settle.
#ifndef GZ_WAVEFRONT_H
#define GZ_WAVEFRONT_H

#include "navigator.h"

// About 400 MB of them.
#define GZ_MAX_VIEWS 16000000

typedef enum {
  GZ_AT_SOURCE,
  GZ_AT_CORNER,
  GZ_PAST_BORDER,
  GZ_ON_BORDER, // between two vertices
  GZ_BEFORE_LINK,
  GZ_PAST_LINK
} GzRootKind;

// A point that a way turns at. From its parent, the way is straight or is a link.
typedef struct {
  GzVec point;
  double distance; // the cost from the source
  uint32_t parent; // or GZ_NONE
  uint32_t at;     // the number of its source, a half-edge from its vertex, or the end of its link
  GzRootKind kind;
} GzRoot;

// Whether a stretch on foot starts there.
GZ_INLINE bool gzIsOrigin(const GzRoot *root) {
  return root->kind == GZ_AT_SOURCE || root->kind == GZ_PAST_LINK;
}

// What a root sees of a triangle: the part between its rays to two vertices.
typedef struct {
  uint32_t root, left, right;
  uint32_t next; // of the triangle's views, from the latest to the earliest
  double clock;  // when it was made
} GzTriangleView;

// The cheapest way to a point.
typedef struct {
  uint32_t root; // or GZ_NONE
  GzVec via;     // where the way leaves a border for the point. Otherwise it is the root's point
  double distance;
  double settledAt; // the distance, or its view's clock if rounding has put that higher
  uint32_t view;
} GzWay;

typedef struct {
  GzSpan span;
  uint32_t edge;
} GzPlacedEdge;

typedef struct {
  GZ_ARRAY(GzRoot) roots;
  GzOpenList open;
  GZ_ARRAY(double) distances; // the least found, by sector and then by end of link
  GzIds reached;              // those that are finite
  GZ_ARRAY(GzTriangleView) views;
  GzIds latest, viewed;          // each triangle's latest view, and the triangles that have one
  GzIdSet regions;               // that it can reach
  GzIds holders;                 // the triangles that hold the point that is asked about
  GZ_ARRAY(GzPlacedEdge) around; // the edges of the triangles that hold a source
  GzNavigator *nav;
  double clock; // the greatest estimate that has been taken from the open list
  double range;
  bool isField;
} GzWavefront;

void gzFreeWavefront(GzWavefront *front);

// Forgets the last search. The sources follow, each at a point of the mesh that these triangles
// hold.
bool gzStartWavefront(GzWavefront *front);
void gzAddSource(GzWavefront *front, GzVec point, uint32_t number, const GzIds *triangles);

// For a point of the mesh, which the wavefront's `holders` hold. A path asks once.
GzWay gzFindWay(GzWavefront *front, GzVec point);

#endif
