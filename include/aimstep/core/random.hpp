#pragma once

#include <cstdint>

#include "aimstep/core/hash.hpp"

namespace aimstep {

/// A 64-bit linear congruential generator (R for spread, O elsewhere).
struct Random {
  static constexpr std::uint64_t multiplier = 0x5851F42D4C957F2D;
  static constexpr std::uint64_t increment = 0x14057B7EF767814F;

  std::uint64_t state = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("state", &Random::state);
  }
};

/// A number in [0, 1]. It is rounded to float whatever T is, so it can be exactly 1.
template <class T = float>
Real<T> draw(Random& random) {
  random.state = random.state * Random::multiplier + Random::increment;
  const Real<float> high_word = static_cast<std::uint32_t>(random.state >> 32U);
  return real_cast<T>(high_word * 0x1p-32);
}

/// Skips `draws` draws in O(log draws), by squaring the generator's affine map.
constexpr void jump_ahead(Random& random, std::uint64_t draws) {
  std::uint64_t multiplier = Random::multiplier;
  std::uint64_t increment = Random::increment;
  for (; draws != 0; draws >>= 1U) {
    if ((draws & 1U) != 0) random.state = random.state * multiplier + increment;
    increment *= multiplier + 1;
    multiplier *= multiplier;
  }
}

/// Consumers that never share draws, so one cannot disturb another.
enum class Stream : std::uint8_t { spread, recoil, sway, spray, missile, visual, shrapnel, player };

constexpr auto enum_names(Stream /*tag*/) {
  return std::array{"spread", "recoil", "sway", "spray", "missile", "visual", "shrapnel", "player"};
}

/// `index` tells missiles apart. The parts are mixed because `seed + i` would correlate streams.
constexpr Random make_stream(std::uint64_t seed, Stream stream, std::uint64_t index = 0) {
  const std::uint64_t base = detail::mix_bits(seed + Random::increment);
  return {detail::mix_bits(detail::mix_bits(base + static_cast<std::uint64_t>(stream)) + index)};
}

}  // namespace aimstep
