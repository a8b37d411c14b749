// The library's formulas as an engine programmer would write them: glm, libm, an array of structs.
// They are static, so that each file keeps the copy built with its own flags.
#pragma once

#include <cmath>
#include <cstddef>
#include <glm/glm.hpp>

namespace aimstep::bench {

struct PlainProjectile {
  glm::vec3 position;
  glm::vec3 velocity;
  float mass;
  float drag;
  float gravity_scale;
};

struct PlainParticle {
  glm::vec3 position;
  glm::vec3 velocity;
  float age;
  float life;
};

static inline void fly_plain(PlainProjectile& shot, float h) {
  const glm::vec3 v = shot.velocity;
  const float speed_squared = glm::dot(v, v);
  glm::vec3 a(0, 0, -9.8199997F * shot.gravity_scale);
  if (speed_squared > 1e-18F) {
    a -= v * glm::inversesqrt(speed_squared) * (speed_squared * shot.drag / shot.mass);
  }
  shot.position += (v + 0.5F * a * h) * h;
  shot.velocity = v + a * h;
}

/// `power(base)` raises to `60 * dt`.
template <class Power>
static inline void drift_plain(PlainParticle& particle, float dt, Power power) {
  constexpr float knee_x = 0.4231F;
  constexpr float knee_y = 0.3334F;
  constexpr float first_slope = knee_y / knee_x;
  constexpr float second_slope = (1 - knee_y) / (1 - knee_x);
  particle.age += dt;
  const float t = glm::min(particle.age / particle.life, 1.0F);
  // With a comparison here, a mispredicted branch would slow the baseline.
  const float past_knee = 0.5F * (t - knee_x + std::abs(t - knee_x));
  const float q = t * first_slope + past_knee * (second_slope - first_slope);
  particle.velocity *= power(glm::clamp((60 - 6.5F * q) / 60, 0.0F, 1.0F));
  particle.velocity.z += 14 * dt;
  particle.position += particle.velocity * dt;
}

}  // namespace aimstep::bench
