// Stage 7 (P): the trigger goes to the one path that the weapon names, and to no other.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "aimstep/character/detail/turn.hpp"
#include "aimstep/character/shared.hpp"

namespace aimstep::detail {

template <class T, class Shared, class Scene>
class Dispatcher {
 public:
  Dispatcher(Turn<T>& turn, Shared& shared, Scene& scene)
      : turn_(turn), shared_(shared), scene_(scene) {}

  void run() {
    out_.path = weapon_.path;
    state_.awaiting_release &= turn_.input.fire;
    trigger_ = turn_.input.fire && !state_.awaiting_release;
    out_.handled = trigger_;
    select_mode();
    if (weapon_.path == FiringPath::homing) search_for_lock();
    if (weapon_.path == FiringPath::laser) run_laser();
    if (weapon_.path == FiringPath::spray || state_.spray.active) run_spray();
    if (!is_continuous(weapon_.path)) run_fire_control();
    if (!shared_.missiles.missiles.empty()) guide_missiles();
    if (out_.refusal != Refusal::none) {
      turn_.events.add(EventKind::refusal, turn_.out.muzzle.origin, out_.refusal, 0,
                       out_.muzzle.cover.id);
    }
  }

 private:
  EntityId owner() const { return turn_.state.id; }
  CarriedWeapon<T>& held() { return state_.carried[state_.slot]; }
  Vec3<T> aim_point() const { return turn_.out.target.origin + turn_.out.target.swayed; }

  void report(bool happened, EventKind kind) {
    if (happened) turn_.events.add(turn_.events.make(kind));
  }

  void select_mode() {
    const std::size_t modes = weapon_.fire.modes.size();
    const bool advances = turn_.pressed.next_fire_mode && modes > 1;
    out_.selector = static_cast<std::uint8_t>((held().selector + (advances ? 1U : 0U)) % modes);
    held().selector = out_.selector;
    if (!advances) return;
    cancel_fire(state_.fire);
    turn_.events.add(EventKind::fire_mode_changed, turn_.out.walk.position,
                     weapon_.fire.modes[out_.selector], out_.selector);
  }

  /// Asks the scene about cover once a tick, and only when something tries to fire.
  Refusal muzzle_refusal() {
    if (validity_of(turn_.out.target, weapon_.key, turn_.tick) != TargetValidity::valid) {
      return Refusal::stale_target;
    }
    if (!muzzle_aimed_) {
      const TargetSnapshot<T>& target = turn_.out.target;
      MuzzleInput<T> asked{turn_.out.shoulder, turn_.out.muzzle, aim_point(), owner()};
      asked.on_target = turn_.view_on_target;
      // A heavy weapon may trail the view by more than a right angle.
      asked.forward = dot(target.swayed, target.desired) > 0 ? target.desired : target.swayed;
      out_.muzzle = turn_.noted(aim_muzzle(turn_.config.muzzle, asked, scene_));
      muzzle_aimed_ = true;
    }
    return out_.muzzle.refusal;
  }

  /// Why a beam or a stream may not run now.
  Refusal stream_refusal() {
    if (!trigger_) return Refusal::none;
    return turn_.input.modifiers.can_fire ? muzzle_refusal() : Refusal::forbidden;
  }

  ShotInfo<T> shot_info(std::uint32_t sequence) const {
    if (!weapon_.charged) return {weapon_.key, sequence, weapon_.projectile_type};
    return {weapon_.key, sequence, out_.charge.shot.projectile, out_.charge.shot.factors};
  }

  /// Reports the shot and queues its kick, which the next tick's springs take.
  void commit(const DueShot<T>& shot) {
    const Modifiers<T>& modifiers = turn_.input.modifiers;
    out_.handled = out_.fired = true;
    Event<T> event = turn_.events.make(EventKind::shot, weapon_.path);
    event.number = shot.sequence;
    event.position = out_.muzzle.shot.origin;
    event.vector = event.direction = out_.muzzle.shot.direction;
    event.value = out_.charge.shot.latched;
    event.shot = shot_info(shot.sequence);
    turn_.events.add(event);
    turn_.out.faults |= queue_recoil(
        turn_.state.recoil, {weapon_.recoil, modifiers.recoil_gain * out_.charge.shot.recoil_factor,
                             recoil_time(Tick{shot.tick.index + 1, shot.tick.rate}, shot.fraction),
                             weapon_.key, shot.sequence, modifiers.recoil_slot});
  }

  void commit_stream() { commit({turn_.tick, 0, state_.fire.sequence++}); }

