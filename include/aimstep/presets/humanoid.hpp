// A person 1.8 m tall with source poses made by formula (O): a stand-in for animation clips.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/body/build_skeleton.hpp"
#include "aimstep/body/two_bone.hpp"
#include "aimstep/core/angles.hpp"
#include "aimstep/core/curves.hpp"

namespace aimstep {

inline constexpr std::size_t humanoid_joint_count = 23;

inline constexpr std::array<const char*, humanoid_joint_count> humanoid_joint_names{
    "pelvis",         "lower_spine",   "upper_spine",   "chest",      "neck",      "head",
    "crown",          "left_clavicle", "left_shoulder", "left_elbow", "left_hand", "right_clavicle",
    "right_shoulder", "right_elbow",   "right_hand",    "left_hip",   "left_knee", "left_foot",
    "left_toe",       "right_hip",     "right_knee",    "right_foot", "right_toe"};

inline constexpr std::array<int, humanoid_joint_count> humanoid_parents{
    -1, 0, 1, 2, 3, 4, 5, 3, 7, 8, 9, 3, 11, 12, 13, 0, 15, 16, 17, 0, 19, 20, 21};

template <class T = float>
using HumanoidPose = std::array<Transform<T>, humanoid_joint_count>;

namespace detail {

// A limb's four joints follow its first.
inline constexpr std::size_t humanoid_chest = 3;
inline constexpr std::size_t humanoid_head = 5;
inline constexpr std::size_t humanoid_left_arm = 7;
inline constexpr std::size_t humanoid_right_arm = 11;
inline constexpr std::size_t humanoid_left_leg = 15;
inline constexpr std::size_t humanoid_right_leg = 19;

}  // namespace detail

/// A T-pose in which every rotation is the identity.
template <class T = float>
HumanoidPose<T> humanoid_rest_pose() {
  const std::array<Real<T>, 7> trunk{0.97, 1.07, 1.2, 1.34, 1.52, 1.62, 1.8};
  const std::array<Vec3<T>, 4> arm{
      {{0.03, 0, 1.46}, {0.18, 0, 1.46}, {0.48, 0, 1.46}, {0.78, 0, 1.46}}};
  const std::array<Vec3<T>, 4> leg{
      {{0.1, 0, 0.94}, {0.1, 0, 0.51}, {0.1, 0, 0.08}, {0.1, 0.16, 0.02}}};
  const auto mirrored = [](const Vec3<T>& v) { return Vec3<T>{-v.x, v.y, v.z}; };
  HumanoidPose<T> pose;
  for (std::size_t i = 0; i < trunk.size(); ++i) pose[i].position.z = trunk[i];
  for (std::size_t i = 0; i < arm.size(); ++i) {
    pose[detail::humanoid_left_arm + i].position = mirrored(arm[i]);
    pose[detail::humanoid_right_arm + i].position = arm[i];
    pose[detail::humanoid_left_leg + i].position = mirrored(leg[i]);
    pose[detail::humanoid_right_leg + i].position = leg[i];
  }
  return pose;
}

inline SkeletonRoles humanoid_roles() {
  return {{"lower_spine", "upper_spine", "chest"},
          "neck",
          "head",
          {"left_clavicle", "left_shoulder", "left_elbow", "left_hand"},
          {"right_clavicle", "right_shoulder", "right_elbow", "right_hand"},
          "left_foot",
          "right_foot"};
}

template <class T = float>
Skeleton<T> humanoid_skeleton() {
  Skeleton<T> skeleton;
  [[maybe_unused]] const auto error =
      build_skeleton(skeleton, humanoid_joint_names.data(), humanoid_parents.data(),
                     humanoid_rest_pose<T>().data(), humanoid_joint_count, humanoid_roles());
  AIMSTEP_ASSERT(!error);
  return skeleton;
}

/// The pose is continuous in each of these, and periodic in the angles and the phase. Lying down, a
/// `facing` equal to the `heading` is the belly, a quarter turn off a side, half a turn the back.
template <class T = float>
struct HumanoidBlend {
  Real<T> crouch = 0;     ///< 0..1, as are the next two
  Real<T> lowered = 0;    ///< from upright to lying
  Real<T> stretched = 0;  ///< the legs trail, as in a dive
  Real<T> heading = 0;    ///< the yaw toward which the body tips
  Real<T> facing = 0;     ///< the yaw in which it looks
  Real<T> phase = 0;      ///< of the walk or the crawl; 1 is two steps
  Vec2<T> velocity{};     ///< right, forward
  Real<T> knees_up = 0;   ///< 0..1: keeps a crouch's long strides from swinging the knees aside

