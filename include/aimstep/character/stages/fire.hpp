// Dispatch (P): the trigger goes to the one path that takes the weapon, and to no other.
#pragma once

#include <cstddef>
#include <type_traits>

#include "aimstep/character/detail/fire_control.hpp"
#include "aimstep/character/paths/arc.hpp"
#include "aimstep/character/paths/hitscan.hpp"
#include "aimstep/character/paths/homing.hpp"
#include "aimstep/character/paths/laser.hpp"
#include "aimstep/character/paths/projectile.hpp"
#include "aimstep/character/paths/spray.hpp"

namespace aimstep {
namespace detail {

template <class T, class Scene, class Shared, class... Paths>
void dispatch(FiringTurn<T, Scene, Shared>& firing, bool armed, Paths&&... paths) {
  constexpr std::size_t none = sizeof...(Paths);
  std::size_t taker = none;
  const auto for_each_path = [&](auto&& use) {
    std::size_t index = 0;
    (use(paths, index++), ...);
  };
  bool continuous = false;
  for_each_path([&](auto& path, std::size_t index) {
    if (!armed || taker != none || !path.takes(firing.weapon)) return;
    taker = index;
    continuous = std::decay_t<decltype(path)>::continuous;
  });
  const auto refusal = [&] {
    Refusal reason = Refusal::unsupported;
    for_each_path([&](auto& path, std::size_t index) {
      if (index == taker) reason = path.refusal(firing);
    });
    return reason;
  };
  const auto send = [&](const Ray<T>& pellet, const ShotInfo<T>& shot) {
    Vec3<T> end;
    for_each_path([&](auto& path, std::size_t index) {
      if (index == taker) end = path.send(firing, pellet, shot);
    });
    return end;
  };

  if (continuous) tend_continuous(firing);
  for_each_path([&](auto& path, std::size_t index) { path.before_shots(firing, index == taker); });
  if (armed && !continuous) fire_shots(firing, refusal, send);
  for_each_path([&](auto& path, std::size_t index) { path.after_shots(firing, index == taker); });
  if (armed) tend_after_shots(firing, continuous);
}

}  // namespace detail

/// The `fire` stage, with paths of your own. They are offered the weapon before the library's six.
/// A weapon that no path takes is refused as `unsupported`.
template <class T, class Scene, class Shared, class... Paths>
void fire_weapon(CharacterTurn<T>& turn, Scene& scene, Shared& shared, Paths&&... own) {
  FiringTurn<T, Scene, Shared> firing(turn, scene, shared);
  FiringState<T>& state = firing.state;
  FiringOutput<T>& out = firing.out;
  const bool armed = !state.unarmed && state.slot < state.carried.size();
  state.awaiting_release &= turn.input.fire;
  firing.trigger = armed && turn.input.fire && !state.awaiting_release;
  out.path = firing.weapon.path;
  out.handled = firing.trigger;
  if (armed) {
    detail::select_mode(firing);
    detail::select_rate(firing);
  }
  detail::cool_stowed_sinks(turn);

  // The spray is last, so that the end of an old one is reported after a new lock or beam.
  detail::dispatch(firing, armed, own..., HitscanPath{}, ProjectilePath{}, ArcPath{}, LaserPath{},
                   HomingPath{}, SprayPath{});
  if (out.refusal == Refusal::none) return;
  turn.events.add(EventKind::refusal, turn.out.muzzle.origin, out.refusal, 0, out.muzzle.cover.id);
}

}  // namespace aimstep
