// Each weapon of the game's tables, in a match: it damages an unarmoured target, empties and
// reloads.
#include <map>

#include "io/game_tables.hpp"
#include "support/arena.hpp"

namespace aimstep::test::every_weapon {

using sample_tables::must;

/// Slow, so that the test is quick. It still allows 2400 rounds a minute.
constexpr int tick_rate = 10;

class Trial {
 public:
  /// The ball is beyond every arming distance, and within reach of a flame.
  explicit Trial(const WeaponConfig<>& weapon) : weapon_(weapon) {
    const HealthConfig<> tough{{ZoneConfig<>{most_hit_points}}};
    arena.config.tick_rate = tick_rate;
    arena.config.rules.push_speed = 0;
    arena.config.kits[0].health = tough;  // some blasts reach back to the shooter
    arena.weapon() = weapon;
    REQUIRE(refused_field(arena.config).empty());
    arena.add_player({0, 0, 0});
    target = arena.add_ball({0, 13, 1.5}, 3, tough);
    input().aim = true;
    input().modifiers.recoil_gain = 0;
    arena.run(tick_rate);
  }

  Arena<float> arena;
  EntityId target = no_entity;

  const FiringOutput<float>& firing() const { return arena.out.players[0].character.firing; }

  bool is_spent() const {
    if (weapon_.heat.enabled) return firing().heat.overheated;
    return !firing().ammunition.endless_rounds && firing().ammunition.rounds == 0;
  }

  void fire_until_spent(int most_seconds) {
    for (int tick = 0; tick < most_seconds * tick_rate && !is_spent(); ++tick) {
      input().fire = wants_trigger();
      held_ = input().fire ? held_ + 1 : 0;
      arena.run();
    }
    input().fire = false;
  }

  /// False if none ends in time.
  bool reload(int most_seconds) {
    input().reload = true;
    for (int tick = 0; tick < most_seconds * tick_rate; ++tick) {
      arena.run();
      if (has(EventKind::reload_finished)) return true;
    }
    return false;
  }

  /// For what is still in flight.
  void await_damage() {
    for (int tick = 0; tick < 3 * tick_rate && damage() == 0; ++tick) arena.run();
  }

  std::int32_t damage() const { return most_hit_points - arena.health(target); }

 private:
  CharacterInput<>& input() { return arena.input.players[0]; }

  bool has(EventKind kind) const {
    const auto& events = arena.out.players[0].character.events;
    return std::any_of(events.begin(), events.end(),
                       [&](const Event<>& event) { return event.kind == kind; });
  }

  /// A charge is let go when it is full. Any other trigger stays down through a wind-up, and is
  /// pulled again after a single shot, or after a refusal such as for want of a lock.
  bool wants_trigger() const {
    if (held_ == 0) return true;
    if (weapon_.charged) return held_ < ticks_of(weapon_.charge.ordinary, tick_rate);
    const bool repeats =
        is_continuous(weapon_.path) || weapon_.fire.modes[0] == FireMode::automatic;
    return !has(EventKind::refusal) && (repeats || !has(EventKind::shot));
  }

  WeaponConfig<> weapon_;
  int held_ = 0;
};

/// Says what came of it, in words that the test counts.
inline std::string empty_and_reload(Trial& trial, const WeaponConfig<>& weapon) {
  const AmmunitionConfig<>& supply = weapon.fire.ammunition;
  const AmmunitionCount full = trial.firing().ammunition;
  if (supply.feed == AmmunitionFeed::unlimited) {
    trial.fire_until_spent(5);
    CHECK_FALSE(trial.is_spent());
    CHECK(trial.arena.count(EventKind::shot) >= 3);
    return "never empties";
  }
  trial.fire_until_spent(60);
  REQUIRE(trial.is_spent());
  if (!weapon.heat.enabled && !is_continuous(weapon.path)) {
    CHECK(trial.arena.count(EventKind::shot) == full.rounds);
  }
  if (supply.feed == AmmunitionFeed::backpack || supply.spare_start == 0) {
    CHECK_FALSE(trial.reload(1));
    CHECK(trial.arena.count(EventKind::reload_started) == 0);
    if (supply.feed == AmmunitionFeed::backpack) return "empties its backpack";
    if (weapon.heat.enabled) {
      trial.arena.run(15 * tick_rate);
      CHECK_FALSE(trial.is_spent());
      return "waits until it is cold";
    }
    if (supply.spare_max == 0) return "is thrown away";
    trial.arena.input.players[0].reload = false;
    trial.arena.input.players[0].refill = 1;
    trial.arena.run();
    trial.arena.input.players[0].refill = 0;
    CHECK(trial.reload(10));
    CHECK(trial.firing().ammunition.rounds == full.rounds);
    return "reloads after a refill";
  }
  CHECK(trial.reload(10));
  CHECK_FALSE(trial.is_spent());
  CHECK(trial.firing().ammunition.rounds == full.rounds);
  CHECK(trial.firing().ammunition.reserve ==
        full.reserve - (weapon.heat.enabled ? 1 : full.rounds));
  return "reloads";
}

TEST_CASE("every weapon with a damage row damages an unarmoured target, empties and reloads",
          "[io]") {
  const auto tables = sample_tables::game_tables();
  if (!tables) return;
  CHECK(tables->combat.warnings().empty());
  std::map<std::string, int> endings;
  for (const std::string& name : tables->combat.names()) {
    CAPTURE(name);
    const io::TableWeapon<> read = must(tables->combat.weapon(tables->weapons, name));
    CHECK(read.warnings.empty());
    Trial trial(read.config);
    ++endings[empty_and_reload(trial, read.config)];
    trial.await_damage();
    // The stim pistol has a row with no damage in it. It must still hit.
    CHECK((trial.damage() > 0) == (name != "stim_pistol"));
    CHECK(trial.arena.count(MatchEventKind::damage) > 0);
    if (read.config.payload.round.impact_explosion != 0) {
      CHECK(trial.arena.count(MatchEventKind::explosion) > 0);
    }
    CHECK_FALSE(trial.arena.faults);
  }
  // As ammunition.csv has them, by feed and by spares.
  CHECK(endings == std::map<std::string, int>{{"reloads", 86},
                                              {"reloads after a refill", 1},
                                              {"waits until it is cold", 1},
                                              {"is thrown away", 5},
                                              {"empties its backpack", 3},
                                              {"never empties", 2}});
}

}  // namespace aimstep::test::every_weapon
