// A scenario's `[network]`: a client and a seeded link for each player, around one server.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "aimstep/net/client_parts.hpp"
#include "aimstep/net/server_parts.hpp"
#include "aimstep/replay/match_recording.hpp"
#include "cli/scenario/outcome.hpp"
#include "cli/scenario/scenario.hpp"
#include "cli/scenario/scenario_scene.hpp"

namespace aimstep::tool {

/// Pairs the hits that a client predicted with those that the server made, in whichever order.
class HitPairs {
 public:
  /// `side` is 1 for the client's, and -1 for the server's. True if it completes a pair.
  bool add(std::uint32_t shot, EntityId body, int side) {
    constexpr std::size_t most_waiting = 4096;
    const auto place = unpaired_.try_emplace({shot, body}).first;
    const bool completes = place->second * side < 0;
    if ((place->second += side) == 0) unpaired_.erase(place);
    if (unpaired_.size() > most_waiting) unpaired_.erase(unpaired_.begin());
    return completes;
  }

 private:
  std::map<std::pair<std::uint32_t, EntityId>, int> unpaired_;
};

/// Players are named by their places in the scenario, which are also their peers' numbers.
template <class T>
class MatchNetwork {
 public:
  using State = MatchState<T, ToolMatchSize>;

  MatchNetwork(const Scenario<T>& scenario, ServerState<T, ToolMatchSize>& server);

  /// The player waits in the match until its client has joined and commands it.
  void connect(std::size_t player, const MatchAdmission& joined);
  void disconnect(std::size_t player);

  /// Null until its client plays.
  const State* predicted(std::size_t player) const;
  void give_input(std::size_t player, const CharacterInput<T>& input);

  /// Every client, and then the server. `out.faults` has those of the clients and the links too.
  void step(const MatchInput<T, ToolMatchSize>& effects, ScenarioScene<T>& scene,
            ServerOutput<T, ToolMatchSize>& out, Recorder<State>& recorder);

  std::vector<NetStanding> standings() const;

 private:
  struct Client {
    MatchAdmission player;
    bool is_in = true;
    ClientState<T, ToolMatchSize> state;
    ClientOutput<T, ToolMatchSize> out;
    CharacterInput<T> input;
    LinkState<2048> up;  ///< room for a second of delay and of jitter at the highest tick rate
    LinkState<2048> down;
    std::int64_t ticks = 0;
    HitPairs hits;
    NetStanding standing;
  };

  LinkConfig<T> link_at(std::size_t player, Tick tick) const;
  void note_hit(Client& client, const Event<T>& event, int side) const;

  const Scenario<T>& scenario_;
  ServerState<T, ToolMatchSize>& server_;
  NetConfig<T, ToolMatchSize> config_;
  std::map<std::size_t, Client> clients_;
};

}  // namespace aimstep::tool
