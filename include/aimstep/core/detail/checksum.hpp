#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "aimstep/core/hash.hpp"

namespace aimstep::detail {

/// Of bytes that come in pieces of any size.
class Checksum {
 public:
  void add(const std::uint8_t* data, std::size_t size) {
    std::size_t i = 0;
    for (; size_ % 8 == 0 && i + 8 <= size; i += 8, size_ += 8) hasher_.add(word_at(data + i));
    for (; i < size; ++i) {
      word_ |= std::uint64_t{data[i]} << 8 * (size_ % 8);
      if (++size_ % 8 == 0) hasher_.add(std::exchange(word_, 0));
    }
  }

  std::uint64_t finish() const {
    Hasher hasher = hasher_;
    if (size_ % 8 != 0) hasher.add(word_);
    hasher.add(size_);
    return hasher.finish();
  }

 private:
  /// Spelt out, it compiles to one load.
  static std::uint64_t word_at(const std::uint8_t* data) {
    const auto half = [](const std::uint8_t* bytes) {
      return std::uint64_t{bytes[0]} | std::uint64_t{bytes[1]} << 8U |
             std::uint64_t{bytes[2]} << 16U | std::uint64_t{bytes[3]} << 24U;
    };
    return half(data) | half(data + 4) << 32U;
  }

  Hasher hasher_;
  std::uint64_t word_ = 0;
  std::uint64_t size_ = 0;
};

inline std::uint64_t checksum(const std::uint8_t* data, std::size_t size) {
  Checksum sum;
  sum.add(data, size);
  return sum.finish();
}

}  // namespace aimstep::detail
