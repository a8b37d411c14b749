// Which joint plays which part, by name.
#pragma once

#include <string_view>

#include "aimstep/body/skeleton.hpp"

namespace aimstep {

struct ArmRoles {
  std::string_view clavicle{};  ///< may be empty
  std::string_view shoulder{};  ///< the joint at the top of the upper arm
  std::string_view elbow{};
  std::string_view hand{};
};

/// Joint names. Joints with no role may lie between those of a chain. Roles that are left empty are
/// recognised from Mixamo, Unreal, Godot or VRM naming; a clavicle only along with its shoulder.
struct SkeletonRoles {
  BoundedArray<std::string_view, max_spine_joints> spine{};  ///< from the hips up to the chest
  std::string_view neck{};
  std::string_view head{};
  ArmRoles left_arm{};
  ArmRoles right_arm{};
  std::string_view left_foot{};
  std::string_view right_foot{};
};

}  // namespace aimstep
