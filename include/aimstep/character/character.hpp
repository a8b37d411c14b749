// The character: every mechanic, wired together in one tick.
#pragma once

#include <type_traits>

#include "aimstep/character/compiled_step.hpp"
#include "aimstep/character/stages.hpp"

namespace aimstep {
namespace detail {

template <class Stages>
inline constexpr bool are_library_stages = std::is_same_v<std::decay_t<Stages>, CharacterStages>;

/// A tick whose input `admit_tick` has passed, into an output that has its defaults.
template <class T, class Shared, class Scene, class Pose, class Stages>
void take_turn(CharacterState<T>& state, const CharacterConfig<T>& config, CharacterInput<T>& input,
               Tick tick, Shared& shared, Scene& scene, Pose& posing, Stages& stages,
               CharacterOutput<T>& out) {
  CharacterTurn<T> turn(state, config, input, tick, out);
  run_stages(stages, turn, scene, shared, posing);
  settle(out);
}

template <class T, class Shared, class Scene, class Pose, class Stages>
CharacterOutput<T> output_of_turn(CharacterState<T>& state, const CharacterConfig<T>& config,
                                  CharacterInput<T>& input, Tick tick, Shared& shared, Scene& scene,
                                  Pose& posing, Stages&& stages) {
  CharacterOutput<T> out;
  take_turn(state, config, input, tick, shared, scene, posing, stages, out);
  return out;
}

/// The library's own stages go through CompiledStep.
template <class T, class Shared, class Scene, class Pose, class Stages>
CharacterOutput<T> step_admitted(CharacterState<T>& state, const CharacterConfig<T>& config,
                                 CharacterInput<T>& input, Tick tick, Shared& shared, Scene& scene,
                                 Pose& posing, [[maybe_unused]] Stages& stages) {
  if constexpr (are_library_stages<Stages>) {
    return with_any_pose(posing, [&](auto& pose) {
      return CompiledStep<CharacterState<T>, Shared>::run(state, config, input, tick, shared,
                                                          SceneRef<T>(scene), pose);
    });
  } else {
    return output_of_turn(state, config, input, tick, shared, scene, posing, stages);
  }
}

}  // namespace detail

template <class T, class Shared>
struct CompiledStep<CharacterState<T>, Shared> {
  static CharacterOutput<T> run(CharacterState<T>& state, const CharacterConfig<T>& config,
                                CharacterInput<T>& input, Tick tick, Shared& shared,
                                const detail::SceneRef<T>& scene, NoPose& posing);
  static CharacterOutput<T> run(CharacterState<T>& state, const CharacterConfig<T>& config,
                                CharacterInput<T>& input, Tick tick, Shared& shared,
                                const detail::SceneRef<T>& scene, detail::PoseRef<T>& posing);

  /// A pose in an engine's own types is compiled by its caller.
  template <class Pose>
  static CharacterOutput<T> run(CharacterState<T>& state, const CharacterConfig<T>& config,
                                CharacterInput<T>& input, Tick tick, Shared& shared,
                                const detail::SceneRef<T>& scene, Pose& posing) {
    return detail::output_of_turn(state, config, input, tick, shared, scene, posing,
                                  CharacterStages{});
  }
};

template <class T, class Shared>
CharacterOutput<T> CompiledStep<CharacterState<T>, Shared>::run(
    CharacterState<T>& state, const CharacterConfig<T>& config, CharacterInput<T>& input, Tick tick,
    Shared& shared, const detail::SceneRef<T>& scene, NoPose& posing) {
  return run<NoPose>(state, config, input, tick, shared, scene, posing);
}

template <class T, class Shared>
CharacterOutput<T> CompiledStep<CharacterState<T>, Shared>::run(
    CharacterState<T>& state, const CharacterConfig<T>& config, CharacterInput<T>& input, Tick tick,
    Shared& shared, const detail::SceneRef<T>& scene, detail::PoseRef<T>& posing) {
  return run<detail::PoseRef<T>>(state, config, input, tick, shared, scene, posing);
}

/// One tick. `shared` is a SharedState; step it once after all the characters that use it.
/// Characters that share nothing may be stepped on different threads.
template <class T, class Shared, class Scene, class Pose = NoPose>
CharacterOutput<T> step(CharacterState<T>& state, const CharacterConfig<T>& config,
                        CharacterInput<T> input, Tick tick, Shared& shared, Scene& scene,
                        Pose posing = {}) {
  CharacterStages stages;
  if (!admit_tick(config, input, tick)) return rejected<CharacterOutput<T>>();
  return detail::step_admitted(state, config, input, tick, shared, scene, posing, stages);
}

/// The same through stages of your own.
template <class T, class Shared, class Scene, class Pose, class Stages>
CharacterOutput<T> step(CharacterState<T>& state, const CharacterConfig<T>& config,
                        CharacterInput<T> input, Tick tick, Shared& shared, Scene& scene,
                        Pose posing, Stages&& stages) {
  if (!admit_tick(config, input, tick)) return rejected<CharacterOutput<T>>();
  return detail::step_admitted(state, config, input, tick, shared, scene, posing, stages);
}

}  // namespace aimstep
