// The C functions that record and replay a simulation.
#pragma once

#ifdef AIMSTEP_IMPLEMENTATION

#include <array>
#include <optional>

#include "aimstep/interop/detail/c_recording.hpp"
#include "aimstep/interop/detail/c_simulation.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): only one source file sees them
namespace aimstep::detail {

/// As `RecordedGame<float>`, through the tick that the C interface has compiled already.
template <>
class RecordedGame<aimstep_simulation> {
 public:
  using Scalar = float;
  static constexpr bool is_match = false;

  SimulationConfig<> config;
  SimulationState<> state;
  SimulationOutput<> output;

  void read_input(RecordedWorld<float>& world) { world.read_change(input_); }

  const RecordedGame& play(RecordedWorld<float>& world, const Skeleton<>& skeleton) {
    const auto source = [&](const CharacterOutput<>&, Tick) { return world.pose(skeleton.size()); };
    ::new (static_cast<void*>(&output)) SimulationOutput<>(
        step(state, config, input_, world, Posing{&skeleton, source, solved_.data()}));
    return *this;
  }

 private:
  CharacterInput<> input_;
  std::array<Transform<>, max_skeleton_joints> solved_;
};

namespace c_api {
extern "C" {

AIMSTEP_API aimstep_status aimstep_set_recording(aimstep_simulation* simulation, uint32_t action) {
  return set_recording(simulation, action);
}

AIMSTEP_API aimstep_status aimstep_get_recording_size(aimstep_simulation* simulation,
                                                      uint32_t* size) {
  return get_recording_size(simulation, size);
}

AIMSTEP_API aimstep_status aimstep_save_recording(aimstep_simulation* simulation, void* bytes,
                                                  uint32_t capacity, uint32_t* written) {
  return save_recording(simulation, bytes, capacity, written);
}

AIMSTEP_API aimstep_status aimstep_replay(aimstep_simulation* simulation, const void* bytes,
                                          uint32_t size,
                                          void (*watch)(void* user, const aimstep_output* output),
                                          void* user, aimstep_replay_result* result) {
  const auto adopt = [&](const SimulationState<>& state, const auto& played) {
    simulation->configure(played.config);
    simulation->state = state;
    simulation->output = played.output;
    simulation->scene.faults = {};
    return describe_last_tick(*simulation);
  };
  return replay_into<aimstep_simulation>(simulation, bytes, size,
                                         Watcher<aimstep_output>{watch, user}, result, adopt);
}
}
}  // namespace c_api
}  // namespace aimstep::detail
// NOLINTEND(misc-definitions-in-headers)

#endif
