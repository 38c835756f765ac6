// Box2D's side of the shape benchmark. Each question gets its quickest call, after the same
// rejection by bounding boxes that graze makes.
#include <box2d/b2_distance.h>
#include <box2d/b2_time_of_impact.h>
#include <box2d/box2d.h>
#include <vector>

static std::vector<b2CircleShape> circles;
static std::vector<b2PolygonShape> polygons;
static std::vector<b2Shape *> shapes;
static std::vector<b2AABB> boxes;
static const b2Transform identity(b2Vec2(0, 0), b2Rot(0));

extern "C" void box2dClear(size_t most) {
  circles.clear(), polygons.clear(), shapes.clear(), boxes.clear();
  circles.reserve(most), polygons.reserve(most);
}

// Box2D 2.4 has no capsule, but takes a polygon of two corners with a radius.
extern "C" void box2dAdd(const double *xy, int corners, double radius) {
  b2Vec2 points[8];
  for (int i = 0; i < corners; i++) points[i].Set(xy[2 * i], xy[2 * i + 1]);
  if (corners == 1) {
    shapes.push_back(&circles.emplace_back());
    circles.back().m_p = points[0];
  } else {
    b2PolygonShape &polygon = polygons.emplace_back();
    shapes.push_back(&polygon);
    if (corners > 2) polygon.Set(points, corners);
    for (int i = 0; corners == 2 && i < 2; i++) {
      polygon.m_count = 2;
      polygon.m_vertices[i] = points[i];
      polygon.m_normals[i] = b2Cross(points[!i] - points[i], 1);
      polygon.m_normals[i].Normalize();
    }
  }
  shapes.back()->m_radius = radius;
  shapes.back()->ComputeAABB(&boxes.emplace_back(), identity, 0);
}

extern "C" void box2dDropPair() {
  for (int i = 0; i < 2; i++, shapes.pop_back(), boxes.pop_back())
    shapes.back()->m_type == b2Shape::e_circle ? circles.pop_back() : polygons.pop_back();
}

static bool isCapsule(size_t i) {
  return shapes[i]->m_type == b2Shape::e_polygon && ((b2PolygonShape *)shapes[i])->m_count == 2;
}

// graze rejects by boxes first, except for two circles.
static bool areApart(size_t i) {
  return shapes[i]->m_type != b2Shape::e_circle && !b2TestOverlap(boxes[i], boxes[i + 1]);
}

static b2DistanceOutput distanceOf(size_t i) {
  b2DistanceInput input;
  input.proxyA.Set(shapes[i], 0), input.proxyB.Set(shapes[i + 1], 0);
  input.transformA = input.transformB = identity;
  input.useRadii = true;
  b2SimplexCache cache;
  cache.count = 0;
  b2DistanceOutput output;
  b2Distance(&output, &cache, &input);
  return output;
}

static bool collide(size_t i, b2Manifold *manifold) {
  b2Shape *a = shapes[i], *b = shapes[i + 1];
  if (a->m_type == b2Shape::e_circle)
    b2CollideCircles(manifold, (b2CircleShape *)a, identity, (b2CircleShape *)b, identity);
  else if (b->m_type == b2Shape::e_circle)
    b2CollidePolygonAndCircle(manifold, (b2PolygonShape *)a, identity, (b2CircleShape *)b,
                              identity);
  else
    b2CollidePolygons(manifold, (b2PolygonShape *)a, identity, (b2PolygonShape *)b, identity);
  return manifold->pointCount > 0;
}

// Its polygon manifolds are wrong near a capsule's ends, so there only the distance gives a
// verdict.
extern "C" double box2dPairs(void *) {
  size_t hits = 0;
  b2Manifold manifold;
  for (size_t i = 0; i < shapes.size(); i += 2)
    hits += !areApart(i) && (isCapsule(i) ? distanceOf(i).distance == 0 : collide(i, &manifold));
  return hits;
}

extern "C" double box2dDistances(void *) {
  double sum = 0;
  for (size_t i = 0; i < shapes.size(); i += 2) sum += distanceOf(i).distance;
  return sum;
}

// Points, normals and depths in the world's frame, as graze gives them.
extern "C" double box2dManifolds(void *) {
  size_t hits = 0;
  b2Manifold manifold;
  b2WorldManifold inWorld;
  for (size_t i = 0; i < shapes.size(); i += 2) {
    if (areApart(i) || !collide(i, &manifold)) continue;
    inWorld.Initialize(&manifold, identity, shapes[i]->m_radius, identity, shapes[i + 1]->m_radius);
    hits++;
  }
  return hits;
}

extern "C" double box2dSweeps(void *job) {
  const double *motion = (const double *)job;
  size_t hits = 0;
  for (size_t i = 0; i < shapes.size(); i += 2, motion += 2) {
    b2ShapeCastInput input;
    input.translationB.Set(motion[0], motion[1]);
    b2AABB swept = {boxes[i].lowerBound + input.translationB,
                    boxes[i].upperBound + input.translationB};
    swept.Combine(boxes[i]);
    if (!b2TestOverlap(swept, boxes[i + 1])) continue;
    input.proxyA.Set(shapes[i + 1], 0), input.proxyB.Set(shapes[i], 0);
    input.transformA = input.transformB = identity;
    b2ShapeCastOutput output;
    hits += b2ShapeCast(&output, &input);
  }
  return hits;
}

// The first of each pair turns about the origin. The job has a motion and a turn for each.
extern "C" double box2dTurns(void *job) {
  const double *path = (const double *)job;
  double sum = 0;
  for (size_t i = 0; i < shapes.size(); i += 2, path += 3) {
    b2TOIInput input;
    input.proxyA.Set(shapes[i], 0), input.proxyB.Set(shapes[i + 1], 0);
    input.sweepA = input.sweepB = {b2Vec2(0, 0), b2Vec2(0, 0), b2Vec2(0, 0), 0, 0, 0};
    input.sweepA.c.Set(path[0], path[1]);
    input.sweepA.a = path[2];
    input.tMax = 1;
    b2TOIOutput output;
    b2TimeOfImpact(&output, &input);
    sum += output.t;
  }
  return sum;
}

extern "C" double box2dRays(void *job) {
  const double *ray = (const double *)job;
  size_t hits = 0;
  b2RayCastOutput output;
  for (size_t i = 0; i < shapes.size(); i++, ray += 4)
    hits += shapes[i]->RayCast(&output, {b2Vec2(ray[0], ray[1]), b2Vec2(ray[2], ray[3]), 1},
                               identity, 0);
  return hits;
}
