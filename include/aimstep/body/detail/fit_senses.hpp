// What a body does before it touches anything: it raises its gun, ducks, and feels for the ground.
#pragma once

#include <optional>
#include <utility>

#include "aimstep/body/body_fit_parts.hpp"
#include "aimstep/body/detail/clearance.hpp"

namespace aimstep::detail {

/// In component space.
template <class T, class Scene>
class FitSenses {
 public:
  FitSenses(const BodyFitInput<T>& input, Clearance<T, Scene>& room) : input_(input), room_(room) {}

  /// The angle by which to raise a barrel that runs from `grip` along `barrel`, and the cause. The
  /// least that would do is acos(free / length), whose slope has no bound; this is a tangent to it.
  /// Before something that the capsule can pass under, the gun dips instead.
  std::pair<Real<T>, EntityId> gun_raise(Vec3<T> grip, const Vec3<T>& barrel) {
    const Real<T> size = maximum(length(barrel), 0.1);
    const Vec3<T> way = normalize_or(barrel, Vec3<T>::forward());
    const Real<T> behind = 0.25;  // the hand may itself be in the wall
    const Real<T> ahead = 1.3 * size + clamp(dot(velocity_, way) * 0.12, 0, 1);
    // On the way down, it is the height at which the gun will end that counts.
    grip -= up_ * (maximum(height_of(grip) - 0.4, 0) * minimum(2 * input_.lowered, 1));
    const SceneHit<T> hit = room_.sweep(grip - way * behind, grip + way * ahead, joint_radius);
    const bool walled = hit.hit && !hit.started_inside && abs(hit.normal.z) <= 0.7;

    if (const auto dipped = dip(grip, barrel, walled))
      return {-angle_between(way, *dipped), hit.id};
    if (!walled) return {0, no_entity};
    const Real<T> head_on = clamp((-dot(hit.normal, way) - 0.3) / 0.4, 0, 1);
    const Real<T> angle = 1.33 * (behind + ahead) * (1 - hit.fraction) / size;
    return {clamp(angle, 0, radians(Real<T>(85)) - minimum(pitch_of(way), 1.4)) * head_on, hit.id};
  }

  /// The turn about `pivot` that brings the crown down to the capsule's top, if something over that
  /// is in its way. `lean` is the way to bow a trunk that is upright.
  std::optional<Quat<T>> duck(const Vec3<T>& pivot, const Vec3<T>& crown, const Vec3<T>& lean) {
    const Real<T> excess = height_of(crown) - top();
    if (excess <= 0.02) return std::nullopt;
    const Vec3<T> high = crown - up_ * joint_radius;
    const Vec3<T> low = high - up_ * excess;
    const Vec3<T> under = low - up_ * joint_radius;
    const Real<T> wide = 2 * Real<T>(joint_radius);
    const bool in_the_way =
        (meets(under, up_ * excess, wide) && !meets(under, {}, wide)) ||
        (meets(high, stride(), joint_radius) && !meets(low, stride(), joint_radius));
    if (!in_the_way) return std::nullopt;
    const Vec3<T> trunk = crown - pivot;
    const Real<T> sine = maximum(top() - height_of(pivot), 0) / maximum(length(trunk), 0.01);
    return rotation_between(normalize_or(trunk, up_), tilted(trunk + lean * 0.1, sine));
  }

  /// The ground under a foot, against the plane that the pose was laid on.
  SlopeFitState<T> foothold(const Vec3<T>& ankle, const Vec3<T>& toe, Real<T> reach) {
    const auto under = [&](const Vec3<T>& point) -> std::optional<SlopeFitState<T>> {
      const Vec3<T> laid = point - Vec3<T>::up() * (height_of(point) / maximum(up_.z, 0.1));
      const SceneHit<T> hit =
          room_.sweep(laid + Vec3<T>::up() * reach, laid - Vec3<T>::up() * reach, 0);
      if (!hit.hit || hit.started_inside || hit.normal.z < 0.6) return std::nullopt;
      return SlopeFitState<T>{Vec2<T>{hit.normal.x, hit.normal.y} / -hit.normal.z,
                              reach * (1 - 2 * hit.fraction)};
    };
    const std::optional<SlopeFitState<T>> heel = under(ankle);
    const std::optional<SlopeFitState<T>> tip = under(toe);
    SlopeFitState<T> hold = heel.value_or(tip.value_or(SlopeFitState<T>{}));
    hold.gradient = hold.gradient * (1 - input_.lowered);
    const Real<T> rise = dot(hold.gradient, Vec2<T>{toe.x - ankle.x, toe.y - ankle.y});
    if (tip) hold.height = maximum(hold.height, tip->height - rise);
    if (abs(hold.height) < 0.01 && length(hold.gradient) < 0.02) return {};
    admit(hold);
    return hold;
  }

 private:
  Real<T> height_of(const Vec3<T>& point) const { return dot(point - origin_, up_); }
  Real<T> top() const { return 2 * input_.half_height - 0.02; }
  /// Where the body will be in 0.3 s.
  Vec3<T> stride() const { return clamp_length(project_on_plane(velocity_, up_) * 0.3, 1); }

  bool meets(const Vec3<T>& from, const Vec3<T>& by, Real<T> radius) {
    return room_.sweep(from, from + by, radius).hit;
  }

  /// The way for a barrel that reaches above the capsule, to pass under what is ahead or over it.
  std::optional<Vec3<T>> dip(const Vec3<T>& grip, const Vec3<T>& barrel, bool walled) {
    const Real<T> size = maximum(length(barrel), 0.1);
    const Real<T> highest = top() - limb_lift - joint_radius;
    const Real<T> excess = height_of(grip + barrel) - highest;
    if (excess <= 0) return std::nullopt;
    const auto way_to = [&](Real<T> height) {
      return tilted(barrel, (height - height_of(grip)) / size);
    };
    const Vec3<T> low = grip + way_to(highest) * size + stride() + up_ * limb_lift;
    const SceneHit<T> ceiling = room_.sweep(low, low + up_ * excess, joint_radius);
    if (!(ceiling.hit || walled) ||
        meets(grip, low - grip + way_to(highest) * (0.3 * size), joint_radius))
      return std::nullopt;
    return way_to(ceiling.hit ? highest + excess * ceiling.fraction : highest);
  }

  /// The unit vector with the heading of `way` that rises from the ground by that sine.
  Vec3<T> tilted(const Vec3<T>& way, Real<T> sine) const {
    sine = clamp(sine, -1, 1);
    return up_ * sine +
           normalize_or(project_on_plane(way, up_), Vec3<T>::forward()) * sqrt(1 - sine * sine);
  }

  const BodyFitInput<T>& input_;
  Clearance<T, Scene>& room_;
  Quat<T> to_component_ = inverse(input_.upper_body.component.rotation);
  Vec3<T> velocity_ = to_component_ * input_.velocity;
  Vec3<T> up_ = normalize_or(to_component_ * input_.upper_body.ground.normal, Vec3<T>::up());
  Vec3<T> origin_ =
      to_component_ * input_.upper_body.shift + Vec3<T>::up() * input_.upper_body.ground.height;
};

}  // namespace aimstep::detail
