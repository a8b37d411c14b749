// What each probe hashes to, in float and in double. The `golden` build target writes it.
#pragma once

#include <array>
#include <cstdint>

namespace aimstep::detail {

inline constexpr std::array<std::array<std::uint64_t, 2>, 21> probe_hashes{{
    {0x59a463dc47f15fdc, 0x29262d4bf236b8ad},  // elementary functions
    {0xccbaa4ff3a82d875, 0x300153cb26ca636a},  // reference scene
    {0x0b470db6560cba47, 0x99ac99c8d4f2e1c2},  // camera
    {0x89d94086c29bd359, 0x644cec8550dd0cf2},  // aim progress
    {0x084b6204895ccee1, 0xf853a19b8f78af4d},  // follow
    {0xfb704ef4f78a49a1, 0x56a2a13197b48345},  // sway
    {0x768ddf52b5cbf024, 0x4cc61e2dd952da4b},  // reticle
    {0xf3c6abb4e307b4a8, 0x52d1435236bc3d92},  // recoil
    {0xd8755aa3be4a223c, 0xeb560959545c8fe1},  // spread and hitscan
    {0x9e8e98bb079e4081, 0x32b461a151d9d694},  // fire control and charge
    {0x069ede10e9b09668, 0xfbad4e7ad501b1ce},  // ballistics
    {0xb9755a28a2117d34, 0x64d38918355c34f7},  // spray
    {0xa06a50776f57d575, 0x0fbd0b932fb9cf46},  // arc
    {0xf966bd6c68046199, 0x9cc515dfdfbb6fd4},  // laser
    {0x901073b06ed9dc0f, 0xa3804b59322f3a35},  // homing
    {0x1774207319445886, 0x2b1e6683c40613c4},  // walk
    {0xf4bab11f87276434, 0x8c74a4468b14bb99},  // orbit camera and gait
    {0xa8f149f871eebe69, 0x13b9f6edf90f4371},  // stance, dive and prone
    {0x6a69b692efa0e2d0, 0x280f1202fec20b6a},  // upper body
    {0x45b5b4cb597e82a2, 0x9ce1e0fa31cc063f},  // interaction
    {0x07610ac31a35d6f7, 0x8e027c250959080b},  // character
}};

}  // namespace aimstep::detail
