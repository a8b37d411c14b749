#pragma once

#include "support/catch.hpp"
#include "support/lan.hpp"

namespace aimstep::test {

using Peer = Lan<>::Peer;

/// Red at the origin, facing blue, at 30 Hz with a round trip of 4 ticks. Both are playing.
struct Pair {
  std::unique_ptr<Lan<>> lan = prepared();
  Peer& red = lan->add({{{0, 0, 0}, 0, 1}});
  Peer& blue = lan->add({{{0, 6, 0}, pi, 2}});

  Pair() { lan->run(12); }

  static std::unique_ptr<Lan<>> prepared() {
    auto made = std::make_unique<Lan<>>();
    made->config.match.tick_rate = 30;
    made->config.match.kits[0].character.weapons.resize(2);
    made->config.net.snapshot_rate = 15;
    made->config.net.timeout = 1;
    made->link.delay = 2.0 / 30;
    return made;
  }
};

}  // namespace aimstep::test
