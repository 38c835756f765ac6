// Box2D's side of the shape benchmark: for each pair, the quickest call that gives a verdict.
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

extern "C" void box2dAdd(const double *xy, int corners, double radius) {
  b2Vec2 points[8];
  for (int i = 0; i < corners; i++) points[i].Set(xy[2 * i], xy[2 * i + 1]);
  if (corners == 1) {
    shapes.push_back(&circles.emplace_back());
    circles.back().m_p = points[0];
  } else {
    shapes.push_back(&polygons.emplace_back());
    polygons.back().Set(points, corners);
  }
  shapes.back()->m_radius = radius;
  shapes.back()->ComputeAABB(&boxes.emplace_back(), identity, 0);
}

extern "C" double box2dPairs(void *) {
  size_t hits = 0;
  b2Manifold manifold;
  for (size_t i = 0; i < shapes.size(); i += 2) {
    b2Shape *a = shapes[i], *b = shapes[i + 1];
    // graze rejects by boxes first, except for two circles.
    if (a->m_type != b2Shape::e_circle && !b2TestOverlap(boxes[i], boxes[i + 1])) continue;
    if (a->m_type == b2Shape::e_circle)
      b2CollideCircles(&manifold, (b2CircleShape *)a, identity, (b2CircleShape *)b, identity);
    else if (b->m_type == b2Shape::e_circle)
      b2CollidePolygonAndCircle(&manifold, (b2PolygonShape *)a, identity, (b2CircleShape *)b,
                                identity);
    else
      b2CollidePolygons(&manifold, (b2PolygonShape *)a, identity, (b2PolygonShape *)b, identity);
    hits += manifold.pointCount > 0;
  }
  return hits;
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
