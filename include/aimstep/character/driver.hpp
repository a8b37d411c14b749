// Turns frames of any length into ticks. It belongs to the host: keep it out of rolled-back state.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/character/input.hpp"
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

template <class T = float>
class FrameDriver {
 public:
  explicit FrameDriver(const DriverConfig& config = {}) : config_(config) {}

  /// Calls `run_tick(CharacterInput<T>)` for each tick that this frame completes. `input.look` is
  /// the turn over the whole frame; every part of it reaches exactly one tick. Each press and each
  /// release lasts a tick at least, as does each change of a flag among the modifiers, and a stance
  /// request or a teleport waits for the next tick.
  template <class RunTick>
  DriverOutput advance(Real<double> seconds, CharacterInput<T> input, RunTick&& run_tick) {
    if (!admit(input, seconds) || !is_valid({0, config_.tick_rate})) {
      return rejected<DriverOutput>();
    }
    gather(input);
    const DriverOutput out = count_ticks(seconds);
    for (std::int64_t left = out.ticks; left > 0; --left) run_tick(take(input, left));
    return out;
  }

 private:
  using Input = CharacterInput<T>;
  static constexpr std::array buttons{
      &Input::aim,    &Input::fire,     &Input::sprint,        &Input::jump,          &Input::dive,
      &Input::reload, &Input::interact, &Input::swap_shoulder, &Input::next_fire_mode};
  static constexpr std::array flags{&Modifiers<T>::can_aim, &Modifiers<T>::can_fire,
                                    &Modifiers<T>::interrupted, &Modifiers<T>::hold_allows_aim,
                                    &Modifiers<T>::stop_guidance};
  static constexpr std::int64_t parts_per_tick = std::int64_t{1} << 32U;
  static constexpr int most_owed_changes = 4;  // two taps; more would play out late

  struct Button {
    bool delivered = false;
    int owed_changes = 0;

    void see(bool down) {
      const bool last_seen = delivered != (owed_changes % 2 == 1);
      if (down != last_seen) owed_changes += owed_changes < most_owed_changes ? 1 : -1;
    }

    bool deliver() {
      if (owed_changes > 0) *this = {!delivered, owed_changes - 1};
      return delivered;
    }
  };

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

  void gather(const Input& input) {
    look_ = look_ + input.look;
    for (std::size_t i = 0; i < buttons.size(); ++i) buttons_[i].see(input.*buttons[i]);
    for (std::size_t i = 0; i < flags.size(); ++i) {
      flags_[i].see(input.modifiers.*flags[i] != Modifiers<T>{}.*flags[i]);
    }
    if (input.stance != StanceRequest::none) stance_ = input.stance;
    if (input.teleport) teleport_to_ = input.teleport_to;
    teleport_ |= input.teleport;
  }

  Input take(Input input, std::int64_t ticks_left) {
    input.look = look_ / ticks_left;
    look_ = look_ - input.look;
    for (std::size_t i = 0; i < buttons.size(); ++i) input.*buttons[i] = buttons_[i].deliver();
    for (std::size_t i = 0; i < flags.size(); ++i) {
      input.modifiers.*flags[i] = flags_[i].deliver() != Modifiers<T>{}.*flags[i];
    }
    if (stance_ != StanceRequest::none) input.stance = stance_;
    input.teleport = teleport_;
    input.teleport_to = teleport_to_;
    stance_ = StanceRequest::none;
    teleport_ = false;
    teleport_to_ = {};
    return input;
  }

  DriverConfig config_;
  std::int64_t remainder_ = 0;
  Vec2<T> look_;
  std::array<Button, buttons.size()> buttons_{};
  std::array<Button, flags.size()> flags_{};  ///< down while they differ from their defaults
  StanceRequest stance_ = StanceRequest::none;
  bool teleport_ = false;
  Vec3<T> teleport_to_;
};

}  // namespace aimstep
