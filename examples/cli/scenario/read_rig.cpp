#include "cli/scenario/read_rig.hpp"

#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/io/rig.hpp"
#include "cli/scenario/keys.hpp"

namespace aimstep::tool {
namespace {

ArmRoles arm_roles_from(const Setting& setting) {
  const std::vector<Setting>& names = items_of(setting, 3, 4);
  const std::size_t top = names.size() - 3;
  return {top == 0 ? std::string_view() : text_of(names[0]), text_of(names[top]),
          text_of(names[top + 1]), text_of(names[top + 2])};
}

SkeletonRoles skeleton_roles_from(const Setting& table) {
  SkeletonRoles roles;
  if (const Setting* spine = table.find("spine")) {
    for (const Setting& joint : items_of(*spine, 1, max_spine_joints)) {
      (void)roles.spine.push_back(text_of(joint));
    }
  }
  if (const Setting* neck = table.find("neck")) roles.neck = text_of(*neck);
  if (const Setting* head = table.find("head")) roles.head = text_of(*head);
  if (const Setting* arm = table.find("left_arm")) roles.left_arm = arm_roles_from(*arm);
  if (const Setting* arm = table.find("right_arm")) roles.right_arm = arm_roles_from(*arm);
  if (const Setting* feet = table.find("feet")) {
    const std::vector<Setting>& names = items_of(*feet, 2, 2);
    roles.left_foot = text_of(names[0]);
    roles.right_foot = text_of(names[1]);
  }
  return roles;
}

}  // namespace

template <class T>
io::TableSkeleton<T> read_rig(const Setting& skeleton, const std::string& path) {
  io::RigImport how;
  assign_fields(how, skeleton);
  refuse_if(skeleton, validate(how));
  auto rig = io::read_rig<T>(path, skeleton_roles_from(skeleton), how);
  if (!rig.ok() && rig.problem().cause.rfind("missing role", 0) == 0) {
    refuse(skeleton, rig.problem().message() +
                         ". The keys are spine, neck, head, left_arm, right_arm and feet");
  }
  return or_refuse(std::move(rig), skeleton);
}

template io::TableSkeleton<float> read_rig(const Setting&, const std::string&);
template io::TableSkeleton<double> read_rig(const Setting&, const std::string&);

}  // namespace aimstep::tool
