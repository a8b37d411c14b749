// The library owns no world. A scene is any type with these three members:
//
//   SceneHit<T> sweep(const Sweep<T>& query);
//   void overlap(const Overlap<T>& query, Visitor&& visit);   // visit(const Collider<T>&)
//   Location<T> locate(EntityId id);
//
// Steps take it last, by reference. Determinism holds for the same answers.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "aimstep/core/faults.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

/// Bits of a layer mask. A game may use the others as it likes.
namespace layer {
inline constexpr std::uint32_t environment = 1U << 0U;  ///< stops the capsule, camera and shots
inline constexpr std::uint32_t target = 1U << 1U;       ///< can be shot, locked and chained to
inline constexpr std::uint32_t interactable = 1U << 2U;
inline constexpr std::uint32_t shootable = environment | target;
}  // namespace layer

/// What a weapon's queries look for, as layer masks.
struct ShotLayers {
  std::uint32_t cover = layer::environment;  ///< stops a shot, and blocks a muzzle that is too near
  std::uint32_t targets = layer::target;     ///< stops a shot, and is hit even at point-blank range
  std::uint32_t foes = 0xFFFFFFFF;           ///< locks and arcs seek only the targets among these

  constexpr std::uint32_t shootable() const { return cover | targets; }
  constexpr std::uint32_t sought() const { return targets & foes; }

  template <class F>
  static constexpr void fields(F&& f) {
    f("cover", &ShotLayers::cover);
    f("targets", &ShotLayers::targets);
    f("foes", &ShotLayers::foes);
  }
};

struct QueryFilter {
  std::uint32_t layers = layer::environment;  ///< a collider on any of them counts
  EntityId skip = no_entity;                  ///< colliders with this id or root do not

  template <class F>
  static constexpr void fields(F&& f) {
    f("layers", &QueryFilter::layers);
    f("skip", &QueryFilter::skip);
  }
};

/// Whether a query with this filter sees a collider.
constexpr bool passes_filter(const QueryFilter& filter, EntityId id, EntityId root,
                             std::uint32_t layers) {
  const bool skipped = filter.skip != no_entity && (id == filter.skip || root == filter.skip);
  return (layers & filter.layers) != 0 && !skipped;
}

/// Moves a shape's centre along a segment: a ray if the radius is 0, a sphere if the half-height
/// is no more than the radius, and otherwise an upright capsule.
///
/// A shot in flight also says when it was at each end. A scene that knows how its colliders came to
/// be where they are can then meet it with them as they were. Any other scene ignores the times.
template <class T = float>
struct Sweep {
  Vec3<T> from;
  Vec3<T> to;
  QueryFilter filter{};
  Real<T> radius = 0;
  Real<T> half_height = 0;  ///< from the centre to the tip
  Real<T> from_ago = 0;     ///< how long before the scene's present the shape was at `from`
  Real<T> to_ago = 0;       ///< likewise; the answer's point and normal are of that moment

  template <class F>
  static constexpr void fields(F&& f) {
    f("from", &Sweep::from, world_position);
    f("to", &Sweep::to, world_position);
    f("filter", &Sweep::filter);
    f("radius", &Sweep::radius, {"m"});
    f("half_height", &Sweep::half_height, {"m"});
    f("from_ago", &Sweep::from_ago, AddedIn(2, {"s"}));
    f("to_ago", &Sweep::to_ago, AddedIn(2, {"s"}));
  }
};

/// The first contact of a sweep; of equal ones, that with the lowest id. A shape that starts inside
/// a collider hits it at fraction 0, even in a sweep of zero length.
template <class T = float>
struct SceneHit {
  bool hit = false;
  bool started_inside = false;
  Real<T> fraction = 1;  ///< of the segment
  Real<T> depth = 0;     ///< when started inside: how far along the normal frees the shape
  Vec3<T> point{};       ///< on the collider's surface
  Vec3<T> normal{};      ///< unit, out of the collider
  EntityId id = no_entity;
  std::uint32_t layers = 0;
  EntityId root = no_entity;  ///< the object that it is part of; if not given, its own id
  std::uint32_t surface = 0;  ///< the game's tag for what it is made of
  Vec3<T> velocity{};         ///< of the surface at the point; zero if the scene does not say
  Vec3<T> spin{};             ///< of the collider: its axis, times counter-clockwise rad/s
  bool fixed = false;         ///< the collider never moves, so nothing is asked about its motion

