// What each probe hashes to, in float and in double. The `golden` build target writes it.
#pragma once

#include <array>
#include <cstdint>

namespace aimstep::detail {

inline constexpr std::array<std::array<std::uint64_t, 2>, 23> probe_hashes{{
    {0x59a463dc47f15fdc, 0x29262d4bf236b8ad},  // elementary functions
    {0xa5f224398856936e, 0x7280a1b8dddc07e9},  // reference scene
    {0xc7df64114fa2f342, 0x5604475b97ccec77},  // camera
    {0x89d94086c29bd359, 0x644cec8550dd0cf2},  // aim progress
    {0x084b6204895ccee1, 0xf853a19b8f78af4d},  // follow
    {0xfb704ef4f78a49a1, 0x56a2a13197b48345},  // sway
    {0x768ddf52b5cbf024, 0x4cc61e2dd952da4b},  // reticle
    {0xf3c6abb4e307b4a8, 0x52d1435236bc3d92},  // recoil
    {0xfc1b340a6b734ca4, 0xd01b0f6f2f2cf525},  // spread and hitscan
    {0x9e8e98bb079e4081, 0x32b461a151d9d694},  // fire control and charge
    {0x559c18707b292aef, 0xac2fd8b96ea4d8f9},  // ballistics
    {0x93fb9b1b35eac9e7, 0xaa6b9997d0609030},  // spray
    {0x30e1904e751c4f99, 0xbfde8ec5e031a435},  // arc
    {0x1ee290cf36413bc1, 0x23ca1e22e7ad1d58},  // laser
    {0x913255da1f0f2db9, 0xc808902973bb8bfc},  // homing
    {0x93c97fcd8cc03a93, 0x33278a0f31d53dfe},  // walk
    {0xf4bab11f87276434, 0x8c74a4468b14bb99},  // orbit camera and gait
    {0x4b4d1f8d766dd0f3, 0x715705d226ff8c6b},  // stance, dive and prone
    {0xa7a3a0ff9ddb01f5, 0x1fa54ed9b21947b7},  // upper body
    {0x45b5b4cb597e82a2, 0x9ce1e0fa31cc063f},  // interaction
    {0x07610ac31a35d6f7, 0x8e027c250959080b},  // character
    {0xc99149f01273bfc2, 0xbc20149bb6c21984},  // level scene
    {0x7016a85928ce89fb, 0xf2c2687b28a144bc},  // climb, slide, stamina and turning in place
}};

}  // namespace aimstep::detail
