// The jagged line that shows an arc (O). It draws from the visual stream and decides nothing.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/core/blend.hpp"
#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/random.hpp"

namespace aimstep {

inline constexpr std::size_t max_arc_segments = 32;

template <class T = float>
struct ArcLineConfig {
  std::int32_t segments = 12;
  Real<T> jitter = 0.04;  ///< the widest bend along each cross axis, as a share of the length
  Real<T> flicker = 0.3;  ///< the most that a draw takes off the brightness
  Real<T> fade_time = 0.2;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ArcLineConfig;
    f("segments", &S::segments, {"", Evidence::ours, between(1, max_arc_segments)});
    f("jitter", &S::jitter, {"", Evidence::ours, between(0, 1)});
    f("flicker", &S::flicker, {"", Evidence::ours, between(0, 1)});
    f("fade_time", &S::fade_time, {"s", Evidence::ours, between(0.001, 10)});
  }
};

template <class T = float>
struct ArcLineInput {
  Vec3<T> from{};
  Vec3<T> to{};
  Real<T> age = 0;  ///< since the leg ended; 0 while it travels

  template <class F>
  static constexpr void fields(F&& f) {
    f("from", &ArcLineInput::from, world_position);
    f("to", &ArcLineInput::to, world_position);
    f("age", &ArcLineInput::age, {"s"});
  }
};

template <class T = float>
struct ArcLine {
  BoundedArray<Vec3<T>, max_arc_segments + 1> points{};  ///< the ends are exact
  Real<T> brightness = 0;                                ///< 0..1, with the fade
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("points", &ArcLine::points, world_position);
    f("brightness", &ArcLine::brightness, {""});
    f("faults", &ArcLine::faults);
  }
};

/// One draw for the brightness, then two for each bend. Pass a copy of the stream to keep a shape
/// from frame to frame.
template <class T>
ArcLine<T> draw_arc_line(Random& visual, const ArcLineConfig<T>& config, ArcLineInput<T> input) {
  if (!admit(input)) return rejected<ArcLine<T>>();

  ArcLine<T> line;
  const Real<T> fade = 1 - clamp(input.age / config.fade_time, 0, 1);
  line.brightness = (1 - config.flicker * draw<T>(visual)) * fade;

  const Vec3<T> span = input.to - input.from;
  const Vec3<T> along = normalize_or(span, Vec3<T>::forward());
  const Vec3<T> right = right_of(along);
  const Vec3<T> up = cross(right, along);
  const Real<T> widest = config.jitter * length(span);
  push_or_report(line.points, input.from, line.faults);
  for (std::int32_t i = 1; i < config.segments; ++i) {
    const Real<T> t = Real<T>(i) / config.segments;
    const Real<T> x = 2 * draw<T>(visual) - 1;
    const Real<T> y = 2 * draw<T>(visual) - 1;
    const Vec3<T> bend = (right * x + up * y) * (widest * 4 * t * (1 - t));
    push_or_report(line.points, input.from + span * t + bend, line.faults);
  }
  push_or_report(line.points, input.to, line.faults);
  return line;
}

}  // namespace aimstep
