// How a match grows with its players, and what a server spends on each.
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "aimstep/core/copy_state.hpp"
#include "level_contest.hpp"
#include "support/generated_level.hpp"
#include "support/lan.hpp"
#include "support/level_play.hpp"

namespace aimstep::bench {
namespace {

constexpr int warming_ticks = 240;
constexpr int timed_ticks = 30;

/// Soldiers in two teams. The dead are back at once, so that everyone is always stepped.
template <class Size>
void set_rules(MatchConfig<float, Size>& config) {
  config.kits = {presets::kit("soldier")};
  config.kits[0].character.walk.walkable_cosine = cos(radians<float>(45));  // as Jolt's side has
  config.rules.respawns = true;
  config.rules.respawn_delay = 0;
}

/// Upright and never still, with the rifle aimed and firing.
void skirmish(CharacterInput<>& input, const CharacterOutput<>& last, Random& random) {
  CharacterInput<> played = input;
  test::wander(played, random);
  input.look = {played.look.x, -0.1 * last.pitch};
  input.move = length(played.move) > 0.3 ? played.move : Vec2<>{0, 1};
  input.aim = input.fire = true;
  input.reload = last.firing.ammunition.rounds == 0 && !input.reload;
}

/// Throws unless the timed ticks are the work that they claim to be.
struct Tally {
  std::size_t shots = 0;
  std::size_t wounds = 0;

  template <class Size>
  void add(const MatchOutput<float, Size>& out) {
    if (out.faults) throw std::runtime_error("a timed match reported a fault");
    out.for_each_event(
        [&](const Event<>& event) { shots += event.kind == EventKind::shot ? 1 : 0; });
    for (const MatchEvent<>& event : out.events)
      wounds += event.kind == MatchEventKind::damage ? 1 : 0;
  }

  void require_a_fight_of(std::size_t players) const {
    if (shots < 2 * players || wounds == 0) throw std::runtime_error("a timed match had no fight");
  }
};

/// One walled yard, with 100 square metres and a piece of cover for each player.
class Yard {
 public:
  explicit Yard(std::size_t players) {
    Random random{3};
    const Real<float> half = 5 * sqrt(Real<float>(players));
    const auto any_place = [&] {
      return Vec3<>{2 * draw(random) - 1, 2 * draw(random) - 1, 0} * (half - 1);
    };
    LevelSource source;
    const auto add_block = [&](const Vec3<>& center, const Vec3<double>& half_size) {
      const auto id = static_cast<EntityId>(source.colliders.size() + 1);
      const Vec3<double> at{center.x.raw(), center.y.raw(), center.z.raw()};
      source.colliders.push_back({LevelShape<double>::box(at, half_size), {id}});
    };
    const double wide = half.raw() + 2;
    add_block({0, 0, -1}, {wide, wide, 1});
    for (const int side : {-1, 1}) {
      add_block({(half + 1) * side, 0, 10}, {1, wide, 10});
      add_block({0, (half + 1) * side, 10}, {wide, 1, 10});
    }
    set_rules(config_);
    for (std::size_t i = 0; i < players; ++i) {
      add_block(any_place(), i % 2 == 0 ? Vec3<double>{2, 0.3, 3} : Vec3<double>{0.3, 2, 3});
      join(start_, config_,
           {{any_place(), 6 * draw(random), static_cast<std::uint8_t>(1 + i % 2)}});
    }
    level_ = test::built(source);

    Tally tally;
    out_.players.resize(players);
    for (int tick = -warming_ticks; tick < timed_ticks; ++tick) {
      if (tick == 0) copy_state(state_, start_);
      for (std::size_t slot = 0; slot < players; ++slot) {
        CharacterInput<>& input = input_.players[slot];
        skirmish(input, out_.players[slot].character, random);
        if (tick >= 0) script_.push_back({input.look, input.move, input.reload});
      }
      advance(tick < 0 ? start_ : state_);
      if (tick >= 0) tally.add(out_);
    }
    tally.require_a_fight_of(players);
  }

  void rewind() { copy_state(state_, start_); }

  void play() {
    for (auto next = script_.begin(); next != script_.end(); advance(state_)) {
      for (std::size_t slot = 0; slot < state_.players.size(); ++slot, ++next) {
        input_.players[slot].look = next->look;
        input_.players[slot].move = next->move;
        input_.players[slot].reload = next->reload;
      }
    }
  }

 private:
  using Size = MatchSize<640, 1, 4096, 8, 8, 1, 1, 4096>;

  struct Order {
    Vec2<> look;
    Vec2<> move;
    bool reload;
  };

