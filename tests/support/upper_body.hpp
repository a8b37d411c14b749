// Solving a pose, and measuring it without the solver's help.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "aimstep/body/upper_body.hpp"
#include "aimstep/presets/humanoid.hpp"
#include "support/catch.hpp"

namespace aimstep::test {

template <class T>
using JointList = std::vector<Transform<T>>;

template <class T>
struct SolvedBody {
  JointList<T> pose;
  UpperBodyOutput<T> out;
};

/// The humanoid at rest, until its members are changed.
template <class T>
struct TestBody {
  Skeleton<T> skeleton = humanoid_skeleton<T>();
  JointList<T> source{skeleton.rest.begin(), skeleton.rest.end()};
  UpperBodyConfig<T> config{};
  UpperBodyInput<T> input{};

  void take(const HumanoidPose<T>& pose) { source.assign(pose.begin(), pose.end()); }

  /// From the source's right shoulder, with the gun's roll from the view.
  void aim(double yaw_deg, double pitch_deg, double range = 10) {
    const Quat<T> view = yaw_pitch_rotation(Real<T>(yaw_deg * degree), pitch_deg * degree);
    input.target = input.component * source[skeleton.right_arm.shoulder].position +
                   view * Vec3<T>::forward() * range;
    input.gun_up = view * Vec3<T>::up();
  }

  SolvedBody<T> advance(UpperBodyState<T>& state, double dt = frame) const {
    SolvedBody<T> solved{JointList<T>(source.size()), {}};
    solved.out =
        step(state, config, input, dt, skeleton, source.data(), solved.pose.data(), source.size());
    return solved;
  }

  SolvedBody<T> solve() const {
    UpperBodyState<T> state;
    return advance(state);
  }
};

template <class T>
double largest_joint_move(const JointList<T>& a, const JointList<T>& b) {
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    largest = std::max(largest, gap(a[i].position, b[i].position));
  }
  return largest;
}

/// How far any joint is from its rest position in its parent's axes, so also any change of length.
template <class T, class Pose>
double largest_bone_change(const Skeleton<T>& skeleton, const Pose& pose) {
  double largest = 0;
  for (std::size_t i = 0; i < skeleton.size(); ++i) {
    const JointIndex parent = skeleton.joints[i].parent;
    if (parent == no_joint) continue;
    largest = std::max(largest, gap(inverse(pose[parent]) * pose[i].position,
                                    inverse(skeleton.rest[parent]) * skeleton.rest[i].position));
  }
  return largest;
}

/// The worst of many solved poses.
struct HoldErrors {
  double grip = 0;
  double miss_per_metre = 0;
  double move_per_degree = 0;
  double bone = 0;

  template <class T>
  void add(const TestBody<T>& body, const SolvedBody<T>& solved) {
    const UpperBodyInput<T>& input = body.input;
    const auto hand = [&](JointIndex joint) {
      return input.component * solved.pose[joint].position;
    };
    const Transform<T>& gun = solved.out.gun;
    grip = std::max({grip, gap(hand(body.skeleton.left_arm.hand), gun * input.gun.left_grip),
                     gap(hand(body.skeleton.right_arm.hand), gun * input.gun.right_grip)});
    const Vec3<T> to_target = input.target - gun * input.gun.muzzle;
    miss_per_metre = std::max(
        miss_per_metre, gap(to_target / length(to_target), gun.rotation * Vec3<T>::forward()));
    bone = std::max(bone, largest_bone_change(body.skeleton, solved.pose));
  }

  /// One aim, and its neighbours a degree to the right and up. `turn` degrees of the body go with
  /// each degree of yaw.
  template <class T>
  void add_aim(TestBody<T>& body, double yaw_deg, double pitch_deg, double range, double turn = 0) {
    const auto in_world = [&](double yaw, double pitch) {
      body.input.component.rotation = yaw_rotation(Real<T>(turn * yaw * degree));
      body.aim(yaw, pitch, range);
      if (std::abs(pitch_deg) <= 30) body.input.gun_up = Vec3<T>::up();
      SolvedBody<T> solved = body.solve();
      if (yaw == yaw_deg && pitch == pitch_deg) add(body, solved);
      for (Transform<T>& joint : solved.pose)
        joint.position = body.input.component * joint.position;
      return solved.pose;
    };
    const JointList<T> here = in_world(yaw_deg, pitch_deg);
    move_per_degree =
        std::max({move_per_degree, largest_joint_move(here, in_world(yaw_deg + 1, pitch_deg)),
                  largest_joint_move(here, in_world(yaw_deg, pitch_deg + 1))});
  }

  void check_within(double move_limit) const {
    CHECK(grip < 1e-5);
    CHECK(miss_per_metre < 1e-5);
    CHECK(bone < 1e-5);
    CHECK(move_per_degree < move_limit);
  }
};

}  // namespace aimstep::test
