// The only file that compiles the character's step.
#include "range/game/session.hpp"

#include <algorithm>

#include "aimstep/replay/recording.hpp"

namespace aimstep::range {
namespace {

void keep_score(Score& score, const Event<float>& event) {
  switch (event.kind) {
    case EventKind::shot:
      ++score.shots;
      score.last_shot = event;
      break;
    case EventKind::hit:
      if ((event.layers & layer::target) == 0) break;
      ++score.hits;
      score.last_hit = event;
      break;
    case EventKind::interaction:
      if (InteractionChange{event.detail} == InteractionChange::succeeded) score = {event.tick};
      break;
    case EventKind::refusal:
      if (Refusal{event.detail} != Refusal::cooldown) score.last_refusal = event;
      break;
    case EventKind::stance_refused:
    case EventKind::dive_refused:
    case EventKind::interaction_reason:
      score.last_refusal = event;
      break;
    default:
      break;
  }
}

}  // namespace

Session::Session(const SimulationConfig<float>& config) : history_(1) {
  (void)history_[0].world.simulation.shared.interactables.add(level_.terminal());
  recorded_from_ = history_[0].world;
  configure(config);
  run_tick({});
  history_.pop_front();  // it has no output to draw
  cursor_ = 0;
}

void Session::advance(double seconds, const CharacterInput<float>& input) {
  const DriverOutput frame =
      driver_.advance(seconds, input, [&](const CharacterInput<float>& one) { run_tick(one); });
  if (!frame.faults) ratio_ = real_cast<float>(frame.ratio);
}

void Session::seek(std::int64_t tick) {
  const std::int64_t oldest = history_.front().tick();
  cursor_ = static_cast<std::size_t>(std::clamp(tick, oldest, history_.back().tick()) - oldest);
  // A new driver forgets pending input. It starts with a tick all but over, so that `now` shows.
  driver_ = FrameDriver<float>({tick_rate});
  advance(0.9999 / tick_rate, {});
}

void Session::configure(const SimulationConfig<float>& config) {
  config_ = std::make_shared<const SimulationConfig<float>>(config);
}

std::string Session::recording() const {
  Recorder<float> recorder;
  World world = recorded_from_;
  for (const Command& command : commands_) {
    if (world.simulation.tick == now().tick()) break;
    Scene scene = level_.at(next_tick(world.simulation, *command.config));
    recorder.step(world.simulation, *command.config, command.input, scene,
                  world.animator.posing(skeleton_));
  }
  const Bytes file = recorder.save();
  return {file.begin(), file.end()};
}

SimulationOutput<float> Session::simulate(World& world, const Command& command) const {
  Scene scene = level_.at(next_tick(world.simulation, *command.config));
  return step(world.simulation, *command.config, command.input, scene,
              world.animator.posing(skeleton_));
}

void Session::run_tick(const CharacterInput<float>& input) {
  const Command command{config_, input};
  Moment next = now();
  const SimulationOutput<float> output = simulate(next.world, command);
  if (next.tick() == now().tick()) return;  // the input was refused

  next.output = output.character;
  next.reticle.record(next.output.reticle, next.output.target.weapon, {now().tick(), tick_rate});
  output.for_each_event([&](const Event<float>& event) { keep_score(next.score, event); });

  drop_the_future();
  traces_.add(next.world.simulation, output, level_);
  commands_.push_back(command);
  history_.push_back(next);
  drop_the_distant_past();
  cursor_ = history_.size() - 1;
}

void Session::drop_the_future() {
  history_.resize(cursor_ + 1);
  traces_.forget_from(now().tick());
  commands_.resize(static_cast<std::size_t>(now().tick() - recording_start()));
}

void Session::drop_the_distant_past() {
  if (history_.size() > rewind_ticks + 1) history_.pop_front();
  traces_.forget_effects_before(history_.front().tick() - std::int64_t{2} * tick_rate);
  if (commands_.size() > recording_ticks) {
    simulate(recorded_from_, commands_.front());
    commands_.pop_front();
  }
}

}  // namespace aimstep::range