  template <class F>
  static constexpr void fields(F&& f) {
    using S = HumanoidBlend;
    f("crouch", &S::crouch, {""});
    f("lowered", &S::lowered, {""});
    f("stretched", &S::stretched, {""});
    f("heading", &S::heading, {"rad"});
    f("facing", &S::facing, {"rad"});
    f("phase", &S::phase, {""});
    f("velocity", &S::velocity, {"m/s"});
    f("knees_up", &S::knees_up, AddedIn(2, {""}));
  }
};

namespace detail {

/// At its rest offset from its parent, which is placed already.
template <class T>
void place_humanoid_joint(HumanoidPose<T>& pose, const HumanoidPose<T>& rest, std::size_t joint,
                          const Quat<T>& rotation) {
  const auto parent = static_cast<std::size_t>(humanoid_parents[joint]);
  pose[joint] = {pose[parent] * (rest[joint].position - rest[parent].position), rotation};
}

/// `top` is a shoulder or a hip, and `rest_pole` is where its limb bends in the rest pose.
template <class T>
void place_humanoid_limb(HumanoidPose<T>& pose, const HumanoidPose<T>& rest, std::size_t top,
                         const Transform<T>& end, const Vec3<T>& pole, const Vec3<T>& rest_pole) {
  place_humanoid_joint(pose, rest, top, {});
  const Vec3<T> shift = pose[top].position - rest[top].position;
  const TwoBoneSolution<T> ik =
      solve_two_bone({rest[top].position, rest[top + 1].position, rest[top + 2].position},
                     end.position - shift, pole, rest_pole);
  pose[top].rotation = ik.upper_turn;
  place_humanoid_joint(pose, rest, top + 1, ik.lower_turn);
  place_humanoid_joint(pose, rest, top + 2, end.rotation);
}

/// The rotation of a hand that points along `way`. `out` is -1 on the left and 1 on the right.
template <class T>
Quat<T> humanoid_hand_along(Real<T> out, const Quat<T>& way) {
  return rotation_between_pairs<T>({out, 0, 0}, Vec3<T>::forward(), way * Vec3<T>::forward(),
                                   way * Vec3<T>::up());
}

/// Places the trunk by angles, then the hands and feet by position.
template <class T>
class HumanoidPoser {
 public:
  explicit HumanoidPoser(const HumanoidBlend<T>& blend)
      : crouch_(smoothstep(clamp(blend.crouch, 0, 1) * clamp(1 - blend.stretched, 0, 1))),
        lowered_(smoothstep(clamp(blend.lowered, 0, 1))),
        stretched_(smoothstep(clamp(blend.stretched, 0, 1))),
        heading_(yaw_rotation(blend.heading)),
        facing_(yaw_rotation(blend.facing)),
        roll_(sin_cos(blend.facing - blend.heading)),
        cycle_(sin_cos(blend.phase * two_pi)),
        stride_(clamp_length(Vec3<T>{blend.velocity.x, blend.velocity.y, 0} * 0.2, 0.4)),
        moving_(minimum(length(blend.velocity) * 2, 1)),
        knees_up_(clamp(blend.knees_up, 0, 1) * crouch_ * (1 - lowered_)) {}

  HumanoidPose<T> pose() {
    place_trunk();
    place_arms();
    place_leg(humanoid_left_leg, -1);
    place_leg(humanoid_right_leg, 1);
    return pose_;
  }

 private:
  Real<T> by_roll(Real<T> belly, Real<T> side, Real<T> back) const {
    return lerp(side, roll_.cos > 0 ? belly : back, roll_.cos * roll_.cos);
  }

  /// 1 where it rests on its back, and 0 until it is almost down.
  Real<T> on_back() const {
    return by_roll(0, 0, 1) * maximum(5 * lowered_ - 4, 0) * (1 - stretched_);
  }

