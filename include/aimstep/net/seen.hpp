// Another player or a target, as a client sees it.
#pragma once

#include <cstdint>

#include "aimstep/match/roster.hpp"

namespace aimstep {

/// What a player is doing, for an animator to choose its clips by.
struct BodyActions {
  Stance stance = Stance::stand;
  DivePhase dive = DivePhase::none;
  std::uint8_t weapon = 0;  ///< its slot in the kit
  bool grounded = true;
  bool aiming = false;
  bool climbing = false;
  bool sliding = false;
  bool unarmed = false;
  bool reloading = false;
  bool streaming = false;  ///< a beam or a spray is leaving it

  template <class F>
  static constexpr void fields(F&& f) {
    using S = BodyActions;
    f("stance", &S::stance);
    f("dive", &S::dive);
    f("weapon", &S::weapon);
    f("grounded", &S::grounded);
    f("aiming", &S::aiming);
    f("climbing", &S::climbing);
    f("sliding", &S::sliding);
    f("unarmed", &S::unarmed);
    f("reloading", &S::reloading);
    f("streaming", &S::streaming);
  }
};

/// Between two snapshots. It is where the server judges this client's shots against it.
template <class T = float>
struct SeenBody {
  EntityId id = no_entity;
  std::uint8_t life = 0;  ///< it changes at a respawn, or when the slot is someone else's
  std::uint8_t team = 0;
  std::uint8_t kind = 0;
  Vec3<T> position{};
  Vec3<T> velocity{};
  Real<T> radius = 0;
  Real<T> height = 0;
  Quat<T> rotation{};  ///< of a target; the rest is of a player
  Real<T> yaw = 0;     ///< of its aim, whose pitch is the posture's
  FigurePosture<T> posture{};
  BodyActions actions{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SeenBody;
    f("id", &S::id);
    f("life", &S::life);
    f("team", &S::team);
    f("kind", &S::kind);
    f("position", &S::position, world_position);
    f("velocity", &S::velocity, {"m/s"});
    f("radius", &S::radius, {"m"});
    f("height", &S::height, {"m"});
    f("rotation", &S::rotation, {""});
    f("yaw", &S::yaw, {"rad"});
    f("posture", &S::posture);
    f("actions", &S::actions);
  }
};

/// Of a player, from its feet.
template <class T>
FigureJoints<T> joints_of(const SeenBody<T>& seen) {
  return detail::figure_joints(seen.posture);
}

namespace detail {

/// Without its hitboxes.
template <class T>
MatchBody<T> column_of(const SeenBody<T>& seen) {
  MatchBody<T> body;
  body.present = true;
  body.team = seen.team;
  body.kind = seen.kind;
  body.position = seen.position;
  body.velocity = seen.velocity;
  body.radius = seen.radius;
  body.height = seen.height;
  return body;
}

}  // namespace detail

/// With its hitboxes. Limbs that would show through a wall of `scene` are drawn in, as a match
/// does.
template <class T, class Size, class Scene>
MatchBody<T> body_of(const SeenBody<T>& seen, const MatchConfig<T, Size>& config, Scene&& scene) {
  MatchBody<T> body = detail::column_of(seen);
  if (seen.id >= target_id(0) && seen.kind < config.target_kinds.size()) {
    detail::place_rigid(body, config.target_kinds[seen.kind].shape, seen.rotation);
  } else if (seen.id < target_id(0) && seen.kind < config.kits.size()) {
    const MatchKit<T>& kit = config.kits[seen.kind];
    FigureJoints<T> joints = joints_of(seen);
    if (Faults unread; detail::may_overhang(seen.posture)) {
      detail::draw_in_from_walls(joints, seen.position, seen.radius,
                                 {kit.character.wall_layers, seen.id}, scene, unread);
    }
    detail::place_hitboxes(body, kit, joints, seen.yaw);
  }
  return body;
}

}  // namespace aimstep