  void run_laser() {
    const TargetSnapshot<T>& target = turn_.out.target;
    const Refusal gate = stream_refusal();
    // A limited shot has left the target, so the focus is sought along the shot instead.
    const bool along_shot = out_.muzzle.limited || out_.muzzle.point_blank != no_entity;
    const Ray<T> view =
        along_shot ? out_.muzzle.shot : Ray<T>{target.origin, normalize_or(target.swayed, {})};
    out_.laser = turn_.noted(step(state_.laser, weapon_.laser,
                                  {trigger_, view, out_.muzzle.shot.origin, owner(), gate},
                                  turn_.tick, scene_));
    out_.refusal = out_.laser.refusal;
    if (out_.laser.started) commit_stream();
    if (out_.laser.hit) out_.laser.impact.shot = shot_info(state_.fire.sequence - 1);
    const EntityId touched = out_.laser.hit ? out_.laser.impact.entity : no_entity;
    if (out_.laser.hit && (touched != state_.beam_entity || out_.laser.started)) {
      turn_.events.add_hit(FiringPath::laser, out_.laser.impact);
    }
    state_.beam_entity = touched;
    report(out_.laser.ended, EventKind::beam_ended);
  }

  /// It also runs, with no births, while particles from before a swap are alive.
  void run_spray() {
    const bool pulled = trigger_ && weapon_.path == FiringPath::spray;
    Refusal refusal = pulled ? stream_refusal() : Refusal::none;
    const ShotInfo<T> pull = shot_info(state_.fire.sequence - (state_.spray.lit() ? 1 : 0));
    out_.spray =
        turn_.noted(step(state_.spray, weapon_.spray,
                         {out_.muzzle.shot, owner(), pulled && refusal == Refusal::none, pull},
                         turn_.tick, shared_.spray));
    if (refusal == Refusal::none) refusal = out_.spray.refusal;
    if (refusal != Refusal::none && refusal != state_.reported) {
      out_.refusal = state_.reported = refusal;
    }
    if (!pulled) state_.reported = Refusal::none;
    report(out_.spray.ended, EventKind::spray_ended);
    if (out_.spray.started) commit_stream();
  }

  void search_for_lock() {
    const CameraOutput<T>& camera = turn_.out.camera;
    out_.lock = turn_.noted(step(state_.lock, weapon_.lock,
                                 {{camera.position, camera.rotation * Vec3<T>::forward()},
                                  owner(),
                                  weapon_.key,
                                  weapon_.homing.targeting != HomingTargeting::laser,
                                  turn_.view_behind()},
                                 turn_.tick, scene_));
    report(out_.lock.lost, EventKind::lock_lost);
    if (!out_.lock.acquired) return;
    Event<T> event = turn_.events.make(EventKind::lock_acquired);
    event.entity = out_.lock.target;
    event.root = out_.lock.root;
    event.position = out_.lock.position;
    turn_.events.add(event);
  }

  void guide_missiles() {
    start_guidance(shared_.missiles, owner(), turn_.config.guidance_event);
    if (turn_.input.modifiers.stop_guidance) stop_guidance(shared_.missiles, owner());
    if (weapon_.path == FiringPath::homing && weapon_.homing.targeting == HomingTargeting::laser) {
      turn_.out.faults |= point_laser(shared_.missiles, owner(), aim_point());
    }
  }

  void run_charge(bool forbidden) {
    ChargeConfig<T> config = weapon_.charge;
    config.overcharge &= !weapon_.charge_safety[out_.selector];
    if (config.default_projectile == 0) config.default_projectile = weapon_.projectile_type;
    out_.charge = turn_.noted(
        step(state_.charge, config, {trigger_, forbidden, weapon_.key, out_.selector}, turn_.tick));
    out_.refusal = out_.charge.refusal;
  }

  void run_fire_control() {
    const bool forbidden = !turn_.input.modifiers.can_fire;
    if (weapon_.charged) run_charge(forbidden);
    const bool was_reloading = state_.fire.reloading;
    const std::size_t first_event = turn_.out.events.size();
    out_.fire = turn_.noted(control_fire(
        state_.fire, weapon_.fire,
        {trigger_ && !weapon_.charged, turn_.pressed.reload, forbidden, out_.selector,
         out_.charge.released},
        turn_.tick, [&] { return shot_refusal(); },
        [&](const DueShot<T>& shot) { return fire(shot); }));
    if (out_.fire.refusal != Refusal::none) out_.refusal = out_.fire.refusal;
    out_.handled |= out_.refusal != Refusal::none;
    report_reloads(was_reloading, first_event);
  }

  /// In the order they happened: a reload ends before the tick's shots, and starts after them.
  void report_reloads(bool was_reloading, std::size_t first_event) {
    auto& events = turn_.out.events;
    Event<T>* const after_shots = events.end();
    report(out_.fire.reload_finished && !was_reloading, EventKind::reload_started);
    report(out_.fire.reload_finished, EventKind::reload_finished);
    std::rotate(events.begin() + first_event, after_shots, events.end());
    report(out_.fire.reload_started && state_.fire.reloading, EventKind::reload_started);
  }

