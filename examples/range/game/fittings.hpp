// What a site's door, platforms, lockers and props do. All of it follows from the match's state, so
// a client can predict it and a rewind takes it back.
#pragma once

#include <array>

#include "range/game/site.hpp"

namespace aimstep::range {

/// Indexed by `InteractionStep::description`.
inline constexpr std::array prompt_texts{"Wake the terminal", "Hold to authorise",
                                         "Clearing the wall and the score", "Open the door",
                                         "Take ammunition and heal"};

/// Puts the movers, the interactables and the props in a new match.
void furnish(Match& match, const Site& site);

/// Orders the movers to where the next tick leaves them.
void move_fittings(const Match& match, const Site& site, Orders& orders);

/// The server's part, before each tick: it flies drones, sets off barrels, brings back what was
/// destroyed, hands out supplies and ends a fall out of the level.
void tend_fittings(Match& match, const Site& site, MatchInput<float, Size>& input);

}  // namespace aimstep::range
