#include "aimstep/weapon/hitscan.hpp"

#include "aimstep/scene/reference_scene.hpp"
#include "aimstep/weapon/muzzle.hpp"
#include "support/catch.hpp"

namespace aimstep::test::hitscan {

/// A barrel from y = 0 to y = 0.8.
template <class T, class Scene>
MuzzleOutput<T> aim_at(const Vec3<T>& point, Scene& scene) {
  return aim_muzzle(MuzzleConfig<T>{}, {{}, {{0, 0.8, 0}}, point}, scene);
}

TEST_BOTH("hitscan stops at the first thing in range that is not the shooter", "[weapon]") {
  ReferenceScene<TestType> scene;
  const EntityId shooter = scene.add_sphere({}, 0.5);
  scene.add_box({0, 30, 0}, {5, 1, 5});
  const EntityId target = scene.add_sphere({0, 20, 0}, 2);
  const HitscanInput<TestType> input{{{}, {0, 4, 0}}, shooter};
  const auto out = fire_hitscan({}, input, scene);
  CHECK(out.hit);
  CHECK(out.impact.owner == shooter);
  CHECK(out.impact.entity == target);
  CHECK(out.impact.layers == layer::target);
  CHECK(gap(out.impact.point, {0, 18, 0}) < 1e-5);
  CHECK(gap(out.impact.normal, {0, -1, 0}) < 1e-5);
  CHECK(gap(out.distance, 18) < 1e-5);

  const auto miss = fire_hitscan({17}, input, scene);
  CHECK_FALSE(miss.hit);
  CHECK(gap(miss.end, {0, 17, 0}) < 1e-5);
}

TEST_BOTH("hitscan from inside a wall hits it at once", "[weapon]") {
  ReferenceScene<TestType> scene;
  scene.add_box({}, {1, 1, 1});
  const auto out = fire_hitscan(HitscanConfig<TestType>{}, {}, scene);
  CHECK(out.hit);
  CHECK(out.distance == 0);
}

TEST_BOTH("hitscan and the muzzle report bad input and bad answers", "[weapon]") {
  struct BrokenScene : EmptyScene<TestType> {
    static SceneHit<TestType> sweep(const Sweep<TestType>& /*query*/) {
      return {true, false, not_a_number};
    }
  } scene;
  const HitscanConfig<TestType> config;
  CHECK(fire_hitscan(config, {{{}, {}}}, scene).refusal == Refusal::no_direction);
  CHECK(fire_hitscan(config, {{{infinity, 0, 0}}}, scene).faults.bad_input);
  const auto out = fire_hitscan(config, {}, scene);
  CHECK(out.faults.bad_scene_answer);
  CHECK_FALSE(out.hit);
  CHECK(aim_at<TestType>({not_a_number, 0, 0}, scene).faults.bad_input);
  CHECK(aim_at<TestType>({0, 9, 0}, scene).faults.bad_scene_answer);
  CHECK(aim_muzzle(MuzzleConfig<TestType>{}, {{}, {{}, {}}}, scene).refusal ==
        Refusal::no_direction);
}

TEST_BOTH("cover blocks a muzzle that is just short of it, in it or through it", "[weapon]") {
  const double wall = GENERATE(0.4, 0.8, 1.0, 1.2);
  ReferenceScene<TestType> scene;
  const EntityId id = scene.add_box({0, wall, 0}, {2, 0.01, 2});
  const auto out = aim_at<TestType>({0, 50, 0}, scene);
  CHECK(out.refusal == (wall < 1.1 ? Refusal::muzzle_blocked : Refusal::none));
  CHECK(out.cover.id == (wall < 1.1 ? id : no_entity));
}

TEST_BOTH("a target at the muzzle is not cover", "[weapon]") {
  ReferenceScene<TestType> scene;
  scene.add_sphere({0, 1.2, 0}, 0.3);
  CHECK(aim_at<TestType>({0, 1.2, 0}, scene).refusal == Refusal::none);
}

TEST_BOTH("a shot at a near point far to the side is limited in angle", "[weapon]") {
  EmptyScene<TestType> scene;
  const auto sideways = aim_at<TestType>({0.5, 1, 0}, scene);
  CHECK(sideways.limited);
  CHECK(gap(sideways.shot.direction, {0.5, std::sqrt(0.75), 0}) < 1e-6);

  const auto ordinary = aim_at<TestType>({0.5, 10.8, 0}, scene);
  CHECK_FALSE(ordinary.limited);
  CHECK(gap(ordinary.shot.at(std::hypot(0.5, 10)), {0.5, 10.8, 0}) < 1e-5);
}

TEST_BOTH("a shot follows the barrel when the aim point is at or behind the muzzle", "[weapon]") {
  EmptyScene<TestType> scene;
  const auto out = aim_at<TestType>({0, GENERATE(0.8, -3.0), 0}, scene);
  CHECK(out.limited);
  CHECK(gap(out.shot.direction, {0, 1, 0}) == 0);
}

}  // namespace aimstep::test::hitscan
