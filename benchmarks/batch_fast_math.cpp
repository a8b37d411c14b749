#include "batch_kernels.hpp"

namespace aimstep::bench {

void fly_structs_fast_math(PlainProjectile* shots, std::size_t count, float dt) {
  for (std::size_t i = 0; i < count; ++i) fly_plain(shots[i], dt);
}

void fly_columns_fast_math(const BallisticColumns<float>& columns, std::size_t count, float dt) {
  const auto [p, v, mass, drag, gravity_scale] = columns;
#if defined(__clang__)
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
  for (std::size_t i = 0; i < count; ++i) {
    PlainProjectile shot{
        {p.x[i], p.y[i], p.z[i]}, {v.x[i], v.y[i], v.z[i]}, mass[i], drag[i], gravity_scale[i]};
    fly_plain(shot, dt);
    p.x[i] = shot.position.x;
    p.y[i] = shot.position.y;
    p.z[i] = shot.position.z;
    v.x[i] = shot.velocity.x;
    v.y[i] = shot.velocity.y;
    v.z[i] = shot.velocity.z;
  }
}

}  // namespace aimstep::bench
