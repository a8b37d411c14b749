// All that a tick reads and changes, and the tick. It is played directly, or through a server, a
// client and two simulated links.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "aimstep/net/client_parts.hpp"
#include "aimstep/net/link.hpp"
#include "aimstep/net/server_parts.hpp"
#include "aimstep/replay/match_recording.hpp"
#include "range/game/bots.hpp"
#include "range/game/puppet.hpp"

namespace aimstep::range {

struct Foes {
  std::size_t bots = most_bots;
  bool turret = true;
  bool hostile = true;
};

struct Connection {
  LinkConfig<float> link{};  ///< each way
  bool compensated = true;

  friend bool operator==(const Connection& a, const Connection& b) {
    return a.link.delay == b.link.delay && a.link.jitter == b.link.jitter &&
           a.link.loss == b.link.loss && a.compensated == b.compensated;
  }
};

/// With the world before it, this decides a tick.
struct Command {
  std::shared_ptr<const Tuning> tuning;
  Foes foes{};
  Connection connection{};
  CharacterCommand<float> player{};
  std::optional<Station> destination{};  ///< where the player starts a new life
};

/// Of the last tick. The client's has nothing in a local match.
struct Outputs {
  ServerOutput<float, Size> server;
  ClientOutput<float, Size> client;
};

/// Some megabytes, and a copy of it is a checkpoint.
class World {
 public:
  World(const Site& where, const Station& start, bool over_network);

  void run(const Command& command, Outputs& out, Recorder<Match>& recorder);

  /// The one that counts, and the one that the player is shown.
  const Match& match() const { return server.match; }
  const Match& own_match() const { return networked ? client.match : server.match; }

  const Site* site;
  bool networked;
  NetConfig<float, Size> config;
  ServerState<float, Size> server;
  ClientState<float, Size> client;
  LinkState<64> up;
  LinkState<64> down;
  std::array<Bot, Size::players> bots{};  ///< by slot, as are the puppets
  std::array<Puppet, Size::players> puppets{};

 private:
  using Input = MatchInput<float, Size>;

  void obey(const Command& command);
  void muster(Kit kit, std::size_t wanted, const Station* posts);
  void drive_foes(const Foes& foes, Input& input);
  void run_directly(Input& input, Outputs& out, Recorder<Match>& recorder);
  void run_over_network(const Command& command, const Input& input, Outputs& out,
                        Recorder<Match>& recorder);
  void pose_what_is_seen(const ClientOutput<float, Size>& seen);

  std::shared_ptr<const Tuning> tuning_;
  MatchPlayerOutput<float> predicted_;  ///< a client's output keeps it through a step of no ticks
};

/// Of one of the match's players.
constexpr std::size_t slot_of_player(EntityId id) {
  return (id - player_id(0)) / (player_id(1) - player_id(0));
}
constexpr std::size_t slot_of_target(EntityId id) {
  return slot_of_player(id) - max_match_bodies;
}

}  // namespace aimstep::range
