#include "aimstep/body/chest.hpp"
#include "aimstep/body/head.hpp"
#include "support/upper_body.hpp"

namespace aimstep::test::chest_and_head {

template <class T>
double gaze_error(const TestBody<T>& body, const SolvedBody<T>& solved) {
  const Transform<T>& head = solved.pose[body.skeleton.head];  // its axes are the face's
  return angle_between(head.rotation * Vec3<T>::forward(), body.input.target - head.position);
}

TEST_BOTH("the spine shares a limited, weighted pitch 0.2, 0.3 and 0.5", "[body]") {
  TestBody<TestType> body;
  body.config.chest.formulation = GENERATE(Formulation::corrected, Formulation::as_published);
  body.input.grip_weight = 0.5;
  body.aim(0, 50, 1e6);
  const auto solved = body.solve();
  const std::array<double, 3> so_far{0.2, 0.5, 1};
  for (std::size_t i = 0; i < so_far.size(); ++i) {
    const Quat<TestType> rotation = solved.pose[body.skeleton.spine[i]].rotation;
    CHECK(gap(pitch_of(rotation * Vec3<TestType>::forward()), so_far[i] * 15 * degree) < 1e-6);
  }
}

TEST_BOTH("the published chest corrects twice, the corrected one only what is lacking", "[body]") {
  TestBody<TestType> body;
  const Transform<TestType> leaning{{}, rotation_about(Vec3<TestType>::right(), 20 * degree)};
  for (auto& joint : body.source) joint = leaning * joint;
  body.aim(0, 25, 1e6);
  const auto chest_pitch = [&](Formulation formulation) {
    body.config.chest.formulation = formulation;
    return pitch_of(body.solve().pose[body.skeleton.spine.back()].rotation *
                    Vec3<TestType>::forward());
  };
  CHECK(gap(chest_pitch(Formulation::as_published), 45 * degree) < 1e-5);
  CHECK(gap(chest_pitch(Formulation::corrected), 25 * degree) < 1e-5);
}

TEST_BOTH("the chest rises off the ground where the face looks straight down or up", "[body]") {
  using V = Vec3<TestType>;
  const double sign = GENERATE(1, -1);
  const auto face = rotation_about(V::right(), sign * 90 * degree);
  const auto turn = chest_turn({}, V::forward(), face, 1);
  CHECK(gap(turn.axis * turn.pitch, V::right() * (-sign * 30 * degree)) < 1e-6);
}

TEST_BOTH("the published head loses the roll of a side-lying pose, the corrected keeps it",
          "[body]") {
  TestBody<TestType> body;
  body.take(humanoid_pose<TestType>(HumanoidPosture::left_side));
  body.aim(90, 0, 1000);
  const auto roll = [&](Formulation formulation) {
    body.config.head.formulation = formulation;
    return abs(pitch_of(body.solve().out.head.rotation * Vec3<TestType>::right()));
  };
  CHECK(roll(Formulation::as_published) < 1e-5);
  CHECK(gap(roll(Formulation::corrected), 30 * degree) < 1e-3);
}

TEST_BOTH("the published head aims from where it was, the corrected from where it is", "[body]") {
  TestBody<TestType> body;
  body.input.grip_weight = 0;  // the head is solved all the same
  body.aim(20, -35, 1.2);
  const auto corrected = body.solve();
  CHECK(gaze_error(body, corrected) < 1e-5);
  const double whole = angle_between(corrected.pose[body.skeleton.head].rotation, {});
  CHECK(gap(angle_between(corrected.pose[body.skeleton.neck].rotation, {}) / whole, 0.35) < 0.01);
  body.config.head.formulation = Formulation::as_published;
  CHECK(gaze_error(body, body.solve()) > 0.5 * degree);
}

TEST_BOTH("the head swings through the front when the target crosses behind", "[body]") {
  using V = Vec3<TestType>;
  HeadState<TestType> state;
  HeadConfig<TestType> config;
  const double pitch = GENERATE(0, 10) * degree;
  const auto yaw_toward = [&](double yaw_deg) {
    const V target = direction_of(Real<TestType>(yaw_deg * degree), pitch) * 10;
    const auto out = step(state, config, {{0, 0, -0.1}, {}, target}, frame);
    CHECK(out.limited == (config.formulation == Formulation::corrected));
    return yaw_of(out.head_turn * out.neck_turn * V::forward()) / degree;
  };
  double yaw = yaw_toward(179);
  CHECK(gap(yaw, 70) < 0.2);
  for (int i = 0; i < 17; ++i) {
    const double next = yaw_toward(-179);
    CHECK(gap(yaw - next, 8) < 1e-3);
    yaw = next;
  }
  CHECK(gap(yaw_toward(-179), -70) < 0.2);

  config.formulation = Formulation::as_published;  // which wrings the neck
  CHECK(gap(yaw_toward(179), 179) < 1e-3);
}

TEST_BOTH("the head returns to the source pose, and rests there, when it stops looking", "[body]") {
  HeadState<TestType> state{true, {1, 0.3}};
  const HeadInput<TestType> input{{0, 0, -0.1}, {}, {1, 1, 0}, false};
  CHECK(angle_between(step(state, {}, input, frame).head_turn, {}) > 0.5);
  for (int i = 0; i < 7; ++i) step(state, {}, input, frame);
  CHECK(difference(state.look, {}).empty());
}

}  // namespace aimstep::test::chest_and_head
