// Smooths the reticle between ticks (P). It belongs to the renderer: nothing reads it back.
#pragma once

#include <cstdint>

#include "aimstep/aim/reticle.hpp"
#include "aimstep/core/time.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

/// Keeps the last two ticks' reticles and shows a blend of them, so it runs one tick late.
template <class T = float>
class ReticleDisplay {
 public:
  /// Call after each tick. Another weapon, or a tick out of sequence, restarts the history.
  void record(const ReticleOutput<T>& reticle, WeaponKey weapon, Tick tick) {
    const bool continues = weapon == weapon_ && tick.index == next_tick_ &&
                           reticle.follow_shown == newer_.follow_shown;
    older_ = continues ? newer_ : reticle;
    newer_ = reticle;
    weapon_ = weapon;
    next_tick_ = tick.index + 1;
  }

  /// `ratio` is the frame driver's: 0 at the older tick, 1 at the newer.
  ReticleOutput<T> at(Real<T> ratio) const {
    const Real<T> t = clamp(ratio, 0, 1);
    ReticleOutput<T> shown = newer_;
    shown.follow = lerp(older_.follow, newer_.follow, t);
    shown.layout = {lerp(older_.layout.deviation, newer_.layout.deviation, t),
                    lerp(older_.layout.extent, newer_.layout.extent, t),
                    lerp(older_.layout.response, newer_.layout.response, t)};
    return shown;
  }

 private:
  ReticleOutput<T> older_;
  ReticleOutput<T> newer_;
  WeaponKey weapon_;
  std::int64_t next_tick_ = -1;
};

}  // namespace aimstep
