// Makes a Skeleton from names, parents and a rest pose, or says which joint is wrong.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "aimstep/body/detail/joint_names.hpp"
#include "aimstep/body/detail/rig_frame.hpp"
#include "aimstep/body/detail/rotations.hpp"
#include "aimstep/body/skeleton.hpp"
#include "aimstep/body/skeleton_roles.hpp"
#include "aimstep/core/faults.hpp"

namespace aimstep {

struct SkeletonError {
  Text message;                 ///< names the joint or the role, and the cause
  JointIndex joint = no_joint;  ///< the one at fault, if it exists
};

namespace detail {

/// Stops at the first error. `Name` converts to a string_view.
template <class T, class Name>
class SkeletonBuilder {
 public:
  explicit SkeletonBuilder(const Name* names) : names_(names) {}

  Skeleton<T> skeleton;
  std::optional<SkeletonError> error;

  void add_joint(std::int64_t parent, Transform<T> rest, std::size_t count) {
    const auto joint = static_cast<JointIndex>(skeleton.size());
    if (parent < -1 || parent >= static_cast<std::int64_t>(count)) {
      refuse(joint, Text("has no such parent: ") << parent);
    }
    if (!admit(rest)) refuse(joint, "has a number that is not finite or is beyond 2^30");
    if (!is_unit_rotation(rest.rotation)) refuse(joint, "has a non-unit rotation");
    rest.rotation = normalize(rest.rotation);
    admit(rest);
    (void)skeleton.joints.push_back({parent < 0 ? no_joint : static_cast<JointIndex>(parent)});
    (void)skeleton.rest.push_back(rest);
  }

  void refuse_cycles() {
    for (JointIndex joint = 0; joint < skeleton.size() && !error; ++joint) {
      JointIndex above = parent_of(joint);
      for (std::size_t i = 0; i < skeleton.size() && above != no_joint && above != joint; ++i) {
        above = parent_of(above);
      }
      if (above == joint) refuse(joint, "is its own ancestor: the parents form a cycle");
    }
  }

  void find_roles(const SkeletonRoles& given) {
    const SkeletonRoles roles = completed_roles(given, names_, names_, skeleton.size());
    if (const Text missing = missing_roles(roles); !missing.empty()) error = SkeletonError{missing};
    for (const std::string_view name : roles.spine) {
      (void)skeleton.spine.push_back(add_part("spine", name));
    }
    skeleton.neck = add_part("neck", roles.neck);
    skeleton.head = add_part("head", roles.head);
    skeleton.left_arm = find_arm("left", roles.left_arm);
    skeleton.right_arm = find_arm("right", roles.right_arm);
    skeleton.left_foot = find("left foot", roles.left_foot);
    skeleton.right_foot = find("right foot", roles.right_foot);
  }

  /// Gives every joint its part, and derives the arms' references.
  void link() {
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
      auto above = static_cast<JointIndex>(joint);
      while (part_of(above) == 0 && parent_of(above) != no_joint) above = parent_of(above);
      skeleton.joints[joint].part = part_of(above);
    }
    for (std::size_t i = 1; i < skeleton.spine.size(); ++i) {
      require_bone(skeleton.spine[i - 1], skeleton.spine[i]);
    }
    require_on_trunk(skeleton.neck, skeleton.spine.back());
    require_length(parent_of(skeleton.neck), skeleton.neck);
    require_bone(skeleton.neck, skeleton.head);
    link_arm(skeleton.left_arm);
    link_arm(skeleton.right_arm);
    for (const JointIndex foot : {skeleton.left_foot, skeleton.right_foot}) {
      require_length(parent_of(foot), foot);
    }
  }

 private:
  std::string_view name(JointIndex joint) const { return names_[joint]; }
  JointIndex parent_of(JointIndex joint) const { return skeleton.joints[joint].parent; }
  std::uint8_t part_of(JointIndex joint) const {
    return joint == no_joint ? std::uint8_t{0} : skeleton.joints[joint].part;
  }

  void refuse(JointIndex joint, const Text& reason) {
    if (!error)
      error = SkeletonError{Text("joint '") << name(joint) << "' " << reason.view(), joint};
  }

  JointIndex find(const Text& role, std::string_view wanted) {
    JointIndex found = no_joint;
    for (JointIndex joint = 0; joint < skeleton.size() && !error; ++joint) {
      if (name(joint) != wanted) continue;
      if (found != no_joint) refuse(joint, "has a role, but its name is not unique");
      found = joint;
    }
    if (found == no_joint && !error) {
      error = SkeletonError{Text("missing role ")
                            << role.view() << ": there is no joint '" << wanted << "'"};
    }
    return found;
  }

  JointIndex add_part(const Text& role, std::string_view wanted) {
    const JointIndex joint = find(role, wanted);
    if (part_of(joint) != 0) refuse(joint, "has two roles");
    if (!error) skeleton.joints[joint].part = ++parts_;
    return joint;
  }

