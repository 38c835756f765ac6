// The raw offset curve of Chen and McMains (2005). It winds once round the shape, a rectangle on
// each edge and a sector on each outer corner.
#include "contour.h"
#include "../base/trig.h"

typedef struct {
  GzJob *job;
  GzEdges *edges;
  int operand;
  double distance;
  bool tangents, down;
  GzVec step; // the rotation from one chord to the next
  GzVec first, last;
  GzCornerStyle corners, caps;
} Pen;

static void drawTo(Pen *pen, GzVec point) {
  point = gzFlushVec(point);
  if (pen->down)
    gzAddEdge(pen->job, pen->edges, pen->operand, pen->last, point);
  else
    pen->first = point;
  pen->last = point;
  pen->down = true;
}

// A chord over an angle a strays by less than a^2 / 8 of the radius.
static Pen penFor(GzJob *job, GzEdges *edges, int operand, GzContourStyle style) {
  double flatness = style.tolerance > 0 ? style.tolerance / fabs(style.distance) : GZ_FLATNESS,
         quarter = style.tangents ? style.tangents / 4.0
                                  : ceil(GZ_PI / 2 / sqrt(8 * gzMin(flatness, 0.1)));
  gzFailUnless(job, quarter <= GZ_MAX_EDGES / 4.0, GZ_TOO_MANY_POINTS);
  GzVec step = style.distance == 0 || job->status != GZ_OK
                   ? gzVec(1, 0)
                   : gzQuickRotation(copysign(GZ_PI / 2 / quarter, style.distance));
  return (Pen){.job = job,
               .edges = edges,
               .operand = operand,
               .distance = style.distance,
               .tangents = style.tangents,
               .step = step,
               .corners = style.corners,
               .caps = style.caps};
}

// Where the tangents at two normals meet. Along an axis, it is exactly one unit out.
static GzVec miter(GzVec a, GzVec b) {
  GzVec sum = gzAdd(a, b);
  double scale = 1 + gzDot(a, b);
  return gzVec(sum.x / scale, sum.y / scale);
}

// At most a quarter turn, without its first point.
static void drawArc(Pen *pen, GzVec center, GzVec from, GzVec to) {
  for (bool last = false; !last && pen->job->status == GZ_OK;) {
    GzVec next = gzRotate(from, pen->step);
    last = gzFloatCross(next, to) / pen->step.y <= GZ_CHORD_SLACK;
    if (last) next = to;
    drawTo(pen, gzAlong(center, pen->tangents ? miter(from, next) : next, pen->distance));
    from = next;
  }
}

static GzVec quarterOn(const Pen *pen, GzVec normal) {
  return pen->distance > 0 ? gzPerp(normal) : gzNegate(gzPerp(normal));
}

// A point is all cap.
static void drawDot(Pen *pen, GzVec center) {
  GzVec normal = {1, 0};
  for (int i = 0; i < 4; i++, normal = gzPerp(normal)) {
    if (pen->caps.join == GZ_ROUND_JOIN) drawArc(pen, center, normal, gzPerp(normal));
    if (pen->caps.join == GZ_MITER_JOIN)
      drawTo(pen, gzAlong(center, miter(normal, gzPerp(normal)), pen->distance));
  }
}

// The outer side of a corner, between two normals.
static void drawJoin(Pen *pen, GzCornerStyle style, GzVec corner, GzVec from, GzVec to) {
  double distance = pen->distance, limit = style.miterLimit;
  if (style.join == GZ_ROUND_JOIN) {
    if (!pen->tangents) drawTo(pen, gzAlong(corner, from, distance));
    if (gzDot(from, to) < 0) {
      drawArc(pen, corner, from, quarterOn(pen, from));
      from = quarterOn(pen, from);
    }
    drawArc(pen, corner, from, to);
  } else if (style.join == GZ_MITER_JOIN && limit * limit * (1 + gzDot(from, to)) >= 2) {
    drawTo(pen, gzAlong(corner, miter(from, to), distance));
  } else {
    // Each edge runs on to where the miter is cut off, square across its middle.
    GzVec in = gzPerp(from), out = gzPerp(to), middle = gzUnit(gzSub(in, out));
    double runOn =
        style.join == GZ_BEVEL_JOIN || gzDot(in, middle) <= 0
            ? 0
            : (limit * fabs(distance) - distance * gzDot(from, middle)) / gzDot(in, middle);
    drawTo(pen, gzAlong(gzAlong(corner, from, distance), in, runOn));
    drawTo(pen, gzAlong(gzAlong(corner, to, distance), out, -runOn));
  }
}