  void advance(MatchState<float, Size>& state) {
    step(state, config_, input_, LevelScene<>(level_), out_);
  }

  Level level_;
  MatchConfig<float, Size> config_;
  MatchState<float, Size> start_;
  MatchState<float, Size> state_;
  MatchInput<float, Size> input_;
  MatchOutput<float, Size> out_;
  std::vector<Order> script_;  ///< tick by tick, each player in turn
};

/// A server and 64 clients play, 100 ms apart. The server alone is then timed on the same packets.
class ServedMatch {
 public:
  static constexpr std::size_t players = 64;

  explicit ServedMatch(const Level& level) {
    Random random{4};
    const test::LevelArea area(level);
    lan_.level = level;
    lan_.keeps_events = false;
    set_rules(lan_.config.match);
    for (std::size_t i = 0; i < players; ++i) {
      const auto team = static_cast<std::uint8_t>(1 + i % 2);
      auto& peer = lan_.add({{area.standing_place(random), 6 * draw(random), team}});
      peer.down_config.delay = 0.1;
      peer.tamper = [this, i](const NetPacket& packet) {
        if (!packets_.empty()) packets_.back().push_back({i, packet.bytes});
      };
    }

    Tally tally;
    for (int tick = -warming_ticks; tick < timed_ticks; ++tick) {
      if (tick == 0) start_ = lan_.server;
      if (tick >= 0) packets_.emplace_back();
      for (const auto& peer : lan_.peers) {
        skirmish(peer->input, peer->out.self.character, random);
        if (tick % 30 == 0) peer->input.aim_at = nearest_foe(*peer);
      }
      lan_.run();
      if (tick >= 0) tally.add(lan_.out.match);
    }
    tally.require_a_fight_of(players);

    const std::uint64_t played = state_hash(lan_.server.match);
    rewind();
    play();
    if (state_hash(lan_.server.match) != played || lan_.server.seats[0].rewind < 6)
      throw std::runtime_error("the timed server does not repeat the match, with its lag");
  }

  void rewind() { lan_.server = start_; }

  void play() {
    for (const std::vector<NetPacket>& came : packets_) {
      for (const NetPacket& packet : came)
        receive(lan_.server, lan_.config, packet.peer, packet.data(), packet.size());
      step(lan_.server, lan_.config, lan_.input, lan_.level, lan_.out);
    }
  }

 private:
  using Size = MatchSize<players, 4, 1024, 1024, 32, 8, 1>;
  using Lan = test::Lan<float, Size>;

  static AimAt<> nearest_foe(const Lan::Peer& peer) {
    AimAt<> aim;
    Real<float> least = largest_size;
    for (const SeenBody<>& other : peer.out.others) {
      const Real<float> away = distance(other.position, peer.out.self.character.walk.position);
      if (other.team == peer.entry.place.team || away >= least) continue;
      least = away;
      aim = {true, other.id};
    }
    return aim;
  }

  Lan lan_;
  ServerState<float, Size> start_;
  std::vector<std::vector<NetPacket>> packets_;  ///< by tick
};

/// `make` gives the match, once.
template <class Make>
Timing player_tick(const std::string& name, std::size_t players, Make make) {
  const auto kept = std::make_shared<decltype(make())>();
  const auto body = [kept, make](benchmark::State& state) {
    if (!*kept) *kept = make();
    (*kept)->rewind();
    for ([[maybe_unused]] auto each : state) (*kept)->play();
  };
  return {name, static_cast<double>(players * timed_ticks), body, nullptr, 1};
}

const Suite match_suite([](Figures& figures) {
  const auto yard = [](const char* name, std::size_t players) {
    return player_tick(name, players, [=] { return std::make_unique<Yard>(players); });
  };
  const Timing few = yard("match_of_64", 64);
  figures.add_time({"match_player_ns", "a match's tick for each of 64 players, in a yard"}, few);
  figures.add_ratio(
      {"match_scaling", "time per player with 640 over that with 64", no_more_than(1.3)},
      yard("match_of_640", 640), few);

  Contest& arena = contests().back();
  const Timing server = player_tick("server", ServedMatch::players, [&arena] {
    return std::make_unique<ServedMatch>(arena.trial().level());
  });
  figures.add({"server_tick_ms", "a server's tick with 64 players, in " + arena.name}, {server},
              [](const auto& ns) { return ns[0] * ServedMatch::players / 1e6; });
  figures.add_ratio(
      {"server_player_of_jolt", "that for one player, over Jolt's update alone", no_more_than(2)},
      server, arena.jolts_update());
});

}  // namespace
}  // namespace aimstep::bench
