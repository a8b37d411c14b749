#include "aimstep/body/slope_fit.hpp"

#include "aimstep/scene/reference_scene.hpp"
#include "support/upper_body.hpp"

namespace aimstep::test::slope_fit {

template <class T, class Scene>
SlopeFitOutput<T> settle(SlopeFitState<T>& state, const SlopeFitInput<T>& input, Scene& scene) {
  SlopeFitOutput<T> out;
  for (int i = 0; i < 130; ++i) out = step(state, {true}, input, frame, scene);
  return out;
}

TEST_BOTH("a lying body keeps its height above a slope, and its aim", "[body]") {
  using V = Vec3<TestType>;
  const V normal = normalize_or(V{0.2, -0.4, 1}, {});
  ReferenceScene<TestType> scene;
  scene.add_plane({}, normal);
  TestBody<TestType> body;
  body.take(humanoid_pose<TestType>(HumanoidPosture::belly));
  body.input.component = {{0, 0, 0.04}, yaw_rotation(Real<TestType>(1))};
  SlopeFitState<TestType> state;
  const auto fit = settle<TestType>(state, {body.input.component.position, 1, true}, scene);
  CHECK(fit.found);
  CHECK(gap(fit.ground.normal, normal) < 1e-5);

  body.input.ground = fit.ground;
  body.aim(60, 10);
  const auto solved = body.solve();
  for (const JointIndex joint :
       {JointIndex{0}, body.skeleton.left_foot, body.skeleton.right_foot}) {
    const V point = body.input.component * solved.pose[joint].position;
    CHECK(gap(dot(point, normal), body.source[joint].position.z) < 1e-5);
  }
  CHECK(solved.out.muzzle_miss < 1e-4);

  settle<TestType>(state, {}, scene);
  CHECK(difference(state, {}).empty());
}

TEST_BOTH("the slope fit stays level at an edge, at a wall and in the air", "[body]") {
  ReferenceScene<TestType> scene;
  scene.add_box({0, -1.8, -1}, {2, 2, 1});
  scene.add_box({1.2, 0, 0}, {1, 2, 3});
  const double height = GENERATE(0, 5);
  SlopeFitState<TestType> state;
  const auto out = settle<TestType>(state, {{0, 0, height}, 0, true}, scene);
  CHECK(out.found == (height == 0));
  CHECK(gap(out.ground.normal, {0, 0, 1}) < 1e-6);
}

TEST_BOTH("the slope fit is limited, eased, and off by default", "[body]") {
  ReferenceScene<TestType> scene;
  scene.add_plane({}, {2, 0, 1});
  const SlopeFitInput<TestType> input{{}, 0, true};
  SlopeFitState<TestType> state;
  CHECK_FALSE(step(state, {}, input, frame, scene).found);
  step(state, {true}, input, 0, scene);
  CHECK(difference(state, {}).empty());
  step(state, {true}, input, frame, scene);
  CHECK(gap(length(state.gradient), std::tan(40 * degree) / 6) < 1e-6);
  CHECK(gap(pitch_of(settle(state, input, scene).ground.normal), 50 * degree) < 1e-5);
}

TEST_BOTH("the slope fit reports bad input and bad scene answers", "[body]") {
  struct Broken : EmptyScene<TestType> {
    static SceneHit<TestType> sweep(const Sweep<TestType>& /*query*/) {
      return {true, false, not_a_number};
    }
  } scene;
  SlopeFitState<TestType> state;
  CHECK(step(state, {true}, {{}, infinity, true}, frame, scene).faults.bad_input);
  CHECK(step(state, {true}, {{}, 0, true}, frame, scene).faults.bad_scene_answer);
  CHECK(difference(state, {}).empty());
}

}  // namespace aimstep::test::slope_fit
