#include "support/catch.hpp"
#include "support/playground.hpp"

namespace aimstep::test::body {

template <class T>
void dive_toward(Playground<T>& world, const Vec2<T>& move) {
  world.input.move = move;
  world.input.dive = true;
  world.run();
  world.input.move = {};
  world.input.dive = false;
}

TEST_BOTH("the character moves at each stance's datamined speed", "[character]") {
  const auto speed = [](bool aim, bool sprint, StanceRequest stance) {
    Playground<TestType> world;
    world.input.move = {1, 1};
    world.input.aim = aim;
    world.input.sprint = sprint;
    world.input.stance = stance;
    return length(world.run(70).walk.velocity);
  };
  CHECK(gap(speed(false, false, StanceRequest::none), 3.2) < 1e-3);
  CHECK(gap(speed(false, true, StanceRequest::none), 5.5) < 1e-3);
  CHECK(gap(speed(true, true, StanceRequest::none), 2) < 1e-3);
  CHECK(gap(speed(false, true, StanceRequest::prone), 1.5) < 1e-3);
}

TEST_BOTH("looking straight down keeps the yaw and the move direction", "[character]") {
  Playground<TestType> world;
  world.config.character.aim.pitch_limit_deg = 90;
  world.state.character.yaw = 1;
  world.input.move = {0, 1};
  world.input.look.y = -0.5;
  CHECK(gap(world.run(10).pitch, -90 * degree) < 1e-6);
  CHECK(gap(yaw_of(world.out.walk.velocity), 1) < 1e-5);
  world.input.look.y = 0.3;
  CHECK(world.run(5).yaw == 1);
  CHECK(all_finite(world.out));
}

TEST_BOTH("a dive flies 3.9 m with both hands on the gun and the camera on the aim",
          "[character]") {
  Playground<TestType> world;
  world.skeleton = humanoid_skeleton<TestType>();
  const auto move = GENERATE(Vec2<TestType>{0, -1}, Vec2<TestType>{1, 0}, Vec2<TestType>{-1, 0});
  world.input.aim = true;
  world.run(15);
  dive_toward(world, move);
  for (int tick = 0; tick < 110; ++tick) {
    const auto& out = world.run();
    const auto head =
        project(out.head - out.displayed_camera, out.camera.rotation, out.camera.fov_deg);
    REQUIRE((head.in_front && abs(head.position.y) < interface_height / 2));
    REQUIRE(out.upper_body.left_grip_error < 1e-3);
    REQUIRE(out.upper_body.muzzle_miss < 1e-3 * length(out.target.swayed));
    REQUIRE(gap(yaw_of(out.camera.rotation * Vec3<TestType>::forward()), out.yaw) < 1e-6);
  }
  CHECK(gap(world.out.walk.position, {move.x * 3.9, move.y * 3.9, 0}) < 0.2);
  CHECK(gap(abs(world.out.prone.yaw), (move.y < 0 ? 180 : 90) * degree) < 0.01);
  CHECK(gap(world.out.camera.pivot, world.out.head + Vec3<TestType>{0, 0, 0.15}) < 5e-3);
  CHECK(world.count(EventKind::dive_started) == 1);
  CHECK(world.count(EventKind::landed) == 1);
  CHECK(world.count(EventKind::dive_ended, "landed") == 1);
  CHECK(world.count(EventKind::stance_changed, "prone") == 1);
}

TEST_CASE("in the character no elbow pops, through a full turn at any pitch", "[character]") {
  Playground<float> world;
  world.skeleton = humanoid_skeleton();
  world.config.character.aim.pitch_limit_deg = 90;
  world.state.character.pitch = GENERATE(-88, -45, 0, 45, 88) * degree;
  world.input.stance = GENERATE(StanceRequest::stand, StanceRequest::prone);
  world.input.aim = true;
  world.run(60);
  world.input.look.x = 2 * degree;
  double largest = 0;
  for (int tick = 0; tick < 180; ++tick) {
    const auto before = world.animator.pose;
    world.run();
    for (const JointIndex elbow : {world.skeleton.left_arm.elbow, world.skeleton.right_arm.elbow}) {
      largest =
          std::fmax(largest, gap(world.animator.pose[elbow].position, before[elbow].position));
    }
  }
  CHECK(largest < 2 * 0.03);
}

TEST_BOTH("a held request to stand under a ceiling is refused once", "[character]") {
  Playground<TestType> world;
  world.input.stance = StanceRequest::crouch;
  world.run();
  const EntityId ceiling = world.scene.add_box({0, 0, 1.6}, {3, 3, 0.2});
  world.input.stance = StanceRequest::stand;
  CHECK(world.run(20).posture.stance.stance == Stance::crouch);
  CHECK(world.out.camera.position.z < 1.4);
  CHECK(world.count(EventKind::stance_refused, "no_headroom") == 1);
  world.scene.remove(ceiling);
  CHECK(world.run().posture.stance.stance == Stance::stand);
}

TEST_BOTH("a teleport ends a dive, and the camera and the aim arrive with it", "[character]") {
  Playground<TestType> world;
  dive_toward<TestType>(world, {0, 1});
  world.run(10);
  world.input.teleport = true;
  world.input.teleport_to = {500, 0, 0};
  CHECK(gap(world.run().camera.pivot, {500, 0, 1.55}) < 0.01);
  CHECK(world.out.follow.lag == 0);
  CHECK(world.count(EventKind::dive_ended, "teleported") == 1);
}

TEST_CASE("an engine's own mover leaves everything else working", "[character]") {
  struct FlatWorld : EmptyScene<> {
    static MoveResult<> move(const MoveRequest<>& request) {
      const Vec3<> end = request.position + request.displacement;
      return end.z <= 0 ? MoveResult<>{flat(end), true} : MoveResult<>{end};
    }
  } engine;
  Playground<float> ours;
  SimulationState<> theirs;
  ours.input.fire = true;
  for (int tick = 0; tick < 120; ++tick) {
    ours.input.move.x = tick < 20 ? 1 : 0;
    ours.input.dive = tick == 15;
    step(theirs, ours.config, ours.input, engine);
    ours.run();
  }
  CHECK(gap(theirs.character.walk.position, ours.out.walk.position) < 0.01);
  CHECK(theirs.character.posture.stance.stance == Stance::prone);
  CHECK(difference(theirs.character.prone, ours.state.character.prone).empty());
  CHECK(difference(theirs.character.recoil, ours.state.character.recoil).empty());
}

TEST_BOTH("with the orbit camera the whole of a mouse movement arrives", "[character]") {
  Playground<TestType> world;
  world.config.character.camera_kind = CameraKind::orbit;
  world.input.look.x = 0.5;
  CHECK(world.run().yaw < 0.1);
  world.input.look.x = 0;
  CHECK(gap(world.run(120).yaw, 0.5) < 1e-4);
  CHECK(gap(distance(world.out.camera.position, world.out.camera.pivot), 3) < 1e-4);
}

TEST_BOTH("the character finds, starts and finishes an interaction", "[character]") {
  Playground<TestType> world;
  const EntityId terminal = world.scene.add_sphere({0, 1.5, 1.4}, 0.2, {}, layer::interactable);
  REQUIRE_FALSE(world.state.shared.interactables.add({terminal, {{0, 0, 0.2, 1}}}).has_value());
  CHECK(world.run().interaction.object == terminal);
  world.press(&CharacterInput<TestType>::interact);
  CHECK(world.count(EventKind::interaction_reason, "condition_unmet") == 1);
  world.input.modifiers.conditions = 1;
  world.press(&CharacterInput<TestType>::interact);
  world.run(15);
  CHECK(world.count(EventKind::interaction, "succeeded") == 1);
}

TEST_BOTH("bad input is reported and changes nothing, not even the tick", "[character]") {
  Playground<TestType> world;
  world.input.fire = true;
  world.run(5);
  const auto before = world.state;
  const int kind = GENERATE(0, 1, 2, 3, 4, 5);
  if (kind == 0) world.input.look.x = not_a_number;
  if (kind == 1) world.input.modifiers.recoil_gain = infinity;
  if (kind == 2) world.input.weapon = 1;
  if (kind == 3) world.input.camera.special_state = {77};
  if (kind == 4) world.input.modifiers.recoil_slot = 5;
  if (kind == 5) world.input.camera.global_mode = {2, -7};
  CHECK(world.run().faults.bad_input);
  CHECK(difference(world.state, before).empty());
}

TEST_BOTH("an unusable pose is reported, and the character fires without it", "[character]") {
  Playground<TestType> world;
  world.skeleton = humanoid_skeleton<TestType>();
  auto pose = humanoid_rest_pose<TestType>();
  pose[4].rotation.w = not_a_number;
  world.input.fire = true;
  const auto out = step(world.state, world.config, world.input, world.scene,
                        Posing{&world.skeleton, pose.data(), pose.data()});
  CHECK(out.faults().bad_scene_answer);
  CHECK((out.character.firing.fired && !out.character.posed));
  CHECK(all_finite(world.state));
}

}  // namespace aimstep::test::body
