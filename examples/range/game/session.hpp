// One match: ticks from frames, the last ten seconds to rewind through, and the recording.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>

#include "aimstep/character/driver.hpp"
#include "range/game/traces.hpp"

namespace aimstep::range {

class Session {
 public:
  static constexpr std::int64_t rewind_ticks = ticks_in(10);
  static constexpr std::int64_t recording_ticks = ticks_in(300);

  /// `standing` gives the tuning, the foes and the connection.
  Session(std::shared_ptr<const Site> site, const Station& start, bool networked, Command standing);

  /// Runs the ticks that a frame completes. After a `seek` they replace what came later.
  void advance(double seconds, const CharacterInput<float>& input);

  /// Moves to the nearest tick that is kept.
  void seek(std::int64_t tick);

  /// The ticks that led from `recording_start` to now; those that a rewind undid are not among
  /// them. They are played once more, from a checkpoint.
  Bytes recording();
  std::int64_t recording_start() const {
    return now().tick > recording_ticks ? now().tick - recording_ticks : 0;
  }

  const std::shared_ptr<const Site>& site() const { return site_; }
  bool networked() const { return world_->networked; }
  const Traces& traces() const { return traces_; }
  const std::deque<Moment>& history() const { return history_; }
  const Moment& now() const { return history_[cursor_]; }
  const Moment& ago(std::size_t ticks) const {
    return history_[cursor_ > ticks ? cursor_ - ticks : 0];
  }

  /// Where the frame is between `ago(1)` and `now`.
  Number ratio() const { return ratio_; }

  /// For the ticks to come, whatever is rewound. A destination serves one tick.
  Command next;

 private:
  void run_tick(const CharacterCommand<float>& player);
  void restore(World& world, std::int64_t tick);
  void play_until(World& world, std::int64_t tick, Recorder<Match>& recorder);
  void drop_the_future();
  void drop_the_distant_past();
  std::int64_t first_tick() const { return checkpoints_.front()->match().tick; }

  std::shared_ptr<const Site> site_;
  std::unique_ptr<World> world_;  ///< after the newest of the history
  std::unique_ptr<Outputs> outputs_ = std::make_unique<Outputs>();
  std::unique_ptr<Recorder<Match>> unrecorded_ = std::make_unique<Recorder<Match>>();
  FrameDriver<float> driver_{{tick_rate}};
  Number ratio_ = 1;
  std::deque<Moment> history_;
  std::size_t cursor_ = 0;
  Traces traces_;

  /// One a second within the history, and one a minute before that.
  std::deque<std::unique_ptr<const World>> checkpoints_;
  std::deque<Command> commands_;  ///< from the first checkpoint on
};

}  // namespace aimstep::range
