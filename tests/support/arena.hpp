// A match on level ground, for tests. Its step is compiled once, in arena.cpp: to build a test
// alone, add that file.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "aimstep/match/roster.hpp"
#include "aimstep/match/tick_parts.hpp"
#include "aimstep/presets/humanoid_animator.hpp"
#include "aimstep/replay/replay.hpp"
#include "aimstep/scene/level_scene.hpp"

namespace aimstep::test {

template <class T>
class Arena {
 public:
  Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

 private:
  struct Large;
  std::unique_ptr<Large> large_;

 public:
  MatchConfig<T>& config;
  MatchState<T>& state;
  MatchInput<T>& input;  ///< its orders last one tick, and the rest until it is changed
  MatchOutput<T>& out;   ///< of the last tick
  Level level;           ///< at first a floor, whose top is at 0
  Skeleton<T> skeleton;  ///< empty, or the humanoid's
  std::array<HumanoidAnimator<T>, MatchSize<>::players> animators{};
  std::vector<MatchEvent<T>> log;
  std::vector<Event<T>> events;
  Faults faults;

  CharacterConfig<T>& character() { return config.kits[0].character; }
  WeaponConfig<T>& weapon() { return character().weapons[0]; }

  /// Returns its slot.
  std::size_t add_player(const Vec3<T>& position, Real<T> yaw = 0, std::uint8_t team = 0) {
    return join(state, config, {{position, yaw, team}}).slot;
  }

  /// A ball of a kind of its own. Returns its id.
  EntityId add_ball(const Vec3<T>& center, Real<T> radius, const HealthConfig<T>& health,
                    std::uint8_t zone = main_zone);

  /// A still box, among the moving colliders. Returns its id.
  EntityId add_wall(const Vec3<T>& center, const Vec3<T>& half_size);

  std::int32_t health(EntityId id, std::size_t zone = main_zone) const {
    return health_left(state, config, id, zone);
  }

  void run(int ticks = 1);

  /// One tick that keeps no events, for a rollback.
  void step_only();

  /// From now on, or no longer. `recording` gives the file.
  void record(bool on = true);
  Bytes recording() const;
  static ReplayResult replay(const Bytes& file);

  std::vector<MatchEvent<T>> all(MatchEventKind kind) const {
    std::vector<MatchEvent<T>> found;
    std::copy_if(log.begin(), log.end(), std::back_inserter(found),
                 [&](const MatchEvent<T>& event) { return event.kind == kind; });
    return found;
  }

  int count(MatchEventKind kind) const { return static_cast<int>(all(kind).size()); }
  int count(EventKind kind) const {
    return static_cast<int>(std::count_if(
        events.begin(), events.end(), [&](const Event<T>& event) { return event.kind == kind; }));
  }
};

extern template class Arena<float>;
extern template class Arena<double>;

}  // namespace aimstep::test
