#include "cli/scenario/runner.hpp"

#include <fmt/format.h>

#include "aimstep/character/driver.hpp"
#include "cli/bad_input.hpp"
#include "cli/scenario/trigger.hpp"

namespace aimstep::tool {

// The driver decides only when ticks run. The input that it would deliver is sampled per frame, so
// the script's is used in its place.
template <class T>
void Runner<T>::play(const Watcher& watch) {
  const Scenario<T>& scenario = stage_->scenario;
  Script<T> script(scenario.inputs, scenario.config.tick_rate);
  FrameDriver<T> driver({scenario.config.tick_rate, 60});
  bool going = true;
  while (going) {
    driver.advance(Real<double>(1) / scenario.frame_rate, {}, [&](const CharacterInput<T>&) {
      going = going && play_tick(script, watch) && tally().ticks < scenario.ticks;
    });
  }
}

template <class T>
bool Runner<T>::play_tick(Script<T>& script, const Watcher& watch) {
  const Scenario<T>& scenario = stage_->scenario;
  const CharacterState<T>& character = stage_->state.character;
  const std::int64_t tick = tally().ticks;
  const std::vector<Removal>& removals = scenario.removals;
  for (; removed_ < removals.size() && removals[removed_].tick <= tick; ++removed_) {
    stage_->scene.remove(removals[removed_].id);
  }
  CharacterInput<T> input = script.at(tick);
  if (script.held().auto_fire) {
    fire_and_reload(input, character, scenario.config.character, {tick, scenario.config.tick_rate});
  }
  const Vec3<T> before = input.teleport ? input.teleport_to : character.walk.position;
  const SimulationOutput<T> output = stage_->step(input);
  if (stage_->state.tick == tick) {
    throw BadInput(fmt::format("{}: the input at tick {} is beyond the library's limits",
                               scenario.files[0], tick));
  }
  log_.forget_tick();
  share_out(stage_->state.shared, output, [&](EntityId /*owner*/) { return &log_; });
  const Moment<T> moment{{tick, scenario, stage_->scene, scenario.config.character, character,
                          output.character, stage_->pose.data(), log_},
                         *stage_};
  log_.tally.travelled_m += length(flat(output.character.walk.position - before)).raw();
  add_to_tally(log_.tally, moment);
  note_faults(log_.tally.first_faults, output.faults(), tick);
  return watch(moment);
}

template <class T>
Outcome Runner<T>::outcome() const {
  const Scenario<T>& scenario = stage_->scenario;
  Outcome outcome{tally().ticks, state_hash(stage_->state)};
  outcome.players.push_back({lone_player_name, scenario.health, tally().shots, tally().hits});
  for (const NamedAim& target : scenario.targets) {
    outcome.targets.push_back({target.name, std::nullopt, 0, tally().hits_taken_by(target.id)});
  }
  return outcome;
}

template class Runner<float>;
template class Runner<double>;

}  // namespace aimstep::tool
