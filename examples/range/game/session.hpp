// The play: ticks from frames, the last ten seconds to rewind through, and the recording.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>

#include "aimstep/aim/reticle_display.hpp"
#include "aimstep/character/driver.hpp"
#include "aimstep/character/simulation.hpp"
#include "aimstep/presets/humanoid_animator.hpp"
#include "range/game/level.hpp"
#include "range/game/traces.hpp"

namespace aimstep::range {

/// All that a tick reads and changes.
struct World {
  SimulationState<float> simulation;
  HumanoidAnimator<float> animator;
};

struct Score {
  std::int64_t since = 0;  ///< the tick at which the terminal last cleared it
  std::uint32_t shots = 0;
  std::uint32_t hits = 0;  ///< on targets
  Event<float> last_shot{};
  Event<float> last_hit{};
  Event<float> last_refusal{};  ///< of a shot, a stance, a dive or an interaction
};

/// The play after one tick.
struct Moment {
  World world;
  CharacterOutput<float> output;
  ReticleDisplay<float> reticle;
  Score score;

  std::int64_t tick() const { return world.simulation.tick; }
};

class Session {
 public:
  static constexpr std::int32_t tick_rate = 60;
  static constexpr std::size_t rewind_ticks = std::size_t{10} * tick_rate;
  static constexpr std::size_t recording_ticks = std::size_t{300} * tick_rate;

  explicit Session(const SimulationConfig<float>& config);

  /// Runs the ticks that a frame completes. After a `seek` they replace what came later.
  void advance(double seconds, const CharacterInput<float>& input);

  /// Moves to the nearest tick that is kept.
  void seek(std::int64_t tick);

  /// For the ticks to come, whatever is rewound.
  void configure(const SimulationConfig<float>& config);

  /// The ticks that led from `recording_start` to now; those that a rewind undid are not among
  /// them.
  std::string recording() const;
  std::int64_t recording_start() const { return recorded_from_.simulation.tick; }

  const SimulationConfig<float>& config() const { return *config_; }
  const Level& level() const { return level_; }
  const Traces& traces() const { return traces_; }
  const std::deque<Moment>& history() const { return history_; }
  const Moment& now() const { return history_[cursor_]; }
  const Moment& before() const { return history_[cursor_ > 0 ? cursor_ - 1 : 0]; }

  /// Where the frame is between `before` and `now`.
  Real<float> ratio() const { return ratio_; }

 private:
  using SharedConfig = std::shared_ptr<const SimulationConfig<float>>;

  /// With the world before it, this decides a tick.
  struct Command {
    SharedConfig config;
    CharacterInput<float> input;
  };

  void run_tick(const CharacterInput<float>& input);
  SimulationOutput<float> simulate(World& world, const Command& command) const;
  void drop_the_future();
  void drop_the_distant_past();

  SharedConfig config_;
  Level level_;
  Skeleton<float> skeleton_ = humanoid_skeleton();
  FrameDriver<float> driver_{{tick_rate}};
  Real<float> ratio_ = 1;
  std::deque<Moment> history_;
  std::size_t cursor_ = 0;
  Traces traces_;

  /// The recording is made on demand, by playing these commands from this world once more.
  World recorded_from_;
  std::deque<Command> commands_;
};

}  // namespace aimstep::range
