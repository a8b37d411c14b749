// Skeletons with the names and the build of well-known rigs. Their measurements are made up.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "aimstep/body/build_skeleton.hpp"
#include "support/catch.hpp"

namespace aimstep::test {

/// In component space, with every joint's own axes at random.
struct SampleRig {
  std::vector<std::string> names;
  std::vector<int> parents;
  std::vector<Transform<double>> rest;
  Random random{7};

  int operator[](const std::string& name) const {
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? -1 : static_cast<int>(found - names.begin());
  }

  struct Joint {
    std::string name;
    Vec3<double> position;
  };

  /// Each joint hangs from the one before.
  void chain(std::string parent, const std::vector<Joint>& joints) {
    for (const Joint& joint : joints) {
      parents.push_back((*this)[parent]);
      names.push_back(parent = joint.name);
      rest.emplace_back(joint.position,
                        normalize(Quat<double>(random_point<double>(random, 1), 0.3)));
    }
  }

  /// A chain on the right, and its mirror image. `*` in a name stands for the side.
  void pair(const std::string& left, const std::string& right, const std::string& parent,
            const std::vector<Joint>& joints) {
    for (const std::string& side : {left, right}) {
      const auto sided = [&](std::string name) {
        const std::size_t star = name.find('*');
        return star == std::string::npos ? name : name.replace(star, 1, side);
      };
      std::vector<Joint> own = joints;
      for (Joint& joint : own) {
        joint.name = sided(joint.name);
        if (side == left) joint.position.x = -joint.position.x;
      }
      chain(sided(parent), own);
    }
  }

  SampleRig renamed(const std::string& prefix) const {
    SampleRig rig = *this;
    for (std::string& name : rig.names) name.insert(0, prefix);
    return rig;
  }

  SampleRig moved(const Transform<double>& place, double scale = 1) const {
    SampleRig rig = *this;
    for (Transform<double>& joint : rig.rest)
      joint = place * Transform<double>{joint.position * scale, joint.rotation};
    return rig;
  }

  SampleRig mirrored() const {
    SampleRig rig = *this;
    for (Transform<double>& joint : rig.rest) joint.position.x = -joint.position.x;
    return rig;
  }

  std::string error(const SkeletonRoles& roles = {}) const {
    Skeleton<double> built;
    const auto found =
        build_skeleton(built, names.data(), parents.data(), rest.data(), rest.size(), roles);
    return found ? found->message.c_str() : "";
  }

