// Plays a scenario of one character, and shows each tick to the caller as it comes.
//
//   Runner<float> runner(scenario);
//   runner.play([&](const Moment<float>& moment) { return true; });  // false stops it
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "aimstep/replay/stream.hpp"
#include "cli/scenario/moment.hpp"
#include "cli/scenario/outcome.hpp"
#include "cli/scenario/stage.hpp"

namespace aimstep::tool {

template <class T>
struct Moment : CharacterMoment<T> {
  const Stage<T>& stage;
};

template <class T>
class Runner {
 public:
  using Watcher = std::function<bool(const Moment<T>&)>;

  /// Its memory does not grow with the duration.
  explicit Runner(const Scenario<T>& scenario) : stage_(std::make_unique<Stage<T>>(scenario)) {}

  void record_to(RecordingWriter& writer) { stage_->recorder.emplace(writer); }

  void play(const Watcher& watch);

  const Stage<T>& stage() const { return *stage_; }
  const Tally& tally() const { return log_.tally; }
  const FirstFaults& faults() const { return log_.tally.first_faults; }
  Outcome outcome() const;

 private:
  bool play_tick(Script<T>& script, const Watcher& watch);

  std::unique_ptr<Stage<T>> stage_;
  std::size_t removed_ = 0;
  CharacterLog<T> log_;
};

}  // namespace aimstep::tool
