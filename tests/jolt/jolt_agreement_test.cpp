// `LevelScene` against Jolt's own casts. AIMSTEP_AGREEMENT_QUERIES sets how many there are of each
// kind in each level, and has the figures printed.
#include "support/jolt_world.hpp"
// That has Jolt.h, which these need first.
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <fmt/format.h>

#include <cstdlib>
#include <string>

#include "aimstep/interop/jolt.hpp"
#include "aimstep/scene/level_scene.hpp"
#include "jolt/sweep_referee.hpp"
#include "support/data.hpp"
#include "support/generated_level.hpp"

#ifndef AIMSTEP_NO_LEVEL_READERS
#include "aimstep/io/level.hpp"
#endif

namespace aimstep::test::jolt_agreement {

using referee::are_within;
using referee::missed;
using referee::Reach;
using referee::SweepReferee;

constexpr double millimetre = 1e-3;

struct Kind {
  const char* name;
  double length;
  float radius;
  float half_height;
};
constexpr std::array<Kind, 3> kinds{
    {{"ray", 100, 0, 0}, {"sphere", 3, 0.15F, 0}, {"capsule", 3, 0.42F, 0.9F}}};

/// From within 2.5 m of any triangle, in any direction. Its start and its travel are floats, so
/// that Jolt is asked the very same.
Sweep<double> any_query(const referee::Triangles& triangles, const Kind& kind, Random& random) {
  const auto last = static_cast<double>(triangles.all.size()) - 0.5;
  const referee::Point by =
      triangles.all[static_cast<std::size_t>(uniform(random, 0, last))].corners[0];
  const auto from =
      from_jolt(to_jolt(Vec3<double>{by.x, by.y, by.z} + random_point<double>(random, 2.5)));
  const auto way = normalize_or(random_point<double>(random, 1), Vec3<double>::up());
  return {from, from + from_jolt(to_jolt(way * kind.length)), {}, kind.radius, kind.half_height};
}

Reach reach_of(const SceneHit<double>& hit, const Sweep<double>& query) {
  return hit.hit ? (hit.fraction * distance(query.from, query.to)).raw() : missed;
}

Reach jolt_reach(const JPH::NarrowPhaseQuery& jolt, const Sweep<double>& query) {
  const JPH::RVec3 from(to_jolt(query.from));
  const JPH::Vec3 travel = to_jolt(query.to - query.from);
  const double length = distance(query.from, query.to);
  if (query.radius == 0) {
    JPH::RayCastResult hit;
    return jolt.CastRay({from, travel}, hit) ? hit.mFraction * length : missed;
  }
  const JPH::Vec3 size = to_jolt(Vec3<double>{query.radius, query.half_height - query.radius, 0});
  const JPH::ShapeRefC shape =
      jolt_shape(JPH::CapsuleShapeSettings(std::max(size.GetY(), 0.0F), size.GetX()));
  JPH::ShapeCastSettings settings;
  settings.SetBackFaceMode(JPH::EBackFaceMode::CollideWithBackFaces);
  settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
  settings.mUseShrunkenShapeAndConvexRadius = true;  // as its own character does
  const JPH::RMat44 upright = jolt_y_up().Transposed3x3().PostTranslated(from);
  JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> first;
  jolt.CastShape({shape, JPH::Vec3::sReplicate(1), upright, travel}, settings, from, first);
  return first.HadHit() ? first.mHit.mFraction * length : missed;
}

/// Of the answers that are more than a millimetre from ours.
struct Disagreements {
  int count = 0;
  int on_hitting = 0;  ///< one hit, and the other missed
  int grazes = 0;      ///< that would be right if a surface moved by under a millimetre
  double worst_error = 0;

  void add(Reach ours, Reach theirs, double error) {
    ++count;
    on_hitting += ours == missed || theirs == missed ? 1 : 0;
    grazes += error < millimetre ? 1 : 0;
    worst_error = std::max(worst_error, error);
  }

