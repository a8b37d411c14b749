// The game's scene with the match's bodies in it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/match/detail/blocking.hpp"
#include "aimstep/match/detail/body_grid.hpp"
#include "aimstep/scene/detail/scene_ref.hpp"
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

/// Of a hitbox, or of the body itself.
constexpr EntityId body_id_of(EntityId id) {
  return id - id % ids_per_body;
}

/// Beyond any list of hitboxes if the id is a whole body's.
constexpr std::size_t hitbox_index(EntityId id) {
  return (id - 1) % ids_per_body;
}

/// Bodies that are met in place of the state's.
template <class T>
class StandIns {
 public:
  /// Of an id, and of a ball that holds all of that body.
  using IsWanted = CallRef<bool(EntityId, const Vec3<T>&, Real<T>)>;
  using Visit = CallRef<void(EntityId, const MatchBody<T>&)>;

  /// It may leave out any whose ball is not in the vicinity.
  virtual void for_each(const Vicinity& vicinity, const IsWanted& is_wanted,
                        const Visit& visit) const = 0;

 protected:
  ~StandIns() = default;
};

template <class T>
class MatchScene {
 public:
  template <class State>
  MatchScene(const SceneRef<T>& world, const State& state, const MatchRules<T>& rules, Real<T> dt)
      : simulation_version(world.simulation_version),
        players{state.players.begin(), state.players.size()},
        targets{state.targets.begin(), state.targets.size()},
        adds_bodies(!state.scene_has_bodies),
        world_(world),
        rules_(rules),
        dt_(dt) {}

  int simulation_version;
  ItemSpan<MatchPlayer<T>> players;
  ItemSpan<MatchTarget<T>> targets;
  bool adds_bodies;
  bool whole_bodies = false;  ///< a hit has its body's id, so a flame counts once on each body
  const StandIns<T>* stand_ins = nullptr;

  /// Again whenever a body has moved. A few are quicker to try than to sort.
  void sort_into(BodyGrid& grid) {
    grid_ = adds_bodies && players.size() + targets.size() > 8 ? &grid : nullptr;
    if (grid_ != nullptr) grid.sort(*this);
  }

  void ask_for(EntityId asker) const {
    if (!adds_bodies) world_.ask_for(asker);
  }

  /// A hit on a body has its zone as the surface.
  AIMSTEP_NOINLINE SceneHit<T> sweep(Sweep<T> query) const {
    SceneHit<T> first = world_.sweep(query);
    if (has_bodies_on(query.filter) && !first.started_inside && admit(query)) {
      const SweptShape swept(query);
      for_each_near(
          vicinity_of(query, swept, first),
          [&](EntityId /*id*/, const Vec3<T>& center, Real<T> reach) {
            return passes_within(swept, center, reach);
          },
          [&](EntityId id, const MatchBody<T>& body) {
            if (id != query.filter.skip && !first.started_inside)
              meet(query, swept, id, body, first);
          });
    }
    if (whole_bodies && first.root >= first_match_id) first.id = first.root;
    return first;
  }

  /// Whoever the filter skips is the seeker, and does not find its friends.
  template <class Visitor>
  void overlap(const Overlap<T>& query, Visitor&& visit) const {
    const auto pass_on = [&](const Collider<T>& collider) { visit(collider); };
    overlap_with(query, typename SceneRef<T>::Visit(&pass_on));
  }

  Location<T> locate(EntityId id) const {
    if (id < first_match_id || !adds_bodies) return world_.locate(id);
    const auto is_it = [&](EntityId root, auto&&... /*ball*/) {
      return body_number(root) == body_number(id);
    };
    const std::size_t index = hitbox_index(id);
    Location<T> found;
    const auto note = [&](EntityId root, const MatchBody<T>& body) {
      if (!is_it(root)) return;
      found = {true, index < body.hitboxes.size() ? body.position + body.hitboxes[index].center()
                                                  : body.center()};
    };
    if (stand_ins != nullptr) {
      for_each_near({{}, {}, 2 * SceneReal(largest_size)}, is_it, note);
    } else if (const MatchBody<T>* body = find_body(*this, id); body != nullptr && body->present) {
      note(id, *body);
    }
    return found;
  }

