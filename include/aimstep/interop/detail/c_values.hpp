// Between the C interface's structs and the library's.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "aimstep/character/inventory.hpp"
#include "aimstep/character/simulation.hpp"
#include "aimstep/interop/detail/c_arguments.hpp"

namespace aimstep::detail::c_api {

inline Vec2<> from_c(aimstep_vec2 v) {
  return {v.x, v.y};
}
inline Vec3<> from_c(aimstep_vec3 v) {
  return {v.x, v.y, v.z};
}
inline Transform<> from_c(const aimstep_transform& t) {
  return {from_c(t.position), {t.rotation.x, t.rotation.y, t.rotation.z, t.rotation.w}};
}

inline float to_c(Real<float> x) {
  return x.raw();
}
inline aimstep_vec2 to_c(const Vec2<>& v) {
  return {to_c(v.x), to_c(v.y)};
}
inline aimstep_vec3 to_c(const Vec3<>& v) {
  return {to_c(v.x), to_c(v.y), to_c(v.z)};
}
inline aimstep_quat to_c(const Quat<>& q) {
  return {to_c(q.x), to_c(q.y), to_c(q.z), to_c(q.w)};
}
inline aimstep_transform to_c(const Transform<>& t) {
  return {to_c(t.position), to_c(t.rotation)};
}

/// A flag, an enum or a count.
template <class V, std::enable_if_t<std::is_integral_v<V> || std::is_enum_v<V>, int> = 0>
constexpr std::uint32_t to_c(V value) {
  return static_cast<std::uint32_t>(value);
}

/// What does not fit becomes 255, which no slot or enum has, and so is refused.
template <class Byte = std::uint8_t>
Byte to_byte(std::uint32_t value) {
  return static_cast<Byte>(value < 255 ? value : 255);
}

inline void describe_movement(aimstep_output& c, const CharacterOutput<>& out) {
  c.yaw = to_c(out.yaw);
  c.pitch = to_c(out.pitch);
  c.feet = to_c(out.walk.position);
  c.velocity = to_c(out.walk.velocity);
  c.actor_yaw = to_c(out.posture.facing.yaw);
  c.radius = to_c(out.posture.stance.radius);
  c.half_height = to_c(out.posture.stance.half_height);
  c.grounded = to_c(out.walk.grounded);
  c.stance = to_c(out.posture.stance.stance);
  c.dive_phase = to_c(out.posture.dive.phase);
}

inline void describe_view(aimstep_output& c, const CharacterOutput<>& out) {
  c.camera = to_c(Transform<>{out.displayed_camera, out.camera.rotation});
  c.fov_deg = to_c(out.camera.fov_deg);
  c.aiming = to_c(out.posture.aiming);
  c.scope_weight = to_c(out.scope.weight);
  c.magnification = to_c(out.scope.magnification);
  c.assist_target = out.aim_assist.target;
  c.aim_progress = to_c(out.aim.progress);
  c.aim_point = to_c(out.target.origin + out.target.swayed);
  c.reticle_follow = to_c(out.reticle.follow);
  c.reticle_extent = to_c(out.reticle.layout.extent);
  c.center_shown = to_c(out.reticle.center_shown);
  c.follow_shown = to_c(out.reticle.follow_shown);
  c.ticks_shown = to_c(out.reticle.ticks_shown);
}

inline void describe_body(aimstep_output& c, const CharacterOutput<>& out) {
  c.animation = to_c(out.prone.animation);
  c.move_direction = to_c(out.prone.move_direction);
  c.gait_speed = to_c(out.gait.speed);
  c.gait_direction = to_c(out.gait.direction);
  c.air_weight = to_c(out.gait.air_weight);
  c.lowered = to_c(out.posture.stance.lowered);
  c.dive_blend = to_c(out.posture.dive.blend);
  c.dive_clip_time = to_c(out.posture.dive.clip_time);
  c.prone_horizontal = to_c(out.prone.horizontal);
  c.prone_vertical = to_c(out.prone.vertical);
  c.prone_weight = to_c(out.prone.pose_weight);
  c.pose_yaw = to_c(out.prone.pose_yaw);
  c.crawl_clip = to_c(out.posture.crawl.clip);
  c.crawl_phase = to_c(out.posture.crawl.phase);
  c.grip_weight = to_c(out.grip_weight);
  c.posed = to_c(out.posed);
  c.gun = to_c(out.upper_body.gun);
  c.head = to_c(out.head);
  c.muzzle = to_c(out.muzzle.origin);
  c.muzzle_direction = to_c(out.muzzle.direction);
}

inline void describe_firing(aimstep_output& c, const FiringOutput<>& firing) {
  c.fire_mode = to_c(firing.fire.mode);
  c.rounds = firing.fire.rounds;
  c.charge_time = to_c(firing.charge.time);
  c.warmup = to_c(firing.laser.warmup);
  c.heat = to_c(firing.laser.heat);
  c.beam = to_c(firing.laser.beam);
  c.beam_end = to_c(firing.laser.end);
  c.lock_candidate = firing.lock.candidate;
  c.lock_progress = to_c(firing.lock.progress);
  c.pellet_count = to_c(firing.pellets.size());
  c.spares = firing.ammunition.spares;
  c.endless_reserve = to_c(firing.ammunition.endless_reserve);
  c.rpm = to_c(firing.rpm);
  c.reload_left = to_c(firing.reload_left);
  c.draw_left = to_c(firing.draw_left);
  c.sink_heat = to_c(firing.heat.share);
  c.overheated = to_c(firing.heat.overheated);
  c.wind_up = to_c(firing.wind_up.progress);
}

/// All that the character's own output can say.
inline aimstep_output describe(const CharacterOutput<>& out, std::int64_t tick, EntityId id) {
  auto c = sized<aimstep_output>();
  c.id = id;
  c.stepped = 1;
  c.tick = tick;
  describe_movement(c, out);
  describe_view(c, out);
  describe_body(c, out);
  describe_firing(c, out.firing);
  c.unarmed = to_c(out.unarmed);
  c.interactable = out.interaction.object;
  c.interaction_progress = to_c(out.interaction.progress);
  return c;
}

inline std::uint32_t to_c(const Faults& faults) {
  return to_c(faults.bad_input) * AIMSTEP_FAULT_BAD_INPUT |
         to_c(faults.bad_scene_answer) * AIMSTEP_FAULT_BAD_ANSWER |
         to_c(faults.out_of_capacity) * AIMSTEP_FAULT_CAPACITY;
}

/// Once its tick is over.
inline aimstep_output describe(const CharacterOutput<>& out, std::int64_t tick,
                               const CharacterState<>& state) {
  aimstep_output c = describe(out, tick, state.id);
  c.faults = to_c(out.faults);
  c.reloading = to_c(state.firing.fire.reloading);
  c.weapon = state.firing.slot;
  c.event_count = to_c(out.events.size());
  return c;
}

inline Outcome write_ammunition(aimstep_ammunition* c, const FiringState<>& state,
                                const CharacterConfig<>& config, std::uint32_t slot) {
  if (slot >= config.weapons.size()) return past_the_end("slot", slot, config.weapons.size());
  const AmmunitionCount count = ammunition_of(state, config, slot);
  const bool carried = (state.missing & slot_bit(slot)) == 0;
  return write_struct(
      c, {0, count.rounds, count.capacity, count.spares, count.reserve, to_c(count.endless_rounds),
          to_c(count.endless_reserve), carried ? attachments_of(state, config, slot) : 0});
}

/// In either kind of event.
template <class Struct>
void describe_shot(Struct& c, const ShotInfo<>& shot) {
  c.weapon_mapping = shot.weapon.mapping;
  c.weapon_instance = shot.weapon.instance;
  c.sequence = shot.sequence;
  c.projectile_type = shot.projectile_type;
}

inline aimstep_event to_c(const Event<>& e) {
  aimstep_event c{};
  c.kind = to_c(e.kind);
  c.tick = e.tick;
  c.detail = e.detail;
  c.owner = e.owner;
  c.entity = e.entity;
  c.layers = e.layers;
  c.number = e.number;
  c.position = to_c(e.position);
  c.vector = to_c(e.vector);
  c.value = to_c(e.value);
  c.speed = to_c(e.speed);
  c.root = e.root;
  c.surface = e.surface;
  c.direction = to_c(e.direction);
  describe_shot(c, e.shot);
  const std::array<float*, charge_pair_count> factors{&c.charge_factor_0, &c.charge_factor_1,
                                                      &c.charge_factor_2, &c.charge_factor_3,
                                                      &c.charge_factor_4, &c.charge_factor_5};
  for (std::size_t i = 0; i < factors.size(); ++i) *factors[i] = to_c(e.shot.charge_factors[i]);
  return c;
}

inline Outcome write_pellet(aimstep_pellet* c, const FiringOutput<>& firing, std::uint32_t index) {
  if (index >= firing.pellets.size()) return past_the_end("pellet", index, firing.pellets.size());
  const Pellet<>& pellet = firing.pellets[index];
  return write_struct(c, {0, to_c(pellet.direction), to_c(pellet.end)});
}

template <class Shared>
std::size_t count_in_flight(const Shared& shared) {
  return shared.projectiles.size() + shared.missiles.missiles.size() + shared.spray.size();
}

/// Projectiles, then missiles, then spray.
template <class Shared>
aimstep_projectile in_flight(const Shared& shared, std::size_t index) {
  if (index < shared.projectiles.size()) {
    const Projectile<> shell = shared.projectiles.get(index);
    return {0, AIMSTEP_PATH_PROJECTILE, shell.type, to_c(shell.position), to_c(shell.velocity)};
  }
  index -= shared.projectiles.size();
  if (index < shared.missiles.missiles.size()) {
    const Missile<>& missile = shared.missiles.missiles[index];
    return {0, AIMSTEP_PATH_HOMING, missile.sequence, to_c(missile.position),
            to_c(missile.heading() * missile.speed)};
  }
  const SprayParticle<> drop = shared.spray.get(index - shared.missiles.missiles.size());
  return {0, AIMSTEP_PATH_SPRAY, 0, to_c(drop.position), to_c(drop.velocity)};
}

template <class Shared>
Outcome write_projectile(aimstep_projectile* c, const Shared& shared, std::uint32_t index) {
  const std::size_t count = count_in_flight(shared);
  if (index >= count) return past_the_end("projectile", index, count);
  return write_struct(c, in_flight(shared, index));
}

// The C header has every value of these enums.
template <class Enum>
inline constexpr int last_value = static_cast<int>(enum_names(Enum{}).size()) - 1;
static_assert(AIMSTEP_EVENT_OVERHEATED == last_value<EventKind>);
static_assert(AIMSTEP_PATH_SPRAY == last_value<FiringPath>);
static_assert(AIMSTEP_REQUEST_PRONE == last_value<StanceRequest>);
static_assert(AIMSTEP_CLIMATE_COLD == last_value<Climate>);
static_assert(AIMSTEP_STANCE_PRONE == last_value<Stance>);
static_assert(AIMSTEP_DIVE_LANDING == last_value<DivePhase>);
static_assert(AIMSTEP_ANIMATION_PRONE_IDLE_AIM == last_value<BodyAnimation>);
static_assert(AIMSTEP_CRAWL_LOOP == last_value<CrawlClip>);
static_assert(AIMSTEP_MODE_ALL_BARRELS == last_value<FireMode>);

}  // namespace aimstep::detail::c_api