  void place(std::size_t joint, const Quat<T>& rotation) {
    place_humanoid_joint(pose_, rest_, joint, rotation);
  }

  /// Tipped toward the heading when lying, and leaning toward the facing when not.
  Quat<T> tipped(Real<T> lying_deg, Real<T> lean_deg) const {
    const Vec3<T> left = -Vec3<T>::right();
    return rotation_about(heading_ * left, radians(lying_deg) * lowered_) * facing_ *
           rotation_about(left, radians(lean_deg) * (1 - lowered_));
  }

  void place_trunk() {
    const Real<T> lean = 3 + 27 * crouch_ + 12 * length(stride_);
    const Real<T> bob = length(stride_) * (0.1 + 0.12 * cycle_.sin * cycle_.sin) * (1 - crouch_);
    const Vec3<T> upright = facing_ * Vec3<T>{0, -0.14 * crouch_, 0.95 - 0.47 * crouch_ - bob};
    pose_[0] = {lerp(upright, {0, 0, by_roll(0.13, 0.18, 0.13)}, lowered_),
                tipped(by_roll(88, 86, 80), lean)};
    place(1, tipped(by_roll(78, 76, 66), lean));
    place(2, tipped(by_roll(64, 62, 54), lean));
    place(humanoid_chest, tipped(by_roll(48, 48, 44), lean));
    place(4, tipped(by_roll(32, 38, 24), lean * 0.5));
    place(humanoid_head, tipped(by_roll(0, 30, 0), 0));
    place(6, pose_[humanoid_head].rotation);
    if (on_back() > 0) {  // the hips sink to the ground, and the spine stays propped up
      pose_[0].rotation = tipped(by_roll(88, 86, 80) - 8 * on_back(), lean);
      pose_[0].position =
          pose_[1].position - pose_[0].rotation * (rest_[1].position - rest_[0].position);
    }
  }

  /// Upright the gun is carried low and across; lying it is level, and the hands crawl in turn.
  void place_arms() {
    const Transform<T>& chest = pose_[humanoid_chest];
    const Real<T> crawl = moving_ * lowered_ * by_roll(1, 0, 0);
    const Real<T> carried = 1 - lowered_;
    const Quat<T> gun = facing_ * yaw_pitch_rotation(-0.55 * carried, -0.3 * carried);
    const Vec3<T> grip =
        chest.position + facing_ * lerp(Vec3<T>{0.11, 0.2, -0.17},
                                        {0.06, by_roll(0.32, 0.2, 0.17), by_roll(0, 0, 0.06)},
                                        lowered_);
    for (const int side : {-1, 1}) {
      const std::size_t clavicle = side < 0 ? humanoid_left_arm : humanoid_right_arm;
      place(clavicle, chest.rotation);
      const Vec3<T> holding = side < 0 ? grip + gun * Vec3<T>{0, 0.3, 0} : grip;
      const Real<T> out = side;
      const Vec3<T> crawling = facing_ * Vec3<T>{0.14 * out, 0.74 - 0.12 * out * cycle_.sin,
                                                 0.1 + 0.05 * maximum(-out * cycle_.cos, 0)};
      const Vec3<T> pole = facing_ * Vec3<T>{out * (0.5 + 1.2 * crawl), -0.2, -1};
      const Transform<T> hand{lerp(holding, crawling, crawl), humanoid_hand_along(out, gun)};
      place_humanoid_limb(pose_, rest_, clavicle + 1, hand, pole, -Vec3<T>::forward());
    }
  }

  /// Slides the foot away from the hip until the leg is too straight to put its knee underground.
  static Vec3<T> clearing_knee(const Vec3<T>& hip, Vec3<T> foot, const Vec3<T>& pole) {
    const Real<T> bone = 0.43;
    const Real<T> drop = hip.z - foot.z;
    const Real<T> room = (hip.z + foot.z) / 2 - 0.05;
    for (int round = 0; round < 2; ++round) {
      const Vec3<T> axis = normalize_or(foot - hip, -Vec3<T>::up());
      const Real<T> dip = -cross(axis, hinge_across(pole, axis)).z;
      const Real<T> bend = room / maximum(dip, 0.01);
      const Real<T> level = sqrt(maximum(4 * (bone * bone - bend * bend) - drop * drop, 0));
      const Vec3<T> away = flat(foot - hip);
      foot += away * (maximum(level - length(away), 0) / maximum(length(away), 0.25));
    }
    return foot;
  }

