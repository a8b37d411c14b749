// The C interface's skeleton, and the host's animation as a source of poses.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "aimstep/body/build_skeleton.hpp"
#include "aimstep/interop/detail/c_values.hpp"

namespace aimstep::detail::c_api {

inline std::string_view name_or_empty(const char* name) {
  return name != nullptr ? name : "";
}

inline ArmRoles from_c(const aimstep_arm& arm) {
  return {name_or_empty(arm.clavicle), name_or_empty(arm.shoulder), name_or_empty(arm.elbow),
          name_or_empty(arm.hand)};
}

inline SkeletonRoles roles_of(const aimstep_skeleton& c) {
  SkeletonRoles roles{{},
                      name_or_empty(c.neck),
                      name_or_empty(c.head),
                      from_c(c.left_arm),
                      from_c(c.right_arm),
                      name_or_empty(c.left_foot),
                      name_or_empty(c.right_foot)};
  for (std::uint32_t i = 0; i < c.spine_count; ++i) {
    (void)roles.spine.push_back(name_or_empty(c.spine[i]));
  }
  return roles;
}

class HostPose {
 public:
  Skeleton<> skeleton;

  Outcome set(const aimstep_skeleton& c) {
    if (c.joint_count == 0) {
      skeleton = {};
    } else if (Outcome built = build(c); built.status != AIMSTEP_OK) {
      return built;
    }
    animate_ = c.animate;
    user_ = c.user;
    return {};
  }

  /// Null if the callback threw, which the step reports as a bad answer.
  const Transform<>* source(const CharacterOutput<>& out, Tick tick, EntityId id) {
    if (animate_ == nullptr) return skeleton.rest.begin();
    aimstep_output so_far = describe(out, tick.index, id);
    so_far.camera.position = to_c(out.camera.position);  // the displayed one needs this pose
    const std::size_t count = skeleton.size();
    for (std::size_t i = 0; i < count; ++i) exchanged_[i] = to_c(skeleton.rest[i]);
    if (!completes([&] { animate_(user_, &so_far, exchanged_.data(), to_c(count)); })) {
      return nullptr;
    }
    for (std::size_t i = 0; i < count; ++i) animated_[i] = from_c(exchanged_[i]);
    return animated_.data();
  }

  /// `joints` are a pose on this skeleton.
  Outcome write(aimstep_transform* pose, std::uint32_t capacity, const Transform<>* joints) const {
    if (skeleton.empty()) return {AIMSTEP_OUT_OF_RANGE, "there is no skeleton"};
    if (capacity < skeleton.size()) return too_short(skeleton.size());
    for (std::size_t i = 0; i < skeleton.size(); ++i) pose[i] = to_c(joints[i]);
    return {};
  }

 private:
  Outcome build(const aimstep_skeleton& c) {
    Outcome arrays =
        examine({{"names", c.names}, {"parents", c.parents}, {"rest", c.rest}, {"spine", c.spine}});
    if (arrays.status != AIMSTEP_OK) return arrays;
    if (c.joint_count > max_skeleton_joints || c.spine_count > max_spine_joints) {
      return {AIMSTEP_NO_ROOM, Text("joint_count may be up to ")
                                   << max_skeleton_joints << ", and spine_count "
                                   << max_spine_joints};
    }
    for (std::uint32_t i = 0; i < c.joint_count; ++i) {
      if (c.names[i] == nullptr) return {AIMSTEP_NULL_ARGUMENT, Text("names[") << i << "] is null"};
      animated_[i] = from_c(c.rest[i]);
    }
    const auto error =
        build_skeleton(skeleton, c.names, c.parents, animated_.data(), c.joint_count, roles_of(c));
    return error ? Outcome{AIMSTEP_BAD_VALUE, error->message} : Outcome{};
  }

  decltype(aimstep_skeleton::animate) animate_ = nullptr;
  void* user_ = nullptr;
  std::array<aimstep_transform, max_skeleton_joints> exchanged_{};
  std::array<Transform<>, max_skeleton_joints> animated_{};
};

}  // namespace aimstep::detail::c_api
