// A bot gives the match the input that a player would. It knows the level only by asking the scene.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/core/random.hpp"
#include "range/game/site.hpp"

namespace aimstep::range {

enum class Errand : std::uint8_t { roam, attack, retreat, hide };

constexpr auto enum_names(Errand /*tag*/) {
  return std::array{"roam", "attack", "retreat", "hide"};
}

/// Two straight legs.
struct Route {
  Point corner{};
  Point end{};
};

/// Plain state, to be rewound with the match.
struct Bot {
  std::uint64_t life = 0;  ///< its character's seed; with another, it starts afresh
  Random random{};
  Errand errand = Errand::roam;
  std::int64_t until = 0;  ///< when it gives the errand up
  Route route{};
  Point last_progress{};  ///< where it was when it last checked that it is not stuck
  Point aim_error{};
  std::int32_t health_lost = 0;
  std::int64_t sighted_for = 0;  ///< ticks; below 0, for how long its foe has been out of sight
};

/// With no `foe`, it only roams.
CharacterInput<float> drive(Bot& bot, const MatchPlayer<float>& self, const MatchBody<float>* foe,
                            const Site& site, const Scene& scene, std::int64_t tick);

}  // namespace aimstep::range
