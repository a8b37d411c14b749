#include "range/game/cast.hpp"

#include <memory>

#include "aimstep/presets/match.hpp"

namespace aimstep::range {
namespace {

using Kind = MatchTargetKind<float>;

/// The rifle's own round would kill a visitor with two hits.
void arm_lightly(MatchKit<float>& kit, std::int32_t damage, Number rpm) {
  kit.character.weapons.resize(1);
  WeaponConfig<float>& rifle = kit.character.weapons[0];
  rifle.payload.round.hit.damage = rifle.payload.round.hit.durable_damage = damage;
  rifle.fire = {rpm};
  rifle.fire.ammunition.feed = AmmunitionFeed::unlimited;
}

Kind ball(Number radius, std::int32_t health) {
  Kind kind;
  kind.health.zones = {{health}};
  kind.shape = {{{}, {}, radius}};
  return kind;
}

struct DummyZone {
  const char* name;
  std::int32_t armour;
  Number main_share;
};

/// The rifle penetrates 2: so all of its damage, 65% of it, or none.
const std::array<DummyZone, 6> dummy_zones{{{"main", 0, 1},
                                            {"head", 1, 2},
                                            {"chest plate", 4, 1},
                                            {"belly", 0, 1},
                                            {"arms", 2, 0.5},
                                            {"legs", 3, 0.5}}};

Kind dummy() {
  Kind kind;
  kind.health.zones.clear();
  for (const DummyZone& own : dummy_zones) {
    ZoneConfig<float> zone{kind.health.zones.empty() ? 1500 : 0};
    zone.armour = own.armour;
    zone.main_share = own.main_share;
    (void)kind.health.zones.push_back(zone);
  }
  kind.shape = {{{-0.1, 0, 1.5}, {0.1, 0, 1.5}, 0.26, 2},
                {{0, 0, 1.96}, {0, 0, 2}, 0.17, 1},
                {{-0.04, 0, 1.08}, {0.04, 0, 1.08}, 0.2, 3}};
  for (const Number side : {-1, 1}) {
    (void)kind.shape.push_back({{0.45 * side, 0, 1.62}, {0.58 * side, 0, 1}, 0.1, 4});
    (void)kind.shape.push_back({{0.16 * side, 0, 0.82}, {0.22 * side, 0, 0.14}, 0.13, 5});
  }
  kind.radius = 0.45;
  return kind;
}

Kind barrel() {
  Kind kind;
  kind.health.zones = {{60}};
  kind.shape = {{{0, 0, 0.3}, {0, 0, 0.65}, 0.34}};
  kind.radius = 0.34;
  kind.height = 1;
  return kind;
}

std::unique_ptr<MatchConfig<float, Size>> make_match() {
  auto config = std::make_unique<MatchConfig<float, Size>>();
  config->tick_rate = tick_rate;
  const MatchKit<float> soldier = presets::kit("soldier");
  config->kits = {soldier, soldier, presets::kit("sentry")};
  arm_lightly(config->kits[static_cast<std::size_t>(Kit::bot)], 12, 480);
  MatchKit<float>& turret = config->kits[static_cast<std::size_t>(Kit::turret)];
  arm_lightly(turret, 6, 300);
  turret.turret.sight_range = 30;

  config->target_kinds = {ball(0.45, 100000), ball(0.55, 600), dummy(), barrel()};
  config->rules.respawns = true;
  config->rules.respawn_delay = 4;
  config->hazards.explosions = {{barrel_explosion, 1.5, 4.5, 8, 160, 3, {20, 30, 40}}};
  return config;
}

}  // namespace

const MatchConfig<float, Size>& untuned_match() {
  static const auto config = make_match();
  return *config;
}

const char* zone_name(Kit kit, std::size_t zone) {
  return kit == Kit::turret ? "main" : presets::soldier_zone_names.at(zone);
}

const char* zone_name(PropKind kind, std::size_t zone) {
  return kind == PropKind::dummy ? dummy_zones.at(zone).name : "main";
}

}  // namespace aimstep::range
