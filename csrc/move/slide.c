// Collide and slide: what is left of the motion is solved against the contacts where it stops.
#include "advance.h"

// At the mouth of a gap of width 2r, a circle of radius r is within a slop of both sides only when
// their normals are opposite to about sqrt(slop / r). This allows a slop of up to r / 1e6.
#define THIN_WEDGE_SINE 0x1p-10

typedef struct {
  GzVec aim;    // the end of what is left of the first motion
  GzVec target; // the end of the present stretch
  GzVec slid;   // the normal of the face that it is sliding along, or zero
} Slide;

// The mouth of a gap just as wide as a round body looks like a thin wedge. Such a gap runs along a
// flat side, an axis or the middle, and a cast can tell. Gives where to head for.
static GZ_NOINLINE GzVec throughWedge(GzMover *mover, GzVec aim, const GzFace *const on[2]) {
  GzVec start = mover->body.position, a = on[0]->normal, b = on[1]->normal;
  if (gzDot(a, b) >= 0 || fabs(gzFloatCross(a, b)) >= THIN_WEDGE_SINE) return start;
  GzVec normals[] = {a, b, fabs(a.x) > fabs(a.y) ? gzVec(1, 0) : gzVec(0, 1), gzUnit(gzSub(a, b))};
  GzVec middle = gzAlong(start, a, (on[1]->separation - on[0]->separation) / 2),
        places[] = {gzAlong(start, a, -on[0]->separation), gzAlong(start, b, -on[1]->separation),
                    middle, middle};
  double mouth = THIN_WEDGE_SINE * gzBodySize(&mover->body);
  for (int i = 0; i < 4; i++) {
    gzCreep(mover, places[i]);
    GzVec along = gzPerp(normals[i]), motion = gzScale(along, gzDot(gzSub(aim, start), along));
    GzCast cast;
    if (!gzCastBody(mover, motion, true, &cast) || cast.entry.t * gzMaxAbs(motion) > mouth)
      return gzAdd(mover->body.position, motion);
    gzPlaceBody(mover, start);
  }
  return start;
}

// Solving what is left of the first motion, not of the last slide, lets a body rest in a wedge.
static void solve(GzMover *mover, Slide *slide, const GzBlock *block, bool stalled) {
  GzVec position = mover->body.position, aim = slide->aim;
  GzSolution solution;
  if (mover->role == GZ_MOVER && mover->plan->filter->ask)
    gzKeepFirmFaces(mover, block->at.other, true);
  // At the mouth of a tight gap, the cast meets a corner that is too far off to be a contact.
  if (stalled) gzAddPlane(mover, block->normal, 0, GZ_NO_OWNER);
  slide->target = position;
  if (!gzSolveContacts(mover, gzSub(aim, position), &solution)) return;
  for (int i = 0; i < 2 && solution.on[i]; i++) {
    const GzFace *face = solution.on[i];
    if (face->owner == GZ_NO_OWNER || gzSameNormal(face->normal, block->at.normal) ||
        gzSameNormal(face->normal, slide->slid))
      continue;
    GzMeetingPoint at = gzMeetingOfFace(mover, face);
    gzRecord(mover, &at);
  }
  if (solution.on[0] && solution.on[1]) {
    slide->target = throughWedge(mover, aim, solution.on);
    return;
  }
  slide->slid = solution.on[0] ? solution.on[0]->normal : gzVec(0, 0);
  // Along an axis, the aim's coordinate stays exact.
  slide->target = gzVec(slide->slid.x == 0 ? aim.x : position.x + solution.motion.x,
                        slide->slid.y == 0 ? aim.y : position.y + solution.motion.y);
}

// Gives a new goal, for the responses that have one. False if the move ends here.
static bool redirect(GzMover *mover, const GzMeetingPoint *at, GzVec *goal) {
  GzFilter *filter = mover->plan->filter;
  if (at->response == GZ_CUSTOM)
    return mover->plan->status == GZ_OK && filter->respond(filter, mover->id, at->other, goal);
  *goal = gzAlong(*goal, at->normal, -2 * gzDot(gzSub(*goal, mover->body.position), at->normal));
  return at->response == GZ_BOUNCE;
}

void gzSlide(GzMover *mover, GzVec goal) {
  enum { MOST_STALLS = 3 };
  Slide slide = {goal, goal, {0, 0}};
  for (int turn = 0, stalls = 0;
       turn < GZ_MOST_TURNS && !gzEqual(slide.target, mover->body.position); turn++) {
    GzVec before = mover->body.position, tried = slide.target;
    GzBlock block;
    if (!gzAdvance(mover, tried, &block)) return;
    GzResponse response = block.at.response;
    gzRecord(mover, &block.at);
    if (mover->role == GZ_MOVER && response != GZ_SLIDE && response != GZ_SHOVE) {
      if (!redirect(mover, &block.at, &slide.target) || gzEqual(slide.target, tried)) return;
      slide = (Slide){slide.target, slide.target, {0, 0}};
      continue;
    }
    stalls = block.t > 0 ? 0 : stalls + 1;
    if (stalls > MOST_STALLS) return;
    GzVec left = gzAlong(mover->body.position, gzSub(slide.aim, before), 1 - block.t);
    slide.aim =
        gzVec(tried.x == slide.aim.x ? tried.x : left.x, tried.y == slide.aim.y ? tried.y : left.y);
    solve(mover, &slide, &block, stalls == MOST_STALLS);
  }
}
