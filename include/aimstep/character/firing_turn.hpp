// What a firing path is, and what it is given.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/character/shared.hpp"
#include "aimstep/character/turn.hpp"

namespace aimstep {
namespace detail {

/// Reports the shot and queues its kick, which the next tick's springs take.
template <class Firing, class T>
void commit_shot(Firing& firing, const DueShot<T>& shot) {
  CharacterTurn<T>& turn = firing.turn;
  const WeaponConfig<T>& weapon = turn.weapon();
  FiringOutput<T>& out = turn.out.firing;
  out.handled = out.fired = true;
  Event<T> event = turn.events.make(EventKind::shot, weapon.path);
  event.number = shot.sequence;
  event.position = out.muzzle.shot.origin;
  event.vector = event.direction = out.muzzle.shot.direction;
  event.value = out.charge.shot.latched;
  event.shot = firing.shot_info(shot.sequence);
  turn.events.add(event);

  RecoilKick<T> kick;
  kick.profile = weapon.recoil;
  kick.scale = turn.input.modifiers.recoil_gain * out.charge.shot.recoil_factor *
               turn.config.aim.recoil_gain * turn.out.steadiness.recoil * shot.rounds;
  kick.time = recoil_time(Tick{shot.tick.index + 1, shot.tick.rate}, shot.fraction);
  kick.weapon = weapon.key;
  kick.sequence = shot.sequence;
  kick.slot = turn.input.modifiers.recoil_slot;
  turn.out.faults |= queue_recoil(turn.state.recoil, kick);
}

}  // namespace detail

/// One character's firing in one tick. Fire control, the magazine, spread and recoil are shared,
/// so a path needs only this.
template <class T, class Scene, class Shared>
class FiringTurn {
 public:
  FiringTurn(CharacterTurn<T>& character, Scene& world, Shared& pools)
      : turn(character), scene(world), shared(pools) {}

  CharacterTurn<T>& turn;
  Scene& scene;
  Shared& shared;
  const WeaponConfig<T>& weapon = turn.weapon();
  FiringState<T>& state = turn.state.firing;
  FiringOutput<T>& out = turn.out.firing;
  const EntityId owner = turn.state.id;
  bool trigger = false;           ///< down, and not held through a swap
  Refusal unfit = Refusal::none;  ///< why the weapon itself cannot fire, such as a reload
  std::int32_t beam_steps = 0;  ///< of 1/60 s, that a continuous path fired for: they heat the sink
  std::int32_t rounds_fired = 0;  ///< so far in this tick, by a path with a rate of fire

  /// Of the sink, with this tick's shots so far.
  HeatState<T> heat() const { return detail::heated(state.heat, weapon.heat, rounds_fired); }

  /// The round that heat or a charge puts in place of the weapon's own, or null.
  const OtherRound<T>* other_round() const {
    const OtherRound<T>* found = nullptr;
    for (const OtherRound<T>& entry : weapon.payload.others) {
      const bool by_heat = entry.use == RoundUse::heat && weapon.heat.enabled &&
                           heat().heat_x60 >= entry.from * detail::heat_step_rate;
      const bool by_charge =
          entry.use == RoundUse::charge && weapon.charged && out.charge.shot.latched >= entry.from;
      if (by_heat || by_charge) found = &entry;
    }
    return found;
  }

  /// Where the weapon aims.
  Vec3<T> aim_point() const { return turn.out.target.origin + turn.out.target.swayed; }

  /// The next round's, with the speed that a charge gave it: pair 0 scales that (D).
  BallisticsConfig<T> ballistics() const {
    const OtherRound<T>* other = other_round();
    BallisticsConfig<T> config = other != nullptr ? other->ballistics : weapon.ballistics;
    if (!weapon.charged) return config;
    config.speed *= out.charge.shot.factors[0];
    const std::int64_t needed = ballistic_substeps_needed(config);
    if (needed > config.substeps && needed <= max_ballistic_substeps) {
      config.substeps = static_cast<std::uint32_t>(needed);
    }
    return config;
  }

  /// `unsupported` if those are too fast for their drag to be integrated.
  Refusal ballistics_refusal() const {
    BallisticsConfig<T> config = ballistics();
    return detail::admit_ballistics(config) ? Refusal::none : Refusal::unsupported;
  }

