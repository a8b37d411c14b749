// The humanoid's poses for climbing, vaulting, sliding, turning in place and exhaustion (O), as a
// layer over any of its other poses.
#pragma once

#include <array>
#include <cstddef>

#include "aimstep/presets/humanoid.hpp"

namespace aimstep {

/// The pose is continuous in each of these. Places and yaws are against the way that it faces.
template <class T = float>
struct HumanoidMoveBlend {
  Real<T> climb = 0;     ///< 0..1, as are the next four: the legs work
  Real<T> tuck = 0;      ///< the body folds over the edge
  Real<T> drawn_in = 0;  ///< the gun is across the chest
  Real<T> hold = 0;      ///< the hands are on the edge
  Real<T> sideways = 0;  ///< a vault: on the left hand, with the legs to the right
  Vec3<T> edge{};        ///< from the feet
  Real<T> edge_yaw = 0;  ///< into the ledge
  Real<T> slide = 0;     ///< 0..1
  Real<T> slide_yaw = 0;
  Real<T> twist = 0;  ///< this and the next two are as in TurnInPlaceOutput
  Real<T> step_angle = 0;
  Real<T> step_phase = 0;
  Real<T> winded = 0;  ///< 0..1: the body stoops and heaves
  Real<T> breath = 0;  ///< its phase

  template <class F>
  static constexpr void fields(F&& f) {
    using S = HumanoidMoveBlend;
    f("climb", &S::climb, {""});
    f("tuck", &S::tuck, {""});
    f("drawn_in", &S::drawn_in, {""});
    f("hold", &S::hold, {""});
    f("sideways", &S::sideways, {""});
    f("edge", &S::edge, {"m"});
    f("edge_yaw", &S::edge_yaw, {"rad"});
    f("slide", &S::slide, {""});
    f("slide_yaw", &S::slide_yaw, {"rad"});
    f("twist", &S::twist, {"rad"});
    f("step_angle", &S::step_angle, {"rad"});
    f("step_phase", &S::step_phase, {""});
    f("winded", &S::winded, {""});
    f("breath", &S::breath, {""});
  }
};

namespace detail {

/// Takes a pose apart into the trunk's rotations and the limbs' goals, changes those, and builds it
/// again, so that the bones keep their lengths. The pose faces +Y.
template <class T>
class HumanoidMovePoser {
 public:
  /// `upright` fades all of it.
  HumanoidMovePoser(HumanoidPose<T>& pose, const HumanoidMoveBlend<T>& moves, Real<T> upright)
      : pose_(pose), moves_(moves), upright_(upright) {}

  void apply() {
    const Vec3<T> shoulders = between_shoulders();
    catch_breath();
    turn_in_place();
    slide();
    climb();
    for (std::size_t joint = 1; joint < humanoid_left_arm; ++joint) {
      place(joint, pose_[joint].rotation);
    }
    for (const std::size_t clavicle : {humanoid_left_arm, humanoid_right_arm}) {
      place(clavicle, pose_[humanoid_chest].rotation);
      place(clavicle + 1, {});
    }
    for (Limb& arm : arms_) arm.end.position += between_shoulders() - shoulders;
    draw_gun_in();
    hold_edge();
    for (const Limb& arm : arms_) place_limb(arm);
    for (const Limb& leg : legs_) {
      place_limb(leg);
      place(leg.top + 3, leg.end.rotation);
    }
  }

 private:
  struct Limb {
    std::size_t top;    ///< a shoulder or a hip
    Real<T> out;        ///< -1 left, 1 right
    Vec3<T> rest_pole;  ///< where it bends in the rest pose
    Vec3<T> pole;
    Transform<T> end;
  };

  Limb limb_at(std::size_t top, Real<T> out, const Vec3<T>& rest_pole) const {
    const Vec3<T> axis = normalize_or(pose_[top + 2].position - pose_[top].position, {});
    const Vec3<T> bent =
        pose_[top].rotation * rest_pole + (pose_[top + 1].position - pose_[top].position);
    return {top, out, rest_pole, normalize_or(project_on_plane(bent, axis), rest_pole),
            pose_[top + 2]};
  }

  Real<T> shown(Real<T> weight) const { return smoothstep(clamp(weight, 0, 1)) * upright_; }