  template <class F>
  static constexpr void fields(F&& f) {
    f("hit", &SceneHit::hit);
    f("started_inside", &SceneHit::started_inside);
    f("fraction", &SceneHit::fraction, {""});
    f("depth", &SceneHit::depth, {"m"});
    f("point", &SceneHit::point, world_position);
    f("normal", &SceneHit::normal, {""});
    f("id", &SceneHit::id);
    f("layers", &SceneHit::layers);
    f("root", &SceneHit::root, AddedIn(2));
    f("surface", &SceneHit::surface, AddedIn(2));
    f("velocity", &SceneHit::velocity, AddedIn(2, {"m/s"}));
    f("spin", &SceneHit::spin, AddedIn(2, {"rad/s"}));
    f("fixed", &SceneHit::fixed, unhashed(AddedIn(2)));
  }
};

/// Asks for every collider that touches a sphere. They may be visited in any order.
template <class T = float>
struct Overlap {
  Vec3<T> center;
  Real<T> radius = 0;
  QueryFilter filter{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("center", &Overlap::center, world_position);
    f("radius", &Overlap::radius, {"m"});
    f("filter", &Overlap::filter);
  }
};

template <class T = float>
struct Collider {
  EntityId id = no_entity;
  EntityId root = no_entity;  ///< the object that it is part of; its own id if it is the whole
  Vec3<T> center{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("id", &Collider::id);
    f("root", &Collider::root);
    f("center", &Collider::center, world_position);
  }
};

template <class T = float>
struct Location {
  bool found = false;
  Vec3<T> position{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("found", &Location::found);
    f("position", &Location::position, world_position);
  }
};

/// A world with nothing in it.
template <class T = float>
struct EmptyScene {
  SceneHit<T> sweep(const Sweep<T>& /*query*/) const { return {}; }
  template <class Visitor>
  void overlap(const Overlap<T>& /*query*/, Visitor&& /*visit*/) const {}
  Location<T> locate(EntityId /*id*/) const { return {}; }
};

namespace detail {
template <class Scene, class = void>
inline constexpr bool is_recorded = false;
template <class Scene>
inline constexpr bool is_recorded<Scene, std::void_t<decltype(Scene::simulation_version)>> = true;

template <class Scene, class = void>
inline constexpr bool minds_asker = false;
template <class Scene>
inline constexpr bool
    minds_asker<Scene, std::void_t<decltype(std::declval<Scene&>().ask_for(no_entity))>> = true;

/// Says whose queries come next, to a scene that shows each player the bodies as they saw them.
template <class Scene>
void ask_for([[maybe_unused]] Scene& scene, [[maybe_unused]] EntityId asker) {
  if constexpr (minds_asker<Scene>) scene.ask_for(asker);
}
}  // namespace detail

/// False for a recording from before `version`, which has no answer to what that began to ask.
template <class Scene>
bool can_ask([[maybe_unused]] const Scene& scene, [[maybe_unused]] int version) {
  if constexpr (detail::is_recorded<Scene>) {
    return scene.simulation_version >= version;
  } else {
    return true;
  }
}

// Mechanics ask through these, so an unusable answer is reported and counts as a miss.

template <class T, class Scene>
SceneHit<T> checked_sweep(Scene& scene, const Sweep<T>& query, Faults& faults) {
  SceneHit<T> answer = scene.sweep(query);
  if (!answer.hit || !admit(answer)) {
    faults.bad_scene_answer |= answer.hit;
    answer = {};  // not `return {}`, which would make GCC copy every answer
    return answer;
  }
  answer.fraction = clamp(answer.fraction, 0, 1);
  if (answer.root == no_entity) answer.root = answer.id;
  // A long normal would add speed at each contact. One within 0.1% of unit keeps its bits.
  if (abs(dot(answer.normal, answer.normal) - 1) > 0.002) {
    answer.normal = normalize_or(answer.normal, {});
  }
  return answer;
}

template <class T, class Scene, class Visitor>
void checked_overlap(Scene& scene, const Overlap<T>& query, Faults& faults, Visitor&& visit) {
  scene.overlap(query, [&](Collider<T> collider) {
    if (admit(collider)) {
      if (collider.root == no_entity) collider.root = collider.id;
      visit(collider);
    } else {
      faults.bad_scene_answer = true;
    }
  });
}

template <class T, class Scene>
Location<T> checked_locate(Scene& scene, EntityId id, Faults& faults) {
  Location<T> answer = scene.locate(id);
  if (!answer.found) return {};
  if (admit(answer)) return answer;
  faults.bad_scene_answer = true;
  return {};
}

}  // namespace aimstep