  SkeletonArm<T> find_arm(const char* side, const ArmRoles& roles) {
    SkeletonArm<T> arm;
    if (!roles.clavicle.empty()) arm.clavicle = add_part(Text(side) << " clavicle", roles.clavicle);
    arm.shoulder = add_part(Text(side) << " shoulder", roles.shoulder);
    arm.elbow = add_part(Text(side) << " elbow", roles.elbow);
    arm.hand = add_part(Text(side) << " hand", roles.hand);
    return arm;
  }

  void require_length(JointIndex from, JointIndex to) {
    if (from == no_joint) return;
    if (distance(skeleton.rest[from].position, skeleton.rest[to].position) < 1e-5) {
      refuse(to, Text("ends a zero-length bone from '") << name(from) << "'");
    }
  }

  void require_bone(JointIndex from, JointIndex to) {
    if (part_of(parent_of(to)) != part_of(from)) {
      refuse(to, Text("must be the next role below '") << name(from) << "'");
    }
    require_length(from, to);
  }

  /// Parts are numbered in the order in which they are solved, the spine and the neck first.
  void require_on_trunk(JointIndex joint, JointIndex highest) {
    const std::uint8_t base = part_of(parent_of(joint));
    if (base == 0 || base > part_of(highest)) refuse(joint, "must hang from the spine");
  }

  void link_arm(SkeletonArm<T>& arm) {
    require_on_trunk(arm.clavicle != no_joint ? arm.clavicle : arm.shoulder, skeleton.neck);
    if (arm.clavicle != no_joint) require_bone(arm.clavicle, arm.shoulder);
    require_bone(arm.shoulder, arm.elbow);
    require_bone(arm.elbow, arm.hand);

    // At rest, in a T or an A, elbows point back and thumbs forward; a clear bend says better.
    const Transform<T>& shoulder = skeleton.rest[arm.shoulder];
    const Vec3<T> elbow = skeleton.rest[arm.elbow].position;
    const Transform<T>& hand = skeleton.rest[arm.hand];
    const Vec3<T> upper = normalize_or(elbow - shoulder.position, Vec3<T>::right());
    const Vec3<T> fingers = normalize_or(hand.position - elbow, upper);
    const Vec3<T> bend = project_on_plane(-fingers, upper);
    const Vec3<T> hinge = hinge_across(length(bend) > 0.25 ? bend : -Vec3<T>::forward(), upper);
    const Vec3<T> thumb = hinge_across(hinge, fingers);
    arm.elbow_pole = inverse(shoulder.rotation) * cross(upper, hinge);
    arm.hand_grip =
        inverse(rotation_from_axes(cross(fingers, thumb), fingers, thumb)) * hand.rotation;
    admit(arm);
  }

  const Name* names_;
  std::uint8_t parts_ = 0;
};

/// `build_skeleton` in whatever frame the rest pose is.
template <class T, class Name, class Parent, class Pose>
SkeletonBuilder<T, Name> assembled(const Name* names, const Parent* parents, const Pose* rest,
                                   std::size_t count, const SkeletonRoles& roles) {
  SkeletonBuilder<T, Name> builder(names);
  if (count > max_skeleton_joints) {
    builder.error = SkeletonError{Text("there are ")
                                  << count << " joints: the limit is " << max_skeleton_joints};
  }
  for (std::size_t i = 0; i < count && !builder.error; ++i) {
    const Transform<T> joint = rest[i];
    builder.add_joint(parents[i], joint, count);
  }
  if (!builder.error) builder.refuse_cycles();
  if (!builder.error) builder.find_roles(roles);
  if (!builder.error) builder.link();
  return builder;
}

}  // namespace detail

/// Fills `skeleton` from three arrays of `count` items, or leaves it alone and says why. Joints may
/// come in any order; a root's parent is -1. `Pose` is Transform<T> or any type with a Bridge to
/// it. A joint with no role may coincide with its parent, as helper joints do.
///
/// A rest pose in another frame is refused, not converted: its animation would be in that frame
/// too.
template <class T, class Name, class Parent, class Pose>
[[nodiscard]] std::optional<SkeletonError> build_skeleton(Skeleton<T>& skeleton, const Name* names,
                                                          const Parent* parents, const Pose* rest,
                                                          std::size_t count,
                                                          const SkeletonRoles& roles = {}) {
  const auto built = detail::assembled<T>(names, parents, rest, count, roles);
  if (built.error) return built.error;
  if (const Text wrong = detail::departures(detail::frame_of(built.skeleton)); !wrong.empty()) {
    return SkeletonError{Text("the rest pose ")
                         << wrong.view() << "; it must be +Z up, face +Y and be in metres"};
  }
  skeleton = built.skeleton;
  return std::nullopt;
}

}  // namespace aimstep
