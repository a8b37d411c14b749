// A scene over a Jolt world. Link Jolt, and compile with the definitions that it was built with.
//
// Jolt's own casts let rays through shared edges, and report a contact for a shape that only
// touches. So this takes the candidates and their geometry from Jolt, and finds contacts in double.
// The poses are Jolt's arithmetic: record the answers to replay without it.
#pragma once

#include "aimstep/interop/detail/jolt_shapes.hpp"
// That has Jolt.h, which these need first.
#include <Jolt/Core/STLLocalAllocator.h>
#include <Jolt/Physics/Body/BodyLock.h>
#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "aimstep/interop/jolt_label.hpp"
#include "aimstep/scene/detail/moving_sweep.hpp"
#include "aimstep/scene/query.hpp"

namespace aimstep {

/// The frame of a world with Y up, in which the library's (x, y, z) is (x, z, -y).
inline JPH::RMat44 jolt_y_up() {
  return {JPH::Vec4(1, 0, 0, 0), JPH::Vec4(0, 0, -1, 0), JPH::Vec4(0, 1, 0, 0),
          JPH::RVec3::sZero()};
}

/// A view of a world in metres, which must outlive it. Every kind of shape is seen. It locks bodies
/// to read them, so any thread may ask it, but not from a callback in which Jolt holds a lock.
///
/// A game with another use for user data supplies its own `Labels`, or its own `Surfaces`.
template <class T = float, class Labels = JoltUserData, class Surfaces = JoltSurfaceTags>
class JoltScene {
 public:
  /// `frame` is a rotation and a translation, from the library's coordinates (Z up) to the world's.
  explicit JoltScene(const JPH::PhysicsSystem& system,
                     JPH::RMat44Arg frame = JPH::RMat44::sIdentity(), Labels labels = {},
                     Surfaces surfaces = {})
      : system_(&system),
        world_(detail::JoltPose{
            {detail::scene_vector(frame.GetAxisX()), detail::scene_vector(frame.GetAxisY()),
             detail::scene_vector(frame.GetAxisZ())},
            detail::scene_vector(frame.GetTranslation())}
                   .inverse()),
        labels_(labels),
        surfaces_(surfaces) {}

  /// In m/s. A timed sweep looks for bodies as far off its path as this speed could have taken
  /// them.
  Real<T> top_speed = 100;

  SceneHit<T> sweep(Sweep<T> query) const {
    if (!admit(query)) return {};
    const detail::SweptShape swept(query);
    const Real<double> from_ago = real_cast<double>(query.from_ago);
    const Real<double> to_ago = real_cast<double>(query.to_ago);
    const Real<double> longest_ago = maximum(abs(from_ago), abs(to_ago));
    detail::FirstCollider first{length(swept.travel)};
    SceneHit<T> hit;
    const auto meet = [&](const JPH::Body& body, const ColliderLabel& label) {
      const detail::Motion motion = motion_of(body);
      const detail::JoltContact met =
          longest_ago > 0 && !motion.is_still()
              ? contact_in_motion(body, motion, swept, from_ago, to_ago)
              : detail::sweep_jolt_shape(*body.GetShape(), pose_of(body), swept, first.limit());
      if (!first.offer(met.contact, label.id)) return;
      hit = detail::scene_hit_of<T>(met.contact, label.id, label.layers);
      hit.root = label.root;
      hit.surface = surfaces_(body, met.part);
      if (hit.surface == 0) hit.surface = label.surface;
      hit.fixed = body.IsStatic();
      if (motion.is_still()) return;
      hit.velocity = detail::scene_cast<T>(motion.velocity_at(met.contact.point, to_ago));
      hit.spin = detail::scene_cast<T>(motion.spin);
    };

    const Real<double> margin = clamp(real_cast<double>(top_speed) * longest_ago, 0, largest_size);
    detail::JoltPath path(swept, world_, margin);
    path.half_size += detail::JoltPath::rounding(detail::abs_parts(path.travel));
    auto candidates = detail::jolt_visitor<JPH::CastShapeBodyCollector>(
        [&](const JPH::BroadPhaseCastResult& candidate, auto& collector) {
          if_seen(candidate.mBodyID, query.filter, meet);
          if (hit.hit) collector.ResetEarlyOutFraction(detail::jolt_scalar(first.limit() + 1e-6));
        });
    broad_phase().CastAABox({path.bounds({0, 0}), detail::jolt_vector(path.travel)}, candidates);
    return hit;
  }

