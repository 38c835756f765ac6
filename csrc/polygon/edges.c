// Rings and half-planes as edges.
#include "edges.h"

void gzAddRing(GzJob *job, GzEdges *edges, int operand, const GzVec *points, size_t count) {
  for (size_t i = 0; i < count; i++)
    gzAddEdge(job, edges, operand, points[i], points[i + 1 < count ? i + 1 : 0]);
}

// The box is within this of its centre, however that was rounded.
static double reachOf(GzBox box) {
  return gzMaxAbs(gzBoxSize(box)) + GZ_CLIP_MARGIN * gzBoxMaxAbs(box);
}

GzSpan gzChordAcross(const GzStraight *line, GzBox box) {
  GzVec center = gzBoxCenter(box), heading = gzHeading(line), along = gzUnit(heading);
  double reach = reachOf(box), aside = gzSide(line, center) / gzLength(heading);
  GzVec foot = gzAlong(center, gzPerp(along), -gzClamp(aside, -reach, reach));
  // A line along an axis keeps its own coordinate.
  if (fabs(aside) < reach)
    foot = gzVec(along.x == 0 ? line->start.x : foot.x, along.y == 0 ? line->start.y : foot.y);
  return gzSpan(gzFlushVec(gzAlong(foot, along, -reach)), gzFlushVec(gzAlong(foot, along, reach)));
}

void gzBoundHalfPlane(const GzStraight *line, GzBox box, GzVec corners[4]) {
  GzSpan chord = gzChordAcross(line, box);
  GzVec depth = gzPerp(gzSpanVec(chord));
  corners[0] = chord.from;
  corners[1] = chord.to;
  corners[2] = gzFlushVec(gzAdd(chord.to, depth));
  corners[3] = gzFlushVec(gzAdd(chord.from, depth));
}
