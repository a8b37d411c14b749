// Real<Lanes<T, N>>: N numbers computed at once, each to the bits that Real<T> gives.
//
// A formula that uses `select` in place of `if` serves both. A plain number or a Real<T> stands for
// the same value in every lane. A comparison gives a Mask with `&&`, `||`, `!`, `any_lane`,
// `all_lanes` and `lane_bits`; those, `load_lanes` and `store_lanes` take a scalar as one lane.
#pragma once

#include <type_traits>

#include "aimstep/core/detail/lane_halves.hpp"
#include "aimstep/core/detail/lane_register.hpp"
#include "aimstep/core/detail/lane_types.hpp"
#include "aimstep/core/real.hpp"

namespace aimstep {

/// As many lanes as fill a vector register of this build, or plain T where it uses none.
template <class T = float>
using NativeLanes = std::conditional_t<AIMSTEP_LANE_BYTES == 0, T,
                                       Lanes<T, static_cast<int>(AIMSTEP_LANE_BYTES / sizeof(T))>>;

}  // namespace aimstep
