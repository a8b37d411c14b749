#include <bitset>

#include "aimstep/character/inventory.hpp"
#include "aimstep/core/origin.hpp"
#include "aimstep/presets/match.hpp"
#include "aimstep/replay/snapshot.hpp"
#include "aimstep/replay/sync_test.hpp"
#include "match/marksmen.hpp"
#include "support/random_play.hpp"

using namespace aimstep;
using namespace aimstep::test;

namespace {

constexpr std::size_t brawlers = 16;

/// A tick's input, and who leaves or joins before it.
struct BrawlInput {
  MatchInput<> match{};
  std::size_t leaver = brawlers;
  bool joins = false;
};

/// Sixteen soldiers in three teams, in a walled yard with cover and a turning deck.
struct Brawl : Arena<float> {
  Random random;
  BrawlInput next;

  explicit Brawl(std::uint64_t seed) : random(make_stream(seed, Stream::visual)) {
    config.tick_rate = 30;
    config.kits = {presets::kit("soldier")};
    config.rules.respawns = true;
    config.rules.respawn_delay = 0.5;
    config.rules.friendly_fire = seed % 2 == 0;
    config.kits[0].health.zones[0].health = 600;  // time to empty a magazine
    state.seed = seed;
    for (const int side : {-1, 1}) {
      add_wall({13 * side, 0, 20}, {1, 14, 20});
      add_wall({0, 13 * side, 20}, {14, 1, 20});
      add_wall({5 * side, 3 * side, 0.5}, {1.5, 0.2, 0.5});
    }
    state.movers.place(add_wall({0, 0, 0.1}, {2, 2, 0.1}), {{0, 0, 0.1}, {}}, {}, {0, 0, 0.5});
    for (std::size_t slot = 0; slot < brawlers; ++slot) {
      const Real<float> around = two_pi * static_cast<double>(slot) / brawlers;
      add_player(direction_of(around, 0) * 9, around + pi, static_cast<std::uint8_t>(slot % 3));
      next.match.players[slot].weapon = static_cast<std::uint8_t>(slot % max_weapons);
    }
  }

  bool sometimes(double chance) { return uniform(random, 0, 1) < chance; }
  std::size_t any(std::size_t count) {
    return static_cast<std::size_t>(uniform(random, 0, static_cast<double>(count) - 0.01));
  }

  void choose() {
    for (CharacterInput<>& player : next.match.players) {
      if (sometimes(0.08)) player.move = {uniform(random, -1, 1), uniform(random, -0.5, 1)};
      if (sometimes(0.05)) player.aim_at = {sometimes(0.9), player_id(any(brawlers))};
      if (sometimes(0.01)) player.weapon = static_cast<std::uint8_t>(any(max_weapons));
      player.look = {uniform(random, -0.05, 0.05), uniform(random, -0.02, 0.02)};
      player.aim ^= sometimes(player.aim ? 0.02 : 0.2);
      player.fire ^= sometimes(player.fire ? 0.03 : 0.3);
      player.sprint ^= sometimes(0.03);
      player.jump = sometimes(0.01);
      player.dive = sometimes(0.005);
      player.reload = sometimes(0.008);
      player.next_fire_mode = sometimes(0.005);
      player.stance = static_cast<StanceRequest>(sometimes(0.02) ? 1 + any(3) : 0);
      player.refill = sometimes(0.002) ? every_weapon_slot : 0;
    }
    next.match.orders.health.clear();
    if (sometimes(0.1)) next.match.orders.health = {{player_id(any(brawlers - 1)), 40}};
    const bool is_full = std::all_of(state.players.begin(), state.players.end(),
                                     [](const MatchPlayer<>& player) { return player.joined; });
    next.leaver = is_full && sometimes(0.02) ? any(brawlers - 1) : brawlers;
    next.joins = !is_full && sometimes(0.3);
  }

  void advance(const BrawlInput& played) {
    leave(state, played.leaver);
    if (played.joins) add_player({0, 0, 0.2}, 0, 1);
    input = played.match;
    step_only();
  }
};

double depth_in_the_walls(const MatchBody<>& body) {
  double deepest = 0;
  for (std::size_t i = 0; i < body.hitboxes.size(); ++i) {
    const ZoneHitbox<> hitbox = body.hitbox_in_world(i);
    for (const Real<float> place : {hitbox.from.x, hitbox.from.y, hitbox.to.x, hitbox.to.y}) {
      deepest = std::max<double>(deepest, abs(place) + hitbox.radius - 12);
    }
  }
  return deepest;
}

/// Holds every change of health and of ammunition in the last tick to an event or an order.
void check_the_books(const Brawl& brawl, std::size_t slot, const MatchPlayer<>& before) {
  const MatchPlayer<>& after = brawl.state.players[slot];
  if (!before.body.present || !after.joined) return;
  const MatchKit<>& kit = brawl.config.kits[0];
  const int whole = kit.health.zones[0].health;
  int lost = before.body.health.lost_by(main_zone);
  for (const MatchHealthChange& change : brawl.input.orders.health) {
    if (change.body == player_id(slot)) lost = std::max(lost - change.heal, 0);
  }
  for (const MatchEvent<>& event : brawl.out.events) {
    if (event.victim == player_id(slot)) lost = std::min(lost + event.to_main, whole);
  }
  REQUIRE(after.body.health.lost_by(main_zone) == lost);
  REQUIRE(after.body.present == (lost < whole));

  const auto& events = brawl.out.players[slot].character.events;
  const auto count = [&](EventKind kind, const WeaponKey* key = nullptr) {
    return std::count_if(events.begin(), events.end(), [&](const Event<>& event) {
      return event.kind == kind && (key == nullptr || event.shot.weapon == *key);
    });
  };
  if (count(EventKind::refilled) > 0) return;
  for (std::size_t held = 0; held < max_weapons; ++held) {
    const WeaponConfig<>& weapon = kit.character.weapons[held];
    const AmmunitionCount had = ammunition_of(before.character.firing, kit.character, held);
    const AmmunitionCount has = ammunition_of(after.character.firing, kit.character, held);
    const bool counts_shots = !has.endless_rounds && !is_continuous(weapon.path);
    const auto shots = counts_shots ? count(EventKind::shot, &weapon.key) : 0;
    REQUIRE(has.rounds + has.reserve + shots <= had.rounds + had.reserve);
    REQUIRE(has.spares <= had.spares);
  }
}

}  // namespace

