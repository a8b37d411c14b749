// The stand-in's motion on rigs from files, alone and inside the whole character.
#include "aimstep/character/simulation.hpp"
#include "aimstep/core/hash.hpp"
#include "aimstep/presets/rig_animator.hpp"
#include "aimstep/presets/weapons.hpp"
#include "aimstep/scene/reference_scene.hpp"
#include "io/rig_files.hpp"
#include "support/data.hpp"
#include "support/upper_body.hpp"

namespace aimstep::test::rig_motion {

using namespace rig_files;
using Pose = JointList<float>;

static_assert(std::is_trivially_copyable_v<RigAnimator<>>);

std::vector<io::TableSkeleton<>> rigs() {
  std::vector<io::TableSkeleton<>> all{
      read_glb(with_rig(mixamo_rig().renamed("mixamorig:").moved(to_gltf()))),
      read_glb(with_rig(unreal_rig().moved(to_gltf()))), read_glb(vrm_file(0)),
      read_glb(with_rig(godot_rig().moved(to_gltf())))};
  for (const std::string name : {"godot-humanoid", "mannequiny", "cesiumman"}) {
    const auto path = data_file("skeleton-" + name + ".csv");
    if (!path) break;
    all.push_back(
        accepted(io::read_rig(*path, name == "cesiumman" ? cesium_man_roles() : SkeletonRoles{})));
  }
  return all;
}

Pose posed(const Skeleton<>& skeleton, const HumanoidPose<>& source) {
  Pose pose(skeleton.size());
  retarget(source, skeleton, pose.data());
  return pose;
}

/// The hips and all below them, which leaves out a root on the floor and its IK targets.
struct Body {
  explicit Body(const Skeleton<>& whole)
      : rig(whole), skeleton(whole), hips(whole.joints[whole.spine[0]].parent) {
    for (std::size_t i = 0; i < rig.size(); ++i) {
      const auto joint = static_cast<JointIndex>(i);
      if (joint == hips || !detail::hangs_from(rig, joint, hips))
        skeleton.joints[joint].parent = no_joint;
    }
  }

  double lowest(const Pose& pose) const {
    double z = infinity;
    for (std::size_t i = 0; i < rig.size(); ++i) {
      const auto joint = static_cast<JointIndex>(i);
      if (skeleton.joints[joint].parent != no_joint)
        z = std::min<double>(z, pose[joint].position.z.raw());
    }
    return z;
  }

