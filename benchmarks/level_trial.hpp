// One level, with people who walk, aim and fire in it, and queries from where they might stand.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "aimstep/character/shared.hpp"
#include "aimstep/character/state.hpp"
#include "aimstep/scene/level_scene.hpp"
#include "level_work.hpp"

namespace aimstep::bench {

struct Controls {
  Vec2<> look;
  Vec2<> move;
};

class LevelTrial {
 public:
  explicit LevelTrial(const LevelSource& source);
  LevelTrial(const LevelTrial&) = delete;
  LevelTrial& operator=(const LevelTrial&) = delete;

  const Level& level() const { return level_; }
  const LevelWork& work() const { return work_; }
  LevelPasses passes() const;

  /// Plays the work's ticks from their start. Throws if one reports a fault.
  void play();

  /// The time of each tick in ns, as the least of several plays.
  std::vector<double> tick_times();

 private:
  /// Notes each move while the work is being set up.
  struct Scene : LevelScene<> {
    using LevelScene::LevelScene;
    std::vector<MoveRequest<>>* noted = nullptr;

    MoveResult<> move(const MoveRequest<>& request) const;
  };

  void tick(CharacterState<>& state, const Controls& controls, std::size_t index);

  Level level_;
  Scene scene_{level_};
  LevelWork work_;
  CharacterConfig<> config_;
  SharedState<> shared_;
  std::vector<CharacterState<>> starts_;
  std::vector<std::vector<Controls>> scripts_;  ///< for each walker, tick by tick
};

/// Rays of 100 m and spheres of 15 cm that go 3 m, from head height, up to 30 degrees from level.
LevelWork queries_in(const Level& level);

std::size_t count_hits(const Level& level, const std::vector<Sweep<>>& queries);

}  // namespace aimstep::bench