  std::string text() const {
    return fmt::format("{} differ ({} on hitting; {} grazes; worst {:.2f} mm)", count, on_hitting,
                       grazes, worst_error / millimetre);
  }
};

void compare_with_jolt(const std::string& name, const LevelSource& given) {
  const char* wanted = std::getenv("AIMSTEP_AGREEMENT_QUERIES");
  const int count = wanted != nullptr ? std::stoi(wanted) : 400;
  const Level level = built(given);
  const LevelSource source = level.source();
  const referee::Triangles triangles(source);
  const JoltWorld world(source);
  const LevelScene<double> scene(level);
  const JoltScene<double> adapter(world.system);

  for (const Kind& kind : kinds) {
    Random random{5};
    Disagreements with_jolt;
    Disagreements with_adapter;
    int hits = 0;
    for (int i = 0; i < count; ++i) {
      const Sweep<double> query = any_query(triangles, kind, random);
      const Reach ours = reach_of(scene.sweep(query), query);
      hits += ours > 0 && ours != missed ? 1 : 0;
      const auto judge = [&](Reach theirs, Disagreements& tally) {
        if (are_within(ours, theirs, millimetre)) return;
        const SweepReferee referee(triangles, query);
        const Reach truth = referee.truth();
        CAPTURE(name, kind.name, i, ours, theirs, truth);
        CHECK(are_within(ours, truth, 1e-6));
        tally.add(ours, theirs, referee.error_of(theirs));
      };
      judge(jolt_reach(world.system.GetNarrowPhaseQuery(), query), with_jolt);
      judge(reach_of(adapter.sweep(query), query), with_adapter);
    }
    const std::string figures =
        fmt::format("{} {}: {} of {} hit. Jolt: {}. JoltScene: {}", name, kind.name, hits, count,
                    with_jolt.text(), with_adapter.text());
    if (wanted != nullptr) fmt::print("{}\n", figures);
    INFO(figures);
    CHECK(hits > count / 10);
    CHECK(with_jolt.count < count / 20);
    CHECK(with_adapter.grazes == with_adapter.count);
  }
}

TEST_CASE("a generated level agrees with Jolt, or the referee sides with it", "[agreement]") {
  compare_with_jolt("generated", varied_level(32));
}

#ifndef AIMSTEP_NO_LEVEL_READERS
TEST_CASE("the real levels agree with Jolt, or the referee sides with them", "[agreement]") {
  for (const char* name : {"nav_test.obj", "dungeon.obj", "undulating.obj", "arena.glb"}) {
    const auto path = data_file(std::string("levels/") + name);
    if (!path) return;
    const auto source = io::read_level(*path, {io::UpAxis::y});
    REQUIRE(source.ok());
    compare_with_jolt(name, *source);
  }
}
#endif

TEST_CASE("the referee of sweeps finds the contact, and measures a wrong answer", "[jolt]") {
  const referee::Triangles floor(level_of({{{-4, -4, 0}, {4, -4, 0}, {0, 4, 0}}, {0, 1, 2}}));
  for (const Kind& kind : kinds) {
    CAPTURE(kind.name);
    const double height = 1.2 + std::max(kind.radius, kind.half_height);
    const SweepReferee landing(
        floor, {{-1, 0, height}, {3, 0, height - 3}, {}, kind.radius, kind.half_height});
    CHECK(gap(landing.truth(), 2) < 1e-6);
    CHECK(landing.error_of(2) < 1e-6);
    CHECK(gap(landing.error_of(1.99), 0.006) < 1e-6);
    CHECK(gap(landing.error_of(2.01), 0.006) < 1e-6);
    CHECK(landing.error_of(missed) > 0.1);
  }
  // The corner at (0, 4, 0) meets the capsule's side, or is passed by a centimetre.
  CHECK(gap(SweepReferee(floor, {{2, 4.3, 0}, {-2, 4.3, 0}, {}, 0.5, 2}).truth(), 1.6) < 1e-6);
  CHECK(SweepReferee(floor, {{2, 4.51, 0}, {-2, 4.51, 0}, {}, 0.5, 2}).truth() == missed);
}

}  // namespace aimstep::test::jolt_agreement
