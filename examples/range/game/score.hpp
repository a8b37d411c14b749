// The player's tally, and the last of each thing that the screen tells of.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "range/game/types.hpp"

namespace aimstep::range {

class Score {
 public:
  struct Hit {
    std::int64_t tick;
    FiringPath path;
    Number distance;  ///< from where its shot was fired
    Number damage_share;
  };
  struct Refused {
    std::int64_t tick;
    const char* reason;
  };
  struct Wound {
    std::int64_t tick;
    Point direction;  ///< of travel
  };

  /// Both take anyone's events. `muzzle` is the player's own.
  void count(const Event<float>& event, const Point& muzzle, std::int64_t tick);
  void count(const MatchEvent<float>& event, std::int64_t tick);

  std::int64_t since = 0;   ///< the tick at which the terminal last cleared it
  std::uint32_t shots = 0;  ///< a shell, a beam and a stream are one each
  std::uint32_t hits = 0;   ///< those of the shots that met a target, however often
  std::int64_t damage = 0;
  std::uint32_t kills = 0;
  std::uint32_t deaths = 0;
  std::optional<Ray<float>> last_shot;
  std::optional<Hit> last_hit;
  std::optional<Refused> last_refusal;
  std::optional<Wound> last_wound;

 private:
  struct Shot {
    std::optional<std::uint32_t> sequence;
    Point origin;
    bool has_hit = false;
  };

  void count_hit(const Event<float>& hit, const Point& muzzle, std::int64_t tick);

  std::array<Shot, 64> recent_{};  ///< by sequence, round and round
};

}  // namespace aimstep::range
