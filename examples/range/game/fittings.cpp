#include "range/game/fittings.hpp"

#include <algorithm>

#include "aimstep/match/roster.hpp"

namespace aimstep::range {
namespace {

constexpr std::int32_t all_health = 100000;

Interactable<float> interactable_of(const Block& block) {
  Interactable<float> thing;
  thing.id = block.id;
  if (block.look == Look::terminal) {
    thing.steps = {{0, 0, 0.3}, {1, 0, 1.2, 0, true}, {2, 0, 0.8, 0, false, true}};
    thing.result_duration = 1.2;
  } else if (block.look == Look::door) {
    thing.steps = {{3}};
    thing.result_duration = 5;  // for which it stays open
  } else {
    thing.steps = {{4, 0, 0.4}};
  }
  return thing;
}

Point prop_position(const Prop& prop, std::int64_t tick) {
  return prop.position +
         prop.swing * sin(seconds_of<float>(tick, tick_rate) / prop.period * two_pi);
}

void add_prop(Match& match, const Prop& prop) {
  add_target(match, untuned_match(),
             {prop_position(prop, match.tick), static_cast<std::uint8_t>(prop.kind)});
}

bool is_anyone_near(const Match& match, const Point& point, Number range) {
  return std::any_of(match.players.begin(), match.players.end(), [&](const auto& player) {
    return player.body.present && length(flat(player.body.position - point)) < range;
  });
}

MatchPlacement<float> platform_placement(const Platform& platform, std::int64_t tick) {
  // Both are of one cycle, so that the yaw does not wrap between them.
  const std::int64_t cycle = ticks_in(platform.period);
  const Block now = platform.at(Number(tick % cycle) / Number(cycle) * two_pi);
  const Block was = platform.at(Number(tick % cycle - 1) / Number(cycle) * two_pi);
  return {platform.id,
          now.center,
          yaw_rotation(now.yaw),
          (now.center - was.center) * tick_rate,
          {0, 0, (was.yaw - now.yaw) * tick_rate}};
}

/// It slides into the wall, and does not close on anyone.
MatchPlacement<float> door_placement(const Match& match, const Block& door) {
  const Point was = match.movers.find(door.id)->shape.position;
  const bool opened =
      match.shared.interactables.find(door.id)->status == InteractionStatus::succeeded;
  const bool held = was.x > door.center.x && is_anyone_near(match, door.center, 1.3);
  const Number goal = door.center.x + (opened || held ? 1.9 * door.half_size.x : Number(0));
  const Point now{approach(was.x, goal, 3, seconds_of<float>(1, tick_rate)), was.y, was.z};
  return {door.id, now, {}, (now - was) * tick_rate};
}

void tend_prop(Match& match, const Prop& prop, std::size_t slot, Orders& orders) {
  const MatchTarget<float>& target = match.targets[slot];
  const std::int64_t dead_for = match.tick - target.death_tick;
  if (target.body.present && prop.kind == PropKind::drone) {
    const Point now = prop_position(prop, match.tick);
    const Point velocity = (now - prop_position(prop, match.tick - 1)) * tick_rate;
    (void)orders.placements.push_back({target_id(slot), now, {}, velocity});
  } else if (target.body.present) {
    if (prop.kind == PropKind::bullseye && target.body.health.lost_by(main_zone) > 0)
      (void)orders.health.push_back({target_id(slot), all_health});
  } else if (dead_for == 1 && prop.kind == PropKind::barrel) {
    (void)orders.blasts.push_back(
        {barrel_explosion, prop.position + Point{0, 0, 0.5}, target.body.last_wound.attacker});
  } else if (dead_for > ticks_in(4) && !is_anyone_near(match, prop.position, 1)) {
    remove_target(match, slot);
    add_prop(match, prop);
  }
}

}  // namespace

void furnish(Match& match, const Site& site) {
  for (const Block& block : site.blocks) {
    if (block.moves())
      (void)match.movers.add(LevelShape<>::box(block.center, block.half_size), block.label());
    if (block.is_used()) (void)match.shared.interactables.add(interactable_of(block));
  }
  for (const Prop& prop : site.props) add_prop(match, prop);
}

void move_fittings(const Match& match, const Site& site, Orders& orders) {
  if (match.movers.empty()) return;  // as in a client's match before its first snapshot
  for (const Platform& platform : site.platforms)
    (void)orders.placements.push_back(platform_placement(platform, match.tick));
  for (const Block& block : site.blocks) {
    if (block.look == Look::door) (void)orders.placements.push_back(door_placement(match, block));
  }
}

void tend_fittings(Match& match, const Site& site, MatchInput<float, Size>& input) {
  for (std::size_t slot = 0; slot < site.props.size(); ++slot)
    tend_prop(match, site.props[slot], slot, input.orders);

  for (const Interactable<float>& thing : match.shared.interactables.items) {
    const bool just_used =
        thing.status == InteractionStatus::succeeded && thing.since == match.tick - 1;
    if (!just_used || site.look_of(thing.id) != Look::supplies) continue;
    input.players[own_slot].refill = every_weapon_slot;
    (void)input.orders.health.push_back({own_id, all_health});
  }

  for (std::size_t slot = 0; slot < match.players.size(); ++slot) {
    const MatchBody<float>& body = match.players[slot].body;
    if (body.present && body.position.z < site.lowest - 15)
      (void)input.orders.health.push_back({player_id(slot), 0, all_health});
  }
}

}  // namespace aimstep::range
