// The questions that a walk asks the scene itself, beside its move.
#pragma once

#include <type_traits>
#include <utility>

#include "aimstep/locomotion/detail/capsule_probe.hpp"

namespace aimstep::detail {

// A walk alone accepts a scene with nothing but `sweep`, or nothing but `move`.
template <class Scene, class T, class = void>
inline constexpr bool has_sweep = false;
template <class Scene, class T>
inline constexpr bool has_sweep<
    Scene, T,
    std::void_t<decltype(std::declval<Scene&>().sweep(std::declval<const Sweep<T>&>()))>> = true;

template <class Scene, class = void>
inline constexpr bool has_locate = false;
template <class Scene>
inline constexpr bool
    has_locate<Scene, std::void_t<decltype(std::declval<Scene&>().locate(no_entity))>> = true;

/// In m/s. A collider that changes place faster, and does not report a velocity, has jumped.
inline constexpr double fastest_unreported_motion = 50;

template <class T, class Scene>
struct Surroundings {
  Scene& scene;
  Faults& faults;
  QueryFilter filter;
  Real<T> radius;
  Real<T> half_height;
  Real<T> least_skin;

  Real<T> skin(const Vec3<T>& feet, const Vec3<T>& normal) const {
    return skin_at(least_skin, feet, normal);
  }

  SceneHit<T> sweep([[maybe_unused]] const Sweep<T>& query) const {
    if constexpr (has_sweep<Scene, T>) {
      return checked_sweep(scene, query, faults);
    } else {
      return {};
    }
  }

  Location<T> locate([[maybe_unused]] EntityId id) const {
    if constexpr (has_locate<Scene>) {
      return id != no_entity ? checked_locate<T>(scene, id, faults) : Location<T>{};
    } else {
      return {};
    }
  }

  SceneHit<T> ray(const Vec3<T>& from, const Vec3<T>& to) const {
    return sweep({from, to, filter});
  }

  Vec3<T> center(const Vec3<T>& feet) const { return feet + Vec3<T>{0, 0, half_height}; }

  SceneHit<T> capsule(const Vec3<T>& feet, const Vec3<T>& delta = {}) const {
    return sweep({center(feet), center(feet + delta), filter, radius, half_height});
  }

  /// The capsule's sweep, blind to a collider that it is in. A filter skips only one thing. So if
  /// the body is in the scene itself, the part of the capsule that is clear is swept in its place.
  SceneHit<T> capsule_past(EntityId id, const Vec3<T>& feet, const Vec3<T>& delta = {}) const {
    if (id != no_entity) {
      const SceneHit<T> hit =
          sweep({center(feet), center(feet + delta), {filter.layers, id}, radius, half_height});
      if (!hit.hit || passes_filter({1, filter.skip}, hit.id, hit.root, 1)) return hit;
    }
    const SceneHit<T> hit = capsule(feet, delta);
    const Real<T> less = hit.depth / 2 + skin(feet, hit.normal);
    if (!hit.started_inside || hit.id != id || less >= radius) return hit;
    const Vec3<T> from = center(feet) + hit.normal * less;
    return sweep({from, from + delta, filter, radius - less, half_height - less});
  }

  /// Whether the centre would meet anything on its way but this collider.
  bool crosses_a_wall(const Vec3<T>& feet, const Vec3<T>& to, EntityId but) const {
    const SceneHit<T> hit = ray(center(feet), center(to));
    return hit.hit && hit.id != but;
  }

  /// What is under the feet, within `reach`. Past an edge only the round foot finds it, and it is
  /// tried also if the ray found another collider than `expected`.
  SceneHit<T> ground_under(const Vec3<T>& feet, Real<T> reach,
                           EntityId expected = no_entity) const {
    const Vec3<T> from = feet + Vec3<T>{0, 0, radius};
    const SceneHit<T> hit = ray(from, feet - Vec3<T>{0, 0, reach});
    if (hit.hit && (expected == no_entity || hit.id == expected)) return hit;
    return sweep({from, from - Vec3<T>{0, 0, reach}, filter, radius * 0.95});
  }

  /// The normal of the face at a contact, which on an edge is not the round foot's. Zero if the ray
  /// finds none.
  Vec3<T> face_at(const SceneHit<T>& contact) const {
    constexpr double nearby = 0.01;  // m
    const Vec3<T> behind = contact.point - normalize_or(flat(contact.normal), {}) * nearby;
    const Vec3<T> reach = contact.normal * (5 * Real<T>(nearby));
    const SceneHit<T> hit = ray(behind + reach, behind - reach);
    return hit.started_inside ? Vec3<T>{} : hit.normal;
  }
};

}  // namespace aimstep::detail
