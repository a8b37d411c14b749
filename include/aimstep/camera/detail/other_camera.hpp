// Calm for a camera that places itself with rays, as the orbit camera does.
#pragma once

#include "aimstep/camera/collision.hpp"

namespace aimstep::detail {

/// Stands in for the scene while that camera steps, and then corrects the place that it chose.
template <class T, class Scene>
class OtherCamera {
 public:
  /// Unless `calm`, it changes neither an answer nor the place.
  OtherCamera(CameraCalmState<T>& state, const CameraCollisionConfig<T>& config, bool calm,
              EntityId self, Scene& scene, Faults& faults)
      : state_(state),
        config_(config),
        calm_(calm && config.calm.enabled && can_ask(scene, 2)),
        probe_{scene, {config.layers, self}, config.calm.thin, faults} {}

  SceneHit<T> sweep(const Sweep<T>& ray) {
    if (!calm_) return probe_.scene.sweep(ray);
    return probe_.sweep_past_thin(ray.from, ray.to - ray.from, ray.radius, held(), held());
  }

  /// `out` comes with that camera's own result. `input.axis` must be clear of walls.
  void correct(const CameraCollisionInput<T>& input, Real<T> dt, CameraCollisionOutput<T>& out) {
    const CameraLens<T> lens(config_, input.fov_deg);
    out.anchor = input.axis;
    if (calm_) {
      // It rests nearer to a wall than the probe would, so only its near plane is kept clear.
      constexpr double margin = 0.004;  // metres
      ChaseGoal<T> to{input.axis, input.axis, out.corrected, out.free, lens.corner + margin};
      const Vec3<T> reach = to.goal - to.axis;
      const SceneHit<T> hit = probe_.sweep_past_thin(to.axis, reach, to.radius, held(), held());
      if (hit.hit) to.goal = to.axis + reach * clear_fraction(hit, length(reach), config_.skin);
      to.doubtful = hit.started_inside;
      to.eases = probe_.met_thin;
      out.cut = Chase<T, Scene>(state_, config_.calm, to, probe_).run(dt);
      out.corrected = state_.position;
      out.blocked |= hit.hit || state_.adrift;
    } else {
      forget_way(state_);
    }
    fade_subject(state_, config_.calm, input, lens, dt, out);
  }

 private:
  Real<T> held() const { return state_.started ? state_.arm : Real<T>(largest_size); }

  CameraCalmState<T>& state_;
  const CameraCollisionConfig<T>& config_;
  bool calm_;
  CameraProbe<T, Scene> probe_;
};

}  // namespace aimstep::detail
