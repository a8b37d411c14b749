// Moving colliders and targets: each goes where it is placed, or else keeps its motion.
#pragma once

#include <cstddef>

#include "aimstep/match/detail/wounds.hpp"

namespace aimstep::detail {

template <class T>
bool is_usable_placement(MatchPlacement<T>& placement) {
  return admit(placement) && dot(placement.rotation, placement.rotation) > 1e-6;
}

/// Where it is at the end of the tick. Nothing if it stays as it is.
template <class T, class Size>
std::optional<MatchPlacement<T>> next_placement(const MatchTurn<T, Size>& turn,
                                                const MatchOrders<T, Size>& orders,
                                                MatchPlacement<T> now) {
  for (MatchPlacement<T> placement : orders.placements) {
    if (placement.id != now.id || !is_usable_placement(placement)) continue;
    placement.rotation = normalize(placement.rotation);
    return placement;
  }
  const Real<T> rate = length(now.spin);
  if (dot(now.velocity, now.velocity) == 0 && rate == 0) return std::nullopt;
  now.position += now.velocity / turn.tick.rate;
  if (rate > negligible_length) {
    now.rotation = normalize(rotation_about(now.spin / rate, rate / turn.tick.rate) * now.rotation);
  }
  if (!admit(now)) return std::nullopt;
  return now;
}

/// Before the characters, which meet them where the tick leaves them.
template <class T, class Size>
void move_movers(const MatchTurn<T, Size>& turn, const MatchOrders<T, Size>& orders) {
  auto& movers = turn.state.movers;
  for (MatchPlacement<T> placement : orders.placements) {
    const std::size_t target = body_number(placement.id) - max_match_bodies;
    const bool known = movers.find(placement.id) != nullptr ||
                       (target < turn.state.targets.size() && placement.id == target_id(target));
    turn.out.faults.bad_input |= !known || !is_usable_placement(placement);
  }
  for (const MovingCollider<T>& mover : movers) {
    const auto next = next_placement(
        turn, orders,
        {mover.label.id, mover.shape.position, mover.shape.rotation, mover.velocity, mover.spin});
    if (next) movers.place(next->id, {next->position, next->rotation}, next->velocity, next->spin);
  }
}

template <class T, class Size>
void move_targets(const MatchTurn<T, Size>& turn, const MatchOrders<T, Size>& orders) {
  for (std::size_t index = 0; index < turn.state.targets.size(); ++index) {
    MatchTarget<T>& target = turn.state.targets[index];
    MatchBody<T>& body = target.body;
    if (!body.present) continue;
    const auto next = next_placement(
        turn, orders,
        {target_id(index), body.position, target.rotation, body.velocity, target.spin});
    if (!next) continue;
    body.position = next->position;
    body.velocity = next->velocity;
    target.rotation = next->rotation;
    target.spin = next->spin;
    place_rigid(body, turn.config.target_kinds[body.kind].shape, target.rotation);
  }
}

}  // namespace aimstep::detail
