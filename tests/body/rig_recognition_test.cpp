#include "support/sample_rigs.hpp"

namespace aimstep::test::rig_recognition {

std::string roles_in(const SampleRig& rig, const SkeletonRoles& given = {}) {
  return role_names(rig.skeleton(given), rig.names);
}

TEST_CASE("roles are recognised in each naming", "[body]") {
  CHECK(roles_in(mixamo_rig()) ==
        "Spine Spine1 Spine2 Neck Head LeftShoulder LeftArm LeftForeArm LeftHand "
        "RightShoulder RightArm RightForeArm RightHand LeftFoot RightFoot");
  CHECK(roles_in(unreal_rig()) ==
        "spine_01 spine_02 spine_03 spine_04 spine_05 neck_01 head clavicle_l upperarm_l "
        "lowerarm_l hand_l clavicle_r upperarm_r lowerarm_r hand_r foot_l foot_r");
  CHECK(roles_in(godot_rig()) ==
        "Spine Neck Head - LeftUpperArm LeftLowerArm LeftHand "
        "- RightUpperArm RightLowerArm RightHand LeftFoot RightFoot");
  CHECK(roles_in(vroid_rig()) ==
        "J_Bip_C_Spine J_Bip_C_Chest J_Bip_C_UpperChest J_Bip_C_Neck J_Bip_C_Head "
        "J_Bip_L_Shoulder J_Bip_L_UpperArm J_Bip_L_LowerArm J_Bip_L_Hand J_Bip_R_Shoulder "
        "J_Bip_R_UpperArm J_Bip_R_LowerArm J_Bip_R_Hand J_Bip_L_Foot J_Bip_R_Foot");
}

TEST_CASE("a prefix, or a converter's numbering, changes no role", "[body]") {
  for (const SampleRig& plain : {mixamo_rig(), unreal_rig(), godot_rig(), vroid_rig()}) {
    for (const char* prefix :
         {"", "mixamorig:", "mixamorig12:", "mixamorig_", "mixamorig", "Rig|Bob:"}) {
      CAPTURE(plain.names.back(), prefix);
      SampleRig rig = plain.renamed(prefix);
      CHECK(difference(rig.skeleton(), plain.skeleton()).empty());
      for (std::size_t i = 0; i < rig.names.size(); ++i) rig.names[i] += "_0" + std::to_string(i);
      CHECK(difference(rig.skeleton(), plain.skeleton()).empty());
    }
  }
}

TEST_CASE("given roles win, and the rest are recognised", "[body]") {
  SkeletonRoles given;
  given.spine = {"Spine1", "Spine2"};
  given.head = "HeadTop_End";
  given.left_arm.shoulder = "LeftArm";
  CHECK(roles_in(mixamo_rig(), given) ==
        "Spine1 Spine2 Neck HeadTop_End - LeftArm LeftForeArm LeftHand "
        "RightShoulder RightArm RightForeArm RightHand LeftFoot RightFoot");
}

TEST_CASE("roles that are not recognised are listed", "[body]") {
  const std::string advice = ": give the joints' names, or use Mixamo, Unreal, Godot or VRM naming";
  SampleRig rig = unreal_rig();
  rig.names[static_cast<std::size_t>(rig["foot_l"])] = "paw";
  CHECK(rig.error() == "missing role left foot" + advice);
  for (std::string& name : rig.names) name += "x";
  CHECK(rig.error() ==
        "missing roles spine, neck, head, left arm, right arm, left foot, right foot" + advice);
}

TEST_CASE("a rest pose in another frame is refused with the cause", "[body]") {
  const auto cause = [](const std::string& how) {
    return "the rest pose " + how + "; it must be +Z up, face +Y and be in metres";
  };
  const Transform<double> y_up{{}, rotation_about(Vec3<double>::right(), -90 * degree)};
  const auto yawed = [](double deg) {
    return Transform<double>{{}, yaw_rotation(Real<double>(deg * degree))};
  };
  for (const SampleRig& rig : {mixamo_rig(), unreal_rig(), vroid_rig()}) {
    CHECK(rig.moved(y_up).error() == cause("is +Y up, faces -Z"));
    CHECK(rig.moved(yawed(180)).error() == cause("faces -Y"));
    CHECK(rig.moved(yawed(90)).error() == cause("faces +X"));
    CHECK(rig.moved({}, 100).error() == cause("is in centimetres"));
    CHECK(rig.moved({}, 1000).error() == cause("is in millimetres"));
    CHECK(rig.moved({}, 0.01).error() == cause("is 100 times too small"));
    CHECK(rig.moved({{5, 0, 0}, {}}).error() == cause("is off the origin"));
    CHECK(rig.mirrored().error() == cause("is mirrored or has its sides swapped"));
    CHECK(rig.mirrored().moved(yawed(180)).error() ==
          cause("faces -Y, is mirrored or has its sides swapped"));
  }
}

TEST_CASE("a doll, a giant, a stoop, a heel and an origin at the hips are not a wrong frame",
          "[body]") {
  CHECK(mixamo_rig().moved({}, 0.1).error().empty());
  CHECK(mixamo_rig().moved({}, 12).error().empty());
  CHECK(mixamo_rig().moved({{}, yaw_pitch_rotation(Real<double>(0.5), -0.5)}).error().empty());
  CHECK(mixamo_rig().moved({{0, 0, -1}, {}}).error().empty());
  SampleRig rig = godot_rig();
  rig.pair("Left", "Right", "*Foot", {{"*Heel", {0.16, -0.06, 0}}});
  CHECK(rig.error().empty());
}

}  // namespace aimstep::test::rig_recognition
