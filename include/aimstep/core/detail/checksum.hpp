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
    for (std::size_t i = 0; i < size; ++i) {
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