  /// `pool_full`, and a fault, unless the list has room for every pellet of a shot.
  template <class List>
  Refusal room_refusal(const List& list) {
    const std::int32_t rounds =
        detail::rounds_of_shot(state.fire.magazine, weapon.fire, out.fire.mode);
    const auto pellets = static_cast<std::size_t>(weapon.spread.pellets) *
                         static_cast<std::size_t>(rounds > 1 ? rounds : 1);
    if (list.size() + pellets <= list.capacity()) return Refusal::none;
    turn.out.faults.out_of_capacity = true;
    return Refusal::pool_full;
  }

  /// Why nothing may leave the muzzle now. Otherwise `out.muzzle.shot` is where it leaves. The
  /// scene is asked about cover once a tick.
  Refusal muzzle_refusal() {
    if (!turn.input.modifiers.can_fire) return Refusal::forbidden;
    const TargetSnapshot<T>& target = turn.out.target;
    if (validity_of(target, weapon.key, turn.tick) != TargetValidity::valid) {
      return Refusal::stale_target;
    }
    if (muzzle_aimed_) return out.muzzle.refusal;
    MuzzleInput<T> asked;
    asked.body = turn.out.shoulder;
    asked.barrel = turn.out.muzzle;
    asked.aim_point = aim_point();
    asked.owner = owner;
    asked.on_target = turn.view_on_target;
    // A heavy weapon may trail the view by more than a right angle.
    asked.forward = dot(target.swayed, target.desired) > 0 ? target.desired : target.swayed;
    asked.layers = weapon.layers;
    out.muzzle = turn.noted(aim_muzzle(turn.config.muzzle, asked, scene));
    muzzle_aimed_ = true;
    const BodyFitOutput<T>& fit = turn.out.body_fit;
    const bool turned_away =
        turn.out.grip_weight >= 1 && fit.gun_turn > radians(turn.config.muzzle.max_angle_deg);
    if (turned_away && out.muzzle.refusal == Refusal::none && out.muzzle.point_blank == no_entity) {
      out.muzzle.refusal = Refusal::muzzle_blocked;
      out.muzzle.cover.id = fit.cover;
    }
    return out.muzzle.refusal;
  }

  /// Why a beam or a stream may not leave now. Nor should it while `out.wind_up.waits`.
  Refusal continuous_refusal() { return unfit != Refusal::none ? unfit : muzzle_refusal(); }

  /// Makes this the tick's refusal, unless it is `none`.
  void refuse(Refusal reason) {
    if (reason != Refusal::none) out.refusal = reason;
  }

  /// For the shot of that number. `state.fire.sequence` is the next.
  ShotInfo<T> shot_info(std::uint32_t sequence) const {
    ShotInfo<T> shot{weapon.key, sequence, weapon.projectile_type};
    if (weapon.charged) {
      shot.projectile_type = out.charge.shot.projectile;
      shot.charge_factors = out.charge.shot.factors;
    }
    if (const OtherRound<T>* other = other_round())
      shot.projectile_type = other->round.projectile_type;
    return shot;
  }

  /// For a continuous path: its start counts as one shot, with an event and a kick.
  void count_shot() { detail::commit_shot(*this, DueShot<T>{turn.tick, 0, state.fire.sequence++}); }

 private:
  bool muzzle_aimed_ = false;
};

/// The base of a firing path. Add `bool takes(const WeaponConfig<T>&)`, and hide what you need of
/// the rest. Each member is given the FiringTurn.
struct BasicPath {
  /// A beam or a stream, which has no rate of fire. It works in `before_shots`.
  static constexpr bool continuous = false;

  /// Called on every tick. `held` is false while the hands hold another path's weapon, or none.
  template <class Firing>
  static void before_shots(Firing& /*firing*/, bool /*held*/) {}

  /// Why a shot could not leave now. A shot is all of its pellets or none.
  template <class Firing>
  static Refusal refusal(Firing& /*firing*/) {
    return Refusal::none;
  }

  /// Sends one pellet, after spread, and returns where its tracer ends.
  template <class Firing, class T>
  static Vec3<T> send(Firing& /*firing*/, const Ray<T>& pellet, const ShotInfo<T>& /*shot*/) {
    return pellet.origin;
  }

  /// As `before_shots`.
  template <class Firing>
  static void after_shots(Firing& /*firing*/, bool /*held*/) {}
};

}  // namespace aimstep
