// Measures a pose against a scene with rays alone, and against the tick before.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "aimstep/character/output.hpp"

namespace aimstep::test {

/// The points within 2 cm of `point` that can be seen from one of `eyes`. None means that it is in
/// a wall, or across one.
template <class T, class Scene>
std::vector<Vec3<T>> seen_near(Scene& scene, const Vec3<T>& point,
                               const std::vector<Vec3<T>>& eyes) {
  const std::array<Vec3<T>, 7> ways{
      {{0, 0, 1}, {}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, -1}}};
  std::vector<Vec3<T>> seen;
  for (std::size_t i = 0; i < ways.size() && seen.size() < 2; ++i) {
    const Vec3<T> near_by = point + ways[i] * 0.02;
    const auto sees = [&](const Vec3<T>& eye) { return !scene.sweep(Sweep<T>{eye, near_by}).hit; };
    if (std::any_of(eyes.begin(), eyes.end(), sees)) seen.push_back(near_by);
  }
  return seen;
}

struct PoseVerdict {
  int buried_joint = -1;    ///< the first that is more than 2 cm inside something
  bool buried_gun = false;  ///< likewise, anywhere from its grip to its muzzle
  int fastest_joint = -1;
  double joint_step = 0;  ///< the longest since the last tick, against the feet
  double hand_step = 0;   ///< against the chest
  double hand_turn = 0;
};

/// For a skeleton whose parents come before their children.
template <class T>
class PoseJudge {
 public:
  void forget() { last_.clear(); }

  template <class Scene>
  PoseVerdict judge(Scene& scene, const Skeleton<T>& rig, const Transform<T>* pose,
                    const CharacterOutput<T>& out) {
    const Transform<T> turned{{}, yaw_rotation(out.posture.facing.yaw)};
    std::vector<Transform<T>> now;
    for (std::size_t i = 0; i < rig.size(); ++i) now.push_back(turned * pose[i]);
    PoseVerdict verdict;
    find_buried(scene, rig, now, out, verdict);
    if (!last_.empty()) measure_steps(rig, now, verdict);
    last_ = now;
    return verdict;
  }

 private:
  template <class Scene>
  static void find_buried(Scene& scene, const Skeleton<T>& rig,
                          const std::vector<Transform<T>>& now, const CharacterOutput<T>& out,
                          PoseVerdict& verdict) {
    const Vec3<T>& feet = out.walk.position;
    const StanceOutput<T>& capsule = out.posture.stance;
    const std::vector<Vec3<T>> axis{feet + Vec3<T>{0, 0, capsule.radius},
                                    feet + Vec3<T>{0, 0, 2 * capsule.half_height - capsule.radius}};
    std::vector<std::vector<Vec3<T>>> seen;
    for (std::size_t i = 0; i < rig.size(); ++i) {
      std::vector<Vec3<T>> eyes;
      JointIndex above = rig.joints[i].parent;
      for (; above != no_joint; above = rig.joints[above].parent) {
        eyes.insert(eyes.end(), seen[above].begin(), seen[above].end());
      }
      eyes.insert(eyes.end(), axis.begin(), axis.end());
      seen.push_back(seen_near(scene, feet + now[i].position, eyes));
      if (seen[i].empty() && verdict.buried_joint < 0) verdict.buried_joint = static_cast<int>(i);
    }
    std::vector<Vec3<T>> eyes = seen[rig.right_arm.hand];
    for (int sixths = 1; sixths <= 6 && !out.unarmed && !verdict.buried_gun; ++sixths) {
      eyes = seen_near(
          scene,
          lerp(out.upper_body.gun.position, out.upper_body.muzzle.position, Real<T>(sixths) / 6),
          eyes);
      verdict.buried_gun = eyes.empty();
    }
  }

  void measure_steps(const Skeleton<T>& rig, const std::vector<Transform<T>>& now,
                     PoseVerdict& verdict) const {
    for (std::size_t i = 0; i < rig.size(); ++i) {
      const double moved = distance(now[i].position, last_[i].position);
      if (moved > verdict.joint_step) verdict.fastest_joint = static_cast<int>(i);
      verdict.joint_step = std::max(verdict.joint_step, moved);
    }
    for (const JointIndex hand : {rig.left_arm.hand, rig.right_arm.hand}) {
      const Transform<T> is = inverse(now[rig.spine.back()]) * now[hand];
      const Transform<T> was = inverse(last_[rig.spine.back()]) * last_[hand];
      verdict.hand_step = std::max<double>(verdict.hand_step, distance(is.position, was.position));
      verdict.hand_turn =
          std::max<double>(verdict.hand_turn, angle_between(is.rotation, was.rotation));
    }
  }

  std::vector<Transform<T>> last_;
};

}  // namespace aimstep::test
