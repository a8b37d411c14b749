// The host's callbacks, as a scene.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/interop/detail/c_values.hpp"
#include "aimstep/scene/move.hpp"

namespace aimstep::detail::c_api {

inline aimstep_hit to_c(const SceneHit<>& hit) {
  return {sizeof(aimstep_hit),
          to_c(hit.hit),
          to_c(hit.started_inside),
          to_c(hit.fraction),
          to_c(hit.depth),
          to_c(hit.point),
          to_c(hit.normal),
          hit.id,
          hit.layers,
          hit.root,
          hit.surface,
          to_c(hit.velocity),
          to_c(hit.spin),
          to_c(hit.fixed)};
}

inline SceneHit<> from_c(const aimstep_hit& c) {
  return {c.hit != 0,
          c.started_inside != 0,
          c.fraction,
          c.depth,
          from_c(c.point),
          from_c(c.normal),
          c.id,
          c.layers,
          c.root,
          c.surface,
          from_c(c.velocity),
          from_c(c.spin),
          c.fixed != 0};
}

/// For a query of the host's own.
template <class Scene>
Outcome write_sweep(aimstep_hit* hit, Scene&& scene, const aimstep_sweep& c) {
  Sweep<> query{from_c(c.from), from_c(c.to), {c.layers, c.skip}, c.radius, c.half_height};
  if (!admit(query)) return unusable("the query's numbers");
  return write_struct(hit, to_c(scene.sweep(query)));
}

/// `BuiltIn` answers in place of a null callback.
template <class BuiltIn>
struct HostScene {
  static constexpr std::uint32_t most_colliders = 256;

  aimstep_scene callbacks{};
  BuiltIn built_in{};
  Faults faults{};  ///< of the callbacks themselves; a step judges their answers

  /// A callback that throws has given no answer.
  template <class Call>
  bool answers(const Call& call) {
    const bool completed = completes(call);
    faults.bad_scene_answer |= !completed;
    return completed;
  }

  SceneHit<> sweep(const Sweep<>& query) {
    if (callbacks.sweep == nullptr) return built_in.sweep(query);
    const aimstep_sweep asked{sizeof asked,           query.filter.layers, query.filter.skip,
                              to_c(query.from),       to_c(query.to),      to_c(query.radius),
                              to_c(query.half_height)};
    aimstep_hit c = to_c(SceneHit<>{});
    if (!answers([&] { callbacks.sweep(callbacks.user, &asked, &c); })) return {};
    return from_c(c);
  }

  template <class Visitor>
  void overlap(const Overlap<>& query, Visitor&& visit) {
    if (callbacks.overlap == nullptr) return built_in.overlap(query, visit);
    const aimstep_overlap asked{sizeof asked, query.filter.layers, query.filter.skip,
                                to_c(query.center), to_c(query.radius)};
    std::array<aimstep_collider, most_colliders> found{};
    std::uint32_t count = 0;
    answers(
        [&] { count = callbacks.overlap(callbacks.user, &asked, found.data(), most_colliders); });
    faults.out_of_capacity |= count > most_colliders;
    for (std::uint32_t i = 0; i < count && i < most_colliders; ++i) {
      visit(Collider<>{found[i].id, found[i].root, from_c(found[i].center)});
    }
  }

  Location<> locate(EntityId id) {
    if (callbacks.locate == nullptr) return built_in.locate(id);
    aimstep_vec3 center{};
    bool found = false;
    answers([&] { found = callbacks.locate(callbacks.user, id, &center) != 0; });
    return {found, from_c(center)};
  }

  /// Only if there is a callback for it.
  MoveResult<> move(const MoveRequest<>& request) {
    const aimstep_move_request asked{sizeof asked,
                                     request.filter.layers,
                                     request.filter.skip,
                                     to_c(request.position),
                                     to_c(request.displacement),
                                     to_c(request.radius),
                                     to_c(request.half_height),
                                     to_c(request.on_ground),
                                     to_c(request.step_height),
                                     to_c(request.walkable_cosine),
                                     to_c(request.skin)};
    auto c = sized<aimstep_move_result>();
    c.feet = asked.feet;
    c.ground_normal = to_c(Vec3<>::up());
    if (!answers([&] { callbacks.move(callbacks.user, &asked, &c); })) {
      return {request.position, request.on_ground};
    }
    return {from_c(c.feet),          c.below != 0, c.sides != 0, c.above != 0,
            from_c(c.ground_normal), c.stuck != 0};
  }
};

static_assert(AIMSTEP_LAYER_ENVIRONMENT == layer::environment &&
              AIMSTEP_LAYER_TARGET == layer::target &&
              AIMSTEP_LAYER_INTERACTABLE == layer::interactable);

}  // namespace aimstep::detail::c_api
