#include "range/game/session.hpp"

#include <algorithm>
#include <utility>

namespace aimstep::range {

Session::Session(std::shared_ptr<const Site> site, const Station& start, bool networked,
                 Command standing)
    : next(std::move(standing)),
      site_(std::move(site)),
      world_(std::make_unique<World>(*site_, start, networked)),
      history_(1) {
  unrecorded_->set_paused(true);
  // There is nothing to draw before the player's first tick, which a client has to wait for.
  while (!now().is_alive()) run_tick(next.player);
  history_.erase(history_.begin(), history_.end() - 1);
  cursor_ = 0;
}

void Session::advance(double seconds, const CharacterInput<float>& input) {
  const DriverOutput frame = driver_.advance(
      seconds, input, [&](const CharacterInput<float>& one) { run_tick(command_of(one)); });
  if (!frame.faults) ratio_ = real_cast<float>(frame.ratio);
}

void Session::seek(std::int64_t tick) {
  const std::int64_t oldest = history_.front().tick;
  cursor_ = static_cast<std::size_t>(std::clamp(tick, oldest, history_.back().tick) - oldest);
  // A new driver forgets pending input. It starts with a tick all but over, so that `now` shows.
  driver_ = FrameDriver<float>({tick_rate});
  advance(0.9999 / tick_rate, {});
}

Bytes Session::recording() {
  const auto world = std::make_unique<World>(*world_);
  const auto recorder = std::make_unique<Recorder<Match>>();
  restore(*world, recording_start());
  play_until(*world, now().tick, *recorder);
  return recorder->save();
}

void Session::run_tick(const CharacterCommand<float>& player) {
  if (cursor_ + 1 < history_.size()) drop_the_future();
  if (now().tick % tick_rate == 0) checkpoints_.push_back(std::make_unique<World>(*world_));
  const bool same_link = commands_.empty() || commands_.back().connection == next.connection;
  next.player = player;
  commands_.push_back(next);
  next.destination.reset();

  world_->run(commands_.back(), *outputs_, *unrecorded_);
  const News news = news_of(*world_, *outputs_);
  history_.push_back(moment_after(now(), *world_, *outputs_, news));
  if (!same_link) history_.back().tally = {};
  traces_.add(history_.back(), news, *site_);
  drop_the_distant_past();
  cursor_ = history_.size() - 1;
}

void Session::restore(World& world, std::int64_t tick) {
  const auto latest = std::find_if(checkpoints_.rbegin(), checkpoints_.rend(),
                                   [&](const auto& kept) { return kept->match().tick <= tick; });
  world = **latest;
  play_until(world, tick, *unrecorded_);
}

void Session::play_until(World& world, std::int64_t tick, Recorder<Match>& recorder) {
  for (std::int64_t at = world.match().tick; at < tick; ++at)
    world.run(commands_[static_cast<std::size_t>(at - first_tick())], *outputs_, recorder);
}

void Session::drop_the_future() {
  const std::int64_t tick = now().tick;
  restore(*world_, tick);
  while (checkpoints_.back()->match().tick >= tick) checkpoints_.pop_back();
  commands_.resize(static_cast<std::size_t>(tick - first_tick()));
  history_.resize(cursor_ + 1);
  traces_.forget_from(tick);
}

void Session::drop_the_distant_past() {
  if (history_.size() > rewind_ticks + 1) history_.pop_front();
  const std::int64_t oldest = history_.front().tick;
  traces_.forget_effects_before(oldest - ticks_in(2));

  const auto is_spare = [&](const auto& kept) {
    const std::int64_t tick = kept->match().tick;
    return tick + tick_rate < oldest && tick % ticks_in(60) != 0;
  };
  checkpoints_.erase(std::remove_if(checkpoints_.begin(), checkpoints_.end(), is_spare),
                     checkpoints_.end());
  if (first_tick() + ticks_in(60) + recording_ticks < oldest) {
    commands_.erase(commands_.begin(), commands_.begin() + ticks_in(60));
    checkpoints_.pop_front();
  }
}

}  // namespace aimstep::range