  Vec3<T> between_shoulders() const {
    return (pose_[humanoid_left_arm + 1].position + pose_[humanoid_right_arm + 1].position) / 2;
  }

  void place(std::size_t joint, const Quat<T>& rotation) {
    place_humanoid_joint(pose_, rest_, joint, rotation);
  }

  void place_limb(const Limb& limb) {
    place_humanoid_limb(pose_, rest_, limb.top, limb.end, limb.pole, limb.rest_pole);
  }

  static void blend_limb(Limb& limb, const Transform<T>& end, const Vec3<T>& pole, Real<T> weight) {
    limb.end = {lerp(limb.end.position, end.position, weight),
                slerp(limb.end.rotation, end.rotation, weight)};
    limb.pole = lerp(limb.pole, pole, weight);
  }

  /// The lean is forward and to the left. The neck takes half of it, and the head stays level.
  void blend_trunk(const Vec3<T>& pelvis, Real<T> forward_deg, Real<T> left_deg, Real<T> weight) {
    const Quat<T> lean = rotation_about(-Vec3<T>::forward(), radians(left_deg)) *
                         rotation_about(-Vec3<T>::right(), radians(forward_deg));
    pose_[0].position = lerp(pose_[0].position, pelvis, weight);
    for (std::size_t joint = 0; joint < humanoid_head; ++joint) {
      const Quat<T> goal = joint <= humanoid_chest ? lean : slerp(Quat<T>(), lean, 0.5);
      pose_[joint].rotation = slerp(pose_[joint].rotation, goal, weight);
    }
  }

  /// The back rounds from the hips up, and the head hangs with it.
  void catch_breath() {
    if (moves_.winded == 0) return;
    const Real<T> stoop = radians(18 + 4 * sin(moves_.breath * two_pi)) * shown(moves_.winded);
    for (std::size_t joint = 1; joint < humanoid_left_arm; ++joint) {
      const Real<T> share = minimum(Real<T>(joint) / humanoid_chest, 1);
      pose_[joint].rotation =
          rotation_about(-Vec3<T>::right(), stoop * share) * pose_[joint].rotation;
    }
  }

  /// The leading foot makes its whole turn in the first half of a step, while the other stays.
  void turn_in_place() {
    const Real<T> twist = moves_.twist * upright_;
    const std::array<Real<T>, 3> spine_shares{0.55, 0.4, 0.2};
    for (std::size_t joint = 0; joint < spine_shares.size(); ++joint) {
      pose_[joint].rotation = pose_[joint].rotation * yaw_rotation(-twist * spine_shares[joint]);
    }
    const Real<T> phase = clamp(moves_.step_phase, 0, 1);
    const Real<T> angle = moves_.step_angle * upright_;
    for (Limb& leg : legs_) {
      const Quat<T> turn = yaw_rotation(leg.out * abs(angle) * minimum(phase, 1 - phase) - twist);
      leg.end = Transform<T>{{}, turn} * leg.end;
      leg.end.position.z += 0.07 * clamp(2 * leg.out * angle * sin(phase * two_pi), 0, 1);
      leg.pole = turn * leg.pole;
    }
  }

  /// On the left hip with the right leg ahead. The legs follow the slide only as far as hips turn.
  void slide() {
    const Real<T> weight = shown(moves_.slide);
    const Quat<T> way = yaw_rotation(0.8 * sin(moves_.slide_yaw));
    blend_trunk(way * Vec3<T>{0, -0.16, 0.21}, -20, 8, weight);
    blend_limb(legs_[0], {way * Vec3<T>{0.02, 0.22, 0.09}, way * yaw_rotation(Real<T>(-0.9))},
               way * Vec3<T>{-1, 0, 0.6}, weight);
    blend_limb(legs_[1],
               {way * Vec3<T>{0.16, 0.56, 0.09}, way * yaw_pitch_rotation(Real<T>(0), 0.9)},
               way * Vec3<T>{0.1, 0.3, 1}, weight);
  }

