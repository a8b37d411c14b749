// What a level's trees and triangle tests must hold, in a generated level and in four real ones.
#include <optional>
#include <string>
#include <vector>

#include "aimstep/io/level.hpp"
#include "aimstep/locomotion/capsule_mover.hpp"
#include "aimstep/scene/level_scene.hpp"
#include "levels/move_judge.hpp"
#include "support/data.hpp"
#include "support/generated_level.hpp"

namespace aimstep::test::level_trees {

/// Tries every triangle and solid of the source, in its own order.
class BruteForce {
 public:
  explicit BruteForce(const LevelSource& source) {
    for (const auto& [shape, label] : source.colliders) {
      parts_.push_back(
          {{shape, label}, shape.is_solid() ? LevelMesh{} : referee::mesh_of(source, shape)});
    }
  }

  SceneHit<double> sweep(const Sweep<double>& query) const {
    const detail::SweptShape swept(query);
    const detail::WatertightRay ray(swept.travel);
    detail::FirstContact first(swept.travel);
    for (const auto& [placed, mesh] : parts_) {
      first.limit = 1;
      if (placed.shape.is_solid()) detail::sweep_solid(placed, swept, first);
      for (std::uint32_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&, &m = mesh](std::size_t k) { return m.vertices[m.indices[i + k]]; };
        const auto corners = placed.corners_from(swept.from, corner(0), corner(1), corner(2));
        detail::ShapeContact contact =
            swept.radius > 0 ? round_contact(corners, swept, 1) : ray.contact(corners, 1);
        contact.point += swept.from;
        ColliderLabel label = placed.label;
        if (!mesh.surfaces.empty()) label.surface = mesh.surfaces[i / 3];
        if (contact.hit) first.offer(contact, label, i / 3);
      }
    }
    if (!first.contact.hit) return {};
    auto hit = detail::scene_hit_of<double>(first.contact, first.label.id, first.label.layers);
    hit.point += {};  // as the scene does, which turns -0 to 0
    hit.root = first.label.root;
    hit.surface = first.label.surface;
    hit.fixed = true;
    return hit;
  }

 private:
  std::vector<std::pair<detail::PlacedShape, LevelMesh>> parts_;
};

/// Each triangle's tag is its number, so a hit shows which one won a tie.
Level numbered(LevelSource source) {
  for (LevelMesh& mesh : source.meshes) {
    mesh.surfaces.resize(mesh.indices.size() / 3);
    for (std::uint32_t i = 0; i < mesh.surfaces.size(); ++i) mesh.surfaces[i] = i + 1;
  }
  return built(source);
}

Vec3<double> vector_of(const referee::Point& point) {
  return {point.x, point.y, point.z};
}

template <class Item>
const Item& any_of(const std::vector<Item>& items, Random& random) {
  return items[static_cast<std::size_t>(
      uniform(random, 0, static_cast<double>(items.size()) - 0.5))];
}

/// Rays, spheres and capsules; long and short; at corners, along axes and anywhere.
Sweep<double> any_sweep(const referee::Triangles& triangles, Random& random, int number) {
  const referee::Triangle& triangle = any_of(triangles.all, random);
  const Vec3<double> corner = vector_of(triangle.corners[0]);
  Vec3<double> way = random_point<double>(random, number % 5 == 0 ? 60 : 2);
  if (number % 7 == 0) way = {0, 0, way.z};
  if (number % 7 == 1) way.z = 0;
  const Vec3<double> through = number % 2 == 0 ? corner : corner + random_point<double>(random, 1);
  return {through - way, through + way, {}, 0.2 * (number % 3), number % 3 == 2 ? 0.9 : 0};
}

void check_against_brute_force(const Level& level, int queries) {
  const LevelSource source = level.source();
  const referee::Triangles triangles(source);
  const BruteForce brute(source);
  Random random{1};
  int hits = 0;
  for (int i = 0; i < queries; ++i) {
    const Sweep<double> query = any_sweep(triangles, random, i);
    const SceneHit<double> hit = LevelScene<double>(level).sweep(query);
    CAPTURE(i);
    REQUIRE(difference(hit, brute.sweep(query)).empty());
    hits += hit.hit ? 1 : 0;
  }
  CHECK(hits > queries / 2);
}

/// A sweep stops at exactly a radius from the nearest triangle, and was clear until then.
void check_against_the_referee(const Level& level, int queries) {
  const referee::Triangles triangles(level.source());
  Random random{2};
  int stops = 0;
  for (int i = 0; i < queries; ++i) {
    const Sweep<double> query = any_sweep(triangles, random, i);
    const SceneHit<double> hit = LevelScene<double>(level).sweep(query);
    if (query.radius == 0) continue;
    const referee::Point stretch{0, 0, std::max(query.half_height.raw() - query.radius.raw(), 0.0)};
    const auto is_within = [&](double fraction, double more) {
      const referee::Point center = referee::Segment{query.from, query.to}.at(fraction);
      return !triangles.near({center - stretch, center + stretch}, query.radius + more).empty();
    };
    CAPTURE(i);
    REQUIRE(is_within(0, -1e-6) == hit.started_inside);
    if (hit.started_inside) continue;
    for (int step = 1; step <= 8; ++step) REQUIRE_FALSE(is_within(hit.fraction * step / 8, -2e-6));
    REQUIRE((!hit.hit || is_within(hit.fraction, 1e-9)));
    stops += hit.hit ? 1 : 0;
  }
  CHECK(stops > queries / 10);
}

