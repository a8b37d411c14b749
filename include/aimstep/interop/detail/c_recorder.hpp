// How a handle records its ticks.
#pragma once

#include <cstddef>
#include <memory>
#include <new>

#include "aimstep/interop/detail/c_pose.hpp"
#include "aimstep/replay/recording.hpp"

namespace aimstep::detail::c_api {

/// It writes what `Recorder<float>` does.
class SimulationRecorder : public TickLog<float> {
 public:
  SimulationRecorder() : TickLog(nullptr, false) {}

  /// The input must be one that a step accepts.
  template <class Scene>
  void step(SimulationState<>& state, const SimulationConfig<>& config, CharacterInput<> input,
            Scene& scene, HostPose& pose, Transform<>* solved, SimulationOutput<>& out) {
    admit(input);
    EntryWriter<float>& entries = writer();
    if (!entries.paused) begin_tick(state, config, &pose.skeleton);
    entries.put_change(Entry::input, input, last_input_);
    RecordingScene<float, Scene> recorded{scene, entries};
    SceneRef<float> any(recorded);
    if (scene.callbacks.move == nullptr) any.leave_moves_to_us();
    const auto source = [&](const CharacterOutput<>& so_far, Tick tick) {
      return entries.put_pose(pose.source(so_far, tick, state.character.id), pose.skeleton.size());
    };
    // It is built in place, since it is large.
    ::new (static_cast<void*>(&out)) SimulationOutput<>(
        aimstep::step(state, config, input, any, Posing{&pose.skeleton, source, solved}));
    if (!entries.paused) end_tick(state);
  }

 private:
  CharacterInput<> last_input_;
};

/// A handle always steps through its recorder, which is paused until the host starts it.
template <class Recorder>
class HostRecording {
 public:
  HostRecording() { discard(); }

  Recorder& recorder() { return *recorder_; }

  void set_running(bool running) {
    running_ = running;
    recorder_->set_paused(!running);
  }

  void discard() {
    recorder_ = std::make_unique<Recorder>();
    set_running(false);
  }

  /// A step is refused while there is still room for it, so that the file stays one that replays.
  Outcome examine_room() const {
    constexpr std::size_t most_for_a_tick = largest_file_size / 16;
    if (!running_ || recorder_->size() < largest_file_size - most_for_a_tick) return {};
    return {AIMSTEP_NO_ROOM,
            "the recording is near its limit of 1 GiB: pause it, or save and discard it"};
  }

 private:
  std::unique_ptr<Recorder> recorder_;
  bool running_ = false;
};

}  // namespace aimstep::detail::c_api
