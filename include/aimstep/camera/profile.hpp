// A camera profile and its geometry (R): pitch sets the FOV and the distance.
#pragma once

#include <cstdint>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/blend.hpp"
#include "aimstep/core/deprecated.hpp"
#include "aimstep/core/validate.hpp"

namespace aimstep {

/// The point on the character that a profile measures from.
enum class CameraNode : std::uint8_t { root, head };
constexpr auto enum_names(CameraNode /*tag*/) {
  return std::array{"root", "head"};
}

/// A value at the bottom, the middle and the top of the pitch range.
template <class T = float>
struct ByPitch {
  Real<T> low = 1;
  Real<T> middle = 1;
  Real<T> high = 1;

  template <class F>
  static constexpr void fields(F&& f) {
    f("low", &ByPitch::low);
    f("middle", &ByPitch::middle);
    f("high", &ByPitch::high);
  }
};

/// The defaults are what is known of the game's profile 2, standing and Ready; the rest is ours.
template <class T = float>
struct CameraProfile {
  std::int16_t number = 2;
  Real<T> pitch_low_deg = -60;
  Real<T> pitch_high_deg = 60;
  ByPitch<T> distance{1.75, 1.75, 1.75};  ///< R gives one value; using it at every pitch is O
  ByPitch<T> fov_multiplier{};
  Real<T> mix = 1;  ///< how far the FOV scales the distance
  Real<T> side = 0.5;
  Real<T> height = 0.1;
  Vec3<T> rates{10, 10, 5};  ///< of the local offset: side, distance, height
  CameraNode node = CameraNode::root;
  Vec3<T> node_offset{0, 0, 1.55};  ///< turns with the view's yaw

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CameraProfile;
    f("number", &S::number, {"", Evidence::recovered, at_least(0)});
    f("pitch_low_deg", &S::pitch_low_deg, {"deg", Evidence::ours, between(-90, 90)});
    f("pitch_high_deg", &S::pitch_high_deg, {"deg", Evidence::ours, between(-90, 90)});
    f("distance", &S::distance, {"m", Evidence::ours, between(0, 50)});
    f("fov_multiplier", &S::fov_multiplier, {"", Evidence::ours, between(0.05, 2)});
    f("mix", &S::mix, {"", Evidence::ours, between(0, 1)});
    f("side", &S::side, {"m", Evidence::ours, between(-5, 5)});
    f("height", &S::height, {"m", Evidence::ours, between(-5, 5)});
    f("rates", &S::rates, {"1/s", Evidence::ours, between(0, 100)});
    f("node", &S::node);
    f("node_offset", &S::node_offset, {"m", Evidence::ours, between(-5, 5)});
  }

  Validation broken_rule() const {
    if (pitch_high_deg > pitch_low_deg) return {};
    return ConfigError{"pitch_high_deg", "must be above pitch_low_deg"};
  }
};

template <class T = float>
struct CameraGeometry {
  Real<T> t = 0;  ///< where the pitch lies in its range
  Real<T> k = 0;  ///< the blend within that half of the range
  Real<T> fov_deg = 0;
  Real<T> distance = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CameraGeometry;
    f("t", &S::t, {"", Evidence::recovered});
    f("k", &S::k, {"", Evidence::recovered});
    f("fov_deg", &S::fov_deg, {"deg", Evidence::recovered});
    f("distance", &S::distance, {"m", Evidence::recovered});
  }
};

/// The square root makes the slope infinite at the bottom of each half, so just above the middle
/// a profile whose high value differs from its middle one moves fast.
template <class T>
CameraGeometry<T> camera_geometry(const CameraProfile<T>& profile, RealArg<T> pitch_deg,
                                  RealArg<T> view_deg) {
  const Real<T> t = clamp(
      (pitch_deg - profile.pitch_low_deg) / (profile.pitch_high_deg - profile.pitch_low_deg), 0, 1);
  const bool lower = t <= 0.5;
  const Real<T> k = lower ? sqrt(2 * t) : sqrt(2 * (t - 0.5));
  const auto blended = [&](const ByPitch<T>& value) {
    return lower ? lerp(value.low, value.middle, k) : lerp(value.middle, value.high, k);
  };
  const Real<T> fov_deg = blended(profile.fov_multiplier) * view_deg;
  const Real<T> scale = (1 - profile.mix) + profile.mix * 48 / fov_deg;
  return {t, k, fov_deg, scale * blended(profile.distance)};
}

/// What a profile asks of the camera at one moment. Transitions blend these.
template <class T = float>
struct CameraPose {
  Vec3<T> node{};   ///< from the root, in the frame of the view's yaw
  Vec3<T> local{};  ///< from the node, in the view's frame, over the right shoulder
  Vec3<T> rates{};
  Real<T> fov_deg = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CameraPose;
    f("node", &S::node, {"m"});
    f("local", &S::local, {"m"});
    f("rates", &S::rates, {"1/s"});
    f("fov_deg", &S::fov_deg, {"deg"});
  }
};

template <class T>
CameraPose<T> lerp(const CameraPose<T>& a, const CameraPose<T>& b, RealArg<T> t) {
  return {lerp(a.node, b.node, t), lerp(a.local, b.local, t), lerp(a.rates, b.rates, t),
          lerp(a.fov_deg, b.fov_deg, t)};
}

namespace detail {

/// `head` is measured from the root, in the frame of the view's yaw.
template <class T>
CameraPose<T> camera_pose(const CameraProfile<T>& profile, const CameraGeometry<T>& geometry,
                          const Vec3<T>& head) {
  return {profile.node == CameraNode::head ? head + profile.node_offset : profile.node_offset,
          {profile.side, -geometry.distance, profile.height},
          profile.rates,
          geometry.fov_deg};
}

}  // namespace detail

template <class T>
AIMSTEP_DEPRECATED CameraPose<T> camera_pose(const CameraProfile<T>& profile,
                                             const CameraGeometry<T>& geometry,
                                             const Vec3<T>& head) {
  return detail::camera_pose(profile, geometry, head);
}

}  // namespace aimstep
