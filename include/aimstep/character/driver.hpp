// Turns frames of any length into ticks. It belongs to the host: keep it out of rolled-back state.
#pragma once

#include <cstdint>

#include "aimstep/character/detail/held_input.hpp"
#include "aimstep/core/time.hpp"

namespace aimstep {

struct DriverConfig {
  std::int32_t tick_rate = 60;
  Real<double> catch_up = 0.25;  ///< the most simulated in one frame, but never less than a tick

  template <class F>
  static constexpr void fields(F&& f) {
    f("tick_rate", &DriverConfig::tick_rate, {"Hz", Evidence::ours, between(1, highest_tick_rate)});
    f("catch_up", &DriverConfig::catch_up, {"s", Evidence::ours, between(0.001, 60)});
  }
};

struct DriverOutput {
  std::int64_t ticks = 0;
  std::int64_t dropped_ticks = 0;  ///< beyond the catch-up budget; they are never simulated
  Real<double> ratio = 0;          ///< 0 to 1, for drawing between the last two ticks
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = DriverOutput;
    f("ticks", &S::ticks);
    f("dropped_ticks", &S::dropped_ticks);
    f("ratio", &S::ratio);
    f("faults", &S::faults);
  }
};

/// `Game` is float, double or an Extension.
template <class Game = float>
class FrameDriver {
  using Input = typename detail::PartsOf<Game>::Input;

 public:
  explicit FrameDriver(const DriverConfig& config = {}) : config_(config) {}

  /// Calls `run_tick(input)` for each tick that this frame completes. `input.look` is the turn over
  /// the whole frame; every part of it reaches exactly one tick. Each press and each release lasts
  /// a tick at least, as does each change of a flag among the modifiers or in an extension's input.
  /// A stance request, a teleport, an impulse, a drop, a pick-up, a fitting and a refill wait for a
  /// tick, and reach one.
  template <class RunTick>
  DriverOutput advance(Real<double> seconds, Input input, RunTick&& run_tick) {
    if (!admit(input, seconds) || !is_valid({0, config_.tick_rate})) {
      return rejected<DriverOutput>();
    }
    DriverOutput out = count_ticks(seconds);
    held_.gather(input, out.faults);
    for (std::int64_t left = out.ticks; left > 0; --left) run_tick(held_.take(input, left));
    return out;
  }

 private:
  static constexpr std::int64_t parts_per_tick = std::int64_t{1} << 32U;

  /// Frames are rounded up, so that those of a whole second never fall a tick short.
  DriverOutput count_ticks(Real<double> seconds) {
    const Real<double> ticks = seconds * config_.tick_rate;
    const std::int64_t whole = to_integer(ticks);
    const Real<double> parts = (ticks - whole) * parts_per_tick;
    remainder_ += to_integer(parts) + (parts > to_integer(parts) ? 1 : 0);
    const std::int64_t due = whole + remainder_ / parts_per_tick;
    remainder_ %= parts_per_tick;
    const std::int64_t budget = ticks_of(maximum(config_.catch_up, 1e-4), config_.tick_rate);
    const std::int64_t taken = due < budget ? due : budget;
    return {taken, due - taken, Real<double>(remainder_) / parts_per_tick};
  }

  DriverConfig config_;
  std::int64_t remainder_ = 0;
  detail::HeldInput<Game> held_;
};

}  // namespace aimstep
