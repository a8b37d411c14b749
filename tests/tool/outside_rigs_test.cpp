// Other people's skeletons and IK cases. Their tables are read by the tool's reader.
#include "aimstep/io/skeleton_table.hpp"
#include "cli/bad_input.hpp"
#include "support/data.hpp"
#include "support/sample_rigs.hpp"
#include "support/upper_body.hpp"

namespace aimstep::test::outside_rigs {

using tool::or_throw;

struct Rig {
  const char* file;
  SkeletonRoles roles;
};

std::vector<Rig> rigs() {
  return {{"skeleton-godot-humanoid.csv",
           {{"Spine", "Chest", "UpperChest"},
            "Neck",
            "Head",
            {"LeftShoulder", "LeftUpperArm", "LeftLowerArm", "LeftHand"},
            {"RightShoulder", "RightUpperArm", "RightLowerArm", "RightHand"},
            "LeftFoot",
            "RightFoot"}},
          {"skeleton-mannequiny.csv",
           {{"spine_01", "spine_02"},
            "neck_01",
            "head",
            {"clavicle.l", "upperarm.l", "lowerarm.l", "hand.l"},
            {"clavicle.r", "upperarm.r", "lowerarm.r", "hand.r"},
            "foot.l",
            "foot.r"}},
          {"skeleton-cesiumman.csv", cesium_man_roles()}};
}

TEST_BOTH("three outside skeletons hold the gun, hit the target and move smoothly",
          "[body][data]") {
  for (const Rig& rig : rigs()) {
    const auto path = data_file(rig.file);
    if (!path) return;
    CAPTURE(rig.file);
    TestBody<TestType> body{or_throw(io::read_skeleton<TestType>(*path, rig.roles)).skeleton};
    HoldErrors errors;
    for (const double range : {2.0, 1e4}) {
      for (int pitch = -30; pitch <= 30; pitch += 30) {
        for (int yaw = -180; yaw < 180; yaw += 60) errors.add_aim(body, yaw, pitch, range, 1);
        for (int yaw = -60; yaw <= 60; yaw += 10) errors.add_aim(body, yaw, pitch, range);
      }
    }
    // The rest pose turned round, as after a back dive with no animation.
    body.input.pose_yaw = 180 * degree;
    body.config.head.enabled = false;
    for (int yaw = -180; yaw < 180; yaw += 30) {
      for (int pitch = -90; pitch <= 90; pitch += 45) errors.add_aim(body, yaw, pitch, 2);
    }
    errors.check_within(0.02);
  }
}

TEST_CASE("the outside skeletons that follow a naming need no roles", "[body][data]") {
  for (const Rig& rig : {rigs()[0], rigs()[1]}) {
    const auto path = data_file(rig.file);
    if (!path) return;
    const auto file = or_throw(io::read_skeleton(*path));
    CHECK(
        difference(file.skeleton, or_throw(io::read_skeleton(*path, rig.roles)).skeleton).empty());
    CHECK(file.notes.empty());
  }
}

TEST_BOTH("two-bone IK meets ozz-animation's cases", "[body][data]") {
  const auto path = data_file("two-bone-cases.csv");
  if (!path) return;
  const auto table = or_throw(io::read_table(io::TableReader::open(*path, {{"case", "reached"}})));
  CHECK(table.rows.size() == 35);
  for (const io::Row& row : table.rows) {
    CAPTURE(std::string(row.text("case")));
    const auto point = [&](const std::string& name) {
      return Vec3<TestType>{or_throw(row.number(name + "_x")), or_throw(row.number(name + "_y")),
                            or_throw(row.number(name + "_z"))};
    };
    const auto ik = solve_two_bone<TestType>({point("start"), point("mid"), point("end")},
                                             point("target"), point("pole"));
    CHECK(all_finite(ik));
    if (row.has("reached")) CHECK(ik.reached == (row.text("reached") == "1"));
    if (row.has("want_mid_x")) CHECK(gap(ik.elbow, point("want_mid")) < 0.01);
    if (row.has("want_end_x")) CHECK(gap(ik.hand, point("want_end")) < 0.01);
  }
}

}  // namespace aimstep::test::outside_rigs
