#include "cli/scenario/stage.hpp"

namespace aimstep::tool {

template <class T>
SimulationOutput<T> Stage<T>::step(const CharacterInput<T>& input) {
  const Skeleton<T>& skeleton = scenario.skeleton;
  const auto source = [&](const CharacterOutput<T>& out, Tick tick) {
    if (!scenario.animated) return skeleton.rest.begin();
    return scenario.retargeted ? animator.animate(skeleton, out, tick)
                               : animator.stand_in.animate(out, tick);
  };
  scene.set_time(next_tick(state, scenario.config));
  const Posing posing{&skeleton, source, pose.data()};
  return recorder ? recorder->step(state, scenario.config, input, scene, posing)
                  : aimstep::step(state, scenario.config, input, scene, posing);
}

template struct Stage<float>;
template struct Stage<double>;

}  // namespace aimstep::tool
