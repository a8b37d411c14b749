// The humanoid driven by posture and prone, on a mover that knows only gravity and the ground.
#pragma once

#include "aimstep/presets/humanoid_motion.hpp"
#include "support/upper_body.hpp"

namespace aimstep::test {

template <class T>
struct StandIn {
  TestBody<T> body{};
  PostureInput<T> controls{};
  PostureOutput<T> posture{};
  HumanoidBlend<T> blend{};

  /// Sets the body's source pose and input for the next tick.
  void tick() {
    EmptyScene<T> scene;
    posture = step(posture_state_, {}, controls, Tick{ticks_++, 60}, scene);
    controls.dive = false;
    move();
    const auto prone = step(
        prone_state_, {}, prone_input(posture, controls.control_yaw, 0, controls.velocity), frame);
    blend = step(humanoid_state_, {},
                 humanoid_input(posture, prone, controls.control_yaw, controls.velocity), frame)
                .blend;
    body.take(humanoid_pose(blend));
    body.input.component = {controls.feet, yaw_rotation(posture.facing.yaw)};
    body.input.target = controls.feet + Vec3<T>::up() + direction_of(controls.control_yaw, 0) * 20;
    body.input.pose_yaw = prone.pose_yaw;
    body.input.grip_weight = prone.grip_weight;
    body.input.landing = posture.dive.phase == DivePhase::landing;
  }

 private:
  void move() {
    Vec3<T>& velocity = controls.velocity;
    if (posture.can_move) {
      velocity = posture.intent.wish * (posture.stance.stance == Stance::prone ? 1 : 3);
    }
    if (posture.dive.sets_velocity) velocity = posture.dive.velocity;
    velocity.z -= 9.81 * frame;
    controls.feet += velocity * frame;
    controls.grounded = controls.feet.z <= 0;
    if (controls.grounded) controls.feet.z = velocity.z = 0;
  }

  std::int64_t ticks_ = 0;
  PostureState<T> posture_state_{};
  ProneState<T> prone_state_{};
  HumanoidState<T> humanoid_state_{};
};

}  // namespace aimstep::test
