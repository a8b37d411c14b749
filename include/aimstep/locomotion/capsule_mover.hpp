// The built-in mover (O): an upright capsule that slides, using nothing but the scene's sweeps.
//
// A move is three passes: up, level, down. Keeping them apart is what stops a push against steep
// ground from climbing it.
#pragma once

#include <cstddef>
#include <optional>

#include "aimstep/locomotion/detail/bevel.hpp"
#include "aimstep/locomotion/detail/capsule_probe.hpp"
#include "aimstep/locomotion/detail/slide.hpp"
#include "aimstep/scene/move.hpp"

namespace aimstep {
namespace detail {

template <class T, class Scene>
class CapsuleMover {
 public:
  CapsuleMover(const MoveRequest<T>& request, Scene& scene)
      : request_(request), probe_(request, scene) {}

  MoveResult<T> move() {
    MoveResult<T> result = request_.on_ground ? walk() : fly();
    probe_.undo_rounding(result.position);
    result.stuck = probe_.stuck();
    if (result.stuck) result.position = request_.position;
    result.faults = probe_.faults();
    result.started_clear = !probe_.was_inside();
    return result;
  }

 private:
  using Vector = Vec3<T>;
  using Contact = CapsuleContact<T>;
  using Ground = WalkableGround<T>;

  /// A surface that faces down by more than this is a ceiling.
  static constexpr double ceiling_cosine = 0.7;
  /// How far from a contact the ground is looked for, in metres.
  static constexpr double nearby = 0.05;

  static Vector upward(Real<T> height) { return {0, 0, height}; }

  MoveResult<T> fly() {
    MoveResult<T> result{request_.position};
    const Real<T> height = request_.displacement.z;
    if (height > 0) rise(result, height);
    go_level(result);
    if (height <= 0) fall(result, -height);
    return result;
  }

  MoveResult<T> walk() {
    MoveResult<T> result{request_.position};
    go_level(result);
    if (result.sides && request_.step_height > 0) {
      if (const auto stepped = step_up(result.position)) return *stepped;
    }
    MoveResult<T> lowered = result;
    fall(lowered, request_.step_height + slope_allowance());
    // Ground that is reached only by sliding down a bank is left to gravity.
    const Real<T> slid = length(flat(lowered.position - result.position));
    if (lowered.below && slid <= nearby) {
      lowered.sides = result.sides;
      return lowered;
    }
    if (request_.displacement.z < 0) fall(result, -request_.displacement.z);
    return result;
  }

  /// How far the level pass can end above walkable ground: up one side of a ridge, over the other.
  Real<T> slope_allowance() const {
    const Real<T> tangent = steepest_sine() / request_.walkable_cosine;
    return 2 * length(flat(request_.displacement)) * tangent +
           2 * probe_.skin(request_.position, {1, 1, 1});
  }

  Real<T> steepest_sine() const {
    return sqrt(1 - request_.walkable_cosine * request_.walkable_cosine);
  }

  bool is_walkable(const Contact& contact) const {
    return contact.normal.z >= request_.walkable_cosine;
  }

  static void note_obstacle(MoveResult<T>& result, const Contact& contact) {
    (contact.normal.z < -ceiling_cosine ? result.above : result.sides) = true;
  }

  void rise(MoveResult<T>& result, Real<T> height) {
    SlidePlanes<T> planes;
    Vector delta = upward(height);
    for (std::size_t i = 0; i < most_slides && !result.above; ++i) {
      const Contact contact = probe_.advance(result.position, delta);
      if (!contact.hit) return;
      note_obstacle(result, contact);
      (void)planes.push_back(contact.normal);
      height *= 1 - contact.done;
      delta = slide_along(upward(height), planes) + contact.normal * contact.crowding;
    }
  }

  /// Keeps its level speed up walkable ground, and slides along anything else without climbing it.
  void go_level(MoveResult<T>& result) {
    Vector wish = flat(request_.displacement);
    Vector delta = wish;
    Vector gradient;  // of the ground being followed
    SlidePlanes<T> obstacles;
    for (std::size_t i = 0; i < most_slides && length(delta) > negligible_length; ++i) {
      const Contact contact = probe_.advance(result.position, delta);
      if (!contact.hit) return;
      Vector away = Vector::up();
      if (is_walkable(contact)) {
        gradient = -flat(contact.normal) / contact.normal.z;
      } else {
        note_obstacle(result, contact);
        lowest_obstacle_ = minimum(lowest_obstacle_, contact.point.z - request_.position.z);
        (void)obstacles.push_back(contact.normal);
        away = flat(contact.normal);
      }
      // Seen from above, an obstacle is a wall along the line where it meets the ground.
      SlidePlanes<T> walls = obstacles;
      for (Vector& wall : walls) wall = normalize_or(flat(wall) + gradient * wall.z, {});
      wish = wish * (1 - contact.done);
      const Vector level = slide_along(wish, walls);
      delta = level + upward(dot(level, gradient)) + away * contact.crowding;
    }
  }

