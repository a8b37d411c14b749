#pragma once

#include "aimstep/character/firing_turn.hpp"

namespace aimstep {

/// A beam that warms up, and overheats.
struct LaserPath : BasicPath {
  static constexpr bool continuous = true;

  template <class T>
  static bool takes(const WeaponConfig<T>& weapon) {
    return weapon.path == FiringPath::laser && weapon.own_path == 0;
  }

  template <class T, class Scene, class Shared>
  static void before_shots(FiringTurn<T, Scene, Shared>& firing, bool held) {
    if (!held) return;
    CharacterTurn<T>& turn = firing.turn;
    const MuzzleOutput<T>& muzzle = firing.out.muzzle;
    const TargetSnapshot<T>& target = turn.out.target;

    LaserInput<T> asked;
    asked.trigger = firing.trigger && !firing.out.wind_up.waits;
    if (asked.trigger) asked.gate = firing.continuous_refusal();
    // A limited shot has left the target, so the focus is sought along the shot instead.
    const bool along_shot = muzzle.limited || muzzle.point_blank != no_entity;
    asked.view = along_shot ? muzzle.shot : Ray<T>{target.origin, normalize_or(target.swayed, {})};
    asked.muzzle = muzzle.shot.origin;
    asked.owner = firing.owner;
    asked.layers = firing.weapon.layers;
    LaserOutput<T>& beam = firing.out.laser;
    LaserConfig<T> config = firing.weapon.laser;
    if (firing.weapon.heat.enabled) config.heat_growth = config.hold_time = 0;
    if (firing.weapon.wind_up.enabled) config.warmup_threshold = 0;
    turn.run(beam, firing.state.laser, config, asked, turn.tick, firing.scene);
    firing.beam_steps = beam.firing_steps;
    if (firing.weapon.wind_up.enabled) {
      beam.warmup = firing.weapon.laser.warmup_threshold * firing.out.wind_up.progress;
    }

    firing.refuse(beam.refusal);
    if (beam.started) firing.count_shot();
    if (beam.hit) beam.impact.shot = firing.shot_info(firing.state.fire.sequence - 1);
    const EntityId touched = beam.hit ? beam.impact.entity : no_entity;
    if (beam.hit && (touched != firing.state.beam_entity || beam.started)) {
      turn.events.add_hit(FiringPath::laser, beam.impact);
    }
    firing.state.beam_entity = touched;
    if (beam.ended) turn.events.add(EventKind::beam_ended);
  }
};

}  // namespace aimstep
