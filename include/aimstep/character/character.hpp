// The character: every mechanic, wired together in one tick.
#pragma once

#include "aimstep/character/stages.hpp"

namespace aimstep {
namespace detail {

/// A tick whose input `admit_tick` has passed.
template <class T, class Shared, class Scene, class Pose, class Stages>
CharacterOutput<T> step_admitted(CharacterState<T>& state, const CharacterConfig<T>& config,
                                 CharacterInput<T>& input, Tick tick, Shared& shared, Scene& scene,
                                 Pose& posing, Stages& stages) {
  CharacterOutput<T> out;
  CharacterTurn<T> turn(state, config, input, tick, out);
  run_stages(stages, turn, scene, shared, posing);
  settle(out);
  return out;
}

}  // namespace detail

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