  void fall(MoveResult<T>& result, Real<T> depth) {
    SlidePlanes<T> planes;
    Vector delta = upward(-depth);
    for (std::size_t i = 0; i < most_slides; ++i) {
      const Contact contact = probe_.advance(result.position, delta);
      if (!contact.hit) return;
      if (contact.normal.z > result.ground.normal.z) result.ground = probe_.last_hit();
      if (const auto ground = footing(contact)) return stand(result, ground->normal);
      result.sides = true;
      (void)planes.push_back(contact.normal);
      const Vector downhill = slide_along(upward(-1), planes);
      const bool wedged = planes.size() > 1 && length(downhill) <= steepest_sine();
      if (wedged) return stand(result, Vector::up());
      depth *= 1 - contact.done;
      delta = downhill * depth + contact.normal * contact.crowding;
    }
  }

  void stand(MoveResult<T>& result, const Vector& normal) const {
    result.ground = probe_.last_hit();
    result.below = true;
    result.ground_normal = normal;
  }

  /// The edge of a stair holds the capsule. The edge of a greater drop lets it slip off.
  std::optional<Ground> footing(const Contact& contact) {
    const std::optional<Ground> tread = tread_of(contact);
    if (is_walkable(contact)) return tread;
    const Vector in_front = contact.point + outward(contact) * nearby;
    if (tread && probe_.ground_at(in_front, 0, request_.step_height + nearby)) return tread;
    return low_bevel(contact, request_, probe_);
  }

  std::optional<Ground> ground_of(const Contact& contact) {
    const std::optional<Ground> tread = tread_of(contact);
    return tread ? tread : low_bevel(contact, request_, probe_);
  }

  /// The round foot gets a steep normal from an edge, so a ray finds the tread behind it: close
  /// behind for a thin rail, and then farther for a bevelled edge.
  std::optional<Ground> tread_of(const Contact& contact) {
    if (is_walkable(contact)) return Ground{contact.point.z, contact.normal};
    if (contact.normal.z <= 0) return std::nullopt;
    for (const Real<T> inset : {Real<T>(nearby) / 5, Real<T>(nearby)}) {
      const Vector behind = contact.point - outward(contact) * inset;
      if (const auto tread = probe_.ground_at(behind, nearby, nearby)) return tread;
    }
    return std::nullopt;
  }

  static Vector outward(const Contact& contact) { return normalize_or(flat(contact.normal), {}); }

  /// The same move made higher and put down again, if that gets farther than `blocked_at`. Where a
  /// whole step up meets a lintel, it rises only as far as what is in its way, or less.
  std::optional<MoveResult<T>> step_up(const Vector& blocked_at) {
    const Real<T> obstacle = lowest_obstacle_;
    std::optional<MoveResult<T>> raised = go_raised(request_.step_height, blocked_at);
    if (obstacle > 0 && obstacle < request_.step_height && probe_.can_ask(2)) {
      if (!raised) raised = go_raised(obstacle, blocked_at);
      if (!raised) raised = go_raised(obstacle / 4, blocked_at);
    }
    return raised ? put_down(*raised) : std::nullopt;
  }

  std::optional<MoveResult<T>> go_raised(Real<T> height, const Vector& blocked_at) {
    MoveResult<T> result{request_.position};
    probe_.advance(result.position, upward(height + 3 * request_.skin));
    go_level(result);
    const Vector wish = flat(request_.displacement);
    if (dot(result.position - blocked_at, wish) <= dot(wish, wish) * 1e-4) return std::nullopt;
    return result;
  }

  std::optional<MoveResult<T>> put_down(MoveResult<T> result) {
    const Real<T> lift = result.position.z - request_.position.z;
    const Contact landing = probe_.advance(result.position, upward(-lift - slope_allowance()));
    const std::optional<Ground> ground = landing.hit ? ground_of(landing) : std::nullopt;
    if (!ground) return std::nullopt;
    stand(result, ground->normal);
    const Real<T> rounding = 2 * probe_.skin(result.position, Vector::up());
    if (ground->height - starting_height() > request_.step_height + rounding) return std::nullopt;
    return result;
  }

  /// The height of what the capsule stood on. On stairs that is a tread above the feet.
  Real<T> starting_height() {
    Vector feet = request_.position;
    if (probe_.ground_at(feet, nearby, nearby)) return feet.z;
    const Contact edge = probe_.advance(feet, upward(-Real<T>(nearby)));
    const std::optional<Ground> tread = edge.hit ? ground_of(edge) : std::nullopt;
    return tread ? tread->height : request_.position.z;
  }

  const MoveRequest<T>& request_;
  CapsuleProbe<T, Scene> probe_;
  Real<T> lowest_obstacle_ = largest_size;  ///< of the level passes' contacts, over the feet
};

}  // namespace detail

/// Standing still costs one sweep, and walking or flying in the open two. On the ground the height
/// comes from the ground, not from the displacement.
///
/// A radius or skin that is not above 0, or a `walkable_cosine` outside 0.1..1, is bad input.
template <class T, class Scene>
MoveResult<T> move_capsule(MoveRequest<T> request, Scene& scene) {
  const bool usable = admit(request) && request.radius > 0 && request.skin > 0 &&
                      request.step_height >= 0 && request.walkable_cosine >= 0.1 &&
                      request.walkable_cosine <= 1;
  if (!usable) {
    auto refused = rejected<MoveResult<T>>();
    if (admit(request.position)) refused.position = request.position;
    return refused;
  }
  request.half_height = maximum(request.half_height, request.radius);
  return detail::CapsuleMover<T, Scene>(request, scene).move();
}

}  // namespace aimstep
