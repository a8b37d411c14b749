// From the muzzle to the aim point (O). The camera sees past cover that the muzzle does not, and a
// near aim point can lie far to the side of the barrel.
#pragma once

#include "aimstep/core/angles.hpp"
#include "aimstep/scene/query.hpp"

namespace aimstep {

template <class T = float>
struct MuzzleConfig {
  Real<T> clearance = 0.25;    ///< cover this close ahead blocks the shot
  Real<T> max_angle_deg = 30;  ///< between the barrel and the shot

  template <class F>
  static constexpr void fields(F&& f) {
    f("clearance", &MuzzleConfig::clearance, {"m", Evidence::ours, between(0, 10)});
    f("max_angle_deg", &MuzzleConfig::max_angle_deg, {"deg", Evidence::ours, between(0, 90)});
  }
};

template <class T = float>
struct MuzzleInput {
  Vec3<T> body{};   ///< a point behind the muzzle that is never in cover, such as the shoulder
  Ray<T> barrel{};  ///< the muzzle, and where it points
  Vec3<T> aim_point{};
  EntityId owner = no_entity;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MuzzleInput;
    f("body", &S::body, world_position);
    f("barrel", &S::barrel);
    f("aim_point", &S::aim_point, world_position);
    f("owner", &S::owner);
  }
};

template <class T = float>
struct MuzzleOutput {
  Refusal refusal = Refusal::none;  ///< `muzzle_blocked` or `no_direction`
  Ray<T> shot{};                    ///< before spread
  bool limited = false;             ///< the shot does not point at the aim point
  SceneHit<T> cover{};              ///< what blocked it
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MuzzleOutput;
    f("refusal", &S::refusal);
    f("shot", &S::shot);
    f("limited", &S::limited);
    f("cover", &S::cover);
    f("faults", &S::faults);
  }
};

/// Gives the shot's ray, and tests the environment along the barrel and then just ahead of it.
/// With the aim point at or behind the muzzle, the shot follows the barrel.
template <class T, class Scene>
MuzzleOutput<T> aim_muzzle(const MuzzleConfig<T>& config, MuzzleInput<T> input, Scene& scene) {
  MuzzleOutput<T> out;
  out.faults.bad_input = !detail::admit(input);
  if (out.faults || length(input.barrel.direction) <= negligible_length) {
    out.refusal = Refusal::no_direction;
    return out;
  }
  const Vec3<T> muzzle = input.barrel.origin;
  const Vec3<T> barrel = normalize_or(input.barrel.direction, {});
  const Vec3<T> wanted = normalize_or(input.aim_point - muzzle, {});
  const Real<T> ahead = dot(wanted, barrel);
  const SinCos<T> limit = sin_cos(radians(config.max_angle_deg));
  out.shot = {muzzle, wanted};
  out.limited = ahead <= 0 || ahead < limit.cos;
  if (ahead <= 0) {
    out.shot.direction = barrel;
  } else if (out.limited) {
    const Vec3<T> aside = normalize_or(project_on_plane(wanted, barrel), {});
    out.shot.direction = barrel * limit.cos + aside * limit.sin;
  }

  const QueryFilter filter{layer::environment, input.owner};
  out.cover = detail::sweep(scene, Sweep<T>{input.body, muzzle, filter}, out.faults);
  if (!out.cover.hit) {
    out.cover =
        detail::sweep(scene, Sweep<T>{muzzle, out.shot.at(config.clearance), filter}, out.faults);
  }
  if (out.cover.hit) out.refusal = Refusal::muzzle_blocked;
  return out;
}

}  // namespace aimstep