static void drawCorner(Pen *pen, GzCornerStyle style, GzVec before, GzVec corner, GzVec after) {
  GzVec in = gzSub(corner, before), out = gzSub(after, corner), from = gzNegate(gzPerp(gzUnit(in))),
        to = gzNegate(gzPerp(gzUnit(out)));
  double turn = gzOrient(before, corner, after) * pen->distance, distance = pen->distance;
  // A pose can round the tip of a spike so that it turns the wrong way.
  if (turn > 0 || (gzDot(from, to) < 0 && fabs(gzFloatCross(from, to)) < GZ_SMALL_ANGLE)) {
    drawJoin(pen, style, corner, from, to);
    return;
  }
  // Both rectangles cover the loop that goes in to the corner, so it can be left out. To leave out
  // every one would turn a ring that has shrunk away inside out, so the first is kept.
  double overlap = distance * gzFloatCross(from, to);
  if (pen->down && gzDot(from, to) >= 0 &&
      overlap * overlap <= gzMin(gzDot(in, in), gzDot(out, out))) {
    drawTo(pen, gzAlong(corner, miter(from, to), distance));
    return;
  }
  drawTo(pen, gzAlong(corner, from, distance));
  drawTo(pen, corner);
  drawTo(pen, gzAlong(corner, to, distance));
}

// With `andBack`, the points are a path, which is followed to its end and back.
static void drawRing(Pen pen, const GzVec *points, size_t count, bool andBack) {
  size_t corners = andBack && count > 1 ? 2 * count - 2 : count;
  GzVec before = points[andBack ? count > 1 : count - 1], corner = points[0];
  // Posing may have rounded neighbours to one point.
  for (size_t i = 0; i < count && gzEqual(before, corner); i++)
    before = points[andBack ? i : count - 1 - i];
  for (size_t i = 1, reached = 0; i <= corners; i++) {
    GzVec after = points[i < count ? i : andBack ? corners - i : 0];
    if (gzEqual(after, corner)) continue;
    if (pen.distance == 0)
      drawTo(&pen, corner);
    else
      drawCorner(&pen,
                 andBack && (reached == 0 || (reached < count && i >= count)) ? pen.caps
                                                                              : pen.corners,
                 before, corner, after);
    reached = i;
    before = corner;
    corner = after;
  }
  if (!pen.down && pen.distance > 0) drawDot(&pen, corner);
  if (pen.down) drawTo(&pen, pen.first);
}

void gzAddOffsetRing(GzJob *job, GzEdges *edges, int operand, const GzVec *points, size_t count,
                     GzContourStyle style) {
  drawRing(penFor(job, edges, operand, style), points, count, false);
}

bool gzShrinksAway(const GzVec *points, size_t count, double distance) {
  GzBox box = gzNowhere();
  for (size_t i = 0; i < count; i++) box = gzBoxWith(box, points[i]);
  return gzMin(gzBoxSize(box).x, gzBoxSize(box).y) < 2 * distance;
}

// It is a stretched circle. Where it is moved too, each of the two steps has half of the tolerance.
static void addEllipse(GzJob *job, GzEdges *edges, int operand, const GzShape *shape,
                       GzContourStyle style) {
  GzEdges circle = {0};
  GzVec center = shape->points[0], axis = shape->points[1], radii = shape->points[2];
  if (style.distance != 0) style.tolerance /= 2;
  gzAddOffsetRing(job, &circle, 0, &(GzVec){0, 0}, 1,
                  (GzContourStyle){.distance = 1,
                                   .tolerance = style.tolerance / shape->radius,
                                   .tangents = style.tangents});
  GzVec *points = circle.ends.data;
  for (size_t i = 0; i < circle.operands.count; i++)
    points[i] = gzFlushVec(
        gzAdd(center, gzRotate(gzVec(points[2 * i].x * radii.x, points[2 * i].y * radii.y), axis)));
  if (job->status == GZ_OK)
    gzAddOffsetRing(job, edges, operand, points, circle.operands.count, style);
  GZ_FREE_ARRAYS(job->allocator, GZ_ARRAYS_OF_EDGES(circle));
}

void gzAddContour(GzJob *job, GzEdges *edges, int operand, const GzShape *shape,
                  GzContourStyle style) {
  if (shape->radius > 0) style.corners.join = style.caps.join = GZ_ROUND_JOIN;
  if (shape->form == GZ_FORM_ELLIPSE) {
    addEllipse(job, edges, operand, shape, style);
    return;
  }
  style.distance += shape->radius;
  Pen pen = penFor(job, edges, operand, style);
  bool path = shape->form == GZ_FORM_CAPSULE || shape->type == GZ_CHAIN;
  // A closed chain has no ends. A short piece over its first point makes the join there.
  const GzVec *end = shape->points + shape->count - 1;
  if (path && shape->count > 2 && gzEqual(shape->points[0], *end) &&
      (pen.corners.join != GZ_ROUND_JOIN || pen.caps.join != GZ_ROUND_JOIN)) {
    pen.caps.join = GZ_BEVEL_JOIN;
    drawRing(pen, (GzVec[]){end[-1], *end, shape->points[1]}, 3, true);
  }
  for (uint32_t first = 0, last; first < shape->count; first = last + 1) {
    last = gzRingEnd(shape, first);
    if (first > 0 && gzShrinksAway(shape->points + first, last - first, style.distance)) continue;
    drawRing(pen, shape->points + first, last - first + path, path);
  }
}
