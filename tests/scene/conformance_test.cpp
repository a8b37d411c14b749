#include "aimstep/scene/conformance.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "support/catch.hpp"

namespace aimstep::test::conformance {

TEST_BOTH("the reference scene conforms", "[scene]") {
  const auto scene = conformance_scene<TestType>();
  const ConformanceReport report = run_conformance<TestType>(scene, {1e-4, 1e-6});
  for (const ConformanceFailure& failure : report.failures) {
    FAIL_CHECK(failure.name << ": " << failure.reason.c_str());
  }
  CHECK(report.passed());
  CHECK(report.cases == 45);
}

TEST_CASE("an empty scene fails every case that expects an answer", "[scene]") {
  const EmptyScene<> nothing;
  const ConformanceReport report = run_conformance(nothing);
  CHECK(report.failures.size() == 35);
  CHECK(std::string(report.failures[0].name) == "ray: hits a face");
  CHECK(report.failures[0].reason.view() == "missed, expected id 2");
}

/// The reference scene, with hooks to spoil a question or an answer.
struct BrokenScene {
  SceneHit<> sweep(Sweep<> query) const {
    spoil_filter(query.filter);
    spoil_sweep(query);
    SceneHit<> hit = world.sweep(query);
    spoil_hit(hit, query);
    return hit;
  }
  template <class Visitor>
  void overlap(Overlap<> query, Visitor&& visit) const {
    spoil_filter(query.filter);
    query.radius *= overlap_scale;
    world.overlap(query, [&](Collider<> collider) {
      spoil_collider(collider);
      for (int i = 0; i < visits; ++i) visit(collider);
    });
  }
  Location<> locate(EntityId id) const { return world.locate(located.value_or(id)); }

  ReferenceScene<float, 16> world = conformance_scene();
  std::function<void(QueryFilter&)> spoil_filter = [](auto&) {};
  std::function<void(Sweep<>&)> spoil_sweep = [](auto&) {};
  std::function<void(SceneHit<>&, const Sweep<>&)> spoil_hit = [](auto&, auto&) {};
  std::function<void(Collider<>&)> spoil_collider = [](auto&) {};
  float overlap_scale = 1;
  int visits = 1;
  std::optional<EntityId> located;
};

/// Whether a case whose name starts with `name` fails, for a reason that mentions `reason`.
bool caught(const BrokenScene& scene, std::string_view name, std::string_view reason = "") {
  const auto failures = run_conformance(scene).failures;
  return std::any_of(failures.begin(), failures.end(), [&](const ConformanceFailure& failure) {
    const bool named = std::string_view(failure.name).substr(0, name.size()) == name;
    return named && failure.reason.view().find(reason) != std::string_view::npos;
  });
}

TEST_CASE("the conformance suite catches a spoiled query", "[scene]") {
  BrokenScene scene;
  REQUIRE(run_conformance(scene).passed());
  const auto asking = [&](const std::function<void(Sweep<>&)>& spoil) -> const BrokenScene& {
    scene.spoil_sweep = spoil;
    return scene;
  };
  CHECK(caught(asking([](auto& q) { q.filter.layers = ~0U; }), "layers: others"));
  CHECK(caught(asking([](auto& q) { q.filter.layers &= 0xFFFFU; }), "layers: a game's own"));
  CHECK(caught(asking([](auto& q) { q.filter.skip = no_entity; }), "skip: by id"));
  CHECK(caught(asking([](auto& q) { q.filter.skip %= 100; }), "skip: by root"));
  CHECK(caught(asking([](auto& q) { q.radius = 0; }), "sphere:", "distance"));
  CHECK(caught(asking([](auto& q) { q.half_height += q.radius; }), "capsule: lands"));
  CHECK(caught(asking([](auto& q) { q.to += q.to - q.from; }), "ray: stops", "a miss"));
}

TEST_CASE("the conformance suite catches a spoiled hit", "[scene]") {
  const auto answering = [](const std::function<void(SceneHit<>&, const Sweep<>&)>& spoil) {
    BrokenScene scene;
    scene.spoil_hit = spoil;
    return scene;
  };
  CHECK(caught(answering([](auto& h, auto&) { h.hit &= !h.started_inside; }), "inside:", "missed"));
  CHECK(caught(answering([](auto& h, auto&) { h.started_inside = false; }), "inside:", "not set"));
  CHECK(caught(answering([](auto& h, auto&) { h.depth = -h.depth; }), "inside:", "depth"));
  CHECK(caught(answering([](auto& h, auto&) { h.fraction += h.depth; }), "inside:", "fraction"));
  CHECK(caught(answering([](auto& h, auto& q) { h.hit &= distance(q.from, q.to) > 0; }), "zero"));
  CHECK(caught(answering([](auto& h, auto&) { h.normal = -h.normal; }), "normal:", "normal"));
  CHECK(caught(answering([](auto& h, auto&) { h.normal += h.normal; }), "normal:", "normal"));
  CHECK(caught(answering([](auto& h, auto&) { h.depth = not_a_number; }), "ray:", "finite"));
  CHECK(
      caught(answering([](auto& h, auto& q) { h.point += h.normal * q.radius; }), "sph", "point"));
  CHECK(
      caught(answering([](auto& h, auto& q) { h.layers = q.filter.layers; }), "layers:", "layers"));
  CHECK(caught(answering([](auto& h, auto&) { h.id += h.id == 8 ? 1U : 0U; }), "ties:", "id 9"));
}

TEST_CASE("the conformance suite catches a spoiled overlap or location", "[scene]") {
  BrokenScene scene;
  SECTION("twice") {
    scene.visits = 2;
    CHECK(caught(scene, "overlap: visits", "too often"));
  }
  SECTION("too far") {
    scene.overlap_scale = 1.2F;
    CHECK(caught(scene, "overlap: reaches"));
  }
  SECTION("unfiltered") {
    scene.spoil_filter = [](QueryFilter& filter) { filter.skip = no_entity; };
    CHECK(caught(scene, "overlap: skips by root"));
  }
  SECTION("no roots") {
    scene.spoil_collider = [](Collider<>& collider) { collider.root = collider.id; };
    CHECK(caught(scene, "overlap:", "root"));
  }
  SECTION("strange ids") {
    scene.spoil_collider = [](Collider<>& collider) { collider.id += 1000; };
    CHECK(caught(scene, "overlap:", "unknown id"));
  }
  SECTION("always the same place") {
    scene.located = 2;
    CHECK(caught(scene, "locate: gives", "position"));
    CHECK(caught(scene, "locate: an unknown"));
  }
}

}  // namespace aimstep::test::conformance
