// An arena whose players hit exactly what they are pointed at.
#pragma once

#include "support/arena.hpp"
#include "support/catch.hpp"

namespace aimstep::test {

template <class T>
struct Marksmen : Arena<T> {
  /// Each has 125 points, the game's shares by zone, and a gun that deals 50 with no falloff.
  Marksmen() {
    CharacterConfig<T>& shooter = this->character();
    shooter.aim.follow = shooter.aim.sway = false;
    shooter.aim.recoil_gain = 0;
    WeaponConfig<T>& gun = this->weapon();
    gun.key.mapping = 7;
    gun.has_ballistics = false;
    gun.spread.width_x_mrad = gun.spread.width_y_mrad = 0;
    round().hit = {50, 20, {2, 2, 2, 2}};
    HealthConfig<T>& health = this->config.kits[0].health;
    health.zones = {{125}, {85}, {60}, {35}, {35}, {45}, {45}};
    for (std::size_t zone = 1; zone < health.zones.size(); ++zone) {
      health.zones[zone].immortal = true;
      health.zones[zone].main_share = zone == 1 ? 1.5 : zone == 2 ? 1 : 0.85;
    }
  }

  RoundConfig<T>& round() { return this->weapon().payload.round; }
  const MatchBody<T>& body(std::size_t slot) const { return this->state.players[slot].body; }

  /// The view starts at the shoulder, so the shot goes along it.
  void point(std::size_t slot, const Vec3<T>& at) {
    for (int pass = 0; pass < 3; ++pass) {
      SuppliedView<T>& view = this->input.players[slot].view;
      const Vec3<T> eye =
          body(slot).position + yaw_rotation(view.yaw) * this->character().body.stand.shoulder;
      view = {true, eye, yaw_of(at - eye), pitch_of(at - eye)};
    }
    this->input.players[slot].aim = true;
  }

  /// Settles on the point, fires for one tick, and waits.
  void shoot(std::size_t slot, const Vec3<T>& at, int wait = 0) {
    point(slot, at);
    this->run(7);
    this->input.players[slot].fire = true;
    this->run();
    this->input.players[slot].fire = false;
    this->run(wait);
  }

  /// Rounds that fly straight, and keep their speed.
  void fire_projectiles(Real<T> speed) {
    this->weapon().path = FiringPath::projectile;
    this->weapon().has_ballistics = true;
    this->weapon().ballistics = {speed, 1, 0, 0};
  }
};

template <class T = float>
HealthConfig<T> plain_health(std::int32_t points = 1000, std::int32_t armour = 0) {
  return {{{points, 0, 0, armour}}};
}

}  // namespace aimstep::test