  const Skeleton<>& rig;
  Skeleton<> skeleton;  ///< with only the body's bones
  JointIndex hips;
};

HumanoidBlend<> any_blend(Random& random) {
  const auto often_whole = [&] { return clamp(Real<float>(uniform(random, -0.5, 1.5)), 0, 1); };
  return {often_whole(),
          often_whole(),
          often_whole(),
          uniform(random, -3.2, 3.2),
          uniform(random, -3.2, 3.2),
          uniform(random, 0, 1),
          {uniform(random, -1, 1), uniform(random, -1, 1)}};
}

TEST_CASE("the stand-in's pose on its own skeleton is unchanged", "[rigs]") {
  Random random{1};
  const Skeleton<> skeleton = humanoid_skeleton();
  double largest = 0;
  for (int round = 0; round < 300; ++round) {
    const HumanoidPose<> source = humanoid_pose(any_blend(random));
    largest = std::max(largest,
                       largest_joint_move(posed(skeleton, source), {source.begin(), source.end()}));
  }
  CHECK(largest < 0.001);
}

TEST_CASE("a rig stands on its feet, and lies on the ground with the gun in both hands", "[rigs]") {
  for (const auto& file : rigs()) {
    const Skeleton<>& rig = file.skeleton;
    const Body body(rig);
    CAPTURE(file.names[rig.head]);
    for (int i = 0; i < 6; ++i) {
      const auto posture = static_cast<HumanoidPosture>(i);
      CAPTURE(name_of(posture));
      const Pose pose = posed(rig, humanoid_pose(posture));
      const auto height = [&](JointIndex joint) { return double{pose[joint].position.z.raw()}; };
      CHECK(body.lowest(pose) > -0.001);
      const Transform<> gun{pose[rig.right_arm.hand].position,
                            pose[rig.right_arm.hand].rotation * inverse(rig.right_arm.hand_grip)};
      CHECK(gap(pose[rig.left_arm.hand].position, gun * GunGeometry<>().left_grip) < 0.01);
      for (const JointIndex foot : {rig.left_foot, rig.right_foot}) {
        if (i < 2) CHECK(gap(height(foot), maximum(rig.rest[foot].position.z, 0.05)) < 0.001);
        CHECK(height(foot) < 0.2);
      }
      if (i < 2) continue;
      CHECK(height(body.hips) < 0.22);
      CHECK(height(rig.head) < 0.7);
    }
  }
}

TEST_CASE("in any blend a rig keeps its bones, and moves about as far as the stand-in", "[rigs]") {
  for (const auto& file : rigs()) {
    const Skeleton<>& rig = file.skeleton;
    const Body body(rig);
    CAPTURE(file.names[rig.head]);
    Random random{2};
    double stretch = 0;
    double jump = 0;
    double sunk = 0;
    for (int round = 0; round < 200; ++round) {
      HumanoidBlend<> blend = any_blend(random);
      const HumanoidPose<> from = humanoid_pose(blend);
      for (Real<float>* number : {&blend.crouch, &blend.lowered, &blend.facing, &blend.phase})
        *number += 0.005;
      const HumanoidPose<> to = humanoid_pose(blend);
      const Pose pose = posed(rig, from);
      stretch = std::max(stretch, largest_bone_change(body.skeleton, pose));
      jump = std::max(jump, largest_joint_move(pose, posed(rig, to)) /
                                (0.005 + largest_joint_move<float>({from.begin(), from.end()},
                                                                   {to.begin(), to.end()})));
      double source_lowest = 0;
      for (const Transform<>& joint : from)
        source_lowest = std::min<double>(source_lowest, joint.position.z.raw());
      sunk = std::max(sunk, source_lowest - body.lowest(pose));
    }
    CHECK(stretch < 1e-5);
    CHECK(jump < 3);
    CHECK(sunk < 0.02);
  }
}

TEST_CASE("a rig of any size takes hold of a ledge, and slides above the ground", "[rigs]") {
  HumanoidMoveBlend<> climbing;
  climbing.climb = climbing.drawn_in = climbing.hold = 1;
  climbing.tuck = 0.25;
  climbing.edge = {0, 0.35, 1};
  HumanoidMoveBlend<> sliding;
  sliding.slide = 1;
  for (const auto& file : rigs()) {
    const Skeleton<>& rig = file.skeleton;
    CAPTURE(file.names[rig.head]);
    Pose pose(rig.size());
    retarget(humanoid_pose(HumanoidBlend<>{}, climbing), rig, pose.data(), 1);
    for (const JointIndex hand : {rig.left_arm.hand, rig.right_arm.hand}) {
      CHECK(gap(pose[hand].position.y, 0.35) < 0.06);
      CHECK(gap(pose[hand].position.z, 1) < 0.06);
    }
    CHECK(Body(rig).lowest(posed(rig, humanoid_pose(HumanoidBlend<>{}, sliding))) > -0.001);
  }
}

TEST_CASE("joint order and local axes do not change a retargeted pose", "[rigs]") {
  const SampleRig plain = unreal_rig();
  SampleRig mixed = plain;
  std::reverse(mixed.names.begin(), mixed.names.end());
  const std::size_t last = plain.rest.size() - 1;
  for (std::size_t i = 0; i <= last; ++i) {
    mixed.parents[i] =
        plain.parents[last - i] < 0 ? -1 : static_cast<int>(last) - plain.parents[last - i];
    mixed.rest[i] = {plain.rest[last - i].position, {}};
  }
  JointList<double> expected(last + 1);
  JointList<double> got(last + 1);
  retarget(humanoid_pose<double>(HumanoidPosture::left_side), plain.skeleton(), expected.data());
  retarget(humanoid_pose<double>(HumanoidPosture::left_side), mixed.skeleton(), got.data());
  for (std::size_t i = 0; i <= last; ++i) {
    CHECK(gap(got[last - i].position, expected[i].position) < 1e-9);
    CHECK(angle_between(got[last - i].rotation * plain.rest[i].rotation, expected[i].rotation) <
          1e-7);
  }
}

TEST_CASE("feet with no legs follow the stand-in's", "[rigs]") {
  SampleRig rig = godot_rig();
  for (const char* foot : {"LeftFoot", "RightFoot"})
    rig.parents[static_cast<std::size_t>(rig[foot])] = 0;
  const Skeleton<> skeleton = read_glb(with_rig(rig.moved(to_gltf()))).skeleton;
  const Pose crouched = posed(skeleton, humanoid_pose(HumanoidPosture::crouching));
  CHECK(gap(crouched[skeleton.left_foot].position.z, 0.07) < 0.001);
  CHECK(crouched[0].position.z < 0.5);
  CHECK(posed(skeleton, humanoid_pose(HumanoidPosture::belly))[skeleton.left_foot].position.y <
        -0.7);
}

/// Walks, dives, crawls, gets up, and dives backward while aiming.
CharacterInput<> script(int tick) {
  CharacterInput<> input;
  if (tick < 45 || (tick >= 150 && tick < 210)) input.move = {0, 1};
  if (tick == 360) input.move = {0, -1};
  input.dive = tick == 40 || tick == 360;
  if (tick == 250) input.stance = StanceRequest::stand;
  input.aim = tick >= 330;
  return input;
}

TEST_CASE("a rig is loaded and played in a few lines", "[rigs]") {
  const ScratchFolder folder;
  const std::string path = folder.write("hero.glb", glb_of(vrm_file(1)));
  SimulationState<> state;
  const SimulationConfig<> config;
  const CharacterInput<> input;
  ReferenceScene<> scene;

  const auto rig = io::read_rig(path);
  if (!rig.ok()) FAIL(rig.problem().message());
  RigAnimator<> animator;
  const auto out = step(state, config, input, scene, animator.posing(rig->skeleton));

  CHECK(out.character.posed);
}

TEST_CASE("a rig walks, dives, crawls and lies on its back inside the character", "[rigs]") {
  SimulationConfig<> config;
  config.character.weapons = {presets::weapon("assault_rifle")};
  ReferenceScene<> scene;
  scene.add_plane({}, Vec3<>::up());
  for (const auto& file : rigs()) {
    const Skeleton<>& skeleton = file.skeleton;
    const Body body(skeleton);
    CAPTURE(file.names[skeleton.head]);
    SimulationState<> state;
    RigAnimator<> animator;
    Pose before;
    double stretch = 0;
    double jump = 0;
    double lowest = 0;
    for (int tick = 0; tick < 480; ++tick) {
      const CharacterInput<> input = script(tick);
      const auto out = step(state, config, input, scene, animator.posing(skeleton)).character;
      CAPTURE(tick);
      REQUIRE(out.posed);
      Pose pose(animator.pose.begin(), animator.pose.end());
      stretch = std::max(stretch, largest_bone_change(body.skeleton, pose));
      lowest = std::min(lowest, body.lowest(pose) + out.walk.position.z.raw());
      for (std::size_t i = 0; i < pose.size(); ++i) {
        const auto joint = static_cast<JointIndex>(i);
        const bool in_body = detail::hangs_from(skeleton, joint, body.hips);
        pose[joint].position =
            in_body ? yaw_rotation(out.posture.facing.yaw) * pose[joint].position : Vec3<>{};
      }
      if (tick > 0) jump = std::max(jump, largest_joint_move(before, pose));
      before = pose;
      if (tick == 340)
        CHECK(pose[skeleton.head].position.z > 0.9 * skeleton.rest[skeleton.head].position.z);
      if (tick != 245 && tick != 479) continue;
      CHECK(pose[body.hips].position.z < 0.22);
      CHECK(out.head.z < 0.7);
      CHECK(out.upper_body.left_grip_error < 0.001);
    }
    CHECK(stretch < 1e-4);
    CHECK(jump < 0.2);
    CHECK(lowest > -0.02);
    CHECK(state_hash(animator) != state_hash(RigAnimator<>()));
  }
}

}  // namespace aimstep::test::rig_motion
