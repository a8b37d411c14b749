// The range's precision and capacities.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/match/state.hpp"
#include "aimstep/match/tick_parts.hpp"

namespace aimstep::range {

using Number = Real<float>;
using Point = Vec3<float>;
using Place = Transform<float>;

inline constexpr std::int32_t tick_rate = 60;
inline constexpr std::size_t most_bots = 3;

/// The pools are as large as the tool's, so a recording replays there even if one was full.
using Size = MatchSize<most_bots + 2, 20, 1024, 1024, 64, 4, 4, 512>;
using Match = MatchState<float, Size>;
using Orders = MatchOrders<float, Size>;
using Movers = MovingColliders<float, Size::movers>;

inline constexpr std::size_t own_slot = 0;
inline constexpr EntityId own_id = player_id(own_slot);
inline constexpr std::uint8_t own_team = 1;
inline constexpr std::uint8_t foes_team = 2;

constexpr std::int64_t ticks_in(std::int64_t seconds) {
  return seconds * tick_rate;
}

}  // namespace aimstep::range