  /// Nothing is locked while `visit` runs, so it may ask the scene again.
  template <class Visitor>
  void overlap(Overlap<T> query, Visitor&& visit) const {
    if (!admit(query)) return;
    // Touching counts here, though it does not count as a start inside.
    detail::SweptShape ball(Sweep<T>{query.center, query.center, query.filter, query.radius});
    ball.radius += Real<double>(detail::engine_resolution) * 2;
    JPH::Array<Collider<T>, JPH::STLLocalAllocator<Collider<T>, 64>> found;
    const auto meet = [&](const JPH::Body& body, const ColliderLabel& label) {
      if (!detail::sweep_jolt_shape(*body.GetShape(), pose_of(body), ball, 1).contact.hit) return;
      found.push_back({label.id, label.root, center_of(body)});
    };
    auto candidates = detail::jolt_visitor<JPH::CollideShapeBodyCollector>(
        [&](const JPH::BodyID& id, auto& /*collector*/) { if_seen(id, query.filter, meet); });
    broad_phase().CollideAABox(detail::JoltPath(ball, world_).bounds({}), candidates);
    for (const Collider<T>& collider : found) visit(collider);
  }

  /// Looks through all of the world's bodies. A body's centre is that of its shape's own bounds.
  Location<T> locate(EntityId id) const {
    Location<T> location;
    auto all = detail::jolt_visitor<JPH::CollideShapeBodyCollector>(
        [&](const JPH::BodyID& candidate, auto& collector) {
          const JPH::BodyLockRead lock(system_->GetBodyLockInterface(), candidate);
          if (!lock.SucceededAndIsInBroadPhase() || labels_(lock.GetBody()).id != id) return;
          location = {true, center_of(lock.GetBody())};
          collector.ForceEarlyOut();
        });
    const JPH::Vec3 corner = JPH::Vec3::sReplicate(detail::jolt_scalar(largest_size));
    if (id != no_entity) broad_phase().CollideAABox({-corner, corner}, all);
    return location;
  }

 private:
  const JPH::BroadPhaseQuery& broad_phase() const { return system_->GetBroadPhaseQuery(); }

  template <class Use>
  void if_seen(const JPH::BodyID& id, const QueryFilter& filter, const Use& use) const {
    const JPH::BodyLockRead lock(system_->GetBodyLockInterface(), id);
    if (!lock.SucceededAndIsInBroadPhase()) return;
    ColliderLabel label = labels_(lock.GetBody());
    if (label.root == no_entity) label.root = label.id;
    if (passes_filter(filter, label.id, label.root, label.layers)) use(lock.GetBody(), label);
  }

  detail::JoltPose pose_of(const JPH::Body& body) const {
    return world_ * detail::JoltPose::of(body.GetCenterOfMassPosition(), body.GetRotation());
  }

  Vec3<T> center_of(const JPH::Body& body) const {
    const JPH::Vec3 middle = body.GetShape()->GetLocalBounds().GetCenter();
    return detail::scene_cast<T>(pose_of(body).to_world(detail::scene_vector(middle)));
  }

  detail::Motion motion_of(const JPH::Body& body) const {
    if (body.IsStatic()) return {};
    return {world_.to_world(detail::scene_vector(body.GetCenterOfMassPosition())),
            world_.axes.to_world(detail::scene_vector(body.GetLinearVelocity())),
            world_.axes.to_world(detail::scene_vector(body.GetAngularVelocity()))};
  }

  detail::JoltContact contact_in_motion(const JPH::Body& body, const detail::Motion& motion,
                                        const detail::SweptShape& swept, Real<double> from_ago,
                                        Real<double> to_ago) const {
    detail::JoltPose pose =
        detail::JoltPose{detail::Axes::of(motion.turn_in(-to_ago))} * pose_of(body);
    pose.origin = motion.position_at(to_ago);
    detail::JoltContact last;
    const auto first_on = [&](const detail::SweptShape& piece) {
      last = detail::sweep_jolt_shape(*body.GetShape(), pose, piece, 1);
      return last.contact;
    };
    const auto contact = detail::contact_in_motion(motion, swept, from_ago, to_ago, first_on);
    return {contact, last.part};
  }

  const JPH::PhysicsSystem* system_;
  detail::JoltPose world_;  ///< Jolt's frame, in the library's
  Labels labels_;
  Surfaces surfaces_;
};

}  // namespace aimstep
