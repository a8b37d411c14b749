// The numbers that are the character's own, and belong to no one mechanic.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/core/values.hpp"

namespace aimstep {

enum class CameraKind : std::uint8_t { shoulder, orbit };
constexpr auto enum_names(CameraKind /*tag*/) {
  return std::array{"shoulder", "orbit"};
}

/// At full stick on level ground. Aiming wins over sprinting. Of those after `prone`, a speed of 0
/// means that there is no such gait.
template <class T = float>
struct MoveSpeeds {
  Real<T> jog = 3.2;
  Real<T> sprint = 5.5;
  Real<T> aiming = 2;
  Real<T> crouch = 1.8;
  Real<T> prone = 1.5;
  Real<T> walk = 0;  ///< with the stick at `walk_tilt`, as is the next
  Real<T> crouch_walk = 0;
  Real<T> crouch_aiming = 0;
  Real<T> crouch_sprint = 0;
  Real<T> walk_tilt = 0.5;
  Real<T> backward_scale = 1;     ///< straight back from where the actor faces
  Real<T> sprint_turn_scale = 1;  ///< of the rate at which the actor faces its way

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MoveSpeeds;
    f("jog", &S::jog, {"m/s", Evidence::datamined, between(0, 20)});
    f("sprint", &S::sprint, {"m/s", Evidence::datamined, between(0, 20)});
    f("aiming", &S::aiming, {"m/s", Evidence::datamined, between(0, 20)});
    f("crouch", &S::crouch, {"m/s", Evidence::ours, between(0, 20)});
    f("prone", &S::prone, {"m/s", Evidence::datamined, between(0, 20)});
    const AddedIn gait(2, {"m/s", Evidence::ours, between(0, 20)});
    const AddedIn scale(2, {"", Evidence::ours, between(0, 10)});
    f("walk", &S::walk, gait);
    f("crouch_walk", &S::crouch_walk, gait);
    f("crouch_aiming", &S::crouch_aiming, gait);
    f("crouch_sprint", &S::crouch_sprint, gait);
    f("walk_tilt", &S::walk_tilt, AddedIn(2, {"", Evidence::ours, between(0.1, 0.9)}));
    f("backward_scale", &S::backward_scale, scale);
    f("sprint_turn_scale", &S::sprint_turn_scale, scale);
  }
};

/// The wielder's part of aiming; the weapon supplies its stat, handling and sway.
template <class T = float>
struct AimConfig {
  Real<T> pitch_limit_deg = 85;  ///< either way
  Real<T> slow = 0.5;            ///< as in AimProgressConfig
  Real<T> fast = 0.09;
  Real<T> range = 1000;  ///< of the view ray
  bool follow = true;
  bool sway = true;
  bool sway_with_speed = false;  ///< off: the low end of each stance's range
  Real<T> hip_fire_hold = 1;     ///< the body keeps to the aim for this long after the trigger
  bool enabled = true;           ///< off: the character is never Ready
  /// As published, the camera profile's range limits the pitch too; corrected, it only shapes the
  /// view.
  Formulation pitch_range = Formulation::corrected;
  Real<T> recoil_gain = 1;  ///< these three multiply their namesakes in Modifiers
  Vec2<T> sway_amplitude{1, 1};
  Vec2<T> sway_frequency{1, 1};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = AimConfig;
    f("pitch_limit_deg", &S::pitch_limit_deg, {"deg", Evidence::ours, between(1, 90)});
    f("slow", &S::slow, {"s", Evidence::recovered, between(0.001, 10)});
    f("fast", &S::fast, {"s", Evidence::recovered, between(0.001, 10)});
    f("range", &S::range, {"m", Evidence::prototype, between(1, 10000)});
    f("follow", &S::follow, {"", Evidence::prototype});
    f("sway", &S::sway, {"", Evidence::prototype});
    f("sway_with_speed", &S::sway_with_speed, {"", Evidence::prototype});
    f("hip_fire_hold", &S::hip_fire_hold, {"s", Evidence::ours, between(0, 10)});
    f("enabled", &S::enabled, AddedIn(2));
    f("pitch_range", &S::pitch_range, AddedIn(2));
    const AddedIn scale(2, {"", Evidence::ours, between(0, 100)});
    f("recoil_gain", &S::recoil_gain, scale);
    f("sway_amplitude", &S::sway_amplitude, scale);
    f("sway_frequency", &S::sway_frequency, scale);
  }
};

/// Where the body is in one stance when there is no pose to say.
template <class T = float>
struct BodyPoints {
  Vec3<T> head{};      ///< from the feet, turning with the actor
  Vec3<T> shoulder{};  ///< from the feet, turning with the view; keep it inside the capsule
  Vec3<T> muzzle{};    ///< from the shoulder, turning with the weapon's target

  template <class F>
  static constexpr void fields(F&& f) {
    f("head", &BodyPoints::head, {"m", Evidence::ours, between(-3, 3)});
    f("shoulder", &BodyPoints::shoulder, {"m", Evidence::ours, between(-3, 3)});
    f("muzzle", &BodyPoints::muzzle, {"m", Evidence::ours, between(-3, 3)});
  }
};

template <class T = float>
struct BodyConfig {
  BodyPoints<T> stand{{0, 0, 1.65}, {0.18, 0, 1.45}, {0, 0.8, 0}};
  BodyPoints<T> crouch{{0, 0.1, 1.1}, {0.18, 0, 0.95}, {0, 0.8, 0}};
  BodyPoints<T> prone{{0, 0.3, 0.4}, {0.15, 0.1, 0.32}, {0, 0.8, 0}};
  bool grip_upright = true;  ///< solve the upper body when aiming upright, not only when down

  template <class F>
  static constexpr void fields(F&& f) {
    using S = BodyConfig;
    f("stand", &S::stand);
    f("crouch", &S::crouch);
    f("prone", &S::prone);
    f("grip_upright", &S::grip_upright);
  }
};

}  // namespace aimstep
