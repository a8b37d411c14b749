// The posed character beside walls, on steps and under slabs. Every tick is judged.
#include <memory>

#include "aimstep/presets/characters.hpp"
#include "support/catch.hpp"
#include "support/playground.hpp"
#include "support/pose_judge.hpp"

namespace aimstep::test::body_fit {

using V = Vec3<>;
using Request = StanceRequest;

struct Judged : Playground<float> {
  PoseVerdict worst;
  int moved_ticks = 0;

  explicit Judged(bool aiming) {
    skeleton = humanoid_skeleton<float>();
    input.aim = aiming;
  }

  void play(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      run();
      input.stance = Request::none;
      input.dive = false;
      const PoseVerdict now = judge_.judge(scene, skeleton, animator.pose.data(), out);
      worst.buried_joint = std::max(worst.buried_joint, now.buried_joint);
      worst.buried_gun |= now.buried_gun;
      worst.hand_step = std::max(worst.hand_step, now.hand_step);
      worst.hand_turn = std::max(worst.hand_turn, now.hand_turn);
      moved_ticks += out.body_fit.moved ? 1 : 0;
    }
  }

  void lie_down() {
    input.stance = Request::prone;
    play(60);
  }

  void dive(const Vec2<>& stick, int ticks_before = 1) {
    input.move = stick;
    play(ticks_before);
    input.dive = true;
    play(1);
    input.move = {};
    play(100);
  }

  V joint(std::string_view name) const {
    const auto index = std::find(humanoid_joint_names.begin(), humanoid_joint_names.end(), name) -
                       humanoid_joint_names.begin();
    return out.walk.position + yaw_rotation(out.posture.facing.yaw) *
                                   animator.pose[static_cast<std::size_t>(index)].position;
  }

  /// How far a joint is above what lies under it.
  double height(std::string_view name) const {
    const V from = joint(name) + V{0, 0, 0.03};
    return scene.sweep({from, from - V::up()}).fraction - 0.03;
  }

  void add_stairs() {
    for (int i = 1; i <= 12; ++i) scene.add_box({0, 3.5 + 0.3 * i, 0.09 * i}, {2, 2, 0.09 * i});
  }

  bool is_clear() const { return worst.buried_joint < 0 && !worst.buried_gun && !faults; }
  bool has_calm_hands() const { return worst.hand_step < 0.1 && worst.hand_turn < 20 * degree; }

 private:
  PoseJudge<float> judge_;
};

/// Plays the scene with the corrections, and without them to show that it is a test of them.
template <class Play>
std::unique_ptr<Judged> mended(bool aiming, Play&& play) {
  auto plain = std::make_unique<Judged>(aiming);
  plain->config.character.lying.enabled = plain->config.character.body_fit.enabled = false;
  play(*plain);
  CHECK_FALSE((plain->is_clear() && plain->has_calm_hands()));

  auto world = std::make_unique<Judged>(aiming);
  play(*world);
  CAPTURE(world->worst.buried_joint, world->worst.hand_step, world->worst.hand_turn);
  CHECK(world->is_clear());
  CHECK(world->has_calm_hands());
  return world;
}

TEST_CASE("in the open the fit leaves every pose alone", "[body_fit]") {
  const auto world = std::make_unique<Judged>(GENERATE(false, true));
  world->input.move = {0.3, 1};
  world->input.sprint = true;
  world->play(40);
  world->dive({0, 1});
  world->input.move = {0, 1};
  world->play(60);
  world->input.move = {};
  world->input.look.x = 0.04;
  world->play(160);
  CHECK(world->moved_ticks == 0);
  CHECK(difference(world->state.character.lying, {}).empty());
}

TEST_CASE("lying down beside a wall keeps the body out of it", "[body_fit]") {
  const bool aiming = GENERATE(false, true);
  const double side = GENERATE(-1, 1);
  const auto world = mended(aiming, [&](Judged& w) {
    w.scene.add_box({0, 0.5 * side, 1}, {3, 0.05, 1});
    w.play(10);
    w.lie_down();
  });
  CHECK(world->out.posture.stance.stance == Stance::prone);
  CHECK(length(world->out.walk.position) < 0.001);
}