  /// A shot is all of its pellets or none, so every reason to refuse is found before a draw.
  Refusal shot_refusal() {
    if (const Refusal refusal = spread_refusal(weapon_.spread); refusal != Refusal::none) {
      return refusal;
    }
    if (weapon_.path == FiringPath::homing && weapon_.homing.targeting == HomingTargeting::lock &&
        out_.lock.target == no_entity) {
      return Refusal::no_lock;
    }
    const bool flies = weapon_.path == FiringPath::projectile ||
                       (weapon_.path == FiringPath::hitscan && weapon_.has_ballistics);
    if (BallisticsConfig<T> flight = ballistics(); flies && !admit_ballistics(flight)) {
      return Refusal::unsupported;
    }
    const auto lacks_room = [&](FiringPath path, const auto& pool) {
      return weapon_.path == path &&
             pool.size() + static_cast<std::size_t>(weapon_.spread.pellets) > pool.capacity();
    };
    if (lacks_room(FiringPath::projectile, shared_.projectiles) ||
        lacks_room(FiringPath::arc, shared_.arcs.arcs) ||
        lacks_room(FiringPath::homing, shared_.missiles.missiles)) {
      turn_.out.faults.out_of_capacity = true;
      return Refusal::pool_full;
    }
    return muzzle_refusal();
  }

  Refusal fire(const DueShot<T>& shot) {
    commit(shot);
    for (std::int32_t i = 0; i < weapon_.spread.pellets; ++i) {
      const SpreadOutput<T> pellet =
          turn_.noted(draw_pellet(state_.spread, weapon_.spread, out_.muzzle.shot.direction));
      const Vec3<T> end =
          send({out_.muzzle.shot.origin, pellet.direction}, shot_info(shot.sequence));
      push_or_report(out_.pellets, {pellet.direction, end}, turn_.out.faults);
    }
    return Refusal::none;
  }

  /// A charge's pair 0 scales the speed (D), which may then need more substeps.
  BallisticsConfig<T> ballistics() const {
    BallisticsConfig<T> config = weapon_.ballistics;
    if (!weapon_.charged) return config;
    config.speed *= out_.charge.shot.factors[0];
    const std::int64_t needed = ballistic_substeps_needed(config);
    if (needed > config.substeps && needed <= max_ballistic_substeps) {
      config.substeps = static_cast<std::uint32_t>(needed);
    }
    return config;
  }

  /// Sends one pellet down the path, and returns where its tracer ends.
  Vec3<T> send(const Ray<T>& ray, const ShotInfo<T>& shot) {
    if (weapon_.path == FiringPath::hitscan) return scan(ray, shot);
    Refusal refusal = Refusal::none;
    if (weapon_.path == FiringPath::projectile) {
      refusal = launch(shared_.projectiles, ballistics(), ray, owner(), shot.projectile_type, shot);
    } else if (weapon_.path == FiringPath::arc) {
      const Real<T> reach = shot.charge_factors[3];  // D
      refusal = launch_arc(shared_.arcs, weapon_.arc,
                           {arc_ray(ray), owner(), shot.sequence, reach, shot});
    } else {
      refusal = launch_missile(
          shared_.missiles, weapon_.homing,
          {ray, owner(), out_.lock.target, shot.sequence,
           make_stream(turn_.state.seed, Stream::missile, shot.sequence), out_.lock.root, shot});
    }
    if (refusal != Refusal::none) out_.refusal = refusal;
    return ray.origin;
  }

  /// An arc's gate looks at a target's centre, which at point-blank range may be far off the line.
  Ray<T> arc_ray(const Ray<T>& ray) {
    if (out_.muzzle.point_blank == no_entity) return ray;
    const Location<T> target = checked_locate<T>(scene_, out_.muzzle.point_blank, turn_.out.faults);
    if (!target.found) return ray;
    return {ray.origin, normalize_or(target.position - ray.origin, ray.direction)};
  }

  Vec3<T> scan(const Ray<T>& ray, const ShotInfo<T>& shot) {
    HitscanOutput<T> scanned = turn_.noted(fire_hitscan(weapon_.hitscan, {ray, owner()}, scene_));
    if (!scanned.hit) return scanned.end;
    if (weapon_.has_ballistics) {
      const BallisticFalloff<T> left = ballistic_falloff(ballistics(), scanned.distance);
      scanned.impact.speed = left.speed;
      scanned.impact.damage_fraction = left.damage_fraction;
    }
    scanned.impact.shot = shot;
    turn_.events.add_hit(FiringPath::hitscan, scanned.impact);
    return scanned.end;
  }

  Turn<T>& turn_;
  Shared& shared_;
  Scene& scene_;
  FiringState<T>& state_ = turn_.state.firing;
  const WeaponConfig<T>& weapon_ = turn_.weapon;
  FiringOutput<T>& out_ = turn_.out.firing;
  bool trigger_ = false;
  bool muzzle_aimed_ = false;
};

}  // namespace aimstep::detail
