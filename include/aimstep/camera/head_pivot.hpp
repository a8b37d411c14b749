// The rig for ordinary prone (P): the camera turns about the head, wherever the body has put it.
#pragma once

#include "aimstep/camera/profile.hpp"
#include "aimstep/core/deprecated.hpp"

namespace aimstep {

template <class T = float>
struct HeadPivotConfig {
  bool enabled = true;
  Real<T> height = 0.15;  ///< of the pivot above the head
  Real<T> arm = 4;
  Real<T> aiming_arm = 1.5;
  Real<T> extra_side = 0.35;  ///< added to the profile's shoulder offset
  Real<T> aiming_extra_side = 0.45;
  Real<T> fov_rate = 10;
  Real<T> blend_rate = 3;  ///< of the pivot, between the profile's node and the head

  template <class F>
  static constexpr void fields(F&& f) {
    using S = HeadPivotConfig;
    f("enabled", &S::enabled, {"", Evidence::prototype});
    f("height", &S::height, {"m", Evidence::prototype, between(0, 2)});
    f("arm", &S::arm, {"m", Evidence::prototype, between(0, 20)});
    f("aiming_arm", &S::aiming_arm, {"m", Evidence::prototype, between(0, 20)});
    f("extra_side", &S::extra_side, {"m", Evidence::prototype, between(-2, 2)});
    f("aiming_extra_side", &S::aiming_extra_side, {"m", Evidence::prototype, between(-2, 2)});
    f("fov_rate", &S::fov_rate, {"1/s", Evidence::ours, between(0.1, 100)});
    f("blend_rate", &S::blend_rate, {"1/s", Evidence::ours, between(0.1, 100)});
  }
};

namespace detail {

/// The local offset that replaces `profile_local` while the rig is in use.
template <class T>
Vec3<T> head_pivot_offset(const HeadPivotConfig<T>& config, const Vec3<T>& profile_local,
                          bool aiming) {
  return {profile_local.x + (aiming ? config.aiming_extra_side : config.extra_side),
          -(aiming ? config.aiming_arm : config.arm), 0};
}

}  // namespace detail

template <class T>
AIMSTEP_DEPRECATED Vec3<T> head_pivot_offset(const HeadPivotConfig<T>& config,
                                             const Vec3<T>& profile_local, bool aiming) {
  return detail::head_pivot_offset(config, profile_local, aiming);
}

}  // namespace aimstep
