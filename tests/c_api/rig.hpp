// The stand-in humanoid, as the C interface's skeleton.
#pragma once

#include <array>

#include "aimstep/presets/humanoid.hpp"
#include "c_api/session.hpp"

namespace aimstep::test {

struct CRig {
  using Pose = std::array<aimstep_transform, humanoid_joint_count>;
  static constexpr std::size_t left_foot = 17;
  static constexpr std::size_t right_hand = 14;

  Pose rest{};
  std::array<const char*, 3> spine{"lower_spine", "upper_spine", "chest"};
  aimstep_skeleton skeleton{sizeof skeleton,
                            humanoid_joint_count,
                            humanoid_joint_names.data(),
                            humanoid_parents.data(),
                            rest.data(),
                            3,
                            spine.data(),
                            "neck",
                            "head",
                            "left_foot",
                            "right_foot",
                            {nullptr, "left_shoulder", "left_elbow", "left_hand"},
                            {"right_clavicle", "right_shoulder", "right_elbow", "right_hand"},
                            nullptr,
                            nullptr};

  CRig() {
    const HumanoidPose<> pose = humanoid_rest_pose();
    for (std::size_t i = 0; i < rest.size(); ++i)
      rest[i] = {c_vector(pose[i].position), {0, 0, 0, 1}};
  }
};

}  // namespace aimstep::test