  Skeleton<double> skeleton(const SkeletonRoles& roles = {}) const {
    Skeleton<double> built;
    CAPTURE(error(roles));
    REQUIRE_FALSE(
        build_skeleton(built, names.data(), parents.data(), rest.data(), rest.size(), roles));
    return built;
  }
};

/// A T-pose with no root.
inline SampleRig mixamo_rig() {
  SampleRig rig;
  rig.chain("", {{"Hips", {0, 0, 1}},
                 {"Spine", {0, -0.01, 1.1}},
                 {"Spine1", {0, -0.02, 1.21}},
                 {"Spine2", {0, -0.04, 1.35}},
                 {"Neck", {0, -0.05, 1.5}},
                 {"Head", {0, -0.02, 1.6}},
                 {"HeadTop_End", {0, 0.03, 1.8}}});
  rig.pair("Left", "Right", "Spine2",
           {{"*Shoulder", {0.06, -0.05, 1.44}},
            {"*Arm", {0.19, -0.06, 1.43}},
            {"*ForeArm", {0.46, -0.06, 1.43}},
            {"*Hand", {0.74, -0.06, 1.43}},
            {"*HandIndex1", {0.85, -0.03, 1.43}},
            {"*HandIndex2", {0.9, -0.03, 1.43}}});
  rig.pair("Left", "Right", "Hips",
           {{"*UpLeg", {0.09, 0, 0.93}},
            {"*Leg", {0.09, 0, 0.52}},
            {"*Foot", {0.09, -0.03, 0.1}},
            {"*ToeBase", {0.09, 0.1, 0}},
            {"*Toe_End", {0.09, 0.19, 0}}});
  return rig;
}

/// An A-pose with a root on the floor, two neck joints, twist joints and IK targets.
inline SampleRig unreal_rig() {
  SampleRig rig;
  rig.chain("", {{"root", {}}, {"ik_foot_root", {}}});
  rig.pair("l", "r", "ik_foot_root", {{"ik_foot_*", {0.14, 0, 0.08}}});
  rig.pair("l", "r", "root", {{"ik_hand_*", {0.48, 0.15, 1.04}}});
  rig.chain("root", {{"pelvis", {0, 0.02, 0.96}},
                     {"spine_01", {0, 0.02, 1}},
                     {"spine_02", {0, 0.03, 1.06}},
                     {"spine_03", {0, 0.04, 1.14}},
                     {"spine_04", {0, 0.03, 1.22}},
                     {"spine_05", {0, 0, 1.41}},
                     {"neck_01", {0, -0.01, 1.53}},
                     {"neck_02", {0, 0, 1.58}},
                     {"head", {0, 0.01, 1.63}}});
  rig.pair("l", "r", "spine_05",
           {{"clavicle_*", {0.01, -0.01, 1.46}},
            {"upperarm_*", {0.19, -0.03, 1.44}},
            {"lowerarm_*", {0.35, -0.02, 1.21}},
            {"hand_*", {0.48, 0.15, 1.04}},
            {"index_01_*", {0.51, 0.22, 0.96}}});
  rig.pair("l", "r", "lowerarm_*", {{"lowerarm_twist_01_*", {0.43, 0.09, 1.1}}});
  rig.pair("l", "r", "pelvis",
           {{"thigh_*", {0.1, 0.03, 0.94}},
            {"calf_*", {0.12, 0.02, 0.5}},
            {"foot_*", {0.14, 0, 0.08}},
            {"ball_*", {0.16, 0.14, 0.01}}});
  rig.pair("l", "r", "thigh_*", {{"thigh_twist_01_*", {0.11, 0.03, 0.8}}});
  return rig;
}

/// Small, with long legs, short arms and high heels.
inline SampleRig vroid_rig() {
  SampleRig rig;
  rig.chain("", {{"Root", {}},
                 {"J_Bip_C_Hips", {0, 0, 0.9}},
                 {"J_Bip_C_Spine", {0, 0.01, 0.95}},
                 {"J_Bip_C_Chest", {0, 0.02, 1.06}},
                 {"J_Bip_C_UpperChest", {0, 0, 1.16}},
                 {"J_Bip_C_Neck", {0, -0.03, 1.29}},
                 {"J_Bip_C_Head", {0, -0.02, 1.36}},
                 {"J_Sec_Hair1_01", {0, -0.08, 1.5}}});
  rig.pair("L", "R", "J_Bip_C_UpperChest",
           {{"J_Bip_*_Shoulder", {0.02, -0.02, 1.27}},
            {"J_Bip_*_UpperArm", {0.1, -0.02, 1.25}},
            {"J_Bip_*_LowerArm", {0.32, -0.02, 1.25}},
            {"J_Bip_*_Hand", {0.53, -0.02, 1.25}}});
  rig.pair("L", "R", "J_Bip_C_Hips",
           {{"J_Bip_*_UpperLeg", {0.07, 0, 0.86}},
            {"J_Bip_*_LowerLeg", {0.07, -0.01, 0.51}},
            {"J_Bip_*_Foot", {0.07, -0.03, 0.12}},
            {"J_Bip_*_ToeBase", {0.07, 0.07, 0.04}}});
  return rig;
}

/// No clavicles and no toes, and twist joints within its limbs.
inline SampleRig godot_rig() {
  SampleRig rig;
  rig.chain("", {{"Hips", {0, 0, 0.8}},
                 {"Spine", {0, 0, 0.95}},
                 {"Neck", {0, 0, 1.5}},
                 {"Head", {0, 0, 1.6}}});
  rig.pair("Left", "Right", "Spine",
           {{"*UpperArm", {0.3, 0, 1.42}},
            {"*LowerArm", {0.65, 0, 1.42}},
            {"*ArmTwist", {0.8, 0, 1.42}},
            {"*Hand", {1, 0, 1.42}}});
  rig.pair("Left", "Right", "Hips",
           {{"*UpperLeg", {0.16, 0, 0.76}},
            {"*LegTwist", {0.16, 0, 0.6}},
            {"*LowerLeg", {0.16, 0, 0.42}},
            {"*Foot", {0.16, 0, 0.07}}});
  return rig;
}

/// The names of the joints with roles, in the order of `SkeletonRoles`.
template <class T>
std::string role_names(const Skeleton<T>& rig, const std::vector<std::string>& names) {
  std::string text;
  const auto add = [&](JointIndex joint) {
    text += (joint == no_joint ? "-" : names.at(joint)) + " ";
  };
  for (const JointIndex joint : rig.spine) add(joint);
  for (const JointIndex joint : {rig.neck, rig.head}) add(joint);
  for (const SkeletonArm<T>& arm : {rig.left_arm, rig.right_arm}) {
    for (const JointIndex joint : {arm.clavicle, arm.shoulder, arm.elbow, arm.hand}) add(joint);
  }
  return text + names.at(rig.left_foot) + " " + names.at(rig.right_foot);
}

/// Khronos's sample follows no naming.
inline SkeletonRoles cesium_man_roles() {
  return {{"Skeleton_torso_joint_2", "torso_joint_3"},
          "Skeleton_neck_joint_1",
          "Skeleton_neck_joint_2",
          {"", "Skeleton_arm_joint_L__4_", "Skeleton_arm_joint_L__3_", "Skeleton_arm_joint_L__2_"},
          {"", "Skeleton_arm_joint_R", "Skeleton_arm_joint_R__2_", "Skeleton_arm_joint_R__3_"},
          "leg_joint_L_3",
          "leg_joint_R_3"};
}

}  // namespace aimstep::test
