// From the muzzle to the aim point (O). The camera sees past cover that the muzzle does not, and a
// near aim point can lie far to the side of the barrel.
#pragma once

#include <cstdint>

#include "aimstep/core/angles.hpp"
#include "aimstep/scene/detail/sight.hpp"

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
  bool on_target = false;  ///< the aim point lies on a target
  Vec3<T> forward{};       ///< of the view, or zero: a shot against it leaves from the body instead
  ShotLayers layers{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MuzzleInput;
    f("body", &S::body, world_position);
    f("barrel", &S::barrel);
    f("aim_point", &S::aim_point, world_position);
    f("owner", &S::owner);
    f("on_target", &S::on_target, AddedIn(2));
    f("forward", &S::forward, AddedIn(2));
    f("layers", &S::layers, AddedIn(2));
  }
};

template <class T = float>
struct MuzzleOutput {
  Refusal refusal = Refusal::none;  ///< `muzzle_blocked` or `no_direction`
  Ray<T> shot{};                    ///< before spread
  bool limited = false;             ///< the shot does not point at the aim point
  SceneHit<T> cover{};              ///< what blocked it
  Faults faults{};
  /// A target that the muzzle is in or past. The shot then leaves from the body.
  EntityId point_blank = no_entity;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = MuzzleOutput;
    f("refusal", &S::refusal);
    f("shot", &S::shot);
    f("limited", &S::limited);
    f("cover", &S::cover);
    f("faults", &S::faults);
    f("point_blank", &S::point_blank, AddedIn(2));
  }
};

namespace detail {

template <class T>
Ray<T> shot_from_body(const MuzzleInput<T>& input) {
  return {input.body,
          normalize_or(input.aim_point - input.body, normalize_or(input.barrel.direction, {}))};
}

/// Looks along the barrel and then just ahead of it. Whatever can be shot is not cover.
template <class T, class Scene>
void find_cover(const MuzzleConfig<T>& config, const MuzzleInput<T>& input, Scene& scene,
                MuzzleOutput<T>& out) {
  const std::uint32_t cover = input.layers.cover;
  const std::uint32_t shootable = input.layers.shootable();
  const auto is_target = [&](const SceneHit<T>& hit) {
    return (hit.layers & input.layers.targets) != 0;
  };
  const auto first_between = [&](const Vec3<T>& from, const Vec3<T>& to, std::uint32_t layers) {
    return checked_sweep(scene, Sweep<T>{from, to, {layers, input.owner}}, out.faults);
  };
  const Vec3<T> muzzle = input.barrel.origin;
  SceneHit<T> met = first_between(input.body, muzzle, shootable);
  const bool around_body = met.started_inside && (met.layers & cover) == 0 && is_target(met);
  if (around_body) met = first_between(input.body, muzzle, cover);

  // A posed gun is not on the line from the body to the aim point, and may pass beside a target.
  const Real<T> gun = distance(input.body, muzzle);
  const Real<T> range = distance(input.body, input.aim_point);
  const bool passed = input.on_target && out.limited && range < gun + 1;
  if ((is_target(met) || passed) && can_ask(scene, 2)) {
    const Ray<T> shot = shot_from_body(input);
    const SceneHit<T> ahead = first_between(shot.origin, shot.at(gun + 1), shootable);
    if (is_target(ahead) && !ahead.started_inside) {
      out.shot = shot;
      out.limited = false;
      out.point_blank = ahead.id;
      return;
    }
    if (is_target(met)) met = first_between(input.body, muzzle, cover);
  }
  if (!met.hit) {
    met = first_between(out.shot.origin, out.shot.at(config.clearance), shootable);
    if (is_target(met)) return;
  }
  out.cover = met;
}

}  // namespace detail

/// Gives the shot's ray, and tests for cover. With the aim point at or behind the muzzle, the shot
/// follows the barrel, unless it is at point-blank range.
template <class T, class Scene>
MuzzleOutput<T> aim_muzzle(const MuzzleConfig<T>& config, MuzzleInput<T> input, Scene& scene) {
  MuzzleOutput<T> out;
  out.faults.bad_input = !admit(input);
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

  if (dot(out.shot.direction, input.forward) < 0) out.shot = detail::shot_from_body(input);
  detail::find_cover(config, input, scene, out);
  if (out.cover.hit) out.refusal = Refusal::muzzle_blocked;
  settle(out);
  return out;
}

}  // namespace aimstep
