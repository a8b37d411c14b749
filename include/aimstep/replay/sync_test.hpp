// Finds state that a rollback would miss, on one machine and with no network.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "aimstep/core/difference.hpp"

namespace aimstep {

struct Desync {
  std::int64_t tick = 0;  ///< counted from the test's first
  Difference difference;  ///< left: as first stepped; right: as stepped again
};

/// On every tick it goes back up to `Depth` ticks, steps them again and compares each result.
/// It holds `Depth + 1` states, so a large one is best kept off the stack.
template <class State, class Input, std::size_t Depth = 8>
class SyncTest {
  static_assert(Depth >= 1);

 public:
  /// `advance(State&, const Input&, std::int64_t tick)` steps one tick. If it pushes events to an
  /// EventBuffer, it should first `rewind(tick)`; drain the buffer up to `final_tick()`.
  template <class Advance>
  [[nodiscard]] std::optional<Desync> step(State& state, const Input& input, Advance&& advance) {
    states_[slot(ticks_)] = state;
    inputs_[slot(ticks_)] = input;
    advance(state, input, ticks_);
    states_[slot(++ticks_)] = state;

    const std::int64_t first = ticks_ > depth ? ticks_ - depth : 0;
    state = states_[slot(first)];
    for (std::int64_t tick = first; tick < ticks_; ++tick) {
      advance(state, static_cast<const Input&>(inputs_[slot(tick)]), tick);
      if (const auto difference = first_difference(states_[slot(tick + 1)], state)) {
        state = states_[slot(ticks_)];
        return Desync{tick, *difference};
      }
    }
    return std::nullopt;
  }

  /// The last tick that will never be stepped again; negative at first.
  std::int64_t final_tick() const { return ticks_ - depth; }

 private:
  static constexpr auto depth = static_cast<std::int64_t>(Depth);
  static std::size_t slot(std::int64_t tick) {
    return static_cast<std::size_t>(tick % (depth + 1));
  }

  std::array<State, Depth + 1> states_{};  ///< each before its tick
  std::array<Input, Depth + 1> inputs_{};
  std::int64_t ticks_ = 0;
};

}  // namespace aimstep