TEST_CASE("a random match of sixteen rolls back, with nothing from nowhere", "[match]") {
  std::array<int, enum_names(MatchEventKind{}).size()> happened{};
  std::uint32_t sources = 0;
  int reloads = 0;
  for (std::size_t seed = 0; seed < property_rounds; seed += 10) {
    CAPTURE(seed);
    Brawl brawl(seed + seed / 10);
    REQUIRE(refused_field(brawl.config).empty());
    const auto sync = std::make_unique<SyncTest<MatchState<>, BrawlInput, 2>>();
    for (int tick = 0; tick < 300; ++tick) {
      CAPTURE(tick);
      brawl.choose();
      const auto before = brawl.state.players;
      const auto desync = sync->step(
          brawl.state, brawl.next,
          [&](MatchState<>&, const BrawlInput& played, std::int64_t) { brawl.advance(played); });
      REQUIRE((desync ? std::string(desync->difference.field.view()) : "").empty());
      REQUIRE(!brawl.out.faults);
      for (std::size_t slot = 0; slot < brawlers; ++slot) {
        CAPTURE(slot);
        check_the_books(brawl, slot, before[slot]);
        REQUIRE(brawl.state.players[slot].body.position.z > -0.01);
        REQUIRE(depth_in_the_walls(brawl.state.players[slot].body) < 0.15);
      }
      for (const MatchEvent<>& event : brawl.out.events) {
        ++happened[static_cast<std::size_t>(event.kind)];
        sources |= event.to_main > 0 ? 1U << static_cast<unsigned>(event.source) : 0U;
      }
      brawl.out.for_each_event([&](const Event<>& event) {
        reloads += event.kind == EventKind::reload_finished ? 1 : 0;
      });
    }
  }
  // It was a fight: all of this came about.
  for (const MatchEventKind kind : {MatchEventKind::died, MatchEventKind::respawned,
                                    MatchEventKind::explosion, MatchEventKind::passed_through}) {
    CHECK(happened[static_cast<std::size_t>(kind)] > 0);
  }
  CHECK(std::bitset<32>(sources).count() >= 5);
  CHECK(reloads > 0);
}

TEST_CASE("a posed match replays with no scene, through joins, tuning and a pause", "[match]") {
  Brawl brawl(3);
  brawl.skeleton = humanoid_skeleton();
  for (std::size_t slot = 4; slot < brawlers; ++slot) leave(brawl.state, slot);
  brawl.record();
  for (int tick = 0; tick < 60; ++tick) {
    brawl.choose();
    brawl.next.leaver = tick == 20 ? 3 : brawlers;
    brawl.next.joins = tick == 25 || tick == 26;
    brawl.next.match.orders.health.clear();
    if (tick == 30) brawl.config.damage.equal_armour = 0.5;
    if (tick == 40 || tick == 45) brawl.record(tick == 45);
    brawl.advance(brawl.next);
  }
  const Bytes file = brawl.recording();
  const ReplayResult result = Arena<float>::replay(file);
  CHECK(result);
  CHECK(result.ticks == 55);
  CHECK(result.hash == state_hash(brawl.state));
  CHECK(is_match_recording(file.data(), file.size()));
  CHECK(!is_double_recording(file.data(), file.size()));
  CHECK(Arena<double>::replay(file).error->reason.view() ==
        "it was recorded in the other precision");
}

TEST_CASE("a match goes on the same from a snapshot, and about a new origin", "[match]") {
  Brawl brawl(5);
  const auto play = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      brawl.choose();
      brawl.advance(brawl.next);
    }
  };
  play(45);
  const Bytes saved = save_snapshot(brawl.state);
  const Random random = brawl.random;
  const BrawlInput next = brawl.next;
  play(15);
  const auto first = std::make_unique<MatchState<>>(brawl.state);
  REQUIRE(!load_snapshot(brawl.state, saved));
  brawl.random = random;
  brawl.next = next;
  play(15);
  CHECK(difference(*first, brawl.state).empty());

  shift_origin(brawl.state, Vec3<>{64, 0, 0});
  const MatchPlayer<>& shifted = brawl.state.players[0];
  CHECK(gap(shifted.body.center() + Vec3<>{64, 0, 0}, first->players[0].body.center()) < 1e-4);
  CHECK(gap(shifted.spawn.position + Vec3<>{64, 0, 0}, first->players[0].spawn.position) < 1e-4);
  CHECK(brawl.state.movers.begin()->shape.position.x == -77);
}
