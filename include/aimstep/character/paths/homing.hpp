#pragma once

#include "aimstep/character/firing_turn.hpp"

namespace aimstep {

/// A missile that follows a lock, or the point that its owner aims at.
struct HomingPath : BasicPath {
  template <class T>
  static bool takes(const WeaponConfig<T>& weapon) {
    return weapon.path == FiringPath::homing && weapon.own_path == 0;
  }

  /// Searches for a lock.
  template <class T, class Scene, class Shared>
  static void before_shots(FiringTurn<T, Scene, Shared>& firing, bool held) {
    if (!held) return;
    CharacterTurn<T>& turn = firing.turn;
    LockInput<T> asked;
    asked.view = {turn.out.camera.position, turn.out.camera.rotation * Vec3<T>::forward()};
    asked.owner = firing.owner;
    asked.weapon = firing.weapon.key;
    asked.searching = firing.weapon.homing.targeting != HomingTargeting::laser;
    asked.behind = turn.view_behind();
    asked.layers = firing.weapon.layers;
    LockOutput<T>& lock = firing.out.lock;
    turn.run(lock, firing.state.lock, firing.weapon.lock, asked, turn.tick, firing.scene);

    if (lock.lost) turn.events.add(EventKind::lock_lost);
    if (!lock.acquired) return;
    Event<T> event = turn.events.make(EventKind::lock_acquired);
    event.entity = lock.target;
    event.root = lock.root;
    event.position = lock.position;
    turn.events.add(event);
  }

  template <class Firing>
  static Refusal refusal(Firing& firing) {
    const bool needs_lock = firing.weapon.homing.targeting == HomingTargeting::lock;
    if (needs_lock && firing.out.lock.target == no_entity) return Refusal::no_lock;
    return firing.room_refusal(firing.shared.missiles.missiles);
  }

  template <class Firing, class T>
  static Vec3<T> send(Firing& firing, const Ray<T>& pellet, const ShotInfo<T>& shot) {
    MissileLaunch<T> missile;
    missile.ray = pellet;
    missile.owner = firing.owner;
    missile.target = firing.out.lock.target;
    missile.target_root = firing.out.lock.root;
    missile.sequence = shot.sequence;
    missile.random = make_stream(firing.turn.state.seed, Stream::missile, shot.sequence);
    missile.shot = shot;
    missile.layers = firing.weapon.layers;
    firing.refuse(launch_missile(firing.shared.missiles, firing.weapon.homing, missile));
    return pellet.origin;
  }

  /// Guides the owner's missiles, those from before a swap too.
  template <class Firing>
  static void after_shots(Firing& firing, bool held) {
    auto& pool = firing.shared.missiles;
    if (pool.missiles.empty()) return;
    start_guidance(pool, firing.owner, firing.turn.config.guidance_event);
    if (firing.turn.input.modifiers.stop_guidance) stop_guidance(pool, firing.owner);
    if (held && firing.weapon.homing.targeting == HomingTargeting::laser) {
      firing.turn.out.faults |= point_laser(pool, firing.owner, firing.aim_point());
    }
  }
};

}  // namespace aimstep
