#include "support/upper_body.hpp"

#include "aimstep/core/hash.hpp"
#include "aimstep/core/origin.hpp"
#include "aimstep/interop/eigen.hpp"
#include "support/flush_mode.hpp"

namespace aimstep::test::upper_body {

TEST_CASE("the humanoid holds its gun in a few lines", "[body]") {
  const Skeleton<> skeleton = humanoid_skeleton();  // or build_skeleton, for your own
  HumanoidPose<> pose = humanoid_pose(HumanoidPosture::belly);
  UpperBodyState<> state;
  UpperBodyInput<> input;
  input.target = {2, 20, 1};
  const auto out =
      step(state, {}, input, 1.0 / 60, skeleton, pose.data(), pose.data(), pose.size());
  CHECK(out.muzzle_miss < 1e-4);
  CHECK(gap(pose[skeleton.right_arm.hand].position, out.gun.position) < 1e-6);
}

TEST_BOTH("the whole pose is turned, then lifted by its lower foot", "[body]") {
  TestBody<TestType> body;
  body.source[body.skeleton.left_foot].position.z = -0.1;
  body.input.pose_yaw = 90 * degree;
  body.config.chest.enabled = body.config.head.enabled = body.config.hands.enabled = false;
  body.aim(0, 40);
  const auto solved = body.solve();
  CHECK(gap(solved.out.lift, 0.15) < 1e-6);
  for (std::size_t i = 0; i < solved.pose.size(); ++i) {
    const Vec3<TestType>& was = body.source[i].position;
    CHECK(gap(solved.pose[i].position, {was.y, -was.x, was.z + 0.15}) < 1e-6);
    CHECK(gap(solved.pose[i].rotation * Vec3<TestType>::forward(), {1, 0, 0}) < 1e-6);
  }
  CHECK(gap(solved.out.head.position, {0, 0, 1.77}) < 1e-6);
}

TEST_BOTH("an unhindered right hand is 0.24 toward the target and 0.08 down", "[body]") {
  TestBody<TestType> body;
  body.config.hands.steady_elbows = false;
  body.aim(-90, 0);
  const auto solved = body.solve();
  CHECK(gap(solved.pose[body.skeleton.right_arm.hand].position, {0.18 - 0.24, 0, 1.38}) < 1e-6);
  CHECK(solved.out.goals.rounds == 1);

  body.aim(0, 0);  // now the left arm is too short, and ends at 94% of its 0.6
  const auto pose = body.solve().pose;
  const auto& arm = body.skeleton.left_arm;
  CHECK(gap(gap(pose[arm.shoulder].position, pose[arm.hand].position), 0.564) < 1e-4);
}

TEST_CASE("grips hold and elbows stay steady at every aim, in every posture", "[body]") {
  using P = HumanoidPosture;
  const P posture = GENERATE(P::standing, P::belly, P::left_side, P::back, P::right_side);
  CAPTURE(name_of(posture));
  TestBody<float> body;
  body.take(humanoid_pose(posture));
  body.config.head.enabled = false;  // it changes sides behind the body, at a rate in time
  HoldErrors errors;
  for (int yaw = -180; yaw < 180; yaw += 20) {
    for (int pitch = -90; pitch <= 90; pitch += 30) errors.add_aim(body, yaw, pitch, 2);
  }
  errors.check_within(0.02);
}

TEST_BOTH("the source elbow flips where the aim lies along its arm, a steady one does not",
          "[body]") {
  TestBody<TestType> body;
  const auto& arm = body.skeleton.right_arm;
  body.source[arm.elbow].position = {0.18, 0.24, 1.38};  // on the way to the hand's goal
  body.source[arm.hand].position = {0.18, 0.24, 1.68};
  body.input.gun.left_grip = {-0.2, 0, 0};
  const auto elbow_move = [&](bool steady) {
    body.config.hands.steady_elbows = steady;
    body.aim(-0.5, 0);
    const auto before = body.solve().pose[arm.elbow].position;
    body.aim(0.5, 0);
    return gap(body.solve().pose[arm.elbow].position, before);
  };
  CHECK(elbow_move(false) > 0.3);
  CHECK(elbow_move(true) < 0.02);
}

TEST_BOTH("a pistol and a gun with its origin off the grip are held as well", "[body]") {
  using G = GunGeometry<TestType>;
  TestBody<TestType> body;
  body.input.gun = GENERATE(G{{}, {-0.03, 0, -0.02}, {0, 0.18, 0.06}},
                            G{{0.01, -0.2, -0.1}, {0, 0.15, -0.06}, {0, 0.5, 0}, {0.6, 0, 0, 0.8}});
  HoldErrors errors;
  for (int yaw = -150; yaw <= 150; yaw += 15) errors.add_aim(body, yaw, 10, 2);
  errors.check_within(0.02);
}

TEST_BOTH("errors are those of the final pose at every weight, and bones keep their length",
          "[body]") {
  using P = HumanoidPosture;
  using V = Vec3<TestType>;
  TestBody<TestType> body;
  body.take(humanoid_pose<TestType>(GENERATE(P::standing, P::belly, P::left_side, P::back)));
  body.input.grip_weight = GENERATE(0, 0.3, 0.7, 1);
  body.aim(GENERATE(-100, 30), 15);
  const auto [pose, out] = body.solve();
  CHECK(largest_bone_change(body.skeleton, pose) < 1e-5);
  CHECK(gap(out.gun.position, pose[body.skeleton.right_arm.hand].position) < 1e-6);
  CHECK(gap(out.left_grip_error,
            gap(pose[body.skeleton.left_arm.hand].position, out.gun * V{0, 0.3, 0})) < 1e-6);
  const V seen = inverse(out.muzzle) * body.input.target;
  CHECK(gap(out.muzzle_miss, gap(seen, {0, maximum(seen.y, 0), 0})) < 1e-4);
  CHECK((out.muzzle_miss < 1e-4) == (body.input.grip_weight == 1));
  CHECK(angle_between(out.head.rotation, pose[body.skeleton.head].rotation) < 1e-6);
  const V gaze = inverse(out.head) * body.input.target;
  CHECK((angle_between(gaze, V::forward()) > 1e-5) == out.head_limited);
}

TEST_BOTH("crawling hands the arms back smoothly, with the gun in the right hand", "[body]") {
  TestBody<TestType> body;
  body.take(humanoid_pose(HumanoidBlend<TestType>{0, 1, 0, 0, 0, 0.25, {0, 1}}));
  body.input.look = false;
  body.aim(10, 5);
  auto last = body.solve();
  for (int percent = 98; percent >= 0; percent -= 2) {
    body.input.grip_weight = percent / 100.0;
    const auto next = body.solve();
    CHECK(largest_joint_move(last.pose, next.pose) < 0.01);
    CHECK(angle_between(last.out.gun.rotation, next.out.gun.rotation) < 1 * degree);
    last = next;
  }
  CHECK_FALSE(last.out.gripping);
  CHECK(largest_joint_move(last.pose, body.source) < 1e-6);
  CHECK(gap(last.out.gun.position, body.source[body.skeleton.right_arm.hand].position) < 1e-6);
}

TEST_BOTH("the published gun jumps at a grip weight of 0.99, the corrected does not", "[body]") {
  TestBody<TestType> body;
  body.aim(-30, 10);
  const auto jump = [&](Formulation formulation) {
    body.config.hands.formulation = formulation;
    body.input.grip_weight = 0.98999;
    const auto below = body.solve().out.gun.rotation;
    body.input.grip_weight = 0.99001;
    return angle_between(below, body.solve().out.gun.rotation);
  };
  CHECK(jump(Formulation::as_published) > 1 * degree);
  CHECK(jump(Formulation::corrected) < 0.01 * degree);
}

TEST_BOTH("a grip out of reach leaves a finite pose, and the error", "[body]") {
  TestBody<TestType> body;
  body.input.gun.left_grip = {0, 3, 0};
  body.aim(0, 0);
  const auto [pose, out] = body.solve();
  CHECK(all_finite(out));
  CHECK(largest_bone_change(body.skeleton, pose) < 1e-5);
  CHECK(out.goals.overreach > 1);
  CHECK(out.left_grip_error > 1);
  CHECK(out.right_grip_error > 1);
}

TEST_BOTH("a target at the body is held off, and one at the limit of range is hit", "[body]") {
  TestBody<TestType> body;
  const double range = GENERATE(0, 0.3, 1e9);
  body.aim(10, 0, range);
  const auto solved = body.solve();
  CHECK(all_finite(solved.out));
  CHECK_FALSE(solved.out.faults);
  CHECK(solved.out.target_too_near == (range < 1));
  CHECK(solved.out.left_grip_error < 1e-5);
  body.aim(range > 0 ? 10 : 0, 0, std::max(range, 1.0));
  CHECK(largest_joint_move(solved.pose, body.solve().pose) < 1e-5);
  CHECK(body.solve().out.muzzle_miss < 1e-5 * std::max(range, 1.0));
}

TEST_BOTH("10 km from the origin, and across an origin shift, the pose has the same bits",
          "[body]") {
  const Vec3<TestType> away{10000, -10000, 0};
  TestBody<TestType> body;
  body.input.landing = true;
  const auto run = [&](const Vec3<TestType>& first, const Vec3<TestType>& second) {
    UpperBodyState<TestType> state;
    body.input.component.position = first;
    body.input.target = first + Vec3<TestType>{1, 2, 1};
    body.advance(state);
    shift_origin(state, first - second);
    body.input.component.position = second + Vec3<TestType>{0.125, 0, 0};
    body.input.target = second + Vec3<TestType>{-1, 2, 1};
    return body.advance(state).pose;
  };
  CHECK(largest_joint_move(run({}, {}), run(away, away)) == 0);
  CHECK(largest_joint_move(run({}, {}), run(away, {})) == 0);
}

TEST_BOTH("poses may be Eigen isometries, solved in place", "[body]") {
  using Isometry = Eigen::Transform<TestType, 3, Eigen::Isometry>;
  TestBody<TestType> body;
  body.take(humanoid_pose<TestType>(HumanoidPosture::back));
  body.aim(170, 10);
  std::vector<Isometry> pose;
  for (const auto& joint : body.source) pose.push_back(Bridge<Isometry>::from_native(joint));
  UpperBodyState<TestType> state;
  step(state, body.config, body.input, frame, body.skeleton, pose.data(), pose.data(), pose.size());
  CHECK(largest_joint_move(JointList<TestType>(pose.begin(), pose.end()), body.solve().pose) <
        1e-5);
}

TEST_BOTH("bad input or a zero step leaves the upper body's state alone", "[body]") {
  TestBody<TestType> body;
  UpperBodyState<TestType> state;
  body.aim(0, 0);
  body.advance(state);
  const auto before = state;
  body.aim(40, 0);
  CHECK(body.advance(state, 0).out.muzzle_miss < 1e-4);

  SECTION("a target") {
    body.input.target.x = infinity;
  }
  SECTION("a position") {
    body.source.back().position.z = not_a_number;
  }
  SECTION("a huge position") {
    body.source.front().position.x = 1e10;
  }
  SECTION("a rotation") {
    body.source.back().rotation.w = 0.9;
  }
  SECTION("the component's rotation") {
    body.input.component.rotation.w = 0;
  }
  SECTION("the gun") {
    body.input.gun.right_hand.w = 0;
  }
  SECTION("the count") {
    body.source.pop_back();
  }
  SECTION("no skeleton") {
    body.skeleton = {};
  }
  const auto solved = body.advance(state);
  CHECK(solved.out.faults.bad_input);
  CHECK(largest_joint_move(solved.pose, JointList<TestType>(solved.pose.size())) == 0);
  CHECK(difference(state, before).empty());
}

TEST_BOTH("random poses, guns and aims give finite results", "[body]") {
  Random random{21};
  TestBody<TestType> body;
  UpperBodyState<TestType> state;
  CHECK(refused_field(body.config).empty());
  for (int i = 0; i < 100; ++i) {
    const double size = std::array{0.0, 1e-11, 1.0, 1e9}[static_cast<std::size_t>(i % 4)];
    for (auto& joint : body.source) {
      joint.position = random_point<TestType>(random, size);
      joint.rotation = normalize(Quat<TestType>(random_point<TestType>(random, 1), 0.1));
    }
    body.input.target = random_point<TestType>(random, size);
    body.input.gun.muzzle = random_point<TestType>(random, 1);
    body.input.gun_up = random_point<TestType>(random, size);
    body.input.grip_weight = uniform(random, -0.2, 1.5);
    body.input.landing = i % 3 != 0;
    const auto [pose, out] = body.advance(state);
    CHECK((all_finite(out) && all_finite(state) && !out.faults));
    CHECK(std::all_of(pose.begin(), pose.end(), all_finite<Transform<TestType>>));
  }
}

TEST_BOTH("the upper body has the same bits with flush-to-zero on", "[body]") {
  const auto run = [](bool flush) {
    const FlushMode mode(flush);
    Random random{22};
    TestBody<TestType> body;
    UpperBodyState<TestType> state;
    std::uint64_t hash = 0;
    for (int i = 0; i < 60; ++i) {
      const double speck = std::array{1e-11, 1e-20, 1e-40}[static_cast<std::size_t>(i % 3)];
      for (auto& joint : body.source) joint.rotation = {random_point<TestType>(random, speck), 1};
      body.input.target = random_point<TestType>(random, speck) + Vec3<TestType>{0, 5, 0};
      body.input.pose_yaw = speck;
      body.input.landing = i >= 30;
      const auto [pose, out] = body.advance(state);
      hash = state_hash(hash, state, out);
      for (const auto& joint : pose) hash = state_hash(hash, joint);
    }
    return hash;
  };
  CHECK(run(true) == run(false));
}

}  // namespace aimstep::test::upper_body
