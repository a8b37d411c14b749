#pragma once

#include "aimstep/character/firing_turn.hpp"

namespace aimstep {

/// A ray that hits at once. Ballistics, if the weapon has them, give it a speed and a falloff.
struct HitscanPath : BasicPath {
  template <class T>
  static bool takes(const WeaponConfig<T>& weapon) {
    return weapon.path == FiringPath::hitscan && weapon.own_path == 0;
  }

  template <class Firing>
  static Refusal refusal(Firing& firing) {
    return has_flight(firing) ? firing.ballistics_refusal() : Refusal::none;
  }

  template <class Firing, class T>
  static Vec3<T> send(Firing& firing, const Ray<T>& pellet, const ShotInfo<T>& shot) {
    HitscanInput<T> asked;
    asked.ray = pellet;
    asked.owner = firing.owner;
    asked.layers = firing.weapon.layers;
    HitscanOutput<T> scanned =
        firing.turn.noted(fire_hitscan(firing.weapon.hitscan, asked, firing.scene));
    if (!scanned.hit) return scanned.end;
    if (has_flight(firing)) {
      const BallisticFalloff<T> left = ballistic_falloff(firing.ballistics(), scanned.distance);
      scanned.impact.speed = left.speed;
      scanned.impact.damage_fraction = left.damage_fraction;
    }
    scanned.impact.shot = shot;
    firing.turn.events.add_hit(FiringPath::hitscan, scanned.impact);
    return scanned.end;
  }

 private:
  template <class Firing>
  static bool has_flight(const Firing& firing) {
    return firing.weapon.has_ballistics || firing.other_round() != nullptr;
  }
};

}  // namespace aimstep
