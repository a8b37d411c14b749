// The simulation's tick behind plain function pointers, as the match's is: it is compiled once, for
// play, for recording and for replay.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <optional>

#include "aimstep/interop/detail/c_pose.hpp"
#include "aimstep/locomotion/capsule_mover.hpp"
#include "aimstep/match/detail/handles.hpp"
#include "aimstep/replay/recording.hpp"

namespace aimstep::detail::c_api {

struct AnyScene {
  /// Nothing leaves it to our own mover.
  using Move = CallRef<std::optional<MoveResult<>>(const MoveRequest<>&)>;

  const SceneHandle<float>& world;
  Move hosts_move;
  int simulation_version;

  SceneHit<> sweep(const Sweep<>& query) const { return world.sweep(query); }
  Location<> locate(EntityId id) const { return world.locate(id); }

  template <class Visitor>
  void overlap(const Overlap<>& query, Visitor&& visit) const {
    const auto pass_on = [&](const Collider<>& collider) { visit(collider); };
    world.overlap(query, SceneHandle<float>::Visit(&pass_on));
  }

  /// A template, so that a file which only includes this one does not compile the mover.
  template <class T>
  MoveResult<T> move(const MoveRequest<T>& request) const {
    const std::optional<MoveResult<T>> moved = hosts_move(request);
    return moved ? *moved : move_capsule(request, *this);
  }
};

using AnyPoseSource = CallRef<const Transform<>*(const CharacterOutput<>&, Tick)>;

/// `out` is built in place, since it is large.
template <class T, class Scene, class Move>
void step_in_any_scene(SimulationState<T>& state, const SimulationConfig<T>& config,
                       const CharacterInput<T>& input, Scene& scene, const Move& move,
                       const Posing<T, AnyPoseSource, Transform<T>>& posing,
                       SimulationOutput<T>& out) {
  with_scene_handle<T>(scene, [&](const SceneHandle<T>& world) {
    const AnyScene any{world, AnyScene::Move(&move), world.simulation_version};
    ::new (static_cast<void*>(&out))
        SimulationOutput<T>(aimstep::step(state, config, input, any, posing));
  });
}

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
    const auto move = [&](const MoveRequest<>& request) -> std::optional<MoveResult<>> {
      if (scene.callbacks.move == nullptr) return std::nullopt;
      return recorded.move(request);
    };
    const auto source = [&](const CharacterOutput<>& so_far, Tick tick) {
      return entries.put_pose(pose.source(so_far, tick, state.character.id), pose.skeleton.size());
    };
    step_in_any_scene(state, config, input, recorded, move,
                      Posing{&pose.skeleton, AnyPoseSource(&source), solved}, out);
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
