// Bits in bytes, the lowest first.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/detail/bit_length.hpp"

namespace aimstep::detail {

constexpr std::uint64_t low_bits(std::uint64_t value, unsigned count) {
  return count < 64 ? value & ((std::uint64_t{1} << count) - 1) : value;
}

/// Past its capacity it only counts.
class BitWriter {
 public:
  BitWriter(std::uint8_t* data, std::size_t capacity) : data_(data), capacity_(capacity) {}

  std::size_t at = 0;  ///< in bits; set it back to write over what follows

  void put(std::uint64_t value, unsigned count) {
    if (count == 0) return;
    std::size_t byte = at / 8;
    const auto used = static_cast<unsigned>(at % 8);
    at += count;
    if (byte >= capacity_) return;
    value = low_bits(value, count);
    const std::uint64_t kept = used > 0 ? low_bits(data_[byte], used) : 0;
    data_[byte] = static_cast<std::uint8_t>(kept | value << used);
    value >>= 8 - used;
    for (const std::size_t end = std::min<std::size_t>(bytes(), capacity_); ++byte < end;
         value >>= 8U)
      data_[byte] = static_cast<std::uint8_t>(value);
  }

  /// At the start of a byte.
  void put_bytes(const std::uint8_t* source, std::size_t count) {
    if (at / 8 + count <= capacity_) std::copy_n(source, count, data_ + at / 8);
    at += 8 * count;
  }

  bool put_flag(bool flag) {
    put(flag ? 1 : 0, 1);
    return flag;
  }

  const std::uint8_t* data() const { return data_; }
  std::size_t bytes() const { return (at + 7) / 8; }
  bool fits() const { return bytes() <= capacity_; }

 private:
  std::uint8_t* data_;
  std::size_t capacity_;
};

/// Past the end, and once it has failed, it reads zeros.
class BitReader {
 public:
  BitReader(const std::uint8_t* data, std::size_t size) : data_(data), size_(size) {}

  std::uint64_t get(unsigned count) {
    require(count <= 8 * size_ - at_);
    std::uint64_t value = 0;
    for (unsigned done = 0; done < count && !failed_;) {
      const auto used = static_cast<unsigned>(at_ % 8);
      const unsigned taken = std::min<unsigned>(count - done, 8 - used);
      value |= low_bits(std::uint64_t{data_[at_ / 8]} >> used, taken) << done;
      done += taken;
      at_ += taken;
    }
    return value;
  }

  bool get_flag() { return get(1) != 0; }

  /// Gives whether all is still well.
  bool require(bool condition) {
    failed_ |= !condition;
    return !failed_;
  }

  /// True if all went well, and only the last byte's zeros are left.
  bool finish() {
    const std::size_t left = 8 * size_ - at_;
    return require(left < 8 && get(static_cast<unsigned>(left)) == 0);
  }

 private:
  const std::uint8_t* data_;
  std::size_t size_;
  std::size_t at_ = 0;
  bool failed_ = false;
};

}  // namespace aimstep::detail
