#pragma once

#include <cstdint>

#include "aimstep/combat/zones.hpp"

namespace aimstep {

/// All that is within `radius` of a segment: a capsule, or a sphere if its ends are the same.
template <class T = float>
struct ZoneHitbox {
  Vec3<T> from{};
  Vec3<T> to{};
  Real<T> radius = 0.5;
  std::uint8_t zone = main_zone;

  Vec3<T> center() const { return (from + to) / 2; }

  /// `point` itself, if that is inside.
  Vec3<T> nearest_to(const Vec3<T>& point) const {
    const Vec3<T> axis = to - from;
    const Real<T> along = dot(point - from, axis) / maximum(dot(axis, axis), 1e-12);
    const Vec3<T> inner = from + axis * clamp(along, 0, 1);
    return inner + clamp_length(point - inner, radius);
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("from", &ZoneHitbox::from, {"m", Evidence::ours, between(-1000, 1000)});
    f("to", &ZoneHitbox::to, {"m", Evidence::ours, between(-1000, 1000)});
    f("radius", &ZoneHitbox::radius, {"m", Evidence::ours, between(0.001, 1000)});
    f("zone", &ZoneHitbox::zone, {"", Evidence::ours, between(0, max_zones - 1)});
  }
};

}  // namespace aimstep
