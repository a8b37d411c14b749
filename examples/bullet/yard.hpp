// The game's side of the example: a Bullet world with a floor, a wall and three rolling balls.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <deque>

#include "aimstep/interop/bullet.hpp"

class Yard {
  // The world's destructor still uses these, so they come first.
  btBoxShape floor_{{40, 40, 0.5}};
  btBoxShape wall_{{5, 0.25, 2}};
  btSphereShape ball_{1};
  std::deque<btRigidBody> bodies_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;

 public:
  static constexpr float wall_face = -1;  ///< its Y, just behind the character's start

  btDiscreteDynamicsWorld world{&dispatcher_, &broadphase_, &solver_, &configuration_};

  Yard() {
    world.setGravity({0, 0, -10});
    add(floor_, {0, 0, -0.5}, 0, aimstep::layer::environment);
    add(wall_, {0, wall_face - 0.25F, 2}, 0, aimstep::layer::environment);
    for (const float x : {-11.0F, -14.0F, -17.0F}) {
      btRigidBody& ball = add(ball_, {x, 16, 1}, 20, aimstep::layer::target);
      ball.setLinearVelocity({3, 0, 0});
      ball.setAngularVelocity({0, 3, 0});
    }
  }

  btRigidBody& body(aimstep::EntityId id) { return bodies_.at(id - 1); }

 private:
  btRigidBody& add(btCollisionShape& shape, const btVector3& position, btScalar mass,
                   std::uint32_t layers) {
    btVector3 inertia(0, 0, 0);
    if (mass > 0) shape.calculateLocalInertia(mass, inertia);
    btRigidBody& added = bodies_.emplace_back(mass, nullptr, &shape, inertia);
    added.setWorldTransform(btTransform(btQuaternion::getIdentity(), position));
    aimstep::set_bullet_label(added, {static_cast<aimstep::EntityId>(bodies_.size()), layers});
    world.addRigidBody(&added);
    return added;
  }
};
