#include <cstdio>

#include "net_play/wide_lan.hpp"
#include "support/allocations.hpp"
#include "support/generated_level.hpp"

namespace aimstep::test::crowds {

static_assert(std::is_trivially_copyable_v<ServerState<>> &&
              std::is_trivially_copyable_v<ClientState<>>);

/// Two teams in a walled yard, each player with 100 square metres. All of them run about, track a
/// foe and fire a rifle, a machine gun, a shotgun or a pistol; the dead respawn.
struct Crowd : WideLan {
  Random random = make_stream(9, Stream::visual);
  std::vector<std::uint64_t> told;  ///< by peer: a hash of the events that concern it
  std::vector<std::uint64_t> heard;
  std::int64_t deaths = 0;

  Crowd(std::size_t players, double loss) : told(players), heard(players) {
    const double half = 5 * std::sqrt(static_cast<double>(players));
    LevelSource yard;
    const auto add_block = [&](const Vec3<double>& center, const Vec3<double>& half_size) {
      const auto id = static_cast<EntityId>(yard.colliders.size() + 1);
      yard.colliders.push_back({LevelShape<double>::box(center, half_size), {id}});
    };
    add_block({0, 0, -1}, {half + 2, half + 2, 1});
    for (const int side : {-1, 1}) {
      add_block({(half + 1) * side, 0, 10}, {1, half + 2, 10});
      add_block({0, (half + 1) * side, 10}, {half + 2, 1, 10});
    }
    link = {0.05, 0.02, loss, loss / 5};
    for (std::size_t i = 0; i < players; ++i) {
      const double around = 2 * pi * static_cast<double>(i) / static_cast<double>(players);
      const Vec3<double> way = direction_of(Real<double>(around), 0);
      add_block(way * uniform(random, 3, half * 0.6), {1, 0.3, uniform(random, 0.9, 2)});
      const Vec3<> start = direction_of(Real<float>(around), 0) * (half * 0.9);
      WidePeer& peer = add({{start, around + pi, static_cast<std::uint8_t>(1 + i % 2)}});
      peer.input.weapon = static_cast<std::uint8_t>(i % 4);
    }
    level = built(yard);
    config.match.rules.respawns = true;
    keeps_events = false;
  }

  void choose(WidePeer& peer) {
    const auto sometimes = [&](double chance) { return draw(random) < chance; };
    CharacterInput<>& asked = peer.input;
    if (sometimes(0.02)) asked.move = {uniform(random, -1, 1), uniform(random, -0.5, 1)};
    if (sometimes(0.01) && !peer.out.others.empty()) {
      const auto count = static_cast<double>(peer.out.others.size());
      const auto pick = static_cast<std::size_t>(uniform(random, 0, count - 0.01));
      asked.aim_at = {sometimes(0.7), peer.out.others[pick].id};
    }
    asked.look = {uniform(random, -0.03, 0.03), uniform(random, -0.01, 0.01)};
    asked.aim ^= sometimes(asked.aim ? 0.01 : 0.03);
    asked.fire ^= sometimes(asked.fire ? 0.05 : 0.02);
    asked.sprint ^= sometimes(0.01);
    asked.jump = sometimes(0.003);
    asked.dive = sometimes(0.001);
    asked.reload = peer.out.self.character.firing.ammunition.rounds == 0 && sometimes(0.1);
    asked.stance = static_cast<StanceRequest>(sometimes(0.006) ? uniform(random, 0.5, 3.3) : 0);
  }

  void play(int seconds, bool idle = false) {
    for (int tick = 0; tick < config.match.tick_rate * seconds; ++tick) {
      for (const auto& peer : peers) {
        if (idle) peer->input = {};
        if (!idle) choose(*peer);
      }
      run();
      for (const MatchEvent<>& event : out.match.events) {
        deaths += event.kind == MatchEventKind::died ? 1 : 0;
        for (std::size_t slot = 0; slot < server.match.players.size(); ++slot) {
          if (!server.seats[slot].taken || !detail::concerns(event, player_id(slot))) continue;
          std::uint64_t& hash = told[server.seats[slot].peer];
          hash = state_hash(hash, event);
        }
      }
      for (const auto& peer : peers) {
        for (const MatchEvent<>& event : peer->out.confirmed)
          heard[peer->number] = state_hash(heard[peer->number], event);
      }
    }
  }

  template <class Measure>
  double mean(const Measure& measure) const {
    double sum = 0;
    for (const auto& peer : peers) sum += static_cast<double>(measure(*peer));
    return sum / static_cast<double>(peers.size());
  }

  double up() const {
    return mean([&](const WidePeer& peer) { return bytes_per_second(peer.up, *this); });
  }
  double down() const {
    return mean([&](const WidePeer& peer) { return bytes_per_second(peer.down, *this); });
  }
  double corrections() const {
    return mean([](const WidePeer& peer) { return peer.client.corrections; });
  }

  void report() const {
    const double minutes = static_cast<double>(server.match.tick) / config.match.tick_rate / 60;
    std::printf(
        "%zu players, each: %.0f B/s up, %.0f B/s down; a minute: %.1f corrections, %.1f deaths; "
        "largest packet %zu B\n",
        peers.size(), up(), down(), corrections() / minutes,
        static_cast<double>(deaths) / static_cast<double>(peers.size()) / minutes, largest_packet);
  }
};

void play_ten_minutes(std::int32_t tick_rate, std::int32_t snapshot_rate) {
  const auto crowd = std::make_unique<Crowd>(64, 0.05);
  crowd->config.match.tick_rate = tick_rate;
  crowd->config.net.snapshot_rate = snapshot_rate;
  const int before = allocations;
  REQUIRE(before > 0);  // so the counter is live
  crowd->play(600);
  CHECK(allocations == before);
  crowd->report();
  CHECK(crowd->deaths > 200);
  CHECK(crowd->up() < 3000);
  CHECK(crowd->down() < 16000);
  CHECK(crowd->largest_packet <= 1200);
  CHECK_FALSE(crowd->faults);

  for (const auto& peer : crowd->peers) peer->set_loss(0);
  crowd->config.match.rules.respawn_delay = 0;
  crowd->play(12, true);  // in which the last of them bleed out
  const double corrections = crowd->corrections();
  crowd->play(2, true);
  CHECK(crowd->corrections() == corrections);
  CHECK(crowd->heard == crowd->told);
  for (const auto& peer : crowd->peers) {
    CHECK(peer->client.status == ClientStatus::playing);
    CHECK(peer->out.others.size() == 63);
    CHECK(distance(peer->out.self.character.walk.position, crowd->player(*peer).body.position) <
          1e-3);
  }
}

TEST_CASE("a client's bandwidth in a crowd", "[net]") {
  for (const auto& [players, most_down] :
       {std::pair<std::size_t, int>{4, 2000}, {16, 5000}, {64, 16000}}) {
    const auto crowd = std::make_unique<Crowd>(players, 0.05);
    crowd->play(20);
    crowd->report();
    CHECK(crowd->up() < 3000);
    CHECK(crowd->down() < most_down);
    CHECK_FALSE(crowd->faults);
  }
}

TEST_CASE("64 players with loss run ten minutes, and nothing is allocated", "[net]") {
  play_ten_minutes(20, 10);
}

// It takes three times as long, so it runs only when it is named.
TEST_CASE("ten minutes at 60 Hz", "[.][net]") {
  play_ten_minutes(60, 20);
}

}  // namespace aimstep::test::crowds