/// Rays at edges that two triangles share, and at corners that triangles surround, from wherever
/// those triangles all show the same side. Returns how many were shot.
int check_for_leaks(const Level& level, int attempts) {
  const referee::Triangles triangles(level.source());
  Random random{3};
  int shot = 0;
  for (int i = 0; i < attempts; ++i) {
    const referee::Segment edge =
        any_of(triangles.all, random).edge(static_cast<std::size_t>(i % 3));
    const referee::Point aim = edge.at(i % 4 == 0 ? 0 : i % 4 == 1 ? 0.5 : uniform(random, 0, 1));
    const referee::Point way =
        i % 5 == 0 ? referee::Point{0, 0, -3} : referee::Point(random_point<double>(random, 9));

    // Inside a closed patch, each edge that the aim is on is run once in each direction.
    std::vector<referee::Segment> edges;
    int facing = 0;
    const auto around = triangles.near({aim, aim}, 1e-9);
    for (const referee::Triangle* triangle : around) {
      const double cosine = triangle->normal.dot(way) / way.size();
      facing += cosine > 0.01 ? 1 : cosine < -0.01 ? -1 : 0;
      for (std::size_t k = 0; k < 3; ++k) {
        if (triangle->edge(k).distance(aim) < 1e-9) edges.push_back(triangle->edge(k));
      }
    }
    const bool closed = std::all_of(edges.begin(), edges.end(), [&](const referee::Segment& one) {
      return std::any_of(edges.begin(), edges.end(), [&](const referee::Segment& other) {
        return (one.from - other.to).size() + (one.to - other.from).size() == 0;
      });
    });
    if (!closed || std::abs(facing) != static_cast<int>(around.size())) continue;
    ++shot;
    CAPTURE(i);
    const Sweep<double> ray{vector_of(aim - way), vector_of(aim + way * 1e-6)};
    REQUIRE(LevelScene<double>(level).sweep(ray).hit);
  }
  return shot;
}

TEST_CASE("in a generated level the trees equal brute force, bit for bit", "[level]") {
  LevelSource source = varied_level(24);
  Random random{4};
  for (int i = 0; i < 30; ++i) {
    const auto kind = static_cast<LevelShapeKind>(i % 3);
    source.add(LevelShape<>{kind, flat(any_vector(random, 12)), any_rotation(random), {0.4, 1, 1}});
  }
  source.add(LevelShape<>::mesh(0));  // a twin, which ties everywhere
  check_against_brute_force(numbered(source), 3000);
}

TEST_CASE("in a generated level sweeps stop where the referee says, and no ray leaks", "[level]") {
  const Level level = built(varied_level(24));
  check_against_the_referee(level, 3000);
  CHECK(check_for_leaks(level, 30'000) > 15'000);
}

TEST_CASE("in real levels the trees equal brute force, and no ray leaks", "[level][data]") {
  const std::string name = GENERATE("nav_test.obj", "dungeon.obj", "undulating.obj", "arena.glb");
  const std::optional<std::string> path = data_file("levels/" + name);
  if (!path) return;
  CAPTURE(name);
  const io::Result<LevelSource> source = io::read_level(*path);
  REQUIRE(source.ok());
  const Level level = numbered(*source);
  check_against_brute_force(level, static_cast<int>(20'000'000 / level.triangle_count()));
  check_against_the_referee(level, 3000);
  CHECK(check_for_leaks(level, 30'000) > 5000);
}

TEST_CASE("the judge of random play finds a fall, a catch and a sinking", "[level]") {
  LevelMesh room;
  add_block(room, {{0, 0, 4}, {}}, {4, 4, 4}, 4);
  const Level level = built(level_of(room));
  const referee::Triangles triangles(level.source());
  const auto verdict = [&](const Vec3<>& from, const Vec3<>& error) {
    MoveRequest<> request{from, {0.05, 0.05, 0}};
    request.on_ground = true;
    const LevelScene<> scene(level);
    MoveResult<> result = move_capsule(request, scene);
    result.position += error;
    referee::MoveJudge judge(triangles);
    judge.judge(request, result);
    return judge.verdicts;
  };
  const Vec3<> in_the_open{0.3, 0, 0.0005};
  const Vec3<> at_a_wall{3.5795, 0, 0.0005};
  CHECK(verdict(in_the_open, {}).faults() + verdict(at_a_wall, {}).faults() == 0);
  CHECK(verdict(in_the_open, {0, 0, -2}).falls == 1);
  CHECK(verdict(in_the_open, {0, 0, -0.002}).sinkings == 1);
  CHECK(verdict(in_the_open, {-0.01, -0.01, 0}).catches == 1);
  CHECK(verdict(at_a_wall, {0, -0.01, 0}).catches == 1);
}

}  // namespace aimstep::test::level_trees
