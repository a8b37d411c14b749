// Two peers play over a link that delays their input. Both must end with the hashes and the events
// of a match that had no delay at all.
#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "peer.hpp"

namespace example {
namespace {

constexpr std::int64_t match_ticks = 600;

CharacterInput<> controls(std::size_t player, std::int64_t tick) {
  const std::int64_t beat = tick / (player == 0 ? 23 : 31);
  CharacterInput<> input;
  input.move.x = beat % 3 - 1;
  input.look.x = 0.002 * static_cast<double>(beat % 5 - 2);
  input.aim = beat % 4 != 3;
  input.fire = beat % 2 == 1;
  input.dive = beat == 14;
  input.weapon = beat / 6 % 2 == 1 ? 1 : 0;
  return input;
}

/// One direction. It keeps the order and loses nothing, but takes 2 to 10 frames.
class Link {
 public:
  explicit Link(std::int64_t phase) : phase_(phase) {}

  void send(const CharacterInput<>& input, std::int64_t frame) {
    under_way_.push_back({input, frame + 2 + (frame / 20 + phase_) % 9});
  }

  const std::vector<CharacterInput<>>& arrived_by(std::int64_t frame) {
    for (; !under_way_.empty() && under_way_.front().due <= frame; under_way_.pop_front()) {
      arrived_.push_back(under_way_.front().input);
    }
    return arrived_;
  }

 private:
  struct Packet {
    CharacterInput<> input;
    std::int64_t due;
  };

  std::int64_t phase_;
  std::deque<Packet> under_way_;
  std::vector<CharacterInput<>> arrived_;
};

void play(std::array<Peer, players>& peers) {
  std::array<Link, players> from{Link(0), Link(4)};
  const auto unfinished = [](const Peer& peer) { return peer.hashes.size() < match_ticks; };
  for (std::int64_t frame = 0; std::any_of(peers.begin(), peers.end(), unfinished); ++frame) {
    for (std::size_t player = 0; player < players; ++player) {
      Peer& peer = peers[player];
      peer.receive(from[1 - player].arrived_by(frame));
      if (peer.must_wait() || peer.now() == match_ticks) continue;
      const CharacterInput<> input = controls(player, peer.now());
      from[player].send(input, frame);
      peer.advance(input);
    }
  }
}

/// The same match with every input known in time.
struct Truth {
  std::vector<Event<>> events;
  std::vector<std::uint64_t> hashes;

  Truth() {
    Match match;
    for (std::int64_t tick = 0; tick < match_ticks; ++tick) {
      match.advance({controls(0, tick), controls(1, tick)}, tick,
                    [&](const Event<>& event) { events.push_back(event); });
      hashes.push_back(state_hash(match.state));
    }
  }

  /// Both players' grenades flew in the one pool, and hit something.
  bool uses_shared_pool() const {
    const auto grenade_hit = [&](EntityId owner) {
      return std::any_of(events.begin(), events.end(), [&](const Event<>& event) {
        return event.kind == EventKind::hit && event.owner == owner &&
               static_cast<FiringPath>(event.detail) == FiringPath::projectile;
      });
    };
    return grenade_hit(100) && grenade_hit(101);
  }
};

bool agrees(const Peer& peer, const Truth& truth) {
  const auto same = [](const Event<>& a, const Event<>& b) {
    return state_hash(a) == state_hash(b);
  };
  return peer.hashes == truth.hashes && std::equal(peer.delivered.begin(), peer.delivered.end(),
                                                   truth.events.begin(), truth.events.end(), same);
}

}  // namespace
}  // namespace example

int main() {
  using namespace example;
  std::array<Peer, players> peers{Peer(0), Peer(1)};
  play(peers);

  const Truth truth;
  fmt::print("no delay: {} ticks, {} events, hash {:016x}\n", match_ticks, truth.events.size(),
             truth.hashes.back());
  bool passed = truth.uses_shared_pool();
  for (std::size_t player = 0; player < players; ++player) {
    const Peer& peer = peers[player];
    fmt::print(
        "peer {}: {} rollbacks, {} ticks stepped, {} events predicted, {} delivered, "
        "hash {:016x}\n",
        player, peer.rollbacks, peer.ticks_stepped, peer.events_predicted, peer.delivered.size(),
        peer.hashes.back());
    passed &= agrees(peer, truth) && peer.rollbacks > 0 && !peer.faults();
  }
  fmt::print("{}\n", passed ? "every hash agrees, and every event came once" : "FAILED");
  return passed ? 0 : 1;
}
