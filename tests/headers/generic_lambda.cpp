// A game's `world` is often a generic lambda. g++ 12 crashes on these braces if they are the first
// use of a default constructor whose `noexcept` it has yet to work out.
#include "aimstep/match/tick_parts.hpp"

void place_deck(aimstep::MatchOrders<float, aimstep::MatchSize<>>& orders) {
  const auto place = [](auto& any_orders) { any_orders.placements = {{5, {0, 1, 2}}}; };
  place(orders);
}
