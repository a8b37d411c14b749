#pragma once

#include "aimstep/character/firing_turn.hpp"

namespace aimstep {

/// A stream of particles, in the shared pool.
struct SprayPath : BasicPath {
  static constexpr bool continuous = true;

  template <class T>
  static bool takes(const WeaponConfig<T>& weapon) {
    return weapon.path == FiringPath::spray && weapon.own_path == 0;
  }

  /// It also runs, with no births, while particles from before a swap are alive.
  template <class T, class Scene, class Shared>
  static void before_shots(FiringTurn<T, Scene, Shared>& firing, bool held) {
    FiringState<T>& state = firing.state;
    if (!held && !state.spray.active) return;
    CharacterTurn<T>& turn = firing.turn;
    const bool pulled = held && firing.trigger && !firing.out.wind_up.waits;
    const Refusal gate = pulled ? firing.continuous_refusal() : Refusal::none;

    SprayEmitterConfig<T> config = firing.weapon.spray;
    config.cone_deg = minimum(config.cone_deg * turn.input.modifiers.spread_scale, 90);
    SprayEmitterInput<T> asked;
    asked.muzzle = firing.out.muzzle.shot;
    asked.owner = firing.owner;
    asked.firing = pulled && gate == Refusal::none;
    asked.shot = firing.shot_info(state.fire.sequence - (state.spray.lit() ? 1 : 0));
    asked.layers = firing.weapon.layers;
    const FireConfig<T>& tank = firing.weapon.fire;
    if (asked.firing) asked.fuel = detail::rounds_up_to(asked.fuel, state.fire.magazine, tank);
    SprayEmitterOutput<T>& spray = firing.out.spray;
    turn.run(spray, state.spray, config, asked, turn.tick, firing.shared.spray);
    spend_rounds(state.fire.magazine, tank, spray.fuel_used);
    if (asked.firing) firing.beam_steps = steps_in(turn.tick, detail::heat_step_rate);

    // A tank that runs dry within a tick is the next tick's gate, which starts the reload.
    const Refusal own = spray.refusal == Refusal::empty_magazine ? Refusal::none : spray.refusal;
    firing.refuse(refuse_once(state.reported, pulled, gate != Refusal::none ? gate : own));
    if (spray.ended) turn.events.add(EventKind::spray_ended);
    if (spray.started) firing.count_shot();
  }
};

}  // namespace aimstep
