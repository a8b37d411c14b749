// Scripted input: what is held over which ticks, and what they add up to in each tick.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "aimstep/character/input.hpp"
#include "aimstep/core/angles.hpp"

namespace aimstep::tool {

/// The part of an input that lasts. The default adds nothing to another.
template <class T>
struct HeldInput {
  CharacterInput<T> input{};
  Vec2<double> look_rate_deg{};
  bool sets_camera = false;
  bool sets_clip = false;
};

template <class T>
struct ScriptedInput {
  std::int64_t first_tick = 0;
  std::int64_t end_tick = 0;  ///< the first without it; later than `first_tick`
  HeldInput<T> held{};
  std::optional<std::uint8_t> weapon{};  ///< taken at the first tick, and kept
  std::optional<Vec3<T>> teleport_to{};  ///< at the first tick
};

template <class T>
Modifiers<T> overlapped(const Modifiers<T>& a, const Modifiers<T>& b) {
  const auto gain = [](Real<T> x, Real<T> y) { return minimum(x * y, 100); };
  const auto gains = [&](Vec2<T> x, Vec2<T> y) { return Vec2<T>{gain(x.x, y.x), gain(x.y, y.y)}; };
  return {gain(a.recoil_gain, b.recoil_gain),
          b.recoil_slot != 0 ? b.recoil_slot : a.recoil_slot,
          gains(a.sway_amplitude, b.sway_amplitude),
          gains(a.sway_frequency, b.sway_frequency),
          gain(a.reticle_multiplier, b.reticle_multiplier),
          a.can_aim && b.can_aim,
          a.can_fire && b.can_fire,
          a.interrupted || b.interrupted,
          a.conditions | b.conditions,
          a.hold_allows_aim && b.hold_allows_aim,
          a.stop_guidance || b.stop_guidance};
}

/// Rates and the stick add, gains multiply, a button is down if either holds it, and of the rest
/// the later wins.
template <class T>
HeldInput<T> overlapped(HeldInput<T> sum, const HeldInput<T>& later) {
  using I = CharacterInput<T>;
  for (const auto button : {&I::aim, &I::fire, &I::sprint, &I::jump, &I::dive, &I::reload,
                            &I::interact, &I::swap_shoulder, &I::next_fire_mode}) {
    sum.input.*button |= later.input.*button;
  }
  sum.look_rate_deg = sum.look_rate_deg + later.look_rate_deg;
  sum.input.move = sum.input.move + later.input.move;
  sum.input.modifiers = overlapped(sum.input.modifiers, later.input.modifiers);
  if (later.input.stance != StanceRequest::none) sum.input.stance = later.input.stance;
  if (later.sets_camera) sum.input.camera = later.input.camera;
  if (later.sets_clip) sum.input.clip = later.input.clip;
  sum.sets_camera |= later.sets_camera;
  sum.sets_clip |= later.sets_clip;
  return sum;
}

/// The inputs in force are the leaves of a binary tree of sums. So one that starts or ends costs
/// log n however many overlap, and leaves no rounding error behind.
template <class T>
class Script {
 public:
  /// `inputs` are in order of their first ticks, and must outlive the script.
  Script(const std::vector<ScriptedInput<T>>& inputs, std::int32_t tick_rate)
      : inputs_(inputs), tick_rate_(tick_rate), by_end_(inputs.size()) {
    while (leaves_ < inputs.size()) leaves_ *= 2;
    sums_.resize(2 * leaves_);
    std::iota(by_end_.begin(), by_end_.end(), std::size_t{0});
    std::sort(by_end_.begin(), by_end_.end(), [&](std::size_t a, std::size_t b) {
      return inputs[a].end_tick < inputs[b].end_tick;
    });
  }

  /// Call it with 0, 1, 2 and so on.
  CharacterInput<T> at(std::int64_t tick) {
    std::optional<Vec3<T>> teleport_to;
    for (; ended_ < inputs_.size() && inputs_[by_end_[ended_]].end_tick <= tick; ++ended_) {
      put(by_end_[ended_], {});
    }
    for (; started_ < inputs_.size() && inputs_[started_].first_tick <= tick; ++started_) {
      const ScriptedInput<T>& starting = inputs_[started_];
      put(started_, starting.held);
      weapon_ = starting.weapon.value_or(weapon_);
      if (starting.teleport_to) teleport_to = starting.teleport_to;
    }
    CharacterInput<T> input = sums_[1].input;
    input.look = {turn_in_a_tick(sums_[1].look_rate_deg.x),
                  turn_in_a_tick(sums_[1].look_rate_deg.y)};
    input.weapon = weapon_;
    input.teleport = teleport_to.has_value();
    input.teleport_to = teleport_to.value_or(Vec3<T>{});
    return input;
  }

 private:
  Real<T> turn_in_a_tick(Real<double> rate_deg) const {
    return real_cast<T>(radians(rate_deg) / tick_rate_);
  }

  void put(std::size_t index, const HeldInput<T>& held) {
    sums_[leaves_ + index] = held;
    for (std::size_t node = (leaves_ + index) / 2; node > 0; node /= 2) {
      sums_[node] = overlapped(sums_[2 * node], sums_[2 * node + 1]);
    }
  }

  const std::vector<ScriptedInput<T>>& inputs_;
  std::int32_t tick_rate_;
  std::vector<std::size_t> by_end_;
  std::size_t leaves_ = 1;
  std::vector<HeldInput<T>> sums_;
  std::size_t started_ = 0;
  std::size_t ended_ = 0;
  std::uint8_t weapon_ = 0;
};

}  // namespace aimstep::tool