TEST_CASE("a dive at cover, or backward at a wall, ends before it", "[body_fit]") {
  const bool aiming = GENERATE(false, true);
  const double away = GENERATE(0.7, 2.0, 3.4, -0.5, -2.0, -3.5);
  CAPTURE(aiming, away);
  mended(aiming, [&](Judged& w) {
    const double side = away > 0 ? 1 : -1;
    w.scene.add_box({0, away + 0.25 * side, away > 0 ? 0.5 : 1.5},
                    {2, 0.25, away > 0 ? 0.52 : 1.5});
    w.play(15);
    w.dive({0, side});
  });
}

TEST_CASE("the hands do not jump when a dive turns the body round to its aim", "[body_fit]") {
  mended(false, [](Judged& w) { w.dive({0, -1}, 21); });
}

TEST_CASE("turning in a tunnel rolls the body over, since it cannot swing round", "[body_fit]") {
  const auto world = mended(GENERATE(false, true), [](Judged& w) {
    for (const int side : {-1, 1}) w.scene.add_box({0.6 * side, 6, 0.5}, {0.1, 6.5, 0.5});
    w.scene.add_box({0, 1, 2.1}, {0.7, 9, 0.1});
    w.lie_down();
    w.input.move.y = 0.3;
    w.input.look.x = 0.03;
    w.play(100);
  });
  CHECK(world->joint("head").y > world->joint("left_foot").y + 0.8);
  CHECK(world->out.prone.pose_weight == 1);
  CHECK(abs(world->out.prone.yaw) > 2);
}

TEST_CASE("a body crawls up steps, and rests along them", "[body_fit]") {
  const auto world = mended(GENERATE(false, true), [](Judged& w) {
    w.add_stairs();
    w.lie_down();
    w.input.move.y = 1;
    w.play(140);
    w.input.move.y = 0;
    w.play(40);
  });
  CHECK(world->out.walk.position.z > 0.8);
  for (const char* joint : {"pelvis", "left_knee", "right_foot"})
    CHECK(world->height(joint) < 0.33);
}

TEST_CASE("a body rests on level ground and on a slope, on its belly, side and back",
          "[body_fit]") {
  const double rise = GENERATE(0.0, 0.4);
  const auto world = std::make_unique<Judged>(true);
  world->scene = {};
  world->scene.add_plane({0, 0, -0.04}, {0.3 * rise, -rise, 1});
  world->lie_down();
  for (int quarter = 0; quarter < 3; ++quarter) {
    CAPTURE(rise, quarter);
    CHECK(std::min(world->height("left_hip"), world->height("right_hip")) <
          (quarter == 0 ? 0.15 : 0.12));
    CHECK(std::max(world->height("left_foot"), world->height("right_foot")) <
          (quarter == 0 ? 0.17 : 0.1));
    world->input.look.x = 3 * degree;
    world->play(30);
    world->input.look.x = 0;
    world->play(20);
  }
  CHECK(world->is_clear());
}

TEST_CASE("standing feet meet a slope, and two different steps", "[body_fit]") {
  const auto world = std::make_unique<Judged>(false);
  if (GENERATE(false, true)) {
    world->scene.add_plane({0, 0, 1}, {0.4, 0.15, 1});
    world->state.character.walk.position.z = 1.1;
  } else {
    world->scene.add_box({-1, 0, 0.125}, {1, 1, 0.125});
    world->state.character.walk.position.z = 0.3;
  }
  world->play(40);
  for (const char* foot : {"left_foot", "right_foot"}) CHECK(gap(world->height(foot), 0.08) < 0.01);
  CHECK(gap(distance(world->joint("left_hip"), world->joint("left_knee")), 0.43) < 1e-4);
  CHECK(gap(distance(world->joint("left_knee"), world->joint("left_foot")), 0.43) < 1e-4);
}

TEST_CASE("the gun is raised before a wall, will not fire there, and comes down after",
          "[body_fit]") {
  EntityId wall = no_entity;
  const auto world = mended(true, [&](Judged& w) {
    wall = w.scene.add_box({0, 2.5, 0.8}, {2, 0.05, 0.8});  // the camera sees over it
    w.input.move.y = 1;
    w.play(90);
    w.input.fire = true;
    w.play(5);
  });
  CHECK((world->out.upper_body.muzzle.rotation * V::forward()).z > 0.7);
  CHECK(world->out.upper_body.left_grip_error < 0.01);
  CHECK(world->count(EventKind::shot) == 0);
  CHECK(world->count(EventKind::refusal, "muzzle_blocked") == 1);
  CHECK(world->first(EventKind::refusal).entity == wall);

  world->input.fire = false;
  world->input.move.y = -1;
  world->play(60);
  CHECK_FALSE(world->out.body_fit.moved);
}

