// Seeded configurations and input for property tests, drawn from the field lists.
#pragma once

#include <cmath>
#include <type_traits>

#include "support/catch.hpp"
#include "support/playground.hpp"

namespace aimstep::test {

#ifndef AIMSTEP_PROPERTY_ROUNDS
#define AIMSTEP_PROPERTY_ROUNDS 10
#endif
inline constexpr std::size_t property_rounds = AIMSTEP_PROPERTY_ROUNDS;

/// Within the field's range: at an end, anywhere, or tiny. Without a range, near the old value.
inline double random_value(Random& random, double old, const Range& range) {
  const double low = range.has_low ? range.low : old - 1;
  const double high = range.has_high ? range.high : 2 * std::abs(old) + 1;
  const double kind = uniform(random, 0, 1);
  if (kind < 0.15) return low;
  if (kind < 0.3) return high;
  if (kind < 0.4) return std::fmax(low, 1e-11);
  return uniform(random, low, high);
}

/// Changes about `share` of the fields; a draw that `validate` refuses is made again.
template <class Config>
void perturb(Config& config, Random& random, double share) {
  Config changed;
  do {
    changed = config;
    visit_fields(changed, [&](const FieldPath&, auto& node, const FieldInfo& info) {
      using Node = std::decay_t<decltype(node)>;
      if constexpr (is_leaf<Node>) {
        if (uniform(random, 0, 1) >= share) return;
        if constexpr (std::is_enum_v<Node>) {
          const auto choices = static_cast<double>(enum_names(node).size());
          node = static_cast<Node>(uniform(random, 0, choices - 0.01));
        } else if constexpr (std::is_same_v<Node, bool>) {
          node = !node;
        } else if (is_real<Node> || info.range.has_high) {
          node = static_cast<Node>(random_value(random, static_cast<double>(node), info.range));
        }
      }
    });
  } while (validate(changed));
  config = changed;
}

/// Ground, walls, a slab, a ramp, a step and targets about `center`.
template <class T>
void furnish(Playground<T>& world, const Vec3<T>& center = {}) {
  const auto at = [&](double x, double y, double z) { return center + Vec3<T>{x, y, z}; };
  world.scene.add_box(at(3, 0, 1.5), {0.2, 4, 1.5}, 0.2);
  world.scene.add_box(at(0, -3, 1.5), {4, 0.05, 1.5});
  world.scene.add_box(at(-3, 0, 1.6), {1.5, 1.5, 0.2});
  world.scene.add_box(at(-2, 3, 0.1), {1, 1, 0.1});
  world.scene.add_ramp(at(0.5, 4, 0.5), {1, 2, 0.5});
  world.scene.add_sphere(at(0, 12, 2), 1.5, {0.3, 0, 0});
  world.scene.add_sphere(at(4, 18, 1), 1);
  world.state.character.walk.position = center;
}

/// Holds each control for a while, as a player does. `scale` shrinks the analogue ones.
template <class T>
void play_randomly(Playground<T>& world, Random& random, double scale = 1) {
  const auto sometimes = [&](double chance) { return uniform(random, 0, 1) < chance; };
  const auto axes = [&](double size) {
    return Vec2<T>{uniform(random, -size, size) * scale, uniform(random, -size, size) * scale};
  };
  CharacterInput<T>& input = world.input;
  if (sometimes(0.1)) input.look = sometimes(0.4) ? Vec2<T>{} : axes(0.08);
  if (sometimes(0.06)) input.move = sometimes(0.3) ? Vec2<T>{} : axes(1);
  if (sometimes(0.05)) input.modifiers.sway_amplitude = axes(2);
  if (sometimes(0.05)) input.modifiers.recoil_gain = abs(axes(2).x);
  if (sometimes(0.02)) input.clip = {sometimes(0.5), {axes(0.05).x, axes(0.05).y, 0}, axes(1).x};
  input.aim ^= sometimes(0.05);
  input.fire ^= sometimes(input.fire ? 0.025 : 0.2);
  input.sprint ^= sometimes(0.03);
  input.jump = sometimes(0.01);
  input.dive = sometimes(0.01);
  input.reload = sometimes(0.005);
  input.swap_shoulder = sometimes(0.01);
  input.next_fire_mode = sometimes(0.005);
  input.stance = static_cast<StanceRequest>(sometimes(0.02) ? uniform(random, 1, 3.99) : 0);
  if (sometimes(0.008)) {
    const auto weapons = static_cast<double>(world.config.character.weapons.size());
    input.weapon = static_cast<std::uint8_t>(uniform(random, 0, weapons - 0.01));
  }
}

/// Now and then does to the character each thing that a game may.
template <class T>
void meddle_randomly(Playground<T>& world, Random& random, double scale = 1) {
  const auto sometimes = [&](double chance) { return uniform(random, 0, 1) < chance; };
  const auto any_slot = [&] {
    const auto weapons = static_cast<double>(world.config.character.weapons.size());
    return static_cast<std::uint8_t>(uniform(random, 0, weapons - 0.01));
  };
  CharacterInput<T>& input = world.input;
  input.impulse = sometimes(0.04) ? random_point<T>(random, 12 * scale) : Vec3<T>{};
  if (sometimes(0.03)) {
    input.scripted = {sometimes(0.3), random_point<T>(random, 15 * scale), sometimes(0.6)};
  }
  if (sometimes(0.03)) input.modifiers.speed_scale = uniform(random, 0, 3 * scale);
  if (sometimes(0.03)) input.modifiers.spread_scale = uniform(random, 0, 30 * scale);
  if (sometimes(0.02)) input.holster = sometimes(0.3);
  input.drop = {};
  input.pick_up = {};
  if (sometimes(0.01)) input.drop = {any_slot()};
  if (sometimes(0.03)) input.pick_up = {{any_slot(), 2, uniform(random, 0, 9000 * scale)}};
}

}  // namespace aimstep::test
