#include "aimstep/core/elementary.hpp"
#include "aimstep/core/lanes.hpp"
#include "elementary_kernels.hpp"

#if defined(AIMSTEP_HAS_SLEEF) && defined(__AVX2__)
#include <sleef.h>
#endif

namespace aimstep::bench {
namespace {

using EightFloats = Lanes<float, 8>;

template <Real<EightFloats> (*Function)(Real<EightFloats>)>
void unary_lane_pass(ElementaryTable& table) {
  fill_results<EightFloats>(table, [](auto x, auto) { return Function(x); });
}

template <Real<EightFloats> (*Function)(Real<EightFloats>, Real<EightFloats>)>
void binary_lane_pass(ElementaryTable& table) {
  fill_results<EightFloats>(table, [](auto x, auto y) { return Function(x, y); });
}

#if defined(AIMSTEP_HAS_SLEEF) && defined(__AVX2__)
template <auto Function, class... Arguments>
Real<EightFloats> call_sleef(Arguments... arguments) {
  return __builtin_bit_cast(Real<EightFloats>, Function(__builtin_bit_cast(__m256, arguments)...));
}

constexpr ElementaryPass sleef_sin = unary_lane_pass<call_sleef<Sleef_sinf8_u10avx2>>;
constexpr ElementaryPass sleef_acos = unary_lane_pass<call_sleef<Sleef_acosf8_u10avx2>>;
constexpr ElementaryPass sleef_atan2 = binary_lane_pass<call_sleef<Sleef_atan2f8_u10avx2>>;
constexpr ElementaryPass sleef_pow = binary_lane_pass<call_sleef<Sleef_powf8_u10avx2>>;
#else
constexpr ElementaryPass sleef_sin = nullptr;
constexpr ElementaryPass sleef_acos = nullptr;
constexpr ElementaryPass sleef_atan2 = nullptr;
constexpr ElementaryPass sleef_pow = nullptr;
#endif

}  // namespace

const LanePasses sin_lane_passes{unary_lane_pass<sin>, sleef_sin};
const LanePasses acos_lane_passes{unary_lane_pass<acos>, sleef_acos};
const LanePasses atan2_lane_passes{binary_lane_pass<atan2>, sleef_atan2};
const LanePasses pow_lane_passes{binary_lane_pass<pow>, sleef_pow};

}  // namespace aimstep::bench
