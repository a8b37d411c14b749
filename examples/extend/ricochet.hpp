// A firing path of the game's own: a ray that bounces off cover until it meets a target.
#pragma once

#include <aimstep/character/firing_turn.hpp>

namespace game {

struct Ricochet : aimstep::BasicPath {
  static constexpr int number = 1;  ///< for a weapon's `own_path`
  static constexpr int most_bounces = 2;

  static bool takes(const aimstep::WeaponConfig<>& weapon) { return weapon.own_path == number; }

  template <class Firing>
  static aimstep::Vec3<> send(Firing& firing, const aimstep::Ray<>& pellet,
                              const aimstep::ShotInfo<>& shot) {
    aimstep::HitscanInput<> leg{pellet, firing.owner, firing.weapon.layers};
    aimstep::Vec3<> tracer_end;
    for (int bounces = 0; bounces <= most_bounces; ++bounces) {
      auto scanned = firing.turn.noted(fire_hitscan(firing.weapon.hitscan, leg, firing.scene));
      if (bounces == 0) tracer_end = scanned.end;
      if (!scanned.hit) break;
      aimstep::Impact<>& impact = scanned.impact;
      impact.shot = shot;
      impact.damage_fraction /= 1 + bounces;
      firing.turn.events.add_hit(firing.weapon.path, impact);
      if ((impact.layers & leg.layers.targets) != 0) break;
      leg.ray.origin = impact.point + impact.normal * 0.001;  // clear of the surface
      leg.ray.direction -= impact.normal * (2 * dot(leg.ray.direction, impact.normal));
    }
    return tracer_end;
  }
};

}  // namespace game
