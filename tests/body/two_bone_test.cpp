#include "aimstep/body/two_bone.hpp"

#include <algorithm>

#include "aimstep/core/angles.hpp"
#include "support/catch.hpp"

namespace aimstep::test::two_bone {

/// How far the turned bones are from the solved joints, which is 0 only if the lengths were kept.
template <class T>
double turned_bone_error(const TwoBoneChain<T>& chain, const TwoBoneSolution<T>& ik) {
  return std::max(gap(chain.shoulder + ik.upper_turn * (chain.elbow - chain.shoulder), ik.elbow),
                  gap(ik.elbow + ik.lower_turn * (chain.hand - chain.elbow), ik.hand));
}

TEST_BOTH("two-bone IK solves a 3-4-5 triangle on the source elbow's side", "[body]") {
  const auto ik = solve_two_bone<TestType>({{}, {0, 0.3, -0.4}, {0, 0.6, 0}}, {0, 0.8, 0});
  CHECK(gap(ik.elbow, {0, 0.4, -0.3}) < 1e-6);
  CHECK(ik.reached);
}

TEST_BOTH("two-bone IK reaches, keeps lengths and bends toward its pole at random", "[body]") {
  using V = Vec3<TestType>;
  Random random{7};
  double worst = 0;
  int wrong_side = 0;
  for (int i = 0; i < 2000; ++i) {
    const auto point = [&] { return random_point<TestType>(random, 0.4); };
    const TwoBoneChain<TestType> chain{point(), point(), point()};
    const V target = point();
    const V pole = point();
    const auto ik = solve_two_bone(chain, target, pole);
    const double upper = gap(chain.shoulder, chain.elbow);
    const double lower = gap(chain.elbow, chain.hand);
    const double range = gap(chain.shoulder, target);
    const double left_over = std::max({0.0, range - upper - lower, gap(upper, lower) - range});
    worst = std::max({worst, turned_bone_error(chain, ik), gap(gap(ik.hand, target), left_over),
                      gap(ik.error, left_over)});
    const V axis = normalize_or(target - chain.shoulder, {});
    if (dot(project_on_plane(ik.elbow - chain.shoulder, axis), pole) < -1e-6) ++wrong_side;
  }
  CHECK(worst < 1e-5);
  CHECK(wrong_side == 0);
}

TEST_BOTH("two-bone IK is finite at the shoulder, at full length and beyond", "[body]") {
  using V = Vec3<TestType>;
  const double range = GENERATE(0, 0.6, 0.7, 1e9);
  const V pole = GENERATE(V{0, 0, -1}, V{0, 1, 0}, V{});
  const V hand = GENERATE(V{0.6, 0, 0}, V{0.3, 0.3, 0}, V{});
  const TwoBoneChain<TestType> chain{{}, {0.3, 0, 0}, hand};
  const auto ik = solve_two_bone(chain, {0, range, 0}, pole);
  CHECK(all_finite(ik));
  CHECK(turned_bone_error(chain, ik) < 1e-6);
  CHECK(gap(ik.hand, {0, std::min(range, 0.6), 0}) < 1e-6);
  CHECK(ik.reached == (range <= 0.6));
}

TEST_BOTH("two-bone IK does not claim a target inside its fold or with no bones", "[body]") {
  const auto folded = solve_two_bone<TestType>({{}, {0.4, 0, 0}, {0.4, 0.1, 0}}, {0, 0, 0.1});
  CHECK_FALSE(folded.reached);
  CHECK(gap(folded.error, 0.2) < 1e-6);
  const auto boneless = solve_two_bone<TestType>({}, {1, 0, 0});
  CHECK(all_finite(boneless));
  CHECK_FALSE(boneless.reached);
}

TEST_BOTH("two-bone IK leaves a chain alone that is already on its target", "[body]") {
  const TwoBoneChain<TestType> chain{{1, 2, 3}, {1.2, 2, 2.8}, {1.3, 2.3, 2.9}};
  const auto ik = solve_two_bone(chain, chain.hand);
  CHECK(angle_between(ik.upper_turn, {}) < 1e-5);
  CHECK(angle_between(ik.lower_turn, {}) < 1e-5);
}

TEST_BOTH("two-bone IK does not twist a bone that swings opposite its source", "[body]") {
  using V = Vec3<TestType>;
  const TwoBoneChain<TestType> straight{{}, {0.3, 0, 0}, {0.6, 0, 0}};
  const auto turn = [&](double aside) {
    return solve_two_bone(straight, V{-0.7, aside, 0}, -V::up(), -V::forward()).upper_turn;
  };
  CHECK(angle_between(turn(0.001), turn(-0.001)) < 0.01);
  CHECK(gap(turn(0) * -V::forward(), -V::up()) < 1e-6);
}

}  // namespace aimstep::test::two_bone
