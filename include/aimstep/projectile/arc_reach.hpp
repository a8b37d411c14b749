// An arc's numbers, and the two gates that a target must pass (R).
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/core/blend.hpp"

namespace aimstep {

inline constexpr std::size_t max_arc_hops = 8;
inline constexpr std::size_t max_arc_targets = 16;  ///< of a discharge that splits

template <class T = float>
struct ArcGate {
  Real<T> spread_angle_deg = 3;  ///< not the cone's angle: 3 admits about 10.5 degrees either way
  Real<T> spread_distance = 40;  ///< the reach at the cone's edge

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ArcGate;
    f("spread_angle_deg", &S::spread_angle_deg, {"deg", Evidence::datamined, between(0.01, 360)});
    f("spread_distance", &S::spread_distance, {"m", Evidence::datamined, between(0, 1000)});
  }
};

/// The defaults are the arc thrower's.
template <class T = float>
struct ArcConfig {
  Real<T> speed = 300;
  Real<T> distance = 55;  ///< the reach straight ahead
  ArcGate<T> first{};
  ArcGate<T> chain{60, 40};
  std::int32_t hops = 1;      ///< after the first strike
  Real<T> hop_ratio = 0.75;   ///< each hop multiplies the reach by this
  std::int32_t splits = 0;    ///< further branches at each hop, each to a target of its own
  bool most_aligned = false;  ///< it tries targets from the most in line, not in order of id

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ArcConfig;
    f("speed", &S::speed, {"m/s", Evidence::datamined, between(1, 10000)});
    f("distance", &S::distance, {"m", Evidence::recovered, between(0, 1000)});
    f("first", &S::first);
    f("chain", &S::chain);
    f("hops", &S::hops, {"", Evidence::datamined, between(0, max_arc_hops)});
    f("hop_ratio", &S::hop_ratio, {"", Evidence::ours, between(0.1, 2)});
    f("splits", &S::splits, AddedIn(2, {"", Evidence::ours, between(0, max_arc_targets)}));
    f("most_aligned", &S::most_aligned, AddedIn(2));
  }
};

template <class T = float>
struct ArcReach {
  Real<T> threshold = 0;  ///< the least dot product that passes
  Real<T> weight = 0;
  Real<T> limit = 0;  ///< the greatest range that passes

  template <class F>
  static constexpr void fields(F&& f) {
    f("threshold", &ArcReach::threshold, {"", Evidence::recovered});
    f("weight", &ArcReach::weight, {"", Evidence::recovered});
    f("limit", &ArcReach::limit, {"m", Evidence::recovered});
  }
};

/// `alignment` is the dot product of the direction of travel and the direction to the candidate.
/// The threshold is linear in the angle; it is not a cosine.
template <class T>
ArcReach<T> arc_reach(const ArcGate<T>& gate, RealArg<T> distance, RealArg<T> alignment,
                      RealArg<T> scale = 1, RealArg<T> ratio = 1) {
  ArcReach<T> reach;
  reach.threshold = 1 - gate.spread_angle_deg / 180;
  reach.weight = (alignment - reach.threshold) / (1 - reach.threshold);
  reach.limit = lerp(gate.spread_distance, distance, reach.weight) * scale * ratio;
  return reach;
}

}  // namespace aimstep
