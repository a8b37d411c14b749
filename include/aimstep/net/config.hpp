// The numbers of a match over a wire. All are O.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "aimstep/match/extension.hpp"

namespace aimstep {

/// The snapshots that each side remembers.
inline constexpr std::size_t net_history = 32;

/// The two sides must share `snapshot_rate`. Each of the rest is read by the side that it names.
template <class T = float>
struct NetRules {
  std::int32_t snapshot_rate = 20;    ///< at least; snapshots are a whole number of ticks apart
  Real<T> max_rewind = 0.5;           ///< server; 0 turns lag compensation off
  Real<T> hold = 0.25;                ///< server: how long it repeats a command for those it lacks
  Real<T> timeout = 5;                ///< both: of silence
  std::int32_t input_buffer = 2;      ///< client: how early its commands should arrive
  Real<T> interpolation_delay = 0.1;  ///< client; never less than the time between snapshots
  Real<T> smoothing = 0.1;            ///< client: the time constant of a correction's display

  /// In ticks.
  std::int64_t snapshot_interval(std::int32_t tick_rate) const {
    return std::max<std::int64_t>(tick_rate / snapshot_rate, 1);
  }

  /// A time that reaches back beyond the snapshots that are remembered.
  Validation misfit_at(std::int32_t tick_rate) const {
    constexpr std::int64_t usable = net_history - 2;
    const auto is_too_long = [&](Real<T> time) {
      return ticks_of(time, tick_rate) > usable * snapshot_interval(tick_rate);
    };
    if (!is_too_long(max_rewind) && !is_too_long(interpolation_delay)) return {};
    return ConfigError{is_too_long(max_rewind) ? "max_rewind" : "interpolation_delay",
                       Text("must be at most the time of ") << usable << " snapshots"};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = NetRules;
    f("snapshot_rate", &S::snapshot_rate, {"Hz", Evidence::ours, between(1, highest_tick_rate)});
    f("max_rewind", &S::max_rewind, {"s", Evidence::ours, between(0, 1)});
    f("hold", &S::hold, {"s", Evidence::ours, between(0, 10)});
    f("timeout", &S::timeout, {"s", Evidence::ours, between(0.1, 3600)});
    f("input_buffer", &S::input_buffer, {"ticks", Evidence::ours, between(0, 30)});
    f("interpolation_delay", &S::interpolation_delay, {"s", Evidence::ours, between(0, 1)});
    f("smoothing", &S::smoothing, {"s", Evidence::ours, between(0, 10)});
  }
};

/// `Game` is float, double or an Extension. `validate` it before the first step, and do not change
/// `match` while anyone is connected.
template <class Game = float, class Size = MatchSize<>>
struct NetConfig {
  typename detail::MatchParts<Game, Size>::Config match{};
  NetRules<typename detail::MatchParts<Game, Size>::Scalar> net{};
  std::uint64_t level = 0;  ///< `Level::hash()`, or any number that tells your worlds apart

  std::int64_t snapshot_interval() const { return net.snapshot_interval(match.tick_rate); }

  Validation broken_rule() const {
    Validation error = net.misfit_at(match.tick_rate);
    if (error) error->field = Text("net.") << error->field.view();
    return error;
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("match", &NetConfig::match);
    f("net", &NetConfig::net);
    f("level", &NetConfig::level);
  }
};

namespace detail {

template <class Game>
using ScalarOf = typename PartsOf<Game>::Scalar;

/// Of all that the two sides must share, but the level.
template <class Game, class Size>
std::uint64_t terms_hash(const NetConfig<Game, Size>& config) {
  return state_hash(config.match, config.snapshot_interval(),
                    std::array<std::uint64_t, 6>{Size::players, Size::targets, Size::projectiles,
                                                 Size::particles, Size::few, Size::movers});
}

}  // namespace detail
}  // namespace aimstep