  void place_leg(std::size_t hip, Real<T> out) {
    const Transform<T>& pelvis = pose_[0];
    const Real<T> swing = out * cycle_.sin;
    const Vec3<T> upright =
        facing_ * Vec3<T>{out * (0.12 + 0.04 * crouch_), -0.1 * out * (1 - moving_), 0.08} +
        stride_ * (swing * (1 - 0.4 * crouch_)) +
        Vec3<T>::up() * (0.45 * length(stride_) * maximum(out * cycle_.cos, 0));
    // On a side the upper leg is drawn up in front, and on the back both knees are.
    const Real<T> upper_leg = 0.5 + 0.5 * out * roll_.sin;
    const Real<T> drawn =
        by_roll(0.13 * moving_ * (1 + swing), 0.02 + 0.16 * upper_leg, 0.06 + 0.03 * out);
    const Vec3<T> lying = heading_ * Vec3<T>{0.22 * out * roll_.cos + 0.2 * roll_.sin * upper_leg,
                                             drawn - 0.87, by_roll(0.14, 0.08, 0.08)};
    Vec3<T> foot =
        lerp(lerp(upright, lying, lowered_), pelvis * Vec3<T>{0.14 * out, -0.1, -0.85}, stretched_);
    const Quat<T> ankle = tipped(by_roll(20, 80, 50), 0);
    const Vec3<T> to_toe = ankle * (rest_[hip + 3].position - rest_[hip + 2].position);
    foot.z = maximum(foot.z, maximum(0.02 - to_toe.z, 0.08)) - 0.025 * on_back();
    // On the belly the knees turn out to the sides.
    const Real<T> splay = by_roll(1.4, 0, 0) * lowered_ * lowered_ * (1 - stretched_);
    Vec3<T> pole = pelvis.rotation * direction_of(out * (0.1 + splay), 0);
    if (knees_up_ > 0) pole.z += 0.7 * knees_up_;
    foot = clearing_knee(pelvis * (rest_[hip].position - rest_[0].position), foot, pole);
    place_humanoid_limb(pose_, rest_, hip, {foot, ankle}, pole, Vec3<T>::forward());
    place(hip + 3, pose_[hip + 2].rotation);
  }

  Real<T> crouch_;
  Real<T> lowered_;
  Real<T> stretched_;
  Quat<T> heading_;
  Quat<T> facing_;
  SinCos<T> roll_;
  SinCos<T> cycle_;
  Vec3<T> stride_;  ///< half a step
  Real<T> moving_;
  Real<T> knees_up_;
  HumanoidPose<T> rest_ = humanoid_rest_pose<T>();
  HumanoidPose<T> pose_;
};

}  // namespace detail

/// A source pose for `humanoid_skeleton`. A blend that is not finite gives the standing pose.
template <class T>
HumanoidPose<T> humanoid_pose(HumanoidBlend<T> blend) {
  return detail::HumanoidPoser<T>(admit(blend) ? blend : HumanoidBlend<T>{}).pose();
}

enum class HumanoidPosture : std::uint8_t {
  standing,
  crouching,
  belly,
  left_side,
  back,
  right_side
};
constexpr auto enum_names(HumanoidPosture /*tag*/) {
  return std::array{"standing", "crouching", "belly", "left_side", "back", "right_side"};
}

/// Lying poses have the head toward +Y, and look ahead, right, back and left in turn.
template <class T = float>
HumanoidPose<T> humanoid_pose(HumanoidPosture posture) {
  const int quarter_turns = static_cast<int>(posture) - static_cast<int>(HumanoidPosture::belly);
  HumanoidBlend<T> blend;
  if (posture == HumanoidPosture::crouching) blend.crouch = 1;
  if (quarter_turns >= 0) {
    blend.lowered = 1;
    blend.facing = Real<T>(quarter_turns) * half_pi;
  }
  return humanoid_pose(blend);
}

}  // namespace aimstep
