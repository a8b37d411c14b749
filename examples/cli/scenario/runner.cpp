#include "cli/scenario/runner.hpp"

#include <fmt/format.h>

#include <cmath>

#include "aimstep/character/driver.hpp"
#include "cli/bad_input.hpp"

namespace aimstep::tool {
namespace {

template <class T>
void add_to_tally(Tally& tally, const Moment<T>& moment) {
  const auto note = [&](Peak& peak, Real<T> value) {
    if (std::abs(value.raw()) > std::abs(peak.value)) peak = {value.raw(), moment.tick};
  };
  const CharacterOutput<T>& out = moment.out;
  ++tally.ticks;
  note(tally.lag_deg, degrees(out.follow.lag));
  note(tally.climb_deg, degrees(out.recoil.climb.y));
  note(tally.drift_deg, degrees(out.recoil.drift.y));
  if (out.posed && out.grip_weight >= 1) {
    ++tally.gripped_ticks;
    note(tally.grip_error_m, moment.grip_error());
    note(tally.muzzle_miss_m, out.upper_body.muzzle_miss);
  }
  moment.output.for_each_event([&](const Event<T>& event) {
    ++tally.events[{event.kind, detail_name(event)}];
    tally.shots += event.kind == EventKind::shot ? 1 : 0;
    tally.hits += is_target_hit(event) ? 1 : 0;
  });
  Faults::fields([&](const char* name, bool Faults::*member) {
    if (moment.output.faults().*member) tally.first_faults.emplace(name, moment.tick);
  });
}

}  // namespace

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
      going = going && play_tick(script.at(tally_.ticks), watch) && tally_.ticks < scenario.ticks;
    });
  }
}

template <class T>
bool Runner<T>::play_tick(const CharacterInput<T>& input, const Watcher& watch) {
  const std::int64_t tick = tally_.ticks;
  const std::vector<Removal>& removals = stage_->scenario.removals;
  for (; removed_ < removals.size() && removals[removed_].tick <= tick; ++removed_) {
    stage_->scene.remove(removals[removed_].id);
  }
  const Vec3<T> before = input.teleport ? input.teleport_to : stage_->state.character.walk.position;
  const SimulationOutput<T> output = stage_->step(input);
  if (stage_->state.tick == tick) {
    throw BadInput(fmt::format("{}: the input at tick {} is beyond the library's limits",
                               stage_->scenario.files[0], tick));
  }
  const Moment<T> moment{tick, *stage_, output, tally_};
  tally_.travelled_m += length(flat(output.character.walk.position - before)).raw();
  add_to_tally(tally_, moment);
  return watch(moment);
}

template class Runner<float>;
template class Runner<double>;

}  // namespace aimstep::tool
