// One size for all of this folder, so that a match's step is optimised once.
#pragma once

#include "support/catch.hpp"
#include "support/lan.hpp"

namespace aimstep::test {

using WideLan = Lan<float, MatchSize<64, 4, 1024, 1024, 32, 8, 1>>;
using WidePeer = WideLan::Peer;

inline double bytes_per_second(const LinkState<>& link, const WideLan& lan) {
  return static_cast<double>(link.bytes) * lan.config.match.tick_rate /
         static_cast<double>(lan.server.match.tick);
}

inline std::ptrdiff_t wounds_dealt(const WidePeer& peer) {
  return std::count_if(peer.confirmed.begin(), peer.confirmed.end(),
                       [&](const MatchEvent<>& event) {
                         return event.kind == MatchEventKind::damage && event.attacker == peer.id();
                       });
}

}  // namespace aimstep::test
