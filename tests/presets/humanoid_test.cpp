#include "aimstep/presets/humanoid.hpp"

#include "support/stand_in.hpp"

namespace aimstep::test::humanoid {

TEST_BOTH("the humanoid's postures face the right way, at a person's heights", "[presets]") {
  using P = HumanoidPosture;
  using V = Vec3<TestType>;
  const auto hips_face = [](P posture) {
    return humanoid_pose<TestType>(posture)[0].rotation * V::forward();
  };
  const auto crown = [](P posture) { return humanoid_pose<TestType>(posture)[6].position.z; };
  CHECK(hips_face(P::standing).y > 0.95);
  CHECK(hips_face(P::belly).z < -0.95);
  CHECK(hips_face(P::left_side).x > 0.95);
  CHECK(hips_face(P::back).z > 0.95);
  CHECK(hips_face(P::right_side).x < -0.95);
  CHECK(gap(crown(P::standing), 1.8) < 0.03);
  CHECK(gap(crown(P::crouching), 1.2) < 0.07);
  for (const P lying : {P::belly, P::left_side, P::back, P::right_side}) CHECK(crown(lying) < 0.84);
}

TEST_BOTH("every blend keeps the bones, stays above the ground and changes smoothly", "[presets]") {
  const auto skeleton = humanoid_skeleton<TestType>();
  Random random{5};
  double bone = 0;
  double lowest = 1;
  double move = 0;
  for (int i = 0; i < 200; ++i) {
    const auto weight = [&] { return uniform(random, -0.5, 1.5); };
    const auto number = [&] { return uniform(random, -4, 4); };
    HumanoidBlend<TestType> blend{
        weight(), weight(), weight(), number(), number(), number(), {number(), number()}};
    const auto pose = humanoid_pose(blend);
    visit_fields(blend, [](const FieldPath&, auto& node, const FieldInfo&) {
      if constexpr (is_real<std::decay_t<decltype(node)>>) node += 0.001;
    });
    const auto nudged = humanoid_pose(blend);
    bone = std::max(bone, largest_bone_change(skeleton, pose));
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
      lowest = std::min<double>(lowest, pose[joint].position.z);
      move = std::max(move, gap(pose[joint].position, nudged[joint].position));
    }
  }
  CHECK(bone < 1e-5);
  CHECK(lowest > -0.02);
  CHECK(move < 0.015);
}

TEST_BOTH("a blend that is not finite gives the standing humanoid", "[presets]") {
  CHECK(difference(humanoid_pose(HumanoidBlend<TestType>{1, not_a_number}),
                   humanoid_pose<TestType>(HumanoidPosture::standing))
            .empty());
}

TEST_CASE("the humanoid walks, dives back, rolls over, crawls and rises with no jump",
          "[presets]") {
  StandIn<float> person;
  auto& controls = person.controls;
  UpperBodyState<float> state;
  JointList<float> last;
  double move = 0;
  const auto play = [&](int ticks, double yaw_rate_deg = 0) {
    for (int i = 0; i < ticks; ++i) {
      controls.control_yaw += yaw_rate_deg * degree * frame;
      person.tick();
      JointList<float> pose = person.body.advance(state).pose;
      for (auto& joint : pose)
        joint = Transform<>{{}, person.body.input.component.rotation} * joint;
      if (!last.empty()) move = std::max(move, largest_joint_move(last, pose));
      last = pose;
    }
    return last[0].rotation * Vec3<>::forward();  // where the hips face
  };
  controls.aiming = true;
  controls.move = {0, 1};
  play(20);
  controls.stance = StanceRequest::crouch;
  play(20);
  CHECK(last[0].position.z < 0.6);
  controls.stance = StanceRequest::none;
  controls.move = {0, -1};
  controls.dive = true;
  play(1);
  controls.move = {};
  CHECK(play(100).z > 0.9);
  CHECK(play(60, 90).x > 0.9);
  controls.move = {0, 1};
  CHECK(play(60).z < -0.9);
  controls.move = {};
  controls.stance = StanceRequest::stand;
  CHECK(play(60).x > 0.9);
  CHECK(last[0].position.z > 0.9);
  CHECK(move < 0.25);  // the toes sweep 0.15 a tick as the body swings round to crawl
}

}  // namespace aimstep::test::humanoid
