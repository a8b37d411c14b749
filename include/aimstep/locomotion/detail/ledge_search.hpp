// Finds a ledge, and a clear route onto it or over it. A mesh has no inside, so no answer here is
// trusted until the capsule has been swept to it from where it stands.
#pragma once

#include <cstddef>
#include <optional>

#include "aimstep/core/angles.hpp"
#include "aimstep/locomotion/climb_route.hpp"
#include "aimstep/scene/query.hpp"

namespace aimstep::detail {

template <class T>
struct LedgeRequest {
  Vec3<T> feet{};
  Vec3<T> direction{};   ///< level and unit
  Real<T> reach = 0;     ///< from the capsule's side
  Real<T> squarest = 0;  ///< the least cosine between the direction and the way into the face
  Real<T> lowest = 0;    ///< above the feet, as are the next three
  Real<T> highest = 0;
  Real<T> highest_step = 0;
  Real<T> highest_vault = 0;
  Real<T> vault_depth = 0;
  Real<T> vault_drop = 0;
  bool takes_cover = true;  ///< off: whatever is thin enough to vault is left alone
  Real<T> radius = 0;
  Real<T> half_height = 0;
  Real<T> crouch_half_height = 0;
  Real<T> step_height = 0;
  Real<T> walkable_cosine = 0;
  QueryFilter filter{};
  Real<T> dt = 0;  ///< by which the scene is ahead of the feet
};

/// Both are `none` where there is nothing to climb.
template <class T>
struct LedgeAnswer {
  ClimbRoute<T> route{};
  ClimbRefusal refusal = ClimbRefusal::none;
};

template <class T, class Scene>
class LedgeSearch {
 public:
  LedgeSearch(const LedgeRequest<T>& request, Scene& scene, Faults& faults)
      : request_(request), scene_(scene), faults_(faults) {}

  LedgeAnswer<T> find() {
    const std::optional<Vector> face = find_face();
    const std::optional<Vector> top = face ? find_top(*face) : std::nullopt;
    if (!top) return {{}, refusal_};
    route_.edge = edge_below(*top);
    route_.yaw = yaw_of(inward_);
    route_.start =
        yaw_rotation(-route_.yaw) * (request_.feet + face_velocity_ * request_.dt - route_.edge);
    route_.lean = maximum(dot(route_.edge - *face, inward_), 0);
    if (ground_at(-2 * Real<T>(inset), 0, request_.step_height))
      return {};  // one of a flight of stairs

    const bool thin = !ground_at(request_.vault_depth + inset, rise_behind, request_.step_height);
    if (thin && !request_.takes_cover) return {};
    refusal_ = ClimbRefusal::no_landing;
    if (plan(thin, request_.half_height)) return {route_};
    route_.ducks = request_.crouch_half_height < request_.half_height;
    if (route_.ducks && plan(thin, request_.crouch_half_height)) return {route_};
    return {{}, refusal_};
  }

 private:
  using Vector = Vec3<T>;

  // In metres.
  static constexpr double feeler = 0.1;       ///< the radius that feels for a face and for its top
  static constexpr double inset = 0.03;       ///< how far behind a face its top is first sought
  static constexpr double rise_behind = 0.7;  ///< how far the ground may rise behind an edge
  static constexpr double slack = 0.01;       ///< so that what the capsule touches is no obstacle

  static Vector upward(Real<T> height) { return {0, 0, height}; }

  SceneHit<T> sweep(const Vector& from, const Vector& to, Real<T> radius = 0,
                    Real<T> half_height = 0) {
    return checked_sweep(scene_, Sweep<T>{from, to, request_.filter, radius, half_height}, faults_);
  }

  bool is_ground(const SceneHit<T>& hit) const {
    return hit.hit && !hit.started_inside && hit.normal.z >= request_.walkable_cosine;
  }

  SceneHit<T> feel_ahead(Real<T> highest) {
    const Real<T> half_span = maximum(highest - request_.lowest, 0) / 2;
    const Vector from = request_.feet + upward(request_.lowest + half_span);
    const Real<T> range = request_.radius + request_.reach - feeler;
    return sweep(from, from + request_.direction * range, feeler, half_span + feeler);
  }

  std::optional<Vector> find_face() {
    SceneHit<T> hit = feel_ahead(request_.highest);
    if (hit.started_inside) hit = feel_ahead(2 * (request_.half_height - feeler));  // a ceiling
    if (!hit.hit || hit.started_inside || is_ground(hit)) return std::nullopt;
    inward_ = normalize_or(-flat(hit.normal), {});
    if (dot(inward_, request_.direction) < request_.squarest) return std::nullopt;
    face_velocity_ = hit.velocity;
    return flat(hit.point) + upward(request_.feet.z);
  }

