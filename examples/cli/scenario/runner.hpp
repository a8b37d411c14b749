// Plays a scenario, and shows each tick to the caller as it comes.
//
//   Runner<float> runner(scenario);
//   runner.play([&](const Moment<float>& moment) { return true; });  // false stops it
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "aimstep/replay/stream.hpp"
#include "cli/scenario/stage.hpp"
#include "cli/scenario/tally.hpp"

namespace aimstep::tool {

/// The world just after a tick.
template <class T>
struct Moment {
  std::int64_t tick;
  const Stage<T>& stage;
  const SimulationOutput<T>& output;
  const Tally& tally;

  const CharacterOutput<T>& out = output.character;
  const SharedState<T>& shared = stage.state.shared;
  std::uint8_t slot = stage.state.character.firing.slot;
  const WeaponConfig<T>& weapon = stage.scenario.config.character.weapons[slot];
  double seconds = stage.scenario.seconds(tick + 1);

  bool has_magazine() const { return !is_continuous(weapon.path) && weapon.fire.magazine_size > 0; }

  /// The worse of the two hands.
  Real<T> grip_error() const {
    return maximum(out.upper_body.left_grip_error, out.upper_body.right_grip_error);
  }
};

template <class T>
bool is_target_hit(const Event<T>& event) {
  return event.kind == EventKind::hit && (event.layers & layer::target) != 0;
}

template <class T>
class Runner {
 public:
  using Watcher = std::function<bool(const Moment<T>&)>;

  /// Its memory does not grow with the duration.
  explicit Runner(const Scenario<T>& scenario) : stage_(std::make_unique<Stage<T>>(scenario)) {}

  void record_to(RecordingWriter& writer) { stage_->recorder.emplace(writer); }

  void play(const Watcher& watch);

  const Stage<T>& stage() const { return *stage_; }
  const Tally& tally() const { return tally_; }

 private:
  bool play_tick(const CharacterInput<T>& input, const Watcher& watch);

  std::unique_ptr<Stage<T>> stage_;
  std::size_t removed_ = 0;
  Tally tally_;
};

}  // namespace aimstep::tool
