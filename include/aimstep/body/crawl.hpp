// Crawling (P), with an entry clip that plays once and hands over to the loop (O).
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/core/elementary.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/time.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

enum class CrawlClip : std::uint8_t { none, entry, loop };
constexpr auto enum_names(CrawlClip /*tag*/) {
  return std::array{"none", "entry", "loop"};
}

template <class T = float>
struct CrawlConfig {
  Real<T> moving_speed = 0.03;    ///< anything faster is a crawl, even with no input
  Real<T> reference_speed = 1.5;  ///< at which the loop plays at its own pace
  Real<T> entry_duration = 0.4;
  Real<T> loop_duration = 1;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CrawlConfig;
    f("moving_speed", &S::moving_speed, {"m/s", Evidence::prototype, between(0, 1)});
    f("reference_speed", &S::reference_speed, {"m/s", Evidence::prototype, between(0.1, 10)});
    f("entry_duration", &S::entry_duration, {"s", Evidence::ours, between(0, 10)});
    f("loop_duration", &S::loop_duration, {"s", Evidence::ours, between(0.1, 10)});
  }
};

template <class T = float>
struct CrawlState {
  std::int32_t entry_elapsed = 0;
  Real<T> loop_phase = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("entry_elapsed", &CrawlState::entry_elapsed, {"ticks"});
    f("loop_phase", &CrawlState::loop_phase, {""});
  }
};

template <class T = float>
struct CrawlInput {
  Stance stance = Stance::stand;
  DivePhase dive_phase = DivePhase::none;
  bool recent_move = false;
  Vec3<T> velocity{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CrawlInput;
    f("stance", &S::stance);
    f("dive_phase", &S::dive_phase);
    f("recent_move", &S::recent_move);
    f("velocity", &S::velocity, {"m/s"});
  }
};

template <class T = float>
struct CrawlOutput {
  bool crawling = false;  ///< says nothing of displacement: pushing at a wall counts
  CrawlClip clip = CrawlClip::none;
  Real<T> phase = 0;  ///< in that clip, from 0 up to 1
  Real<T> play_rate = 0;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CrawlOutput;
    f("crawling", &S::crawling, {"", Evidence::prototype});
    f("clip", &S::clip);
    f("phase", &S::phase, {""});
    f("play_rate", &S::play_rate, {""});
    f("faults", &S::faults);
  }
};

/// Prone, and past any dive and its landing.
constexpr bool is_ordinary_prone(Stance stance, DivePhase dive_phase) {
  return stance == Stance::prone && dive_phase == DivePhase::none;
}

template <class T>
CrawlOutput<T> step(CrawlState<T>& state, const CrawlConfig<T>& config, CrawlInput<T> input,
                    Tick tick) {
  CrawlOutput<T> out;
  out.faults.bad_input = !admit(input) || !is_valid(tick);
  if (out.faults.bad_input) return out;

  const Real<T> speed = length(flat(input.velocity));
  out.crawling = is_ordinary_prone(input.stance, input.dive_phase) &&
                 (input.recent_move || speed > config.moving_speed);
  if (!out.crawling) {
    state = {};
    return out;
  }
  const std::int64_t entry_ticks = ticks_of(config.entry_duration, tick.rate);
  if (state.entry_elapsed < entry_ticks) {
    out.clip = CrawlClip::entry;
    out.phase = Real<T>(state.entry_elapsed) / Real<T>(entry_ticks);
    out.play_rate = 1;
    ++state.entry_elapsed;
  } else {
    out.clip = CrawlClip::loop;
    out.phase = state.loop_phase;
    out.play_rate = speed / config.reference_speed;
    const Real<T> next = state.loop_phase + out.play_rate / (config.loop_duration * tick.rate);
    state.loop_phase = next - floor(next);
  }
  settle(out);
  return out;
}

}  // namespace aimstep