  /// Looks down from above the highest ledge, and then from lower, for a low window. A face
  /// that leans back or is rounded has its top farther in.
  std::optional<Vector> find_top(const Vector& face) {
    for (const Real<T> height : {request_.highest + feeler + slack, request_.highest * 0.7}) {
      if (height <= request_.lowest) break;
      for (const Real<T> depth : {Real<T>(inset), Real<T>(0.15), Real<T>(0.3), Real<T>(0.5)}) {
        const Vector foot = face + inward_ * depth;
        const Vector above = foot + upward(height);
        SceneHit<T> hit = sweep(request_.feet + upward(height), above);
        const bool walled = hit.hit;
        if (!walled) hit = sweep(above, foot + upward(request_.lowest), feeler);
        if (walled || hit.started_inside) {
          refusal_ = ClimbRefusal::too_high;
          break;
        }
        const Real<T> rise = hit.point.z - face.z;
        if (!hit.hit || rise < request_.lowest) {
          refusal_ = ClimbRefusal::none;
          return std::nullopt;
        }
        route_.ledge = hit.id;
        if (is_ground(hit)) return foot + upward(rise);
      }
    }
    return std::nullopt;
  }

  Vector edge_below(const Vector& top) {
    const Vector under = top - upward(inset);
    const SceneHit<T> face =
        sweep(under - inward_ * dot(top - request_.feet, inward_), under + inward_ * feeler);
    if (!face.hit || face.started_inside) return top - inward_ * inset;
    return flat(face.point) + upward(top.z);
  }

  /// Where the feet would rest, `ahead` of the edge and from `above` it to `below` it.
  std::optional<Real<T>> ground_at(Real<T> ahead, Real<T> above, Real<T> below) {
    const Vector level = route_.edge + inward_ * ahead;
    const SceneHit<T> hit = sweep(level + upward(above), level - upward(below));
    if (!is_ground(hit)) return std::nullopt;
    return hit.point.z - level.z + request_.radius * (1 / hit.normal.z - 1);
  }

  bool plan(bool thin, Real<T> half_height) {
    const Real<T> height = -route_.start.z;
    if (thin && height <= request_.highest_vault && plan_vault(half_height)) return true;
    route_.kind = height <= request_.highest_step ? ClimbKind::step : ClimbKind::mantle;
    route_.depth = 0;
    const auto lands = [&](Real<T> ahead) {
      const auto ground = ground_at(ahead, rise_behind, request_.step_height);
      return ground && fits({ahead, *ground}, half_height);
    };
    return lands(request_.radius) || lands(feeler);
  }

  bool plan_vault(Real<T> half_height) {
    const Vector under = route_.edge - upward(inset);
    const SceneHit<T> back = sweep(under + inward_ * (request_.vault_depth + inset), under);
    if (back.started_inside) return false;
    route_.kind = ClimbKind::vault;
    route_.depth = back.hit ? dot(back.point - under, inward_) : Real<T>(0);
    const auto lands = [&](Real<T> run_out) {
      const Real<T> ahead = route_.depth + request_.radius + climb_clearance + run_out;
      const auto ground = ground_at(ahead, 0, request_.vault_drop);
      return ground && fits({ahead, *ground}, half_height);
    };
    return lands(request_.radius) || lands(0);
  }

  bool fits(const Vec2<T>& landing, Real<T> half_height) {
    refusal_ = ClimbRefusal::no_room;
    route_.landing = landing;
    route_.over = maximum(landing.y, 0) + climb_clearance;
    const ClimbPath<T> path(route_, request_.radius, climb_clearance);
    const Vector to_center = upward(half_height);
    for (std::size_t i = 1; i < ClimbPath<T>::corners; ++i) {
      const SceneHit<T> hit = sweep(path.corner(i - 1) + to_center, path.corner(i) + to_center,
                                    request_.radius - slack, half_height - slack);
      if (hit.hit) return false;
    }
    return true;
  }

  const LedgeRequest<T>& request_;
  Scene& scene_;
  Faults& faults_;
  Vector inward_{};
  Vector face_velocity_{};
  ClimbRoute<T> route_{};
  ClimbRefusal refusal_ = ClimbRefusal::none;
};

}  // namespace aimstep::detail
