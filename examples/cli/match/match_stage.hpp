// All that changes while a scenario runs as a match. Its tick is slow to compile, so the step and
// the replay share one, in a source file for each precision.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "aimstep/replay/match_recording.hpp"
#include "aimstep/replay/stream.hpp"
#include "cli/match/match_network.hpp"
#include "cli/scenario/stage.hpp"

namespace aimstep::tool {

/// Large: keep it off the stack. T is float or double.
template <class T>
struct MatchStage {
  using State = MatchState<T, ToolMatchSize>;

  /// It has the scenario's targets, and no players yet.
  explicit MatchStage(const Scenario<T>& played);

  void record_to(RecordingWriter& writer);
  /// From `input`, to `out`.
  void step();
  std::uint64_t hash() const;

  static ReplayResult replay(RecordingReader& reader);

  const Scenario<T>& scenario;
  const MatchConfig<T, ToolMatchSize>& config;
  ServerState<T, ToolMatchSize> server;  ///< without a network only its match is used
  ServerOutput<T, ToolMatchSize> served;
  State& state = server.match;
  MatchInput<T, ToolMatchSize> input;
  MatchOutput<T, ToolMatchSize>& out = served.match;
  std::unique_ptr<MatchNetwork<T>> network;
  ScenarioScene<T> scene;
  std::vector<RigAnimator<T>> animators;    ///< by slot; none without a skeleton
  std::vector<Transform<T>> poses;          ///< solved, slot after slot
  std::optional<Recorder<State>> recorder;  ///< paused, unless there is a recording to make
};

}  // namespace aimstep::tool
