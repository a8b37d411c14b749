// The golden scenarios. Between them they take the character down every path.
#pragma once

#include <array>

#include "aimstep/presets/characters.hpp"
#include "support/playground.hpp"

namespace aimstep::test {

template <class T>
struct GoldenScenario {
  const char* name;
  const char* weapon;
  int ticks;
  void (*before_tick)(Playground<T>& world, int tick);
  int since = 1;  ///< the first simulation version that has a file for it
};

template <class T>
void turn_and_fire(Playground<T>& world, int tick) {
  if (tick == 0) {
    world.add_target();
    world.scene.add_box({0.9, -1, 1}, {0.4, 0.5, 2});
    world.weapon().fire.magazine_size = 8;
    world.weapon().fire.reload_time = 0.2;
    world.carry("pump_shotgun");
  }
  world.input.aim = tick < 50 || tick % 7 < 4;
  world.input.look = tick < 20 ? Vec2<T>{0.004, 0.001} : Vec2<T>{};
  world.input.fire = tick >= 10 && tick != 80 && tick != 102;
  world.input.next_fire_mode = tick == 78;
  world.input.swap_shoulder = tick == 60;
  world.input.weapon = tick < 100 ? 0 : 1;
}

template <class T>
void fire_at_targets(Playground<T>& world, int tick) {
  if (tick == 0) {
    world.scene.add_sphere({0, 14, 1.7}, 1.5, {0.5, 0, 0});
    world.scene.add_sphere({3, 22, 1.5}, 1);
  }
  world.input.aim = true;
  world.input.fire = tick < 70;
}

template <class T>
void fire_at_120_hz(Playground<T>& world, int tick) {
  world.config.tick_rate = 120;
  fire_at_targets(world, tick);
}

template <class T>
void walk_about(Playground<T>& world, int tick) {
  if (tick == 0) {
    world.config.tick_rate = 30;
    world.config.character.camera_kind = CameraKind::orbit;
    world.scene.add_ramp({0, 3, 0.4}, {3, 2, 0.4});
    world.scene.add_box({0, 6.5, 0.5}, {3, 1.5, 0.5});
    world.scene.add_box({2, 6, 2}, {0.3, 3, 2}, 0.2);
    const EntityId terminal = world.scene.add_sphere({0, 1.5, 1.4}, 0.2, {}, layer::interactable);
    world.faults.out_of_capacity = world.state.shared.interactables.add({terminal}).has_value();
  }
  world.input.interact = tick == 2;
  world.input.move = tick < 5 ? Vec2<T>{} : Vec2<T>{0.2, 0.9};
  world.input.look.x = tick >= 30 && tick < 40 ? 0.02 : 0;
  world.input.sprint = tick > 45;
  world.input.jump = tick == 70;
  world.input.clip = {tick < 30, {0, 0.1, 0}, Real<T>(tick) / 20};
}

template <class T>
void dive_backward(Playground<T>& world, int tick) {
  if (tick == 0) world.skeleton = humanoid_skeleton<T>();
  world.input.aim = true;
  world.input.move.y = tick == 10 ? -1 : 0;
  world.input.dive = tick == 10;
  world.input.fire = tick > 30 && tick < 45;
  world.input.look.x = tick >= 100 ? 0.05 : 0;
}

template <class T>
void crawl_under_a_slab(Playground<T>& world, int tick) {
  if (tick == 0) {
    world.config.tick_rate = 30;
    world.config.character.slope_fit.enabled = true;
    world.skeleton = humanoid_skeleton<T>();
    world.scene.add_ramp({0, 2, 0.1}, {3, 1.5, 0.1});
    world.scene.add_box({0, 3, 1.6}, {3, 2, 0.2});
  }
  world.input.stance = tick == 0    ? StanceRequest::prone
                       : tick == 70 ? StanceRequest::stand
                                    : StanceRequest::none;
  world.input.look.x = tick >= 16 && tick < 26 ? 0.06 : 0;
  world.input.move.y = tick >= 30 && tick < 65 ? 1 : 0;
}

/// A turn at 50 Hz takes the view from a body behind the shooter to one at point-blank range.
template <class T>
void fire_in_a_crowd(Playground<T>& world, int tick) {
  if (tick == 0) {
    world.config.tick_rate = 50;
    world.add_target();
    world.scene.add_sphere({0.5, -0.9, 1.65}, 0.3);
    world.scene.add_sphere({0.7, 0.2, 1.65}, 0.2, {}, layer::target, 900);
    world.carry("flamethrower");
  }
  world.input.aim = true;
  world.input.look.x = tick >= 15 && tick < 35 ? 0.03 : 0;
  world.input.fire = tick % 12 != 11;
  world.input.weapon = tick >= 28 && tick < 40 ? 1 : 0;
}

/// A slide, a vault, a dive at a wall and a crawl along it, all on a deck that reports no motion.
template <class T>
void cross_a_deck(Playground<T>& world, int tick) {
  if (tick == 0) {
    const auto weapons = world.config.character.weapons;
    world.config = {30, presets::character<T>("soldier")};
    world.config.character.weapons = weapons;
    world.skeleton = humanoid_skeleton<T>();
  }
  const Real<T> yaw = Real<T>(tick) / 500;
  const Transform<T> deck{{Real<T>(tick) / 100, 0, 0}, yaw_rotation(yaw)};
  world.scene = {};
  world.scene.add_box(deck * Vec3<T>{0, 0, -0.5}, {12, 12, 0.5}, yaw);
  world.scene.add_box(deck * Vec3<T>{0, 6, 0.5}, {3, 0.15, 0.5}, yaw);
  world.scene.add_box(deck * Vec3<T>{0, 10, 1.5}, {3, 0.15, 1.5}, yaw);
  world.input.move = tick < 135 ? Vec2<T>{0, 1} : Vec2<T>{};
  world.input.sprint = tick < 20;
  world.input.stance = tick == 12   ? StanceRequest::crouch
                       : tick == 30 ? StanceRequest::stand
                                    : StanceRequest::none;
  world.input.jump = tick == 42;
  world.input.dive = tick == 76;
  world.input.aim = world.input.fire = tick > 80;
  world.input.look.x = tick > 125 ? 0.08 : 0;
}

template <class T>
constexpr std::array<GoldenScenario<T>, 12> golden_scenarios{{
    {"hitscan", "assault_rifle", 110, turn_and_fire<T>},
    {"projectile", "grenade_launcher", 80, fire_at_120_hz<T>},
    {"charge", "railgun", 80, fire_at_targets<T>},
    {"arc", "arc_thrower", 85, fire_at_targets<T>},
    {"laser", "laser_cannon", 80, fire_at_targets<T>},
    {"homing", "missile_launcher", 80, fire_at_targets<T>},
    {"spray", "flamethrower", 80, fire_at_targets<T>},
    {"walk", "standard_pistol", 105, walk_about<T>},
    {"dive", "assault_rifle", 130, dive_backward<T>},
    {"crawl", "heavy_mg", 80, crawl_under_a_slab<T>},
    {"crowd", "grenade_launcher", 60, fire_in_a_crowd<T>, 2},
    {"soldier", "assault_rifle", 150, cross_a_deck<T>, 2},
}};

}  // namespace aimstep::test
