#include <functional>
#include <string_view>

#include "aimstep/scene/level_scene.hpp"
#include "scene/conformance_support.hpp"

namespace aimstep::test::conformance_levels {

/// A source's colliders, either in the level or all moving.
template <class T>
struct World {
  World(LevelSource source, bool all_moving) {
    const std::vector<LevelCollider> colliders = source.colliders;
    if (all_moving) source.colliders.clear();
    REQUIRE_FALSE(build_level(level, source));
    if (!all_moving) return;
    for (const auto& [shape, label] : colliders) {
      using detail::scene_cast;
      REQUIRE(moving.add({shape.kind, scene_cast<T>(shape.position), scene_cast<T>(shape.rotation),
                          scene_cast<T>(shape.size), shape.index},
                         label, level));
    }
  }

  auto placer() {
    return [this](EntityId id, const Transform<T>& pose, const Vec3<T>& velocity,
                  const Vec3<T>& spin) { REQUIRE(moving.place(id, pose, velocity, spin)); };
  }

  Level level;
  MovingColliders<T> moving;
  LevelScene<T> scene{level, moving};
};

TEST_BOTH("a level scene conforms, fixed or moving and in either order", "[scene]") {
  using T = TestType;
  const bool all_moving = GENERATE(false, true);
  const bool reversed = GENERATE(false, true);
  CAPTURE(all_moving, reversed);
  const ConformanceTolerance<T> tight{1e-4, 1e-4, 1e-4};

  const World<T> basic(in_order(basic_conformance_level(), reversed), all_moving);
  check_passed(run_conformance<T>(basic.scene, tight));
  const World<T> meshes(in_order(mesh_conformance_level(), reversed), all_moving);
  check_passed(run_mesh_conformance<T>(meshes.scene, {}, tight));
  const World<T> seams(in_order(seam_conformance_level(), reversed), all_moving);
  check_passed(run_seam_conformance<T>(seams.scene, {}, tight));
  check_passed(run_walk_conformance<T>(seams.scene));
  if (!all_moving) return;
  World<T> bodies(in_order(moving_conformance_level(), reversed), true);
  check_passed(run_moving_conformance<T>(bodies.scene, bodies.placer()));
  check_passed(run_moving_conformance<T>(bodies.scene, bodies.placer()));
}

/// The reference scene cannot move a shape, so it is built anew. Its ids count from 1, in order.
template <class T>
ReferenceScene<T> solids_of(const std::vector<MovingCollider<double>>& colliders) {
  using detail::scene_cast;
  ReferenceScene<T> scene;
  for (const MovingCollider<double>& each : colliders) {
    const Vec3<T> center = scene_cast<T>(each.shape.position);
    const Vec3<T> size = scene_cast<T>(each.shape.size);
    const Vec3<T> forward = scene_cast<T>(each.shape.rotation * Vec3<double>::forward());
    if (each.shape.kind == LevelShapeKind::box) {
      scene.add_box(center, size, atan2(forward.x, forward.y));
    } else if (each.shape.kind == LevelShapeKind::sphere) {
      scene.add_sphere(center, size.x, scene_cast<T>(each.velocity), each.label.layers);
    }
  }
  return scene;
}

TEST_BOTH("the reference scene conforms in all that it can hold", "[scene]") {
  using T = TestType;
  ConformanceClaims claims{false, false, false, false, false, false, false};
  claims.velocity = true;
  std::vector<MovingCollider<double>> colliders;
  const auto load = [&](const LevelSource& source) {
    colliders.clear();
    for (const auto& [shape, label] : source.colliders) colliders.push_back({shape, label});
    return solids_of<T>(colliders);
  };

  ReferenceScene<T> scene = load(seam_conformance_level());
  check_passed(run_seam_conformance<T>(scene, claims), 26);
  check_passed(run_walk_conformance<T>(scene, claims), 8);

  scene = load(moving_conformance_level());
  const auto place = [&](EntityId id, const Transform<T>& pose, const Vec3<T>& velocity,
                         const Vec3<T>& /*spin*/) {
    MovingCollider<double>& collider = colliders.at(id - 1);
    REQUIRE(collider.shape.kind <= LevelShapeKind::sphere);
    collider.shape.position = detail::scene_cast<double>(pose.position);
    collider.shape.rotation = detail::scene_cast<double>(pose.rotation);
    collider.velocity = detail::scene_cast<double>(velocity);
    scene = solids_of<T>(colliders);
  };
  check_passed(run_moving_conformance<T>(scene, place, claims), 16);
}

/// A level scene, with hooks to spoil a question or an answer.
struct Broken : World<float> {
  explicit Broken(const LevelSource& source) : World(source, true) {}

  SceneHit<> sweep(Sweep<> query) const {
    spoil_sweep(query);
    SceneHit<> hit = scene.sweep(query);
    if (hit.hit) spoil_hit(hit, query);
    return hit;
  }
  template <class Visitor>
  void overlap(const Overlap<>& query, Visitor&& visit) const {
    scene.overlap(query, visit);
  }
  Location<> locate(EntityId id) const { return scene.locate(id); }

