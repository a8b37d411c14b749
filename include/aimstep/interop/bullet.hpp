// A scene over a Bullet world. Link BulletCollision and LinearMath.
//
// Bullet's own ray and sweep tests do not report a start inside, and stop short of a surface. So
// this takes the candidates from Bullet's broadphase and advances on the distances to them.
// The answers are Bullet's arithmetic: they may differ between builds, so record them to replay.
#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <btBulletCollisionCommon.h>

#include <cstdint>

#include "aimstep/interop/detail/bullet_shapes.hpp"
#include "aimstep/scene/detail/moving_sweep.hpp"
#include "aimstep/scene/query.hpp"

namespace aimstep {

/// What a Bullet object is to the library.
struct BulletLabel {
  EntityId id = no_entity;
  std::uint32_t layers = layer::environment;  ///< 0 hides it from every sweep and overlap
  EntityId root = no_entity;                  ///< `no_entity`: its own id
};

namespace detail {
/// As a user index this id, a character's default, is -1: what Bullet has in one that is not set.
inline constexpr EntityId bullet_unset = 0xFFFFFFFF;

/// As a root, that id is kept as the part's own id with these bits flipped. They are arbitrary, so
/// that no real root is likely to match.
inline constexpr EntityId bullet_default_root = 0xA5C3D2E1;
}  // namespace detail

/// Keeps the label in the object's three user indices, and never leaves the third unset.
inline void set_bullet_label(btCollisionObject& object, const BulletLabel& label) {
  const bool looks_unset = label.root == detail::bullet_unset;
  object.setUserIndex(static_cast<int>(label.id));
  object.setUserIndex2(static_cast<int>(label.layers));
  object.setUserIndex3(
      static_cast<int>(looks_unset ? label.id ^ detail::bullet_default_root : label.root));
}

/// Reads what `set_bullet_label` wrote. An object that has no label is environment with no id,
/// unless it is a trigger (it has no contact response), which is hidden.
struct BulletUserIndices {
  BulletLabel operator()(const btCollisionObject& object) const {
    constexpr EntityId unset = detail::bullet_unset;
    const auto id = static_cast<EntityId>(object.getUserIndex());
    const auto layers = static_cast<std::uint32_t>(object.getUserIndex2());
    const auto root = static_cast<EntityId>(object.getUserIndex3());
    if (id == unset && root == unset) {
      return {no_entity, object.hasContactResponse() ? layer::environment : 0};
    }
    if (root == unset) return {id, layers};
    return {id, layers, root == (id ^ detail::bullet_default_root) ? unset : root};
  }
};

namespace detail {

template <class Visitor>
class BulletCandidates : public btBroadphaseRayCallback {
 public:
  explicit BulletCandidates(const Visitor& visit) : btBroadphaseRayCallback(), visit_(visit) {}

  bool process(const btBroadphaseProxy* proxy) override {
    visit_(*static_cast<const btCollisionObject*>(proxy->m_clientObject));
    return true;
  }

  /// Visits the objects whose boxes the sweep may come within `margin` of.
  void gather(btBroadphaseInterface& broadphase, const BulletSweep& sweep, SceneReal margin) {
    const SceneReal reach = length(sweep.shape.travel);
    if (reach < 1) {
      const BulletBounds path = sweep.bounds(unboxed_margin + margin);
      return broadphase.aabbTest(path.low, path.high, *this);
    }
    const btVector3 direction = to_bullet(sweep.shape.travel / reach);
    for (int i = 0; i < 3; ++i) {
      const SceneReal part = direction[i];
      m_rayDirectionInverse[i] = abs(part) > smallest_size ? to_bullet(1 / part) : BT_LARGE_FLOAT;
      m_signs[i] = part < -smallest_size ? 1 : 0;
    }
    m_lambda_max = to_bullet(reach);
    const btVector3 extent = sweep.extent(unboxed_margin + margin);
    broadphase.rayTest(sweep.from(), sweep.to(), *this, -extent, extent);
  }

 private:
  const Visitor& visit_;
};

/// An object that is not a rigid body has only the velocities that Bullet interpolates with.
inline Motion bullet_motion(const btCollisionObject& object) {
  const btRigidBody* body = btRigidBody::upcast(&object);
  const bool rigid = body != nullptr;
  return {
      from_bullet(object.getWorldTransform().getOrigin()),
      from_bullet(rigid ? body->getLinearVelocity() : object.getInterpolationLinearVelocity()),
      from_bullet(rigid ? body->getAngularVelocity() : object.getInterpolationAngularVelocity())};
}

inline bool is_static_body(const btCollisionObject& object) {
  return btRigidBody::upcast(&object) != nullptr && object.isStaticObject() &&
         !object.isKinematicObject();
}

/// A static body with a velocity is a conveyor belt: only its surface moves.
inline bool has_moved(const btCollisionObject& object) {
  return !is_static_body(object) && !bullet_motion(object).is_still();
}

inline ShapeContact sweep_bullet_object(const btCollisionObject& object, const BulletSweep& sweep) {
  return sweep_bullet_shape(*object.getCollisionShape(), object.getWorldTransform(), sweep);
}

inline ShapeContact sweep_moving_bullet_object(const btCollisionObject& object, BulletSweep sweep,
                                               SceneReal from_ago, SceneReal to_ago) {
  const Motion motion = bullet_motion(object);
  const Quat<double> back = motion.turn_in(-to_ago);
  const btQuaternion turn(to_bullet(back.x), to_bullet(back.y), to_bullet(back.z),
                          to_bullet(back.w));
  const btTransform then(btMatrix3x3(turn) * object.getWorldTransform().getBasis(),
                         to_bullet(motion.position_at(to_ago)));
  const SweptShape whole = sweep.shape;
  return contact_in_motion(motion, whole, from_ago, to_ago, [&](const SweptShape& piece) {
    sweep.shape = piece;
    return sweep_bullet_shape(*object.getCollisionShape(), then, sweep);
  });
}

}  // namespace detail

/// A view of a world in metres, which must outlive it. Convex shapes, planes, compounds, triangle
/// meshes and height fields are all seen. After moving an object by hand, call `updateAabbs`.
///
/// A game that needs the user indices for itself supplies its own `Labels`.
template <class T = float, class Labels = BulletUserIndices>
class BulletScene {
 public:
  /// `frame` takes the library's coordinates (Z up) to the world's.
  explicit BulletScene(btCollisionWorld& world,
                       const btTransform& frame = btTransform::getIdentity(), Labels labels = {})
      : world_(&world), frame_(frame), labels_(labels) {}

