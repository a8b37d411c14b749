// One pass over a batch. The end of each name is that of the file, and so the flags, it is built
// in.
#pragma once

#include <cstddef>

#include "aimstep/projectile/ballistics.hpp"
#include "aimstep/projectile/spray.hpp"
#include "batch_baselines.hpp"

namespace aimstep::bench {

void fly_avx2(const BallisticColumns<float>& columns, std::size_t count, float dt);
void drift_avx2(const SprayColumns<float>& columns, std::size_t count, float dt);

/// Loads the nine columns and stores the six that change, with no arithmetic.
void load_and_store_avx2(const BallisticColumns<float>& columns, std::size_t count, float dt);

void fly_structs_fast_math(PlainProjectile* shots, std::size_t count, float dt);

/// The baseline over the library's layout, which lets the compiler use vector instructions too.
void fly_columns_fast_math(const BallisticColumns<float>& columns, std::size_t count, float dt);

}  // namespace aimstep::bench
