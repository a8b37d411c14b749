#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/character/firing_turn.hpp"

namespace aimstep {

/// A bolt that seeks a target, and chains from it.
struct ArcPath : BasicPath {
  template <class T>
  static bool takes(const WeaponConfig<T>& weapon) {
    return weapon.path == FiringPath::arc && weapon.own_path == 0;
  }

  template <class Firing>
  static Refusal refusal(Firing& firing) {
    return firing.room_refusal(firing.shared.arcs.arcs);
  }

  template <class Firing, class T>
  static Vec3<T> send(Firing& firing, const Ray<T>& pellet, const ShotInfo<T>& shot) {
    ArcLaunch<T> bolt;
    bolt.ray = {pellet.origin, heading(firing, pellet)};
    bolt.owner = firing.owner;
    bolt.sequence = shot.sequence;
    bolt.scale = shot.charge_factors[3];  // D
    bolt.shot = shot;
    bolt.layers = firing.weapon.layers;
    firing.refuse(launch_arc(firing.shared.arcs, charged_arc(firing.weapon, shot), bolt));
    return pellet.origin;
  }

 private:
  /// Pairs 4 and 5 add splits and hops (D), floored (O).
  template <class T>
  static ArcConfig<T> charged_arc(const WeaponConfig<T>& weapon, const ShotInfo<T>& shot) {
    ArcConfig<T> arc = weapon.arc;
    if (!weapon.charged || !weapon.charge.arc_extras) return arc;
    const auto add = [&](std::int32_t& count, std::size_t pair, std::size_t most) {
      count += static_cast<std::int32_t>(to_integer(shot.charge_factors[pair]));
      if (count > static_cast<std::int32_t>(most)) count = static_cast<std::int32_t>(most);
    };
    add(arc.splits, detail::arc_splits_pair, max_arc_targets);
    add(arc.hops, detail::arc_chains_pair, max_arc_hops);
    return arc;
  }

  /// An arc's gate looks at a target's centre, which at point-blank range may be far off the line.
  template <class Firing, class T>
  static Vec3<T> heading(Firing& firing, const Ray<T>& pellet) {
    const EntityId touched = firing.out.muzzle.point_blank;
    if (touched == no_entity) return pellet.direction;
    const Location<T> target = checked_locate<T>(firing.scene, touched, firing.turn.out.faults);
    if (!target.found) return pellet.direction;
    return normalize_or(target.position - pellet.origin, pellet.direction);
  }
};

}  // namespace aimstep
