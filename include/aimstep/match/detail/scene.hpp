// The game's scene with the match's bodies in it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/match/detail/blocking.hpp"
#include "aimstep/match/detail/handles.hpp"
#include "aimstep/scene/detail/solids.hpp"

namespace aimstep::detail {

/// Items that are stored elsewhere. It keeps a match's capacities out of its scene's type.
template <class Item>
struct ItemSpan {
  const Item* first;
  std::size_t count;

  const Item* begin() const { return first; }
  const Item* end() const { return first + count; }
  std::size_t size() const { return count; }
  const Item& operator[](std::size_t index) const { return first[index]; }
};

constexpr EntityId hitbox_id(EntityId body, std::size_t index) {
  return body + 1 + static_cast<EntityId>(index);
}

/// Beyond any list of hitboxes if the id is a whole body's.
constexpr std::size_t hitbox_index(EntityId id) {
  return (id - 1) % ids_per_body;
}

template <class T>
class MatchScene {
 public:
  template <class State>
  MatchScene(const SceneHandle<T>& world, const State& state, const MatchRules<T>& rules,
             Real<T> dt)
      : simulation_version(world.simulation_version),
        players{state.players.begin(), state.players.size()},
        targets{state.targets.begin(), state.targets.size()},
        world_(world),
        rules_(rules),
        dt_(dt) {}

  int simulation_version;
  ItemSpan<MatchPlayer<T>> players;
  ItemSpan<MatchTarget<T>> targets;
  bool whole_bodies = false;  ///< a hit has its body's id, so a flame counts once on each body

  /// A hit on a body has its zone as the surface.
  AIMSTEP_NOINLINE SceneHit<T> sweep(Sweep<T> query) const {
    SceneHit<T> first = world_.sweep(query);
    if ((query.filter.layers & rules_.body_layers) == 0 || first.started_inside || !admit(query)) {
      return first;
    }
    const SweptShape swept(query);
    for_each_body(*this, [&](EntityId id, const MatchBody<T>& body) {
      if (id != query.filter.skip && !first.started_inside) meet(query, swept, id, body, first);
    });
    return first;
  }

  /// Whoever the filter skips is the seeker, and does not find its friends.
  template <class Visitor>
  void overlap(const Overlap<T>& query, Visitor&& visit) const {
    const auto pass_on = [&](const Collider<T>& collider) { visit(collider); };
    overlap_with(query, typename SceneHandle<T>::Visit(&pass_on));
  }

  Location<T> locate(EntityId id) const {
    if (id < first_match_id) return world_.locate(id);
    const MatchBody<T>* body = find_body(*this, id);
    if (body == nullptr || !body->present) return {};
    const std::size_t index = hitbox_index(id);
    return {true, index < body->hitboxes.size() ? body->position + body->hitboxes[index].center()
                                                : body->center()};
  }

  MoveResult<T> move(const MoveRequest<T>& request) const {
    BlockedScene<T, const MatchScene> blocked(*this, request, dt_);
    const MatchBody<T>* mover = find_body(*this, request.filter.skip);
    if (mover != nullptr && rules_.bodies_block) {
      const bool teleported = distance(mover->position, request.position) > 1;
      const Vec3<T> feet = teleported ? request.position : mover->position;
      for_each_body(*this, [&](EntityId id, const MatchBody<T>& other) {
        if (&other != mover) blocked.add(feet, id, other);
      });
    }
    return blocked.move_mover();
  }

 private:
  /// In the body's own frame, so a round that flew earlier in the tick meets it where it was then.
  void meet(const Sweep<T>& query, SweptShape swept, EntityId id, const MatchBody<T>& body,
            SceneHit<T>& first) const {
    const SceneVector velocity = scene_cast<double>(body.velocity);
    const SceneReal from_ago = real_cast<double>(query.from_ago);
    const SceneReal to_ago = real_cast<double>(query.to_ago);
    const SceneVector origin = scene_cast<double>(body.position) - velocity * from_ago;
    const SceneVector drift = velocity * (from_ago - to_ago);
    swept.from -= origin;
    swept.travel -= drift;
    if (body.hitboxes.empty() || !passes_within(swept, body.hitboxes[0].center(), body.reach))
      return;

    for (std::size_t index = 0; index < body.hitboxes.size() && !first.started_inside; ++index) {
      const ZoneHitbox<T>& hitbox = body.hitboxes[index];
      const SceneVector axis = scene_cast<double>(hitbox.to - hitbox.from);
      const StretchedCapsule capsule(
          {SceneVector::right(), {}, normalize_or(axis, SceneVector::up())},
          real_cast<double>(hitbox.radius), length(axis) / 2, swept.stretch);
      const SceneReal limit = first.hit ? real_cast<double>(first.fraction) : SceneReal(1);
      ShapeContact contact =
          sweep_solid_at(capsule, scene_cast<double>(hitbox.center()), swept, limit);
      if (!contact.hit || (first.hit && contact.depth <= 0 && contact.fraction >= limit)) continue;
      contact.point += origin + drift * contact.fraction;
      first =
          scene_hit_of<T>(contact, whole_bodies ? id : hitbox_id(id, index), rules_.body_layers);
      first.root = id;
      first.surface = hitbox.zone;
      first.velocity = body.velocity;
    }
  }

  static bool passes_within(const SweptShape& swept, const Vec3<T>& center, Real<T> reach) {
    const SceneVector offset = scene_cast<double>(center) - swept.from;
    const SceneReal along =
        dot(offset, swept.travel) / maximum(dot(swept.travel, swept.travel), 1e-12);
    const SceneVector aside = offset - swept.travel * clamp(along, 0, 1);
    const SceneReal within = real_cast<double>(reach) + swept.radius + swept.stretch + 1e-3;
    return dot(aside, aside) <= within * within;
  }

  AIMSTEP_NOINLINE void overlap_with(const Overlap<T>& query,
                                     typename SceneHandle<T>::Visit visit) const {
    world_.overlap(query, visit);
    if ((query.filter.layers & rules_.body_layers) == 0) return;
    const MatchBody<T>* seeker =
        rules_.seeks_friends ? nullptr : find_body(*this, query.filter.skip);
    for_each_body(*this, [&](EntityId id, const MatchBody<T>& body) {
      if (id == query.filter.skip || (seeker != nullptr && are_friends(*seeker, body))) return;
      if (distance(body.center(), query.center) > query.radius + body.reach) return;
      const Vec3<T> center = query.center - body.position;
      for (std::size_t index = 0; index < body.hitboxes.size(); ++index) {
        const ZoneHitbox<T>& hitbox = body.hitboxes[index];
        if (distance(hitbox.nearest_to(center), center) > query.radius) continue;
        visit({hitbox_id(id, index), id, body.position + hitbox.center()});
      }
    });
  }

  const SceneHandle<T>& world_;
  const MatchRules<T>& rules_;
  Real<T> dt_;
};

}  // namespace aimstep::detail
