// The views of shapes: the level's, and hitboxes.
#include <algorithm>

#include "range/game/view.hpp"

namespace aimstep::range {
namespace {

Json::array_t hitbox_list(const ZoneHitbox<float>* first, std::size_t count) {
  Json::array_t list;
  std::for_each(first, first + count, [&](const ZoneHitbox<float>& hitbox) {
    list.push_back(Json::array({hitbox.from, hitbox.to, hitbox.radius, hitbox.zone}));
  });
  return list;
}

Json prop_kind_view(PropKind which) {
  const auto& kind = untuned_match().target_kinds[static_cast<std::size_t>(which)];
  Json::array_t zones;
  for (const ZoneConfig<float>& zone : kind.health.zones)
    zones.push_back({{"name", zone_name(which, zones.size())}, {"armour", zone.armour}});
  return {{"health", kind.health.zones[main_zone].health},
          {"hitboxes", hitbox_list(kind.shape.begin(), kind.shape.size())},
          {"zones", zones}};
}

}  // namespace

Json level_view(const Site& site) {
  Json::array_t blocks;
  for (const Block& block : site.blocks) {
    blocks.push_back({{"id", block.id},
                      {"look", block.look},
                      {"wedge", block.wedge},
                      {"center", block.center},
                      {"halfSize", block.half_size},
                      {"yaw", block.yaw}});
  }
  Json::array_t station_names;
  for (const Station& station : site.stations) station_names.emplace_back(station.name);
  Json kinds;
  for (const PropKind kind :
       {PropKind::bullseye, PropKind::drone, PropKind::dummy, PropKind::barrel})
    kinds[name_of(kind)] = prop_kind_view(kind);
  Json health;
  for (const Kit kit : {Kit::player, Kit::bot, Kit::turret}) {
    health[name_of(kit)] =
        untuned_match().kits[static_cast<std::size_t>(kit)].health.zones[main_zone].health;
  }
  return {{"name", site.name},
          {"blocks", blocks},
          {"start", site.stations[0].feet},
          {"stations", station_names},
          {"propKinds", kinds},
          {"fullHealth", health},
          {"respawnDelay", untuned_match().rules.respawn_delay},
          {"joints", list_of(humanoid_joint_names)},
          {"tickRate", tick_rate},
          {"mostMarks", Traces::most_marks}};
}

Json hitboxes_view(const Session& session) {
  const Moment& now = session.now();
  return {{"served", hitbox_list(now.served_hitboxes.data(), now.served_hitboxes.size())},
          {"seen", hitbox_list(now.seen_hitboxes.data(), now.seen_hitboxes.size())}};
}

}  // namespace aimstep::range
