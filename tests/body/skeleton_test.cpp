#include <string>
#include <vector>

#include "aimstep/body/build_skeleton.hpp"
#include "support/upper_body.hpp"

namespace aimstep::test::skeleton {

template <class T>
struct Parts {
  std::vector<std::string> names{humanoid_joint_names.begin(), humanoid_joint_names.end()};
  std::vector<int> parents{humanoid_parents.begin(), humanoid_parents.end()};
  JointList<T> rest = TestBody<T>().source;
  SkeletonRoles roles = humanoid_roles();

  std::size_t operator[](const std::string& name) const {
    return static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
  }

  void add(const std::string& name, const std::string& parent, const Vec3<T>& position) {
    parents.push_back(static_cast<int>((*this)[parent]));
    names.push_back(name);
    rest.push_back({position, {}});
  }

  std::string error() const {
    Skeleton<T> skeleton;
    const auto found =
        build_skeleton(skeleton, names.data(), parents.data(), rest.data(), rest.size(), roles);
    CHECK(skeleton.empty() == found.has_value());
    return found ? found->message.c_str() : "";
  }

  TestBody<T> body() const {
    Skeleton<T> skeleton;
    REQUIRE_FALSE(
        build_skeleton(skeleton, names.data(), parents.data(), rest.data(), rest.size(), roles));
    TestBody<T> result{skeleton};
    result.aim(25, 20);
    return result;
  }
};

TEST_BOTH("a bad skeleton is refused by joint name, and nothing is written", "[body]") {
  Parts<TestType> parts;
  const std::size_t elbow = parts["left_elbow"];
  std::string expected;
  SECTION("a role that names no joint") {
    parts.roles.right_arm.hand = "paw";
    expected = "missing role right hand: there is no joint 'paw'";
  }
  SECTION("no spine") {
    parts.roles.spine.clear();
    expected =
        "missing role spine: give the joints' names, or use Mixamo, Unreal, Godot or VRM naming";
  }
  SECTION("a cycle") {
    parts.parents[elbow] = static_cast<int>(parts["left_hand"]);
    expected = "joint 'left_elbow' is its own ancestor: the parents form a cycle";
  }
  SECTION("a parent out of range") {
    parts.parents[elbow] = 23;
    expected = "joint 'left_elbow' has no such parent: 23";
  }
  SECTION("a zero-length bone") {
    parts.rest[elbow] = parts.rest[parts["left_shoulder"]];
    expected = "joint 'left_elbow' ends a zero-length bone from 'left_shoulder'";
  }
  SECTION("a non-unit rotation") {
    parts.rest[elbow].rotation.w = 1.01;
    expected = "joint 'left_elbow' has a non-unit rotation";
  }
  SECTION("a number that is not finite") {
    parts.rest[elbow].position.x = not_a_number;
    expected = "joint 'left_elbow' has a number that is not finite or is beyond 2^30";
  }
  SECTION("one joint in two roles") {
    parts.roles.head = "neck";
    expected = "joint 'neck' has two roles";
  }
  SECTION("two joints with a role's name") {
    parts.names[parts["crown"]] = "head";
    expected = "joint 'head' has a role, but its name is not unique";
  }
  SECTION("a hand of the other arm") {
    std::swap(parts.roles.left_arm.hand, parts.roles.right_arm.hand);
    expected = "joint 'right_hand' must be the next role below 'left_elbow'";
  }
  SECTION("an arm on the pelvis") {
    parts.parents[parts["left_clavicle"]] = 0;
    expected = "joint 'left_clavicle' must hang from the spine";
  }
  SECTION("too many joints") {
    while (parts.rest.size() < max_skeleton_joints) parts.add("extra", "head", {});
    CHECK(parts.error().empty());
    CHECK(largest_bone_change(parts.body().skeleton, parts.body().solve().pose) < 1e-5);
    parts.add("extra", "head", {});
    expected = "there are 257 joints: the limit is 256";
  }
  CHECK(parts.error() == expected);
}

TEST_BOTH("joint order and local axes do not change the solved pose", "[body]") {
  const Parts<TestType> plain;
  Parts<TestType> mixed;
  std::reverse(mixed.names.begin(), mixed.names.end());
  Random random{11};
  const std::size_t last = plain.rest.size() - 1;
  for (std::size_t i = 0; i <= last; ++i) {
    const int parent = plain.parents[last - i];
    mixed.parents[i] = parent < 0 ? -1 : static_cast<int>(last) - parent;
    mixed.rest[i] = {plain.rest[last - i].position,
                     normalize(Quat<TestType>(random_point<TestType>(random, 1), 0.3))};
  }
  const auto expected = plain.body().solve();
  const auto solved = mixed.body().solve();
  for (std::size_t i = 0; i <= last; ++i) {
    const Transform<TestType>& joint = expected.pose[last - i];
    CHECK(gap(solved.pose[i].position, joint.position) < 1e-5);
    CHECK(angle_between(solved.pose[i].rotation, joint.rotation * mixed.rest[i].rotation) < 1e-5);
  }
  CHECK(angle_between(solved.out.head.rotation, expected.out.head.rotation) < 1e-5);
  CHECK(angle_between(solved.out.gun.rotation, expected.out.gun.rotation) < 1e-5);
}

TEST_BOTH("spines of any length, helper joints and missing clavicles all hold the gun", "[body]") {
  Parts<TestType> parts;
  SECTION("one bone") {
    parts.roles.spine = {"chest"};
  }
  SECTION("two bones") {
    parts.roles.spine = {"lower_spine", "chest"};
  }
  SECTION("five bones, from the root") {
    parts.add("collar", "chest", {0, 0, 1.4});
    for (const char* child : {"neck", "left_clavicle", "right_clavicle"}) {
      parts.parents[parts[child]] = static_cast<int>(parts["collar"]);
    }
    parts.roles.spine = {"pelvis", "lower_spine", "upper_spine", "chest", "collar"};
  }
  SECTION("no clavicles") {
    parts.roles.left_arm.clavicle = parts.roles.right_arm.clavicle = "";
  }
  SECTION("clavicles on the neck") {
    parts.parents[parts["left_clavicle"]] = static_cast<int>(parts["neck"]);
  }
  SECTION("a twist joint in the chain, and a socket on the hand") {
    parts.add("twist", "right_elbow", {0.6, 0, 1.46});
    parts.parents[parts["right_hand"]] = static_cast<int>(parts["twist"]);
    parts.add("socket", "right_hand", parts.rest[parts["right_hand"]].position);
  }
  TestBody<TestType> body = parts.body();
  const auto solved = body.solve();
  const Quat<TestType> chest = solved.pose[body.skeleton.spine.back()].rotation;
  CHECK(gap(angle_between(chest, {}), 20 * degree) < 1e-5);
  HoldErrors errors;
  errors.add_aim(body, 25, 20, 10);
  errors.check_within(0.02);
}

TEST_BOTH("validate finds a loaded skeleton whose indices are out of range", "[body]") {
  auto skeleton = humanoid_skeleton<TestType>();
  CHECK(refused_field(skeleton).empty());
  CHECK(refused_field(Skeleton<TestType>()).empty());
  SECTION("a role") {
    skeleton.left_arm.hand = 23;
  }
  SECTION("a parent") {
    skeleton.joints[4].parent = 300;
  }
  SECTION("a part") {
    skeleton.joints[4].part = 200;
  }
  SECTION("the rest pose") {
    skeleton.rest.resize(3);
  }
  CHECK_FALSE(refused_field(skeleton).empty());
}

}  // namespace aimstep::test::skeleton