  MoveResult<T> move(const MoveRequest<T>& request) const {
    if (!adds_bodies) return world_.move(request);
    BlockedScene<T, const MatchScene> blocked(*this, request, dt_);
    const MatchBody<T>* mover = find_body(*this, request.filter.skip);
    if (mover != nullptr && rules_.bodies_block) {
      const bool teleported = distance(mover->position, request.position) > 1;
      const Vec3<T> feet = teleported ? request.position : mover->position;
      const Real<T> range = request.radius + 2 * length(request.displacement);
      for_each_near(
          Vicinity::around(feet, range),
          [&](EntityId /*id*/, const Vec3<T>& center, Real<T> reach) {
            return length(flat(center - feet)) <= range + reach;
          },
          [&](EntityId id, const MatchBody<T>& other) {
            if (&other != mover) blocked.add(feet, id, other);
          });
    }
    return blocked.move_mover();
  }

 private:
  bool has_bodies_on(const QueryFilter& filter) const {
    return adds_bodies && (filter.layers & rules_.body_layers) != 0;
  }

  /// What lies well beyond the world's own hit cannot come first.
  Vicinity vicinity_of(const Sweep<T>& query, const SweptShape& swept,
                       const SceneHit<T>& first) const {
    Vicinity vicinity{swept.from, swept.travel, swept.radius + swept.stretch};
    const SceneReal ago = real_cast<double>(maximum(abs(query.from_ago), abs(query.to_ago)));
    if (ago > 0) {
      if (grid_ != nullptr) vicinity.radius += grid_->top_speed() * ago;
    } else if (first.hit && first.fraction >= 0) {
      const SceneReal a_metre = 1 / maximum(length(swept.travel), 1);
      vicinity.travel = swept.travel * minimum(real_cast<double>(first.fraction) + a_metre, 1);
    }
    return vicinity;
  }

  /// Only stand-ins, which take time to make, are sifted by `is_wanted`.
  template <class IsWanted, class Visit>
  void for_each_near(const Vicinity& vicinity, const IsWanted& is_wanted,
                     const Visit& visit) const {
    if (stand_ins != nullptr) {
      stand_ins->for_each(vicinity, typename StandIns<T>::IsWanted(&is_wanted),
                          typename StandIns<T>::Visit(&visit));
    } else if (grid_ != nullptr) {
      grid_->for_each_in(vicinity, [&](EntityId id) {
        if (const MatchBody<T>& body = *find_body(*this, id); body.present) visit(id, body);
      });
    } else {
      for_each_body(*this, visit);
    }
  }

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
      first = scene_hit_of<T>(contact, hitbox_id(id, index), rules_.body_layers);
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
                                     typename SceneRef<T>::Visit visit) const {
    world_.overlap(query, visit);
    if (!has_bodies_on(query.filter)) return;
    const MatchBody<T>* seeker =
        rules_.seeks_friends ? nullptr : find_body(*this, query.filter.skip);
    const auto in_reach = [&](EntityId /*id*/, const Vec3<T>& center, Real<T> reach) {
      return distance(center, query.center) <= query.radius + reach;
    };
    for_each_near(
        Vicinity::around(query.center, query.radius), in_reach,
        [&](EntityId id, const MatchBody<T>& body) {
          if (id == query.filter.skip || (seeker != nullptr && are_friends(*seeker, body))) return;
          if (!in_reach(id, body.center(), body.reach)) return;
          const Vec3<T> center = query.center - body.position;
          for (std::size_t index = 0; index < body.hitboxes.size(); ++index) {
            const ZoneHitbox<T>& hitbox = body.hitboxes[index];
            if (distance(hitbox.nearest_to(center), center) > query.radius) continue;
            visit({hitbox_id(id, index), id, body.position + hitbox.center()});
          }
        });
  }

  const SceneRef<T>& world_;
  const MatchRules<T>& rules_;
  Real<T> dt_;
  const BodyGrid* grid_ = nullptr;
};

}  // namespace aimstep::detail
