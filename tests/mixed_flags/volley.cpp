// Compiled twice, under two names and with different instruction sets.
#include <cstdint>

#include "aimstep/projectile/projectiles.hpp"
#include "aimstep/projectile/spray_emitter.hpp"

#ifndef AIMSTEP_VOLLEY
#define AIMSTEP_VOLLEY volley_sse2
#endif

std::uint64_t AIMSTEP_VOLLEY() {
  using namespace aimstep;
  ProjectilePool<float, 32> shots;
  SprayPool<float, 64> spray;
  SprayEmitterState<float> emitter;
  for (Tick tick; tick.index < 29; ++tick.index) {
    const Ray<float> muzzle{{}, {tick.index, 10, 3}};
    static_cast<void>(launch(shots, {}, muzzle));
    step(emitter, {}, {muzzle, 1, true}, tick, spray);
    step(shots, tick, EmptyScene<float>{});
    step(spray, {}, tick, EmptyScene<float>{});
  }

  // The pools' steps are one symbol for both files; this batch is each file's own.
  using P = SprayParticle<float>;
  const SprayColumns<float> columns{spray.column<&P::position>(), spray.column<&P::velocity>(),
                                    spray.column<&P::age>(), spray.column<&P::life>()};
  step_batch(columns, {0, spray.size()}, {}, 0.011);
  return state_hash(shots, spray);
}