  void climb() {
    const Real<T> tuck = shown(moves_.tuck);
    const Real<T> sideways = smoothstep(clamp(moves_.sideways, 0, 1));
    blend_trunk(lerp(Vec3<T>{0, -0.13, 0.43}, {0.12, -0.1, 0.3}, sideways),
                lerp(Real<T>(58), 28, sideways), 38 * sideways, tuck);
    const Real<T> stride = sin(moves_.edge.z * 6);
    for (Limb& leg : legs_) {
      // The feet walk up the face, and then the right one steps onto the edge.
      const Real<T> lift = (0.5 + 0.5 * leg.out * stride) * pose_[0].position.z / 3;
      const Vec3<T> walking{0.13 * leg.out, 0.17 + 0.25 * lift, 0.08 + lift};
      const Real<T> leading = (1 + leg.out) / 2;
      const Vec3<T> stepping{0.17 * leg.out, 0.2 * leading - 0.06,
                             0.08 + leading * clamp(moves_.edge.z, 0, 0.2)};
      const Vec3<T> swung{0.36 + 0.08 * leg.out, 0.02 - 0.08 * leg.out, 0.13};
      const Vec3<T> foot = lerp(walking, lerp(stepping, swung, sideways), tuck);
      const Vec3<T> pole{0.35 * leg.out * (1 - sideways * tuck), 1, 0.4 * tuck};
      blend_limb(leg, {foot, {}}, pole, shown(moves_.climb));
    }
  }

  /// Across the chest, where it clears a wall ahead. The left hand goes with it.
  void draw_gun_in() {
    Transform<T>& grip = arms_[1].end;
    const Transform<T> left = inverse(grip) * arms_[0].end;
    const Quat<T> across =
        humanoid_hand_along(arms_[1].out, yaw_pitch_rotation(Real<T>(-1.35), 0.35));
    grip.rotation = slerp(grip.rotation, across, clamp(moves_.drawn_in, 0, 1) * upright_);
    arms_[0].end = grip * left;
  }

  void hold_edge() {
    const Quat<T> way = yaw_rotation(moves_.edge_yaw);
    const Real<T> hold = clamp(moves_.hold, 0, 1) * upright_;
    for (Limb& arm : arms_) {
      const bool has_gun = arm.out > 0;
      const Vec3<T> shoulder = pose_[arm.top].position;
      Vec3<T> place = moves_.edge + way * Vec3<T>{0.27 * arm.out, 0.04, 0.05};
      place.y = maximum(place.y, 0.1);  // an edge that has passed draws no hand behind the back
      const Transform<T> end{shoulder + clamp_length(place - shoulder, 0.58),
                             has_gun ? arm.end.rotation : humanoid_hand_along(arm.out, Quat<T>())};
      blend_limb(arm, end, {arm.out, -0.3, -0.2},
                 has_gun ? hold * (1 - clamp(moves_.sideways, 0, 1)) : hold);
    }
  }

  HumanoidPose<T>& pose_;
  const HumanoidMoveBlend<T>& moves_;
  Real<T> upright_;
  HumanoidPose<T> rest_ = humanoid_rest_pose<T>();
  std::array<Limb, 2> arms_{limb_at(humanoid_left_arm + 1, -1, -Vec3<T>::forward()),
                            limb_at(humanoid_right_arm + 1, 1, -Vec3<T>::forward())};
  std::array<Limb, 2> legs_{limb_at(humanoid_left_leg, -1, Vec3<T>::forward()),
                            limb_at(humanoid_right_leg, 1, Vec3<T>::forward())};
};

}  // namespace detail

/// The pose of `blend`, with the moves over it. They fade as the body lies down. With none, or with
/// numbers that are not finite, it is that pose to the bit.
template <class T>
HumanoidPose<T> humanoid_pose(HumanoidBlend<T> blend, HumanoidMoveBlend<T> moves) {
  HumanoidPose<T> pose = humanoid_pose(blend);
  if (detail::same_bits(moves, {}) || !admit(moves) || !admit(blend)) return pose;
  const Transform<T> facing{{}, yaw_rotation(blend.facing)};
  const Transform<T> back = inverse(facing);
  for (Transform<T>& joint : pose) joint = back * joint;
  detail::HumanoidMovePoser<T>(pose, moves, 1 - smoothstep(clamp(blend.lowered, 0, 1))).apply();
  for (Transform<T>& joint : pose) joint = facing * joint;
  return pose;
}

}  // namespace aimstep