  std::function<void(Sweep<>&)> spoil_sweep = [](auto&) {};
  std::function<void(SceneHit<>&, const Sweep<>&)> spoil_hit = [](auto&, auto&) {};
};

/// Whether a case whose name starts with `name` fails, for a reason that mentions `reason`.
bool has(const ConformanceReport& report, std::string_view name, std::string_view reason = "") {
  return std::any_of(report.failures.begin(), report.failures.end(), [&](const auto& failure) {
    const bool named = std::string_view(failure.name).substr(0, name.size()) == name;
    return named && failure.reason.view().find(reason) != std::string_view::npos;
  });
}

TEST_CASE("the mesh suite catches a world that was built wrongly", "[scene]") {
  const auto built = [](const std::function<void(LevelSource&)>& spoil) {
    LevelSource source = mesh_conformance_level();
    spoil(source);
    const Broken scene(source);
    return run_mesh_conformance(scene);
  };
  const ConformanceReport sound = built([](auto&) {});
  REQUIRE(sound.passed());
  CHECK(sound.cases == 44);
  CHECK(has(built([](auto& s) { s.colliders[1].shape.size.x = 1; }), "scaled: a ray", "normal"));
  CHECK(has(built([](auto& s) { s.colliders[2].shape.size.x = 1; }), "mirrored: a ray"));
  CHECK(has(built([](auto& s) { s.colliders[3].shape.rotation.z *= -1; }), "turned: a ray"));
  CHECK(has(built([](auto& s) { s.meshes[0].surfaces.clear(); }), "surface: is the tri", "12"));
  CHECK(has(built([](auto& s) { s.colliders[0].label.surface = 0; }), "surface: is the col", "7"));
  CHECK(has(built([](auto& s) { s.height_fields[0].heights.back() = 1; }), "height field: a cell"));
}

TEST_CASE("the mesh suite catches spoiled answers, unless they are not claimed", "[scene]") {
  Broken scene(mesh_conformance_level());
  scene.spoil_hit = [](auto& hit, auto&) { hit.hit = hit.normal.z >= 0; };
  CHECK(has(run_mesh_conformance(scene), "face: a sphere hits the back", "missed"));
  scene.spoil_hit = [](auto& hit, auto&) { hit.normal = {0.6, 0, 0.8}; };
  CHECK(has(run_mesh_conformance(scene), "edge: a sphere goes round", "normal"));
  scene.spoil_hit = [](auto& hit, auto&) { hit.hit = !hit.started_inside; };
  CHECK(has(run_mesh_conformance(scene), "inside:", "missed"));

  scene.spoil_hit = [](auto& hit, auto&) { hit.surface = 99; };
  CHECK(has(run_mesh_conformance(scene), "surface: of a solid", "surface 99"));
  ConformanceClaims claims;
  claims.surfaces = false;
  check_passed(run_mesh_conformance(scene, claims), 3);
}

TEST_CASE("the seam and walk suites catch a crack, a lip and an edge's normal", "[scene]") {
  LevelSource source = seam_conformance_level();
  const Broken sound(source);
  CHECK(run_seam_conformance(sound).cases == 30);
  CHECK(run_walk_conformance(sound).cases == 9);
  SECTION("a crack of 0.1 mm") {
    source.colliders[3].shape.position.x += 1e-4;
    const Broken scene(source);
    CHECK(has(run_seam_conformance(scene), "two meshes: no ray leaks", "missed"));
  }
  SECTION("a lip of 3 mm") {
    source.colliders[3].shape.position.z += 0.003;
    const Broken scene(source);
    CHECK(has(run_seam_conformance(scene), "two meshes: a capsule slides", "expected a miss"));
    CHECK(has(run_walk_conformance(scene), "walk: from mesh to mesh"));
    CHECK_FALSE(has(run_walk_conformance(scene), "walk: from box to box"));
  }
  SECTION("the normal of an inner edge") {
    Broken scene(source);
    scene.spoil_hit = [](auto& hit, auto&) {
      if (abs(hit.point.x - 8) < 0.06) hit.normal = {-0.28, 0, 0.96};
    };
    CHECK(has(run_seam_conformance(scene), "two triangles: a sphere lands", "normal"));
    CHECK(has(run_walk_conformance(scene), "walk: along an edge"));
  }
}

TEST_CASE("the moving suite catches spoiled answers, unless they are not claimed", "[scene]") {
  Broken scene(moving_conformance_level());
  ConformanceClaims claims;
  const auto run = [&] { return run_moving_conformance(scene, scene.placer(), claims); };
  CHECK(run().cases == 27);
  SECTION("bodies that stay behind") {
    const ConformanceReport report = run_moving_conformance(scene, [](auto&&...) {});
    CHECK(has(report, "place: it is seen where it went", "missed"));
    CHECK(has(report, "place: it is located", "position"));
    CHECK(has(report, "place: an overlap does not find"));
  }
  SECTION("no times") {
    scene.spoil_sweep = [](auto& query) { query.from_ago = query.to_ago = 0; };
    CHECK(has(run(), "timed: a ray meets a plate", "missed"));
    CHECK(has(run(), "timed: a plate that follows", "expected a miss"));
    CHECK(has(run(), "timed: a door that swings", "missed"));
    claims.timed_sweeps = false;
    check_passed(run(), 9);
  }
  SECTION("a sweep that always ends now") {
    scene.spoil_sweep = [](auto& query) { query.to_ago = 0; };
    CHECK(has(run(), "timed: the point is as of"));
  }
  SECTION("the velocity of the centre") {
    scene.spoil_hit = [&](auto& hit, auto&) { hit.velocity = scene.moving.find(hit.id)->velocity; };
    CHECK(has(run(), "spin: adds to the velocity", "velocity"));
    claims.velocity = false;
    check_passed(run(), 2);
  }
  SECTION("a spin the wrong way") {
    scene.spoil_hit = [](auto& hit, auto&) { hit.spin = -hit.spin; };
    CHECK(has(run(), "spin: of a mesh", "spin"));
    claims.spin = false;
    check_passed(run(), 3);
  }
}

}  // namespace aimstep::test::conformance_levels
