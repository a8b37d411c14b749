#pragma once

#include "aimstep/character/firing_turn.hpp"

namespace aimstep {

/// A round that flies under gravity and drag, in the shared pool.
struct ProjectilePath : BasicPath {
  template <class T>
  static bool takes(const WeaponConfig<T>& weapon) {
    return weapon.path == FiringPath::projectile && weapon.own_path == 0;
  }

  template <class Firing>
  static Refusal refusal(Firing& firing) {
    const Refusal flight = firing.ballistics_refusal();
    return flight != Refusal::none ? flight : firing.room_refusal(firing.shared.projectiles);
  }

  template <class Firing, class T>
  static Vec3<T> send(Firing& firing, const Ray<T>& pellet, const ShotInfo<T>& shot) {
    firing.refuse(launch(firing.shared.projectiles, firing.ballistics(), pellet, firing.owner,
                         shot.projectile_type, shot, firing.weapon.layers));
    return pellet.origin;
  }
};

}  // namespace aimstep