  /// In m/s. A timed sweep looks for bodies as far off its path as this speed could have taken
  /// them.
  Real<T> top_speed = 100;

  SceneHit<T> sweep(Sweep<T> query) const {
    if (!admit(query)) return {};
    const detail::BulletSweep swept = in_world(query);
    const Real<double> from_ago = real_cast<double>(query.from_ago);
    const Real<double> to_ago = real_cast<double>(query.to_ago);
    const Real<double> longest_ago = maximum(abs(from_ago), abs(to_ago));
    detail::FirstCollider first{length(swept.shape.travel)};
    SceneHit<T> hit;
    const auto offer = [&](const btCollisionObject& object, const BulletLabel& label,
                           const detail::ShapeContact& contact) {
      if (first.offer(contact, label.id)) hit = hit_on(object, label, contact, to_ago);
    };
    for_each_near(swept, query.filter, 0, [&](const auto& object, const BulletLabel& label) {
      if (longest_ago > 0 && detail::has_moved(object)) return;
      offer(object, label, detail::sweep_bullet_object(object, swept));
    });
    if (longest_ago == 0) return hit;
    const Real<double> margin = clamp(real_cast<double>(top_speed) * longest_ago, 0, largest_size);
    for_each_near(swept, query.filter, margin, [&](const auto& object, const BulletLabel& label) {
      if (!detail::has_moved(object)) return;
      offer(object, label, detail::sweep_moving_bullet_object(object, swept, from_ago, to_ago));
    });
    return hit;
  }

  template <class Visitor>
  void overlap(Overlap<T> query, Visitor&& visit) const {
    if (!admit(query)) return;
    // Touching counts here, though it does not count as a start inside.
    const Real<T> radius = query.radius + detail::BulletAccuracy::touching_depth;
    const detail::BulletSweep ball = in_world({query.center, query.center, query.filter, radius});
    for_each_near(ball, query.filter, 0, [&](const auto& object, const BulletLabel& label) {
      if (!detail::sweep_bullet_object(object, ball).hit) return;
      visit(Collider<T>{label.id, label.root, center_of(object)});
    });
  }

  /// Looks through all of the world's objects.
  Location<T> locate(EntityId id) const {
    const btCollisionObjectArray& objects = world_->getCollisionObjectArray();
    for (int i = 0; i < objects.size() && id != no_entity; ++i) {
      if (labels_(*objects[i]).id == id) return {true, center_of(*objects[i])};
    }
    return {};
  }

 private:
  detail::BulletSweep in_world(const Sweep<T>& query) const {
    detail::BulletSweep swept{detail::SweptShape(query)};
    swept.shape.from = frame_.point_out(swept.shape.from);
    swept.shape.travel = frame_.direction_out(swept.shape.travel);
    swept.axis = frame_.z;
    return swept;
  }

  Vec3<T> center_of(const btCollisionObject& object) const {
    return detail::scene_cast<T>(
        frame_.point_in(detail::from_bullet(object.getWorldTransform().getOrigin())));
  }

  SceneHit<T> hit_on(const btCollisionObject& object, const BulletLabel& label,
                     detail::ShapeContact contact, Real<double> ago) const {
    const detail::Motion motion = detail::bullet_motion(object);
    const Vec3<double> velocity =
        motion.velocity_at(contact.point, detail::has_moved(object) ? ago : Real<double>(0));
    contact.point = frame_.point_in(contact.point);
    contact.normal = frame_.direction_in(contact.normal);
    SceneHit<T> hit = detail::scene_hit_of<T>(contact, label.id, label.layers);
    hit.root = label.root;
    hit.fixed = detail::is_static_body(object) && motion.is_still();
    if (motion.is_still()) return hit;
    hit.velocity = detail::scene_cast<T>(frame_.direction_in(velocity));
    hit.spin = detail::scene_cast<T>(frame_.direction_in(motion.spin));
    return hit;
  }

  template <class Visitor>
  void for_each_near(const detail::BulletSweep& swept, const QueryFilter& filter,
                     Real<double> margin, const Visitor& visit) const {
    const auto on_candidate = [&](const btCollisionObject& object) {
      BulletLabel label = labels_(object);
      if (label.root == no_entity) label.root = label.id;
      if (passes_filter(filter, label.id, label.root, label.layers)) visit(object, label);
    };
    detail::BulletCandidates(on_candidate).gather(*world_->getBroadphase(), swept, margin);
  }

  btCollisionWorld* world_;
  detail::BulletPose frame_;
  Labels labels_;
};

}  // namespace aimstep