TEST_CASE("a crouched head ducks under a slab that its capsule clears", "[body_fit]") {
  const auto world = mended(true, [](Judged& w) {
    w.scene.add_box({0, 2.5, 1.305}, {2, 1, 0.1});
    w.input.stance = Request::crouch;
    w.state.character.pitch = 0.6;
    w.input.move.y = 1;
    w.play(150);
  });
  CHECK(world->out.walk.position.y > 4);
}

TEST_CASE("the soldier crawls under a gap of 0.6 m, and cannot get up there", "[body_fit]") {
  const bool is_soldier = GENERATE(false, true);
  const auto world = std::make_unique<Judged>(true);
  if (is_soldier) world->config.character = presets::character("soldier");
  world->scene.add_box({0, 3, 0.9}, {2, 1.5, 0.3});
  world->lie_down();
  world->input.move.y = 1;
  world->play(120);
  world->input.stance = Request::crouch;
  world->play(120);
  if (is_soldier) CHECK(world->count(EventKind::stance_refused, "no_headroom") == 1);
  CHECK((world->out.walk.position.y > 5) == is_soldier);
  CHECK(world->is_clear());
}

TEST_CASE("the soldier is eased off a wall that it gets up beside", "[body_fit]") {
  const auto world = std::make_unique<Judged>(false);
  world->config.character = presets::character("soldier");
  world->scene.add_box({1, 0, 1}, {0.05, 5, 1});
  world->lie_down();
  world->input.move.x = 1;
  world->play(60);
  world->input.move.x = 0;
  world->play(30);
  REQUIRE(gap(world->out.walk.position.x, 0.95 - 0.28) < 0.002);
  world->input.stance = Request::stand;
  for (int tick = 0; tick < 40; ++tick) {
    const V before = world->out.walk.position;
    world->play(1);
    CHECK(gap(world->out.walk.position, before) < 0.01);
  }
  CHECK(gap(world->out.walk.position.x, 0.95 - 0.42) < 0.002);
  CHECK((world->is_clear() && world->count(EventKind::crushed) == 0));
}

TEST_CASE("lying down and diving are refused in a closet", "[body_fit]") {
  const auto world = std::make_unique<Judged>(false);
  for (const V& outward : {V::right(), -V::right(), V::forward(), -V::forward()}) {
    world->scene.add_plane(outward * 0.46, -outward);
  }
  world->lie_down();
  world->dive({});
  CHECK(world->count(EventKind::stance_refused, "no_room") == 1);
  CHECK(world->count(EventKind::dive_refused, "no_room") == 1);
  CHECK(world->out.posture.stance.stance == Stance::stand);
  CHECK(world->is_clear());
}

TEST_BOTH("the fit works alone, and refuses a pose that it cannot use", "[body_fit]") {
  using T = TestType;
  const Skeleton<T> rig = humanoid_skeleton<T>();
  HumanoidPose<T> pose = humanoid_pose<T>(HumanoidPosture::standing);
  ReferenceScene<T> scene;
  scene.add_plane({0, 0.45, 0}, {0, -1, 0});
  BodyFitInput<T> input;
  input.upper_body.target = {0, 50, 1.4};
  UpperBodyState<T> upper;
  BodyFitState<T> state;
  UpperBodyOutput<T> solved =
      step(upper, {}, input.upper_body, frame, rig, pose.data(), pose.data(), pose.size());
  REQUIRE(solved.muzzle.position.y > 0.7);
  const BodyFitOutput<T> out = step(state, {}, input, frame, rig, pose.data(), solved, scene);
  CHECK((out.moved && !out.wedged && solved.muzzle.position.y < 0.45));
  CHECK(gap(solved.gun.position, pose[rig.right_arm.hand].position) < 1e-5);

  const BodyFitState<T> before = state;
  pose[3].position.x = not_a_number;
  CHECK(step(state, {}, input, frame, rig, pose.data(), solved, scene).faults.bad_input);
  CHECK(difference(state, before).empty());
}

}  // namespace aimstep::test::body_fit
